"""`alignlimits check`."""

import json
import sys
from pathlib import Path

import click

from ..terminal import echo_json, json_option

EXIT_CODES = {"proved": 0, "refuted": 1, "undecided": 3}


# A claim may begin with a minus sign, and is then no option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("claim")
@click.option(
    "--where", multiple=True, metavar="COND", help="Add a condition, such as '0 < p < 1'."
)
@click.option(
    "--let",
    multiple=True,
    metavar="DEF",
    help="Define your own notation, as in 'h(p) = -p log(p)'.",
)
@click.option(
    "--timeout",
    default=20.0,
    show_default=True,
    help="Give up after searching for this many seconds.",
)
@click.option(
    "--certificate",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the proof or refutation here, for `replay` to check.",
)
@json_option
def command(
    claim: str,
    where: tuple[str, ...],
    let: tuple[str, ...],
    timeout: float,
    certificate: Path | None,
    as_json: bool,
) -> None:
    """Prove or refute a claim about real numbers, typed or pasted as LaTeX.

    For example: check "log(1+x) >= 2x/(2+x)" --where "x >= 0". A claim may hold sums, integrals,
    limits and O(). Exits 0 if it is proved, 1 if it is refuted, and 3 if it is undecided.
    """
    from ...checks.claims.methods import check
    from ...numerics.linking.files.output import atomic_output
    from ...views.text.layout import step_lines

    evidence = check(claim, where, timeout, let=let)
    if certificate and evidence.certificate is None:
        click.echo(f"{certificate} is not written, since the claim is undecided.", err=True)
    elif certificate:
        with atomic_output(certificate) as draft:
            draft.write_text(json.dumps(evidence.certificate, indent=1) + "\n", encoding="utf-8")
    echo, *steps = evidence.steps
    if as_json:
        lines = [f"{line.text} {line.plain}".rstrip() for line in steps]
        found = {"verdict": evidence.verdict, "witness": evidence.witness}
        echo_json(found | {"claim": echo.text, "method": evidence.method, "steps": lines})
    else:
        verdict = f"{evidence.verdict} ({evidence.method})"
        click.echo("\n".join([echo.text, verdict, *step_lines(steps)]))
    sys.exit(EXIT_CODES[evidence.verdict])
