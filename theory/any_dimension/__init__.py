"""Chapter 5: exponents for any number of features, the critical point, and Lorenz curves."""
