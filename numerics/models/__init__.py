"""Models of correlated data, and their samplers."""
