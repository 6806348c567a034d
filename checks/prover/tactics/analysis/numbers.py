"""Claims about sums, integrals and extrema with no free variable, by enclosing each of them."""

from contextlib import suppress

from flint import arb, fmpq

from ....checker.exceptions import Stuck, require
from ....checker.language.terms import Term, equal, term
from ....checker.rules import ranges
from ....checker.rules.quadrature import enclosed, numerical_value
from .closed_forms import closed_form
from .context import ANALYTIC, RANGED, Context, function, is_within, nested, outermost, with_ends
from .estimates import curve, estimate
from .extrema import enclosing
from .joining import joined
from .numerics import NoEstimate
from .samples import simple_fraction
from .theorems import by_linearity

SLACKS = (fmpq(1, 8), fmpq(1, 10**4))
_MULTIPLES = (1, 2, 3, 4, 5, 7, 16, 101, 1000, 10**6)


def by_enclosures(context: Context, claim: Term) -> bool:
    wholes = outermost(claim, ANALYTIC)
    require(not is_within("enclosed"), "they have been enclosed")
    require(wholes and not any(whole.free for whole in wholes), "a term is not a number")
    require(claim.op != "=" or claim.args[0] == claim.args[1], "bounds give no equation")
    room = fmpq(1)
    if claim.op != "=" and not claim.free:
        with suppress(NoEstimate):
            gap = abs(estimate(claim.args[0] - claim.args[1], {}))
            room = simple_fraction(gap, gap / 10) if gap > 0 else fmpq(1, 10**12)
    for slack in SLACKS:
        lemmas = [f for whole in wholes for f in _enclosure(context, whole, room * slack)]
        with nested("enclosed", 1):
            if context.with_lemmas(claim, lemmas):
                return True
    return False


def _enclosure(context: Context, whole: Term, slack: fmpq) -> list[Term]:
    """Proved formulas from which bounds on a term follow, within about that slack."""
    if whole.op in ("supremum", "infimum"):
        return enclosing(context, whole, term(slack))
    require(whole.op in RANGED, "it is not enclosed")
    rough_low, rough_high = (not _is_regular(whole, end) for end in whole.args[1:])
    if not rough_low and not rough_high:
        return [_by_balls(context, whole, slack)]
    require(whole.op != "product", "an infinite product is not enclosed")
    cut, base, factors = _Edge(whole, rough_high).bounds(slack)
    before, after = (
        with_ends(whole, high=cut),
        with_ends(whole, cut + 1 if whole.op == "sum" else cut),
    )
    edge, rest = (after, before) if rough_high else (before, after)
    lemmas = [*_between(context, edge, base, factors), *_enclosure(context, rest, slack)]
    parts = context.assuming(*lemmas).derive(ranges.splitting, whole=whole, cut=cut, known=False)
    require(context.with_lemmas(parts, lemmas), "the range is not split")
    return [*lemmas, parts]


def _by_balls(context: Context, whole: Term, slack: fmpq) -> Term:
    found = enclosed(context.premises(whole), whole, slack / 4)
    require(found.is_finite(), "the ball is not finite")
    width = arb(slack) if whole.op == "integral" else abs(found) * 1e-40 + 1e-80
    low, high = (term(simple_fraction(found + side * 2 * width, width / 2)) for side in (-1, 1))
    return context.derive(numerical_value, whole=whole, low=low, high=high)


def _is_regular(whole: Term, end: Term) -> bool:
    """Whether an end is finite, and an integrand seems to have a value on both sides of it."""
    if end.sort == "i" or whole.op != "integral":
        return end.sort == "v"
    try:
        f, place = curve(whole.args[0], {}), estimate(end, {})
        return all(f(place + arb(j) / 10**9).is_finite() for j in (-1, 0, 1))
    except Stuck:
        return False


class _Edge:
    """The part of a range beside its upper or lower end, where the function is like a power of d.

    That is the distance from the end, or from 0 if the end is infinite.
    """

    def __init__(self, whole: Term, is_upper: bool) -> None:
        self.whole, self.x, self.inward = whole, whole.args[0].args[0], -1 if is_upper else 1
        end, self.other = whole.args[1 + is_upper], whole.args[2 - is_upper]
        self.is_far = end.sort == "i"
        self.origin, self.direction = (term(0), -self.inward) if self.is_far else (end, self.inward)

    def at(self, body: Term, d: arb) -> arb:
        return estimate(body, {self.x: estimate(self.origin, {}) + self.direction * d})

    def bounds(self, slack: fmpq) -> tuple[Term, Term, list[fmpq]]:
        """A cut, a power, and two multiples of it that the function seems to lie between."""
        body, is_sum = self.whole.args[0].args[1], self.whole.op == "sum"
        for doubling in range(2, 14) if is_sum else range(2, 60, 2):
            reach = fmpq(2) ** (doubling if self.is_far else -doubling)
            cut = term(self.direction * reach)
            cut = cut if self.origin == term(0) else self.origin + cut
            if self.other.sort == "v" and not estimate(self.other - cut, {}) * self.inward > 0:
                continue
            skip = is_sum and self.direction > 0  # The term at a cut is in the lower part.
            places = [arb(reach * m + skip if self.is_far else reach / m) for m in _MULTIPLES]
            for power in self._powers(body, places[-2], places[-1]):
                base = self._power_law(power)
                ratios = [(self.at(body, d) / self.at(base, d)).mid() for d in places]
                least, most = min(ratios), max(ratios)
                margin = (most - least) / 2 + abs(most) / 10**12
                if 4 * margin * arb(reach) ** arb(1 - power) / abs(1 - power) < slack:
                    ends = (least - margin, most + margin)
                    return cut, base, [simple_fraction(end, margin / 2) for end in ends]
        raise Stuck("no bound near an end was found")

    def _powers(self, body: Term, first: arb, second: arb) -> list[fmpq]:
        """Exponents p for which the function may be bounded by a multiple of d^-p."""
        slope = abs(self.at(body, first) / self.at(body, second)).log() / (second / first).log()
        measured = min(float(slope.mid()), 8) if slope.is_finite() else 8 * self.is_far
        if self.is_far:
            options = (fmpq(int(2 * measured + 0.05), 2), fmpq(3, 2))
            return [p for p in options if 1 < float(p) <= measured + 0.05]
        return [p for p in (fmpq(0), fmpq(1, 2), fmpq(3, 4)) if float(p) >= measured - 0.001][:1]

    def _power_law(self, power: fmpq) -> Term:
        """d^-p, or for a sum a term of that size which telescopes."""
        d, half = self.direction * (self.x - self.origin), fmpq(1, 2)
        if self.whole.op == "integral":
            return d ** (-power) if power else term(1)
        return ((d - half) ** (1 - power) - (d + half) ** (1 - power)) / (power - 1)


def _between(context: Context, edge: Term, base: Term, factors: list[fmpq]) -> list[Term]:
    """Bounds on a sum or integral, whose function lies between two multiples of a positive one."""
    x = edge.args[0].args[0]
    unit = ranges.alike_over(edge, function(x, base))
    total = equal(unit, closed_form(context, unit))

    def multiple(factor: fmpq) -> Term:
        whole = ranges.alike_over(edge, function(x, term(factor) * base))
        return by_linearity(context, whole, [(term(factor), unit.args[0])], [total])

    lemmas, multiples = [], [multiple(factor) for factor in factors]
    known = context.assuming(largest := multiple(max(map(abs, factors))))
    converges = known.derive(ranges.convergence, whole=edge, bound=largest.args[0].args[0])
    require(context.with_lemmas(converges, [largest]), "it may not converge")
    for value, is_upper in zip(multiples, (False, True), strict=True):
        smaller, larger = (edge, value.args[0])[:: 1 if is_upper else -1]
        compared = context.assuming(value, converges).derive(
            ranges.comparison, whole=smaller, larger=larger.args[0], strict=False
        )
        lemmas.append(edge <= value.args[1] if is_upper else value.args[1] <= edge)
        is_bounded = context.with_lemmas(compared, [value, converges])
        require(is_bounded and joined(context, lemmas[-1], compared, value), "it is not bounded")
    return lemmas
