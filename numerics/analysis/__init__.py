"""The errors of a model without simulation: exact laws, bounds and predictions."""
