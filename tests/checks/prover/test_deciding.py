import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sympy import (
    ITE,
    Eq,
    Equivalent,
    Function,
    GoldenRatio,
    Max,
    Ne,
    Piecewise,
    Symbol,
    Xor,
    binomial,
    erf,
    erfc,
    exp,
    false,
    gamma,
    log,
    oo,
    sin,
    sqrt,
    symbols,
    true,
)

from alignlimits.checks import check, decide
from alignlimits.checks.prover import time_limit
from alignlimits.theory.core.exceptions import InputError

x, y = symbols("x y", real=True)
a, b, c, d = symbols("a b c d", positive=True)
n = Symbol("n", integer=True, positive=True)


@pytest.mark.parametrize(
    ("relation", "where"),
    [
        (Eq(log(a**x * b / c**d), x * log(a) + log(b) - d * log(c)), []),
        (Eq(Piecewise((x, x > y), (y, True)), Max(x, y)), []),
        (Eq(erf(x) + erfc(x), 1), []),
        (Eq(gamma(a + 2), a * (a + 1) * gamma(a)), []),
        (Eq(binomial(a + b, a), binomial(a + b, b)), []),
        (Eq(sqrt(a + b + 2 * sqrt(a * b)), sqrt(a) + sqrt(b)), []),
        (Ne(exp(x), x), []),
        ((x > 1) | (x**3 <= 1), []),
        (x >= 0, [~((x < 0) & (y**2 >= x))]),
        (n**2 >= n, []),
        (Piecewise((x, x < 1), (oo, True)) < 1, [x < 0]),
        (Piecewise((x, x < 1), (oo, True)) + y < 1 + y, [x < 0]),
        (ITE(x > 0, x**3 > 0, x**3 <= 0), []),
        (Xor(x > 1, exp(x) <= exp(1)), []),
        (Equivalent(x > 0, x**3 > 0), []),
        (Eq(GoldenRatio**2, GoldenRatio + 1, evaluate=False), []),
        (x**2 >= 0.01, [x >= 0.1]),
        (true, [x > 0]),
    ],
)
def test_proved(relation, where):
    assert decide(relation, where, timeout=120).verdict == "proved"


def test_a_witness_honours_the_assumptions():
    assert decide(2**n >= n**2).witness == {"n": "3"}
    assert decide(a > 1 / a - 1).witness == {"a": "1/2"}


def test_a_relation_that_sympy_has_already_decided_still_needs_a_domain():
    assert decide(false, [x > 0]).verdict == "refuted"
    assert decide(true, [x > 0, x < 0]).method == "empty domain"


def test_an_unknown_function_is_never_proved_to_have_a_sign():
    assert decide(Function("f")(x) >= 0, timeout=2).verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "where", "verdict"),
    [
        ("atan(1/x) < y", "log(1+1e-130) < x < 1e-125, 0<y<1", "refuted"),
        ("sin(x*ceil(1-tanh(200))/100) < 1/2", (), "refuted"),
        ("floor(x + floor(erf(x))) <= x", "x > 0", "proved"),
        ("(1+rho)^2 <= 4", "ρ in (0,1)", "proved"),
        ("sin(x floor(1e9999 pi)) < 2", (), "proved"),
        ("sin(x max(1, sqrt(-1))) < 2", (), "undecided"),
    ],
)
def test_nothing_is_evaluated_on_the_way(claim, where, verdict):
    assert check(claim, where, timeout=120).verdict == verdict


@pytest.mark.parametrize(
    "assumption", [{"negative": False}, {"extended_positive": True}, {"nonnegative": True}]
)
def test_every_assumption_is_a_hypothesis(assumption):
    s = Symbol("s", **assumption)
    assert decide(s >= sin(s)).verdict == "proved"


def test_a_logarithm_with_a_base_that_sympy_left_alone():
    assert decide(log(x, 2, evaluate=False) < x, [x > 0]).verdict == "proved"


@pytest.mark.parametrize(
    ("relation", "where"), [(x**2 != 2, []), (x**2 > 0, [x != 0]), (1 - 3 * x > 0, [x <= 1 / 3])]
)
def test_what_python_evaluated_by_mistake_is_refused(relation, where):
    with pytest.raises(InputError):
        decide(relation, where)


@pytest.mark.parametrize("relation", ["x > 0", x + 1, x])
def test_only_relations_are_accepted(relation):
    with pytest.raises(InputError, match="not a SymPy relation"):
        decide(relation)


@pytest.mark.parametrize(
    ("search", "line"),
    [(lambda: threading.Event().wait(), "time ran out"), (lambda: os._exit(1), "crashed")],
)
def test_a_huge_relation_is_tried_only_in_a_worker(monkeypatch, search, line):
    monkeypatch.setattr(time_limit, "settle", lambda *_, **__: search())
    assert line in decide(3**60000 * x**200 > x, timeout=0.5).steps[-1].text


def test_threads():
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(decide, [exp(x) >= 1 + x, exp(x) > 1 + x])
    assert [evidence.verdict for evidence in found] == ["proved", "refuted"]
