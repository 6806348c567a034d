"""The union bounds for maximum likelihood: over cycles and paths, and over the sizes of the error.

Each is proved in the same way for both models, from that model's concentration inequalities.
"""

from typing import Any

from ...claims.declaration import Claim, claim
from ...claims.library.databases import among, over_pairs
from ...claims.proofs.steps import by, cases, chain, have, let
from .notation import MODELS, PLANTED, USERS, Model
from .planes import PLANES

_CONTEST = ["l in integers", "b in integers", "1 <= l <= b", "b >= 2"]
_FEW = {"l": ["1", "2"], "b": ["2", "3"]}
_CHAINS = {"cycle": ("l", 2), "path": ("l + 1", 1)}


def _chain_wins(model: Model, kind: str) -> Claim:
    candidates, shortest = _CHAINS[kind]
    planted = [
        have(f"{over_pairs(f'{kind}[l]', 'l', candidates)} = l", by(f"{kind}/mapping", n="l")),
        "lemma-7/false-mapping",
    ]
    return claim(
        model.bound(kind),
        states=f"P_wins[{kind}[l], l, {candidates}] <= exp(-l*zeta/2)",
        given=[*model.given, "l in integers", f"l >= {shortest}"],
        proof=planted if model is PLANTED else by(f"lemma-22/{kind}", n="l"),
    )


def _cycles_and_paths(model: Model) -> Claim:
    cycles, paths = (
        "l*cycles[n, l]*P_wins[cycle[l], l, l]",
        "l*paths[n, s, l]*P_wins[path[l], l, l + 1]",
    )
    return claim(
        model.bound("cycles-and-paths"),
        title="The union bound over cycles and paths",
        states="E[d_ML[]] <= epsilon^2/(1 - epsilon) + s*epsilon/(1 - epsilon)^2",
        given=[*model.given, *USERS, "n*exp(-zeta/2) <= epsilon < 1"],
        let=["s = N - n"],
        proof=[
            have("epsilon > 0"),
            have(
                f"forall l: {among('l', 'n', 2)} implies {cycles} <= epsilon^l",
                have("P_wins[cycle[l], l, l] <= exp(-l*zeta/2)", model.bound("cycle")),
                have("0 <= cycles[n, l] <= n^l/l", by("lemma-2/a", l="l")),
                by("series/cycles", count="cycles[n, l]", p="P_wins[cycle[l], l, l]"),
            ),
            have(
                f"forall l: {among('l', 'n')} implies {paths} <= s*l*epsilon^l",
                have("P_wins[path[l], l, l + 1] <= exp(-l*zeta/2)", model.bound("path")),
                have("0 <= paths[n, s, l] <= s*n^l", "lemma-2/b"),
                by("series/paths", count="paths[n, s, l]", s="s", p="P_wins[path[l], l, l + 1]"),
            ),
            have(
                f"sum({cycles}, l, 2, n) <= epsilon^2/(1 - epsilon)",
                by("series/geometric", F=f"l -> {cycles}", q="epsilon"),
            ),
            have(
                f"sum({paths}, l, 1, n) <= s*epsilon/(1 - epsilon)^2",
                by("series/weighted", F=f"l -> {paths}", q="epsilon", c="s"),
            ),
            by("likelihood-errors", d=0),
        ],
    )


def _rivals(model: Model) -> list[Claim]:
    """The chances of the jth false mapping, without a threshold and with one."""
    rows = f"forall u: {among('u', 'l')} implies sum(rival[j], v, 1, b) = 1"
    is_false = have(
        f"(forall u, v: rival[j]^2 = rival[j] and rival[j]*m[l] = 0) and ({rows}) "
        f"and (forall v: {among('v', 'b')} implies sum(rival[j], u, 1, l) <= 1)",
        by("false-mappings", tau=0),
    )
    if model is PLANTED:
        known = [is_false, have(f"{over_pairs('rival[j]', 'l')} = l")]
        lemmas = "lemma-7/false-mapping", "lemma-8/corrected"
    else:
        known = [is_false, have("forall u: rival[j, l, b, u, u] = 0", by("false-mappings", tau=0))]
        lemmas = (by(id, n="l", w="rival[j]") for id in ("lemma-22/disjoint", "lemma-23/corrected"))
    plain, typical = lemmas
    exponent = f"-typical_misalignment_exponent(zeta, tau){model.cost('tau')}"
    return [
        claim(
            model.bound("rival"),
            states="P_wins[rival[j]] <= exp(-l*zeta/2)",
            given=[*model.given, *_CONTEST],
            samples=_FEW,
            proof=[*known, plain],
        ),
        claim(
            model.bound("typical-rival"),
            states=f"P_typical[rival[j]] <= exp(l*({exponent}))",
            given=[*model.given, *model.bounded, *_CONTEST, "0 <= tau <= zeta"],
            samples=_FEW,
            proof=[*known, typical],
        ),
    ]


def _contest(model: Model) -> Claim:
    r = model.correlation
    bound = f"2*exp(l*(-E_contest(zeta, log(b), t){model.cost('log(b)')}))"
    general = f"2*exp(l*(-E_contest(zeta, log(b), t) + {r}*log(b)))"
    typical = f"exp(l*(-typical_misalignment_exponent(zeta, tau){model.cost('tau')}))"
    atypical = "exp(-l*atypicality_exponent(zeta, tau))"

    def union(chance: str, most: str, name: str) -> list[Any]:
        return [
            have(f"forall k: {chance} <= {most}", by(model.bound(name), j="k")),
            have(
                f"sum({chance}, k, 1, b^l) <= b^l*{most}",
                by("series/constant", F=chance, M="b^l", p=most),
            ),
        ]

    weak = [
        let("tau = 2*sqrt(zeta*log(b)) - zeta"),
        have("0 <= tau <= zeta", by("contest/threshold", K="log(b)")),
        *union("P_typical[rival[k]]", typical, "typical-rival"),
        have(f"Pr[G_own[l, l] <= tau*l] <= {atypical}", by(model.atypical, n="l")),
        chain(
            "P_beaten[]",
            (f"<= {atypical} + b^l*{typical}", by("false-mappings", j=1, tau="tau")),
            *model.at_no_cost(
                f"{atypical} + b^l*exp(l*(-typical_misalignment_exponent(zeta, tau) + {r}*tau))"
            ),
            (f"<= {general}", by("contest/weak", r=r)),
            *model.at_no_cost(bound),
        ),
    ]
    strong = [
        *union("P_wins[rival[k]]", "exp(-l*zeta/2)", "rival"),
        chain(
            "P_beaten[]",
            ("<= b^l*exp(-l*zeta/2)", by("false-mappings", j=1, tau=0)),
            (f"<= {general}", by("contest/strong", r=r)),
            *model.at_no_cost(bound),
        ),
    ]
    hopeless = chain(
        "P_beaten[]",
        ("<= 1", "probability"),
        (f"<= {general}", by("contest/none", r=r)),
        *model.at_no_cost(bound),
    )
    return claim(
        model.bound("contest"),
        title="True pairs against their rivals",
        states=f"P_beaten[] <= {bound}",
        given=[*model.given, *model.bounded, *_CONTEST, "0 <= t <= 1"],
        let=PLANES,
        samples=_FEW,
        proof=[
            have("b^l in integers"),
            cases(
                ("zeta < log(b)", hopeless),
                ("log(b) <= zeta <= 4*log(b)", weak),
                ("zeta > 4*log(b)", strong),
            ),
        ],
    )


def _sizes(model: Model) -> Claim:
    phi, r = _size_exponent(model), model.correlation
    beaten, plane = "P_beaten[l, l + N - n]", "-E_contest(zeta, log(l + N - n), t)"
    term = f"piecewise(l*binomial(n, l)*{beaten} if l > d and l + N - n >= 2, 0 otherwise)"
    small = f"forall l: {among('l', 'n')} and l > d implies {phi} <= log(q)"
    counted = [
        chain(*_general(model), ("<= log(q)", by(small, l="l"))),
        chain(
            beaten,
            (f"<= 2*exp(l*({plane}{model.cost('log(l + N - n)')}))", model.bound("contest")),
            *model.at_no_cost(f"2*exp(l*({plane} + {r}*log(l + N - n)))"),
        ),
        have(
            f"l*binomial(n, l)*{beaten} <= 2*l*q^l",
            by("series/size", p=beaten, r=model.correlation),
        ),
        by("series/counted", p=f"l*binomial(n, l)*{beaten}", c="2*l*q^l", b="l + N - n"),
    ]
    uncounted = [
        have(f"0 <= {beaten} <= 1", "probability"),
        by("series/uncounted", p=f"l*binomial(n, l)*{beaten}", c="2*l*q^l", b="l + N - n"),
    ]
    return claim(
        model.bound("sizes"),
        title="The union bound over the sizes of a misalignment",
        states="E[d_ML[]] <= d + 2*q/(1 - q)^2",
        given=[*model.given, *model.bounded, *USERS, "0 <= t <= 1", "d >= 0", "0 < q < 1", small],
        let=PLANES,
        original=True,
        proof=[
            have(
                f"forall l: {among('l', 'n')} implies {term} <= 2*l*q^l",
                cases(
                    ("l > d and l + N - n >= 2", counted),
                    ("l <= d or l + N - n < 2", uncounted),
                ),
            ),
            have(
                f"sum({term}, l, 1, n) <= 2*q/(1 - q)^2",
                by("series/weighted", F=f"l -> {term}", c=2),
            ),
            "likelihood-errors",
        ],
    )


def _size_exponent(model: Model) -> str:
    """φ, where just l users are misaligned with probability at most 2 exp(lφ)."""
    return f"1 + log(n/l) - E_contest(zeta, log(l + N - n), t){model.cost()}"


def _general(model: Model) -> list[str]:
    """The start of a chain from φ, with its term in the correlation even where that is 0."""
    phi = _size_exponent(model)
    return [phi] if model.bounded else [f"{phi} + 0*log(N)", f"= {phi}"]


def _curved(model: Model) -> list[Claim]:
    given = [*model.given, *model.bounded, *USERS, "0 <= t <= 1"]
    phi, least = _size_exponent(model), "log(n) + 2 - E_contest(zeta, K, t)"

    def beyond(few: str, q: str) -> list[Any]:
        falls = ("<= log(min(delta, 1)) - 1", by("series/decreasing", r=model.correlation))
        return [
            *(
                []
                if model.bounded
                else [chain("log(delta)", f">= {least}", f"= {least} + 0*log(N)")]
            ),
            have(
                f"forall l: {among('l', 'n')} and l > {few} implies {phi} <= log({q})",
                chain(phi, *model.at_no_cost(f"{phi} + 0*log(N)"), falls, f"= log({q})"),
            ),
            chain(
                "E[d_ML[]]",
                (f"<= {few} + 2*({q})/(1 - {q})^2", by(model.bound("sizes"), d=few, q=q)),
                "<= 3*delta",
            ),
        ]

    return [
        claim(
            model.bound("curved"),
            r"If \(\delta\) users, each with at most \(e^K\) rivals, are unlikely to be misaligned "
            "together, then so are any more.",
            title="The curved boundaries of maximum likelihood",
            states="E[d_ML[]] <= 3*delta",
            given=[
                *given,
                "delta > 0",
                "log(min(max(delta, 1), n) + N - n) <= K",
                f"log(delta) >= {least}{model.cost()}",
            ],
            let=PLANES,
            original=True,
            proof=cases(
                ("delta >= 1", beyond("delta", "1/e")), ("delta < 1", beyond("0", "delta/e"))
            ),
        ),
        claim(
            model.bound("likelihood-plane"),
            states=f"E[d_ML[]] <= 3*e^2*n*exp(-E_contest(zeta, log(N), t){model.cost()})",
            given=given,
            let=PLANES,
            original=True,
            proof=[
                let(f"delta = e^2*n*exp(-E_contest(zeta, log(N), t){model.cost()})"),
                have(
                    "log(min(max(delta, 1), n) + N - n) <= log(N)",
                    by("series/everyone", delta="delta"),
                ),
                chain(
                    "E[d_ML[]]",
                    ("<= 3*delta", by(model.bound("curved"), K="log(N)", delta="delta")),
                    f"= 3*e^2*n*exp(-E_contest(zeta, log(N), t){model.cost()})",
                ),
            ],
        ),
    ]


likelihood_bounds = [
    declared
    for model in MODELS
    for declared in (
        *(_chain_wins(model, kind) for kind in _CHAINS),
        _cycles_and_paths(model),
        *_rivals(model),
        _contest(model),
        _sizes(model),
        *_curved(model),
    )
]
