"""Statements as terms: named quantities, and reading typed text and SymPy relations."""
