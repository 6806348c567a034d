"""What is known of a model's errors, as text and as rows of JSON."""

from collections.abc import Sequence
from decimal import Decimal
from textwrap import fill

from ...numerics.analysis.bounds import Kind
from ...numerics.analysis.outlook import Outlook
from ...numerics.models.model import Model
from ...theory.core.estimator import Estimator

_WIDTH = 88
_BAYES = (
    "It errs no more than maximum likelihood. It may leave a user unmatched for half an error, so "
    "each lower bound here is half of the one that is named (finite-size/bayes)."
)


def bounds_rows(model: Model, outlooks: Sequence[Outlook]) -> list[dict[str, object]]:
    """The rows of `alignlimits bounds --json`. `errors` is text, since a float may not hold it."""
    return [
        {
            "estimator": row.estimator,
            "kind": row.kind,
            "claim": row.claim,
            "log10_errors": row.log10_errors,
            "errors": f"{row.errors:g}",
            "regime": str(outlook.regime),
            "n": model.n,
            "extra": model.extra,
            "dims": model.dims or None,
            "x": float(model.x),
        }
        for outlook in outlooks
        for row in outlook.rows
    ]


def bounds_text(model: Model, outlooks: Sequence[Outlook]) -> str:
    """A heading for the model, then each estimator's regime and rows."""
    sizes = {"n": model.n, "extra": model.extra, "dims": model.dims}
    facts = [
        f"{name} = {Decimal(size).normalize():.6g}" if size >= 10**6 else f"{name} = {size}"
        for name, size in sizes.items()
        if size
    ]
    facts += [f"x = {float(model.x):.6g}", f"information = {float(model.information):.6g} nats"]
    lines = [f"Expected errors of the {model.kind} model, {', '.join(facts)}"]
    rows = [row for outlook in outlooks for row in outlook.rows]
    kinds = max((len(row.kind) for row in rows), default=0)
    width = max((len(f"{row.errors:g}") for row in rows), default=0)
    for outlook in outlooks:
        lines += ["", outlook.estimator, *map(_paragraph, _remarks(outlook))]
        for row in outlook.rows:
            note = "  (more than n)" if row.errors > model.n else ""
            note = "  (not a bound)" if row.kind is Kind.PREDICTED else note
            lines.append(f"  {row.kind:<{kinds}}  {row.errors:<{width}g}  {row.claim}{note}")
    return "\n".join(lines)


def _remarks(outlook: Outlook) -> list[str]:
    remarks = [str(outlook.regime), *[_BAYES] * (outlook.estimator is Estimator.BAYES)]
    if not any(row.kind in (Kind.UPPER, Kind.EXACT) for row in outlook.rows):
        remarks.append("No upper bound but n holds here; `alignlimits simulate` measures it.")
    return remarks


def _paragraph(words: str) -> str:
    return fill(words, _WIDTH, initial_indent="  ", subsequent_indent="  ")
