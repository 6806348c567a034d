"""Tactics for sums, products, integrals, limits, extrema and special functions."""
