"""A planted matching or a pair of Gaussian databases, with its size and signal held exactly."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import sympy
from numpy.typing import NDArray

from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ...theory.gaussian.information import equal_correlation, mutual_information
from ..evaluation.balls import Held

MAX_SIZE = 10**1000


class ModelKind(StrEnum):
    PLANTED = "planted"
    DATABASE = "database"


@dataclass(frozen=True)
class Model:
    """n users, each with one partner among n + extra. Make one with `planted` or `database`.

    Attributes
    ----------
    information
        ζ = μ²/2 for a planted matching and I_XY for databases, in nats.
    correlations
        Each distinct correlation, with the number of features that have it; none if planted.
    """

    kind: ModelKind
    n: int
    extra: int
    information: sympy.Expr
    correlations: tuple[tuple[sympy.Expr, int], ...] = ()

    @property
    def columns(self) -> int:
        """|V|."""
        return self.n + self.extra

    @property
    def x(self) -> sympy.Expr:
        """ζ / log n."""
        return self.information / sympy.log(self.n)

    @property
    def dims(self) -> int:
        return sum(count for _, count in self.correlations)

    @property
    def rho(self) -> NDArray[np.float64]:
        """One correlation a feature."""
        values = [float(value) for value, _ in self.correlations]
        return np.repeat(values, [count for _, count in self.correlations])


def planted(
    n: Number,
    *,
    extra: Number = 0,
    x: Number | None = None,
    information: Number | None = None,
    rho: Iterable[Number] | None = None,
) -> Model:
    """A planted matching, from one signal: x = ζ / log n, ζ itself, or correlations that carry ζ.

    >>> planted(1000, x=1.5).information
    3*log(1000)/2
    """
    size = whole_number("n", n, least=2)
    signal, _ = _signal(size, x, information, rho)
    return Model(ModelKind.PLANTED, size, whole_number("extra", extra, least=0), signal)


def database(
    n: Number,
    *,
    extra: Number = 0,
    x: Number | None = None,
    information: Number | None = None,
    dims: Number | None = None,
    rho: Iterable[Number] | None = None,
) -> Model:
    """Gaussian databases, from correlations, or from x or information spread over dims features.

    One correlation with dims stands for that many equal features.

    >>> database(1000, rho=[0.6], dims=8).dims
    8
    """
    size = whole_number("n", n, least=2)
    signal, correlations = _signal(size, x, information, rho)
    if dims is not None:
        count, given = whole_number("dims", dims, least=1), correlations.total()
        if given == 0:
            correlations = Counter({equal_correlation(Held(signal), count): count})
        elif given == 1:
            signal, correlations = count * signal, Counter(dict.fromkeys(correlations, count))
        elif given != count:
            raise InputError(f"dims is {count}, but rho has {given} values.")
    elif not correlations:
        raise InputError("A database needs dims or rho.")
    extra = whole_number("extra", extra, least=0)
    return Model(ModelKind.DATABASE, size, extra, signal, tuple(correlations.items()))


def whole_number(name: str, value: Number, *, least: int) -> int:
    """A count, which may be written like 1e6."""
    number = exact(value)
    if not number.is_Integer or number < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value}.")
    if number > MAX_SIZE:
        raise InputError(f"{name} is past the limit of 1e1000.")
    return int(number)


def _signal(
    n: int, x: Number | None, information: Number | None, rho: Iterable[Number] | None
) -> tuple[sympy.Expr, Counter[sympy.Expr]]:
    if [x is None, information is None, rho is None].count(False) != 1:
        raise InputError("Give exactly one signal: x, information or rho.")
    correlations = Counter(map(exact, () if rho is None else rho))
    for value in correlations:
        if not abs(value) < 1:
            raise InputError(f"Each rho must lie strictly between -1 and 1, not {float(value):g}.")
    if x is not None:
        signal = exact(x) * sympy.log(n)
    elif information is not None:
        signal = exact(information)
    else:
        signal = sympy.Add(*(count * mutual_information(r) for r, count in correlations.items()))
    if not signal.is_positive:
        raise InputError("The signal must be positive: x > 0, information > 0 or some rho ≠ 0.")
    return signal, correlations
