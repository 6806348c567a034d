"""Aligning two graphs of a user's own."""
