"""How many false mappings there are, for n users among n + extra candidates."""

from sympy import Basic, Expr, Piecewise, log

from ..core.formula import formula, integer


def _count_domain(n: Expr, extra: Expr, l: Expr) -> list[Basic]:
    return [l >= 1, l <= n, extra >= 0, integer(n), integer(extra), integer(l)]


@formula(
    "cycle-count",
    symbol=r"N_{\mathrm{cycles}} \le b",
    source="Lemma 2",
    domain=lambda n, l: [l >= 2, l <= n, integer(n), integer(l)],
)
def cycle_count(n: Expr, l: Expr) -> Expr:
    """Upper bound on the number of ways for l of n users to pass their partners round a cycle."""
    return n**l / l


@formula("path-count", symbol=r"N_{\mathrm{paths}} \le b", source="Lemma 2", domain=_count_domain)
def path_count(n: Expr, extra: Expr, l: Expr) -> Expr:
    """Upper bound on the number of even paths that misalign l of n users, the last of whom takes
    one of the extra candidates."""
    return extra * n**l


@formula(
    "mapping-count",
    symbol=r"\log N \le b",
    source="Lemma 3",
    domain=lambda n, extra, l, c: [*_count_domain(n, extra, l), c > 0],
)
def log_mapping_count(n: Expr, extra: Expr, l: Expr, c: Expr) -> Expr:
    """Upper bound on the log of the number of mappings that misalign exactly l of n users. Every
    c gives a bound."""
    return Piecewise(
        (l * (1 + log(n) + log(1 + 1 / c)), l >= c * extra),
        (l * (1 + log(n * extra / l) + log(1 + c)), True),
    )
