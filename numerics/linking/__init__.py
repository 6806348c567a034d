"""Matching users' own tables and graphs, and reading their files."""
