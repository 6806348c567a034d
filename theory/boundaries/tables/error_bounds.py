"""Tables 3.5 and 4.5: the bounds at a finite size, which are the same for both models."""

from sympy import Symbol, log

from ...core.estimator import Estimator
from .. import finite_size
from .record import Guarantee, Row, n, nu, x


def finite_size_rows(number: str) -> list[Row]:
    extra, epsilon = Symbol("extra", real=True), Symbol("varepsilon", real=True)
    in_table_symbols = {
        log(n + extra): nu * log(n),
        finite_size.misalignment_ratio(n, x): epsilon,
        extra: Symbol("s", real=True),
    }
    guarantee = Guarantee(r"\(\zeta = x \log n\)", r"\(\log \mathbb{E}\,d \le b\)")
    pieces = [
        (Estimator.THRESHOLD, "parabolic", finite_size.threshold_bound),
        (Estimator.MAX_ROW, "parabolic", finite_size.max_row_parabolic_bound),
        (Estimator.MAX_ROW, "linear", finite_size.max_row_linear_bound),
        (Estimator.MAX_LIKELIHOOD, "balanced", finite_size.max_likelihood_balanced_bound),
        (Estimator.MAX_LIKELIHOOD, "general", finite_size.max_likelihood_bound),
    ]
    sizes = finite_size.sizes(n, extra)
    return [
        Row(
            f"table-{number}/{estimator}-{piece}",
            estimator,
            piece,
            bound(n, extra, x).xreplace(in_table_symbols),
            tuple(
                condition.xreplace(in_table_symbols)
                for condition in bound.domain
                if condition not in sizes
            ),
            (guarantee,),
            bound=bound,
        )
        for estimator, piece, bound in pieces
    ]
