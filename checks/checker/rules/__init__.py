"""The rules. Each docstring gives the premises, and the conclusion is the rule's goal."""
