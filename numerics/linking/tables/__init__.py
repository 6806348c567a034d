"""Linking two real tables: a fitted Gaussian model, the estimators, and a measured forecast."""
