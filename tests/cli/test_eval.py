import pytest
import sympy

from alignlimits.numerics import evaluate, evaluate_generating_function
from alignlimits.theory import InputError, formula
from alignlimits.views.text.generating_function import generating_function_text, precision_text

FILE = """
from sympy import log
from alignlimits.theory import find_formula, formula

print("loading")
imported = find_formula("h")

@formula(domain=lambda p: [p > 0, p < 1])
def binary_entropy(p):
    "The entropy of a coin, in nats."
    return -p * log(p) - (1 - p) * log(1 - p)
"""


def test_a_file_s_formulas_are_listed_and_evaluated(alignlimits, tmp_path):
    (file := tmp_path / "mine.py").write_text(FILE)
    listing = alignlimits("eval", "--claims", file).stdout
    assert listing == "binary-entropy p=\n    The entropy of a coin, in nats.\n"
    run = alignlimits("eval", "binary-entropy", "p=0:0.5:1/4", "--claims", file, "--digits", 4)
    assert run.stdout == "p,value\n0,\n0.25,0.5623\n0.5,0.6931\n" and "empty: 1" in run.stderr


def test_a_grid_goes_to_a_file_with_all_its_digits(alignlimits, tmp_path):
    file = tmp_path / "grid.csv"
    alignlimits("eval", "h", "l=2,3", "x=1,1.5", "z=1", "--digits", 20, "--csv", file)
    lines = file.read_text().splitlines()
    assert len(lines) == 5 and lines[-1] == f"3,1.5,1,{evaluate('h', l=3, x=1.5, z=1, digits=20)}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("h l=2 x=1:2 z=1", "FIRST:LAST:STEP"),
        ("h l=2 x=2:1:1 z=1", "FIRST:LAST:STEP"),
        ("h l=2 x=1:2:1e-30 z=1", "past the limit"),
        ("R rho=1/2", "takes theta="),
    ],
)
def test_bad_input(alignlimits, arguments, cause):
    run = alignlimits("eval", *arguments.split())
    assert run.exit_code == 2 and cause in run.stderr


def test_a_bare_formula_keeps_decimals_exact():
    @formula
    def tenth(x):
        return 0.1 * x

    assert tenth(3) == sympy.Rational(3, 10) and str(evaluate(tenth, x=3, digits=25))[-3:] == "000"


@pytest.mark.parametrize(
    ("build", "domain", "cause"),
    [
        (lambda x: float(x), None, "SymPy"),
        (lambda x: x * sympy.Symbol("y"), None, "not among its arguments"),
        (lambda x: 1 / x, lambda x: [x != 0], "Ne"),
        (lambda x: x, lambda x: [0 < x < 1], "SymPy"),
    ],
)
def test_a_faulty_formula_is_refused(build, domain, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(formula("mine", domain=domain)(build), x=0.5)


def test_r_of_a_typed_matrix_agrees_with_its_numerical_value(alignlimits):
    run = alignlimits("eval", "R", "theta=[[0.3, 1/2], [max(0, 1/5), 0]]", "rho=0.6", "--digits", 9)
    expected = evaluate_generating_function([[0.3, 0.5], [0.2, 0]], [0.6], digits=9)
    assert run.stdout.split("≈")[1].strip() == str(expected)


def test_symbolic_entries_come_out_factored():
    assert precision_text("2", "rho", 5).endswith("det P = (rho - 1)^2*(rho + 1)^2")
    assert "R is infinite unless" in generating_function_text("1 - t, t; t, 1 - t", "r", 5)
    assert generating_function_text("4", "1/2", 5).startswith("R = inf")
    for bad in ("1, 2; 3", "1,,2", "__import__('os').getcwd()"):
        with pytest.raises(InputError):
            precision_text(bad, "rho", 5)
