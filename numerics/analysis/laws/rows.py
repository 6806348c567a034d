"""The probability that one of several false candidates beats the true one in a row."""

from flint import acb, arb

from ...evaluation.functions import _erfc
from .quadrature import MAX_HALVINGS, MAX_NODES, Peak, Unsettled, find_peak, integrate_peak

# Enough to find a peak by.
_ROUGH = 1e-2

Rule = list[tuple[acb, acb]]


def any_of(rivals: int, chance: arb) -> arb:
    """1 − (1 − chance) ** rivals, without cancellation."""
    if (1 - chance).rel_accuracy_bits() < 4:
        return 1 - (1 - chance).union(arb(0))
    return -(rivals * (-chance).log1p()).expm1()


def planted_row_error(mu: arb, rivals: int, tolerance: arb) -> arb:
    """One integral, over the weight of the planted edge."""

    def integrand(weight: arb) -> arb:
        above = _erfc(weight / arb(2).sqrt()) / 2
        return (-(weight - mu) * (weight - mu) / 2).exp() * any_of(rivals, above)

    peak = find_peak(integrand, mu / 2, arb(1))
    return integrate_peak(integrand, peak, tolerance) / (2 * arb.pi()).sqrt()


def database_row_error(information: arb, dims: int, rivals: int, tolerance: arb) -> arb:
    """A double integral, for equal correlations: the row of x picks the y nearest to x / ρ.

    Let a = |x / ρ|, let b be the distance of the true y from x / ρ, and let σ² = 1 − ρ². In the
    variables ξ = ab and v = log(b / (σa)), and with k = dims / 2, their density is
    (ξρ² / 2σ²)ᵏ I_{k−1}(ξ) exp(−ξ cosh(v) / σ) / Γ(k).
    """
    order, sigma = arb(dims) / 2, (-information / dims).exp()
    odds = (2 * information / dims).expm1()
    last = Peak(arb(0), 1 / (1 + dims / (1 - sigma * sigma)).sqrt(), arb(1))

    def over_ratios(log_product: arb, tolerance: arb) -> arb:
        nonlocal last
        product = log_product.exp()
        law = _FalseDistance(product, order, tolerance / 4)
        scale = product * law.bessel * (order * (product * odds / 2).log() - order.lgamma()).exp()

        def integrand(v: arb) -> arb:
            nearer = law.nearer(sigma * v.exp())
            return scale * (-product / sigma * v.cosh()).exp() * any_of(rivals, nearer)

        last = find_peak(integrand, last.place, last.width)
        return integrate_peak(integrand, last, tolerance)

    typical = (dims / (odds * sigma)).log()
    peak = find_peak(lambda u: over_ratios(u, arb(_ROUGH)), typical, 1 / order.sqrt())
    floor = peak.height * tolerance / 64

    def outer(log_product: arb) -> arb:
        # Far from the peak, where the inner integral is hardest, few of its digits matter.
        rough = over_ratios(log_product, arb(_ROUGH))
        needed = (floor / rough.upper()).max(tolerance / 4).mid()
        return rough if needed > _ROUGH else over_ratios(log_product, needed)

    return integrate_peak(outer, peak, tolerance)


class _FalseDistance:
    """The noncentral χ² law of a false candidate's distance from x / ρ, where ab = ξ is given.

    It is nearer than b with probability exp(−ξ (r + 1/r) / 2) rᵏ ∮ K(w) dw / (2πi (w − r)), where
    r = b / a and K(w) = exp(ξ (w + 1/w) / 2) / wᵏ. Only the pole depends on r, so two contours,
    one on each side of K's saddle point, serve every r.
    """

    def __init__(self, product: arb, order: arb, tolerance: arb) -> None:
        self.product, self.order = product, order
        curvature = (product * product + order * order).sqrt()
        self.saddle = ((order + curvature) / product).mid()
        offset = (2 / curvature.sqrt()).min(arb(1))
        step = offset * 2 / (3 - tolerance.log())
        for _ in range(MAX_HALVINGS):
            self.outside = self._parabola(offset, step, tolerance)
            self.inside = self._parabola(-offset, step, tolerance)
            # Where the pole is nearest to both contours, the two tails must add up to 1. Without
            # the pole, both give the Bessel function I_{k−1}(ξ).
            tails = self._around(self.outside, self.saddle), self._around(self.inside, self.saddle)
            bessel, again = (
                sum(weight for _, weight in rule).real for rule in (self.outside, self.inside)
            )
            defect = abs((tails[0] - tails[1] - 1) / tails[0]) + abs(again / bessel - 1)
            if defect < tolerance:
                self.error = arb(1, defect.upper())
                self.bessel = bessel * self.error
                return
            step /= 2
        raise Unsettled

    def nearer(self, ratio: arb) -> arb:
        """The probability that the distance is below ratio · a."""
        if ratio < self.saddle:
            return self._around(self.outside, ratio) * self.error
        return 1 + self._around(self.inside, ratio) * self.error

    def _around(self, rule: Rule, ratio: arb) -> arb:
        pole = acb(ratio)
        factor = (self.order * ratio.log() - self.product * (ratio + 1 / ratio) / 2).exp()
        return factor * sum([weight / (node - pole) for node, weight in rule]).real

    def _parabola(self, offset: arb, step: arb, tolerance: arb) -> Rule:
        """The trapezoidal rule for K(w) dw / 2πi on w = c (1 + iθ)², folded onto θ ≥ 0."""
        vertex = self.saddle * offset.exp()
        scale = 2 * step * vertex / arb.pi()
        rule: Rule = []
        for index in range(MAX_NODES):
            root = acb(1, step * (index + 0.5))
            node = vertex * root * root
            kernel = (self.product * (node + 1 / node) / 2 - self.order * node.log()).exp()
            rule.append((node, scale * root * kernel))
            if abs(rule[-1][1] / rule[0][1]).mid() < tolerance / 1000:
                return rule
        raise Unsettled
