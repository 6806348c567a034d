"""Lemmas 2 and 3: counting the false mappings of n users among n + s candidates."""

from ...claims.declaration import claim, conjunction
from ...claims.library.databases import among
from ...claims.proofs.steps import by, cases, chain, have, words

_SIZES = ["n in integers", "s in integers", "l in integers", "s >= 0", "1 <= l <= n"]
_SEQUENCES = "lemma-2/sequences"
_FALLING = "product(n - i, i, 0, l - 1)"

sequences = claim(
    _SEQUENCES,
    states=f"0 <= {_FALLING} <= n^l",
    given=["n in integers", "l in integers", "1 <= l <= n"],
    proof=[
        have(f"0 <= {_FALLING}"),
        chain(_FALLING, "<= product(n, i, 0, l - 1)", "= n^l"),
    ],
)

cycles = claim(
    "lemma-2/a",
    states=["0 <= cycles[n, l] <= cycle_count(n, l)", "cycles[n, 1] = 0"],
    given=["n in integers", "l in integers", "1 <= l <= n"],
    reading="A misalignment of type I passes the partners of its users round one cycle.",
    proof=[
        have("cycles[n, 1] = 0", by("arrangements", s=0, l=1)),
        have(f"0 <= {_FALLING} <= n^l", _SEQUENCES),
        have(
            f"cycles[n, l] = piecewise({_FALLING}/l if l >= 2, 0 otherwise)",
            by("arrangements", s=0, l="l"),
        ),
        cases("l >= 2", "l < 2"),
    ],
)

paths = claim(
    "lemma-2/b",
    states="0 <= paths[n, s, l] <= path_count(n, s, l)",
    given=_SIZES,
    reading="One of type II passes them along a path, which ends at an extra candidate.",
    proof=[have(f"0 <= {_FALLING} <= n^l", _SEQUENCES), "arrangements"],
)

no_odd_paths = claim(
    "lemma-2/c",
    reading=r"One of type III has a path that ends at a user whom the false mapping leaves out. "
    r"That mapping has size \(n\), and gives user \(u\) a number \(r(u)\) of candidates.",
    states="r(j) = 1",
    given=[among("j", "n"), "n in integers", "forall u: r(u) <= 1", "sum(r(u), u, 1, n) = n"],
    samples={"r": ["1"]},
    proof=chain(
        "1 - r(j)",
        ("<= sum(1 - r(v), v, 1, n)", by("one-term", F="1 - r(v)")),
        "= n - sum(r(u), u, 1, n)",
        "= 0",
    ),
)

elementary_misalignments = conjunction(
    "lemma-2",
    r"The elementary misalignments of size \(l\) are at most \(n^l/l\) cycles, of which there are "
    r"none for \(l = 1\), at most \(s n^l\) even paths, and no pair of odd paths.",
    [f"lemma-2/{part}" for part in "abc"],
    title="Counting elementary misalignments",
)

all_misalignments = claim(
    "lemma-3",
    title="Counting misalignments",
    states="mappings[n, s, l] <= exp(log_mapping_count(n, s, l, c))",
    given=[*_SIZES, "c > 0"],
    on_record="argued",
    proof=[
        chain(
            "mappings[n, s, l]",
            (
                "<= binomial(n, l)*(l + s)^l",
                words(
                    r"Choose the \(l\) users, and give each one of their \(l\) partners or of the "
                    r"\(s\) extra candidates.",
                    name="Counting mappings",
                ),
            ),
            ("<= exp(l*(1 + log(n/l)))*(l + s)^l", "binomial-bound"),
            ("<= exp(log_mapping_count(n, s, l, c))", cases("l >= c*s", "l < c*s")),
        )
    ],
)
