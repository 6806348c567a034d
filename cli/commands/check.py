"""`alignlimits check`."""

import sys

import click

from ..terminal import echo_json, json_option

EXIT_CODES = {"proved": 0, "refuted": 1, "undecided": 3}


# A claim may begin with a minus sign, and is then no option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("claim")
@click.option("--where", multiple=True, metavar="COND", help="A condition, such as '0 < p < 1'.")
@click.option("--timeout", default=20.0, show_default=True, help="Seconds to search for.")
@json_option
def command(claim: str, where: tuple[str, ...], timeout: float, as_json: bool) -> None:
    """Prove or refute an inequality or identity over the reals.

    For example: check "log(1+x) >= 2x/(2+x)" --where "x >= 0". Exits 0 if the claim is proved, 1 if
    it is refuted, and 3 if it is undecided.
    """
    from ...checks.claims.methods import check
    from ...views.text.layout import step_lines

    evidence = check(claim, where, timeout)
    echo, *steps = evidence.steps
    if as_json:
        lines = [f"{line.text} {line.plain}".rstrip() for line in steps]
        found = {"verdict": evidence.verdict, "witness": evidence.witness}
        echo_json(found | {"claim": echo.text, "method": evidence.method, "steps": lines})
    else:
        verdict = f"{evidence.verdict} ({evidence.method})"
        click.echo("\n".join([echo.text, verdict, *step_lines(steps)]))
    sys.exit(EXIT_CODES[evidence.verdict])
