"""Finite-size bounds beyond the dissertation's: lower bounds, and sharper upper ones."""

from sympy import (
    Expr,
    Matrix,
    Max,
    Min,
    binomial,
    diff,
    exp,
    expand_func,
    log,
    sqrt,
    symbols,
)

from ....theory.boundaries.finite_size import misalignment_ratio
from ....theory.boundaries.sharp_bounds import (
    fano_converse,
    long_misalignments,
    size_bound,
    size_exponent,
    sphere_packing,
    swap_converse,
)
from ....theory.gaussian.error_laws import planted_double_swap
from ....theory.gaussian.information import planted_mean
from ...claims.declaration import claim
from ...claims.evidence import Evidence, Step
from ...claims.methods import argument, by_theorem, holds, identity
from .exact_laws import is_normal_tail, zeta

n, p, q, k, information, delta = symbols("n p q k I delta", positive=True)
s, j, t, rho = symbols("s j t rho", nonnegative=True)
g, tau, x, l, rate = symbols("g tau x l lambda", real=True)

_MODEL = (
    r"a planted matching or any Gaussian databases, with \(n\) users and \(s\) extra candidates"
)
_UNIFORM = r"\(M\) is uniformly random"
_SOFT = r"\(p = \mathbb E\min(1, e^{\tau - G})\) over a true pair, for any \(\tau\)"


@claim(
    "finite-size/swaps",
    r"Let a swap of two users' partners win with probability \(p\), and two swaps that share a "
    r"user both win with probability at most \(q\). With \(N = \binom n2\), maximum likelihood has "
    r"\(\mathbb E\,d \ge Np^2/(p + 2(n - 2)q)\) and \(\Pr[d > 0] \ge Np^2/(p + 2(n - 2)q + "
    r"\binom{n - 2}2 p^2)\). If \(s = 0\), then \(d > 0\) means \(d \ge 2\). For \(q\), the "
    "probability that the two swaps gain in sum will do.",
    title="A lower bound for maximum likelihood, from swaps",
    hypotheses=[_MODEL],
    original=True,
    on_record="argued",
)
def swaps() -> Evidence:
    count, apart = expand_func(binomial(n, 2)), expand_func(binomial(n - 2, 2))
    sharing = count - apart - 1
    disjoint = count * p / (1 + sharing * q / p)
    some = (count * p) ** 2 / (count * (p + sharing * q + apart * p**2))
    where, mu = [n >= 3], planted_mean(zeta)
    # The first user's swaps with the second and with the third, as weights on the nine edges.
    both = Matrix([[-2, 1, 1], [1, -1, 0], [1, 0, -1]])
    return argument(
        by_theorem(
            "Definition of maximum likelihood",
            "if a swap wins, the estimate is wrong on one of its two users, or it would gain by "
            r"the swap. So \(d\) is at least the size of any set of disjoint winning swaps.",
        ),
        by_theorem(
            "Caro–Wei bound, and Jensen's inequality",
            r"there is such a set of size \(\sum 1/(1 + m)\), summed over the winning swaps, where "
            r"\(m\) counts the winners that share a user with that one.",
        ),
        by_theorem(
            "Chung–Erdős inequality",
            r"the number \(X\) of winners has \(\Pr[X > 0] \ge (\mathbb E X)^2/\mathbb E X^2\), "
            "and disjoint swaps are independent.",
        ),
        identity(swap_converse(n, 0, p, q), Max(disjoint, 2 * some), where),
        identity(swap_converse(n, s + 1, p, q), Max(disjoint, some), where),
        Step(r"In a planted matching, the two swaps' gain is normal."),
        is_normal_tail(planted_double_swap(zeta), mu * both.trace(), both.norm() ** 2),
    )


@claim(
    "finite-size/fano",
    r"Every estimator that gives each user one candidate has \(\mathbb E\,d \ge np\left(1 - "
    r"\frac{\min(\tau, I) - \log p + 1}{\log(np + s + 1)}\right)\).",
    title="A lower bound for every estimator, from hidden pairs",
    hypotheses=[_MODEL, _UNIFORM, _SOFT],
    original=True,
    on_record="argued",
)
def fano() -> Evidence:
    divergence, share = Min(tau, information) - log(p), k / (k + s)
    recovered = (k * divergence + (exp(rate) - 1) * share) / rate
    return argument(
        identity(
            g + Min(0, tau - g),
            Min(g, tau),
            because=r"Hide each true pair with probability \(\min(1, e^{\tau - G})\), and tell the "
            r"estimator the others. Against an unrelated pair, a hidden one has the log-likelihood "
            r"ratio \(\min(G, \tau) - \log p\):",
        ),
        by_theorem(
            "Chebyshev's association inequality",
            r"hiding favours low scores, so the mean of that ratio is at most "
            r"\(D = \min(\tau, I) - \log p\).",
        ),
        holds(
            (k - j) / (k + s - j) <= share,
            [j < k],
            because=r"If the data were unrelated, any \(j\) of the \(k\) hidden users would all be "
            r"right with probability at most \((k/(k + s))^j (k - j)!/k!\). So the number \(X\) "
            r"that are right would have \(\log\mathbb E\,e^{\lambda X} \le (e^\lambda - 1)k/(k + "
            r"s)\).",
        ),
        by_theorem(
            "Donsker–Varadhan inequality",
            r"on the real data, \(\lambda\,\mathbb E X\) exceeds that by at most \(kD\).",
        ),
        holds(
            diff(share, k, 2) <= 0,
            because=r"This is concave in \(k\), which may be replaced by its mean \(np\).",
        ),
        identity(
            (k - recovered).subs(rate, log(k + s + 1)).subs(k, n * p),
            fano_converse(n, s, information, tau, p),
            because=r"Take \(e^\lambda = np + s + 1\).",
        ),
    )


@claim(
    "finite-size/sphere-packing",
    r"A rule that picks a user's partner from among \(m\) rivals errs with probability at least "
    r"\(p - e^\tau/(m + 1)\). Maximum row has \(m = |\mathcal V| - 1\). Any estimator has at least "
    r"\(m = s\), even if it is told all other partners.",
    title="A lower bound for one row, with any correlations",
    hypotheses=[_MODEL, _UNIFORM, _SOFT],
    original=True,
    on_record="argued",
)
def packing() -> Evidence:
    excess = Max(exp(g) - exp(tau), 0)
    return argument(
        by_theorem(
            "Change of measure",
            r"a true pair's law is an unrelated pair's times \(e^G\). So the rule is right with "
            r"probability \(\mathbb E\,e^G/(m + 1)\), for the \(G\) that it picks from \(m + 1\) "
            "unrelated candidates.",
        ),
        holds(
            exp(g) <= exp(tau) + excess,
            because=r"That is at most \(e^\tau\) and the excesses of all \(m + 1\).",
        ),
        identity(
            excess * exp(-g),
            1 - Min(1, exp(tau - g)),
            because=r"An excess has mean \(1 - p\).",
        ),
        identity(1 - (exp(tau) + (k + 1) * (1 - p)) / (k + 1), sphere_packing(k, tau, p)),
    )


@claim(
    "finite-size/rivals",
    r"Every estimator that gives each user one candidate makes at least as many errors on average "
    r"as maximum row with \(s\) rivals for each user. Those errors do not rise if rivals are left "
    "out, or if correlations are raised.",
    title="A lower bound from the extra candidates",
    hypotheses=[_MODEL, _UNIFORM],
    original=True,
    on_record="argued",
)
def rivals() -> Evidence:
    raised = Matrix([[1, p, 0], [p, 1, 0], [0, 0, 1]])
    blur = Matrix([[1, 0, 0], [0, rho / p, sqrt(1 - rho**2 / p**2)]])
    blurred, where = blur * raised * blur.T, [rho <= p, p < 1]
    return argument(
        by_theorem(
            "Optimality of the Bayes rule",
            "tell the estimator the partners of all users but one. That user's best guess is then "
            "the highest score among the candidates that are left.",
        ),
        identity(
            blurred[0, 1],
            rho,
            where,
            because=r"Noise added to the candidates turns a correlation \(p\) into a lower one,",
        ),
        identity(blurred[1, 1], 1, where, because="and keeps the variance."),
        by_theorem("Data processing", "added noise or added rivals cannot help the Bayes rule."),
    )


@claim(
    "finite-size/union",
    r"Maximum likelihood has \(\mathbb E\,d \le \sum \ell\,N_\ell\,p_\ell\) over the cycles and "
    r"paths, of which \(N_\ell\) have \(\ell\) users and each wins with probability \(p_\ell\). If "
    r"\(\varepsilon = ne^{-I/2} < 1\), the terms past \(\ell\) add at most \(\varepsilon^{\ell + 1}"
    r"\left(1 + s\ell + \frac s{1 - \varepsilon}\right)/(1 - \varepsilon)\).",
    title="The union bound with exact short terms",
    hypotheses=[_MODEL],
    uses=["union-bound/planted/cycles-and-paths", "union-bound/database/cycles-and-paths"],
    original=True,
    on_record="argued",
)
def union() -> Evidence:
    def past(length: Expr) -> Expr:
        return long_misalignments(length, n, s, x)

    ratio, where = misalignment_ratio(n, x), [n > 1, x > 2, l >= 1]
    return argument(
        identity(
            past(l - 1) - past(l),
            (1 + s * l) * ratio**l,
            where,
            because="The stated tail loses the bound on one length's errors at each step,",
        ),
        holds(past(l) >= 0, where, because="and stays positive."),
    )


@claim(
    "finite-size/sizes",
    r"Let \(q = e^\varphi < 1\), where \(\varphi = 1 + \log(n/\delta) - tI/(1 + t) + "
    r"t\log(\delta + s) + \rho_{\max}^2\log|\mathcal V|\). Maximum likelihood has "
    r"\(\mathbb E\,d \le \delta - 1 + 2q/(1 - q)^2\).",
    title="An upper bound for maximum likelihood on the curved boundaries",
    hypotheses=[_MODEL, r"\(0 \le t \le 1\), and \(\delta \ge 1\) is whole"],
    uses=["union-bound/planted/sizes", "union-bound/database/sizes", "lemma-23/sharper"],
    original=True,
    on_record="argued",
)
def sizes() -> Evidence:
    exponent = size_exponent(t, delta, n, s, information, rho)
    contest = t * information / (1 + t) - t * log(delta + s)
    rest = 1 + log(n / delta) + rho**2 * log(n + s)
    # The information at which φ = log q.
    at_q = (1 + t) * (log(delta + s) + (rest - log(q)) / t)
    return argument(
        identity(
            exponent,
            rest - contest,
            because="With the sharper constant for Lemma 23, the union bound over sizes gives "
            r"\(\Pr[d = \delta] \le 2e^{\delta\varphi}\).",
        ),
        holds(
            diff(exponent, delta) <= 0,
            [t <= 1],
            because=r"This falls, so \(\Pr[d = k] \le 2q^k\) for every \(k \ge \delta\).",
        ),
        by_theorem("Geometric series", r"\(\sum_k kq^k\) is \(q\) times its derivative."),
        identity(
            exp(size_bound(t, delta, n, s, at_q, rho)),
            delta - 1 + 2 * q * diff(1 / (1 - q), q),
            [q < 1, delta >= 1, t > 0],
        ),
    )
