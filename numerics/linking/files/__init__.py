"""Users' files. `output` imports nothing heavy, and the readers import their libraries on use."""
