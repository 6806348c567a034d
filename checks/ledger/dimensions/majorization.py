"""Theorems 5.3.1 and 5.3.2: majorization is the order of sums of convex functions."""

from collections.abc import Callable, Sequence
from itertools import accumulate, combinations_with_replacement, product
from operator import ge

from sympy import Max, symbols

from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, for_each, holds, identity

Multiset = tuple[int, ...]

VALUES = (-3, -1, 0, 1, 4)


def _convex_sums(values: Multiset) -> list[int]:
    """Sums of the functions whose positive combinations, with constants, are all that is convex
    on VALUES: the identity's negative, and a hinge at each value."""
    return [-sum(values), *(sum(max(value - knot, 0) for value in values) for knot in VALUES)]


def _is_the_convex_order(size: int, majorizes: Callable[[Multiset], Sequence[int]]) -> bool:
    """Whether, on all multisets of that size, those keys compare as the convex sums do."""
    multisets = combinations_with_replacement(VALUES, size)
    keys = [(majorizes(values), _convex_sums(values)) for values in multisets]
    return all(
        all(map(ge, first[0], second[0])) == all(map(ge, first[1], second[1]))
        for first, second in product(keys, repeat=2)
    )


def _largest_first(values: Multiset) -> list[int]:
    """The sums of the largest values; the total is there with both signs, as it must be equal."""
    return [*accumulate(sorted(values, reverse=True)), -sum(values)]


def _lorenz_negated(values: Multiset) -> list[int]:
    """Minus the Lorenz curve of a uniform draw at its knots, and the mean, times the size."""
    quantiles = (
        min(value for value in values if sum(other <= value for other in values) > rank)
        for rank in range(len(values))
    )
    return [*(-area for area in accumulate(quantiles)), sum(values)]


@claim(
    "theorem-5.3.1",
    r"A multiset \(\mathcal X\) majorizes \(\mathcal Y\) if and only if \(\sum_{\mathcal X} h(x) "
    r"\ge \sum_{\mathcal Y} h(y)\) for every convex continuous \(h\).",
    title="Karamata's inequality and its converse",
    hypotheses=[
        "both have the same number of values",
        r"to majorize is to have the same total, and for each \(m\) at least as large a sum of "
        r"the \(m\) largest values",
    ],
    on_record="argued",
)
def karamata() -> Evidence:
    slope, next_slope, lead, x, y, knot = symbols("c_m c_next D_m x y x_m", real=True)
    surplus = slope * lead + next_slope * (x - y) - next_slope * (lead + x - y)
    return argument(
        by_theorem(
            "Supporting lines of a convex function",
            r"sort both downwards. Then \(h(x_m) - h(y_m) \ge c_m(x_m - y_m)\), with slopes "
            r"\(c_m\) that fall.",
        ),
        holds(
            surplus >= 0,
            [slope >= next_slope, lead >= 0],
            because=r"Let \(D_m\) be the lead of \(\mathcal X\) in the first \(m\) values. If its "
            r"lead in \(h\) is at least \(c_m D_m\), then the same holds at \(m + 1\):",
        ),
        by_theorem("Induction", r"it holds at the last value, where \(D_m = 0\)."),
        holds(
            y - knot <= Max(y - knot, 0),
            because=r"Conversely \(h(t) = \pm t\) gives equal totals. The sum of "
            r"\(h(t) = \max(t - x_m, 0)\) over \(\mathcal Y\) is at least that of \(y - x_m\) over "
            r"its first \(m\) values,",
        ),
        identity(
            Max(x - knot, 0),
            x - knot,
            [x >= knot],
            because=r"with equality for \(\mathcal X\). So \(D_m \ge 0\).",
        ),
    )


@claim(
    "theorem-5.3.1/enumerated",
    "Majorization and the order of convex sums agree on small multisets, by direct comparison.",
    on_record="checked",
)
def karamata_on_small_multisets() -> Evidence:
    return for_each(
        range(1, 6),
        lambda size: _is_the_convex_order(size, _largest_first),
        scope=f"all pairs of multisets of up to 5 values from {VALUES}, and every convex function",
        name="size",
    )


@claim(
    "theorem-5.3.2",
    r"\(X\) majorizes \(Y\) if and only if \(\mathbb E\,h(X) \ge \mathbb E\,h(Y)\) for every "
    r"convex continuous \(h\).",
    title="The Lorenz order is the convex order",
    hypotheses=[
        r"to majorize is to have the same mean, and \(\tilde L_X \le \tilde L_Y\) on \([0, 1]\)",
        "the means are finite",
    ],
    on_record="argued",
)
def lorenz_order_is_convex_order() -> Evidence:
    knot, value, counted, drop = symbols("c y w s", real=True)
    share = [counted >= 0, counted <= 1]
    return argument(
        by_theorem(
            "Quantile transform",
            r"\(X\) has the law of its quantile at a uniform \(t\), so its means are integrals "
            r"over \(t\).",
        ),
        holds(
            counted * (knot - value) <= Max(knot - value, 0),
            share,
            because=r"Let \(y\) be the quantile at \(t\), and \(w\) be 1 for \(t < p\), else 0. "
            r"Integrated over \(t\), this is \(cp - \tilde L(p) \le \mathbb E\max(c - X, 0)\).",
        ),
        identity(
            counted * (knot - value),
            Max(knot - value, 0),
            [*share, counted * (knot - value) >= 0, (1 - counted) * (knot - value) <= 0],
            because=r"It is tight if the quantile crosses \(c\) at \(p\). Each \(c\) has such a "
            r"\(p\), and each \(p\) inside \((0, 1)\) such a \(c\). So one Lorenz curve is lower "
            r"everywhere if and only if its \(\mathbb E\max(c - X, 0)\) is higher for every \(c\).",
        ),
        by_theorem(
            "Supporting lines of a convex function",
            r"\(h\) is the increasing limit of maxima of finitely many lines.",
        ),
        identity(
            Max(drop * (knot - value), 0),
            drop * Max(knot - value, 0),
            [drop > 0],
            because=r"From right to left, each new line lowers the slope by some \(s\) at some "
            r"\(c\). So such a maximum is a line plus positive multiples of \(\max(c - y, 0)\):",
        ),
        by_theorem(
            "Monotone convergence",
            r"with equal means, the order passes from those to \(h\). Conversely they are convex, "
            r"and so are \(\pm y\), which make the means equal.",
        ),
    )


@claim(
    "theorem-5.3.2/enumerated",
    "The Lorenz order and the convex order agree on small laws, by direct comparison.",
    on_record="checked",
)
def lorenz_order_on_small_laws() -> Evidence:
    return for_each(
        range(1, 7),
        lambda size: _is_the_convex_order(size, _lorenz_negated),
        scope=f"all pairs of laws on {VALUES} whose probabilities have a common denominator of at "
        "most 6, and every convex function",
        name="denominator",
    )
