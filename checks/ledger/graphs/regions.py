"""The regions of Figure 6.4, from the conditions that Section 6.2 quotes."""

import sympy
from sympy import Expr, Rational, log

from ....theory.core.printing import latex
from ....theory.graphs.regions import density, graph_regions, noise
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import all_of, at_points, holds, identity
from .notation import LAW, n

p11, _, p01 = LAW
d = sympy.Symbol("d", positive=True)


def _exponent(ratio: Expr) -> Expr:
    """The limit of log(ratio) / log n, where p11 = n^y, p01 = n^x and d is p01 times n²."""
    log_n = sympy.Symbol("L", positive=True)
    logarithm = sympy.expand_log(log(ratio), force=True)
    logs = {log(p11): density * log_n, log(p01): noise * log_n, log(n): log_n}
    logs[log(d)] = logs[log(p01)] + 2 * log_n
    return sympy.limit(sympy.expand(logarithm.subs(logs) / log_n), log_n, sympy.oo)


def _must_be_large(letter: str) -> list[Expr]:
    """The ratios that each region's conditions ask to be large, with symmetric noise."""
    fifth = Rational(1, 5)
    conditions = {
        "A": [p11 * n**fifth / log(n), 1 / d],
        "B": [d, p11 / (d * log(n) * (d**2 / n) ** Rational(1, 7))],
        "C": [p11 * n**fifth / log(n) ** (7 * fifth), p11**5 / (2 * p01 * log(n) ** 6)],
        "D": [p11 * n / (2 * log(n)), p11 / p01**2],
    }
    return [1 / p11, *conditions[letter]]


def _region(letter: str, conditions: str, region: str) -> Claim:
    @claim(
        f"figure-6.4/{letter.lower()}",
        rf"With \(p_{{10}} = p_{{01}} = n^x\) and \(p_{{11}} = n^y\), {conditions} is the region "
        rf"\({region}\), \(y \le 0\).",
        scope="up to its edges, by the exponents of a condition that is taken as given",
    )
    def by_exponents() -> Evidence:
        pairs = zip(_must_be_large(letter), graph_regions()[letter].margins, strict=True)
        return all_of(
            *(
                identity(_exponent(ratio), margin, because=rf"The exponent of \({latex(ratio)}\):")
                for ratio, margin in pairs
            )
        )

    return by_exponents


regions = [
    _region(
        "A",
        r"no expected noise with \(p_{11} = \omega(n^{-1/5} \log n)\)",
        r"x \le -2,\ y \ge -1/5",
    ),
    _region(
        "B",
        r"the adversarial condition \(p_{11} = \omega(d \log n \, (d^2/n)^{1/7})\) for "
        r"\(d = n^2 p_{01} \ge 1\) changed edges",
        r"x \ge -2,\ 9x/7 \le y - 17/7",
    ),
    _region("C", "the hypothesis of Theorem 6.2.1", r"y \ge -1/5,\ x \le 5y"),
    _region(
        "D",
        r"the condition \(p_{11} = \Omega(\log n / n)\), \(p_{01}^2 = o(p_{11})\)",
        r"y \ge -1,\ 2x \le y",
    ),
]


@claim("figure-6.4/nesting", "Regions A and B lie in C, and C lies in D.")
def nesting() -> Evidence:
    found = graph_regions()
    return all_of(
        *(
            holds(margin >= 0, [own >= 0 for own in found[inner].margins])
            for inner, outer in ("AC", "BC", "CD")
            for margin in found[outer].margins
        )
    )


@claim(
    "figure-6.4/corners", r"The polygons that are drawn are the regions' parts with \(x \ge -5/2\)."
)
def drawn_corners() -> Evidence:
    found = []
    for region in graph_regions().values():
        corners, margins = region.corners(), [*region.margins, noise + Rational(5, 2)]
        for (x, y), (next_x, next_y) in zip(corners, [*corners[1:], corners[0]], strict=True):
            least = sympy.Min(*(margin.subs({noise: x, density: y}) for margin in margins))
            to_the_left = (next_x - x) * (density - y) - (next_y - y) * (noise - x)
            found += [
                identity(least, 0, because=f"({x}, {y}) is on the edge of {region.letter},"),
                holds(
                    to_the_left >= 0,
                    [margin >= 0 for margin in margins],
                    because="which lies to the left of the side that starts there.",
                ),
            ]
    return all_of(*found)


figure = conjunction(
    "figure-6.4",
    "The four regions are the exponents of the conditions that Section 6.2 quotes, and they nest.",
    [f"figure-6.4/{part}" for part in ("a", "b", "c", "d", "nesting", "corners")],
    title="Regions of exact graph alignment",
)


@claim(
    "section-6.2/adversarial-region",
    r"The adversarial condition is the triangle \(-2 \le 9x/7 \le y - 17/7\).",
    title="The adversarial region",
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The left end is \(x \ge -2\), as the next paragraph has it. With \(-2 \le 9x/7\) the "
        r"region would need \(y \ge 3/7\), and so be empty.",
        correction="figure-6.4/b",
    ),
)
def adversarial_region_as_printed() -> Evidence:
    inside = [margin > 0 for margin in graph_regions()["B"].margins]
    return at_points(9 * noise / 7 >= -2, [{noise: "-1.95", density: "-0.01"}], inside)
