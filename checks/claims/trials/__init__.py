"""The tester, which tries a statement at seeded points, from the definitions of its quantities."""
