"""The prover beside SymPy, and beside z3, cvc5 and triples if they are installed.

It takes the corpus of the tests, or files of the same form. A peer that cannot read a claim has
not decided it.
"""

import argparse
import importlib.util
import json
import math
import operator
import statistics
import time
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import Any

import sympy

from alignlimits.checks import check
from alignlimits.checks.checker.certificates import replay
from alignlimits.checks.checker.language.terms import Term, build
from alignlimits.checks.notation.sympy_forms import as_sympy
from alignlimits.checks.notation.typed_claims import read_claim
from alignlimits.numerics.runtime.processes import within

CORPUS = sorted((Path(__file__).parents[1] / "tests/checks/prover").glob("corpus*.txt"))
OPERATORS = {"+": operator.add, "*": operator.mul, "/": operator.truediv, "^": operator.pow}
OPERATORS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OPERATORS |= {"=": operator.eq, "!=": operator.ne}


def in_sympy(claim: str, where: list[str]) -> tuple[Any, Any]:
    """The domain and the claim, as SymPy evaluates them."""
    statement = read_claim(claim, where)[0]
    wholes = [c.args[0] for c in statement.given if c.op == "integer" and c.args[0].is_symbol]
    symbols = {v: sympy.Symbol(v.label, integer=True) for v in wholes}
    parts = build("and", *statement.given), statement.claim
    domain, relation = (as_sympy(part, symbols, evaluate=True) for part in parts)
    return domain, relation


def with_sympy(claim: str, where: list[str]) -> str:
    """Its doit and simplify, and then solveset if there is one variable."""
    domain, relation = in_sympy(claim, where)
    relation = sympy.simplify(relation.doit())
    if len(relation.free_symbols) != 1:
        return {sympy.true: "proved", sympy.false: "refuted"}.get(relation, "undecided")
    region = sympy.Reals if domain == sympy.true else domain.as_set()
    parts = sympy.And.make_args(relation)
    solved = (sympy.solveset(part, *relation.free_symbols, region) for part in parts)
    is_empty = (region - sympy.Intersection(*solved)).is_empty
    return {True: "proved", False: "refuted"}.get(is_empty, "undecided")


def with_solver(module: str, claim: str, where: list[str]) -> str:
    """The real arithmetic of z3 or cvc5, with such functions as it has."""
    smt, statement = importlib.import_module(module), read_claim(claim, where)[0]
    functions = {
        "neg": operator.neg,
        "abs": lambda u: smt.If(u < 0, -u, u),
        "max": lambda *parts: reduce(lambda a, b: smt.If(a > b, a, b), parts),
        "min": lambda *parts: reduce(lambda a, b: smt.If(a < b, a, b), parts),
        "and": lambda *parts: smt.And(*parts, True, True),
        "or": smt.Or,
        "integer": smt.IsInt,
    }
    named = {"sqrt": "Sqrt", "exp": "Exponential", "sin": "Sine", "cos": "Cosine", "pi": "Pi"}

    def copy(node: Term) -> Any:
        if node.op in ("variable", "number"):
            return smt.Real(node.label) if node.is_symbol else smt.RealVal(str(node.label))
        parts = list(map(copy, node.args))
        if node.op == "^" and node.args[1].op == "number" and node.args[1].label in range(1, 65):
            return math.prod(parts[:1] * int(node.args[1].label))
        if node.op in OPERATORS:
            return reduce(OPERATORS[node.op], parts)
        return (functions.get(node.op) or getattr(smt, named[node.op]))(*parts)

    solver = smt.Solver()
    solver.add(copy(build("and", *statement.given)), smt.Not(copy(statement.claim)))
    return {"unsat": "proved", "sat": "refuted"}.get(str(solver.check()), "undecided")


def with_triples(claim: str, where: list[str]) -> str:
    """Its sums of squares, which prove weak inequalities and refute none."""
    from triples import sum_of_squares

    domain, relation = in_sympy(claim, where)
    conditions = [c for c in sympy.And.make_args(domain) if c != sympy.true]
    equations = [c.lhs - c.rhs for c in conditions if isinstance(c, sympy.Eq)]
    others = [c.gts - c.lts for c in conditions if not isinstance(c, sympy.Eq)]
    is_weak = relation.rel_op in ("<=", ">=")
    found = is_weak and sum_of_squares(relation.gts - relation.lts, others, equations)
    return "proved" if found else "undecided"


PEERS = {
    "sympy": with_sympy,
    "z3": partial(with_solver, "z3"),
    "cvc5": partial(with_solver, "cvc5.pythonic"),
    "triples": with_triples,
}


def timed(decide: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    try:
        return decide(*arguments), time.perf_counter() - start
    except Exception:
        return None, time.perf_counter() - start


def by_peer(name: str, seconds: float, claim: str, where: list[str]) -> tuple[Any, float]:
    """In a worker, which is started and has imported the peer before the clock runs."""
    within(120, timed, PEERS[name], "x^2 + 1 >= x", [])
    found, _ = timed(within, seconds, timed, PEERS[name], claim, where)
    return found or (None, seconds)


def row(name: str, truths: list[str], answers: list[tuple[Any, float]]) -> str:
    pairs = [(truth, verdict) for truth, (verdict, _) in zip(truths, answers, strict=True)]
    counts = (f"{pairs.count((v, v))} of {truths.count(v)}" for v in ("proved", "refuted"))
    wrong = sum(verdict in ("proved", "refuted") and verdict != truth for truth, verdict in pairs)
    median = statistics.median(seconds for _, seconds in answers)
    return f"| {name} | {' | '.join(counts)} | {wrong} | {median:.3f} s |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=CORPUS)
    parser.add_argument("--seconds", type=float, default=3, help="the time for one claim")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    options = parser.parse_args()
    for path in options.files:
        lines = path.read_text(encoding="utf-8").splitlines()
        corpus = [line.split(" ; ") for line in lines if line and not line.startswith("#")]
        truths, claims = [c[0] for c in corpus], [(c[1], c[2:]) for c in corpus]
        print(f"\n| {path.name} | true, proved | false, refuted | wrong verdicts | median time |")
        print("|---|---|---|---|---|")
        found = [timed(check, *claim, options.seconds) for claim in claims]
        print(row("alignlimits", truths, [(e and e.verdict, seconds) for e, seconds in found]))
        files = [json.dumps(e and e.certificate).encode() for e, _ in found]
        replays = [timed(lambda content: replay(content).verdict, content) for content in files]
        print(row("its replay", truths, replays), flush=True)
        for name in filter(importlib.util.find_spec, options.peers):
            answers = [by_peer(name, options.seconds, *claim) for claim in claims]
            print(row(name, truths, answers), flush=True)


if __name__ == "__main__":
    main()
