"""Cycles and paths of every length in closed form, by eigenvectors and by a recurrence."""

from sympy import Expr, Identity, MatrixSymbol, cos, symbols

from ....theory.core.printing import latex
from ....theory.gaussian.cycles_and_paths import Link
from ....theory.gaussian.generating_function import (
    any_path_weights,
    even_path_weights,
    from_determinant,
)
from ...claims.declaration import claim
from ...claims.evidence import Evidence, Step
from ...claims.matrices import matrix_identity
from ...claims.methods import argument, by_theorem, holds, identity
from ...claims.proofs.steps import words
from ...definitions.chains import Tridiagonal, along_the_path, without_rows
from .links import LINK, ROOTS, Factored, h, p, t
from .notation import DATABASES, LARGEST, RHO, correlation, n, nu, rho, theta

l, edges, scale = symbols("l k s", positive=True)
power, longer, shorter, angle = symbols("T D_l D_{l-1} phi", real=True)

RATE = r"(1 - \nu/2) \log(1 - \rho^2) - \log p"
SAMPLE_LENGTH = 4


def _reduced_chain() -> Tridiagonal:
    """The entries of K, off a short path. `link/reduction` shows that every length has them."""
    return Tridiagonal.like(without_rows(even_path_weights(SAMPLE_LENGTH, nu, theta), rho))


def _minors(diagonal: Expr, product: Expr, degree: int) -> tuple[Evidence, Expr, Expr]:
    """Solve D(n + 1) = diagonal · D(n) − product · D(n − 1). Returns the proof, D(n) and D(n − 1),
    in which s and T stand for p and t to the power degree · n.
    """
    root, ratio = p**degree, t**degree
    exponent = latex(degree * n)

    def minor(shift: int) -> Expr:
        return scale * root**shift * (1 - power * ratio ** (shift + 1)) / (1 - ratio)

    start, where = {scale: 1, power: 1}, [t > -1, t < 1]
    proof = argument(
        identity(minor(0).subs(start), 1, where, because="The empty minor is 1."),
        identity(minor(1).subs(start), diagonal, where, because="The next is the diagonal."),
        identity(
            diagonal * minor(0) - product * minor(-1),
            minor(1),
            where,
            because=rf"With \(s = p^{{{exponent}}}\) and \(T = t^{{{exponent}}}\), these minors "
            "meet the recurrence.",
        ),
        by_theorem("Induction", "so these are the minors of every size."),
    )
    return proof, minor(0), minor(-1)


def _two_ends() -> Step:
    return by_theorem(
        "Schur complement",
        "eliminating a positive definite interior leaves a matrix for the two ends, which is "
        "positive definite if and only if its trace and its determinant are positive.",
    )


@claim(
    "link/reduction",
    r"If \(m_1\) and \(m_2\) both map all of \(U\), then \(\det P = a^{|U| - |V|} \det K\), and "
    r"\(P\) is positive definite if and only if \(a > 0\) and \(K\) is. Here \(K = cI - B (m_1^\top"
    r" m_2 + m_2^\top m_1)\), but for the diagonal entries of users that a mapping leaves out.",
    title="Eliminating the users of one side",
    hypotheses=[RHO, LINK],
    on_record="argued",
)
def reduction() -> Evidence:
    link, chain = Link(rho, nu, theta), _reduced_chain()
    shape = symbols("n_U n_V", integer=True, positive=True)
    true, false = (MatrixSymbol(name, *shape) for name in ("m_1", "m_2"))
    unit, a = Identity(shape[1]), 1 + link.excess
    weights = nu * ((1 - theta) * true + theta * false)
    sums = nu * ((1 - theta) * true.T * true + theta * false.T * false)
    return argument(
        by_theorem(
            "Definition of a mapping",
            r"\(m^\top m\) is diagonal, with 1 for each user of \(V\) that \(m\) maps. That gives "
            r"the column sums of \(\Theta\), and each row sums to \(\nu\).",
        ),
        identity(1 - rho**2 + rho**2 * nu, a, because=r"So the rows' block of \(P\) is \(aI\)."),
        by_theorem("Schur complement", r"let \(K\) be \(a\) times that of this block."),
        matrix_identity(
            a * ((1 - rho**2) * unit + rho**2 * sums) - rho**2 * weights.T * weights,
            chain.diagonal * unit
            + chain.beside * (true.T * false + false.T * true)
            - chain.first * (unit - false.T * false)
            - chain.last * (unit - true.T * true),
            because=r"For mappings of any size, \(K\) is:",
        ),
        identity(chain.diagonal, link.diagonal, because=r"The coefficient of \(I\) is \(c\)."),
        identity(chain.beside, -link.coupling, because=r"The next is \(-B\)."),
    )


@claim(
    "cycle/eigenvalues",
    r"For a cycle of size \(\ell\), \(\det P\) is the product of \(c - 2B \cos(2 \pi k/\ell)\) "
    r"over \(0 \le k < \ell\), and \(P\) is positive definite if and only if \(a\) and all these "
    "factors are positive.",
    title="The eigenvalues of a cycle",
    hypotheses=[RHO, LINK],
    uses=["link/reduction"],
    on_record="argued",
)
def cycle_eigenvalues() -> Evidence:
    chain = _reduced_chain()
    return argument(
        by_theorem(
            "Eigenvectors of a circulant matrix",
            r"in a cycle no user is left out and \(m_1^\top m_2\) is a cyclic shift. Added to its "
            r"transpose, it has the eigenvalues \(2 \cos \phi\) at \(\phi = 2 \pi k/\ell\).",
        ),
        identity(
            chain.diagonal + 2 * chain.beside * cos(angle),
            Link(rho, nu, theta).eigenvalue(cos(angle)),
            because=r"So those of \(K\) in link/reduction are the factors.",
        ),
    )


@claim(
    "cycle/closed-form",
    r"For a cycle of any size \(\ell\), \(\det P = 2 B^\ell (T_\ell(c/2B) - 1)\) if \(B \ne 0\), "
    rf"with Chebyshev's \(T_\ell\). If \(c > 2|B|\), then \(\log R = \ell [{RATE}] - "
    r"\log(1 - t^\ell)\) for one feature.",
    title="A cycle in closed form",
    hypotheses=[RHO, LINK, ROOTS],
    uses=["lemma-12", "cycle/eigenvalues", "link/roots"],
    original=True,
    on_record="argued",
)
def cycle() -> Evidence:
    link, root = Factored(rho, nu, theta), symbols("omega", real=True)
    return argument(
        identity(
            link.eigenvalue((root + 1 / root) / 2),
            p**2 * (1 - t * root) * (1 - t / root),
            [root > 0],
            because=r"Each factor splits, as an identity of rational functions. So it does at "
            r"\(\omega = e^{2 \pi i k/\ell}\), and for the complex \(p\) and \(t\) that give any "
            r"\(c\) and \(B \ne 0\). If \(c > 2|B|\), it is \(p^2 |1 - t \omega|^2 > 0\).",
        ),
        by_theorem(
            "Roots of unity",
            r"\(\prod_k (1 - t \omega_k) = 1 - t^\ell\), so \(\det P = s (1 - T)^2\) with "
            r"\(s = p^{2 \ell}\) and \(T = t^\ell\).",
        ),
        by_theorem("Definition of Chebyshev's T", r"\(T_\ell((t + 1/t)/2) = (T + 1/T)/2\)."),
        identity(
            2 * scale * power * ((power + 1 / power) / 2 - 1),
            scale * (1 - power) ** 2,
            [power > 0],
            because=r"Since \(B^\ell = sT\), this is the first form.",
        ),
        identity(
            from_determinant(p ** (2 * l) * (1 - power) ** 2, 2 * l, l * nu, rho),
            link.stable_cycle(l).subs(t**l, power),
            [*correlation(), power < 1],
            because="Lemma 12 gives the second.",
        ),
    )


@claim(
    "path/determinant",
    r"For an even path of any size \(\ell\), \(\det P = (1 - \rho^2)(D_\ell - h B D_{\ell-1})\), "
    r"where \(D_n = B^n U_n(c/2B)\) with Chebyshev's \(U_n\), or \(c^n\) if \(B = 0\). "
    r"\(P\) is positive definite if and only if "
    r"\(a\), \(\det P\) and \(2 D_\ell - (c - a (1 - \rho^2)) D_{\ell-1}\) are positive, "
    r"and \(\ell = 1\) or \(c > 2 |B| \cos(\pi/\ell)\).",
    title="The determinant of an even path",
    hypotheses=[RHO, LINK],
    uses=["link/reduction"],
    on_record="argued",
)
def even_path_determinant() -> Evidence:
    link, chain = Link(rho, nu, theta), _reduced_chain()
    trace, determinant = link.ends(longer, shorter)
    return argument(
        by_theorem(
            "Definition of an even path",
            r"\(m_1^\top m_2\) moves each user of \(V\) one place along it, and each mapping "
            r"leaves out one end. So \(K\) in link/reduction is tridiagonal, of size \(\ell + 1\).",
        ),
        identity(
            chain.next_minor(longer, shorter),
            link.diagonal * longer - link.coupling**2 * shorter,
            because=r"The minors of its interior have this recurrence.",
        ),
        by_theorem(
            "Definition of Chebyshev's U",
            r"so they are the \(D_n\). The zeros of \(U_{\ell-1}\) make \(c - 2 |B| "
            r"\cos(\pi/\ell)\) the least eigenvalue of the interior.",
        ),
        identity(
            chain.determinant(longer, shorter),
            (1 + link.excess) * determinant,
            because=r"With its ends, \(\det K\) is \(a\) times the stated \(\det P\).",
        ),
        _two_ends(),
        identity(chain.end_trace(longer, shorter), trace, because="The trace has the sign of:"),
    )


@claim(
    "path/closed-form",
    rf"For an even path of any size \(\ell\) with \(c > 2|B|\), \(\log R = \ell [{RATE}] - "
    r"\frac12 \log\left(1 + t (t - h) \frac{1 - t^{2 \ell}}{1 - t^2}\right)\) for one feature.",
    title="An even path in closed form",
    hypotheses=[RHO, LINK, ROOTS],
    uses=["lemma-12", "path/determinant", "link/roots"],
    original=True,
    on_record="argued",
)
def even_path() -> Evidence:
    link = Factored(rho, nu, theta)
    solved, *minors = _minors(link.diagonal, link.coupling**2, 2)
    trace, determinant = link.ends(*minors)
    where = [*correlation(), t > -1, t < 1, h > -1, h < 1, power >= 0, power < 1]
    ends = power + (1 - h * t) * (1 - power) / (1 - t**2)
    trace_terms = scale * (1 + power) + (1 + h) * (1 - rho**2) * minors[1]
    return argument(
        solved,
        holds(minors[1] > 0, where, because="They are positive, so the interior is definite."),
        identity(trace, trace_terms, where, because=r"At \(n = \ell\), the trace is:"),
        holds(trace_terms > 0, where, because="That is positive."),
        identity(determinant, scale * (1 - rho**2) * ends, where, because=r"\(\det P\) is:"),
        holds(ends > 0, where, because="That is positive too."),
        identity(
            from_determinant(p ** (2 * l) * (1 - rho**2) * ends, 2 * l + 1, l * nu, rho),
            link.stable_even_path(l).subs(t ** (2 * l), power),
            where,
            because=r"So \(P\) is positive definite, and Lemma 12 gives the closed form.",
        ),
    )


@claim(
    "any-path/closed-form",
    r"For a path of any number \(k\) of edges, odd or even, each of weight \(\nu/2\), \(\log R = "
    rf"\frac{{k}}{{2}} [{RATE}] - "
    r"\frac12 \log\left(1 + t (1 - p) \frac{1 - t^k}{1 - t}\right)\) for one feature.",
    title="A path with equal weights in closed form",
    hypotheses=[RHO, r"\(|\rho (\nu - 1)| < 1\)", r"\(\theta = 1/2\)", LINK, ROOTS],
    uses=["lemma-12", "link/halves"],
    original=True,
    on_record="argued",
)
def any_path() -> Evidence:
    link = Link(rho, nu)
    chain = Tridiagonal.like(along_the_path(any_path_weights(SAMPLE_LENGTH + 1, nu), rho))
    a, b, spare = 1 + link.excess, link.coupling, 1 - rho**2
    solved, *minors = _minors(p * (1 + t), p**2 * t, 1)
    where = [*correlation(), t >= 0, t < 1, p <= 1, power >= 0, power < 1]
    ends = power + (1 - p * t) * (1 - power) / (1 - t)

    def trace(a: Expr, longer: Expr, shorter: Expr) -> Expr:
        return 2 * longer - a * shorter + spare * shorter

    def determinant(b: Expr, longer: Expr, shorter: Expr) -> Expr:
        return spare * (longer - b * shorter)

    return argument(
        by_theorem(
            "Definition of P",
            "an entry depends only on the edges at its two users, so a path of any length repeats "
            "the entries of a short one.",
        ),
        identity(
            chain.next_minor(longer, shorter),
            a * longer - b * shorter,
            because=r"Along the path \(P\) is tridiagonal. The minors of its interior have this "
            r"recurrence, in which \(a = p (1 + t)\) and \(B = p^2 t\).",
        ),
        solved,
        holds(minors[1] > 0, where, because="They are positive, so the interior is definite."),
        _two_ends(),
        identity(
            chain.end_trace(longer, shorter),
            trace(a, longer, shorter),
            because="The trace has the sign of:",
        ),
        holds(trace(p * (1 + t), *minors) > 0, where, because=r"At \(n = k\), that is positive."),
        identity(
            chain.determinant(longer, shorter),
            determinant(b, longer, shorter),
            because=r"With its ends, \(\det P\) is:",
        ),
        identity(determinant(p**2 * t, *minors), scale * spare * ends, where, because="That is:"),
        holds(ends > 0, where, because="It is positive too."),
        identity(
            from_determinant(p**edges * spare * ends, edges + 1, edges * nu / 2, rho),
            Factored(rho, nu).stable_any_path(edges).subs(t**edges, power),
            where,
            because="Lemma 12 gives the closed form.",
        ),
    )


any_path_bound = claim(
    "any-path/bound",
    title="The Chernoff bound for a path, odd or even",
    states="R[piecewise(nu/2 if u <= v <= u + 1, 0 otherwise), a, b] <= "
    "exp(log_chain_bound((a + b - 1)/2, I, rho_max, nu))",
    given=[DATABASES, LARGEST, "a in integers", "a >= 1", "b = a or b = a + 1", "0 <= nu <= 2"],
    samples={"a": ["1", "2", "3"], "b": ["a", "a + 1"]},
    uses=["any-path/closed-form", "link/halves", "link/bound"],
    proof=words(
        r"In the closed form the ends only lower \(\log R\), as \(p \le 1\). And \(p\) is the mean "
        r"of \(\sqrt{c - 2B}\) and \(a\), so it is at least the geometric mean in link/bound.",
        name="The ends of a path",
    ),
    on_record="argued",
)
