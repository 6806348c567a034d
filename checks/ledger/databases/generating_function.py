"""Lemma 10 to Corollary 15: the generating function, and the Chernoff bounds that it gives."""

from sympy import Add, Expr, Matrix, Mul, diag, log, pi, symbols

from ....numerics.evaluation.digits import to_digits
from ....theory.core.exact import exact
from ....theory.gaussian.generating_function import (
    from_determinant,
    log_generating_function,
    precision_matrix,
)
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, for_each, identity
from ...claims.proofs.steps import by, chain, have, let, words
from ...definitions.gaussian_features import Databases, log_integral
from .notation import DATABASES, RHO, correlation, n, nu, rho, tau, theta

true, false, users, weight, determinant = symbols("x y N S D", real=True)


def _any_weights(rows: int, columns: int, name: str = "w") -> Matrix:
    return Matrix(rows, columns, symbols(f"{name}:{rows}:{columns}", real=True))


change_of_measure = claim(
    "lemma-10",
    title="Change of measure",
    states="E[exp(score[Theta(u, v), k])] = R[Theta(u, v) + m[k]]",
    given=["forall u, v: defined(Theta(u, v))", "defined(R[Theta(u, v) + m[k]])"],
    proof=[
        have(
            "forall omega: score[Theta(u, v) + m[k], 0] = score[Theta(u, v), 0] + score[m[k], 0]",
            by(
                "linear-scores", x=1, y=1, Theta="Theta(u, v)", Psi="m[k]", Phi="Theta(u, v) + m[k]"
            ),
        ),
        chain(
            "E[exp(score[Theta(u, v), k])]",
            (
                "= E[exp(score[Theta(u, v), 0])*exp(score[m[k], 0])]",
                by("likelihood-ratio", F="x -> exp(x)"),
            ),
            "= R[Theta(u, v) + m[k]]",
        ),
    ],
)


def _chernoff(margin: Expr, tilt: Expr, level: Expr | int) -> Evidence:
    """The bound exp(−level) R(Θ), where ⟨G, Θ⟩ is the tilt, for an event that has margin ≥ 0."""
    return argument(
        identity(
            margin,
            (tilt - true) - level,
            because=r"Let \(x\) be the score of the true mapping and \(y\) that of the other. "
            "On the event, this is not negative:",
        ),
        by_theorem("Markov's inequality", "bound the event by the mean of its exponential."),
    )


ZERO_TOO = r"\(\theta = 0\) is allowed, as the proofs of Lemmas 20 and 21 need."

chernoff_for_atypicality = claim(
    "corollary-11/a",
    states="Pr[score[m[n], n] <= tau*n] <= exp(theta*tau*n)*R[(1 - theta)*m[n]]",
    given=["theta >= 0", "defined(R[(1 - theta)*m[n]])"],
    reading=ZERO_TOO,
    proof=[
        let("S = score[m[n], n]"),
        have(
            "forall omega: score[-theta*m[n], n] = -theta*S",
            by("linear-scores", x="-theta", y=0, Theta="m[n]", Psi="m[n]", Phi="-theta*m[n]"),
        ),
        chain(
            "Pr[S <= tau*n]",
            (
                "<= exp(theta*tau*n)*E[exp(score[-theta*m[n], n])]",
                by("chernoff", X="-S", t="-tau*n"),
            ),
            ("= exp(theta*tau*n)*R[(1 - theta)*m[n]]", "lemma-10"),
        ),
    ],
)

chernoff_for_a_false_pair = claim(
    "corollary-11/b",
    states="Pr[G_false[] >= tau] <= exp(-theta*tau)*R[theta, 1, 1]",
    given=["theta >= 0", "defined(R[theta, 1, 1])"],
    reading=ZERO_TOO,
    proof=[
        have(
            "forall omega: score[theta, 0, 1, 1] = theta*G_false[]",
            by("linear-scores", x="theta", y=0, Theta=1, Psi=1, Phi="theta"),
        ),
        by("chernoff", X="G_false[]", t="tau"),
    ],
)


@claim(
    "corollary-11/c",
    r"\(\Pr[\langle G, m_2 \rangle \ge \langle G, m_1 \rangle] \le "
    r"R((1 - \theta) m_1 + \theta m_2)\).",
    hypotheses=[r"\(M = m_1\)", r"\(\theta > 0\)"],
    uses=["lemma-10"],
    on_record="argued",
)
def chernoff_for_misalignment() -> Evidence:
    return _chernoff(theta * (false - true), (1 - theta) * true + theta * false, 0)


@claim(
    "corollary-11/d",
    r"\(\Pr[\langle G, m_2 \rangle \ge \langle G, m_1 \rangle \ge \tau |m_1|] \le "
    r"e^{-\tau |m_1| (\nu - 1)} R(\nu (1 - \theta) m_1 + \nu \theta m_2)\).",
    hypotheses=[r"\(M = m_1\)", r"\(\theta > 0\)", r"\(\nu > 1\)"],
    uses=["lemma-10"],
    on_record="argued",
)
def chernoff_despite_typicality() -> Evidence:
    return _chernoff(
        nu * theta * (false - true) + (nu - 1) * (true - tau * n),
        nu * ((1 - theta) * true + theta * false),
        tau * n * (nu - 1),
    )


chernoff_bounds = conjunction(
    "corollary-11",
    r"\(R\) bounds the chances of atypicality, a false positive, a misalignment, and a "
    "misalignment despite typicality, as parts (a) to (d) state.",
    [f"corollary-11/{part}" for part in "abcd"],
    title="Chernoff bounds",
    on_record="argued",
)


@claim(
    "lemma-12",
    r"\(R(\Theta)^2 = \prod_i (1 - \rho_i^2)^{|U| + |V| - \sum \Theta_{u,v}} / \det P(\Theta, "
    r"\rho_i)\), where \(P = (1 - \rho^2) I + \rho^2 \mathrm{diag}(A 1) - \rho A\) and \(A\) is "
    r"the symmetric matrix with blocks \(\Theta\) and \(\Theta^\top\) off its diagonal.",
    title="The determinant formula",
    hypotheses=[RHO, r"each \(P(\Theta, \rho_i)\) is positive definite"],
    on_record="argued",
)
def determinant_formula() -> Evidence:
    databases, weights = Databases((2, 2), rho), _any_weights(2, 2)
    features = Matrix(databases.features)
    form = features.dot(precision_matrix(weights, rho) * features) / (1 - rho**2)
    log_scaled = log(determinant) - users * log(1 - rho**2)
    return argument(
        identity(
            databases.log_integrand(weights),
            Add(*weights) * mutual_information(rho) - 2 * log(2 * pi) - form / 2,
            correlation(),
            because=r"For two users a side and any weights, the integrand is Gaussian, with "
            r"precision \(P/(1 - \rho^2)\).",
        ),
        by_theorem("Linearity", r"both sides are sums over users and pairs, at any size."),
        by_theorem(
            "The Gaussian integral",
            r"\(\int e^{-x^\top A x/2} dx\) is \((2 \pi)^{N/2} (\det A)^{-1/2}\) if \(A\) is "
            "positive definite, and infinite if not.",
        ),
        identity(
            weight * mutual_information(rho) - log_scaled / 2,
            from_determinant(determinant, users, weight, rho),
            [*correlation(), determinant > 0],
            because=r"With \(N\) users, total weight \(S\) and \(\det P = D\), \(\log R\) is:",
        ),
        by_theorem("Fubini's theorem", "independent features multiply."),
    )


@claim(
    "lemma-12/integrals",
    r"The determinant formula equals the integral that defines \(R\), and is infinite where that "
    r"diverges, even if \(\det P > 0\).",
    on_record="checked",
)
def determinant_formula_against_integrals() -> Evidence:
    cases = [
        ([["1/2", "1/4", 0], ["-1/3", 1, "2/3"]], ["1/2", "-1/3", 0]),
        ([[0, "1/3", 0], ["3/4", 0, "1/5"], [0, 0, 0]], ["9/10"]),
        ([[2], ["1/2"]], ["-1/4"]),
        ([[0, 0]], ["1/2"]),
        ([[3]], ["1/2"]),
        ([[4]], ["1/10", "1/2"]),
        ([[-9], [-9]], ["1/2"]),
        ([[9, 1], [1, 9]], ["1/2"]),
    ]

    def agrees(case: tuple[list[list[str | int]], list[str | int]]) -> bool:
        weights, correlations = case
        matrix = Matrix([[exact(entry) for entry in row] for row in weights])
        features = (Databases(matrix.shape, exact(value)) for value in correlations)
        integral = Add(*(log_integral(f.log_integrand(matrix), f.features) for f in features))
        return to_digits(integral, 30) == to_digits(log_generating_function(*case), 30)

    return for_each(cases, agrees, scope=f"{len(cases)} matrices, to 30 digits")


@claim(
    "lemma-13",
    r"If \(\Theta\) is block diagonal with blocks \(\Theta_1\) and \(\Theta_2\), then "
    r"\(R(\Theta) = R(\Theta_1) R(\Theta_2)\).",
    title="Block decomposition",
    hypotheses=[RHO],
    uses=["lemma-12"],
    on_record="argued",
)
def blocks_multiply() -> Evidence:
    sizes, weights, (first, second) = (symbols(f"{name}1:3", real=True) for name in "NSD")
    parts = _any_weights(1, 2, "v"), _any_weights(1, 1)
    whole, *own = (
        precision_matrix(matrix, rho).det(method="domain-ge").factor()
        for matrix in (diag(*parts), *parts)
    )
    return argument(
        identity(whole, Mul(*own), because="For two small blocks of any weights:"),
        by_theorem(
            "Block determinants",
            r"\(P\) joins two users only if \(\Theta\) does, so it has the blocks' matrices on its "
            "diagonal. It is positive definite if both are, and their determinants multiply.",
        ),
        identity(
            from_determinant(first * second, sum(sizes), sum(weights), rho),
            from_determinant(first, sizes[0], weights[0], rho)
            + from_determinant(second, sizes[1], weights[1], rho),
            [*correlation(), first > 0, second > 0],
            because=r"Users and weights add, and so does \(\log R\):",
        ),
    )


one_pair = [
    conjunction("lemma-14", "", ["lemma-14/a", "lemma-14/b"], title="One pair", on_record="argued"),
    claim(
        "lemma-14/a",
        states="R[1 - theta, 1, 1] = "
        "product(sqrt((1 - rho(i)^2)^theta/(1 - rho(i)^2*theta^2)), i, 1, D)",
        given=[DATABASES, "forall i: abs(theta*rho(i)) < 1"],
        uses=["lemma-12"],
        on_record="argued",
        proof=words(
            r"The eigenvalues of \(P\) are \(1 - \rho^2 \theta \pm \rho (1 - \theta)\), which "
            r"are positive, and their product is \((1 - \rho^2)(1 - \rho^2 \theta^2)\).",
            name="The determinant for one pair",
        ),
    ),
    claim(
        "lemma-14/b",
        states="R[1 - theta, 1, 1] <= exp(log_pair_bound(I, 1 - theta))",
        given=[DATABASES, "-1 <= theta <= 1"],
        uses=["lemma-14/a", "lemma-51/corrected"],
        on_record="argued",
        proof=words("Lemma 51 bounds each factor of part (a).", name="Feature by feature"),
    ),
]

one_mapping = claim(
    "corollary-15",
    title="One mapping",
    states=[
        "R[(1 - theta)*m[n]] = R[1 - theta, 1, 1]^n",
        "R[(1 - theta)*m[n]] <= exp(n*log_pair_bound(I, 1 - theta))",
    ],
    given=[DATABASES, "-1 <= theta <= 1", "n in integers", "0 <= n <= a", "n <= b"],
    uses=["lemma-13", "lemma-14"],
    on_record="argued",
    proof=words(
        r"Lemma 13 splits off \(n\) blocks \([1 - \theta]\) in turn, and a user outside the mapping "
        "adds nothing.",
        name="Splitting into blocks",
    ),
)
