"""Just below ζ = 2 log n, long cycles make the errors of maximum likelihood a power of n."""

from dataclasses import replace

from sympy import Expr, Gt, Le, Rational, S, exp, log, sqrt, symbols

from ...claims.declaration import claim
from ...claims.evidence import Evidence, Step
from ...claims.methods import all_of, argument, at_points, by_theorem, holds, identity, refutation

L, mu, t, beta, log_ratio, shared, runs = symbols("L mu t beta y v j", real=True)

# A cycle's length, and the largest score of a run of its edges, in units of log n.
_LENGTH = _TUBE = Rational(1, 4)


def _log_errors(ratio: Expr) -> Expr:
    """The exponent of n in the lower bound on the errors."""
    return _LENGTH * log(ratio)


def _cumulant(weight: Expr, mean: Expr) -> Expr:
    """log E exp(weight · W_G) of an edge that is normal with that mean and unit variance."""
    return weight * (mu * mean - mu**2 / 2) + (weight * mu) ** 2 / 2


def _tilted(sign: int, mean: Expr) -> Evidence:
    """The cost, the mean and the variance of an edge's gain, tilted by half of it."""
    gain = _cumulant(sign * t, mean)
    return all_of(
        *(
            identity(gain.diff(t, order).subs(t, S.Half), value)
            for order, value in enumerate([-(mu**2) / 8, S.Zero, mu**2])
        )
    )


@claim(
    "boundary/long-cycles",
    r"If \(\varepsilon = ne^{-\zeta/2}\) is a constant in \((1, e]\), then maximum likelihood "
    r"makes at least \(n^{(\log\varepsilon)/4 - o(1)}\) errors with probability \(1 - o(1)\).",
    title="Errors just below the vertical boundary",
    hypotheses=[r"a planted matching of \(n\) users and \(n\) candidates, as \(n \to \infty\)"],
    scope="by the exponent of n, from two moments of the number of cycles that gain",
    original=True,
    on_record="argued",
)
def long_cycles() -> Evidence:
    signal, edge, length = 2 * (L - log_ratio), -(L - log_ratio) / 2, _LENGTH * L
    where = [log_ratio > 0, log_ratio <= 1, L > 0]
    others = (length - shared) * L + (2 * length - 2 * shared + runs) * edge + runs * _TUBE * L / 2
    return argument(
        Step(
            r"Give a false edge the gain \(W_G\) and a true edge the gain \(-W_G\). Tilting by "
            r"half its gain costs each edge \(e^{-\zeta/4}\), and leaves the gain normal, with "
            r"mean 0 and variance \(2\zeta = \mu^2\)."
        ),
        _tilted(1, S.Zero),
        _tilted(-1, mu),
        identity(
            _cumulant(S.Half, S.Zero).subs(mu, sqrt(2 * signal)),
            edge,
            [L > 1, log_ratio <= 1],
            because=r"With \(L = \log n\) and \(y = \log\varepsilon\), the log of that cost is",
        ),
        holds(
            2 * length * 2 * signal <= 2 * L**2,
            where,
            because=r"Call a cycle of \(\ell = \lfloor L/4 \rfloor\) users good if it gains "
            r"between 0 and 1, and no run of its \(2\ell\) edges gains more than \(L/4\). The "
            "variance of its tilted gain is at most",
        ),
        by_theorem(
            "Kolmogorov's law of the Brownian bridge",
            r"the tilted gain is in \([0, 1]\) with probability \(\Omega(1/L)\). Less their share "
            "of it, the partial sums are points of an independent bridge, which stays within "
            r"\(L/9\) of 0 with probability \(\Omega(1)\). Then the cycle is good.",
        ),
        identity(
            length * L + 2 * length * edge,
            _log_errors(exp(log_ratio)) * L,
            where,
            because=r"There are about \(n^\ell/\ell\) cycles, so the mean number of good ones "
            r"has this log, up to \(O(\log L)\).",
        ),
        by_theorem(
            "Rule of product",
            r"given a good cycle, take the others that share \(v\) users with it in \(j\) runs of "
            "edges. A run is fixed by its two ends and its place in the other cycle, so they "
            r"number at most \(\ell^{3j}n^{\ell - v}\). A run begins and ends with a true edge, so "
            r"each has \(2\ell - 2v + j\) edges of its own.",
        ),
        holds(
            others <= -runs * L / 8,
            [*where, shared >= runs, runs >= 1],
            because=r"The shared edges gain at most \(jL/4\). By Chernoff's bound, the mean number "
            r"of these cycles that gain is at most \(\ell^{3j}\) times the exponential of this. "
            r"Its sum over \(v \le \ell\) and \(j \ge 1\) tends to 0.",
        ),
        by_theorem(
            "Chebyshev's and Markov's inequalities",
            "disjoint cycles are independent, so with high probability half the mean number are "
            "good and meet no other good cycle. The likeliest mapping misaligns a user of each, or "
            "it would gain by adopting that cycle.",
        ),
    )


def vertical_row_fails(in_databases: bool) -> Evidence:
    """That the errors are unbounded at the signal that Tables 3.3 and 4.3 print for one error."""
    ratio = 2 / (sqrt(5) - 1)
    many_features = by_theorem(
        "Central limit theorem",
        r"at each \(n\), spread the information over ever more features. The scores are sums "
        "of small independent terms, uncorrelated in the limit, so their law and the expected "
        "errors tend to those of a planted matching.",
    )
    failure = at_points(
        _log_errors(ratio) <= 1 - beta,
        [{beta: 1}],
        because=r"This compares the exponents of \(n\) in the errors and in the row.",
    )
    witness = {"beta": "1", "zeta": "2*log(n) + 2*log((sqrt(5) - 1)/2)", "n": "oo"}
    return refutation(
        *([many_features] if in_databases else []),
        holds(
            Gt(ratio, 1, evaluate=False),
            because=r"At the printed signal, \(1 < \varepsilon \le e\).",
        ),
        holds(Le(ratio, S.Exp1, evaluate=False)),
        replace(failure, witness=failure.witness and witness),
    )
