"""Tables 3.3, 3.4, 3.6, 4.3 and 4.4: the signals for n^(1 - β) errors, piece by piece."""

from typing import NamedTuple

from sympy import Basic, Expr, Max, Min, S, log, sqrt

from ...core.estimator import Estimator
from .. import curves
from .record import Guarantee, Row, alpha, beta, n, nu, x

_POWER = r"n^{1-\beta}"
_ORDER = rf"O({_POWER})"
_NEARLY = rf"{_POWER}(1 + o(1))"
_EXPONENT = r"n^{1-\beta+o(1)}"

_PRINTED = {
    "table-3.3/max-likelihood-vertical": r"\(\sqrt{5} - 1\) for \(\sqrt{5} + 1\)",
    "table-3.4/max-row-linear": r"a further factor \(\log n\)",
    "table-4.3/max-likelihood-vertical": r"\(\sqrt{5} - 1\) for \(\sqrt{5} + 1\), and "
    r"\(1/2 < \beta\)",
    "table-4.4/max-likelihood-elliptic": r"\(\beta = 1/2\) in this row, not in the vertical one",
}


class _Piece(NamedTuple):
    """A row, before it is given to a model. Errors are in LaTeX."""

    estimator: Estimator
    form: str
    boundary: Expr
    exponent: Expr | None
    range: tuple[Basic, ...]
    errors: str
    errors_under_conditions: tuple[str, str] | None = None
    lower_order: Expr = S.Zero


def balanced_rows(number: str, database: bool) -> list[Row]:
    swaps = curves.swap_line(beta), curves.swap_line_beta(x)
    pieces = [
        *_threshold_and_max_row(S.One, S.One),
        _elliptic(),
        _vertical((1 + sqrt(5)) / 2, S.One, _POWER),
        _Piece(Estimator.MAX_LIKELIHOOD, "linear", *swaps, (beta > 1,), _NEARLY),
    ]
    return [_row(number, database, piece) for piece in pieces]


def unbalanced_rows(number: str, database: bool) -> list[Row]:
    parabola = curves.parabola(beta, alpha), curves.parabola_beta(x, alpha)
    line = curves.line(beta, alpha), curves.line_beta(x, alpha)
    curved, straight = (beta > 0, beta > 1 - alpha, beta <= alpha), (beta > Max(alpha, 1 - alpha),)
    pieces = [
        *_threshold_and_max_row(nu, curves.candidate_exponent(alpha)),
        _elliptic(beta <= 1 - alpha),
        _Piece(
            Estimator.MAX_LIKELIHOOD, "parabolic", *parabola, curved, _ORDER, (_ORDER, _EXPONENT)
        ),
        _vertical((3 + sqrt(5)) / 2, 1 - alpha, rf"{_POWER} + O(1)"),
        _Piece(Estimator.MAX_LIKELIHOOD, "linear", *line, straight, _NEARLY),
    ]
    return [_row(number, database, piece) for piece in pieces]


def converse_rows(number: str) -> list[Row]:
    guarantee = Guarantee(
        r"\(\zeta \le c \log n - \omega(\log \log n)\)",
        rf"\(d \ge \Omega({_POWER})\) with probability \(1 - o(1)\)",
    )
    half = S.Half
    pieces = {
        "elliptic": (
            (curves.ellipse(beta), curves.ellipse_beta(x)),
            (beta > 0, beta <= half),
            (beta >= 0, beta <= Min(1 - alpha, half)),
        ),
        "parabolic": (
            (curves.parabola(beta, alpha), curves.parabola_beta(x, alpha)),
            (beta > 0, beta <= 1),
            (beta > Max(1 - alpha, 0), beta <= Min(alpha, 1)),
        ),
        "vertical": (
            (curves.vertical(), None),
            (beta >= half, beta <= 1),
            (beta > half, beta <= 1 - alpha),
        ),
    }
    return [
        Row(
            f"table-{number}/{form}", None, form, curve[0], holds, (guarantee,), *curve, tight=tight
        )
        for form, (curve, holds, tight) in pieces.items()
    ]


def _threshold_and_max_row(candidates: Expr, corner: Expr) -> list[_Piece]:
    test = (
        curves.threshold_boundary(beta, candidates),
        curves.threshold_parabola_beta(x, candidates),
    )
    parabola = curves.parabola(beta, candidates), curves.parabola_beta(x, candidates)
    line = curves.line(beta, candidates), curves.line_beta(x, candidates)
    curved, conditional = (beta > 0, beta <= corner), (f"2{_NEARLY}", _ORDER)
    return [
        _Piece(Estimator.THRESHOLD, "parabolic", *test, (beta > 0,), _POWER),
        _Piece(Estimator.MAX_ROW, "parabolic", *parabola, curved, f"2{_POWER}", conditional),
        _Piece(Estimator.MAX_ROW, "linear", *line, (beta > corner,), _POWER),
    ]


def _elliptic(*limits: Basic) -> _Piece:
    ellipse, span = (
        (curves.ellipse(beta), curves.ellipse_beta(x)),
        (beta > 0, beta < S.Half, *limits),
    )
    return _Piece(Estimator.MAX_LIKELIHOOD, "elliptic", *ellipse, span, _ORDER, (_ORDER, _EXPONENT))


def _vertical(margin: Expr, top: Expr, errors: str) -> _Piece:
    span, shift = (beta >= S.Half, beta <= top), 2 * log(margin) / log(n)
    return _Piece(
        Estimator.MAX_LIKELIHOOD,
        "vertical",
        curves.vertical(),
        None,
        span,
        errors,
        lower_order=shift,
    )


def _row(number: str, database: bool, piece: _Piece) -> Row:
    errors = {"": piece.errors}
    if database and piece.errors_under_conditions:
        errors = dict(
            zip(("Condition 5", "Condition 4"), piece.errors_under_conditions, strict=True)
        )
    id = f"table-{number}/{piece.estimator}-{piece.form}"
    return Row(
        id,
        piece.estimator,
        piece.form,
        piece.boundary + piece.lower_order,
        piece.range,
        tuple(
            Guarantee(r"\(\zeta \ge c \log n\)", rf"\({size}\)", name)
            for name, size in errors.items()
        ),
        piece.boundary,
        piece.exponent,
        printed=_PRINTED.get(id, ""),
    )
