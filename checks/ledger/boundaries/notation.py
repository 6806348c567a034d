"""The two models, and the hypotheses that these claims share."""

from typing import NamedTuple

from ...claims.library.databases import over_pairs
from ..databases.notation import DATABASES, LARGEST

# Each of n users has a partner among N candidates.
USERS = ["n in integers", "N in integers", "2 <= n <= N"]
# The matrix w gives l users l pairs among b candidates, none of them true.
FALSE_MAPPING = [
    "l in integers",
    "b in integers",
    "1 <= l <= b",
    "forall u, v: w(u, v)^2 = w(u, v) and w(u, v)*m[l] = 0",
    f"{over_pairs('w(u, v)', 'l')} = l",
]


class Model(NamedTuple):
    """A model of signal ζ.

    Attributes
    ----------
    bounded
        The hypotheses that name its largest correlation.
    correlation
        The share of a threshold that correlation costs, in Lemma 23 as corrected.
    atypical, false_positive
        The ids of two of its concentration inequalities.
    """

    name: str
    chapter: int
    given: list[str]
    bounded: list[str]
    correlation: str
    atypical: str
    false_positive: str

    @property
    def samples(self) -> dict[str, list[str]]:
        """Values for the tester, which would seldom draw a database with enough signal."""
        strong = {"D": ["3", "12"], "rho": ["5/8", "15/16", "63/64"], "rho_max": ["5/8", "1"]}
        return strong if self.bounded else {}

    def bound(self, name: str) -> str:
        """The id of one of its union bounds."""
        return f"union-bound/{self.name}/{name}"

    def cost(self, log_rivals: str = "log(N)") -> str:
        """What correlation adds to an exponent."""
        return f" + {self.correlation}*{log_rivals}" if self.bounded else ""

    def at_no_cost(self, expression: str) -> list[str]:
        """The link of a chain that drops the terms in a correlation of 0, if the model has none."""
        return [] if self.bounded else [f"= {expression}"]


PLANTED = Model(
    "planted",
    3,
    ["mu > 0", "model = planted[mu]", "zeta = mu^2/2"],
    [],
    "0",
    "lemma-5/corrected",
    "lemma-6/corrected",
)
DATABASE = Model(
    "database",
    4,
    [*DATABASES, "zeta = I", "zeta > 0"],
    [LARGEST],
    "(2*rho_max^2)",
    "lemma-20",
    "lemma-21",
)
MODELS = PLANTED, DATABASE
