"""What `replay` found, for the terminal and as rows of JSON."""

from typing import Any

from ...checks.checker.language.printing import typed
from ...checks.claims.replaying import Replay
from ...checks.notation.exact_values import exact_values

LONGEST_FAILURE = 400


def replay_row(replayed: Replay) -> dict[str, Any]:
    path, theorem, failure, grounds = replayed
    if theorem is None:
        return {"file": str(path), "holds": False, "failure": failure}
    point = exact_values(theorem.point)
    return {
        "file": str(path),
        "holds": True,
        "claim": typed(theorem.statement.claim),
        "where": [typed(condition) for condition in theorem.statement.given],
        "verdict": theorem.verdict,
        "conditional": replayed.is_conditional,
        "witness": point if theorem.verdict == "refuted" else None,
        "assumes": [
            {"name": name, "kind": kind, "statement": typed(formula), "grounds": ground}
            for (name, kind, formula), ground in zip(theorem.premises, grounds, strict=True)
        ],
    }


def replay_text(replayed: Replay) -> str:
    row = replay_row(replayed)
    if not row["holds"]:
        why = row["failure"][:LONGEST_FAILURE] + " ..." * (len(row["failure"]) > LONGEST_FAILURE)
        return f"{row['file']}: the proof does not establish its statement\n  {_printable(why)}"
    verdict = (
        row["verdict"] + " only if what it assumes without grounds is true" * row["conditional"]
    )
    lines = [
        f"Claim: {row['claim']}" + f", where {' and '.join(row['where'])}" * bool(row["where"])
    ]
    if row["witness"]:
        lines += [f"It fails at {', '.join(map(' = '.join, row['witness'].items()))}."]
    lines += [_assumed(**premise) for premise in row["assumes"]] or ["It assumes nothing."]
    return "\n  ".join([f"{row['file']}: {verdict}", *map(_printable, lines)])


def _assumed(name: str, kind: str, statement: str, grounds: str | None) -> str:
    if grounds is None:
        return f"It assumes without grounds {name} ({kind}): {statement}"
    return f"It assumes {name} ({kind}), from {'the library' if grounds == 'library' else grounds}."


def _printable(line: str) -> str:
    """A file's text must not start a line of its own, or steer the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)
