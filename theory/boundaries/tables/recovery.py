"""Tables 3.1, 3.2, 4.1 and 4.2: the signals for almost-exact and for exact alignment."""

from sympy import Expr, S

from ...core.estimator import CLASSICAL, Estimator
from ..curves import line, parabola, threshold_boundary, vertical
from .record import Guarantee, Row, alpha

_SIZES = {
    "balanced": r"\(|\mathcal{V}| = n\)",
    "few-extra": r"\(|\mathcal{V}| \le n + o(n)\)",
    "many-extra": r"\(|\mathcal{V}| \ge n + \Omega(n)\)",
}


def almost_exact_rows(number: str, database: bool) -> list[Row]:
    signal, errors = r"\(\zeta \ge c \log n + \omega(\sqrt{\log n})\)", r"\(o(n)\)"
    conditional = [Estimator.MAX_LIKELIHOOD] if database else []
    return [
        _row(number, estimator, sizes, constant, signal, errors, estimator in conditional)
        for estimator in CLASSICAL
        for sizes, constant in (("few-extra", S.One), ("many-extra", alpha))
    ]


def exact_rows(number: str, database: bool) -> list[Row]:
    signal, errors = r"\(\zeta \ge c \log n + \omega(1)\)", r"\(o(1)\)"
    one, many = S.One, parabola(S.One, alpha)
    constants = {
        Estimator.THRESHOLD: [threshold_boundary(1, nu) for nu in (1, 1, alpha)],
        Estimator.MAX_ROW: [line(one, one), line(one, one), many],
        Estimator.MAX_LIKELIHOOD: [vertical(), line(one, alpha), many],
    }
    return [
        _row(number, estimator, sizes, constant, signal, errors, database and constant == many)
        for estimator in CLASSICAL
        for sizes, constant in zip(_SIZES, constants[estimator], strict=True)
    ]


def _row(
    number: str,
    estimator: Estimator,
    sizes: str,
    constant: Expr,
    signal: str,
    errors: str,
    conditional: bool,
) -> Row:
    guarantees = (Guarantee(signal, errors),)
    if conditional:
        guarantees = (
            Guarantee(signal, errors, "Condition 5"),
            Guarantee(r"\(\zeta \ge (c + \Omega(1)) \log n\)", errors, "Condition 4"),
        )
    id = f"table-{number}/{estimator}-{sizes}"
    return Row(id, estimator, _SIZES[sizes], constant, (), guarantees, boundary=constant)
