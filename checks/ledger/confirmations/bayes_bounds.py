"""How the bounds on other estimators carry over to the Bayes estimator."""

from ...claims.declaration import claim

unmatched_users = claim(
    "finite-size/bayes",
    r"If a user's likeliest partner has the posterior probability \(q\), the left side is the "
    r"expected error of the Bayes estimator on that user, and \(1 - q\) is the least of any "
    "estimator that gives each user one candidate.",
    title="Leaving users unmatched saves at most half the errors",
    states="min(1 - q, 1/2) >= (1 - q)/2",
    given="0 <= q <= 1",
    original=True,
)
