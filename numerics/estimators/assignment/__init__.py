"""The exact assignment solver, and the kinds of scores that feed it."""
