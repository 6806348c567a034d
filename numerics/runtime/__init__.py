"""How work is run: one policy each for processes, compilation and memory."""
