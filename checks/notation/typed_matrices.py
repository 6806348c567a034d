"""A matrix as a person types it, with a formula in each entry."""

import re

import sympy

from ...theory.core.exceptions import InputError
from .sympy_forms import as_sympy
from .typed_claims import read_expression


def read_matrix(text: str) -> sympy.Matrix:
    """A matrix written as a list of rows, or with semicolons between its rows.

    >>> read_matrix("[[1 - t, t], [0, 1/2]]") == read_matrix("1 - t, t; 0, 0.5")
    True
    """
    rows = re.sub(r"\]\s*,?\s*\[", ";", text).strip().strip("[] \n").split(";")
    table = [[read_entry(entry) for entry in _entries(row)] for row in rows]
    if len(set(map(len, table))) > 1:
        raise InputError("The rows of the matrix differ in length.")
    return sympy.Matrix(table)


def read_entry(text: str) -> sympy.Expr:
    """One typed number or formula."""
    if not text.strip():
        raise InputError("An entry is empty. Write a matrix like [[1/2, t], [t, 1/2]].")
    return as_sympy(read_expression(text), evaluate=True)


def _entries(row: str) -> list[str]:
    """The pieces between commas, except for commas between a function's arguments."""
    entries = [""]
    for piece in row.split(","):
        entries[-1] += piece
        if entries[-1].count("(") > entries[-1].count(")"):
            entries[-1] += ","
        else:
            entries.append("")
    return entries if entries[-1] else entries[:-1]
