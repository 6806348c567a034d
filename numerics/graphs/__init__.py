"""Chapter 6: samples of correlated graphs, and its two algorithms."""
