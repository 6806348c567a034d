"""Guessing the values at which a theorem applies. A wrong guess costs a proof, never soundness."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from ...checker.language.substitution import alike
from ...checker.language.terms import Term, build, conjuncts, opened, term

OPAQUE = {"quantity", "apply", "sum", "product", "integral", "limit", "supremum", "infimum"}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
MOST_GUESSES = 4

Values = dict[Term, Term]


class Match:
    """Values for the unknowns that make a pattern like a target, as far as their forms agree."""

    def __init__(
        self, pattern: Term, target: Term, unknowns: Collection[Term], values: Values
    ) -> None:
        self.unknowns, self.values = unknowns, dict(values)
        self.misses = self.hits = 0
        self._compare(pattern, target, {})

    def _compare(self, pattern: Term, target: Term, bound: Values) -> None:
        head, *points = pattern.args if pattern.op == "apply" else [pattern]
        if head in bound and not points:
            self._count(bound[head] == target)
        elif head in self.unknowns and head not in bound:
            self._assign(head, points, target, bound)
        elif self._is_event(pattern) and target.sort == "t":
            self._compare(pattern.args[0], build("piecewise", 1, target), bound)
        elif _shape(pattern) == _shape(target):
            self.hits += 1
            pairs = list(zip(pattern.args, target.args, strict=True))
            if pattern.op == "lambda":
                bound, pairs = {**bound, **dict(pairs[:-1])}, pairs[-1:]
            for pair in pairs:
                self._compare(*pair, bound)
        elif MIRRORED.get(target.op) == pattern.op:
            self._compare(pattern, build(pattern.op, *target.args[::-1]), bound)
        else:
            self.misses += 1

    def _is_event(self, pattern: Term) -> bool:
        is_test = pattern.op == "=" and pattern.args[0].op == "apply" and pattern.args[1] == term(1)
        return is_test and pattern.args[0].args[0] in self.unknowns

    def _assign(self, head: Term, points: list[Term], target: Term, bound: Values) -> None:
        if all(point in bound for point in points) and len(set(points)) == len(points):
            value = build("lambda", *map(bound.__getitem__, points), target) if points else target
        elif target.op == "apply" and len(target.args) == len(points) + 1:
            value = target.args[0]
            for pair in zip(points, target.args[1:], strict=True):
                self._compare(*pair, bound)
        else:
            return self._count(False)
        fits = target.sort == "v" and value.free.isdisjoint(bound.values())
        self._count(fits and alike(self.values.setdefault(head, _plain(value)), _plain(value)))

    def _count(self, agrees: bool) -> None:
        self.hits += agrees
        self.misses += not agrees


def _shape(whole: Term) -> tuple[object, ...]:
    return whole.op, whole.label, len(whole.args)


def _plain(value: Term) -> Term:
    """f, in place of x -> f(x)."""
    if value.op == "lambda" and value.args[-1].op == "apply":
        function, *points = value.args[-1].args
        return function if tuple(points) == value.args[:-1] else value
    return value


def opaque_parts(*wholes: Term, outermost: bool = True) -> list[Term]:
    """The quantities, sums and the like in some terms, but not under their binders."""
    found: list[Term] = []
    for whole in wholes:
        if whole.op in OPAQUE:
            found.append(whole)
        if whole.op != "lambda" and not (outermost and whole.op in OPAQUE):
            found += opaque_parts(*whole.args, outermost=outermost)
    return list(dict.fromkeys(found))


def guesses(
    theorem: Term,
    values: Values,
    namesakes: Mapping[Term, Term],
    claim: Term,
    given: Iterable[Term],
) -> list[Values]:
    """Values for a theorem's variables, at which it may help to show a claim.

    A variable takes the value that is given for it, or that makes the conclusion or a quantity in
    it look like the claim's. Failing that it is its namesake, or what a hypothesis defines it to
    be, or what makes a side of the conclusion, or a quantity in a hypothesis, match.
    """
    unknowns, hypotheses, conclusion = opened(theorem)
    near, far = opaque_parts(claim, outermost=False), opaque_parts(*given, outermost=False)
    parts = conjuncts(conclusion)
    found = [values]

    def extend(patterns: Iterable[Term], *pools: Collection[Term], exactly: bool) -> None:
        nonlocal found
        for pattern in patterns:
            more = (v for old in found for v in _best(pattern, pools, unknowns, old, exactly))
            found = list({tuple(v.items()): v for v in more}.values())[:MOST_GUESSES]

    extend(parts, conjuncts(claim), exactly=True)
    extend(opaque_parts(conclusion), near, far, exactly=False)
    found = [{**namesakes, **old} for old in found]
    sides = [side for part in parts if part.op in MIRRORED for side in part.args if side.args]
    extend(sides, list(dict.fromkeys(claim.walk())), exactly=True)
    extend(opaque_parts(*hypotheses), near, far, exactly=False)
    return found


def _best(
    pattern: Term,
    pools: Iterable[Collection[Term]],
    unknowns: Collection[Term],
    values: Values,
    exactly: bool,
) -> Iterator[Values]:
    """The values that the closest matches add, from the first pool that has any."""
    for pool in pools if pattern.free.intersection(unknowns) - values.keys() else ():
        matches = [Match(pattern, target, unknowns, values) for target in pool]
        usable = [m for m in matches if m.hits and not (exactly and m.misses)]
        if usable:
            closest = max((not m.misses, m.hits - m.misses) for m in usable)
            yield from (m.values for m in usable if (not m.misses, m.hits - m.misses) == closest)
            return
    yield values
