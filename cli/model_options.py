"""The MODEL options of `bounds` and `simulate`."""

from collections.abc import Callable
from functools import reduce, wraps
from typing import TYPE_CHECKING, Any

import click

from ..theory.core.exceptions import InputError

if TYPE_CHECKING:
    from ..numerics.models.model import Model

MAX_COMBINATIONS = 100_000

_OPTIONS = [
    click.option("--model", type=click.Choice(["planted", "database"], False), required=True),
    click.option(
        "--n", required=True, metavar="N", help="The number of users to match, such as 1e6."
    ),
    click.option(
        "--extra",
        default="0",
        metavar="S",
        help="The number of further candidates that have no partner.",
    ),
    click.option(
        "--x", metavar="X", help="The signal, as a true pair's information divided by log n."
    ),
    click.option(
        "--information", metavar="ZETA", help="The signal, as a true pair's information in nats."
    ),
    click.option(
        "--rho", metavar="R1,R2,…", help="The signal, as the correlation of each feature."
    ),
    click.option("--dims", metavar="D", help="The number of features of each user in a database."),
]


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the MODEL options, and pass `models`: one for each combination of their comma lists."""

    @wraps(command)
    def with_models(**options: Any) -> None:
        names = ("model", "n", "extra", "x", "information", "rho", "dims")
        models = _models(*(options.pop(name) for name in names))
        command(models=models, **options)

    return reduce(lambda function, option: option(function), reversed(_OPTIONS), with_models)


def _models(
    kind: str,
    n: str,
    extra: str,
    x: str | None,
    information: str | None,
    rho: str | None,
    dims: str | None,
) -> list["Model"]:
    from itertools import product
    from math import prod

    from ..numerics.models.model import database, planted

    if kind == "planted" and dims is not None:
        raise InputError("--dims is for --model database; a planted matching has no features.")
    lists = [[None] if text is None else text.split(",") for text in (extra, dims, x, information)]
    combinations = prod(map(len, [n.split(","), *lists]))
    if combinations > MAX_COMBINATIONS:
        raise InputError(
            f"The comma lists make {combinations:,} combinations, past the limit of "
            f"{MAX_COMBINATIONS:,}. Every value of one list is run with every value of the others."
        )
    correlations = None if rho is None else rho.split(",")
    models = []
    for size, unmatched, features, ratio, nats in product(n.split(","), *lists):
        shared: dict[str, Any] = {"extra": unmatched, "x": ratio, "information": nats}
        if kind == "planted":
            models.append(planted(size, rho=correlations, **shared))
        else:
            models.append(database(size, rho=correlations, dims=features, **shared))
    return models
