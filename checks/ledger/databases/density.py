"""The canonical form (Lemmas 4 and 9), and the information density that it gives."""

from sympy import Abs, Identity, MatrixSymbol, Symbol, sqrt, symbols

from ....theory.gaussian.information import (
    equal_correlation,
    feature_density,
    mutual_information,
    planted_density,
    planted_mean,
)
from ...claims.declaration import Erratum, ErratumKind, claim
from ...claims.evidence import Evidence
from ...claims.library.databases import FEATURES
from ...claims.matrices import matrix_identity
from ...claims.methods import all_of, argument, at_points, by_theorem, holds, identity, refutation
from ...claims.proofs.steps import by
from ...definitions.gaussian_features import Databases, log_likelihood_ratio, log_normal_density
from .notation import RHO, correlation, information, rho

a, b, w, zeta, dims = symbols("a b w zeta d", real=True)

CANONICAL_FORM = (
    r"Affine maps take jointly Gaussian \(X\) and \(Y\), with no loss of mutual information, to "
    r"standard normal vectors whose cross-covariance is \(\mathrm{diag}(\rho)\), with "
    r"\(-1 < \rho_i < 1\)."
)


class _Factors:
    """The matrices in the proof of Lemma 4, of any sizes: Σ_a = L_a L_aᵀ, and so on.

    U and V are orthogonal, so their inverses stand for their transposes.
    """

    def __init__(self) -> None:
        rows, columns = (Symbol(name, integer=True, positive=True) for name in ("d_a", "d_b"))
        self.left, self.u = (MatrixSymbol(name, rows, rows) for name in ("L_a", "U"))
        self.right, self.v = (MatrixSymbol(name, columns, columns) for name in ("L_b", "V"))
        self.diagonal = MatrixSymbol("P", rows, columns)
        self.cross = self.left * self.u * self.diagonal * self.v.I * self.right.T


@claim(
    "lemma-4",
    CANONICAL_FORM,
    title="The canonical form",
    on_record="refuted",
    erratum=Erratum(
        ErratumKind.MISSING_HYPOTHESIS,
        "The proof allows singular covariances, but a feature that both databases share exactly "
        "has correlation 1. The mutual information must be finite, as it is wherever the lemma "
        "is used.",
        correction="lemma-4/corrected",
        affects=["lemma-9", "lemma-12"],
    ),
)
def canonical_form_as_printed() -> Evidence:
    first, second, cross = symbols("Sigma_a Sigma_b Sigma_ab", real=True)
    return refutation(
        by_theorem(
            "Invariance of correlation",
            r"for scalars, affine maps that keep any information keep \(|\rho|\).",
        ),
        at_points(
            Abs(cross) / sqrt(first * second) < 1,
            [{first: 1, second: 1, cross: 1}],
            [first > 0, first * second >= cross**2],
            because=r"Take \(Y = X\).",
        ),
    )


@claim(
    "lemma-4/corrected", CANONICAL_FORM, hypotheses=[r"\(I(X; Y)\) is finite"], on_record="argued"
)
def canonical_form() -> Evidence:
    f = _Factors()
    whitened = [
        matrix_identity(
            turn.I * root.I * (root * root.T) * root.T.I * turn,
            Identity(root.rows),
            because=rf"The map \({turn}^{{-1}} {root}^{{-1}}\) makes its side standard normal.",
        )
        for root, turn in ((f.left, f.u), (f.right, f.v))
    ]
    return argument(
        by_theorem(
            "Cholesky factorisation",
            r"once each side is centred and rid of redundant features, \(\Sigma_a = L_a L_a^\top\)"
            r" and \(\Sigma_b = L_b L_b^\top\) with invertible factors.",
        ),
        by_theorem(
            "Singular value decomposition",
            r"\(\Sigma_{ab} = L_a U P V^\top L_b^\top\), with \(U, V\) orthogonal and \(P\) "
            "diagonal.",
        ),
        *whitened,
        matrix_identity(
            f.u.I * f.left.I * f.cross * f.right.T.I * f.v,
            f.diagonal,
            because="The cross-covariance becomes diagonal.",
        ),
        by_theorem(
            "Invariance of mutual information",
            "invertible maps keep it, and so does dropping features independent of all others. "
            r"It is finite, so no \(|\rho_i|\) is 1.",
        ),
    )


@claim(
    "lemma-9",
    r"The largest singular value of \(\Sigma_a^{-1/2} \Sigma_{ab} \Sigma_b^{-1/2}\) is "
    r"\(\max_i |\rho_i|\).",
    title="The largest canonical correlation",
    hypotheses=[r"\(\Sigma_a\) and \(\Sigma_b\) are invertible", RHO],
    uses=["lemma-4/corrected"],
    on_record="argued",
)
def largest_correlation() -> Evidence:
    f = _Factors()
    left, right = MatrixSymbol("Q_a", *f.left.shape), MatrixSymbol("Q_b", *f.right.shape)
    return argument(
        by_theorem(
            "Polar decomposition",
            r"\(\Sigma_a^{1/2} = L_a Q_a\) and \(\Sigma_b^{1/2} = Q_b L_b^\top\), with "
            r"\(Q_a, Q_b\) orthogonal.",
        ),
        matrix_identity(
            (f.left * left).I * f.cross * (right * f.right.T).I,
            left.I * f.u * f.diagonal * f.v.I * right.I,
            because=r"The matrix is \(P\) between orthogonal factors.",
        ),
        by_theorem("Singular value decomposition", r"its singular values are the \(|\rho_i|\)."),
    )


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
