"""P(Θ, ρ) and R(Θ) for a typed Θ, as lines of text."""

import sympy

from ...checks.notation.typed_matrices import read_entry, read_matrix
from ...numerics.evaluation.digits import to_digits
from ...theory.core.printing import plain
from ...theory.gaussian.factored import factored_generating_function


def precision_text(theta: str, rho: str, digits: int) -> str:
    """The rows of P, and its determinant."""
    found = factored_generating_function(read_matrix(theta), read_entry(rho))
    rows = [[plain(entry) for entry in row] for row in found.precision.tolist()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  [ " + ",  ".join(map(str.rjust, row, widths)) + " ]" for row in rows)
    return "\n".join(["P =", *lines, f"det P = {_with_digits(found.determinant, digits)}"])


def generating_function_text(theta: str, rho: str, digits: int) -> str:
    """R of one feature, and the conditions for it to be finite."""
    found = factored_generating_function(read_matrix(theta), read_entry(rho))
    if found.value.is_infinite:
        return "R = inf, since P is not positive definite."
    lines = [f"R = {_with_digits(found.value, digits)}"]
    if found.conditions:
        lines += ["R is infinite unless:", *(f"  {plain(each)} > 0" for each in found.conditions)]
    return "\n".join(lines)


def _with_digits(value: sympy.Expr, digits: int) -> str:
    if value.free_symbols or value.is_Integer:
        return plain(value)
    return f"{plain(value)} ≈ {to_digits(value, digits):g}"
