"""All that must be right for a verdict to be right. It imports only python-flint and itself.

Read it in this order: `language` says what statements mean, `checking` how steps are checked,
`algebra` how functions are computed with, `rules` which steps there are, and `certificates` how a
verdict is made.
"""
