"""Claims as pytest cases."""

import warnings
from collections.abc import Callable, Mapping
from pathlib import Path

from .collection import load_claims
from .deciding import Finding, decide_claim
from .declaration import Claim
from .verification import combined, with_foundations


def claim_tests(claims: Mapping[str, Claim] | str | Path) -> Callable[[str], None]:
    """A pytest test with one case a claim, named by its id, that expects the verdict on record.

    Bind it to a name that starts with `test_`::

        test_claims = claim_tests(Path(__file__).with_name("claims.py"))
    """
    import pytest

    ledger = claims if isinstance(claims, Mapping) else load_claims(claims)
    findings: dict[str, Finding] = {}

    @pytest.mark.parametrize("claim_id", list(ledger))
    def test_claim(claim_id: str) -> None:
        __tracebackhide__ = True
        needed = with_foundations([ledger[claim_id]], ledger)
        known = {claim.id: claim for claim in needed}
        due = (claim for claim in needed if not claim.parts and claim.id not in findings)
        findings.update({claim.id: decide_claim(claim, known) for claim in due})
        result = combined(needed, findings)[claim_id]
        if not result.as_recorded:
            heading = f"{claim_id} is {result.verdict}, but {result.claim.on_record} on record."
            steps = (f"{line.text} {line.plain}" for line in result.evidence.steps)
            pytest.fail("\n".join([heading, *steps]))
        if result.verdict.supports and result.trial and result.trial.is_unmet:
            warnings.warn(f"{claim_id} {result.trial}: give it `samples`.", stacklevel=1)

    return test_claim
