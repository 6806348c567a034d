"""A cycle or a path, drawn from the law under which its false mapping is as good as the true one.

Tilted by Θ = (m₁ + m₂)/2, the scores are still Gaussian, and the true law is this one times
R(Θ) exp(−S/2), where S is the false mapping's lead.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import mpmath
import numpy as np
import sympy
from numpy.typing import NDArray

from ...theory.core.exceptions import InputError
from ...theory.gaussian.generating_function import from_determinant, precision_matrix
from ...theory.gaussian.information import planted_mean
from ..analysis.laws.chains import Chain, Shape
from ..analysis.laws.expected_errors import squared_correlations
from ..array_types import Floats
from ..evaluation.digits import to_digits
from ..models.model import Model, ModelKind

MAX_LOST_DIGITS = 1000
MAX_CORRELATIONS_TIMES_LENGTH = 512


class Draws(NamedTuple):
    """Tilted draws of a chain.

    Attributes
    ----------
    log_r
        log R(Θ).
    leads
        S, for each draw.
    scores
        From a draw's index to the scores of a whole new sample that contains it. The true partner
        of user i is candidate i, and the chain's users come first.
    """

    log_r: float
    leads: Floats
    scores: Callable[[int], object]


def false_columns(model: Model, chain: Chain) -> NDArray[np.int64]:
    """The candidates that the chain's users take, in the order of `Draws.scores`."""
    return np.append(np.arange(1, chain.l), 0 if chain.shape is Shape.CYCLE else model.n)


def tilted_sampler(model: Model, chain: Chain) -> Callable[[int, np.random.Generator], Draws]:
    """A function that makes that many draws."""
    if model.kind is ModelKind.PLANTED:
        return partial(_planted, model, chain)
    squares = squared_correlations(model)
    if len(squares) * chain.l > MAX_CORRELATIONS_TIMES_LENGTH:
        raise InputError(
            f"A {chain} with {len(squares)} distinct correlations is past the sampler's limit: "
            f"their product may be {MAX_CORRELATIONS_TIMES_LENGTH}. Use win_probability."
        )
    find = _mode_finder(chain)
    groups = [find(sympy.sqrt(r), dims) for r, dims in squares.items()]
    return partial(_database, model, chain, groups)


def _planted(model: Model, chain: Chain, count: int, rng: np.random.Generator) -> Draws:
    mu = float(planted_mean(model.information))
    true, false = rng.normal(mu / 2, 1, (2, count, chain.l))

    def scores(index: int) -> Floats:
        weights, users = rng.standard_normal((model.n, model.columns)), np.arange(model.n)
        weights[users, users] += mu
        weights[users[: chain.l], users[: chain.l]] = true[index]
        weights[users[: chain.l], false_columns(model, chain)] = false[index]
        return weights

    # Each of the 2l edges has E exp(G/2) = exp(−μ²/8).
    return Draws(-chain.l * mu**2 / 4, mu * (false - true).sum(axis=1), scores)


class _Features(NamedTuple):
    """Equal features. Each is basis · w on a chain's users, for standard normal w, and adds
    gains · w² to S and log_r to log R."""

    rho: float
    dims: int
    log_r: float
    gains: Floats
    basis: Floats

    def draw(self, squared_norms: Floats, rng: np.random.Generator) -> Floats:
        """The features, given the sum over them of each w²."""
        directions = rng.standard_normal((len(self.gains), self.dims))
        lengths = np.sqrt(squared_norms / (directions**2).sum(axis=1))
        return self.basis @ (directions * lengths[:, None])


def _database(
    model: Model, chain: Chain, groups: list[_Features], count: int, rng: np.random.Generator
) -> Draws:
    # S depends on equal features through squared norms alone, so their number costs nothing.
    norms = [
        (group, rng.chisquare(float(group.dims), (count, len(group.gains)))) for group in groups
    ]

    def scores(index: int) -> object:
        from ..estimators.density import information_density
        from ..models.sampling import correlated_pairs

        rho = np.repeat([group.rho for group in groups], [group.dims for group in groups])
        a, b = correlated_pairs(rho, model.columns, rng)
        a = a[: model.n]
        features = np.hstack([group.draw(norm[index], rng) for group, norm in norms])
        candidates = [*range(chain.l), *[model.n] * (chain.shape is Shape.PATH)]
        a[: chain.l], b[candidates] = features[: chain.l], features[chain.l :]
        return information_density(a, b, rho)

    leads = np.sum([norm @ group.gains for group, norm in norms], axis=0)
    return Draws(sum(group.dims * group.log_r for group in groups), leads, scores)


def _mode_finder(chain: Chain) -> Callable[[sympy.Expr, int], _Features]:
    """Diagonalises S under the precision P(Θ, ρ)/(1 − ρ²), in as many digits as ρ needs."""
    rho, theta, determinant = sympy.symbols("rho theta D", real=True)
    precision = precision_matrix(chain.weights(theta), rho) / (1 - rho**2)
    # The density is exp(⟨G, Θ⟩) times a constant, so its exponent grows with θ at the rate S.
    matrices = precision.subs(theta, sympy.S.Half), -precision.diff(theta) / 2
    log_r = from_determinant(
        determinant * (1 - rho**2) ** precision.rows, precision.rows, sympy.S(chain.l), rho
    )
    matrices_at = sympy.lambdify(rho, matrices, "mpmath")
    log_r_at = sympy.lambdify((rho, determinant), log_r, "mpmath")

    def find(value: sympy.Expr, dims: int) -> _Features:
        lost = -to_digits(1 - value**2).adjusted() - to_digits(value**2).adjusted()
        if lost > MAX_LOST_DIGITS:
            raise InputError("A correlation within 1e-1000 of 0 or ±1 is past the sampler's limit.")
        with mpmath.workdps(30 + 2 * lost):
            correlation = mpmath.mpf(str(to_digits(value, mpmath.mp.dps)))
            middle, lead = matrices_at(correlation)
            whiten = mpmath.cholesky(middle) ** -1
            gains, axes = np.linalg.eigh(_floats(whiten * lead * whiten.T))
            log_generating = float(log_r_at(correlation, mpmath.det(middle)))
        return _Features(float(correlation), dims, log_generating, gains, _floats(whiten).T @ axes)

    return find


def _floats(matrix: mpmath.matrix) -> Floats:
    return np.array(matrix.tolist(), float)
