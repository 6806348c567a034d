import pytest
from sympy import Symbol

from alignlimits.checks import Erratum, at_points, claim, conjunction, holds, verify
from alignlimits.checks.claims.collection import claims_among
from alignlimits.checks.claims.standing import standing

x = Symbol("x", real=True)

METHODS = {
    "proved": lambda: holds(x**2 >= 0),
    "checked": lambda: at_points(x > 0, [{x: 1}]),
    "refuted": lambda: at_points(x > 0, [{x: -1}]),
}


@pytest.mark.parametrize(
    ("printed", "corrected", "expected"),
    [
        ("refuted", "proved", "survives as corrected (proved)"),
        ("refuted", "checked", "survives as corrected (checked)"),
        ("checked", "proved", "survives as corrected (proved)"),
        ("proved", "proved", "survives as printed (proved)"),
        ("proved", "refuted", "survives as printed (proved)"),
        ("refuted", "refuted", "refuted"),
    ],
)
def test_a_result_stands_by_its_parts_and_their_corrections(printed, corrected, expected):
    erratum = Erratum("false", "It is wrong.", correction="a/2/corrected")
    ledger = [
        conjunction("a", "Both.", ["a/1", "a/2"]),
        claim("a/1", "One.")(METHODS["proved"]),
        claim("a/2", "Two.", erratum=erratum)(METHODS[printed]),
        claim("a/2/corrected", "Two, corrected.")(METHODS[corrected]),
    ]
    assert str(standing("a", verify(claims=claims_among(ledger), workers=1))) == expected
