"""Lemmas 2 and 3: counting the false mappings."""

from collections import Counter
from itertools import product
from math import perm

from sympy import Rational, exp, log, symbols

from ....numerics.evaluation.balls import truth
from ....theory.gaussian.misalignments import cycle_count, log_mapping_count, path_count
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, for_each, holds, identity
from ...definitions.small_matchings import elementary_counts, errors, mappings

n, s, delta, c = symbols("n s delta c", real=True)

_SIZES = r"\(n\) users, each with a true partner among \(n + s\) candidates"
_SMALL = [(users, extra) for users, extra in product(range(1, 6), range(4)) if users + extra <= 7]
_SMALL_SCOPE = "every mapping of up to 5 users, with up to 3 extra and 7 candidates in all"


@claim(
    "lemma-2",
    r"The elementary misalignments of size \(\delta\) are at most \(n^\delta/\delta\) cycles, of "
    r"which there are none for \(\delta = 1\), at most \(s n^\delta\) even paths, and no pair of "
    "odd paths.",
    title="Counting elementary misalignments",
    hypotheses=[_SIZES],
    on_record="argued",
)
def elementary_misalignments() -> Evidence:
    sizes = [n >= 1, s >= 0, delta >= 1]
    return argument(
        by_theorem(
            "Graphs of degree at most 2",
            "the pairs in one mapping only form cycles and paths. Both mappings cover every user, "
            "so a path begins and ends at candidates, and is even.",
        ),
        holds(
            n - delta <= n,
            sizes,
            because=r"A sequence of \(\delta\) distinct users extends in \(n - \delta\) ways, so "
            r"by induction there are at most \(n^\delta\) sequences.",
        ),
        identity(
            path_count(n, s, delta),
            s * n**delta,
            sizes,
            because="A path is a sequence in which each user takes the partner of the next, and "
            "the last takes an extra candidate.",
        ),
        identity(
            delta * cycle_count(n, delta),
            n**delta,
            sizes,
            because=r"A cycle is a sequence of two or more users, up to its \(\delta\) rotations.",
        ),
    )


@claim(
    "lemma-2/enumerated",
    r"The numbers of cycles and of paths are the bounds of Lemma 2 times "
    r"\(n! / ((n - \delta)!\, n^\delta)\).",
    on_record="checked",
)
def elementary_misalignments_enumerated() -> Evidence:
    def agrees(sizes: tuple[int, int]) -> bool:
        users, extra = sizes
        expected = Counter()
        for size in range(1, users + 1):
            distinct = Rational(perm(users, size), users**size)
            expected["path", size] = path_count(users, extra, size) * distinct
            expected["cycle", size] = cycle_count(users, size) * distinct if size > 1 else 0
        return elementary_counts(users, extra) == expected

    return for_each(_SMALL, agrees, scope=_SMALL_SCOPE, name="(n, s)")


@claim(
    "lemma-3",
    r"The mappings that misalign \(\delta\) users number at most "
    r"\(\exp(\delta(1 + \log n + \log(1 + 1/c)))\) if \(\delta \ge cs\), and at most "
    r"\(\exp(\delta(1 + \log(ns/\delta) + \log(1 + c)))\) if \(\delta \le cs\).",
    title="Counting misalignments",
    hypotheses=[_SIZES, r"\(1 \le \delta \le n\)", r"\(c > 0\)"],
    on_record="argued",
)
def all_misalignments() -> Evidence:
    (large, is_large), (small, _) = log_mapping_count(n, s, delta, c).args
    users, sizes = delta * (1 + log(n / delta)), [delta >= 1, s >= 0, c > 0]
    return argument(
        by_theorem(
            "Bound on a binomial coefficient",
            r"the misaligned users can be chosen in at most \((en/\delta)^\delta\) ways. Each then "
            r"takes one of \(\delta + s\) candidates.",
        ),
        holds(delta + s <= (1 + 1 / c) * delta, [*sizes, is_large], because="In the first case:"),
        identity(users + delta * log((1 + 1 / c) * delta), large, [n >= 1, delta >= 1, c > 0]),
        holds(
            delta + s <= (1 + c) * s,
            [*sizes, is_large.lts >= is_large.gts],
            because="In the second case:",
        ),
        identity(users + delta * log((1 + c) * s), small, [n >= 1, delta >= 1, s > 0, c > 0]),
    )


@claim("lemma-3/enumerated", "The bounds of Lemma 3 hold at small sizes.", on_record="checked")
def all_misalignments_enumerated() -> Evidence:
    bound = exp(log_mapping_count(n, s, delta, c))

    def within(sizes: tuple[int, int]) -> bool:
        counts = Counter(map(errors, mappings(*sizes)))
        return all(
            truth(
                bound >= counts[size],
                dict(zip((n, s, delta, c), map(Rational, (*sizes, size, ratio)), strict=True)),
            )
            for size, ratio in product(range(1, sizes[0] + 1), ("1/3", "1", "3"))
        )

    return for_each(_SMALL, within, scope=f"{_SMALL_SCOPE}; c = 1/3, 1 and 3", name="(n, s)")
