"""The exact probability that one given cycle or even path outscores the true mapping."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from math import perm
from typing import NoReturn

import sympy
from flint import arb

from ....theory.core.exact import Number
from ....theory.core.exceptions import InputError, unknown_name
from ....theory.gaussian.error_laws import (
    cycle_modes,
    mode_weights,
    path_modes,
    planted_double_swap,
    planted_win,
)
from ....theory.gaussian.generating_function import cycle_weights, even_path_weights
from ...evaluation.balls import enclose
from ...models.model import Model, ModelKind, whole_number
from .expected_errors import DIGITS, enclose_at, require_in_range, squared_correlations
from .quadratic_forms import Term, upper_tail
from .quadrature import settle

MAX_LENGTH = 1000


class Shape(StrEnum):
    CYCLE = "cycle"
    PATH = "path"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown_name("shape", str(value), map(str, cls))


@dataclass(frozen=True)
class Chain:
    """An elementary misalignment (Section 2.3.1): each of l users takes the next one's partner.

    The last takes the first one's partner in a cycle, and an extra candidate in a path.
    """

    shape: Shape
    l: int

    def __str__(self) -> str:
        return f"{self.l}-{self.shape}"

    def weights(self, theta: sympy.Expr) -> sympy.Matrix:
        """Θ, from the true mapping at θ = 0 to the false one at θ = 1."""
        build = cycle_weights if self.shape is Shape.CYCLE else even_path_weights
        return build(self.l, sympy.S.One, theta)

    def exposure(self, model: Model) -> int:
        """The model's errors if every chain like this one occurred: l times their number."""
        return perm(model.n, self.l) * (1 if self.shape is Shape.CYCLE else self.l * model.extra)


SWAP = Chain(Shape.CYCLE, 2)
RIVAL = Chain(Shape.PATH, 1)


def checked_chain(shape: Shape | str, l: Number, longest: int) -> Chain:
    """A chain from a user's arguments."""
    shape = Shape(shape)
    length = whole_number(f"The length of a {shape}", l, least=2 if shape is Shape.CYCLE else 1)
    if length > longest:
        raise InputError(f"The length {length} is past the limit of {longest}.")
    return Chain(shape, length)


def chains_of_length(model: Model, l: int) -> list[Chain]:
    """Those that the model has room for."""
    shapes = [*[Shape.CYCLE] * (l >= 2), *[Shape.PATH] * (model.extra > 0)]
    return [Chain(shape, l) for shape in shapes if l <= model.n]


def win_probability(
    model: Model, shape: Shape | str = Shape.CYCLE, l: Number = 2, *, digits: int = DIGITS
) -> Decimal:
    """The probability that a given cycle or path of l users scores at least as much as the truth.

    Only the model's signal matters, and any correlations will do.

    >>> from alignlimits.numerics.models.model import database
    >>> win_probability(database(2, rho=[0.5]), digits=20)
    Decimal('0.33333333333333333333')
    """
    require_in_range(model)
    chain = checked_chain(shape, l, MAX_LENGTH)
    return settle(lambda tolerance: chain_wins(model, chain, tolerance), digits)


def chain_wins(model: Model, chain: Chain, tolerance: arb) -> arb:
    if model.kind is ModelKind.PLANTED:
        return enclose_at(planted_win, l=chain.l, zeta=model.information)
    modes = cycle_modes(chain.l) if chain.shape is Shape.CYCLE else path_modes(chain.l)
    return upper_tail(_terms(model, modes), arb(0), tolerance)


def double_swap_gains(model: Model, tolerance: arb) -> arb:
    """The probability that two swaps with one user in common gain in sum, as when both win."""
    if model.kind is ModelKind.PLANTED:
        return enclose(planted_double_swap(model.information))
    # One swap's lead is a form in the Laplacian of an edge, with eigenvalue 2. That of two
    # adjacent edges has the eigenvalues 1 and 3.
    swap = _terms(model, cycle_modes(2))
    terms = [Term(k * gain / 2, k * loss / 2, dims) for k in (1, 3) for gain, loss, dims in swap]
    return upper_tail(terms, arb(0), tolerance)


def _terms(model: Model, modes: list[sympy.Expr]) -> list[Term]:
    stiffness = sympy.Dummy(positive=True)
    gain, loss = mode_weights(stiffness)
    odds = [(enclose(r) / enclose(1 - r), dims) for r, dims in squared_correlations(model).items()]
    points = (
        ({stiffness: mode * ratio}, dims) for mode in map(enclose, modes) for ratio, dims in odds
    )
    return [Term(enclose(gain, point), enclose(loss, point), dims) for point, dims in points]
