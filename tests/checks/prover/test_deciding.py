import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sympy import (
    Eq,
    Function,
    Max,
    Ne,
    Piecewise,
    Symbol,
    binomial,
    erf,
    erfc,
    exp,
    gamma,
    log,
    sqrt,
    symbols,
)

from alignlimits.checks.prover import check
from alignlimits.checks.prover import decide
from alignlimits.checks.prover import deciding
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
        (x**2 >= 0.01, [x >= 0.1]),
        (True, [x > 0]),
    ],
)
def test_proved(relation, where):
    assert decide(relation, where, timeout=120).verdict == "proved"


def test_a_witness_honours_the_assumptions():
    assert decide(2**n >= n**2).witness == {"n": "3"}
    assert decide(a > 1 / a - 1).witness == {"a": "1/2"}


def test_a_relation_that_sympy_has_already_decided_still_needs_a_domain():
    assert decide(False, [x > 0]).verdict == "refuted"
    assert decide(True, [x > 0, x < 0]).method == "empty domain"


def test_an_unknown_function_is_named():
    evidence = decide(Function("f")(x) >= 0, timeout=120)
    assert evidence.verdict == "undecided"
    assert "f is not supported" in evidence.steps[-1].text


@pytest.mark.parametrize("relation", ["x > 0", x + 1, x])
def test_only_relations_are_accepted(relation):
    with pytest.raises(InputError, match="not a SymPy relation"):
        decide(relation)


def test_the_time_limit_holds_when_a_call_never_returns(monkeypatch):
    monkeypatch.setattr(deciding, "run", lambda *_: threading.Event().wait())
    assert check("x = x", timeout=0.1).steps[-1].text == "The time ran out."


def test_a_huge_relation_is_never_tried_outside_the_time_limit(monkeypatch):
    monkeypatch.setattr(deciding, "run", lambda *_: threading.Event().wait())
    assert decide(3**60000 * x**200 > x, timeout=0.1).steps[-1].text == "The time ran out."


def test_threads():
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(decide, [exp(x) >= 1 + x, exp(x) > 1 + x])
    assert [evidence.verdict for evidence in found] == ["proved", "refuted"]
