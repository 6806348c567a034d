"""The constants of one link of a cycle or path, which the closed forms are written in."""

from sympy import Expr, S, symbols

from ....theory.gaussian.cycles_and_paths import Link
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, holds, identity
from .notation import RHO, correlation, nu, rho, theta

t, h = symbols("t h", real=True)
p, u, v = symbols("p u v", positive=True)

LINK = (
    r"\(\Theta = \nu((1 - \theta) m_1 + \theta m_2)\), \(h = \rho^2 (\nu - 1)\), \(a = 1 + h\), "
    r"\(B = \rho^2 \nu^2 \theta (1 - \theta)\) and "
    r"\(c = a^2 - \rho^2 \nu^2 (\theta^2 + (1 - \theta)^2)\)"
)
ROOTS = r"\(2p = \sqrt{c + 2B} + \sqrt{c - 2B}\) and \(t = B/p^2\)"


class Factored(Link):
    """A stable link in terms of p, t and h, as `link/roots` allows."""

    @property
    def growth(self) -> Expr:
        return p

    @property
    def decay(self) -> Expr:
        return t

    @property
    def excess(self) -> Expr:
        return h

    @property
    def coupling(self) -> Expr:
        return p**2 * t

    @property
    def diagonal(self) -> Expr:
        return p**2 * (1 + t**2)


class Squared(Link):
    """A stable link whose extreme eigenvalues are u² and v²."""

    @property
    def in_phase(self) -> Expr:
        return u**2

    @property
    def out_of_phase(self) -> Expr:
        return v**2

    @property
    def coupling(self) -> Expr:
        return (v**2 - u**2) / 4


@claim(
    "link/roots",
    r"If \(c > 2|B|\), then \(|h| < 1\), \(|t| < 1\), \(B = p^2 t\) and \(c = p^2 (1 + t^2)\).",
    title="The constants of a link",
    hypotheses=[RHO, LINK, ROOTS],
    on_record="argued",
)
def roots() -> Evidence:
    link, squared = Link(rho, nu, theta), Squared(rho, nu, theta)
    growth, decay = squared.growth, squared.decay
    return argument(
        identity(
            link.diagonal,
            (1 + link.excess) ** 2 - (rho * nu) ** 2 * (theta**2 + (1 - theta) ** 2),
            because=r"\(c - 2B\) factors as \((1 - \rho^2)(1 - \rho^2 (\nu - 1)^2)\).",
        ),
        identity(
            link.out_of_phase - link.in_phase,
            4 * link.coupling,
            because=r"Write \(c - 2B = u^2\) and \(c + 2B = v^2\).",
        ),
        identity(growth**2 * decay, squared.coupling, because=r"Then \(p^2 t\) is \(B\)."),
        identity(growth**2 * (1 + decay**2), squared.diagonal, because=r"So is \(c\) as stated."),
        identity(growth**2 * (1 - decay**2), u * v, because=r"And \(1 - t^2\) is positive."),
        identity(
            (1 - rho**2) * (1 - link.excess**2),
            (1 - rho**2) ** 2 + rho**2 * link.in_phase,
            because=r"So is \(1 - h^2\).",
        ),
    )


@claim(
    "link/halves",
    r"For \(\theta = 1/2\) and \(|\rho (\nu - 1)| < 1\): \(c > 2|B|\), \(c + 2B = a^2\), "
    r"\(a = p (1 + t)\), \(0 \le t < 1\) and \(p \le 1\).",
    title="The constants of a link with equal weights",
    hypotheses=[RHO, LINK, ROOTS],
    uses=["link/roots"],
    on_record="argued",
)
def halves() -> Evidence:
    link, squared = Link(rho, nu), Squared(rho, nu)
    a = 1 + link.excess
    return argument(
        identity(
            a**2 - (rho * nu) ** 2 / 2 - 2 * link.coupling,
            (1 - rho**2) * (1 - (rho * (nu - 1)) ** 2),
            because=r"\(c - 2B = u^2\) is positive.",
        ),
        holds(link.coupling >= 0, because=r"\(B\) is not negative, and so neither is \(t\)."),
        identity(link.out_of_phase, a**2, because=r"\(c + 2B = v^2\) for \(v = a\)."),
        identity(squared.growth * (1 + squared.decay), v, because=r"That is \(p (1 + t)\)."),
        identity(
            (2 - a) ** 2 - link.in_phase,
            (rho * (2 - nu)) ** 2,
            because=r"\(u \le 2 - a\), so that \(p = (u + a)/2 \le 1\):",
        ),
    )


@claim(
    "link/stable",
    r"The closed forms take a link for stable exactly when the extreme eigenvalues \(c - 2B\) and "
    r"\(c + 2B\) of a long chain are both positive.",
    title="Stable links",
    hypotheses=[RHO, LINK],
    on_record="argued",
)
def stable() -> Evidence:
    link = Link(rho, nu, theta)
    first, second = (condition.gts - condition.lts for condition in link.stable.args)
    low, high = (link.eigenvalue(cosine) for cosine in (S.One, S.NegativeOne))
    return argument(
        identity(first + second, low + high, because="What must be positive has their sum"),
        identity(first * second, low * high, because="and their product."),
    )


@claim(
    "link/untilted",
    r"If both weights \(\nu \theta\) and \(\nu (1 - \theta)\) are 0 or 1, then \(p = (1 - \rho^2)"
    r"^{1 - \nu/2}\), so that a link adds nothing to \(\log R\) in a long cycle or path.",
    title="Links that add nothing",
    hypotheses=[RHO, LINK, ROOTS],
    on_record="argued",
)
def untilted() -> Evidence:
    links = {
        "0 and 0": Link(rho, S.Zero, theta),
        "0 and 1": Link(rho, S.One, S.Zero),
        "1 and 0": Link(rho, S.One, S.One),
        "1 and 1": Link(rho, S(2)),
    }
    return argument(
        *(
            identity(
                weight**2,
                weight,
                [Link(rho, nu, theta).untilted],
                because="Where the formulas take a link for such a one, this weight is 0 or 1.",
            )
            for weight in (nu * theta, nu * (1 - theta))
        ),
        *(
            identity(link.rate, 0, correlation(), because=f"With weights {weights}, a link adds:")
            for weights, link in links.items()
        ),
    )
