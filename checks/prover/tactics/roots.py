"""Where a function may be zero. These are guesses: a cut is sound wherever it is made."""

from collections.abc import Iterator
from itertools import pairwise, product

from flint import arb, fmpq, fmpq_poly, fmpz_mat

from ...checker.algebra.boxes import HALF, Box
from ...checker.algebra.elementary import atan, exp, log, pi, power
from ...checker.algebra.enclosures import (
    Values,
    ball,
    certain_sign,
    dyadic,
    real_roots,
    simplest_between,
    taylor,
    univariate,
)
from ...checker.algebra.functions import Function, lone, number, variable
from ...checker.algebra.kernels import POWERS, Kernel, Kind, kernel
from ...checker.algebra.radicals import around_root, even_roots
from ...checker.algebra.translation import LARGEST_ALGEBRAIC_DEGREE, Undetermined
from ..search import Search
from . import algebra

SCANNED_POINTS = 64
MOST_UNBOUNDED_ZEROS = 4
MATCHING_BITS = 200


def undo(atom: Kernel, value: Function, box: Box) -> Function:
    """The argument at which a logarithm, exponential or root takes a value in its range."""
    if atom.kind is Kind.LOG:
        return exp(value)
    return atom.n * log(value, box) if atom.kind is Kind.EXP else value**atom.n


def known_sign(f: Function, box: Box, search: Search) -> int:
    found = search.sign(f, box)
    if found is None:
        raise Undetermined(f)
    return found


def solve(f: Function, v: Kernel, box: Box, search: Search, steps: int = 4) -> Iterator[Function]:
    """Values of v, as functions of the other variables, at which a factor of f may be zero."""
    for factor, _ in f.factors[1] if steps else ():
        moving = [atom for atom in factor.kernels if v in atom.variables]
        if len(moving) == 1:
            for value in _kernel_values(factor, moving[0], box, search):
                if moving[0] is v:
                    yield value
                elif moving[0].kind is Kind.LOG or (
                    moving[0].kind in POWERS and known_sign(value, box, search) > 0
                ):
                    inner = undo(moving[0], value, box)
                    yield from solve(moving[0].argument - inner, v, box, search, steps - 1)
        elif moving and (simpler := _one_step(factor, v, box, search)) is not None:
            yield from solve(simpler, v, box, search, steps - 1)


def _one_step(f: Function, v: Kernel, box: Box, search: Search) -> Function | None:
    moving = [atom for atom in f.kernels if v in atom.variables]
    if all(atom.kind is Kind.LOG for atom in moving):
        return next((form for _, form in algebra.exponential_forms(f, box, search)), None)
    if roots := [root for root in even_roots(f) if root in moving]:
        even, odd = around_root(f, roots[0])
        return even**2 - odd**2
    found = algebra.logarithmic_form(f, box, search)
    return found and found[1]


def _kernel_values(f: Function, atom: Kernel, box: Box, search: Search) -> list[Function]:
    terms = f.coefficients(atom)
    degree = max(terms)
    if not known_sign(terms[degree], box, search):
        return []
    lower = [terms.get(k, 0) / terms[degree] for k in range(degree)]
    if degree == 1:
        return [-lower[0]]
    if degree == 2 or terms.keys() == {0, degree}:
        middle = -lower[1] / 2
        radicand = middle**2 - lower[0]
        direction = known_sign(radicand, box, search)
        root = power(direction * radicand, fmpq(1, degree), box) if direction else number(0)
        if degree % 2:
            return [direction * root]
        return [middle - root, middle + root] if direction >= 0 else []
    if len(f.kernels) > 1 or degree > LARGEST_ALGEBRAIC_DEGREE:
        return []
    polynomial = univariate(f.top)
    return [_algebraic(polynomial, index) for index in range(len(real_roots(polynomial)))]


def _algebraic(polynomial: fmpq_poly, index: int) -> Function:
    x = lone(variable("x"))
    defining = sum((x**k * c for k, c in enumerate(polynomial.coeffs())), number(0))
    return lone(kernel(Kind.ALGEBRAIC, defining / defining.lead, index))


def scan(f: Function, box: Box) -> Iterator[Function]:
    """Zeros of a function of one variable that have a closed form, found from changes of sign."""
    ((v, span),) = box.only(f.variables).ranges
    places = [span.place(arb(k) / SCANNED_POINTS, ball) for k in range(1, SCANNED_POINTS)]
    seen = [(x, Values({v: x})(f)) for x in places]
    changes = [
        a if left.contains(0) else (a + b) / 2
        for (a, left), (b, right) in pairwise(seen)
        if certain_sign(left * right) != 1
    ]
    # Cutting would never end for a function that keeps on oscillating.
    for near in changes if span.bounded or len(changes) <= MOST_UNBOUNDED_ZEROS else ():
        yield from closed_forms(f, v, near)


def closed_forms(f: Function, v: Kernel, near: arb) -> Iterator[Function]:
    """Simple constants that match a zero of f, of any order, to many digits."""
    x = near.mid()
    for _ in range(12):
        value, slope, bend = taylor(f, v, x, 2)
        step = value * slope / (slope * slope - 2 * value * bend)  # Newton's, on f/f'.
        if not step.is_finite() or step.contains(0):
            break
        x = (x - step).mid()
    if not abs(Values({v: x})(f)) < arb(2) ** -MATCHING_BITS:
        return
    two, none = log(number(2), Box()), Box()
    readings = [
        (x, lambda c: c),
        (x / arb.pi(), lambda c: c * pi()),
        (x * arb.pi(), lambda c: c / pi()),
        (x.log(), exp),
        (x.exp() if abs(x) < 100 else arb.nan(), lambda c: log(c, none) if ball(c) > 0 else c),
        (x / ball(two), lambda c: c * two),
        (x * ball(two), lambda c: c / two),
        (x.tan() if abs(x) < 1.5 else arb.nan(), atan),
    ]
    for recognise, (value, restore) in product((_rational, _quadratic), readings):
        for constant in recognise(value) if abs(value) < 1e90 else ():
            if abs(ball(found := restore(constant)) - x) < 1e-6 and Values({v: ball(found)})(
                f
            ).contains(0):
                yield found
                return


def _rational(value: arb) -> Iterator[Function]:
    middle = dyadic(value)
    for bits in (24, 60, MATCHING_BITS):
        slack = fmpq(1, 2**bits)
        guess = simplest_between(middle - slack, middle + slack)
        if guess.q.bit_length() < bits / 2 - 4:
            yield number(guess)


def _quadratic(value: arb) -> Iterator[Function]:
    """A root of a·x² + b·x + c with small whole coefficients, found by lattice reduction."""
    middle = dyadic(value)
    if not 1e-6 < abs(value) < 1e6:
        return
    rows = [
        [*(int(j == k) for j in range(3)), (middle ** (2 - k) * 2**90).floor()] for k in range(3)
    ]
    a, b, c, _ = map(int, fmpz_mat(rows).lll().tolist()[0])
    if a and max(map(abs, (a, b, c))) <= 2000 and b * b > 4 * a * c:
        centre, root = (
            fmpq(-b, 2 * a),
            power(number(fmpq(b * b - 4 * a * c, 4 * a * a)), HALF, Box()),
        )
        yield root + centre if middle > centre else -root + centre
