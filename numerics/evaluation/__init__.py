"""The values of formulas, as balls, digits and arrays."""
