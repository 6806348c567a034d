"""Lemmas 32 to 35: the Lorenz curves of the cosines in a cycle's eigenvalues."""

from itertools import accumulate

from flint import arb, ctx, fmpq
from sympy import Expr, Rational, cos, diff, floor, pi, sin, symbols

from ....numerics.evaluation.balls import enclose
from ....theory.any_dimension.lorenz import lorenz_w, lorenz_w_infinity, lorenz_z
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, at_points, by_theorem, for_each, holds, identity
from .notation import EVERY_LENGTH, l, offered_exactly, y

k, p, u, alpha = symbols("k p u alpha", real=True)

BROKEN_LINE = "figure-5.3"

_W = r"\(W_\ell = \cos(2\pi k/\ell)\) for a uniform \(k < \ell\)"
_Z = r"\(Z_\ell\) is \(W_2\) with probability \(2/\ell\), and otherwise \(W_\infty\)"


def _segment(index: Expr) -> Expr:
    """The line that W's curve follows where its formula's floor is that index."""
    return lorenz_w(l, p).replace(floor, lambda _: index)


def _corner() -> Expr:
    """Where segments k and k + 1 meet."""
    return 1 - (2 * k + 1) / l


def _middle_of_z() -> Expr:
    return lorenz_z(l, p).args[-1].expr


@claim(
    BROKEN_LINE,
    r"\(\tilde L_{W_\ell}\) is a broken line from \((0, 0)\) to \((1, 0)\). Its corners lie at "
    r"\(p = 1 - (2k + 1)/\ell\), on the curve \(-\sin(\pi p)/(\ell\sin(\pi/\ell))\).",
    title=r"The Lorenz curve of \(W_\ell\)",
    hypotheses=[_W, EVERY_LENGTH],
    on_record="argued",
)
def broken_line() -> Evidence:
    whole = symbols("l", integer=True)
    (index,) = lorenz_w(l, p).atoms(floor)
    on_curve, domain = -sin(pi * _corner()) / (l * sin(pi / l)), [l >= 2]
    return argument(
        by_theorem(
            "Definition of the quantile function",
            r"\(k\) and \(\ell - k\) give the same value, which falls with \(k\) up to \(\ell/2\). "
            r"So the quantile is \(\cos(2\pi k/\ell)\) where \(\ell(1 - p)\) is within 1 of "
            r"\(2k\).",
        ),
        identity(
            index.args[0].subs(p, _corner()), k + 1, domain, because="The formula turns there,"
        ),
        identity(diff(_segment(k), p), cos(2 * pi * k / l), domain, because="has that slope,"),
        identity(_segment(k).subs(p, _corner()), on_curve, domain, because="is continuous,"),
        identity(_segment(k + 1).subs(p, _corner()), on_curve, domain),
        identity(_segment(l / 2).subs(p, 0), 0, domain, because=r"starts at 0 for even \(\ell\)"),
        identity(_segment((l - 1) / 2).subs(p, 0), 0, domain, because=r"and for odd \(\ell\),"),
        identity(lorenz_w(l, 1), 0, domain, because="and ends at 0."),
        offered_exactly(lorenz_w.conditions(whole, p), [whole > 1, p**2 <= p]),
    )


@claim(
    f"{BROKEN_LINE}/enumerated",
    r"\(\tilde L_{W_\ell}\) joins the running sums of the sorted cosines, divided by \(\ell\).",
    hypotheses=[_W],
    on_record="checked",
)
def sorted_cosines() -> Evidence:
    curve = lorenz_w(l, p)

    def agrees(length: int) -> bool:
        cosines = sorted(arb.cos_pi_fmpq(fmpq(2 * i, length)).mid() for i in range(length))
        areas = accumulate(value / (3 * length) for value in cosines for _ in range(3))
        points = ({l: Rational(length), p: Rational(i + 1, 3 * length)} for i in range(3 * length))
        return all(
            abs(enclose(curve, at) - area) < 1e-30 for at, area in zip(points, areas, strict=True)
        )

    with ctx.workprec(128):
        return for_each(
            range(2, 11), agrees, scope="sizes 2 to 10, at 3 points for each value", name="l"
        )


@claim(
    "lemma-32",
    r"\(\mathbb E\,W_\ell = \mathbb E\,Z_\ell = 0\).",
    title="The cosines have mean zero",
    hypotheses=[_W, _Z, r"\(2 \le \ell \le \infty\)"],
    uses=[BROKEN_LINE, "lemma-34"],
    on_record="argued",
)
def mean_zero() -> Evidence:
    return argument(
        identity(lorenz_w(l, 1), 0, [l >= 2], because="The mean is the Lorenz curve at 1."),
        identity(lorenz_z(l, 1), 0, [l >= 2]),
        identity(lorenz_w_infinity(1), 0),
    )


@claim(
    "lemma-33",
    r"\(W_2\) majorizes \(W_\ell\): \(\tilde L_{W_2} \le \tilde L_{W_\ell}\) on \([0, 1]\), with "
    "equality at 1.",
    title=r"\(W_2\) majorizes \(W_\ell\)",
    hypotheses=[_W, EVERY_LENGTH],
    uses=[BROKEN_LINE],
    on_record="argued",
)
def two_majorizes_all() -> Evidence:
    return argument(
        identity(_segment(1).subs(l, 2), -p, because=r"The curve of \(W_2\) is the larger of"),
        identity(_segment(0).subs(l, 2), p - 1),
        holds(cos(y) ** 2 <= 1, because=r"Every slope of \(W_\ell\)'s curve is a cosine."),
        by_theorem(
            "Mean value inequality",
            "a curve from (0, 0) to (1, 0) with such slopes lies above both lines.",
        ),
    )


@claim(
    "lemma-34",
    r"\(\tilde L_{W_\infty}(p) = -\sin(\pi p)/\pi\). Also \(\tilde L_{Z_\ell}(p) = "
    r"\tilde L_{Z_\ell}(1 - p) = -p\) for \(p \le 1/\ell\), and \(\tilde L_{Z_\ell}\left(\frac{1 + "
    r"(\ell - 2)u}{\ell}\right) = -\frac{1}{\ell}\left(1 + (\ell - 2)\frac{\sin\pi "
    r"u}{\pi}\right)\) for \(0 \le u \le 1\).",
    title=r"The Lorenz curves of \(W_\infty\) and \(Z_\ell\)",
    hypotheses=[_Z, EVERY_LENGTH],
    on_record="argued",
)
def smooth_curves() -> Evidence:
    inner = {p: (1 + (l - 2) * u) / l}
    printed = -(1 + (l - 2) * sin(pi * u) / pi) / l
    ends = [l >= 2, u >= 0, u <= 1]
    return argument(
        by_theorem(
            "Definition of the quantile function",
            r"the cosine falls on \([0, \pi]\), so \(W_\infty\) has the quantile \(\cos\pi(1 - "
            r"p)\). \(Z_\ell\) has an atom of \(1/\ell\) at each of \(\pm 1\), and \(W_\infty\) "
            "between.",
        ),
        identity(lorenz_w_infinity(p), -sin(pi * p) / pi),
        identity(diff(lorenz_w_infinity(p), p), cos(pi * (1 - p)), because="It is the slope."),
        identity(lorenz_z(l, u / l), -u / l, ends, because="The atoms give straight ends."),
        identity(lorenz_z(l, 1 - u / l), -u / l, ends),
        identity(lorenz_z(l, inner[p]), printed, [l > 2, u > 0, u < 1], because="Between them,"),
        identity(
            diff(printed, u) / diff(inner[p], u),
            cos(pi * (1 - u)),
            [l > 2],
            because="the slope is the quantile, and the pieces meet.",
        ),
        identity(printed.subs(u, 0), -1 / l, [l >= 2]),
        identity(printed.subs(u, 1), -1 / l, [l >= 2]),
    )


@claim(
    "lemma-35",
    r"\(Z_\ell\) majorizes \(W_\ell\): \(\tilde L_{Z_\ell} \le \tilde L_{W_\ell}\) on \([0, 1]\), "
    "with equality at 1.",
    title=r"\(Z_\ell\) majorizes \(W_\ell\)",
    hypotheses=[_W, _Z, EVERY_LENGTH],
    uses=["lemma-32", "lemma-35/corrected"],
    erratum=Erratum(
        ErratumKind.PROOF_GAP,
        r"For odd \(\ell\), the right half of the proof needs a lower bound on the mean slope of "
        r"\(\tilde L_{Z_\ell}\) that fails wherever its cosine is negative. The lemma stands, by a "
        "comparison at the corners.",
        correction="lemma-35/corrected",
        failing_step="lemma-35/step",
        affects=["lemma-40", "theorem-5.4.1"],
    ),
    on_record="argued",
)
def mixture_majorizes() -> Evidence:
    half = Rational(1, 2)
    return argument(
        identity(lorenz_z(2, half), lorenz_w(2, half), because=r"\(\ell = 2\) has one corner."),
        by_theorem(
            "Convexity of Lorenz curves",
            r"\(\tilde L_{Z_\ell}\) is at most the broken line at its corners and ends, and so "
            "between them.",
        ),
    )


@claim(
    "lemma-35/step",
    r"The mean slope of \(\tilde L_{Z_\ell}\) between \(2(k - 1)/\ell\) and \(2k/\ell\) is at "
    r"least \(-\cos\frac{2\pi(k - 1)}{\ell - 2}\).",
    hypotheses=[r"\(\ell \ge 5\) is odd", r"\(1 \le k \le (\ell - 1)/2\)"],
    on_record="refuted",
)
def slope_step() -> Evidence:
    mean_slope = l * (lorenz_z(l, 2 * k / l) - lorenz_z(l, 2 * (k - 1) / l)) / 2
    return at_points(mean_slope >= -cos(2 * pi * (k - 1) / (l - 2)), [{l: 5, k: 2}])


@claim(
    "lemma-35/corrected",
    r"For \(1/\ell \le p \le 1 - 1/\ell\), \(\tilde L_{Z_\ell}(p) \le -\sin(\pi p)/(\ell\sin"
    r"(\pi/\ell))\). So \(\tilde L_{Z_\ell} \le \tilde L_{W_\ell}\) at every corner of the latter.",
    hypotheses=[r"\(\ell \ge 3\)"],
    uses=[BROKEN_LINE, "lemma-34"],
    on_record="argued",
)
def at_the_corners() -> Evidence:
    gamma, domain = pi / 2 - alpha, [alpha > 0, alpha <= pi / 3]
    difference = -sin(pi * p) / sin(pi / l) - l * _middle_of_z()
    gap = 1 + 2 * gamma * cos(pi * u / 2) / (pi * alpha) - cos(gamma * u) / sin(alpha)
    ratio, numerator = sin(u * y) / sin(y), u * cos(u * y) * sin(y) - sin(u * y) * cos(y)
    rise = ratio.subs(y, pi / 2) - ratio.subs(y, gamma)
    return argument(
        identity(
            difference.subs(p, (1 - (l - 2) * u / l) / 2).subs(l, pi / alpha),
            gap,
            domain,
            because=r"With \(\alpha = \pi/\ell\) and \(u = \ell(1 - 2p)/(\ell - 2)\), \(\ell\) "
            r"times the difference is an even function \(g(u)\).",
        ),
        identity(gap.subs(u, 1), 0, domain, because=r"It is 0 at \(u = 1\)."),
        identity(
            -alpha * diff(gap, u) / gamma,
            rise + (1 - alpha * cos(alpha) / sin(alpha)) * ratio.subs(y, gamma),
            domain,
            because=r"It falls on \([0, 1]\) if neither term here is negative.",
        ),
        holds(alpha * cos(alpha) <= sin(alpha), domain, because="The second is not."),
        identity(
            diff(ratio, y) * sin(y) ** 2,
            numerator,
            [y > 0, y <= pi / 2],
            because=r"Nor is the first, since \(\sin(uy)/\sin y\) rises with \(y\): its slope has "
            "the sign of",
        ),
        identity(numerator.subs(y, 0), 0, because="That starts at 0, and rises."),
        identity(diff(numerator, y), (1 - u**2) * sin(u * y) * sin(y)),
        holds(sin(y) >= 0, [y >= 0, y <= pi / 2]),
    )
