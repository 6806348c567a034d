import pytest

from alignlimits.checks import check


@pytest.mark.parametrize(
    ("claim", "where", "point"),
    [
        ("x/x = 1", "x >= 0", "x = 0"),
        ("log(x) - log(x) = 0", "x >= 0", "x = 0"),
        ("0 * log(x) = 0", "x >= 0", "x = 0"),
        ("1/(1/x) = x", "x >= 0", "x = 0"),
        ("x^0 = 1", "x >= 0", "x = 0"),
        ("x^x > 0", "x >= 0", "x = 0"),
        ("sqrt(x)^2 = x", "x < 0", "x = -1"),
        ("x^(1/3) <= 0", "x < 0", "x = -1"),
        ("p log(p) <= 0", "0 <= p <= 1", "p = 0"),
        ("tan(x) cos(x) = sin(x)", "0 < x < 2", "x = pi/2"),
        ("1/(x^2 - 2)^2 > 0", "x > 0", "x = sqrt(2)"),
        ("1/x > 0 or 1/x <= 0", "x >= 0", "x = 0"),
    ],
)
def test_a_point_with_no_value_is_named(claim, where, point):
    evidence = check(claim, where)
    assert (evidence.verdict, evidence.method) == ("undecided", "undefined")
    assert f"not defined at {point}:" in evidence.steps[1].text


def test_a_pole_with_no_closed_form_is_not_overlooked():
    assert check("1/(exp(x) - x - 2)^2 > 0", timeout=2).verdict == "undecided"


@pytest.mark.parametrize("claim", ["sign(1/({})) > 2", "({})^0 > 2"])
def test_a_point_that_may_have_no_value_is_no_witness(claim):
    hidden_zero = "2 cos(pi/5) - (1 + sqrt(5))/2"
    assert check(claim.format(hidden_zero)).verdict == "undecided"


def test_a_counterexample_counts_for_more_than_a_hole():
    assert check("p log(p) >= 0", "0 <= p <= 1").verdict == "refuted"


@pytest.mark.parametrize(
    "where", ["1 < x < 0", "x^2 < 0", "exp(x) < x", "x < y < x", "0 < x < 1, x in integers"]
)
def test_an_empty_domain_is_reported(where):
    evidence = check("x = x", where)
    assert (evidence.verdict, evidence.method) == ("undecided", "empty domain")


def test_a_condition_is_false_where_it_has_no_value():
    assert check("x > 0", "log(x) < 1").verdict == "proved"


def test_a_condition_that_cannot_be_solved_still_narrows_the_domain():
    assert check("x < 0.45", "exp(x) + x < 2, 0 < x < 1").verdict == "proved"
    assert check("x < 0.43", "exp(x) + x < 2, 0 < x < 1").verdict == "refuted"


def test_integers():
    assert check("n^2 >= n", "n in integers").verdict == "proved"
    assert check("2^n >= n^2", "n in integers, n >= 0").witness == {"n": "3"}
    assert check("n < 0", "n in integers, n > exp(1000)", timeout=2).verdict != "proved"


def test_floors():
    assert check("x - 1 < floor(x) <= x <= ceil(x)").verdict == "proved"
    assert check("floor(2x) = 2 floor(x)", "0 < x < 3").verdict == "refuted"


def test_a_variable_is_never_confused_with_one_that_a_floor_adds():
    assert check("floor(rounding1) = 0 or floor(rounding1) = rounding1").verdict == "refuted"
