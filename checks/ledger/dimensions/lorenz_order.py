"""Lemmas 32 to 35: the Lorenz curves of the cosines in a cycle's eigenvalues."""

from ....theory.any_dimension.lorenz import lorenz_w, lorenz_z
from ...claims.declaration import Erratum, ErratumKind, claim, conjunction
from ...claims.proofs.steps import Have, by, cases, chain, have, let, words
from .notation import CYCLE_SIZE

_SHARE = "0 <= p <= 1"
_CURVES = [lorenz_w, lorenz_z]
_LOWEST = "Lorenz[W[2], p] = integral(f(u), u, 1 - p, (1 - p) + p)"
_F = "f(u) = cos(2*pi*V[l, u])"


def _pieces(start: str, *pieces: tuple[str, str, str]) -> list[Have]:
    """Integrate f from the start through pieces, each with its end, f there, and the total."""
    steps, earlier = [], {"b": start}
    for end, value, total in pieces:
        rule = "integrals/next-piece" if steps else "integrals/first-piece"
        reason = by(rule, f="u -> f(u)", g=f"u -> {value}", c=end, T=total, **earlier)
        steps.append(have(f"integral(f(u), u, {start}, {end}) = {total}", reason))
        earlier = {"a": start, "b": end, "S": total}
    return steps


MEANS = [
    conjunction(
        "lemma-32", "", [f"lemma-32/{part}" for part in "abc"], title="The cosines have mean zero"
    ),
    claim(
        "lemma-32/a",
        states="E[W[l]] = 0",
        given=CYCLE_SIZE,
        proof=chain(
            "E[W[l]]",
            (
                "= sum(cos(2*pi*k/l), k, 0, l - 1)/l",
                by("uniform-digit", f="k -> cos(2*pi*k/l)", n="l"),
            ),
            "= 0",
        ),
    ),
    claim(
        "lemma-32/b",
        states="E[W_inf[]] = 0",
        proof=chain(
            "E[W_inf[]]",
            ("= integral(cos(2*pi*u), u, 0, 1)", by("uniform-mean", f="u -> cos(2*pi*u)", K=1)),
            "= 0",
        ),
    ),
    claim(
        "lemma-32/wave",
        states="0 = integral(cos(s*(u - 1)), u, a, 1)",
        given=["s > 0", "a = 1 - pi/s"],
        proof=have("integral(cos(s*(u - 1)), u, a, 1) = sin(s*(1 - a))/s"),
    ),
    claim(
        "lemma-32/half-wave",
        states="integral(cos(2*pi*(l*u - 2)/(l - 2)), u, 1/2 + 1/l, 1) = 0",
        given="l > 2",
        proof=[
            let("s = 2*pi*l/(l - 2)", "a = 1/2 + 1/l"),
            have("0 = integral(cos(s*(u - 1)), u, a, 1)", "lemma-32/wave"),
            by(
                "integrals/first-piece",
                f="u -> cos(2*pi*(l*u - 2)/(l - 2))",
                g="u -> cos(s*(u - 1))",
                b="a",
                c=1,
                T=0,
            ),
        ],
    ),
    claim(
        "lemma-32/mixture",
        states="integral(f(u), u, 0, 1) = 0",
        given="l >= 2",
        samples={"l": ["2", "3"]},
        let=_F,
        proof=cases(
            ("l <= 2", *_pieces("0", ("1/2", "1", "1/2"), ("1", "-1", "0"))),
            (
                "l > 2",
                have(
                    "integral(cos(2*pi*(l*u - 2)/(l - 2)), u, 1/2 + 1/l, 1) = 0",
                    "lemma-32/half-wave",
                ),
                *_pieces(
                    "0",
                    ("1/l", "1", "1/l"),
                    ("1/2", "cos(2*pi*(l*u - 1)/(l - 2))", "1/l"),
                    ("1/2 + 1/l", "-1", "0"),
                    ("1", "cos(2*pi*(l*u - 2)/(l - 2))", "0"),
                ),
            ),
        ),
    ),
    claim(
        "lemma-32/c",
        states="E[Z[l]] = 0",
        given=CYCLE_SIZE,
        proof=[
            let(_F),
            have("integral(f(u), u, 0, 1) = 0", "lemma-32/mixture"),
            by("uniform-mean", f="u -> f(u)", K=1),
        ],
    ),
]

CURVES = [
    claim(
        "lemma-33/above-two-lines",
        states="Lorenz[W[l], p] >= max(-p, p - 1) and Lorenz[W[l], 1] = 0",
        given=[CYCLE_SIZE, _SHARE],
        proof=[
            have("E[W[l]] = 0", "lemma-32/a"),
            have(
                "E[max(-1 - W[l], 0)] = 0",
                have("sum(max(-1 - cos(2*pi*k/l), 0), k, 0, l - 1) = 0"),
                by("uniform-digit", f="k -> max(-1 - cos(2*pi*k/l), 0)", n="l"),
            ),
            have(
                "E[max(1 - W[l], 0)] = 1",
                chain(
                    "sum(max(1 - cos(2*pi*k/l), 0), k, 0, l - 1)",
                    "= sum(1 - cos(2*pi*k/l), k, 0, l - 1)",
                    "= l",
                ),
                by("uniform-digit", f="k -> max(1 - cos(2*pi*k/l), 0)", n="l"),
            ),
            by("lorenz-tangents", X="W[l]", c=-1, p="p"),
            by("lorenz-tangents", X="W[l]", c=1, p="p"),
        ],
    ),
    claim(
        "lemma-33/first-half",
        states="cos(2*pi*floor(2*u)/2) = 1",
        given="0 < u < 1/2",
        proof=have("floor(2*u) = 0"),
    ),
    claim(
        "lemma-33/two",
        states="Lorenz[W[2], p] = max(-p, p - 1)",
        given=_SHARE,
        proof=[
            let("f(u) = cos(2*pi*floor(2*u)/2)"),
            have("E[W[2]] = 0", by("lemma-32/a", l=2)),
            cases(
                (
                    "p <= 1/2",
                    *_pieces("1 - p", ("(1 - p) + p", "-1", "-p")),
                    have(_LOWEST, by("bathtub", f="u -> f(u)", a="1 - p", c=-1)),
                    chain("Lorenz[W[2], p]", "= -p", "= max(-p, p - 1)"),
                ),
                (
                    "p > 1/2",
                    have("forall u: 1 - p < u < 1/2 implies f(u) = 1", "lemma-33/first-half"),
                    *_pieces("1 - p", ("1/2", "1", "p - 1/2"), ("(1 - p) + p", "-1", "p - 1")),
                    have(_LOWEST, by("bathtub", f="u -> f(u)", a="1 - p", c=1)),
                    chain("Lorenz[W[2], p]", "= p - 1", "= max(-p, p - 1)"),
                ),
            ),
        ],
    ),
    claim(
        "lemma-33",
        title=r"\(W_2\) majorizes \(W_\ell\)",
        states=["Lorenz[W[2], p] <= Lorenz[W[l], p]", "Lorenz[W[2], 1] = Lorenz[W[l], 1]"],
        given=[CYCLE_SIZE, _SHARE],
        proof=[
            by("lemma-33/two", p="p"),
            by("lemma-33/two", p=1),
            by("lemma-33/above-two-lines", p="p", l="l"),
        ],
    ),
    conjunction(
        "lemma-34",
        "",
        [f"lemma-34/{part}" for part in "abc"],
        title=r"The Lorenz curves of \(W_\infty\) and \(Z_\ell\)",
        on_record="argued",
    ),
    claim(
        "lemma-34/falling",
        states="cos(pi*s) >= cos(pi*t)",
        given="0 <= s <= t <= 1",
    ),
    claim(
        "lemma-34/a",
        states="Lorenz[W_inf[], p] = lorenz_w_infinity(p)",
        given=_SHARE,
        proof=[
            let("a = (1 - p)/2", "c = -cos(pi*p)", "f(u) = cos(2*pi*u)"),
            have("E[W_inf[]] = 0", "lemma-32/b"),
            have(
                "forall u: a < u < a + p implies f(u) <= c",
                by("lemma-34/falling", s="abs(2*u - 1)", t="p"),
            ),
            have(
                "forall u: 0 < u < a implies f(u) >= c", by("lemma-34/falling", s="p", t="1 - 2*u")
            ),
            have(
                "forall u: a + p < u < 1 implies f(u) >= c",
                by("lemma-34/falling", s="p", t="2*u - 1"),
            ),
            chain(
                "Lorenz[W_inf[], p]",
                ("= integral(f(u), u, a, a + p)", "bathtub"),
                "= -sin(pi*p)/pi",
            ),
        ],
    ),
    claim(
        "lemma-34/b",
        states="Lorenz[Z[l], 1/l + (l - 2)*p/l] = -(1 + (l - 2)*sin(pi*p)/pi)/l",
        given=[CYCLE_SIZE, _SHARE],
        on_record="argued",
        proof=words(
            r"Above its atom at \(-1\), \(Z_\ell\) has the quantiles of \(W_\infty\), stretched "
            r"over a share \((\ell - 2)/\ell\).",
            name="The quantiles of a mixture",
        ),
    ),
    claim(
        "lemma-34/c",
        states=["Lorenz[Z[l], p] = -p", "Lorenz[Z[l], 1 - p] = -p"],
        given=[CYCLE_SIZE, "0 <= p <= 1/l"],
        uses=["lemma-32/c"],
        on_record="argued",
        proof=words(
            r"\(Z_\ell\) has mean 0, and an atom of \(1/\ell\) at each of its ends \(\pm 1\).",
            name="The quantiles of a mixture",
        ),
    ),
    claim(
        "figure-5.3",
        r"\(\tilde L_{W_\ell}\) is a broken line, whose corners lie at \(p = 1 - (2k + "
        r"1)/\ell\) on "
        r"the curve \(-\sin(\pi p)/(\ell\sin(\pi/\ell))\).",
        title="The plotted Lorenz curves",
        states=["Lorenz[W[l], p] = lorenz_w(l, p)", "Lorenz[Z[l], p] = lorenz_z(l, p)"],
        given=[CYCLE_SIZE, _SHARE],
        let=_CURVES,
        uses=["lemma-34"],
        on_record="argued",
        proof=words(
            r"\(k\) and \(\ell - k\) give the same cosine, which falls with \(k\) up to "
            r"\(\ell/2\). "
            r"So the quantile of \(W_\ell\) is \(\cos(2\pi k/\ell)\) where \(\ell(1 - p)\) is "
            r"within 1 of \(2k\). The second formula is Lemma 34.",
            name="Sorting the cosines",
        ),
    ),
    claim(
        "lemma-35",
        title=r"\(Z_\ell\) majorizes \(W_\ell\)",
        states=["Lorenz[Z[l], p] <= Lorenz[W[l], p]", "Lorenz[Z[l], 1] = Lorenz[W[l], 1]"],
        given=[CYCLE_SIZE, _SHARE],
        uses=["lemma-32", "figure-5.3", "lemma-35/corners"],
        on_record="argued",
        proof=words(
            r"\(\tilde L_{Z_\ell}\) is at most the broken line \(\tilde L_{W_\ell}\) at its "
            r"corners "
            "and ends, and so between them.",
            name="Convexity of Lorenz curves",
        ),
        erratum=Erratum(
            ErratumKind.PROOF_GAP,
            r"For odd \(\ell\), the right half of the proof needs a lower bound on the mean slope "
            r"of \(\tilde L_{Z_\ell}\) that fails wherever its cosine is negative. The lemma "
            "stands, by a comparison at the corners.",
            correction="lemma-35",
            failing_step="lemma-35/step",
            affects=["lemma-40", "theorem-5.4.1"],
        ),
    ),
    claim(
        "lemma-35/step",
        states="l*(lorenz_z(l, 2*k/l) - lorenz_z(l, 2*(k - 1)/l))/2 >= -cos(2*pi*(k - 1)/(l - 2))",
        given=["(l - 1)/2 in integers", "l >= 5", "k in integers", "1 <= k <= (l - 1)/2"],
        let=_CURVES,
        fails_at={"l": 5, "k": 2},
        on_record="refuted",
    ),
    claim(
        "lemma-35/sines",
        states="sin(u*y)/sin(y) <= sin(u*pi/2)",
        given=["0 <= u <= 1", "0 < y <= pi/2"],
    ),
    claim(
        "lemma-35/corners",
        r"With \(\alpha = \pi/\ell\) and \(u = \ell|1 - 2p|/(\ell - 2)\), the sides are "
        r"\(-\ell\tilde L_{Z_\ell}(p)\), and \(-\ell\) times the curve through the corners.",
        states="1 + (pi/alpha - 2)*cos(pi*u/2)/pi >= cos((pi/2 - alpha)*u)/sin(alpha)",
        given=["0 < alpha <= pi/3", "0 <= u <= 1"],
        on_record="argued",
        proof=[
            let("y = pi/2 - alpha", "r = sin(u*y)/sin(y)"),
            let("gap(u) = 1 + (pi/alpha - 2)*cos(pi*u/2)/pi - cos(y*u)/sin(alpha)"),
            have("gap(1) = 0"),
            have("r <= sin(u*pi/2)", "lemma-35/sines"),
            have("alpha*cos(alpha) <= sin(alpha)"),
            have("derivative(gap(u), u) = -y*(sin(u*pi/2) - r*alpha*cos(alpha)/sin(alpha))/alpha"),
            words("So the gap falls to 0.", name="The sign of a derivative"),
        ],
    ),
]
