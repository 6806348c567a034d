"""Users' files. `output` imports nothing heavy, so that any command can use it."""
