"""Chapter 6: correlated Erdős–Rényi graphs."""
