"""Claims as pytest cases."""

from collections.abc import Callable, Mapping
from pathlib import Path

from .collection import load_claims
from .declaration import Claim
from .verification import Outcome, run_method, settle, with_foundations


def claim_tests(claims: Mapping[str, Claim] | str | Path) -> Callable[[str], None]:
    """A pytest test with one case a claim, named by its id, that expects the verdict on record.

    Bind it to a name that starts with `test_`::

        test_claims = claim_tests(Path(__file__).with_name("claims.py"))
    """
    import pytest

    ledger = claims if isinstance(claims, Mapping) else load_claims(claims)
    outcomes: dict[str, Outcome] = {}

    @pytest.mark.parametrize("claim_id", list(ledger))
    def test_claim(claim_id: str) -> None:
        __tracebackhide__ = True
        needed = with_foundations([ledger[claim_id]], ledger)
        outcomes.update({c.id: run_method(c) for c in needed if c.method and c.id not in outcomes})
        result = settle(needed, outcomes)[claim_id]
        if not result.as_recorded:
            heading = f"{claim_id} is {result.verdict}, but {result.claim.on_record} on record."
            steps = (f"{line.text} {line.plain}" for line in result.evidence.steps)
            pytest.fail("\n".join([heading, *steps]))

    return test_claim
