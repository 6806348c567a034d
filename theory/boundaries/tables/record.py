r"""What a table and its rows hold. Text has LaTeX between \( and \)."""

from dataclasses import dataclass

from sympy import Basic, Expr, symbols

from ...core.estimator import Estimator
from ...core.exceptions import unknown_name
from ...core.formula import Formula

alpha, beta, nu, n, x = symbols("alpha beta nu n x", real=True)


@dataclass(frozen=True)
class Guarantee:
    """A signal, with its lower-order terms, and the errors that it guarantees.

    Attributes
    ----------
    condition
        What a database's correlations must meet for it; empty if nothing.
    """

    signal: str
    errors: str
    condition: str = ""


@dataclass(frozen=True)
class Row:
    """One line of a table, or one cell where the dissertation prints a grid.

    Attributes
    ----------
    id
        The id of the claim that states the row as printed.
    estimator
        None for a converse, which holds for every estimator.
    piece
        The form of the boundary, or the sizes that the row is for.
    formula
        The table's entry.
    range
        The conditions on β, α, ν or x under which it applies; all must hold.
    boundary, exponent
        x(β) and β(x) to leading order. A vertical piece has no β(x), a row for exact or
        almost-exact alignment has only its x, and a finite-size row has neither.
    bound
        For a finite-size row: its entry as a formula in n, extra and x.
    tight
        For a converse: where it equals the boundary of maximum likelihood.
    printed
        What the dissertation prints, if the entry corrects it.
    """

    id: str
    estimator: Estimator | None
    piece: str
    formula: Expr
    range: tuple[Basic, ...]
    guarantees: tuple[Guarantee, ...]
    boundary: Expr | None = None
    exponent: Expr | None = None
    bound: Formula | None = None
    tight: tuple[Basic, ...] = ()
    printed: str = ""

    @property
    def claim(self) -> str:
        """The id of the claim that states the row as it stands here."""
        return f"{self.id}/corrected" if self.printed else self.id


@dataclass(frozen=True)
class Table:
    """A table of the dissertation.

    Attributes
    ----------
    model
        "planted" or "database".
    heading
        What each row's formula is.
    """

    number: str
    title: str
    model: str
    caption: str
    heading: str
    rows: tuple[Row, ...]

    def row(self, name: str) -> Row:
        """The row whose id ends in that name, such as "max-row-linear"."""
        rows = {row.id.partition("/")[2]: row for row in self.rows}
        if name not in rows:
            raise unknown_name(f"row in Table {self.number} named", name, rows)
        return rows[name]
