"""Lemmas 5 to 8: the concentration inequalities of a planted matching."""

from ....theory.gaussian.error_laws import normal_tail
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.library.databases import over_pairs, sizes
from ...claims.proofs.steps import By, by, chain, have, let, words
from .notation import FALSE_MAPPING, PLANTED

_R = "planted/generating-function"
_SIZE = "planted/true-pairs"
_RESULTS = [f"theorem-3.3.{number}" for number in (1, 2, 3, 4)]
_IN_WEIGHTS = "tau_W = (tau + zeta)/mu"
_THRESHOLDS = r"\(\tau\) is the text's \(\tau_G\), and the score is its \(W_G\)."
_ONLY_THEIRS = rf"{_THRESHOLDS} Only the users of \(m\) are kept, as the event is about them."
_MAPPINGS = {"w": ["path[l]", "cycle[l]"], "l": ["1", "2"], "b": ["l", "l + 1"]}

_SQUARES = "Theta(u, v)*(Theta(u, v) - 1)"


def _summed(entry: str, *terms: tuple[str, str], a: str = "a", b: str = "b") -> By:
    """The reason that a sum over pairs is the combination of sums that its entries are."""
    (x, first), (y, second), (z, third) = [*terms, ("0", "0"), ("0", "0")][:3]
    return by("series/linear", F=entry, A=first, B=second, C=third, x=x, y=y, z=z, a=a, b=b)


_CUMULANT = "K(t) = log(integral(exp(t*(mu*w - mu^2/2) - w^2/2), w, -inf, inf)/sqrt(2*pi))"

edge = claim(
    "planted/edge",
    title="The cumulants of a false edge's score",
    states=["K(t) = zeta*(t*(t - 1))", "forall w: planted_density(w, mu) = mu*w - mu^2/2"],
    given=["mu > 0", "zeta = mu^2/2"],
    let=[_CUMULANT],
)

generating_function = claim(
    _R,
    title="The generating function of a planted matching",
    states=f"R[Theta(u, v)] = exp(zeta*{over_pairs('Theta(u, v)*(Theta(u, v) - 1)')})",
    given=[*PLANTED.given, *sizes("a", "b"), "forall u, v: defined(Theta(u, v))"],
    proof=[
        let(_CUMULANT),
        have(
            f"forall u, v: K(Theta(u, v)) = zeta*({_SQUARES})",
            by("planted/edge", t="Theta(u, v)"),
        ),
        have(
            f"{over_pairs('K(Theta(u, v))')} = zeta*{over_pairs(_SQUARES)}",
            by("series/multiple", F="K(Theta(u, v))", A=_SQUARES, x="zeta"),
        ),
        chain(
            "R[Theta(u, v)]",
            (
                "= R[Theta(u, v), a, b, planted[mu]]",
                by("series/same", F="x -> R[Theta(u, v), a, b, x]", x="model", y="planted[mu]"),
            ),
            (f"= exp({over_pairs('K(Theta(u, v))')})", "planted-edges"),
            f"= exp(zeta*{over_pairs('Theta(u, v)*(Theta(u, v) - 1)')})",
        ),
    ],
)

true_pairs = claim(
    _SIZE,
    states=f"{over_pairs('m[l]', 'l')} = l",
    given=["l in integers", "b in integers", "0 <= l <= b"],
    proof=by("sifting", A="m[l]", f="u", a="l"),
)

_ATYPICAL = "Pr[G_own[n, n] <= tau*n]"
_ATYPICAL_GIVEN = [*PLANTED.given, "n in integers", "n >= 1", "tau <= zeta"]

atypicality_as_printed = claim(
    "lemma-5",
    title="Atypicality in a planted matching",
    states=f"{_ATYPICAL} <= exp(-atypicality_exponent(zeta, tau))",
    given=_ATYPICAL_GIVEN,
    reading=rf"{_ONLY_THEIRS} \(m\) is not empty.",
    proof="lemma-5/corrected",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The exponent lacks its factor \(|m|\). The bound is true without it, but the proof "
        "gives the factor, and the analysis of maximum likelihood needs it.",
        correction="lemma-5/corrected",
        affects=_RESULTS[:3],
        failing_step="lemma-5/step",
    ),
)

atypicality_is_derived = claim(
    "lemma-5/step",
    r"The printed bound is as small as the proof's product of \(n\) bounds for single pairs.",
    states="exp(-(mu - tau_W)^2/2) <= exp(-n*(mu - tau_W)^2/2)",
    given=["mu > 0", "tau_W <= mu", "n in integers", "n >= 1"],
    on_record="refuted",
)

atypicality = claim(
    "lemma-5/corrected",
    states=[
        f"{_ATYPICAL} <= exp(-n*atypicality_exponent(zeta, tau))",
        "atypicality_exponent(zeta, tau) = (mu - tau_W)^2/2",
    ],
    given=_ATYPICAL_GIVEN,
    let=[_IN_WEIGHTS],
    reading=_ONLY_THEIRS,
    proof=[
        let("theta = (zeta - tau)/(2*zeta)", "Theta(u, v) = (1 - theta)*m[n]"),
        chain(
            over_pairs("Theta(u, v)*(Theta(u, v) - 1)", "n", "n"),
            (
                f"= -theta*(1 - theta)*{over_pairs('m[n]', 'n', 'n')}",
                _summed(_SQUARES, ("-theta*(1 - theta)", "m[n]"), a="n", b="n"),
            ),
            ("= -theta*(1 - theta)*n", by(_SIZE, l="n", b="n")),
        ),
        chain(
            _ATYPICAL,
            ("<= exp(theta*tau*n)*R[Theta(u, v), n, n]", "corollary-11/a"),
            ("= exp(theta*tau*n - n*theta*(1 - theta)*zeta)", _R),
            "= exp(-n*atypicality_exponent(zeta, tau))",
        ),
    ],
)

false_positive_as_printed = claim(
    "lemma-6",
    title="False positives in a planted matching",
    states=[
        "Pr[G_false[] >= tau] <= exp(-tau_W^2/2)",
        "Pr[G_false[] <= tau] <= exp(-false_positive_exponent(zeta, tau))",
    ],
    given=[*PLANTED.given, "tau_W >= 0"],
    let=[_IN_WEIGHTS, normal_tail],
    reading=_THRESHOLDS,
    fails_at={"mu": 2, "tau": 2},
    proof=[
        have("defined(planted[mu])", by("planted-edges", Theta=0, a=1, b=1, mu="mu")),
        chain(
            "Pr[G_false[] <= tau]",
            (
                "= normal_tail(-tau_W)",
                words("A false pair's weight is standard normal.", name="The law of a false pair"),
            ),
            "> exp(-false_positive_exponent(zeta, tau))",
        ),
    ],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISPRINT,
        r"The second form has \(W_G \le \tau_G\) for \(W_G \ge \tau_G\). The first form is right, "
        "and so is every use of the lemma.",
        correction="lemma-6/corrected",
        affects=_RESULTS,
    ),
)

false_positive = claim(
    "lemma-6/corrected",
    states=[
        "Pr[G_false[] >= tau] <= exp(-false_positive_exponent(zeta, tau))",
        "false_positive_exponent(zeta, tau) = tau_W^2/2",
    ],
    given=[*PLANTED.given, "tau_W >= 0"],
    let=[_IN_WEIGHTS],
    reading=_THRESHOLDS,
    proof=[
        let("theta = (zeta + tau)/(2*zeta)"),
        chain(
            "Pr[G_false[] >= tau]",
            ("<= exp(-theta*tau)*R[theta, 1, 1]", "corollary-11/b"),
            ("= exp(-theta*tau - theta*(1 - theta)*zeta)", _R),
            "= exp(-false_positive_exponent(zeta, tau))",
        ),
    ],
)

misalignment = claim(
    "lemma-7",
    title="Misalignment in a planted matching",
    states=[
        "Pr[score[w(u, v), n] >= score[m[n], n]] <= exp(-delta*misalignment_exponent(zeta))",
        "misalignment_exponent(zeta) = mu^2/4",
    ],
    given=[
        *PLANTED.given,
        *sizes("a", "b"),
        "forall u, v: w(u, v)^2 = w(u, v)",
        f"{over_pairs('w(u, v)')} = {over_pairs('m[n]')}",
        f"delta = {over_pairs('m[n]*(1 - w(u, v))')}",
    ],
    samples={"w": ["path[n]", "cycle[n]"], "n": ["1", "2"], "a": ["n"], "b": ["n + 1"]},
    proof=[
        let("Theta(u, v) = (1 - 1/2)*m[n] + 1/2*w(u, v)"),
        let(f"own = {over_pairs('m[n]')}", f"lost = {over_pairs('m[n]*(1 - w(u, v))')}"),
        chain(
            over_pairs(_SQUARES),
            (
                f"= (1/4)*own + (-1/4)*{over_pairs('w(u, v)')} + (-1/2)*lost",
                _summed(
                    _SQUARES, ("1/4", "m[n]"), ("-1/4", "w(u, v)"), ("-1/2", "m[n]*(1 - w(u, v))")
                ),
            ),
            ("= -delta/2", by("series/lost", A="own", B=over_pairs("w(u, v)"), C="lost")),
        ),
        chain(
            "Pr[score[w(u, v), n] >= score[m[n], n]]",
            ("<= R[Theta(u, v)]", by("corollary-11/c", theta="1/2")),
            ("= exp(-delta*misalignment_exponent(zeta))", _R),
        ),
    ],
)

false_mapping = claim(
    "lemma-7/false-mapping",
    states="P_wins[w(u, v)] <= exp(-l*zeta/2)",
    given=[*PLANTED.given, *FALSE_MAPPING],
    samples=_MAPPINGS,
    proof=[
        chain(
            "l",
            (f"= {over_pairs('m[l]', 'l')}", _SIZE),
            (
                f"= {over_pairs('m[l]*(1 - w(u, v))', 'l')}",
                _summed("m[l]*(1 - w(u, v))", ("1", "m[l]"), a="l"),
            ),
        ),
        chain(over_pairs("w(u, v)", "l"), "= l", (f"= {over_pairs('m[l]', 'l')}", _SIZE)),
        by("lemma-7", n="l", a="l", delta="l"),
    ],
)

_TYPICAL = "exp(-l*typical_misalignment_exponent(zeta, tau))"

typical_misalignment_as_printed = claim(
    "lemma-8",
    title="Misalignment despite typicality in a planted matching",
    states=f"Pr[score[w(u, v)] >= score[m[l]] >= tau*l] <= {_TYPICAL}",
    given=[
        *PLANTED.given,
        *sizes("a", "b", "k", "l"),
        "l <= k <= min(a, b)",
        "forall u, v: w(u, v)^2 = w(u, v) and w(u, v)*m[l] = 0",
        f"{over_pairs('w(u, v)')} = l",
        "tau >= 0",
    ],
    let=[_IN_WEIGHTS, normal_tail],
    reading=_THRESHOLDS,
    fails_at={"mu": 4, "tau": 0, "a": 2, "b": 2, "k": 2, "l": 1, "w": "m[2] - m[1]"},
    proof=[
        have("defined(planted[mu])", by("planted-edges", Theta=0, a=1, b=1, mu="mu")),
        chain(
            "Pr[score[w(u, v)] >= score[m[l]] >= tau*l]",
            (
                "= normal_tail(tau_W - mu)^2/2",
                words(
                    r"Two true pairs both reach \(\tau\), and each is as often the larger.",
                    name="Symmetry",
                ),
            ),
            f"> {_TYPICAL}",
        ),
    ],
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        r"The statement lets \(m'\) hold true pairs outside \(m\), whereas the proof takes all "
        r"its pairs to be false. They are false when \(m'\) maps the users of \(m\), as it does in "
        "every use of the lemma.",
        correction="lemma-8/corrected",
        affects=_RESULTS,
    ),
)

typical_misalignment = claim(
    "lemma-8/corrected",
    states=[
        f"P_typical[w(u, v)] <= {_TYPICAL}",
        "typical_misalignment_exponent(zeta, tau) = (tau_W - mu/2)^2 + mu^2/4",
    ],
    given=[*PLANTED.given, *FALSE_MAPPING, "tau >= 0"],
    let=[_IN_WEIGHTS],
    samples=_MAPPINGS,
    reading=_THRESHOLDS,
    proof=[
        let("nu = 1 + tau/zeta", "Theta(u, v) = nu*((1 - 1/2)*m[l] + 1/2*w(u, v))"),
        let("c = nu*(nu - 2)/4"),
        chain(
            over_pairs(_SQUARES, "l"),
            (
                f"= c*{over_pairs('m[l]', 'l')} + c*{over_pairs('w(u, v)', 'l')}",
                _summed(_SQUARES, ("c", "m[l]"), ("c", "w(u, v)"), a="l"),
            ),
            ("= nu*(nu - 2)*l/2", _SIZE),
        ),
        chain(
            "R[Theta(u, v), l]",
            (f"= exp(zeta*{over_pairs(_SQUARES, 'l')})", _R),
            "= exp(zeta*(nu*(nu - 2)*l/2))",
        ),
        chain(
            "P_typical[w(u, v)]",
            ("<= exp(-tau*l*(nu - 1))*R[Theta(u, v), l]", by("corollary-11/d", theta="1/2", n="l")),
            "= exp(-tau*l*(nu - 1))*exp(zeta*(nu*(nu - 2)*l/2))",
            f"= {_TYPICAL}",
        ),
    ],
)
