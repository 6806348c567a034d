"""Proofs as steps that a person can read."""

from collections.abc import Iterator
from typing import Any

import sympy
from flint import fmpq

from ...theory.core.printing import plain
from ..claims.evidence import Step, step
from .boxes import Box
from .cells import Cell
from .functions import Function, lone, number
from .kernels import Kernel, Kind
from .proofs import Proof
from .workspace import remembered

LONGEST_FORMULA = 24
LONGEST_BITS = 14_000

_FUNCTIONS: dict[Kind, Any] = {
    Kind.EXP: sympy.exp,
    Kind.SIN: sympy.sin,
    Kind.COS: sympy.cos,
    Kind.LOG: sympy.log,
    Kind.ATAN: sympy.atan,
    Kind.ERFC: sympy.erfc,
    Kind.LOG_GAMMA: sympy.loggamma,
}


@remembered
def as_sympy(f: Function) -> sympy.Expr:
    atoms = [_kernel(atom) for atom in f.kernels]

    def polynomial(p: Any) -> sympy.Expr:
        return sympy.Add(
            *(
                sympy.Mul(sympy.Rational(int(c.p), int(c.q)), *map(pow, atoms, map(int, powers)))
                for powers, c in p.terms()
            )
        )

    return polynomial(f.top) / polynomial(f.bottom)


@remembered
def _kernel(atom: Kernel) -> sympy.Expr:
    if atom.kind is Kind.VARIABLE:
        return sympy.Symbol(atom.name)
    if atom.kind is Kind.PI:
        return sympy.pi
    inner = as_sympy(atom.argument)
    if atom.kind is Kind.ALGEBRAIC:
        return sympy.CRootOf(inner, atom.n)
    if atom.kind is Kind.ROOT:
        return inner ** sympy.Rational(1, atom.n)
    return _FUNCTIONS[atom.kind](inner / atom.n)


def with_long_numbers_spelt(expression: sympy.Basic) -> sympy.Basic:
    """Python refuses to print very long integers."""
    long = (r for r in expression.atoms(sympy.Rational) if max(abs(r.p), r.q) >> LONGEST_BITS)
    return expression.xreplace({r: sympy.Symbol(f"({fmpq(r.p, r.q)})") for r in long})


def _printable(expression: sympy.Basic) -> sympy.Basic:
    # E is a variable to whoever types a claim.
    return with_long_numbers_spelt(expression).xreplace({sympy.E: sympy.Symbol("exp(1)")})


def written(expression: sympy.Basic) -> str:
    if expression.is_Rational:
        return str(fmpq(expression.p, expression.q))
    return plain(_printable(expression))


def text(f: Function) -> str:
    return written(as_sympy(f)) if f.size <= LONGEST_FORMULA else f"(a sum of {len(f.top)} terms)"


def _factored(f: Function) -> sympy.Expr:
    content, factors = f.factors
    powers = (as_sympy(factor) ** times for factor, times in factors)
    return sympy.Mul(as_sympy(number(content)), *powers, 1 / as_sympy(f.denominator))


def ranges(box: Box) -> list[str]:
    found = []
    for v, (low, high) in box.ranges:
        if low is not None:
            found += [
                f"{v.name} > {text(low)}"
                if high is None
                else f"{text(low)} < {v.name} < {text(high)}"
            ]
        else:
            found += [f"{v.name} real" if high is None else f"{v.name} < {text(high)}"]
    return found


def place(cell: Cell) -> str:
    """A cell in words, such as "q = p*q', 0 < p < 1, 0 < q' < 1"."""
    moved = [
        f"{symbol} = {text(value)}"
        for symbol, value in cell.values.items()
        if not any(value == lone(v) and v.name == str(symbol) for v in cell.box.variables)
    ]
    assumed = [f"{text(g)} {'=><'[sign]} 0" for g, sign in cell.assumed.items()]
    return ", ".join([*moved, *ranges(cell.box), *assumed])


def steps(proof: Proof, lead: str) -> Iterator[Step]:
    """A goal and its reason, and then the goals that it rests on, numbered beneath it."""
    (f, box, strict), reason = proof
    because = reason.text.format(*map(text, reason.values))
    lead_in = f"[{lead}] {because} So{', for ' + ', '.join(ranges(box)) if box.ranges else ''}:"
    if f == 0 or f.size > LONGEST_FORMULA:
        yield Step(f"{lead_in} {text(f)} {'>' if strict else '>='} 0.")
    else:
        shown = _factored(f) if reason.method == "factoring" else as_sympy(f)
        yield step(
            lead_in, (sympy.Gt if strict else sympy.Ge)(_printable(shown), 0, evaluate=False)
        )
    parts = [part for part in reason.parts if not _is_trivial(part)]
    for index, part in enumerate(parts, 1):
        yield from steps(part, f"{lead}.{index}")


def _is_trivial(proof: Proof) -> bool:
    f = proof.goal.f
    is_linear = f.top.total_degree() <= 1 and all(a.kind is Kind.VARIABLE for a in f.kernels)
    return not proof.reason.parts and is_linear and len(f.kernels) <= 1


def methods(proof: Proof) -> Iterator[str]:
    yield proof.reason.method
    for part in proof.reason.parts:
        yield from methods(part)
