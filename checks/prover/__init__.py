"""The search for proofs and counterexamples. Nobody has to trust it: the checker gives verdicts."""
