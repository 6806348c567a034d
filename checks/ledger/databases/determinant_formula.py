"""Lemmas 12 and 13: the generating function as a determinant, and its blocks."""

from ...claims.declaration import claim
from ...claims.library.databases import among, over_pairs, sizes
from ...claims.proofs.steps import Have, by, chain, have, let
from .notation import CANONICAL, CORRELATION, WEIGHTS

_TOTAL = over_pairs("Theta(u, v)")
_ROWS, _COLUMNS = "sum(Theta(u, v), v, 1, b)", "sum(Theta(u, v), u, 1, a)"
_ROW_DIAGONAL, _COLUMN_DIAGONAL = (f"1 - rho^2 + rho^2*{total}" for total in (_ROWS, _COLUMNS))
_SCORE = over_pairs("Theta(u, v)*density[x(u), y(v), rho]")
_FORM = (
    f"mutual_information(rho)*{_TOTAL}"
    f" + (sum((1 - ({_ROW_DIAGONAL})/(1 - rho^2))*x(u)^2, u, 1, a)"
    f" + sum((1 - ({_COLUMN_DIAGONAL})/(1 - rho^2))*y(v)^2, v, 1, b))/2"
    f" - {over_pairs('(-rho*Theta(u, v))*x(u)*y(v)')}/(1 - rho^2)"
)

quadratic_form = claim(
    "lemma-12/quadratic-form",
    title="The scores of one feature as a quadratic form",
    states=f"{_SCORE} = {_FORM}",
    given=[
        CORRELATION,
        *sizes("a", "b"),
        WEIGHTS,
        "forall u: defined(x(u))",
        "forall v: defined(y(v))",
    ],
    proof=[
        let("F(u, v) = -rho^2/(1 - rho^2)*Theta(u, v)*y(v)^2"),
        chain(
            f"sum((1 - ({_COLUMN_DIAGONAL})/(1 - rho^2))*y(v)^2, v, 1, b)",
            "= sum(sum(F(u, v), u, 1, a), v, 1, b)",
            (f"= {over_pairs('F(u, v)')}", "exchange-of-sums"),
        ),
        chain(
            _SCORE,
            f"= mutual_information(rho)*{_TOTAL}"
            f" + (sum((1 - ({_ROW_DIAGONAL})/(1 - rho^2))*x(u)^2, u, 1, a)"
            f" + {over_pairs('F(u, v)')})/2"
            f" - {over_pairs('(-rho*Theta(u, v))*x(u)*y(v)')}/(1 - rho^2)",
            f"= {_FORM}",
        ),
    ],
)


def _at_normals(text: str) -> str:
    return text.replace("x(u)", "X[u]").replace("y(v)", "Y[v, 0, 0]")


one_feature = claim(
    "lemma-12/one-feature",
    title="The generating function of one feature",
    states=f"E[exp({_at_normals(_SCORE)})] = "
    f"exp(((a + b - {_TOTAL})*log(1 - rho^2) - logdetP[])/2)",
    given=[CORRELATION, *sizes("a", "b"), WEIGHTS, "defined(logdetP[])"],
    samples={"a": ["1", "2"], "b": ["1", "2"], "rho": ["1/3", "-1/4"], "Theta": ["sin(u + 2*v)"]},
    proof=[
        have("forall u, omega: defined(X[u])", by("normal-variables", v=0, rho=0, k=0)),
        have("forall v, omega: defined(Y[v, 0, 0])", by("normal-variables", u=0, rho=0, k=0)),
        have(
            _at_normals(f"forall omega: {_SCORE} = {_FORM}"),
            by("lemma-12/quadratic-form", x="X[u]", y="Y[v, 0, 0]"),
        ),
        by("gaussian-integral", s="1 - rho^2", c=f"mutual_information(rho)*{_TOTAL}"),
    ],
)

_LOG_FACTOR = f"((a + b - {_TOTAL})*log(1 - rho(i)^2) - logdetP[Theta(u, v), rho(i)])/2"
_MEAN = f"E[exp({_at_normals(_SCORE).replace('rho', 'rho(i)')})]"

determinant_formula = claim(
    "lemma-12",
    title="The determinant formula",
    states=f"R[Theta(u, v)] = exp(sum({_LOG_FACTOR}, i, 1, D))",
    given=[CANONICAL, *sizes("a", "b"), WEIGHTS, "forall i: defined(logdetP[Theta(u, v), rho(i)])"],
    proof=[
        have(f"forall i: {_MEAN} = exp({_LOG_FACTOR})", by("lemma-12/one-feature", rho="rho(i)")),
        chain(
            "R[Theta(u, v)]",
            (f"= product({_MEAN}, i, 1, D)", "independent-features"),
            f"= exp(sum({_LOG_FACTOR}, i, 1, D))",
        ),
    ],
)

_SECOND = "Theta(a + u, b + v)"
_BLOCKS = [
    *sizes("a", "b", "c", "d"),
    WEIGHTS,
    "forall u, v: u <= a and v > b or u > a and v <= b implies Theta(u, v) = 0",
]
_SOME_BLOCKS = {
    "Theta": ["piecewise(sin(u + 2*v) if u <= a and v <= b or u > a and v > b, 0 otherwise)"],
    **{size: ["1", "2"] for size in "abcd"},
}


def _own_block(index: str, last: str, entry: str, other: str, ends: str, kept: int) -> Have:
    """That a row or column adds up to its part within one block: the first or the second."""
    first, second = ends
    moved = entry.replace(other, f"{first} + {other}")
    parts = [f"sum({entry}, {other}, 1, {first})", f"sum({moved}, {other}, 1, {second})"]
    return have(
        f"forall {index}: {among(index, last)} implies "
        f"sum({entry}, {other}, 1, {first} + {second}) = {parts[kept]}",
        have(f"{parts[1 - kept]} = 0"),
        chain(
            f"sum({entry}, {other}, 1, {first} + {second})",
            (
                f"= {' + '.join(parts)}",
                by("sums/in-two", f=f"{other} -> {entry}", a=first, b=second),
            ),
            f"= {parts[kept]}",
        ),
    )


_OWN_ROWS = [
    _own_block("u", "a", "Theta(u, v)", "v", "bd", 0),
    _own_block("u", "c", "Theta(a + u, v)", "v", "bd", 1),
]
_ALL_WEIGHT = over_pairs("Theta(u, v)", "a + c", "b + d")
_WEIGHTS_ADD = f"{_ALL_WEIGHT} = {_TOTAL} + {over_pairs(_SECOND, 'c', 'd')}"
_PARTS = f"logdetP[Theta(u, v), rho, a, b] + logdetP[{_SECOND}, rho, c, d]"
_DETERMINANTS_MULTIPLY = f"logdetP[Theta(u, v), rho, a + c, b + d] = {_PARTS}"


def _log_r(entry: str, a: str, b: str) -> str:
    weight, determinant = over_pairs(entry, a, b), f"logdetP[{entry}, rho(i), {a}, {b}]"
    return f"sum(((({a}) + ({b}) - {weight})*log(1 - rho(i)^2) - {determinant})/2, i, 1, D)"


_FIRST_BLOCK, _SECOND_BLOCK = _log_r("Theta(u, v)", "a", "b"), _log_r(_SECOND, "c", "d")

blocks_multiply = [
    claim(
        "lemma-13/weight",
        states=_WEIGHTS_ADD,
        given=_BLOCKS,
        samples=_SOME_BLOCKS,
        proof=[
            *_OWN_ROWS,
            have(f"{over_pairs('Theta(u, v)', 'a', 'b + d')} = {_TOTAL}"),
            have(
                f"{over_pairs('Theta(a + u, v)', 'c', 'b + d')} = {over_pairs(_SECOND, 'c', 'd')}"
            ),
            chain(
                _ALL_WEIGHT,
                (
                    f"= {over_pairs('Theta(u, v)', 'a', 'b + d')}"
                    f" + {over_pairs('Theta(a + u, v)', 'c', 'b + d')}",
                    by("sums/in-two", f="u -> sum(Theta(u, v), v, 1, b + d)", b="c"),
                ),
                f"= {_TOTAL} + {over_pairs(_SECOND, 'c', 'd')}",
            ),
        ],
    ),
    claim(
        "lemma-13/determinant",
        states=_DETERMINANTS_MULTIPLY,
        given=[_BLOCKS, f"defined({_PARTS})"],
        samples=_SOME_BLOCKS,
        proof=[
            *_OWN_ROWS,
            _own_block("v", "b", "Theta(u, v)", "u", "ac", 0),
            _own_block("v", "d", "Theta(u, b + v)", "u", "ac", 1),
            "block-determinant",
        ],
    ),
    claim(
        "lemma-13",
        title="Block decomposition",
        states=f"R[Theta(u, v), a + c, b + d] = R[Theta(u, v), a, b]*R[{_SECOND}, c, d]",
        given=[CANONICAL, _BLOCKS, f"forall i: defined({_PARTS.replace('rho', 'rho(i)')})"],
        reading=r"Each block's \(P\) is positive definite, as in Lemma 12, so that \(R\) is "
        r"finite. "
        "The users of the first block are numbered first.",
        samples=_SOME_BLOCKS,
        proof=[
            have(
                f"forall i: {_DETERMINANTS_MULTIPLY.replace('rho', 'rho(i)')} and {_WEIGHTS_ADD}",
                "lemma-13/weight",
                by("lemma-13/determinant", rho="rho(i)"),
            ),
            have(f"R[Theta(u, v), a, b] = exp({_FIRST_BLOCK})", "lemma-12"),
            have(f"R[{_SECOND}, c, d] = exp({_SECOND_BLOCK})", "lemma-12"),
            have(f"{_log_r('Theta(u, v)', 'a + c', 'b + d')} = {_FIRST_BLOCK} + {_SECOND_BLOCK}"),
            chain(
                "R[Theta(u, v), a + c, b + d]",
                (
                    f"= exp({_log_r('Theta(u, v)', 'a + c', 'b + d')})",
                    by("lemma-12", Theta="Theta(u, v)", a="a + c", b="b + d"),
                ),
                f"= exp({_FIRST_BLOCK})*exp({_SECOND_BLOCK})",
                f"= R[Theta(u, v), a, b]*R[{_SECOND}, c, d]",
            ),
        ],
    ),
]
