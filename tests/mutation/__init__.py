"""The mutants that tests/mutants.py tries."""
