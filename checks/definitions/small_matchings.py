"""Mappings and misalignments by enumeration. User u's true partner is candidate u."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import permutations

MOST_CANDIDATES = 7

Mapping = tuple[int, ...]


def mappings(n: int, extra: int) -> Iterator[Mapping]:
    """Every way to give each of n users a candidate of their own."""
    if n % 1 or extra % 1 or min(n, extra) < 0 or n + extra > MOST_CANDIDATES:
        raise NotImplementedError
    return permutations(range(int(n + extra)), int(n))


def errors(mapping: Mapping) -> int:
    return sum(user != candidate for user, candidate in enumerate(mapping))


@cache
def false_mappings(n: int, candidates: int) -> list[Mapping]:
    """The mappings that get every user wrong."""
    return [mapping for mapping in mappings(n, candidates - n) if errors(mapping) == n]


def rival(index: float, n: int, candidates: int, user: int, candidate: int) -> int | None:
    """An entry in the matrix of a false mapping. Here users and candidates are numbered from 1."""
    if not (found := false_mappings(n, candidates)):
        return None
    return int((user - 1, candidate - 1) in enumerate(found[int(index) % len(found)]))


def misaligning(n: int, extra: int, size: int) -> int:
    """How many mappings get just that many users wrong."""
    return sum(errors(mapping) == size for mapping in mappings(n, extra))


def cycles(n: int, size: int) -> int:
    return elementary_counts(n, 0)["cycle", size]


def paths(n: int, extra: int, size: int) -> int:
    return elementary_counts(n, extra)["path", size]


@cache
def elementary_counts(n: int, extra: int) -> Counter[tuple[str, int]]:
    """How many mappings differ from the true one by one component, by its kind and size."""
    found = ((_components(mapping), errors(mapping)) for mapping in mappings(n, extra))
    return Counter((kinds[0], size) for kinds, size in found if len(kinds) == 1)


def _components(mapping: Mapping) -> list[str]:
    """The kind of each component of the graph of the pairs that are in one mapping only."""
    groups: list[list[tuple[str, int]]] = []
    for user, candidate in enumerate(mapping):
        if user != candidate:
            ends = [("user", user), ("candidate", user), ("user", user), ("candidate", candidate)]
            touched = [group for group in groups if set(group) & set(ends)]
            groups = [group for group in groups if group not in touched]
            groups.append(ends + [end for group in touched for end in group])
    # A group lists both ends of each edge; a connected graph with as many vertices is a cycle.
    return ["cycle" if 2 * len(set(ends)) == len(ends) else "path" for ends in groups]
