"""The regions of Figure 6.4, from the conditions that Section 6.2 quotes."""

import sympy
from sympy import Rational

from ....theory.graphs.regions import density, graph_regions, noise
from ...claims.declaration import Claim, Erratum, ErratumKind, claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import all_of, holds, identity


def _region(letter: str, conditions: str, *large: str) -> Claim:
    """`large` holds the ratios that the conditions ask to be large, besides 1/p11."""

    def exponents() -> list[str]:
        pairs = zip(("1/p11", *large), graph_regions()[letter].margins, strict=True)
        return [f"limit(log({ratio})/log(n), n, inf) = {margin}" for ratio, margin in pairs]

    return claim(
        f"figure-6.4/{letter.lower()}",
        rf"With \(p_{{10}} = p_{{01}}\), {conditions} asks these ratios to be large. Region "
        f"{letter} is where none of their exponents is negative.",
        states=lambda: exponents(),
        let=["p01 = n^x", "p11 = n^y", "d = n^2*p01"],
        scope="up to its edges, by the exponents of a condition that is taken as given",
    )


regions = [
    _region("A", "the condition for no expected noise", "p11*n^(1/5)/log(n)", "1/d"),
    _region(
        "B", r"the condition for \(d\) adversarial changes", "d", "p11/(d*log(n)*(d^2/n)^(1/7))"
    ),
    _region("C", "Theorem 6.2.1", "p11*n^(1/5)/log(n)^(7/5)", "p11^5/(2*p01*log(n)^6)"),
    _region("D", "the condition for the best algorithm", "p11*n/(2*log(n))", "p11/p01^2"),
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


adversarial_region_as_printed = claim(
    "section-6.2/adversarial-region",
    "The points of region B lie in the printed triangle.",
    states=lambda: sympy.And(9 * noise / 7 >= -2, 9 * noise / 7 <= density - Rational(17, 7)),
    given=lambda: [margin > 0 for margin in graph_regions()["B"].margins],
    fails_at={"x": "-1.95", "y": "-0.01"},
    title="The adversarial region",
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The left end is \(x \ge -2\), as the next paragraph has it. With \(-2 \le 9x/7\) the "
        r"region would need \(y \ge 3/7\), and so be empty.",
        correction="figure-6.4/b",
    ),
)
