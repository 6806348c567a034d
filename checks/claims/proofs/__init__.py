"""Proofs as a mathematician writes them, and their translation into the steps of the checker."""
