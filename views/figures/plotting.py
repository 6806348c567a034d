"""Drawing a figure on axes, or into a file."""

import re
from collections.abc import Iterable
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...numerics.simulation.figure_points import PointsWanted
from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError, unknown_name
from . import style
from .catalogue import FIGURES, Drawing, Values
from .marks import save_data

if TYPE_CHECKING:
    from ...numerics.simulation.summary import Summary

FORMATS = ("pdf", "svg", "png", "csv")
MAX_CURVES = 20

_RANGES = {"alpha": (0, 100), "z": (1e-4, 1e12), "l": (2, 1e9)}

Parameter = Number | Iterable[Number] | None


def plot(
    number: str,
    ax: Axes | None = None,
    *,
    alpha: Parameter = None,
    z: Parameter = None,
    l: Parameter = None,
    exact: Number | None = None,
    predicted: Number | None = None,
    simulated: Iterable["Summary"] = (),
    seed: int | None = None,
) -> Axes:
    """Draw a figure of the dissertation, such as "3.3", on the given axes or on new ones.

    Parameters
    ----------
    alpha, z, l
        Your own values, in place of the figure's.
    exact
        A size n. Adds points from the exact error laws at that size, or from the bounds on
        maximum likelihood.
    predicted
        A size n. Adds points from the predicted errors of maximum likelihood at that size.
    simulated
        Adds points from these trials, as `sweep` or `load_store` return them.
    seed
        Adds points from a quick simulation with this seed.
    """
    number = str(number).strip().lower().removeprefix("figure").lstrip("- ")
    if number not in FIGURES:
        raise unknown_name("figure", number, FIGURES)
    drawing, wanted = FIGURES[number], PointsWanted(exact, predicted, tuple(simulated), seed)
    if wanted and not drawing.points:
        raise InputError(f"Figure {number} shows no errors, so it takes no points.")
    values = _parameters(number, drawing, {"alpha": alpha, "z": z, "l": l})
    ax = ax or style.new_axes()
    drawing.draw(ax, *([wanted] if drawing.points else []), *values)
    style.legend_below(ax, drawing.legend_columns)
    return ax


def save_figure(
    number: str,
    file: str | Path | IO[bytes],
    format: str | None = None,
    *,
    csv: str | Path | None = None,
    **options: Any,
) -> None:
    """Write a figure in the style of a paper. `options` are those of `plot`.

    The format is PDF, SVG or PNG, by default from the name of the file. The format CSV writes the
    figure's data in its place, and `csv` names a file that gets the data as well.
    """
    format = (format or Path(str(file)).suffix.lstrip(".")).lower()
    if format not in FORMATS:
        raise InputError("The name of a figure's file must end in .pdf, .svg, .png or .csv.")
    if format == "csv" and not isinstance(file, str | Path):
        raise InputError("A figure's data needs the name of a file.")
    with matplotlib.rc_context(style.PAPER):
        figure = Figure(**style.SHEET)
        ax = plot(number, figure.add_subplot(), **options)
        if csv is not None:
            save_data(ax, csv)
        if format == "csv":
            save_data(ax, str(file))
            return
        # With no date in it, the same figure is the same file.
        undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
        picture = BytesIO()
        figure.savefig(picture, format=format, metadata=undated.get(format), bbox_inches="tight")
    content = _compact(picture.getvalue()) if format == "svg" else picture.getvalue()
    if isinstance(file, str | PathLike):
        Path(file).write_bytes(content)
    else:
        file.write(content)


def _compact(svg: bytes) -> bytes:
    """The SVG with its outlines to a hundredth of a point, where Matplotlib writes a millionth."""

    def shorten(outline: re.Match[bytes]) -> bytes:
        return b" ".join(re.sub(rb"(\.\d\d)\d+", rb"\1", outline[0]).split())

    return re.sub(rb'(?<= )d="[^"]*"', shorten, svg)


def _parameters(
    number: str, drawing: Drawing, given: dict[str, Parameter]
) -> list[Values | float | None]:
    chosen = dict(drawing.defaults)
    for name, value in given.items():
        if value is None:
            continue
        if name not in chosen:
            takes = " and ".join(chosen) or "no parameter"
            raise InputError(f"Figure {number} has no {name}; it takes {takes}.")
        items = value if np.iterable(value) and not isinstance(value, str) else [value]
        values = tuple(_checked(name, item) for item in items)
        several = isinstance(chosen[name], tuple)
        if not 1 <= len(values) <= (MAX_CURVES if several else 1):
            count = f"1 to {MAX_CURVES} values" if several else "one value"
            raise InputError(f"Figure {number} takes {count} of {name}, not {len(values)}.")
        chosen[name] = values if several else values[0]
    return list(chosen.values())


def _checked(name: str, value: Any) -> float:
    (low, high), number = _RANGES[name], exact(value)
    if not low <= float(number) <= high or (name == "l" and not number.is_Integer):
        kind = "a whole number" if name == "l" else "a number"
        raise InputError(
            f"In a figure, {name} must be {kind} from {low:g} to {high:g}, not {value}."
        )
    return float(number)
