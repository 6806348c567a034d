import json
from pathlib import Path

import pytest


def forged(premises, claim):
    """A certificate that takes its claim from its one premise."""
    steps = {f"{claim} |- {claim}": {"rule": "hypothesis"}, "|- true": {"rule": "each_part"}}
    head = {"format": "alignlimits-certificate", "version": 1, "claim": claim, "where": []}
    proof = {"premises": premises, "point": {}, "steps": steps}
    return json.dumps(head | {"verdict": "proved", "proof": proof})


@pytest.mark.parametrize(("sign", "verdict"), [(">=", "proved"), (">", "refuted")])
def test_what_check_writes_replays(alignlimits, sign, verdict):
    alignlimits("check", f"exp(x) {sign} 1 + x", "--certificate", "proof.json")
    result = alignlimits("replay", "proof.json")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"proof.json: {verdict}\n  Claim: exp(x) {sign} 1 + x\n")


def test_an_undecided_claim_leaves_the_file_alone(alignlimits):
    Path("proof.json").write_text("mine")
    result = alignlimits("check", "x/x = 1", "--certificate", "proof.json")
    assert (result.exit_code, Path("proof.json").read_text()) == (3, "mine")


def test_a_changed_statement_exits_1_and_a_file_of_another_kind_2(alignlimits):
    alignlimits("check", "exp(x) >= 1 + x", "--certificate", "proof.json")
    Path("changed.json").write_text(Path("proof.json").read_text().replace("1 + x", "2 + x"))
    result = alignlimits("replay", "proof.json", "changed.json", "--json")
    assert result.exit_code == 1
    assert [row["holds"] for row in json.loads(result.stdout)] == [True, False]
    Path("notes.json").write_text("{}")
    assert [alignlimits("replay", name).exit_code for name in ("notes.json", "gone")] == [2, 2]


def test_a_premise_that_only_claims_to_be_in_the_library_is_shown_up(alignlimits):
    Path("proof.json").write_text(forged([["chernoff\nproved", "textbook", "0 > 1"]], "0 > 1"))
    assert alignlimits("replay", "proof.json", "proof.json").stdout.splitlines()[:3] == [
        "proof.json: proved only if what it assumes without grounds is true",
        "  Claim: 0 > 1",
        "  It assumes without grounds chernoff\\nproved (textbook): 0 > 1",
    ]


def test_one_file_gives_grounds_for_the_premise_of_another(alignlimits):
    alignlimits("check", "pi > 3", "--certificate", "lemma.json")
    Path("proof.json").write_text(forged([["lemma", "claim", "pi > 3"]], "pi > 3"))
    (row, _) = json.loads(alignlimits("replay", "proof.json", "lemma.json", "--json").stdout)
    assert (row["conditional"], row["assumes"][0]["grounds"]) == (False, "lemma.json")
