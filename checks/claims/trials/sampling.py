"""Seeded points that meet a statement's hypotheses."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from flint import arb

from ...checker.checking import Sequent
from ...checker.language.terms import Term, build, in_order
from ..proofs.outline import as_value
from ..statements.quantities import OUTCOME
from .arithmetic import NoValue, Unknown
from .evaluating import OUTCOMES, Evaluator

DRAWS = 25
"""How often one variable is drawn before the point is begun again."""
ATOMS = 6
"""How many values a drawn random variable takes."""


def _dyadic(value: float) -> float:
    """Near the value, with few binary digits, so that a ball holds it exactly."""
    mantissa, exponent = np.frexp(value)
    return float(np.ldexp(round(mantissa * 64) / 64, exponent))


_REALS: list[Callable[[Random], float]] = [
    lambda rng: rng.randrange(-15, 16) / 16,
    lambda rng: rng.randrange(1, 32) / 32,
    lambda rng: rng.randrange(1, 32) / 32,
    lambda rng: rng.randrange(1, 48) / 8,
    lambda rng: rng.randrange(-24, 25) / 8,
    lambda rng: rng.choice([0, 1, 1, 2, -1, 0.5]),
    lambda rng: _dyadic(10 ** rng.uniform(-2.5, 2)),
]


class Table:
    """A drawn function, whose values are made up as they are asked for."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.draw = Random(rng.random()), rng.choice(_REALS)
        self.is_symmetric, self.values = rng.random() < 1 / 3, {}

    def __call__(self, *points: Any) -> Any:
        outcomes = [point for point in points if isinstance(point, np.ndarray)]
        if not outcomes:
            return arb(self._at(*(f"{float(point):.12g}" for point in points)))
        if outcomes[0] is not OUTCOMES or outcomes[1:]:
            # Of a random variable, it is some bounded function that is not symmetric.
            total = sum(
                point if isinstance(point, np.ndarray) else float(point) for point in points
            )
            return 2 + np.tanh(total - self._at("shift"))
        others = [f"{float(point):.12g}" for point in points if point is not OUTCOMES]
        atoms = [self._at(*others, f"outcome {k}") for k in range(ATOMS)]
        if self.is_symmetric:
            atoms[ATOMS // 2 :] = [-value for value in atoms[: ATOMS // 2]]
        return np.tile(np.array(atoms, dtype=float), len(OUTCOMES) // ATOMS)

    def _at(self, *key: str) -> float:
        if key not in self.values:
            self.values[key] = self.draw(self.rng)
        return self.values[key]

    def __str__(self) -> str:
        return "{" + ", ".join(f"{' '.join(k)}: {v:g}" for k, v in [*self.values.items()][:6]) + "}"


class Sampler:
    """Draws one variable at a time, until the hypotheses that it completes are true.

    A variable that a hypothesis defines, as in "I = ..." or "forall i: f(i) = ...", is computed.
    So is one that has `samples`, from one of them.
    """

    def __init__(
        self, goal: Sequent, samples: Mapping[str, Sequence[str]], evaluator: Evaluator, rng: Random
    ) -> None:
        self.goal, self.evaluator, self.rng = goal, evaluator, rng
        self.whole = {f.args[0] for f in goal.given if f.op == "integer"}
        self.options: dict[Term, list[Term]] = {}
        for formula in goal.given:
            self._note_definition(formula)
        everything = build("and", *goal.given, goal.claim)
        for v in goal.free - self.options.keys():
            if texts := samples.get(v.label):
                values = (evaluator.vocabulary.read(text).meant for text in texts)
                self.options[v] = [as_value(v, value, everything) for value in values]

    def _note_definition(self, formula: Term) -> None:
        *bound, body = formula.args[0].args if formula.op == "forall" else [formula]
        body = body.args[1] if bound and body.op == "implies" else body
        for name, value in (body.args, body.args[::-1]) if body.op == "=" else ():
            v, *points = name.args if name.op == "apply" else [name]
            is_new = v.is_symbol and v not in self.options and v not in self._reach(value)
            if (
                is_new
                and v not in bound
                and len(points) == len(bound)
                and set(points) == set(bound)
            ):
                self.options[v] = [build("lambda", *points, value) if points else value]
                return

    def _reach(self, value: Term) -> set[Term]:
        inner = (self._reach(option) for v in value.free for option in self.options.get(v, ()))
        return set(value.free).union(*inner)

    def point(self) -> dict[Term, Any] | None:
        """A point at which every hypothesis is true, if this try finds one."""
        found: dict[Term, Any] = {OUTCOME: OUTCOMES}
        closed = [formula for formula in self.goal.given if not formula.free - {OUTCOME}]
        if not all(self.evaluator.holds(formula, found) for formula in closed):
            return None
        variables = in_order(self.goal.free)
        self.rng.shuffle(variables)
        # Computed variables come first, since they and what they need have the least room.
        variables.sort(key=lambda v: v not in self.options)
        return found if all(self._assign(v, found) for v in variables) else None

    def _assign(self, v: Term, found: dict[Term, Any]) -> bool:
        if v in found:
            return True
        option = self.rng.choice(self.options[v]) if v in self.options else None
        if option is not None and not all(
            self._assign(u, found) for u in in_order(option.free - {v})
        ):
            return False
        due = [f for f in self.goal.given if v in f.free and f.free - {v} <= found.keys()]
        for _ in range(DRAWS if option is None else 1):
            try:
                known = {v: self._drawn(v, found), **found}
                found[v] = known[v] if option is None else self.evaluator.value(option, known)
            except (NoValue, Unknown):
                return False
            if all(self.evaluator.holds(formula, found) for formula in due):
                return True
            del found[v]
        return False

    def _drawn(self, v: Term, found: dict[Term, Any]) -> Any:
        rng = self.rng
        if v.op == "function":
            return Table(rng)
        if v in self.whole or self._is_an_end(v):
            return arb(rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 12, -1]))
        others = [value for value in found.values() if isinstance(value, arb)]
        if others and rng.random() < 0.3:
            return arb(_dyadic(float(rng.choice(others)) * rng.choice(_REALS[:4])(rng)))
        return arb(rng.choice(_REALS)(rng))

    def _is_an_end(self, v: Term) -> bool:
        parts = (part for formula in self.goal.given for part in formula.walk())
        return any(part.op in ("sum", "product") and v in part.args[1:] for part in parts)
