"""The optimisations behind the boundaries, made on the concentration inequalities and the counts.

The signal ζ and the log K of a number of rivals may both be in nats, or both in units of log n.
"""

from sympy import Dummy, Expr, roots

from ...theory.gaussian.tails import atypicality_exponent, misalignment_exponent


def equalising_threshold(other_exponent: Expr, signal: Expr, tau: Expr) -> Expr:
    """The largest τ at which true pairs are as likely to be atypical as the other event is."""
    found = roots((atypicality_exponent(signal, tau) - other_exponent).as_numer_denom()[0], tau)
    return max(found, key=lambda root: root.xreplace(dict.fromkeys(root.free_symbols, 1)))


def contest_plane(signal: Expr, rivals: Expr, t: Expr) -> Expr:
    """A plane below the exponent of a contest with e^K rivals, touching it at ζ = (1 + t)² K."""
    return signal * t / (1 + t) - t * rivals


def threshold_plane(signal: Expr, rivals: Expr, t: Expr) -> Expr:
    """A plane below the exponent of threshold testing, touching it at K = (1 − 2t) ζ."""
    return signal * t * (1 - t) - t * rivals


def ratio_exponent(x: Expr) -> Expr:
    """log ε / log n: a further user of a cycle or path can be any of n, at the cost of Lemma 7."""
    return 1 - misalignment_exponent(x)


def cycle_errors(ratio: Expr) -> Expr:
    """The sum of ε^δ over δ ≥ 2."""
    return ratio**2 / (1 - ratio)


def path_errors(ratio: Expr) -> Expr:
    """The sum of δ ε^δ over δ ≥ 1, by differentiating the geometric series."""
    variable = Dummy()
    return ratio * (1 / (1 - variable)).diff(variable).xreplace({variable: ratio})
