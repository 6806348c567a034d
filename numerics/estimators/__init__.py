"""The estimators, the scores that they read, and the assignment solver."""
