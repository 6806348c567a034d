"""Events too rare to simulate plainly, by importance sampling."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from ...theory.core.exact import Number
from ...theory.core.exceptions import InputError
from ..analysis.laws.chains import Chain, Shape, chains_of_length, checked_chain
from ..analysis.laws.expected_errors import largest_correlation, require_in_range
from ..array_types import Floats
from ..models.model import Model, require_gaussian, whole_number
from .tilting import Draws, false_columns, tilted_sampler

MAX_LENGTH = 32
MAX_SCORES = 10**7
MAX_INFORMATION = 10**4

# The share of the errors that chains too long to be sampled may have.
NEGLECTED = Decimal("0.005")

_BATCH = 20_000
_NORMAL_95 = 1.96
_FLOAT_RESOLUTION = 1e-12
_WIDE = Context(prec=6, Emax=MAX_EMAX, Emin=MIN_EMIN)


@dataclass(frozen=True)
class Sampled:
    """An unbiased estimate, with the half-width of its 95% interval as a share of it.

    Attributes
    ----------
    shares
        For expected errors: the share of them that each kind of chain, such as "2-cycle", causes.
        Small shares rest on few trials, and are rough.
    """

    value: Decimal
    relative_error: float
    shares: Mapping[str, float] = field(default_factory=dict)


class _Wins(NamedTuple):
    """A chain's probability of winning, and a batch of draws with their weights given that."""

    chance: Sampled
    draws: Draws
    weights: Floats


def sampled_win_probability(
    model: Model,
    shape: Shape | str = Shape.CYCLE,
    l: Number = 2,
    *,
    relative_error: float = 0.02,
    seed: int = 0,
) -> Sampled:
    """The probability that a given cycle or path of l users scores at least as much as the truth.

    Draws go on until the 95% interval is within `relative_error`. Only the model's signal matters.

    >>> from alignlimits.numerics.models.model import database
    >>> found = sampled_win_probability(database(2, information=45, dims=100), "cycle", 3)
    >>> f"{found.value:.0e}"
    '3e-34'
    """
    _require_within_limits(model)
    if not 0.005 <= relative_error < 1:
        raise InputError(f"relative_error must be from 0.005 to below 1, not {relative_error}.")
    chain, rng = checked_chain(shape, l, MAX_LENGTH), _generator(seed)
    return _sample_wins(model, chain, relative_error, rng).chance


def rare_likelihood_errors(model: Model, *, trials: int = 200, seed: int = 0) -> Sampled:
    """The expected errors of maximum likelihood, where they are far below 1.

    They are the sum, over cycles and paths, of the length times the probability that the estimate
    contains that very chain. A chain that wins is set into `trials` whole samples in all, and the
    estimator decides whether it stays. Longer chains are added until their share is negligible.

    >>> from alignlimits.numerics.models.model import planted
    >>> found = rare_likelihood_errors(planted(100, x=12), trials=20)
    >>> f"{found.value:.0e}", round(found.shares["2-cycle"], 3)
    ('4e-22', 1.0)
    """
    _require_within_limits(model)
    trials, rng = whole_number("trials", trials, least=1), _generator(seed)
    if max(model.n, model.dims) * model.columns > MAX_SCORES:
        raise InputError(
            "Whole samples of more than 1e7 scores or features are past the sampler's limit; "
            "error_bounds brackets rare errors closely at any size."
        )
    if float(1 - largest_correlation(model)) < _FLOAT_RESOLUTION:
        raise InputError("A correlation within 1e-12 of ±1 is past the sampler's limit.")
    with localcontext(_WIDE):
        wins = _likely_chains(model, rng)
        ceilings = {chain: chain.exposure(model) * won.chance.value for chain, won in wins.items()}
        scale = sum(ceilings.values())
        parts, variance = {}, 0.0
        for chain, won in wins.items():
            ceiling = float(ceilings[chain] / scale)
            runs = ceil(trials * ceiling) or 1
            kept = _times_kept(model, chain, won, runs, rng)
            parts[str(chain)] = ceiling * kept / runs
            # Agresti and Coull's proportion, so that runs which all agree still leave some doubt.
            cautious = (kept + 2) / (runs + 4)
            variance += (_NORMAL_95 * ceiling) ** 2 * cautious * (1 - cautious) / (runs + 4)
            variance += (parts[str(chain)] * won.chance.relative_error) ** 2
        total = sum(parts.values())
        if total == 0:
            raise InputError(
                "No trial kept its chain: the errors are not rare here. Simulate them."
            )
        shares = {name: part / total for name, part in parts.items()}
        return Sampled(scale * Decimal(total), sqrt(variance) / total, shares)


def _likely_chains(model: Model, rng: np.random.Generator) -> dict[Chain, _Wins]:
    """Chains of growing length, until a geometric series from the last two terms is negligible."""
    wins: dict[Chain, _Wins] = {}
    total = previous = Decimal(0)
    for l in range(1, model.n + 1):
        accuracy = 0.02 if previous >= total / 4 else 0.1
        found = {
            chain: _sample_wins(model, chain, accuracy, rng) for chain in chains_of_length(model, l)
        }
        term = sum(
            (chain.exposure(model) * won.chance.value for chain, won in found.items()), Decimal(0)
        )
        wins |= found
        total += term
        if l > 2 and term**2 < NEGLECTED * total * (previous - term):
            break
        if l < model.n and (l == MAX_LENGTH // 2 or (l > 3 and term > previous)):
            raise InputError("Long chains matter here, so the errors are not rare. Simulate them.")
        previous = term
    return wins


def _sample_wins(model: Model, chain: Chain, accuracy: float, rng: np.random.Generator) -> _Wins:
    draw = tilted_sampler(model, chain)
    count, total, squares = 0, 0.0, 0.0
    while True:
        draws = draw(_BATCH, rng)
        weights = np.where(draws.leads >= 0, np.exp(-np.abs(draws.leads) / 2), 0)
        count, total, squares = count + _BATCH, total + weights.sum(), squares + weights @ weights
        error = _NORMAL_95 * sqrt(squares / total**2 - 1 / count)
        if error <= accuracy:
            value = _WIDE.exp(Decimal(draws.log_r + np.log(total / count)))
            return _Wins(Sampled(value, error), draws, weights / weights.sum())


def _times_kept(model: Model, chain: Chain, won: _Wins, runs: int, rng: np.random.Generator) -> int:
    from ..estimators.classical import max_likelihood

    kept = 0
    for index in rng.choice(_BATCH, runs, p=won.weights):
        columns = max_likelihood(won.draws.scores(index))
        # If another user takes the candidate that a path frees, the path is part of a longer one.
        whole = chain.shape is Shape.CYCLE or 0 not in columns
        kept += whole and np.array_equal(columns[: chain.l], false_columns(model, chain))
    return kept


def _require_within_limits(model: Model) -> None:
    require_gaussian(model, "Importance sampling")
    require_in_range(model)
    if float(model.information) > MAX_INFORMATION:
        raise InputError("More than 1e4 nats is past the sampler's limit; use win_probability.")


def _generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(whole_number("seed", seed, least=0))
