"""`alignlimits eval`."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...theory.core.exceptions import InputError

if TYPE_CHECKING:
    from ...theory.core.formula import Formula

_MATRIX_SECONDS = 60
_MATRICES = {
    "P": "The matrix P(Θ, ρ) of Lemma 12 and its determinant, factored. Entries may be formulas.",
    "R": "The generating function R(Θ) of one feature, factored. Entries may be formulas.",
}


@click.command()
@click.argument("name", required=False)
@click.argument("assignments", nargs=-1, metavar="[KEY=VALUE]...")
@click.option(
    "--digits",
    default=15,
    show_default=True,
    help="The number of significant digits to print. All of them are right.",
)
@click.option(
    "--claims",
    "file",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE.py",
    help="Find your own formulas in this file too. The file is run as Python.",
)
@click.option("--csv", type=click.Path(path_type=Path), help="Write the values to this CSV file.")
def command(
    name: str | None, assignments: tuple[str, ...], digits: int, file: str | None, csv: Path | None
) -> None:
    """Print a formula's value, or list the formulas.

    Decimals and fractions are read exactly: eval h l=3 x=1.5 z=1/4. Lists and ranges give a table
    in CSV: eval h l=2,3 x=1:2:0.25 z=1. The names P and R take a matrix: eval R theta="1-t, t; t,
    1-t". `alignlimits show NAME` gives a formula with its domain.
    """
    from ...numerics.evaluation.digits import evaluate
    from ...theory.catalogue import find_formula, formulas

    own, values = _own_formulas(file), _assigned(assignments)
    if name is None:
        for formula in (own if file else formulas()).values():
            _echo_entry(formula.name, map(str, formula.arguments), formula.summary)
        for letter, summary in ({} if file else _MATRICES).items():
            _echo_entry(letter, ("theta", "rho"), summary)
    elif name.upper() in _MATRICES and name.lower() not in own:
        if csv:
            raise InputError(f"{name} is a formula in its entries, and has no table for --csv.")
        click.echo(_of_matrix(name.upper(), values, digits))
    else:
        formula = find_formula(name, own)
        formula.bind(values)  # so that digits=5 is an unknown key, not the option
        if csv or any(mark in value for value in values.values() for mark in ",:"):
            _write_table(formula, values, digits, csv, file)
        else:
            click.echo(_shown(evaluate(formula, digits=digits, **values)))


def _own_formulas(file: str | None) -> dict[str, "Formula"]:
    if file is None:
        return {}
    import sys
    from contextlib import redirect_stdout

    from ...checks.claims.user_file import own_formulas, run_file

    with redirect_stdout(sys.stderr):  # What the file prints must not end up inside a table.
        found = own_formulas(run_file(file))
    if not found:
        raise InputError(f"{file} declares no formula.")
    return found


def _assigned(assignments: Iterable[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"{assignment!r} is not of the form key=value.")
        if key in values:
            raise InputError(f"{key} is given twice.")
        values[key] = value
    return values


def _echo_entry(name: str, keys: Iterable[str], summary: str) -> None:
    click.echo(" ".join([name, *(f"{key}=" for key in keys)]))
    click.echo(click.wrap_text(summary, 100, "    ", "    "))


def _of_matrix(name: str, values: dict[str, str], digits: int) -> str:
    from ...numerics.runtime.processes import TimeLimitError, within
    from ...views.text.generating_function import generating_function_text, precision_text

    if "theta" not in values or set(values) - {"theta", "rho"}:
        raise InputError(f'{name} takes theta=, such as theta="[[1/2, t]]", and perhaps rho=.')
    describe = precision_text if name == "P" else generating_function_text
    try:
        return within(_MATRIX_SECONDS, describe, values["theta"], values.get("rho", "rho"), digits)
    except TimeLimitError:
        raise InputError(f"Factoring is past its limit of {_MATRIX_SECONDS} seconds.") from None


def _write_table(
    formula: "Formula", typed: dict[str, str], digits: int, csv: Path | None, file: str | None
) -> None:
    from ...numerics.evaluation.digits import check_digits, to_digits
    from ...numerics.evaluation.grids import evaluate_grid, read_grid
    from ...numerics.linking.files.output import atomic_output, write_csv

    check_digits(digits)
    grid, header, outside = read_grid(typed), [*typed, "value"], []
    cells = {
        value: str(value) if value.is_Integer else _trimmed(to_digits(value, max(digits, 15)))
        for values in grid.values()
        for value in values
    }

    def rows() -> Iterator[list[str]]:
        for point, value in evaluate_grid(formula, grid, digits):
            outside.extend([point] * (value is None))
            yield [*(cells[each] for each in point), "" if value is None else _shown(value)]

    if csv is None:  # No cell needs quoting: each is a number, or a Python name.
        click.echo("\n".join(map(",".join, [header, *rows()])))
    else:
        with atomic_output(csv, inputs=[Path(file) if file else None]) as draft:
            write_csv(draft, header, rows())
    if outside:
        click.echo(f"Points outside the domain, left empty: {len(outside)}.", err=True)


def _trimmed(value: Decimal) -> str:
    number, marker, exponent = f"{value:g}".partition("e")
    return (number.rstrip("0").rstrip(".") if "." in number else number) + marker + exponent


def _shown(value: Decimal) -> str:
    return f"{value if value.is_finite() else float(value):g}"
