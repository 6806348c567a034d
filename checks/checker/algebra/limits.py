"""The behaviour of a function as one variable nears an end of its range."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from flint import arb, fmpq

from ..exceptions import Stuck, require
from ..workspace import LONGEST_EXPANSION
from . import elementary
from .boxes import HALF, Box
from .enclosures import ball
from .expansions import Expansion, Germs, TooShort
from .functions import Function, lone, number
from .kernels import WAVES, Kernel, Kind
from .scales import LOG, of_rank, scale

Sign = Callable[[Function], int | None]

LENGTHS = (2, 4, 8, 14, LONGEST_EXPANSION)


@dataclass(frozen=True)
class End:
    """The lower (inward = 1) or upper (inward = -1) end of a variable's range in a box."""

    box: Box
    v: Kernel
    inward: int

    @property
    def place(self) -> Function | None:
        return self.box[self.v][self.inward < 0]

    def at_distance(self, t: Function) -> Function:
        return -self.inward / t if self.place is None else self.place + self.inward * t


def limit(f: Function, end: End, sign: Sign) -> Function | float:
    """The limit for each value of the other variables: a function of them, or ±inf."""
    for length in LENGTHS[:3]:
        try:
            found = Expander(end, Germs(length, None, sign)).expand(f)
            found = found.trimmed() if found.grows() else found
            return math.inf * found.direction() if found.grows() else found.parts()[1]
        except TooShort:
            continue
    raise Stuck("a limit was not found")


class Expander:
    """Expands functions in t, the distance from an end or its inverse if the end is infinite."""

    def __init__(self, end: End, germs: Germs) -> None:
        self.germs, self.v, self.base = germs, end.v, end.box.without(end.v)
        large, inward = scale({LOG: number(1)}), number(end.inward)
        terms = (
            [(large, -inward)]
            if end.place is None
            else [(germs.one, end.place), (large**-1, inward)]
        )
        self.known = {end.v: germs.gather(terms)}

    def expand(self, f: Function) -> Expansion:
        return f.evaluate(self._of_kernel, self.germs.constant)

    def _of_kernel(self, atom: Kernel) -> Expansion:
        if atom not in self.known:
            moves = self.v in atom.variables
            self.known[atom] = self._apply(atom) if moves else self.germs.constant(lone(atom))
        return self.known[atom]

    def _apply(self, atom: Kernel) -> Expansion:
        u, share = self.expand(atom.argument), fmpq(1, atom.n)
        match atom.kind:
            case Kind.EXP:
                return self._exp(u * share)
            case Kind.ROOT:
                return self._root(u, share)
            case Kind.SIN | Kind.COS:
                return self._wave(u * share, WAVES.index(atom.kind))
            case Kind.LOG:
                return self._log(u)
            case Kind.ATAN:
                return self._atan(u)
            case Kind.ERFC:
                return self._erfc(u)
        return self._log_gamma(u)

    def _log_gamma(self, u: Expansion) -> Expansion:
        if u.grows():
            # The remainder of Stirling's series is a share of its next term: DLMF 5.11(ii).
            inverse, length = self.germs.constant(1) / u, self.germs.length // 2 + 1
            weights = [fmpq.bernoulli(2 * k) / (2 * k * (2 * k - 1)) for k in range(length, 0, -1)]
            series = self.germs.bounded(arb(0).union(1)) * weights[0]
            for weight in weights[1:]:
                series = series * inverse * inverse + weight
            constant = elementary.log(2 * elementary.pi(), Box()) / 2
            return (u + -HALF) * self._log(u) + u * -1 + constant + series * inverse
        _, constant, small = u.parts()
        if constant == 0:
            return self._log_gamma(u + 1) + self._log(u) * -1
        require(self.germs.sign(constant) == 1, "the gamma function may be near a pole")
        # By the mean value theorem, with the derivative bounded where u lies.
        slope = arb.nan()
        if self.germs.reach is not None:
            spread = sum((self.germs.size(r, self.germs.one) for r in small.envelope()), arb(0))
            slope = (ball(constant) + spread.union(0)).digamma()
        return small * self.germs.bounded(slope) + elementary.log_gamma(constant)

    def _exp(self, u: Expansion) -> Expansion:
        large, constant, small = u.parts()
        rate = scale({rate.as_rank(): weight for rate, weight in large})
        series = small.compose(lambda k: fmpq(1, math.factorial(k)), lambda s: s.exp())
        return series * self.germs.gather([(rate, elementary.exp(constant))])

    def _log(self, u: Expansion) -> Expansion:
        rate, weight, small = u.factored()
        series = small.compose(lambda k: k and fmpq(-((-1) ** k), k), lambda s: (1 + s).log())
        large = self.germs.gather((of_rank(rank), times) for rank, times in rate.weights)
        return large + elementary.log(weight, self.base) + series

    def _root(self, u: Expansion, share: fmpq) -> Expansion:
        rate, weight, small = u.factored()
        series = small.compose(
            lambda k: math.prod(((share - j) / (j + 1) for j in range(k)), start=fmpq(1)),
            lambda s: ((1 + s).log() * arb(share)).exp(),
        )
        lead = rate**share, elementary.power(weight, share, self.base)
        return series * self.germs.gather([lead])

    def _wave(self, u: Expansion, quarter_turns: int) -> Expansion:
        if u.grows():
            return self.germs.bounded(arb(0, 1))
        _, constant, small = u.parts()
        sine, cosine = elementary.sin_cos(constant, self.base)
        cycle = [sine, cosine, -sine, -cosine]
        return small.compose(
            lambda k: cycle[(k + quarter_turns) % 4] / math.factorial(k),
            lambda s: (s + ball(constant) + quarter_turns * arb.pi() / 2).sin(),
        )

    def _atan(self, u: Expansion) -> Expansion:
        # Each division has a bounded remainder only where its divisor keeps its leading sign.
        if u.grows():
            angle, small = elementary.pi() * u.direction() / 2, self.germs.constant(-1) / u
        else:
            _, constant, small = u.parts()
            angle, small = elementary.atan(constant), small / (small * constant + (1 + constant**2))
        series = small.compose(lambda k: k % 2 and fmpq((-1) ** (k // 2), k), lambda s: s.atan())
        return series + angle

    def _erfc(self, u: Expansion) -> Expansion:
        if u.grows():
            # For u > 0 the remainder of the asymptotic series is a share of its next term.
            inverse = self.germs.constant(1) / u
            step, series = inverse * inverse * -HALF, self.germs.bounded(arb(0).union(1))
            for k in range(self.germs.length, 0, -1):
                series = series * step * (2 * k - 1) + 1
            tail = series * inverse * self._exp(u * u * -1) * (elementary.gaussian(number(0)) / 2)
            return tail + (1 - u.direction())
        _, constant, small = u.parts()
        # The Taylor coefficients of y = exp(-u²) follow from y' = -2uy.
        bell = [number(0), elementary.gaussian(constant)]
        for k in range(1, self.germs.length):
            bell.append(-2 * (constant * bell[-1] + bell[-2]) / k)
        return small.compose(
            lambda k: -bell[k] / k if k else elementary.erfc(constant),
            lambda s: (s + ball(constant)).erfc(),
        )
