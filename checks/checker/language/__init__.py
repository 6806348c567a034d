"""Statements as terms, and their typed text."""
