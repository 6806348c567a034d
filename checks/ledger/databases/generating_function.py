"""Lemma 10 to Corollary 15: the generating function, and the Chernoff bounds that it gives."""

from sympy import Add, Expr, Matrix, Mul, diag, eye, log, pi, symbols

from ....numerics.evaluation.digits import to_digits
from ....theory.core.exact import exact
from ....theory.gaussian.concentration import log_pair_bound
from ....theory.gaussian.generating_function import (
    from_determinant,
    log_generating_function,
    log_pair,
    precision_matrix,
)
from ....theory.gaussian.information import mutual_information
from ...claims.declaration import claim, conjunction
from ...claims.evidence import Evidence
from ...claims.methods import argument, by_theorem, for_each, holds, identity
from ...definitions.gaussian_features import Databases, log_integral
from .notation import RHO, bernoulli_gap, correlation, n, nu, rho, tau, theta

true, false, users, weight, determinant = symbols("x y N S D", real=True)

SMALL_THETA = r"\(|\theta \rho_i| < 1\)"


def _any_weights(rows: int, columns: int, name: str = "w") -> Matrix:
    return Matrix(rows, columns, symbols(f"{name}:{rows}:{columns}", real=True))


@claim(
    "lemma-10",
    r"\(\mathbb{E}[e^{\langle G, \Theta \rangle} \mid M = m] = R(\Theta + m)\).",
    title="Change of measure",
    hypotheses=[RHO],
    on_record="argued",
)
def change_of_measure() -> Evidence:
    weights = _any_weights(1, 2)
    return argument(
        identity(
            Databases((1, 2), rho, [(0, 0)]).log_integrand(weights),
            Databases((1, 2), rho).log_integrand(weights + eye(1, 2)),
            correlation(),
            because="Making a pair true changes the integrand as adding 1 to its weight does.",
        ),
        by_theorem(
            "Independence", "the density is a product over features, true pairs and other users."
        ),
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


@claim(
    "corollary-11/a",
    r"\(\Pr[\langle G, m \rangle \le \tau |m|] \le e^{\theta \tau |m|} R((1 - \theta) m)\).",
    hypotheses=[r"\(M = m\)", r"\(\theta > 0\)"],
    uses=["lemma-10"],
    on_record="argued",
)
def chernoff_for_atypicality() -> Evidence:
    return _chernoff(theta * (tau * n - true), (1 - theta) * true, -theta * tau * n)


@claim(
    "corollary-11/b",
    r"\(\Pr[G_{u,v} \ge \tau] \le e^{-\theta \tau} R([\theta])\).",
    hypotheses=[r"\((u, v)\) is a false pair", r"\(\theta > 0\)"],
    uses=["lemma-10"],
    on_record="argued",
)
def chernoff_for_a_false_pair() -> Evidence:
    return _chernoff(theta * (false - tau), true + theta * false, theta * tau)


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


@claim(
    "lemma-14",
    r"\(R([1 - \theta])^2 = \prod_i (1 - \rho_i^2)^\theta / (1 - \rho_i^2 \theta^2)\). For "
    r"\(|\theta| \le 1\), \(R([1 - \theta]) \le e^{-\theta (1 - \theta) I_{XY}}\).",
    title="One pair",
    hypotheses=[RHO, SMALL_THETA],
    uses=["lemma-12", "lemma-51/corrected"],
    on_record="argued",
)
def one_pair() -> Evidence:
    precision = precision_matrix(Matrix([[1 - theta]]), rho)
    where = [*correlation(), rho**2 * theta**2 < 1]
    (closed, finite), _ = log_pair(rho, 1 - theta).args
    return argument(
        *(
            holds(
                precision[0, 0] - sign * precision[0, 1] > 0,
                where,
                because=r"An eigenvalue of \(P\) is positive.",
            )
            for sign in (1, -1)
        ),
        identity(
            precision.det(),
            (1 - rho**2) * (finite.gts - finite.lts),
            because="The closed form is finite exactly where both are.",
        ),
        identity(
            from_determinant(precision.det(), 2, 1 - theta, rho),
            closed,
            where,
            because="Lemma 12 gives the closed form.",
        ),
        identity(
            log_pair_bound(mutual_information(rho), 1 - theta) - closed,
            bernoulli_gap(-(rho**2), theta**2) / 2,
            where,
            because="The bound exceeds it by a gap of Lemma 51.",
        ),
    )


@claim(
    "corollary-15",
    r"For a mapping \(m\) of size \(n\), \(R((1 - \theta) m) = R([1 - \theta])^n\). For "
    r"\(|\theta| \le 1\) this is at most \(e^{-n \theta (1 - \theta) I_{XY}}\).",
    title="One mapping",
    hypotheses=[RHO, SMALL_THETA],
    uses=["lemma-13", "lemma-14"],
    scope="with θ as in Lemma 14",
    on_record="argued",
)
def one_mapping() -> Evidence:
    return argument(
        identity(
            from_determinant(precision_matrix([[0]], rho)[0, 0], 1, 0, rho),
            0,
            correlation(),
            because=r"A user outside \(m\) adds nothing to \(\log R\).",
        ),
        by_theorem("Induction", r"Lemma 13 splits off \(n\) blocks \([1 - \theta]\) in turn."),
    )
