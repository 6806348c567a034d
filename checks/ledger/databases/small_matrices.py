"""The formulas for log R on small matrices, against determinants and integrals."""

from collections.abc import Callable, Sequence

from sympy import Add, Matrix

from ....numerics.evaluation.digits import evaluate, to_digits
from ....theory.core.exact import exact
from ....theory.core.formula import Formula
from ....theory.gaussian.cycles_and_paths import log_any_path, log_cycle, log_even_path
from ....theory.gaussian.generating_function import (
    any_path_weights,
    cycle_weights,
    even_path_weights,
    log_generating_function,
)
from ...claims.declaration import Claim, claim
from ...claims.evidence import Evidence
from ...claims.methods import for_each
from ...definitions.gaussian_features import Databases, log_integral

DIGITS = 25
LENGTHS = range(1, 6)

# Values of ρ, ν and θ.
_LINKS = [
    # Every length is finite.
    ("-3/5", "3/2", "1/3"),
    ("1/3", "-1/2", "6/5"),
    # Weights of 0 and 1.
    ("1/2", "2", "1/2"),
    ("1/2", "1", "0"),
    # The constant wave is on the edge, then past it: short paths are finite, and no cycle is.
    ("1/2", "3", "1/3"),
    ("1/2", "31/10", "1/2"),
    ("1/2", "-11/10", "1/2"),
    # The alternating wave is on the edge, then past it: short paths and odd cycles are finite.
    ("1/2", "1", "3/2"),
    ("1/2", "1", "31/20"),
    # Far past the edge, where det P may be positive again.
    ("1/2", "9", "0"),
    ("1/2", "9", "1/2"),
    ("1/2", "-9", "1/2"),
    ("1/2", "1", "4"),
]
_EQUAL_WEIGHTS = [("-3/5", "3/2"), ("9/10", "1/3"), ("1/2", "2"), ("1/3", "-1")]


def _against_determinants(
    formula: Formula, weights: Callable[..., Matrix], links: Sequence[Sequence[str]]
) -> Claim:
    @claim(
        f"{formula.name}/short",
        rf"The formula {formula.name} gives the \(\log R\) of Lemma 12, and is infinite exactly "
        r"where \(P\) is not positive definite.",
        on_record="checked",
    )
    def method() -> Evidence:
        names = [symbol.name for symbol in formula.arguments]

        def agrees(case: tuple[int | str, ...]) -> bool:
            length, rho, *shape = map(exact, case)
            direct = log_generating_function(weights(int(length), *shape), rho)
            closed = evaluate(formula, digits=DIGITS, **dict(zip(names, case, strict=True)))
            return closed == to_digits(formula(*case), DIGITS) == to_digits(direct, DIGITS)

        return for_each(
            [(length, *link) for length in LENGTHS for link in links],
            agrees,
            scope=f"lengths up to {LENGTHS[-1]} at {len(links)} points, to {DIGITS} digits",
            name=f"({', '.join(names)})",
        )

    return method


short_chains = [
    _against_determinants(log_cycle, cycle_weights, _LINKS),
    _against_determinants(log_even_path, even_path_weights, _LINKS),
    _against_determinants(log_any_path, any_path_weights, _EQUAL_WEIGHTS),
]


@claim(
    "lemma-12/integrals",
    r"The determinant formula equals the integral that defines \(R\), and is infinite where that "
    r"diverges, even if \(\det P > 0\).",
    on_record="checked",
)
def determinant_formula_against_integrals() -> Evidence:
    cases = [
        ([["1/2", "1/4", 0], ["-1/3", 1, "2/3"]], ["1/2", "-1/3", 0]),
        ([[0, "1/3", 0], ["3/4", 0, "1/5"], [0, 0, 0]], ["9/10"]),
        ([[2], ["1/2"]], ["-1/4"]),
        ([[0, 0]], ["1/2"]),
        ([[3]], ["1/2"]),
        ([[4]], ["1/10", "1/2"]),
        ([[-9], [-9]], ["1/2"]),
        ([[9, 1], [1, 9]], ["1/2"]),
    ]

    def agrees(case: tuple[list[list[str | int]], list[str | int]]) -> bool:
        weights, correlations = case
        matrix = Matrix([[exact(entry) for entry in row] for row in weights])
        features = (Databases(matrix.shape, exact(value)) for value in correlations)
        integral = Add(*(log_integral(f.log_integrand(matrix), f.features) for f in features))
        return to_digits(integral, 30) == to_digits(log_generating_function(*case), 30)

    return for_each(cases, agrees, scope=f"{len(cases)} matrices, to 30 digits")
