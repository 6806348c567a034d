import copy
import dataclasses
import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.checks import check
from alignlimits.checks.checker.certificates import MOST_BYTES, Theorem, replay
from alignlimits.checks.checker.exceptions import Stuck, Unreadable

VERSION_1 = sorted(Path(__file__).with_name("certificates-version-1").glob("*.json"))

# A claim and its condition, and then false statements that differ from them a little.
NEIGHBOURS = [
    (("log(1+x) >= 2x/(2+x)", "x >= 0"), ["log(1 + x) > 2*x/(2 + x)", "log(1 + x) >= 3*x/(2 + x)"]),
    (("x log(x/y) >= x - y", "x, y > 0"), ["x*log(x/y) > x - y", "x*log(x/y) <= x - y"]),
    (("sqrt(x y) <= (x+y)/2", "x, y >= 0"), ["sqrt(x*y) < (x + y)/2", "sqrt(x*y) <= (x + y)/3"]),
    (("cos(x) >= 1 - x^2/2", "x > 0"), ["cos(x) >= 1 - x^2/3", "cos(x) = 1 - x^2/2"]),
]


@cache
def certificate(claim, where):
    return check(claim, where, timeout=120).certificate


def replayed(data):
    return replay(json.dumps(data).encode())


def places(data, path=()):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield (*path, key)
        yield from places(data[key], (*path, key))


@pytest.mark.parametrize("path", VERSION_1, ids=lambda path: path.stem)
def test_a_certificate_of_version_1_still_replays(path):
    assert replay(path.read_bytes()).verdict == json.loads(path.read_bytes())["verdict"]


def test_replay_needs_no_sympy_and_no_search():
    program = "from alignlimits.cli.main import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", program, "replay", *VERSION_1]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0 and run.stdout.count(".json: ") >= len(VERSION_1) > 3
    assert "flint" in run.stderr and not re.search(r"sympy|checks\.prover", run.stderr)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(NEIGHBOURS), st.data())
def test_no_change_to_a_proof_makes_it_prove_a_false_statement(neighbours, draws):
    true, false = neighbours
    data, claim = copy.deepcopy(certificate(*true)), draws.draw(st.sampled_from(false))
    proof, steps = data["proof"], data["proof"]["steps"]
    # The steps are filed under the new goals too, or the checker would not even look at them.
    for goal, step in list(steps.items()):
        steps[goal.replace(data["claim"], claim)] = steps[goal.replace(">=", ">", 1)] = step
    data["claim"] = claim
    for _ in range(draws.draw(st.integers(0, 3))):
        *path, last = draws.draw(st.sampled_from([p for p in places(proof) if len(p) > 1]))
        owner = proof
        for key in path:
            owner = owner[key]
        options = [None, 0, -1, 10**30, True, "x", "0", "1/0", "x > 0", [], {}, *steps.values()]
        owner[last] = copy.deepcopy(draws.draw(st.sampled_from(options)))
    with pytest.raises((Stuck, Unreadable)):
        replayed(data)


@pytest.mark.parametrize("true", [true for true, _ in NEIGHBOURS])
def test_each_condition_and_the_verdict_are_needed(true):
    data = certificate(*true)
    for change in (
        {"verdict": "refuted"},
        {"where": data["where"][1:]},
        {"where": ["x > 0", "x < 0"]},
    ):
        with pytest.raises(Stuck):
            replayed(data | change)


@pytest.mark.parametrize("point", [{"x": "1"}, {}, {"x": "y"}, {"x": "log(0)"}, {"x": "0 > 1"}])
def test_a_refutation_needs_its_point(point):
    data = certificate("exp(x) > 1 + x", ())
    with pytest.raises(Stuck):
        replayed(data | {"proof": data["proof"] | {"point": point}})


def test_a_premise_may_not_speak_of_the_claims_variables():
    proof = {
        "premises": [["Luck", "textbook", "x > 0"]],
        "point": {},
        "steps": {"x > 0 |- x > 0": {"rule": "hypothesis"}, "|- true": {"rule": "each_part"}},
    }
    with pytest.raises(Stuck, match="free variable"):
        replayed(certificate("exp(x) > 0", ()) | {"claim": "x > 0", "proof": proof})


def test_a_proof_cannot_go_in_a_circle():
    steps = {"|- 0 > 1": {"rule": "weakening", "keep": []}, "|- true": {"rule": "each_part"}}
    proof = {"premises": [], "point": {}, "steps": steps}
    with pytest.raises(Stuck, match="nothing shows"):
        replayed(certificate("exp(x) > 0", ()) | {"claim": "0 > 1", "proof": proof})


def test_a_proof_that_is_nested_too_deeply_is_refused():
    steps = {f"|- 0 > {k}": {"rule": "lemmas", "formulas": [f"0 > {k + 1}"]} for k in range(3000)}
    proof = {"premises": [], "point": {}, "steps": steps}
    with pytest.raises(Stuck, match="nested too deeply"):
        replayed(certificate("exp(x) > 0", ()) | {"claim": "0 > 0", "proof": proof})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not JSON"),
        (b"\xff\xfe{", "not JSON"),
        (b"[" * 200_000, "nested too deeply"),
        (b" " * (MOST_BYTES + 1), "bytes"),
        (b"[]", "format"),
        (b'{"format": "alignlimits-certificate", "version": 2}', "version"),
        (b'{"format": "alignlimits-certificate", "version": 1}', "missing"),
    ],
    ids=range(7),
)
def test_what_is_no_certificate_is_refused(content, message):
    with pytest.raises(Unreadable, match=message):
        replay(content)


@pytest.mark.parametrize("claim", ["x +", "x + 1", "(" * 5000 + "x", "__import__('os') > 0"])
def test_a_claim_that_is_no_formula_is_refused(claim):
    with pytest.raises(Unreadable):
        replayed(certificate("exp(x) > 0", ()) | {"claim": claim})


def test_only_the_checker_makes_a_theorem():
    theorem = replayed(certificate("exp(x) > 0", ()))
    with pytest.raises(TypeError, match="Only the checker"):
        Theorem(theorem.statement, "proved", (), {}, {})
    with pytest.raises(TypeError, match="Only the checker"):
        dataclasses.replace(theorem, verdict="refuted")
