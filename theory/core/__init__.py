"""What all formulas share: their declaration, exact numbers, printing and bad input."""
