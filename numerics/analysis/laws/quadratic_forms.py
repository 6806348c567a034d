"""Tails of Gaussian quadratic forms, by inversion along a contour through the saddle point."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from flint import acb, arb

from .quadrature import find_peak, half_line


class Term(NamedTuple):
    """(gain · U − loss · V) / 2, for independent χ² variables U and V with `dims` degrees each."""

    gain: arb
    loss: arb
    dims: int


def upper_tail(terms: Sequence[Term], level: arb, tolerance: arb, tilt: int = 0) -> arb:
    """E[exp(−tilt (S − level)); S ≥ level], where S is the sum of the terms.

    That is the integral of E[exp(s (S − level))] / (2πi (s + tilt)) upwards, along any contour
    that crosses the real axis between the pole and the first branch point.
    """
    span = tilt + 1 / max(term.gain.upper() for term in terms)

    def kernel(s: acb) -> acb:
        logs = (((1 - gain * s) * (1 + loss * s)).log() * dims for gain, loss, dims in terms)
        return (-sum(logs) / 2 - s * level).exp() / (s + tilt)

    def crossing(u: arb) -> arb:
        return (span / (1 + (-u).exp()) - tilt).mid()

    saddle = find_peak(lambda u: 1 / kernel(acb(crossing(u))).real, arb(0), arb(1))
    centre = crossing(saddle.place)
    slope = span / (2 + 2 * saddle.place.cosh())
    width = (slope * saddle.width.min(arb(1))).mid()
    # Leaning towards the side where exp(−s · level) falls turns its oscillation into decay.
    lean = level.mid().sgn() / 2

    @cache
    def along_hyperbola(t: arb) -> acb:
        sinh, cosh = t.sinh_cosh()
        s = centre + width * acb(lean * (cosh - 1), sinh)
        return kernel(s) * width * acb(cosh, -lean * sinh) / arb.pi()

    return half_line(
        lambda t: along_hyperbola(t).real,
        arb(0.25),
        tolerance,
        envelope=lambda t: abs(along_hyperbola(t)),
    )
