"""A column of text as the numbers, dates or categories that it spells."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd

from .faults import FaultLog, Row

MISSING = ("", ".", "-", "–", "—", "?", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none")
_PLAIN = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_NUMBER = {
    mark: rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
    r"(?:e[+-]?\d+)?%?"
    for mark, group in (".,", ",.")
}
_DATE = r"\d{1,4}[-/. ]+(?:\d{1,2}|[a-z]{3,9})[-/., ]+\d{1,4}|[a-z]{3,9}\.? \d{1,2},? \d{4}"
_TIME = r"(?:[ t,]+\d{1,2}:\d\d.*)?"
_PROBED = 1000


@dataclass(frozen=True)
class Spelling:
    """What the user has said about how a file's cells are written."""

    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()


@dataclass
class ColumnParser:
    """Parses the columns of one file, each a Series of text that is indexed by row number.

    A column that can be read in two ways, such as `1,234` or `01/02/2024`, follows the file's
    other columns. So `parse` returns every reading, and `settle` chooses once all are parsed.
    """

    log: FaultLog
    spelling: Spelling
    _certain: set[str] = field(default_factory=set)

    def filled(self, cells: pd.Series) -> pd.Series:
        """The cells that are not missing."""
        missing = [*MISSING, *(text.strip().lower() for text in self.spelling.missing)]
        return cells[~cells.str.lower().isin(missing)]

    def parse(self, cells: pd.Series) -> dict[str, pd.Series]:
        """The readings that fit the most cells, by the name of the convention that each follows."""
        cells = self.filled(cells)
        text = cells.str.lower()
        if 2 * text[:_PROBED].str.fullmatch(f"(?:{_DATE}){_TIME}").sum() > len(text[:_PROBED]):
            readings = _dates(text, self.spelling.day_first)
        else:
            readings = _numbers(text, self.spelling.decimal)
        most = max(values.count() for values in readings.values())
        if 2 * most <= len(cells):
            return {"": cells if len(cells) else cells.astype(float)}
        readings = {name: values for name, values in readings.items() if values.count() == most}
        first, *others = readings.values()
        if not others:
            self._certain.update(readings)
        if not all(first.equals(other) for other in others):
            return readings
        if first.dtype.kind == "M":
            if unread := cells[first.isna()].tolist():
                self.log.note(
                    f"in column {cells.name!r}, cells that are not dates are read as missing: "
                    f"{len(unread):,}, such as {unread[0]!r}."
                )
            return {"": first}
        for number, cell in cells[~np.isfinite(first)].items():
            self.log.fault(
                f"{cell!r} is not a finite number, as most of this column is. Correct it, name it "
                "with --missing, or name the column with --categories or --ignore.",
                Row(number, []),
                str(cells.name),
            )
        return {"": first}

    def settle(self, cells: pd.Series, readings: dict[str, pd.Series], point: bool) -> pd.Series:
        """The one reading. With `point`, a lone point marks decimals unless a comma does."""
        first, *others = readings.values()
        if not others:
            return first
        if len(certain := self._certain & set(readings)) == 1:
            return readings[certain.pop()]
        number = first.index[first.ne(others[0])][0]
        if "." not in readings:
            doubt = "may begin with the day or the month. Pass --day-first or --month-first."
        elif point and not cells.str.contains(",").any():
            return readings["."]
        else:
            doubt = "may mark decimals or thousands. Pass --decimal with the decimal mark."
        self.log.fault(f"{cells[number]!r} {doubt}", Row(number, []), str(cells.name))
        return first


def _numbers(text: pd.Series, decimal: str | None) -> dict[str, pd.Series]:
    """The column under each decimal mark, with NaN where a cell is no number."""
    if decimal != "," and text.str.fullmatch(_PLAIN).all():
        # Most columns end here, unless every point could separate thousands.
        points = text[text.str.contains(".", regex=False)]
        if len(points) and not points[:_PROBED].str.fullmatch(_NUMBER[","]).all():
            return {".": _floats(text)}
    text = text.str.normalize("NFKC").replace({"true": "1", "false": "0"})
    for old, new in ("−", "-"), ("’", " "), (" ?[$€£¥] ?", ""), (" %", "%"):
        text = text.str.replace(old, new, regex=True)
    text = text.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    readings = {}
    for mark in decimal or ".,":
        digits = text.where(text.str.fullmatch(_NUMBER[mark]))
        digits = digits.str.replace(f"[^0-9e+{mark}-]", "", regex=True).str.replace(",", ".")
        readings[mark] = _floats(digits) / np.where(text.str.endswith("%"), 100, 1)
    return readings


def _floats(text: pd.Series) -> pd.Series:
    return text.astype("float64[pyarrow]").astype(float)


def _dates(text: pd.Series, day_first: bool | None) -> dict[str, pd.Series]:
    """The column with days first and with months first, with NaT where a cell is no date."""
    clock = text.str.extract(r"(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?")
    hours, minutes, seconds = (clock[part].fillna("0").astype(float) for part in range(3))
    hours = hours.where(clock[3].isna(), hours % 12 + 12 * clock[3].isin(["pm"]))
    time = pd.to_timedelta(3600 * hours + 60 * minutes + seconds, unit="s").dt.as_unit("us")
    days = text.str.replace(f"{_TIME}$", "", regex=True).str.replace("[-/., ]+", " ", regex=True)
    days = days.str.replace(r"([a-z]{3})[a-z]+", r"\1", regex=True)
    readings = {}
    for order in {None: ["%d %m", "%m %d"], True: ["%d %m"], False: ["%m %d"]}[day_first]:
        dates = pd.Series(pd.NaT, text.index, "datetime64[us]")
        starts = product((order, "%d %b", "%b %d"), ("%Y", "%y"))
        for layout in "%Y %m %d", "%Y %b %d", *map(" ".join, starts):
            found = pd.to_datetime(days[dates.isna()], format=layout, errors="coerce")
            dates = dates.fillna(found.dt.as_unit("us"))
        readings[order] = dates + time
    return readings
