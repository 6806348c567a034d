"""Square roots within a polynomial."""

import math

from .boxes import HALF
from .elementary import power
from .functions import Function, lone, number
from .goals import Signs
from .kernels import Kernel, Kind


def around_root(f: Function, root: Kernel) -> tuple[Function, Function]:
    """The terms of a polynomial that are even in a root, and those that are odd."""
    terms = [(k, c * lone(root) ** k) for k, c in f.coefficients(root).items()]
    odd = sum((term for k, term in terms if k % 2), 0 * f)
    return f - odd, odd


def even_roots(f: Function) -> list[Kernel]:
    """The outermost come first."""
    return [atom for atom in f.kernels if atom.kind is Kind.ROOT and atom.n % 2 == 0]


def unnested_root(u: Function, signs: Signs) -> Function | None:
    """A function whose square is u, for a u such as x + y + 2√(xy)."""
    box = signs.box
    for root in even_roots(u.numerator)[:1]:
        even, odd = (part / u.denominator for part in around_root(u.numerator, root))
        norm = even**2 - odd**2
        factors = [*norm.factors[1], *norm.denominator.factors[1]]
        if norm.lead <= 0 or any(times % 2 for _, times in factors):
            continue
        halves = (g ** (k // 2) for g, k in norm.factors[1])
        gap = math.prod(halves, start=power(number(abs(norm.factors[0])), HALF, box))
        gap /= power(norm.denominator, HALF, box) if signs.sign(norm.denominator) == 1 else 1
        squares = (even + gap) / 2, (even - gap) / 2
        if all(a.kind is not Kind.ROOT or a in u.kernels for a in gap.kernels) and all(
            signs.sign(square) == 1 for square in squares
        ):
            first, second = (power(square, HALF, box) for square in squares)
            return next((g for g in (first + second, first - second) if g**2 - u == 0), None)
    return None
