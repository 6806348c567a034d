"""The rows of Tables 3.3 and 3.4, which 4.3 and 4.4 repeat. `row_errata` has the faulty forms."""

from collections.abc import Callable
from typing import NamedTuple

from sympy import Basic, Expr, Max, S, log, sqrt

from ....theory.boundaries.tables.record import alpha, beta, nu
from .notation import L

_POWER = r"n^{1-\beta}"
_ORDER = rf"O({_POWER})"
_NEARLY = rf"{_POWER}(1 + o(1))"


class Entry(NamedTuple):
    """A row, with the dissertation's faults corrected. Its text is LaTeX."""

    name: str
    signal: str
    span: str
    errors: str
    printed: Callable[[], tuple[Expr, list[Basic]]]


_ELLIPSE = r"1 + 2\sqrt{\beta(1 - \beta)}"
BALANCED = [
    Entry(
        "threshold-parabolic",
        r"(\sqrt\beta + \sqrt{1 + \beta})^2",
        r"0 < \beta",
        _POWER,
        lambda: ((sqrt(beta) + sqrt(1 + beta)) ** 2, []),
    ),
    Entry(
        "max-row-parabolic",
        r"(1 + \sqrt\beta)^2",
        r"0 < \beta \le 1",
        f"2{_POWER}",
        lambda: ((1 + sqrt(beta)) ** 2, [beta <= 1]),
    ),
    Entry(
        "max-row-linear",
        r"2(1 + \beta)",
        r"1 < \beta",
        _POWER,
        lambda: (2 * (1 + beta), [beta > 1]),
    ),
    Entry(
        "max-likelihood-elliptic",
        _ELLIPSE,
        r"0 < \beta < 1/2",
        _ORDER,
        lambda: (1 + 2 * sqrt(beta * (1 - beta)), [beta < S.Half]),
    ),
    Entry(
        "max-likelihood-vertical",
        r"2 + 2\log((\sqrt 5 + 1)/2)/\log n",
        r"1/2 \le \beta \le 1",
        _POWER,
        lambda: (2 + 2 * log((sqrt(5) + 1) / 2) / L, [beta >= S.Half, beta <= 1]),
    ),
    Entry(
        "max-likelihood-linear",
        r"1 + \beta",
        r"1 < \beta",
        _NEARLY,
        lambda: (1 + beta, [beta > 1]),
    ),
]
UNBALANCED = [
    Entry(
        "threshold-parabolic",
        r"(\sqrt{\nu + \beta} + \sqrt\beta)^2",
        r"0 < \beta",
        _POWER,
        lambda: ((sqrt(nu + beta) + sqrt(beta)) ** 2, []),
    ),
    Entry(
        "max-row-parabolic",
        r"(\sqrt\nu + \sqrt\beta)^2",
        r"0 < \beta \le \max(\alpha, 1)",
        f"2{_POWER}",
        lambda: ((sqrt(nu) + sqrt(beta)) ** 2, [beta <= Max(alpha, 1)]),
    ),
    Entry(
        "max-row-linear",
        r"2(\nu + \beta)",
        r"\max(\alpha, 1) < \beta",
        _POWER,
        lambda: (2 * (nu + beta), [beta > Max(alpha, 1)]),
    ),
    Entry(
        "max-likelihood-elliptic",
        _ELLIPSE,
        r"0 < \beta < 1/2,\ \beta \le 1 - \alpha",
        _ORDER,
        lambda: (1 + 2 * sqrt(beta * (1 - beta)), [beta < S.Half, beta <= 1 - alpha]),
    ),
    Entry(
        "max-likelihood-parabolic",
        r"(\sqrt\alpha + \sqrt\beta)^2",
        r"1 - \alpha < \beta \le \alpha",
        _ORDER,
        lambda: ((sqrt(alpha) + sqrt(beta)) ** 2, [beta > 1 - alpha, beta <= alpha]),
    ),
    Entry(
        "max-likelihood-vertical",
        r"2 + 2\log((3 + \sqrt 5)/2)/\log n",
        r"1/2 \le \beta \le 1 - \alpha",
        f"{_POWER} + O(1)",
        lambda: (2 + 2 * log((3 + sqrt(5)) / 2) / L, [beta >= S.Half, beta <= 1 - alpha]),
    ),
    Entry(
        "max-likelihood-linear",
        r"2(\alpha + \beta)",
        r"\max(\alpha, 1 - \alpha) < \beta",
        _NEARLY,
        lambda: (2 * (alpha + beta), [beta > Max(alpha, 1 - alpha)]),
    ),
]
