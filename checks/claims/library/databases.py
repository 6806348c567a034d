"""Normal variables, determinants, and the two facts that define Gaussian databases.

Each matrix here is symmetric, with two diagonal blocks p and q, and a block C that joins them.
"""

from itertools import product

from ..statements.quantities import Quantity
from .entries import Entry

_HORN = "Horn and Johnson, Matrix Analysis, 2nd edition (2013)"
_ANDERSON = "Anderson, An Introduction to Multivariate Statistical Analysis, 3rd edition (2003)"
_DAI = "Dai (2023)"


def among(index: str, last: str, first: int = 1) -> str:
    """The condition that an index lies in the range of a sum."""
    return f"{index} in integers and {first} <= {index} <= {last}"


def sizes(*names: str) -> list[str]:
    return [f"{name} in integers and {name} >= 0" for name in names]


def over_pairs(entry: str, a: str = "a", b: str = "b") -> str:
    """The sum of an expression in u and v over a rows and b columns."""
    return f"sum(sum({entry}, v, 1, {b}), u, 1, {a})"


FEATURES = ["D in integers", "D >= 1", "forall i: -1 < rho(i) < 1"]

_SMALL = {"a": ["1", "2"], "b": ["1", "2", "3"], "n": ["1", "2", "3", "4"]}
_DEFINITE = {**_SMALL, "p": ["1 + u/4"], "q": ["2 - v/4"], "C": ["sin(u + 2*v)/3"]}
_CORRELATIONS = {"D": ["1", "2"], "rho": ["1/(i + 2)", "-1/4"]}

QUANTITIES = [
    Quantity(
        "X[u, omega]",
        r"X_{$u}",
        "Independent standard normal variables, one for each index.",
        "normal_variables.first",
    ),
    Quantity(
        "Y[v, rho, k, omega]",
        r"Y_{$v}($rho, $k)",
        r"Standard normal variables, jointly normal with the \(X_u\). If \(v \le k\), then \(Y_v\) "
        r"has correlation \(\rho\) with \(X_v\). All other correlations are 0.",
        "normal_variables.second",
    ),
    Quantity(
        "Cov[U(omega), V(omega)]",
        r"\mathrm{Cov}($U, $V)",
        "The covariance of two random variables.",
        "normal_variables.covariance",
    ),
    Quantity(
        "logdet[p(u), q(v), C(u, v), a, b]",
        r"\log\det_{$a, $b}($p, $q, $C)",
        r"The logarithm of the determinant of the symmetric matrix with the diagonal \(p_1\) to "
        r"\(p_a\) and \(q_1\) to \(q_b\), and the block \(C\) between the two. It has no value "
        "unless the matrix is positive definite.",
        "normal_variables.log_determinant",
    ),
    Quantity(
        "singular[C(u, v), a, b, k]",
        r"\sigma_{$k}($C)",
        r"The \(k\)th largest singular value of a matrix, or 0 if it has fewer.",
        "normal_variables.singular_value",
    ),
    Quantity(
        "density[x, y, rho]",
        r"g($x, $y, $rho)",
        r"The information density of one feature: the logarithm of the normal density of \(y\) "
        r"given \(x\), at correlation \(\rho\), over that of \(y\) alone.",
        equals="(y^2 - (y - rho*x)^2/(1 - rho^2) - log(1 - rho^2))/2",
    ),
    Quantity(
        "logdetP[Theta(u, v), rho, a, b]",
        r"\log\det P^{$a \times $b}($Theta, $rho)",
        r"The logarithm of the determinant of Lemma 12's \(P\), which has \(1 - \rho^2\) plus "
        r"\(\rho^2\) times a user's total weight on its diagonal, and \(-\rho \Theta\) off it. It "
        r"has no value unless \(P\) is positive definite.",
        equals="logdet[1 - rho^2 + rho^2*sum(Theta(u, v), v, 1, b), "
        "1 - rho^2 + rho^2*sum(Theta(u, v), u, 1, a), -rho*Theta(u, v), a, b]",
    ),
    Quantity(
        "path[n, u, v]",
        r"\mathrm{path}_{$n}",
        r"The mapping that pairs each of the first \(n\) users with the next candidate. With "
        r"\(m_n\) it forms an even path.",
        equals="piecewise(1 if v = u + 1 and u <= n, 0 otherwise)",
    ),
    Quantity(
        "cycle[n, u, v]",
        r"\mathrm{cycle}_{$n}",
        r"The mapping that pairs each of the first \(n\) users with the next candidate, but the "
        r"last with the first. With \(m_n\) it forms a cycle.",
        equals="piecewise(1 if v = u + 1 and u <= n - 1, 1 if u = n and v = 1, 0 otherwise)",
    ),
    Quantity(
        "G[s, t, k, a, b, model, omega]",
        r"G^{($k)}_{$s, $t}",
        r"The score of user \(s\) with candidate \(t\), when the true mapping is \(m_k\).",
        equals="score[piecewise(1 if u = s and v = t, 0 otherwise), k, a, b]",
    ),
]

_FORM = (
    "c + (sum((1 - p(u)/s)*X[u]^2, u, 1, a) + sum((1 - q(v)/s)*Y[v, 0, 0]^2, v, 1, b))/2"
    f" - {over_pairs('C(u, v)*X[u]*Y[v, 0, 0]')}/s"
)
_ONE_FEATURE = f"E[exp({over_pairs('Theta(u, v)*density[X[u], Y[v, 0, 0], rho(i)]')})]"
_STARS = "sum(log(q(v)), v, 1, b) + sum(log(p(u) - sum(C(u, v)^2/q(v), v, 1, b)), u, 1, a)"
_WAVES = "sum(log(mu(k)), k, 0, n - 1)"
_SQUARE = f"{among('u', 'n')} and {among('v', 'n')}"
_CONSTANT_DIAGONAL = [
    f"forall u: {among('u', 'n')} implies p(u) = d",
    f"forall v: {among('v', 'n')} implies q(v) = d",
]
_BLOCKS = "logdet[p1(u), q1(v), C(u, v), a, b] + logdet[p2(u), q2(v), C(a + u, b + v), c, d]"

# The trace of A S B Sᵀ, where S holds the covariances of (X_u, Y_v) with (X_s, Y_t).
_TRACE = " + ".join(f"A{h}{j}*S{j}{k}*B{k}{l}*S{h}{l}" for h, j, k, l in product("12", repeat=4))

# Which of the four variables are the same, and which are correlated.
SHARED = [
    f"{name} = piecewise(1 if {condition}, 0 otherwise)"
    for name, condition in {
        "own": "u = v and v <= k",
        "rows": "u = s",
        "columns": "v = t",
        "ahead": "u = t and t <= k",
        "behind": "s = v and v <= k",
    }.items()
]

ENTRIES = [
    Entry(
        "normal-variables",
        "textbook",
        "the existence of normal variables",
        f"{_ANDERSON}, Section 2.3",
        "defined(X[u]*Y[v, rho, k])",
        ["-1 < rho < 1"],
    ),
    Entry(
        "gaussian-integral",
        "textbook",
        "the Gaussian integral",
        f"{_ANDERSON}, Section 2.3",
        f"E[exp({_FORM})] = exp(c + ((a + b)*log(s) - logdet[])/2)",
        [*sizes("a", "b"), "s > 0", "defined(logdet[])"],
        samples={**_DEFINITE, "s": ["1", "3/4"]},
    ),
    Entry(
        "quadratic-forms",
        "textbook",
        "the moments of normal quadratic forms",
        "Searle, Linear Models (1971), Section 2.5",
        [
            "E[U] = c + A11 + A22 + 2*A12*rho*own",
            f"Cov[U, V] = 2*({_TRACE})",
        ],
        ["-1 < rho < 1", *SHARED],
        let=[
            "U = c + A11*X[u]^2 + 2*A12*X[u]*Y[v] + A22*Y[v]^2",
            "V = c + B11*X[s]^2 + 2*B12*X[s]*Y[t] + B22*Y[t]^2",
            *("A21 = A12", "B21 = B12"),
            *("S11 = rows", "S12 = rho*ahead", "S21 = rho*behind", "S22 = columns"),
        ],
        samples={name: ["1", "2"] for name in "uvstk"},
    ),
    Entry(
        "exchange-of-sums",
        "textbook",
        "exchanging two finite sums",
        "Graham, Knuth and Patashnik, Concrete Mathematics, 2nd edition (1994), Section 2.4",
        f"{over_pairs('F(u, v)')} = sum(sum(F(u, v), u, 1, a), v, 1, b)",
        [*sizes("a", "b"), f"defined({over_pairs('F(u, v)')})"],
    ),
    Entry(
        "schur-complement",
        "textbook",
        "the Schur complement",
        f"{_HORN}, Section 0.8.5 and Theorem 7.7.7",
        f"logdet[] = {_STARS}",
        [
            *sizes("a", "b"),
            f"forall u, t, v: {among('u', 'a')} and {among('t', 'a')} and {among('v', 'b')} and "
            "u < t implies C(u, v)*C(t, v) = 0",
            f"defined({_STARS})",
        ],
        samples={**_DEFINITE, "C": ["piecewise(v/4 if u = min(v, 2), 0 otherwise)"]},
    ),
    Entry(
        "block-determinant",
        "textbook",
        "the determinant of a block diagonal matrix",
        f"{_HORN}, Section 0.9.2",
        f"logdet[p(u), q(v), C(u, v), a + c, b + d] = {_BLOCKS}",
        [
            *sizes("a", "b", "c", "d"),
            "forall u, v: u <= a and v > b or u > a and v <= b implies C(u, v) = 0",
            f"forall u: {among('u', 'a')} implies p1(u) = p(u)",
            f"forall v: {among('v', 'b')} implies q1(v) = q(v)",
            f"forall u: {among('u', 'c')} implies p2(u) = p(a + u)",
            f"forall v: {among('v', 'd')} implies q2(v) = q(b + v)",
            f"defined({_BLOCKS})",
        ],
        samples={
            **_DEFINITE,
            "c": ["1", "2"],
            "d": ["0", "2"],
            "C": ["piecewise(v/9 if u <= a and v <= b or u > a and v > b, 0 otherwise)"],
        },
    ),
    Entry(
        "circulant",
        "textbook",
        "the eigenvalues of a circulant matrix",
        f"{_HORN}, Sections 0.8.5 and 0.9.6, and Problem 2.2.P10",
        f"logdet[p(u), q(v), C(u, v), n, n] = {_WAVES}",
        [
            "n in integers and n >= 2",
            "d > 0",
            *_CONSTANT_DIAGONAL,
            f"forall u, v: {_SQUARE} implies C(u, v) = x*m[n] + y*cycle[n]",
            "forall k: d^2 - x^2 - y^2 - 2*x*y*cos(2*pi*k/n) = mu(k)",
            f"defined({_WAVES})",
        ],
        samples={"n": ["2", "3", "4"], "d": ["2"], "x": ["1", "-1/2"], "y": ["3/4", "1/3"]},
    ),
    Entry(
        "singular-values",
        "textbook",
        "singular values, and Schur's bound on them",
        f"{_HORN}, Theorem 7.3.3 and Problem 5.6.P21",
        [
            "logdet[] = sum(log(q(v)), v, 1, b) + sum(log(d - c^2*sigma(k)^2/d), k, 1, a)",
            "sum(sigma(k)^2, k, 1, a) = sum(d/q(v)*sum(W(u, v)^2, u, 1, a), v, 1, b)",
            f"forall k: {among('k', 'a')} implies 0 <= sigma(k) <= 1",
        ],
        [
            *sizes("a", "b"),
            "-d < c < d",
            "forall u, v: W(u, v) >= 0",
            "forall u, v: C(u, v) = c*W(u, v)",
            f"forall u: {among('u', 'a')} implies p(u) = d",
            f"forall u: {among('u', 'a')} implies sum(W(u, v), v, 1, b) <= 1",
            f"forall v: {among('v', 'b')} implies q(v) > 0 and sum(W(u, v), u, 1, a) <= q(v)/d",
        ],
        let=["sigma(k) = singular[W(u, v)*sqrt(d/q(v)), a, b, k]"],
        samples={**_DEFINITE, "W": ["1/(u + v + 1)", "1/2"], "d": ["1", "3/2"]},
    ),
    Entry(
        "independent-features",
        "model",
        "the independence of the features",
        f"{_DAI}, Section 2.4 and Definition 6",
        f"R[Theta(u, v)] = product({_ONE_FEATURE}, i, 1, D)",
        [
            *FEATURES,
            "model = features[D, rho(i)]",
            *sizes("a", "b"),
            f"forall i: defined({_ONE_FEATURE})",
        ],
        samples={**_SMALL, **_CORRELATIONS, "Theta": ["1/(u + v)", "sin(u + 2*v)/2"]},
    ),
    Entry(
        "moments-of-features",
        "model",
        "the independence of the features",
        f"{_DAI}, Section 2.4",
        [
            "defined(model)",
            "E[G[u, v]] = sum(E[g(u, v, rho(i))], i, 1, D)",
            "Cov[G[u, v], G[s, t]] = sum(Cov[g(u, v, rho(i)), g(s, t, rho(i))], i, 1, D)",
        ],
        [
            *FEATURES,
            *sizes("a", "b", "k"),
            *(among(index, last) for index, last in ("ua", "sa", "vb", "tb")),
        ],
        let=["model = features[D, rho(i)]", "g(u, v, r) = density[X[u], Y[v, r], r]"],
        samples={**_CORRELATIONS, "a": ["2"], "b": ["2"], **{x: ["1", "2"] for x in "uvstk"}},
    ),
]
