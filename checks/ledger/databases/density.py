"""The canonical form (Lemmas 4 and 9), and the information density that it gives."""

from sympy import symbols

from ....theory.gaussian.information import (
    equal_correlation,
    feature_density,
    mutual_information,
    planted_density,
    planted_mean,
)
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.library.databases import FEATURES, among, sizes
from ...claims.methods import all_of, holds, identity
from ...claims.proofs.steps import by, words
from ...claims.statements.quantities import Quantity
from ...definitions.gaussian_features import Databases, log_likelihood_ratio, log_normal_density
from .notation import RHO, correlation, rho

a, b, w, zeta, dims, information = symbols("a b w zeta d I", real=True)

_COVARIANCE = [
    Quantity(
        "information[Sigma(j, l), a, b]",
        r"I($Sigma)",
        r"The mutual information between the first \(a\) and the last \(b\) entries of a normal "
        r"vector. It has no value unless their joint covariance \(\Sigma\) is positive definite.",
        "canonical_form.information",
    ),
    Quantity(
        "canonical[Sigma(j, l), a, b, s, t]",
        r"\tilde\Sigma_{$s, $t}",
        r"The covariance after the maps \(U^\top L_a^{-1}\) and \(V^\top L_b^{-1}\), where \(L_a\) "
        r"and \(L_b\) are the Cholesky factors of the two sides, and \(U P V^\top\) is the "
        r"singular value decomposition of \(L_a^{-1} \Sigma_{ab} L_b^{-\top}\).",
        "canonical_form.transformed",
    ),
    Quantity(
        "whitened[Sigma(j, l), a, b]",
        r"\|\Sigma_a^{-1/2} \Sigma_{ab} \Sigma_b^{-1/2}\|_2",
        "The largest singular value of the cross-covariance, once each side is whitened.",
        "canonical_form.whitened_norm",
    ),
    "r(i) = canonical[Sigma(j, l), a, b, i, a + i]",
]
_JOINT = [*sizes("a", "b"), "a >= 1 and b >= 1", "defined(information[])"]
_SOME = {
    "a": ["1", "2", "3"],
    "b": ["1", "2"],
    "Sigma": ["piecewise(4 + j if j = l, sin(j*l) otherwise)", "min(j, l)"],
}

canonical_form = [
    claim(
        "lemma-4",
        title="The canonical form",
        states=[
            f"forall s, t: {among('s', 'a + b')} and {among('t', 'a + b')} and s <= t and "
            "(s > a or t != a + s) implies canonical[] = piecewise(1 if s = t, 0 otherwise)",
            f"forall i: {among('i', 'min(a, b)')} implies -1 < r(i) < 1",
            "information[] = sum(mutual_information(r(i)), i, 1, min(a, b))",
        ],
        given=_JOINT,
        let=_COVARIANCE,
        samples=_SOME,
        reading="The features have a joint density, as the model's likelihood ratios assume, once "
        "they are centred and rid of redundant entries.",
        proof=words(
            r"Each map makes its side standard normal, and the cross-covariance becomes \(P\). "
            "Invertible maps keep mutual information, and so does dropping the entries that have "
            "no partner. As the joint covariance is positive definite, no correlation reaches 1.",
            name="Singular value decomposition",
        ),
        on_record="argued",
    ),
    claim(
        "lemma-9",
        title="The largest canonical correlation",
        states=[
            "whitened[] = abs(r(1))",
            f"forall i: {among('i', 'min(a, b)')} implies abs(r(i)) <= whitened[]",
        ],
        given=_JOINT,
        let=_COVARIANCE,
        samples=_SOME,
        uses=["lemma-4"],
        proof=words(
            r"\(\Sigma_a^{1/2} = L_a Q_a\) and \(\Sigma_b^{1/2} = Q_b L_b^\top\), with \(Q_a\) and "
            r"\(Q_b\) orthogonal. So the matrix is \(P\) between orthogonal factors, and has its "
            "singular values, of which the largest comes first.",
            name="Polar decomposition",
        ),
        on_record="argued",
    ),
]


@claim(
    "information/density",
    r"The log-likelihood ratio of one feature is \(-\frac12 \log(1 - \rho^2) - "
    r"\frac{\rho^2 (a^2 + b^2) - 2 \rho a b}{2 (1 - \rho^2)}\).",
    title="The information density",
    hypotheses=[RHO],
)
def density_from_the_normal_law() -> Evidence:
    return identity(
        log_likelihood_ratio(a, b, rho),
        feature_density(a, b, rho),
        correlation(),
        because="Divide the bivariate normal density by its marginals.",
    )


@claim(
    "information/mutual",
    r"One feature has mutual information \(-\frac12 \log(1 - \rho^2)\).",
    title="The mutual information",
    hypotheses=[RHO],
)
def information_is_the_mean_density() -> Evidence:
    pair = Databases((1, 1), rho, [(0, 0)])
    return identity(
        pair.mean(pair.scores[0, 0]),
        mutual_information(rho),
        correlation(),
        because="It is the mean log-likelihood ratio of a true pair.",
    )


@claim(
    "information/equal-correlation",
    r"\(d\) features of correlation \(\sqrt{1 - e^{-2I/d}}\) carry information \(I\).",
    title="Information shared equally",
    hypotheses=[r"\(I \ge 0\)", r"\(d > 0\)"],
    uses=["information/mutual"],
)
def equal_correlation_inverts_information() -> Evidence:
    each, where = equal_correlation(information, dims), [information >= 0, dims > 0]
    return all_of(
        identity(dims * mutual_information(each), information, where, because="Features add."),
        holds(each >= 0, where, because="The root is the positive one."),
    )


@claim(
    "information/planted",
    r"An edge of weight \(w\) has log-likelihood ratio \(\mu w - \mu^2/2\), whose mean on a "
    r"planted edge is \(\zeta\) when \(\mu = \sqrt{2 \zeta}\).",
    title="The log-likelihood ratio of a planted edge",
    hypotheses=[r"\(\zeta \ge 0\)"],
)
def planted_density_from_the_normal_law() -> Evidence:
    mu = planted_mean(zeta)
    ratio = log_normal_density([w - mu]) - log_normal_density([w])
    return all_of(
        identity(ratio, planted_density(w, mu), [zeta >= 0], because="Divide the two densities."),
        identity(ratio.subs(w, mu), zeta, [zeta >= 0], because="It is affine in the weight."),
        holds(mu >= 0, [zeta >= 0], because="Planted edges are the heavier."),
    )


databases_exist = claim(
    "databases/exist",
    states="defined(features[D, rho(i)])",
    given=FEATURES,
    proof=by("moments-of-features", a=1, b=1, k=0, u=1, v=1, s=1, t=1),
)
