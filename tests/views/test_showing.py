import json
import re

import pytest
import sympy

from alignlimits.checks import argument, cases, chain, claim, dissertation, holds, induction, let
from alignlimits.checks.checker.certificates import replay
from alignlimits.checks.claims.library.entries import is_entry
from alignlimits.views import show

TAIL = """
from alignlimits.checks import chain, claim, let
from alignlimits.theory import formula

claim(
    "tail/upper",
    states="Pr[X >= t] <= exp(-t^2/(2*v))",
    given=["v > 0", "t >= 0", "forall s: E[exp(s*X)] <= exp(v*s^2/2)"],
    random="X",
    proof=[
        let("theta = t/v"),
        chain("Pr[X >= t]", ("<= exp(-theta*t)*E[exp(theta*X)]", "chernoff"), "<= exp(-t^2/(2*v))"),
    ],
)

@formula("mine", symbol="f", source="My paper", domain=lambda x: [x > 0])
def mine(x):
    \"\"\"Twice x.\"\"\"
    return 2 * x
"""


@pytest.fixture
def tail(tmp_path):
    (tmp_path / "tail.py").write_text(TAIL)
    return tmp_path / "tail.py"


def shown(declared, **options):
    return show(declared.id, claims={declared.id: declared}, **options)


def test_a_chain_is_shown_with_its_reasons_and_what_it_assumes(alignlimits, tail):
    text = alignlimits("show", "tail/upper", "--claims", tail).stdout
    assert re.search(r"Pr ?\[X ≥ t\] ≤ .* Chernoff's bound\n", text)
    assert "Textbook theorems assumed: Chernoff's bound." in text and "omega" not in text


def test_a_users_formula_is_shown(alignlimits, tail):
    assert "Twice x." in alignlimits("show", "mine", "--claims", tail).stdout


def test_a_certificate_of_a_claim_replays_from_the_library(alignlimits, tail, tmp_path):
    run = alignlimits("verify", "--claims", tail, "--certificates", "out", "--json")
    theorem = replay((tmp_path / "out" / "tail+upper.json").read_bytes())
    assert theorem.verdict == json.loads(run.stdout)[0]["verdict"] == "proved"
    assert [is_entry(premise) for premise in theorem.premises] == [True]


def test_the_provers_steps_are_shown_only_on_request():
    declared = claim("a", states="log(x) <= x - 1", given="x > 0")
    assert len(shown(declared)) < len(shown(declared, steps=True))


def test_no_step_has_identical_sides():
    x = sympy.Symbol("x", real=True)
    steps = [let("y = x"), chain("x^2", "= x^2", ">= 0")]
    trivial = claim("b", "Words.")(lambda: argument(holds(sympy.Eq(x, x, evaluate=False))))
    assert "x^2 = x^2" not in shown(claim("a", states="x^2 >= 0", proof=steps))
    assert "x = x" not in shown(trivial) and "finite" not in shown(trivial)


def test_cases_and_induction_are_named():
    by_cases = claim("a", states="abs(x) >= x", proof=cases("x >= 0", "x < 0"))
    given = ["n in integers", "n >= 0"]
    by_induction = claim("b", states="2^n >= 1", given=given, proof=induction("n", 0))
    assert "Case x < 0" in shown(by_cases) and "induction on n" in shown(by_induction)


def test_a_users_name_is_escaped_and_conditions_are_mathematics():
    odd = sympy.Symbol(r"a%&\input", positive=True)
    text = shown(claim("50%", states=sympy.log(odd) < odd), latex=True)
    assert r"\input" not in text and not re.search(r"(?<!\\)%", text)
    assert re.search(r"Suppose that \\\(.* > 0\\\)", text)


@pytest.mark.parametrize("id", ["lemma-12", "lemma-20", "lemma-38"])
def test_a_lemma_fits_on_a_page(id):
    assert len(show(id, claims=dissertation()).splitlines()) <= 50
