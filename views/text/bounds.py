"""What is known of a model's errors, as text and as rows of JSON."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from textwrap import fill

from ...numerics.analysis.bounds import Bound, Kind
from ...numerics.models.model import Model
from ...theory.core.estimator import Estimator

_WIDTH = 88


def bounds_rows(
    model: Model, bounds: Sequence[Bound], regimes: Mapping[Estimator, str]
) -> list[dict[str, object]]:
    """The rows of `alignlimits bounds --json`. `errors` is text, since a float may not hold it."""
    return [
        {
            "estimator": bound.estimator,
            "kind": bound.kind,
            "claim": bound.claim,
            "log10_errors": bound.log10_errors,
            "errors": f"{bound.errors:g}",
            "regime": regimes[bound.estimator],
            "n": model.n,
            "extra": model.extra,
            "dims": model.dims or None,
            "x": float(model.x),
        }
        for bound in bounds
    ]


def bounds_text(model: Model, bounds: Sequence[Bound], regimes: Mapping[Estimator, str]) -> str:
    """A heading for the model, then each estimator's regime and bounds."""
    sizes = {"n": model.n, "extra": model.extra, "dims": model.dims}
    facts = [
        f"{name} = {Decimal(size).normalize():.6g}" if size >= 10**6 else f"{name} = {size}"
        for name, size in sizes.items()
        if size
    ]
    facts += [f"x = {float(model.x):.6g}", f"information = {float(model.information):.6g} nats"]
    lines = [f"Expected errors of the {model.kind} model, {', '.join(facts)}"]
    width = max(len(f"{bound.errors:g}") for bound in bounds)
    for estimator, words in regimes.items():
        own = [bound for bound in bounds if bound.estimator is estimator]
        lines += ["", estimator, fill(words, _WIDTH, initial_indent="  ", subsequent_indent="  ")]
        if all(bound.kind is Kind.LOWER for bound in own):
            lines.append("  No upper bound but n holds here; `alignlimits simulate` measures it.")
        for bound in own:
            note = "  (more than n)" if bound.errors > model.n else ""
            lines.append(f"  {bound.kind}  {bound.errors:<{width}g}  {bound.claim}{note}")
    return "\n".join(lines)
