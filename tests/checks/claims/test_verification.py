import pytest
from sympy import Symbol

from alignlimits.checks.claims.collection import claims_among
from alignlimits.checks.claims.declaration import claim, conjunction
from alignlimits.checks.claims.evidence import Verdict
from alignlimits.checks.claims.methods import at_points, cited, holds
from alignlimits.checks.claims.verification import verify
from alignlimits.theory import InputError

x = Symbol("x", real=True)

METHODS = {
    "proved": lambda: holds(x**2 + 1 > x),
    "checked": lambda: at_points(x > 0, [{x: 1}]),
    "cited": lambda: cited("Elsewhere."),
    "refuted": lambda: at_points(x > 0, [{x: -1}]),
}


def declare(id, kind, **options):
    return claim(id, "A statement.", **options)(METHODS[kind])


def verdicts(*claims, ids=(), workers=1):
    results = verify(*ids, claims=claims_among(claims), workers=workers)
    return {id: result.verdict for id, result in results.items()}


def test_the_verdict_on_record_has_no_say():
    (result,) = verify(claims={"a": declare("a", "checked", on_record="proved")}).values()
    assert result.verdict is Verdict.CHECKED
    assert not result.as_recorded


@pytest.mark.parametrize(
    ("own", "used", "expected"),
    [
        ("proved", "proved", "proved"),
        ("proved", "checked", "checked"),
        ("proved", "cited", "cited"),
        ("proved", "refuted", "undecided"),
        ("checked", "proved", "checked"),
        ("refuted", "proved", "refuted"),
        ("refuted", "checked", "undecided"),
    ],
)
def test_a_claim_is_no_stronger_than_what_it_rests_on(own, used, expected):
    chain = declare("a", own, uses=["b"]), declare("b", "proved", uses=["c"]), declare("c", used)
    assert verdicts(*chain, ids=["a"]) == {"a": expected}


def test_a_conjunction_takes_the_witness_of_its_refuted_part():
    parts = declare("a/1", "proved"), declare("a/2", "refuted")
    ledger = claims_among([conjunction("a", "Both.", ["a/1", "a/2"]), *parts])
    assert verify("a", claims=ledger, workers=1)["a"].evidence.witness == {"x": "-1"}


def test_an_id_selects_its_parts_and_no_longer_number():
    ledger = [declare(id, "checked") for id in ("lemma-1", "lemma-1/a", "lemma-17")]
    assert list(verdicts(*ledger, ids=["Lemma 1"])) == ["lemma-1", "lemma-1/a"]


def test_workers_change_no_verdict():
    ledger = [declare(kind, kind) for kind in METHODS]
    assert verdicts(*ledger, workers=2) == {kind: kind for kind in METHODS}


@pytest.mark.parametrize("method", [lambda: 1 / 0, lambda: True, lambda: "proved"])
def test_a_method_that_fails_decides_nothing(method):
    assert verdicts(claim("a", "A statement.")(method)) == {"a": "undecided"}


@pytest.mark.parametrize(
    ("ledger", "message"),
    [
        ([declare("a", "proved", uses=["b"]), declare("b", "proved", uses=["a"])], "each other"),
        ([declare("a", "proved", uses=["lemma-170"])], "a rests on a missing claim.*lemma-17"),
        ([declare("a", "proved"), declare("a", "checked")], "Two claims have the id 'a'"),
    ],
)
def test_a_malformed_ledger_is_refused(ledger, message):
    with pytest.raises(InputError, match=message):
        verdicts(*ledger)
