"""The list of verdicts that `verify` prints."""

from collections import Counter
from collections.abc import Collection

from ...checks.claims.evidence import Verdict
from ...checks.claims.verification import Result
from .layout import text_lines
from .proofs import method_steps
from .witnesses import witness_text


def verdict_list(results: Collection[Result]) -> str:
    """A line a claim and a count. A verdict that is not the one on record comes with its steps."""
    width = max(len(result.claim.id) for result in results)
    lines = []
    for result in results:
        notes = [result.erratum_kind and f"erratum: {result.erratum_kind}", witness_text(result)]
        if result.verdict is Verdict.REFUTED and result.evidence.rests_on_words:
            notes.append("through a step in words")
        if result.trial and result.trial.is_unmet:
            notes.append("NO SEEDED POINT MEETS ITS HYPOTHESES")
        if not result.as_recorded:
            notes.insert(0, f"ON RECORD: {result.claim.on_record}")
        note = "; ".join(filter(None, notes))
        lines.append(
            f"{result.claim.id:{width}}  {result.verdict:10} {result.seconds:6.2f} s  {note}"
        )
        lines += [] if result.as_recorded else text_lines(method_steps(result.evidence.steps))
    counts = Counter(result.verdict for result in results)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    changed = sum(not result.as_recorded for result in results)
    outcome = f"Not as on record: {changed}." if changed else "Every verdict is the one on record."
    return "\n".join([*map(str.rstrip, lines), "", f"{tally}. {outcome}"])
