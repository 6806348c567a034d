"""`alignlimits bounds`."""

from typing import TYPE_CHECKING

import click

from ..model_options import model_options
from ..terminal import echo_json, json_option

if TYPE_CHECKING:
    from ...numerics.models.model import Model


@click.command()
@model_options
@click.option(
    "--estimator",
    "names",
    metavar="E,…",
    help="Any of threshold, max-row, max-likelihood and bayes.  [default: the first three]",
)
@click.option(
    "--digits",
    type=int,
    default=8,
    show_default=True,
    help="The number of significant digits to print.",
)
@json_option
def command(models: list["Model"], names: str | None, digits: int, as_json: bool) -> None:
    """Give the expected errors of each estimator: exact values, and upper and lower bounds.

    For maximum likelihood on a planted matching there is also a prediction, which is not a bound.
    Each line names the claim that supports it; `alignlimits show` prints that claim.
    """
    from ...numerics.analysis.outlook import outlook
    from ...theory.core.estimator import CLASSICAL, Estimator
    from ...views.text.bounds import bounds_rows, bounds_text

    estimators = dict.fromkeys(map(Estimator, names.split(",")) if names else CLASSICAL)
    answers = [(model, [outlook(model, name, digits) for name in estimators]) for model in models]
    if as_json:
        echo_json([row for answer in answers for row in bounds_rows(*answer)])
    else:
        click.echo("\n\n".join(bounds_text(*answer) for answer in answers))
