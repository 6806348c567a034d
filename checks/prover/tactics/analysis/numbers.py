"""Claims about sums, integrals and extrema with no free variable, by enclosing each of them."""

from contextlib import suppress

from flint import arb, fmpq

from ....checker.exceptions import Stuck, require
from ....checker.language.substitution import at
from ....checker.language.terms import Term, build, term
from ....checker.rules import ranges
from ....checker.rules.quadrature import enclosed, numerical_value
from .closed_forms import closed_form
from .context import ANALYTIC, Context, function, outermost, with_ends
from .estimates import NoEstimate, curve, estimate
from .extrema import enclosing
from .joining import joined
from .samples import simple_fraction

SLACKS = (fmpq(1, 8), fmpq(1, 10**4))
FARTHEST = {"sum": 14, "integral": 60}


def by_enclosures(context: Context, claim: Term) -> bool:
    wholes = outermost(claim, ANALYTIC)
    require(wholes and not any(whole.free for whole in wholes), "a term is not a number")
    room = fmpq(1)
    if claim.op != "=" and not claim.free:
        with suppress(NoEstimate):
            gap = abs(estimate(claim.args[0] - claim.args[1], {}))
            room = simple_fraction(gap, gap / 10) if gap > 0 else fmpq(1, 10**12)
    for slack in SLACKS:
        lemmas = [f for whole in wholes for f in _enclosure(context, whole, room * slack)]
        if context.with_lemmas(claim, lemmas):
            return True
    return False


def _enclosure(context: Context, whole: Term, slack: fmpq) -> list[Term]:
    """Proved formulas from which bounds on a term follow, within about that slack."""
    if whole.op in ("supremum", "infimum"):
        return enclosing(context, whole, term(slack))
    require(whole.op in ("sum", "product", "integral"), "it is not enclosed")
    _, low, high = whole.args
    rough = [end.sort == "i" or (whole.op == "integral" and not _is_smooth(whole, end)) for end in (low, high)]
    if not any(rough):
        slack = slack if whole.op == "integral" else min(slack, fmpq(1, 10**40))
        found = enclosed(context.premises(whole), whole, slack / 4)
        width = slack if whole.op == "integral" else slack * simple_fraction(abs(found) + 1, arb(1))
        require(found.is_finite(), "the ball is not finite")
        bounds = (term(simple_fraction(found + s * 2 * arb(width), arb(width) / 2)) for s in (-1, 1))
        return [context.derive(numerical_value, whole=whole, **dict(zip(("low", "high"), bounds, strict=True)))]
    require(whole.op != "product", "an infinite product is not enclosed")
    cut, sides = _edge(whole, rough[1], slack)
    edge, rest = (with_ends(whole, cut + 1 if whole.op == "sum" else cut), with_ends(whole, high=cut))[:: 1 if rough[1] else -1]
    lemmas = [*_between(context, edge, *sides), *_enclosure(context, rest, slack)]
    richer = context.assuming(*lemmas)
    parts = richer.derive(ranges.splitting, whole=whole, cut=cut, known=False)
    require(context.with_lemmas(parts, lemmas), "the range is not split")
    return [*lemmas, parts]


def _is_smooth(whole: Term, end: Term) -> bool:
    """Whether the integrand seems to have a value on both sides of an end."""
    try:
        f, place = curve(whole.args[0], {}), estimate(end, {})
        return all(f(place + arb(j) / 10**9).is_finite() for j in (-1, 0, 1))
    except Stuck:
        return False


def _edge(whole: Term, is_upper: bool, slack: fmpq) -> tuple[Term, tuple[Term, Term]]:
    """A cut near one end, and two multiples of a power that the function seems to lie between."""
    x, end, other = whole.args[0].args[0], whole.args[1 + is_upper], whole.args[2 - is_upper]
    f, inward, is_far = curve(whole.args[0], {}), -1 if is_upper else 1, end.sort == "i"
    origin = term(0) if is_far else end
    distance = (-inward * x) if is_far else inward * (x - end)

    def height(d: arb) -> arb:
        return f(estimate(origin, {}) + (-inward if is_far else inward) * d)

    for doubling in range(2, FARTHEST[whole.op], 1 if whole.op == "sum" else 2):
        reach = fmpq(2) ** (doubling if is_far else -doubling)
        cut = origin + (-inward if is_far else inward) * reach if not is_far else term(-inward * reach)
        if other.sort == "v" and not (estimate(other - cut, {}) * inward > 0):
            continue
        steps = [arb(m) for m in (1, 2, 3, 4, 5, 7, 16, 101, 1000, 10**6)]
        places = [arb(reach) * m + (whole.op == "sum") if is_far else arb(reach) / m for m in steps]
        for power in _powers(height, places, is_far):
            base = _power_law(whole, distance, power)
            ratios = [height(d) / estimate(base, {x: estimate(origin, {}) + (-inward if is_far else inward) * d}) for d in places]
            least, most = min(r.mid() for r in ratios), max(r.mid() for r in ratios)
            margin = (most - least) / 2 + abs(most) / 10**12
            if (most - least + 2 * margin) * arb(reach) ** arb(1 - power) / abs(1 - power) < slack:
                low, high = (simple_fraction(c, margin / 2) for c in (least - margin, most + margin))
                return cut, (function(x, low * base), function(x, high * base))
    raise Stuck("no bound near an end was found")


def _powers(height, places: list[arb], is_far: bool) -> list[fmpq]:
    """Exponents p for which the function may be bounded by a multiple of d^-p."""
    last, before = abs(height(places[-1])), abs(height(places[-2]))
    slope = (before / last).log() / (places[-1] / places[-2]).log()
    measured = float(slope.mid()) if slope.is_finite() else 8.0 if is_far else 0.0
    if is_far:
        return [p for p in (fmpq(min(int(2 * measured + 0.05), 16), 2), fmpq(3, 2)) if 1 < float(p) <= measured + 0.05]
    return [p for p in (fmpq(0), fmpq(1, 2), fmpq(3, 4)) if float(p) >= measured - 0.001][:1]


def _power_law(whole: Term, distance: Term, power: fmpq) -> Term:
    """d^-p, or for a sum a term of that size which telescopes."""
    if whole.op == "integral":
        return distance ** (-power) if power else term(1)
    half = term(1) / 2
    return ((distance - half) ** (1 - power) - (distance + half) ** (1 - power)) / (power - 1)


def _between(context: Context, edge: Term, low: Term, high: Term) -> list[Term]:
    x = low.args[0]
    size = function(x, build("abs", at(low, x).args[0]) * at(low, x).args[1] + build("abs", at(high, x).args[0]) * at(high, x).args[1])
    context.derive(ranges.convergence, whole=edge, bound=size)
    lemmas = []
    for bound, is_upper in ((low, False), (high, True)):
        other = ranges.alike_over(edge, bound)
        smaller, larger = (edge, other)[:: 1 if is_upper else -1]
        compared = context.derive(ranges.comparison, whole=smaller, larger=larger.args[0], strict=False)
        value = closed_form(context, other)
        lemmas.append(edge <= value if is_upper else value <= edge)
        require(joined(context, lemmas[-1], compared, build("=", other, value)), "it is not bounded")
    return lemmas
