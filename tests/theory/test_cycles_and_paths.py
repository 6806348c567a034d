"""The closed forms against determinants, eigenvalues and elimination, which share no algebra."""

from decimal import Context, Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.cli.main import main
from alignlimits.numerics.evaluation.digits import evaluate, to_digits
from alignlimits.theory.core.exact import exact
from alignlimits.theory.core.exceptions import InputError
from alignlimits.theory.gaussian.cycles_and_paths import log_cycle, log_even_path
from alignlimits.theory.gaussian.generating_function import (
    any_path_weights,
    cycle_weights,
    even_path_weights,
    log_generating_function,
    precision_matrix,
)

DIGITS = 40
MILLION = 10**6
NEAR_ONE = "0." + "9" * 30
TINY = Fraction(1, 10**30)
WEIGHTS = {"cycle": cycle_weights, "path": even_path_weights}

shapes = pytest.mark.parametrize("shape", WEIGHTS)


def closed(shape, l, rho, nu, theta):
    return evaluate(shape, digits=DIGITS, l=l, rho=rho, nu=nu, theta=theta)


def by_determinant(shape, l, rho, nu, theta):
    weights = WEIGHTS[shape](l, exact(nu), exact(theta))
    return to_digits(log_generating_function(weights, rho), DIGITS)


@mpmath.workdps(500)
def by_elimination(shape, l, rho, nu, theta):
    """Join pieces of the chain by eliminating the user between them, doubling their length."""
    rho, nu, theta = (mpmath.mpf(value.p) / value.q for value in map(exact, (rho, nu, theta)))
    spare, pivots = 1 - rho**2, []

    def edge(weight):
        return rho**2 * weight, -rho * weight, rho**2 * weight, 0

    def log_pivot(pivot):
        pivots.append(pivot)
        return mpmath.log(abs(pivot))

    def join(left, right):
        pivot = spare + left[2] + right[0]
        first, last = left[0] - left[1] ** 2 / pivot, right[2] - right[1] ** 2 / pivot
        return first, -left[1] * right[1] / pivot, last, left[3] + right[3] + log_pivot(pivot)

    chain = link = join(edge(nu * (1 - theta)), edge(nu * theta))
    for bit in f"{l:b}"[1:]:
        chain = join(chain, chain)
        chain = join(chain, link) if bit == "1" else chain
    first, cross, last, total = chain
    if shape == "cycle":
        users, ends = 2 * l, [spare + first + last + 2 * cross]
    else:
        users, ends = 2 * l + 1, [spare + first, spare + last - cross**2 / (spare + first)]
    total += sum(map(log_pivot, ends))
    if min(pivots) <= 0:
        return Decimal("Infinity")
    value = mpmath.chop(
        ((users - l * nu) * mpmath.log(spare) - total) / 2, tol=mpmath.mpf("1e-400")
    )
    return Context(prec=DIGITS).create_decimal(str(value))


def fractions(low, high):
    return st.fractions(low, high, max_denominator=12)


correlations = fractions(Fraction(-11, 12), Fraction(11, 12))


@shapes
@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.integers(1, 7), correlations, fractions(-2, 4), fractions(-1, 2))
def test_short_chains_equal_their_determinants(shape, l, rho, nu, theta):
    assert closed(shape, l, rho, nu, theta) == by_determinant(shape, l, rho, nu, theta)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(1, 9), correlations, fractions(0, 2))
def test_odd_and_even_paths_equal_their_determinants(edges, rho, nu):
    direct = log_generating_function(any_path_weights(edges, exact(nu)), rho)
    assert evaluate("any-path", edges=edges, rho=rho, nu=nu) == to_digits(direct)


@shapes
@pytest.mark.parametrize("l", [1, 2, 3, MILLION, MILLION + 1, 10**30 + 1])
@pytest.mark.parametrize(
    "link",
    [
        ("0.5", 1, "0.5"),
        ("-0.7", "1.9", "0.1"),
        ("1e-30", "0.5", "1.2"),
        (NEAR_ONE, 1, "0.5"),
        (f"-{NEAR_ONE}", "1.999", "0.3"),
        (NEAR_ONE, "2.001", "0.5"),
        (NEAR_ONE, "0.5", 0),
        ("0.5", "1.5", 1),
        ("0.5", 1, "1e-40"),
        ("0.5", 1 + TINY, 0),
        # Either side of the edge, for the constant wave and for the alternating one.
        *(("0.5", 3 + gap, "0.3") for gap in (-TINY, TINY)),
        *(("0.5", -1 + gap, "0.5") for gap in (-TINY, TINY)),
        *(("0.5", 1, Fraction(3, 2) + gap) for gap in (-TINY, TINY)),
        ("0.5", "3.000000000001", "0.5"),
        ("0.5", 1, "1.500000000001"),
    ],
    ids=lambda link: ",".join(str(value)[:12] for value in link),
)
def test_every_digit_at_any_length(shape, l, link):
    assert closed(shape, l, *link) == by_elimination(shape, l, *link)


@pytest.mark.parametrize("l", [1, 2, 3, 50, MILLION])
def test_both_sides_of_a_paths_own_edge(l):
    inside, outside = Fraction(3), Fraction(6)
    for _ in range(130):
        middle = (inside + outside) / 2 + TINY**3
        finite = by_elimination("path", l, "0.5", middle, "0.3").is_finite()
        inside, outside = (middle, outside) if finite else (inside, middle)
    assert inside > 3
    assert closed("path", l, "0.5", inside, "0.3") == by_elimination(
        "path", l, "0.5", inside, "0.3"
    )
    assert closed("path", l, "0.5", outside, "0.3").is_infinite()


@pytest.mark.parametrize(
    ("shape", "l", "link"),
    [
        ("cycle", 1, ("1/2", 3, "1/3")),
        ("cycle", 5, ("-1/2", -1, "1/2")),
        ("cycle", 4, ("1/2", 1, "3/2")),
        ("cycle", 3, ("2/7", 1, "5/2")),
        ("path", 3, ("1/2", 3, 0)),
        ("path", 1, ("1/4", -2, "-1/2")),
        ("path", 2, ("3/7", 1, "-5/3")),
    ],
)
def test_a_singular_matrix_is_infinite(shape, l, link):
    rho, nu, theta = map(exact, link)
    assert precision_matrix(WEIGHTS[shape](l, nu, theta), rho).det() == 0
    assert closed(shape, l, *link).is_infinite()
    formula = {"cycle": log_cycle, "path": log_even_path}[shape]
    assert to_digits(formula(l, *link)).is_infinite()


@pytest.mark.parametrize(
    ("shape", "l", "link"),
    [
        ("path", MILLION, ("0.5", 3, "0.3")),
        ("path", MILLION, ("0.5", 1, "1.5")),
        ("path", 10**30, ("0.5", -1, "0.5")),
        ("cycle", MILLION + 1, ("0.5", 1, "1.5")),
    ],
)
def test_finite_where_longer_or_closed_chains_are_singular(shape, l, link):
    found = closed(shape, l, *link)
    assert found.is_finite()
    assert found == by_elimination(shape, l, *link)


@shapes
@settings(derandomize=True, deadline=None, max_examples=25)
@given(correlations, fractions(-2, 4), fractions(-1, 2))
def test_against_floating_point_eigenvalues(shape, rho, nu, theta):
    l = 25
    precision = precision_matrix(WEIGHTS[shape](l, exact(nu), exact(theta)), rho)
    eigenvalues = np.linalg.eigvalsh(np.array(precision.tolist(), float))
    found = float(closed(shape, l, rho, nu, theta))
    if eigenvalues[0] < 1e-12:
        assert found == np.inf
    else:
        scale = float(len(eigenvalues) - l * nu) * np.log(float(1 - rho**2))
        assert found == pytest.approx((scale - np.log(eigenvalues).sum()) / 2, abs=1e-9)


@shapes
@pytest.mark.parametrize("l", [1, 2, MILLION])
@pytest.mark.parametrize(
    "link", [(0, 7, "0.3"), ("0.3", 0, "0.7"), (NEAR_ONE, 1, 0), ("-0.3", 1, 1)], ids=str
)
def test_a_probability_density_integrates_to_exactly_one(shape, l, link):
    assert closed(shape, l, *link) == 0


def test_whole_weights_leave_only_the_echo_of_a_cycle():
    assert closed("path", MILLION, "0.1", 2, "0.5") == 0
    # log R = −log(1 − ρ^(2l)).
    assert closed("cycle", MILLION, "0.1", 2, "0.5") == Decimal("1e-2000000")


@shapes
def test_the_command_prints_the_digits(shape):
    values = ["l=1e6", f"rho=-{NEAR_ONE}", "nu=3/2", "theta=0.25"]
    result = CliRunner().invoke(main, ["eval", shape, *values, "--digits", str(DIGITS)])
    assert Decimal(result.stdout) == by_elimination(shape, MILLION, f"-{NEAR_ONE}", "3/2", "0.25")


@shapes
@pytest.mark.parametrize(
    ("l", "rho", "cause"), [(0, 0, "l >= 1"), ("2.5", 0, "l whole"), (2, 1, "rho < 1")]
)
def test_a_value_outside_the_domain_is_named(shape, l, rho, cause):
    with pytest.raises(InputError, match=cause):
        closed(shape, l, rho, 1, "0.5")


def test_an_exact_expression_of_huge_length_is_refused():
    with pytest.raises(InputError, match="evaluate gives digits"):
        log_cycle(MILLION, "0.5", 1, "0.5")
