"""Gaussian features: information, moments, the generating function, and tail bounds."""
