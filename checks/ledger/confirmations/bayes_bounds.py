"""How the bounds on other estimators carry over to the Bayes estimator."""

from sympy import Min, Rational, Symbol

from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import holds

q = Symbol("q", real=True)


@claim(
    "finite-size/bayes",
    r"For \(0 \le q \le 1\), \(\min(1 - q, 1/2) \ge (1 - q)/2\). If a user's likeliest partner has "
    r"the posterior probability \(q\), the left side is the expected error of the Bayes estimator "
    r"on that user, and \(1 - q\) is the least of any estimator that gives each user one "
    "candidate.",
    title="Leaving users unmatched saves at most half the errors",
    original=True,
)
def unmatched_users() -> Evidence:
    return holds(Min(1 - q, Rational(1, 2)) >= (1 - q) / 2, [q >= 0, q <= 1])
