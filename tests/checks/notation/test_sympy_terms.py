import pytest
import sympy
from sympy import Eq, Rational, Symbol, exp, log, oo, sin, sqrt

from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.checker.language.printing import typed
from alignlimits.checks.checker.language.terms import build
from alignlimits.checks.notation.sympy_forms import Infimum, Supremum
from alignlimits.checks.notation.sympy_terms import as_sympy, statement_of, term_of
from alignlimits.theory.core.exceptions import InputError

x, y, k = sympy.symbols("x y k", real=True)
n = Symbol("n", integer=True)
f = sympy.Function("f", real=True)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (1 - x, "1 - x"),
        (x - 2 * y / 3 - 1, "x - 2*y/3 - 1"),
        (-x / (2 * sqrt(y)) - 1, "-x/(2*sqrt(y)) - 1"),
        (1 / x**2 + Rational(1, 2), "1/x^2 + 1/2"),
        (exp(-(x**2) / 2), "exp(-x^2/2)"),
        (x ** Rational(-2, 3), "1/x^(2/3)"),
        (sympy.Mul(x, sympy.Pow(x, -1), evaluate=False), "x/x"),
        (sympy.Sum(x**k / sympy.factorial(k), (k, 0, oo)), "sum(x^k/k!, k, 0, inf)"),
        (sympy.Integral(x, (x, 0, y), (y, -oo, 1)), "integral(integral(x, x, 0, y), y, -inf, 1)"),
        (sympy.Limit(x**x, x, 0), "limit(x^x, x, 0, x > 0)"),
        (sympy.Derivative(f(x), x, 2), "derivative(derivative(f(x), x), x)"),
        (sympy.Subs(sympy.Derivative(f(x), x), x, 0), "derivative(f(x), x at 0)"),
        (Supremum(x * y, (x, 0, 1)), "supremum(x*y, x, 0, 1)"),
        (sympy.Piecewise((x, x > 0), (0, True)), "piecewise(x if x > 0, 0 otherwise)"),
        (sympy.Min(sympy.gamma(x), sympy.LambertW(y)), "min(lambertw(y), Gamma(x))"),
        (sympy.Implies(x > 0, sympy.Contains(y, sympy.Integers)), "x > 0 implies y in integers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_copy_and_back(expression, text):
    assert typed(term_of(expression)) == text
    assert as_sympy(term_of(expression), evaluate=text != "x/x") == expression


@pytest.mark.parametrize(
    ("relation", "where", "text"),
    [
        (log(x, 2, evaluate=False) < x, [x > 0.1], "x > 0.1 |- log(x, 2) < x"),
        (Eq(sin(x), x + sympy.O(x**3)), [x > 0], "|- sin(x) = x + O(x^3) as x -> 0 with x > 0"),
        (Eq(sympy.Limit(1 / n, n, oo), 0), [], "|- limit(1/n, n, inf, n in integers) = 0"),
        (Symbol("x", positive=True) > x, [], "x > 0 |- x > x'"),
        (x < 2, [sympy.Contains(x, sympy.Interval.Lopen(0, 1))], "0 < x; x <= 1 |- x < 2"),
        (sympy.true, [sympy.false], "false |- true"),
    ],
)
def test_statement(relation, where, text):
    assert statement_of(relation, where).text == text


@pytest.mark.parametrize(
    ("assumptions", "given"),
    [
        ({}, ""),
        ({"negative": False}, "s >= 0"),
        ({"extended_positive": True}, "s > 0"),
        ({"zero": False}, "s != 0"),
        ({"zero": True}, "s = 0; s in integers; s/2 in integers"),
        ({"noninteger": True}, "s != 0; floor(s) < s"),
        ({"odd": True, "positive": True}, "s > 0; s in integers; (s - 1)/2 in integers"),
        ({"even": False}, "s != 0; floor(s/2) < s/2"),
    ],
)
def test_assumptions_become_hypotheses(assumptions, given):
    s = Symbol("s", **assumptions)
    assert "; ".join(map(typed, statement_of(sympy.Ge(s, x, evaluate=False)).given)) == given


@pytest.mark.parametrize(
    ("relation", "where", "message"),
    [
        (x**2 != 2, [], "Eq"),
        (x > 0, [x != 0], "Ne"),
        (x + 1, [], "not a SymPy relation"),
        (x > 0, [x <= 1 / 3], "rounded"),
        (x <= 0.9999999999999999, [], "rounded"),
        (Symbol("p", prime=True) > x, [], "prime"),
        (Symbol("q", rational=True) > x, [], "rational"),
        (Eq(Symbol("z", imaginary=True), Symbol("w")), [], "not real"),
        (sympy.zeta(x) > 0, [], "no zeta"),
        (sympy.Integral(x, x) > 0, [], "both ends"),
        (Eq(sympy.LambertW(x, -1), y), [], "branch"),
        (Eq(Symbol("w"), oo), [], "cannot be put"),
    ],
)
def test_refusal(relation, where, message):
    with pytest.raises(InputError, match=message):
        statement_of(relation, where)


def test_a_class_says_what_term_it_is():
    class Rate(sympy.Function):
        def as_term(self, copy):
            return build("quantity", *map(copy, self.args), label="R")

    assert term_of(Rate(x / 2) - 1) == read_term("R[x/2] - 1")
    assert as_sympy(read_term("R[x]"), quantities={"R": Rate}) == Rate(x)


def test_nothing_is_evaluated_on_the_way_back():
    for text in ("x/x", "0*log(x)", "sqrt(x)^2", "exp(log(x))", "max(1, sqrt(-1))", "x - x < 1"):
        assert typed(term_of(as_sympy(read_term(text)))) == text


def test_an_extremum_binds_its_variable():
    least = Infimum(x * y, (x, 0, 1))
    assert least.free_symbols == {y} and least.subs(y, x).free_symbols == {x}
