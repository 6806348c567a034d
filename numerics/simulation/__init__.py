"""Seeded trials of the estimators, in bulk: intervals, stores and workers."""
