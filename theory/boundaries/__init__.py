"""Chapters 3 and 4: the boundary curves, bounds at a finite size, and the tables as data."""
