"""What the prover says of claims of analysis, beyond the verdicts of the corpus."""

import random
from fractions import Fraction

import pytest

from alignlimits.checks.notation.typed_claims import read_claim
from alignlimits.checks.prover.deciding import settle


def outcome(claim, *where, effort=1):
    return settle(read_claim(claim, where)[0], timeout=120, effort=effort)


def steps_of(found, rule):
    return [step for step in found.theorem.steps.values() if step["rule"] == rule]


@pytest.mark.parametrize(
    ("claim", "where", "finding"),
    [
        ("sum(1/(k log(k)), k, 2, inf) <= 100", [], "diverges."),
        ("sum(x^k, k, 0, inf) >= 0", ["x > 0"], "diverges at x = "),
        ("integral(1/x, x, -1, 1) = 0", [], "diverges at a pole"),
        ("limit(abs(x)/x, x, 0) = 1", [], "differs from one side"),
        ("supremum(log(x), x, 1, inf) > 0", [], "is infinite"),
    ],
)
def test_a_term_with_no_value_is_named(claim, where, finding):
    found = outcome(claim, *where)
    assert (found.theorem, found.method) == (None, "undefined")
    assert finding in found.lines[-1]


def test_a_true_claim_with_no_proof_reports_its_numerical_tests():
    found = outcome("derivative(Gamma(x), x) > 0", "x > 2")
    assert found.theorem is None
    assert "Numerical tests agree" in found.lines[-1]


def test_an_order_comes_with_a_constant_and_a_range():
    (step,) = steps_of(outcome("exp(x) = 1 + x + O(x^2) as x -> 0"), "constant_and_range")
    assert step["constant"] == "1"
    assert "0.5" in step["near"] or "1/2" in step["near"]


def test_a_supremum_comes_with_its_optimiser():
    found = outcome("supremum(t a - t^2/2, t, 0, inf) = a^2/2", "a > 0")
    assert [step["point"] for step in steps_of(found, "value_at")] == ["a"]


def test_the_step_of_an_induction_is_derived():
    found = outcome("binomial(n, k) <= n^k/k!", "1 <= k <= n")
    assert [(step["n"], step["start"]) for step in steps_of(found, "induction")] == [("k", "1")]


@pytest.mark.parametrize("seed", range(6))
def test_a_random_sum_equals_its_exact_value_and_no_other(seed):
    draw = random.Random(seed)
    a, b, low = draw.randint(-5, 5), draw.randint(1, 3), draw.randint(-3, 3)
    ratio, high = Fraction(draw.choice([-3, -1, 1, 2, 5]), 3), draw.randint(70, 90)
    exact = sum((a + k**b) * ratio**k for k in range(low, high + 1))
    whole = f"sum(({a} + k^{b}) * ({ratio})^k, k, {low}, {high})"
    assert outcome(f"{whole} = {exact}").theorem.verdict == "proved"
    assert outcome(f"{whole} >= {exact} + 1e-30").theorem.verdict == "refuted"
