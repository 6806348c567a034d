"""Predicted errors of a planted matching with any laws. A prediction is never a bound."""
