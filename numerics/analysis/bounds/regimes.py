"""Where a model lies among the boundaries, in words."""

import sympy

from ....theory.any_dimension.cycle_exponents import critical_point, max_likelihood_exponent
from ....theory.any_dimension.threshold_exponents import threshold_exponent
from ....theory.boundaries.curves import error_exponent, max_row_beta, vertical
from ....theory.core.estimator import Estimator
from ....theory.core.exact import exact
from ...evaluation.digits import evaluate, to_digits
from ...models.model import Model, ModelKind
from ..gallager import exact_row_exponent, gallager_parameter
from ..laws.expected_errors import has_exact_law, squared_correlations

_WEAK_PAIRS = "Most errors are true pairs that score unusually low."
_SINGLE_RIVALS = "Most errors are single false pairs that beat an ordinary true one."
_SWAPS = "Most errors are two users who swap partners."
_LONG_CYCLES = "Most errors lie in long cycles among users whose true pairs score low."
_BOTH_TAILS = "Missed true pairs and accepted false ones are of the same order."


def regime(model: Model, estimator: Estimator | str) -> str:
    """What becomes of the errors as n grows, with the information, the number of features and the
    logarithm of the number of extra candidates all in proportion to log n.

    >>> from alignlimits.numerics.models.model import planted
    >>> regime(planted(1000, x=3), "max-likelihood").split(". ")[0]
    'Exact alignment: as n grows, the errors fall like n^-1'
    """
    estimator, scale = Estimator(estimator), sympy.log(model.n)
    x = _rounded(model.x)
    alpha = _rounded(sympy.log(model.extra) / scale) if model.extra else None
    nu = sympy.Max(1, alpha or 0)
    if x <= nu:
        return f"No alignment: x ≤ {float(nu):.4g}, so the errors grow about as fast as n."
    if model.kind is ModelKind.PLANTED:
        return _sentence(float(error_exponent(estimator, x, alpha)), _cause(estimator, x, alpha))
    z = _rounded(squared_correlations(model).total() / scale)
    # Unequal features do at least as well as equal ones.
    tight = has_exact_law(model, Estimator.MAX_ROW)
    if estimator is Estimator.THRESHOLD:
        return _sentence(float(evaluate(threshold_exponent, x=x, z=z, nu=nu)), _BOTH_TAILS, tight)
    if estimator is Estimator.MAX_ROW:
        cause = _WEAK_PAIRS if gallager_parameter(x, z, nu) < 1 else _SINGLE_RIVALS
        return _sentence(exact_row_exponent(x, z, nu), cause, tight)
    return _database_likelihood(x, z, alpha)


def _database_likelihood(x: sympy.Expr, z: sympy.Expr, alpha: sympy.Expr | None) -> str:
    critical = exact(evaluate(critical_point, z=z))
    if alpha is None and x > critical:
        return _sentence(float(max_likelihood_exponent(x, z)), _SWAPS)
    beta = float(error_exponent(Estimator.MAX_LIKELIHOOD, x, alpha))
    if alpha is not None and x > vertical() and x >= 4 * alpha:
        caveat = "That holds for any features; few strong ones can do far better."
        return f"{_sentence(beta, '', tight=False)} {caveat}"
    reason = f"x ≤ x_z = {float(critical):.4g}" if alpha is None else "there are extra candidates"
    return (
        f"Open: {reason}, so Theorem 5.4.1 does not apply. With many weak features, as n grows "
        f"the errors would {_trend(beta)}."
    )


def _cause(estimator: Estimator, x: sympy.Expr, alpha: sympy.Expr | None) -> str:
    if estimator is Estimator.THRESHOLD:
        return _BOTH_TAILS
    if estimator is Estimator.MAX_ROW:
        alpha = sympy.Max(1, alpha or 0)
    if alpha is None or error_exponent(estimator, x, alpha) != max_row_beta(x, alpha):
        return _LONG_CYCLES if x < vertical() else _SWAPS
    return _WEAK_PAIRS if x < 4 * alpha else _SINGLE_RIVALS


def _sentence(beta: float, cause: str, tight: bool = True) -> str:
    name = "Exact alignment" if beta > 1 else "Almost-exact alignment"
    if not tight:
        name += "" if beta > 1 else " at least"
        return f"{name}: as n grows, the errors {_trend(beta)} or better."
    return f"{name}: as n grows, the errors {_trend(beta)}. {cause}"


def _trend(beta: float) -> str:
    if beta == 1:
        return "stay near n^0, at the boundary of exact alignment"
    return f"{'fall' if beta > 1 else 'grow'} like n^{1 - beta:.4g}"


def _rounded(value: sympy.Expr) -> sympy.Expr:
    return exact(to_digits(value, 12))
