"""What Chapter 5 needs: sums over roots of unity, indicators, and Lorenz curves."""

from ..statements.quantities import Quantity
from .entries import Entry

_DURRETT = "Durrett, Probability: Theory and Examples, 5th edition (2019)"
_RUDIN = "Rudin, Principles of Mathematical Analysis, 3rd edition (1976)"
_SHAPES = ["u^2", "cos(2*pi*u)", "1 - 3*u"]
_MODELS = {"model": ["planted[1]", "features[2, 1/(i + 1)]", "features[1, -3/4]"]}

QUANTITIES = [
    Quantity(
        "errors_TT[tau, n, P, model]",
        r"\mathbb{E}\,d_{\mathrm{TT}}($tau)",
        r"The expected errors of threshold testing at \(\tau\), when \(n\) of the "
        r"\(P = |\mathcal U \times \mathcal V|\) pairs are true: half the expected number of pairs "
        "that it gets wrong.",
        equals="(n*Pr[G_true[] < tau] + (P - n)*Pr[G_false[] >= tau])/2",
        samples=_MODELS,
    ),
    Quantity(
        "h[l, x, z]",
        r"h_{$l}($x, $z)",
        r"What a cycle of size \(\ell\) loses of the information, for each user (Definition 7).",
        equals="-z*sum(log(1 - (1 - exp(-2*x/z))*(1 + cos(2*pi*k/l))/2), k, 0, l - 1)/(2*l)",
    ),
    Quantity(
        "H_pair[p, model]",
        r"H(M_{u,v} \mid A_u, B_v)",
        r"The entropy of whether a pair is true, given its own features, if it is true with "
        r"probability \(p\). By Bayes's rule, a score \(G\) multiplies the odds by \(e^G\).",
        equals="p*E[log(1 + (1/p - 1)*exp(-G_true[]))]"
        " + (1 - p)*E[log(1 + exp(G_false[])/(1/p - 1))]",
        samples=_MODELS,
    ),
    Quantity("U[omega]", "U", r"A uniform variable on \([0, 1)\).", "lorenz_curves.uniform"),
    Quantity(
        "Lorenz[X(omega), p]",
        r"\tilde L_{$X}($p)",
        r"The Lorenz curve, not standardised: the integral of the quantile function from 0 to "
        r"\(p\).",
        "lorenz_curves.lorenz",
    ),
    Quantity(
        "W[l, omega]",
        r"W_{$l}",
        r"The cosine of a uniform multiple of \(2\pi/\ell\).",
        equals="cos(2*pi*floor(l*U[])/l)",
    ),
    Quantity("W_inf[omega]", r"W_\infty", "The cosine of a uniform angle.", equals="cos(2*pi*U[])"),
    Quantity(
        "V[l, u]",
        r"V_{$l}($u)",
        r"The quantile function of the law that has an atom of \(1/\ell\) at 0 and at \(1/2\), "
        r"and is otherwise uniform on \([0, 1]\).",
        equals="piecewise(0 if l*u <= 1, (l*u - 1)/(l - 2) if 2*u < 1,"
        " 1/2 if l*u <= l/2 + 1, (l*u - 2)/(l - 2) if u < 1, 1 otherwise)",
    ),
    Quantity(
        "Z[l, omega]",
        r"Z_{$l}",
        r"A mixture of \(W_2\), with weight \(2/\ell\), and \(W_\infty\).",
        equals="cos(2*pi*V[l, U[]])",
    ),
]

ENTRIES = [
    Entry(
        "cotes",
        "textbook",
        "Cotes's theorem",
        "Gradshteyn and Ryzhik, Table of Integrals, Series, and Products (2007), 1.394",
        "sum(log(1 - 2*q*cos(2*pi*(k/n)) + q^2), k, 0, n - 1) = 2*log(1 - q^n)",
        ["n in integers and n >= 1", "-1 < q < 1"],
    ),
    Entry(
        "local-derivative",
        "textbook",
        "a derivative depending only on nearby values",
        f"{_RUDIN}, Definition 5.1",
        "derivative(f(y), y at x) = derivative(g(y), y at x)",
        ["x > a", "forall y: y > a implies f(y) = g(y)", "defined(derivative(g(y), y at x))"],
        samples={"g": ["sin(y)", "y^3 - y"]},
    ),
    Entry(
        "riemann-sums",
        "textbook",
        "the error of a Riemann sum",
        "Polya and Szego, Problems and Theorems in Analysis I (1972), Part Two, Problems 9 and 10",
        "-K/n <= integral(f(x), x, 0, 1) - sum(f(k/n), k, 0, n - 1)/n <= K/n",
        [
            "n in integers and n >= 1",
            "forall x: -K <= derivative(f(y), y at x) <= K",
        ],
        samples={"f": ["x -> sin(3*x)", "x -> x", "x -> tanh(x)^2"], "K": ["3", "7/2"]},
    ),
    Entry(
        "integral-by-pieces",
        "textbook",
        "integrating piece by piece",
        f"{_RUDIN}, Theorem 6.12",
        "integral(f(u), u, a, c) = integral(f(u), u, a, b) + integral(g(u), u, b, c)",
        [
            "a <= b <= c",
            "forall u: b < u < c implies f(u) = g(u)",
            "defined(integral(f(u), u, a, b), integral(g(u), u, b, c))",
        ],
        samples={"g": _SHAPES},
    ),
    Entry(
        "indicators",
        "textbook",
        "a probability being the mean of an indicator",
        f"{_DURRETT}, Section 1.6",
        [
            "E[piecewise(1 if X(omega) >= t, 0 otherwise)] = Pr[X(omega) >= t]",
            "E[piecewise(1 if X(omega) < t, 0 otherwise)] = Pr[X(omega) < t]",
        ],
        ["defined(E[X(omega)])"],
    ),
    Entry(
        "uniform-mean",
        "textbook",
        "the law of a uniform variable",
        f"{_DURRETT}, Theorem 1.6.9",
        ["E[f(U[])] = integral(f(u), u, 0, 1)", "forall omega: 0 <= U[] < 1"],
        ["forall u: 0 <= u < 1 implies -K <= f(u) <= K", "defined(integral(f(u), u, 0, 1))"],
        samples={"f": _SHAPES, "K": ["2"]},
    ),
    Entry(
        "uniform-digit",
        "textbook",
        "the law of a uniform integer",
        f"{_DURRETT}, Theorem 1.6.9",
        "E[f(floor(n*U[]))] = sum(f(k), k, 0, n - 1)/n",
        ["n in integers and n >= 1", "forall k: defined(f(k))"],
        samples={"f": ["k^2", "cos(k)"]},
    ),
    Entry(
        "lorenz-tangents",
        "textbook",
        "the lines below a Lorenz curve",
        "Ogryczak and Ruszczynski, SIAM Journal on Optimization 13 (2002), Theorem 3.1",
        "Lorenz[X(omega), p] >= c*p - E[max(c - X(omega), 0)] and "
        "Lorenz[X(omega), 1] = E[X(omega)]",
        ["0 <= p <= 1", "defined(E[X(omega)])"],
    ),
    Entry(
        "bathtub",
        "textbook",
        "the bathtub principle",
        "Lieb and Loss, Analysis, 2nd edition (2001), Theorem 1.14",
        "Lorenz[f(U[]), p] = integral(f(u), u, a, a + p)",
        [
            "0 <= a and 0 <= p and a + p <= 1",
            "forall u: a < u < a + p implies f(u) <= c",
            "forall u: 0 < u < a implies f(u) >= c",
            "forall u: a + p < u < 1 implies f(u) >= c",
            "defined(E[f(U[])], integral(f(u), u, a, a + p))",
        ],
        samples={"f": ["(u - a - p/2)^2", "-exp(-abs(u - a - p/2))"], "c": ["f(a)"]},
    ),
]
