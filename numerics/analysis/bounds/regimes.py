"""Where a model lies among the boundaries."""

import sympy

from ....theory.any_dimension.cycle_exponents import critical_point, max_likelihood_exponent
from ....theory.any_dimension.threshold_exponents import threshold_exponent
from ....theory.boundaries.curves import candidate_exponent, error_exponent, max_row_beta, vertical
from ....theory.boundaries.regime import Cause, Knowledge, Regime
from ....theory.core.estimator import Estimator
from ....theory.core.exact import exact
from ...evaluation.digits import evaluate, to_digits
from ...models.model import Model, ModelKind
from ..gallager import exact_row_exponent, gallager_parameter
from ..laws.expected_errors import has_exact_law, require_in_range, squared_correlations


def regime(model: Model, estimator: Estimator | str) -> str:
    """What becomes of the errors as n grows, with the information, the number of features and the
    logarithm of the number of extra candidates all in proportion to log n.

    >>> from alignlimits.numerics.models.model import planted
    >>> regime(planted(1000, x=3), "max-likelihood").split(". ")[0]
    'Exact alignment: as n grows, the errors fall like n^-1'
    """
    return str(find_regime(model, Estimator(estimator)))


def find_regime(model: Model, estimator: Estimator) -> Regime:
    """The regime as data. The Bayes estimator has that of maximum likelihood."""
    require_in_range(model)
    estimator = Estimator.MAX_LIKELIHOOD if estimator is Estimator.BAYES else estimator
    scale, x = sympy.log(model.n), _rounded(model.x)
    alpha = _rounded(sympy.log(model.extra) / scale) if model.extra else None
    nu = candidate_exponent(alpha)
    if x <= nu:
        return Regime(Knowledge.NO_ALIGNMENT, limit=float(nu))
    if model.kind is ModelKind.PLANTED:
        beta = float(error_exponent(estimator, x, alpha))
        return Regime(Knowledge.EXACT, beta, _cause(estimator, x, alpha))
    z = _rounded(squared_correlations(model).total() / scale)
    # Unequal features do at least as well as equal ones.
    knowledge = Knowledge.EXACT if has_exact_law(model, Estimator.MAX_ROW) else Knowledge.AT_LEAST
    if estimator is Estimator.THRESHOLD:
        beta = float(evaluate(threshold_exponent, x=x, z=z, nu=nu))
        return Regime(knowledge, beta, Cause.BOTH_TAILS)
    if estimator is Estimator.MAX_ROW:
        cause = Cause.WEAK_PAIRS if gallager_parameter(x, z, nu) < 1 else Cause.SINGLE_RIVALS
        return Regime(knowledge, exact_row_exponent(x, z, nu), cause)
    return _database_likelihood(x, z, alpha)


def _database_likelihood(x: sympy.Expr, z: sympy.Expr, alpha: sympy.Expr | None) -> Regime:
    critical = exact(evaluate(critical_point, z=z))
    if alpha is None and x > critical:
        return Regime(Knowledge.EXACT, float(max_likelihood_exponent(x, z)), Cause.SWAPS)
    beta = float(error_exponent(Estimator.MAX_LIKELIHOOD, x, alpha))
    if alpha is not None and x > vertical() and x >= 4 * alpha:
        return Regime(Knowledge.AT_LEAST_FOR_ANY_FEATURES, beta)
    return Regime(Knowledge.OPEN, beta, limit=float(critical) if alpha is None else None)


def _cause(estimator: Estimator, x: sympy.Expr, alpha: sympy.Expr | None) -> Cause:
    if estimator is Estimator.THRESHOLD:
        return Cause.BOTH_TAILS
    if estimator is Estimator.MAX_ROW:
        alpha = candidate_exponent(alpha)
    if alpha is None or error_exponent(estimator, x, alpha) != max_row_beta(x, alpha):
        return Cause.LONG_CYCLES if x < vertical() else Cause.SWAPS
    return Cause.WEAK_PAIRS if x < 4 * alpha else Cause.SINGLE_RIVALS


def _rounded(value: sympy.Expr) -> sympy.Expr:
    return exact(to_digits(value, 12))
