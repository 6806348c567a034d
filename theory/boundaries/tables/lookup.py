"""The tables by number."""

from ...core.exceptions import unknown_name
from .error_bounds import finite_size_rows
from .partial_recovery import balanced_rows, converse_rows, unbalanced_rows
from .record import Table
from .recovery import almost_exact_rows, exact_rows

TABLE_NUMBERS = ("3.1", "3.2", "3.3", "3.4", "3.5", "3.6", "4.1", "4.2", "4.3", "4.4", "4.5")

_ALPHA = (
    r"There are \(n\) users and \(|\mathcal{V}| = n + n^\alpha\) candidates (\(\alpha\) bounded)"
)
_CONDITIONS = (
    r" Condition 4 is \(\rho_{\max} = o(1)\), and Condition 5 is used as "
    r"\(\rho_{\max}^2 = o(1/\log n)\). By Gallager's bound, maximum row estimation needs neither."
)


def table(number: str) -> Table:
    """A table of the dissertation, by its number.

    >>> table("3.3").row("max-row-linear").formula
    2*beta + 2
    """
    number = str(number).strip().lower().removeprefix("table").lstrip("- ")
    if number not in TABLE_NUMBERS:
        raise unknown_name("table", number, TABLE_NUMBERS)
    database, heading = number.startswith("4"), r"\(c\)"
    match number[-1]:
        case "1":
            title, rows = "Almost-exact alignment", almost_exact_rows(number, database)
            caption = rf"Signals that suffice for \(o(n)\) expected errors. {_ALPHA}."
        case "2":
            title, rows = "Exact alignment", exact_rows(number, database)
            caption = (
                rf"Signals that suffice for \(o(1)\) expected errors. {_ALPHA}, "
                r"or \(n\) candidates and \(\alpha = 0\)."
            )
        case "3":
            title, rows = "Expected errors, balanced", balanced_rows(number, database)
            caption = (
                r"Signals that bound the expected errors, with \(n\) users and \(n\) candidates."
            )
        case "4":
            title, rows = "Expected errors, unbalanced", unbalanced_rows(number, database)
            caption = (
                rf"Signals that bound the expected errors. {_ALPHA}, and "
                r"\(|\mathcal{V}| = n^\nu\), so that \(\nu\) tends to \(\max(\alpha, 1)\)."
            )
            if not database:
                caption += r" The elliptic row also has \(\beta = 1 - \alpha\), as in Table 4.4."
        case "5":
            title, rows, heading = (
                "Expected errors at a finite size",
                finite_size_rows(number),
                r"\(b\)",
            )
            caption = (
                r"Bounds on the log of the expected errors of \(n\) users among \(n + s = n^\nu\) "
                r"candidates, with \(\varepsilon = n^{1 - x/2}\). The threshold is \(\nu \log n\)."
            )
        case _:
            title, rows = "Necessary conditions", converse_rows(number)
            caption = f"Signals at which every estimator errs. {_ALPHA}."
    if any(guarantee.condition for row in rows for guarantee in row.guarantees):
        caption += _CONDITIONS
    return Table(
        number, title, "database" if database else "planted", caption, heading, tuple(rows)
    )
