from dataclasses import replace

import pytest
import sympy

from alignlimits.checks import (
    Evidence,
    Quantity,
    Verdict,
    argument,
    by,
    by_theorem,
    cases,
    chain,
    check,
    cited,
    claim,
    have,
    holds,
    induction,
    let,
    load_claims,
    verify,
    words,
)
from alignlimits.checks import tested as only_tested
from alignlimits.checks.claims.collection import claims_among

x = sympy.Symbol("x", real=True)

SUBGAUSSIAN = ["v > 0", "t >= 0", "forall s: E[exp(s*X)] <= exp(v*s^2/2)"]
CHERNOFF = [
    let("theta = t/v"),
    chain(
        "Pr[X >= t]",
        ("<= exp(-theta*t)*E[exp(theta*X)]", "chernoff"),
        "<= exp(-theta*t + v*theta^2/2)",
        "= exp(-t^2/(2*v))",
    ),
]
SQUARE = Quantity("square[x]", "$_x^2", "The square.", lambda x: x * x)
OPAQUE = Quantity("Q[x]", "Q($x)", "Something with no numerical definition.")


def last(*claims):
    return verify(claims=claims_among(claims), workers=1)[claims[-1].id]


def told(result):
    return " ".join(step.text for step in result.evidence.steps)


def tail(states="Pr[X >= t] <= exp(-t^2/(2*v))", given=SUBGAUSSIAN):
    return claim("tail", states=states, given=given, random="X", proof=CHERNOFF)


def test_a_chernoff_bound_is_proved_from_the_library_alone():
    row = last(tail()).as_json()
    assert (row["verdict"], row["assumes"]) == (
        "proved",
        [{"name": "chernoff", "kind": "textbook"}],
    )
    assert "Pr[" in row["statement"] and "v > 0" in row["statement"]


def test_the_proof_does_not_carry_a_stronger_statement(monkeypatch):
    monkeypatch.setattr("alignlimits.checks.claims.deciding.LAST_ROUND", 0)
    assert last(tail("Pr[X >= t] <= exp(-4*t^2/v)")).verdict == "undecided"


def test_a_hypothesis_that_is_not_met_is_named(monkeypatch):
    monkeypatch.setattr("alignlimits.checks.claims.deciding.LAST_ROUND", 0)
    used = claim("a", states="Q[x] > 0", given="x > 0", let=[OPAQUE], proof=words("So."))
    result = last(used, claim("b", states="Q[y] > 0", given="y > -1", let=[OPAQUE], proof="a"))
    assert result.verdict == "undecided"
    assert "a hypothesis of a, taken at x = y" in told(result) and "Wanted: y > 0" in told(result)


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({"states": "log(1+x) >= 2x/(2+x)", "given": ["x >= 0"]}, "proved"),
        ({"states": sympy.exp(x) >= 1 + x}, "proved"),
        ({"states": sympy.sqrt(x) <= x, "given": ["x > 0"]}, "refuted"),
        ({"states": ["x^2 >= 0", "x^2 + 1 > x"]}, "proved"),
        ({"states": "mutual_information(r) >= r^2/2", "given": "-1 < r < 1"}, "proved"),
        ({"states": "h(p) > 0", "given": "0 < p < 1", "let": "h(p) = -p log(p)"}, "proved"),
        ({"states": "x^2 >= 0", "proof": only_tested()}, "checked"),
        ({"states": "x^2 > 0", "fails_at": {"x": 0}}, "refuted"),
        ({"states": "x^2 > 0", "fails_at": {"x": 1}, "proof": words("Plainly.")}, "undecided"),
        ({"states": "abs(x) >= x", "proof": cases("x >= 0", ("x < 0", words("So.")))}, "argued"),
        ({"states": "abs(x) >= x", "proof": cases("x >= 0", "x < 0")}, "proved"),
        ({"states": "x >= 0", "proof": words("Plainly.")}, "refuted"),
        ({"states": "limit(sin(x)/x, x, 0) = 2", "proof": words("Plainly.")}, "refuted"),
        ({"states": "sum(4^(-k), k, 0, inf) = 4/3", "proof": only_tested()}, "checked"),
        ({"states": "sum(x^k, k, 0, 2) = 1 + x + x^2", "proof": only_tested()}, "checked"),
        ({"states": "S(n) >= n", "let": "S(n) = sum(k, k, 1, n)"}, "proved"),
        ({"states": "Q[x] > 0", "let": [OPAQUE], "proof": cited("A book.")}, "cited"),
        ({"states": "square[x] >= 0", "let": [SQUARE], "proof": words("So.")}, "argued"),
        ({"states": "square[x] >= x", "let": [SQUARE], "proof": words("So.")}, "undecided"),
        ({"states": "x^2 >= 0", "proof": have("x >= 0", words("So."))}, "undecided"),
    ],
)
def test_the_statement_itself_is_decided(options, verdict):
    result = last(claim("a", **options))
    assert result.verdict == verdict, told(result)


def test_induction_uses_the_recurrence():
    given = ["n in integers", "n >= 0", "f(0) = 1", "forall k: f(k + 1) = f(k) + 2"]
    result = last(claim("a", states="f(n) = 2*n + 1", given=given, proof=induction("n", 0)))
    assert result.verdict == "proved", told(result)


@pytest.mark.parametrize(
    ("states", "method", "verdict"),
    [
        ("x >= 1", lambda: check("1 >= 1"), "refuted"),
        ("x^2 >= 0", lambda: check("0 >= 1"), "proved"),
        (x**2 >= 0, lambda: holds(x**2 >= 0), "proved"),
        ("x^2 >= 0", lambda: argument(check("1 >= 1")), "argued"),
        ("x >= 1", lambda: argument(check("1 >= 1")), "refuted"),
        ("x^2 + 1 > 0", lambda: [have("x^2 >= 0")], "proved"),
    ],
)
def test_a_function_must_prove_what_is_stated(states, method, verdict):
    assert last(claim("a", states=states)(method)).verdict == verdict


def test_a_verdict_rests_only_on_what_was_used():
    used = claim("a", states="square[x] = x^2", let=[SQUARE], proof=words("By definition."))
    needs = claim("b", states="square[y] >= 0", let=[SQUARE], uses=["a"])
    assert last(used, needs).as_json()["assumes"] == [{"name": "By definition.", "kind": "words"}]
    assert last(used, claim("c", states="y^2 >= 0", uses=["a"])).verdict == "proved"


def test_a_statement_with_a_quantity_is_refuted_through_premises():
    used = claim("a", states="square[x] = x^2", let=[SQUARE], proof=words("By definition."))
    false = claim("b", states="square[x] >= x", let=[SQUARE], fails_at={"x": "1/2"}, proof=by("a"))
    result = last(used, false)
    assert (result.verdict, result.evidence.witness) == ("refuted", {"x": "1/2"}), told(result)
    assert result.evidence.rests_on_words


def test_a_refutation_in_words_lists_them():
    false = claim("a", states="Q[x] > 0", let=[OPAQUE], fails_at={"x": 1}, proof=words("So."))
    row = last(false).as_json()
    assert (row["verdict"], row["assumes"]) == ("refuted", [{"name": "So.", "kind": "words"}])


def test_hypotheses_that_no_point_meets_are_flagged():
    empty = claim("a", states="1 > 2", given="square[x] < 0", let=[SQUARE], proof=words("So."))
    assert last(empty).trial.is_unmet


@pytest.mark.parametrize(
    "evidence",
    [
        lambda: Evidence(Verdict.PROVED, "asked"),
        lambda: Evidence(Verdict.REFUTED, "asked", witness={"x": "0"}),
        lambda: replace(check("1 >= 2"), verdict=Verdict.PROVED),
        lambda: replace(check("2 >= 1"), verdict=Verdict.REFUTED),
        lambda: replace(argument(check("2 >= 1")), verdict=Verdict.PROVED, assumes=()),
    ],
)
def test_a_verdict_cannot_be_asked_for(evidence):
    assert evidence().verdict == "undecided"


def test_an_argument_is_argued_and_so_is_what_uses_it():
    first = claim("a", "n! >= n^n")(lambda: argument(by_theorem("Induction", "so."), check("1>=1")))
    row = last(first, claim("b", "More.", uses=["a"])(lambda: check("2 >= 1"))).as_json()
    assert (row["verdict"], row["assumes"]) == ("argued", [{"name": "Induction", "kind": "words"}])


def test_a_claim_in_a_file_needs_no_name(tmp_path):
    path = tmp_path / "claims.py"
    path.write_text("from alignlimits.checks import claim\nclaim('a', states='x^2 >= 0')\n")
    assert list(load_claims(path)) == ["a"]
