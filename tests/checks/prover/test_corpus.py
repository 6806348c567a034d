import json
from pathlib import Path

import pytest

from alignlimits.checks import check
from alignlimits.checks.checker.certificates import replay

CORPUS = [
    line
    for path in sorted(Path(__file__).parent.glob("corpus*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]


@pytest.mark.parametrize("line", CORPUS)
def test_a_claim_gets_its_verdict_and_its_certificate_replays(line):
    verdict, claim, *where = line.split(" ; ")
    evidence = check(claim, where, timeout=3 if verdict == "undecided" else 300)
    assert evidence.verdict == verdict
    assert (evidence.witness is not None) == (verdict == "refuted")
    if verdict != "undecided":
        assert replay(json.dumps(evidence.certificate).encode()).verdict == verdict
