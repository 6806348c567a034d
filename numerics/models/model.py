"""A planted matching, a pair of databases or a user's sampler, with its size and its signal."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy
from numpy.typing import NDArray

from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from ...theory.gaussian.information import equal_correlation, mutual_information
from ..evaluation.balls import Held
from .discrete import DiscreteFeatures
from .user_functions import UserFunction

if TYPE_CHECKING:
    from .weights import WeightLaws

MAX_SIZE = 10**1000


class ModelKind(StrEnum):
    PLANTED = "planted"
    DATABASE = "database"
    CUSTOM = "custom"


@dataclass(frozen=True)
class Model:
    """n users, each with one partner among n + extra. `planted`, `database` and `custom` make one.

    Attributes
    ----------
    information
        A true pair's mean score, in nats: ζ = μ²/2 for a planted matching and I_XY for databases.
        It is exact for a Gaussian model, NaN for a custom one, and a float otherwise.
    correlations
        Each distinct correlation, with the number of features that have it; none if planted.
    laws, discrete, sampler
        The laws of the weights, the discrete features or the user's sampler. The dissertation's
        Gaussian models have none of the three.
    """

    kind: ModelKind
    n: int
    extra: int
    information: sympy.Expr
    correlations: tuple[tuple[sympy.Expr, int], ...] = ()
    laws: "WeightLaws | None" = None
    discrete: DiscreteFeatures | None = None
    sampler: UserFunction | None = None

    @property
    def is_gaussian(self) -> bool:
        """Whether this is one of the dissertation's two models, to which its results apply."""
        return self.laws is None and self.discrete is None and self.sampler is None

    @property
    def name(self) -> str:
        """The kind of a Gaussian model, and what sets any other apart."""
        if self.laws:
            return f"planted {self.laws.true} against {self.laws.false}"
        if self.discrete:
            return f"database {[list(row) for row in self.discrete.joint]}"
        return str(self.sampler or self.kind)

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
        if self.discrete:
            return self.discrete.dims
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
    true: Any = None,
    false: Any = None,
) -> Model:
    """A planted matching: every pair has an independent weight, with another law if it is true.

    The weights are Gaussian, given one signal: x = ζ / log n, ζ itself, or correlations that carry
    ζ. Or else `true` and `false` are their laws: any two of SciPy's, both continuous or discrete.

    >>> planted(1000, x=1.5).information
    3*log(1000)/2
    >>> from scipy.stats import expon
    >>> planted(1000, true=expon(scale=1 / 3), false=expon(scale=1000)).name
    'planted expon(scale=0.333333) against expon(scale=1000)'
    """
    size, extra = _sizes(n, extra)
    if true is not None or false is not None:
        from .weights import WeightLaws

        _refuse_signal("true and false", x, information, rho)
        return with_laws(size, extra, WeightLaws.of(true, false))
    signal, _ = _signal(size, x, information, rho)
    return Model(ModelKind.PLANTED, size, extra, signal)


def with_laws(n: int, extra: int, laws: "WeightLaws") -> Model:
    """The planted matching whose weights have these laws."""
    return Model(ModelKind.PLANTED, n, extra, sympy.Float(laws.information), laws=laws)


def database(
    n: Number,
    *,
    extra: Number = 0,
    x: Number | None = None,
    information: Number | None = None,
    dims: Number | None = None,
    rho: Iterable[Number] | None = None,
    joint: Any = None,
) -> Model:
    """Two databases, in which the records of a true pair are correlated feature by feature.

    The features are Gaussian, given their correlations, or x or information to spread over dims
    of them. One correlation with dims stands for that many equal features. Or else they are dims
    discrete features, where joint[s][t] is the chance that a true pair shows the values s and t.

    >>> database(1000, rho=[0.6], dims=8).dims
    8
    >>> round(database(1000, joint=[[0.45, 0.05], [0.05, 0.45]], dims=40).information, 2)
    14.72
    """
    size, extra = _sizes(n, extra)
    if joint is not None:
        _refuse_signal("joint", x, information, rho)
        if dims is None:
            raise InputError("A database with a joint law needs dims, its number of features.")
        features = DiscreteFeatures.of(joint, whole_number("dims", dims, least=1))
        nats = features.dims * sympy.Float(features.information)
        return Model(ModelKind.DATABASE, size, extra, nats, discrete=features)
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
    return Model(ModelKind.DATABASE, size, extra, signal, tuple(correlations.items()))


def custom(
    n: Number,
    sample: Callable[[np.random.Generator], tuple[Any, Any]],
    *,
    name: str | None = None,
    extra: Number = 0,
) -> Model:
    """Any model, from a function that draws one sample of it.

    Parameters
    ----------
    sample
        Takes a NumPy generator, which must be its only source of randomness. Returns the
        log-likelihood ratios of n rows against their candidates, and each row's true column or -1.
    name
        For tables and stores; by default the function's.
    extra
        How many more candidates than rows a sample has.

    Examples
    --------
    >>> def sample(rng):
    ...     return 3 * (rng.normal(size=(50, 50)) + 3 * np.eye(50)) - 4.5, np.arange(50)
    >>> custom(50, sample, name="mine").name
    'mine'
    """
    if not callable(sample):
        raise InputError("sample must be a function from a generator to (scores, truth).")
    sampler = UserFunction.of(sample, name)
    return Model(ModelKind.CUSTOM, *_sizes(n, extra), sympy.nan, sampler=sampler)


def require_gaussian(model: Model, what: str) -> None:
    """Refuse any model but the dissertation's two. `what` is the subject of the message."""
    if not model.is_gaussian:
        raise InputError(f"{what} needs a Gaussian model, and {model.name} is not one.")


def whole_number(name: str, value: Number, *, least: int) -> int:
    """A count, which may be written like 1e6."""
    number = exact(value)
    if not number.is_Integer or number < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value}.")
    if number > MAX_SIZE:
        raise InputError(f"{name} is past the limit of 1e1000.")
    return int(number)


def _sizes(n: Number, extra: Number) -> tuple[int, int]:
    return whole_number("n", n, least=2), whole_number("extra", extra, least=0)


def _refuse_signal(given: str, *signals: object) -> None:
    if any(signal is not None for signal in signals):
        raise InputError(f"With {given}, give none of x, information and rho.")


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
