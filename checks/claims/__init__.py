"""Declaring, collecting and running claims."""
