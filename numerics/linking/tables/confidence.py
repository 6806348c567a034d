"""The chance that a match is right, calibrated on held-out records."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from ...array_types import Floats
from .matching import Decisions
from .rehearsal import Outcomes

# Until held-out records say otherwise, a high score and a wide lead both speak for a match.
_PRIOR_MEAN = np.array([0, 0.5, 0.5, 0.5])
_PRIOR_VARIANCE = np.array([9, 0.5, 0.5, 0.5])


def confidence(
    decisions: Decisions, tests: list[tuple[Outcomes, float]], candidates: int
) -> Floats:
    """A logistic regression of rehearsed outcomes, each group with its weight. NaN if unmatched."""
    evidence = np.vstack([_evidence(outcomes.decisions, candidates) for outcomes, _ in tests])
    signs = np.concatenate([np.where(outcomes.right, 1, -1) for outcomes, _ in tests])
    weights = np.concatenate([np.full(len(outcomes.right), weight) for outcomes, weight in tests])
    matched = np.isfinite(evidence).all(axis=1)
    signed, weights = (signs[:, None] * evidence)[matched], weights[matched]

    def loss(slopes: Floats) -> tuple[float, Floats]:
        pull = (slopes - _PRIOR_MEAN) / _PRIOR_VARIANCE
        value = pull @ (slopes - _PRIOR_MEAN) / 2 - weights @ log_expit(signed @ slopes)
        return value, pull - (weights * expit(-signed @ slopes)) @ signed

    slopes = minimize(loss, _PRIOR_MEAN, jac=True).x
    # However well they went, k tests support no more than Laplace's rule of succession.
    ceiling = 1 - 1 / (len(tests[0][0].right) + 2)
    return np.minimum(expit(_evidence(decisions, candidates) @ slopes), ceiling)


def _evidence(decisions: Decisions, candidates: int) -> Floats:
    """A constant, the score against the number of candidates, and two leads over the rival."""
    lead = decisions.scores - decisions.rival_scores
    nats = np.c_[decisions.scores - np.log(candidates), lead, decisions.margins].clip(max=100)
    # Real scores have heavier tails than the model's.
    return np.c_[np.ones(len(lead)), np.arcsinh(nats)]
