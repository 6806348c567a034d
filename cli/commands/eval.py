"""`alignlimits eval`."""

import click

from ...theory.core.exceptions import InputError


@click.command()
@click.argument("name", required=False)
@click.argument("assignments", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--digits", default=15, show_default=True, help="Significant digits, all right.")
def command(name: str | None, assignments: tuple[str, ...], digits: int) -> None:
    """Print a formula's value, or list the formulas.

    Decimals and fractions are read exactly: eval h l=3 x=1.5 z=1/4.
    `alignlimits show NAME` gives a formula with its domain.
    """
    from ...numerics.evaluation.digits import evaluate
    from ...theory.catalogue import find_formula, formulas

    if name is None:
        for formula in formulas().values():
            click.echo(" ".join([formula.name, *(f"{key}=" for key in formula.arguments)]))
            click.echo(click.wrap_text(formula.summary, 100, "    ", "    "))
        return
    formula = find_formula(name)
    values: dict[str, str] = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"{assignment!r} is not of the form key=value.")
        if key in values:
            raise InputError(f"{key} is given twice.")
        values[key] = value
    formula.bind(values)  # so that digits=5 is an unknown key, not the option
    value = evaluate(formula, digits=digits, **values)
    click.echo(f"{value if value.is_finite() else float(value):g}")
