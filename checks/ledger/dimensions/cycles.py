"""Definition 7 and Lemmas 38 to 40: the exponents of cycles, and the critical point."""

from ....theory.any_dimension.cycle_exponents import h, h_infinity
from ...claims.declaration import claim
from ...claims.proofs.steps import by, chain, have, let
from .notation import CYCLE_SIZE, SIGNAL

_RATIO = "q(x) = tanh(x/(2*z))"
_BY_RATIO = "g(l, x) = z*log(1 + q(x)) - z*log(1 - q(x)^l)/l"

EXPONENTS = [
    claim(
        "h/factors",
        states="sum(log(1 - s*(1 + cos(2*pi*k/l))/2), k, 0, l - 1) = "
        "2*log(1 - q^l) - l*(2*log(1 + q))",
        given=["l in integers", "l >= 1", "0 < q < 1", "s = 4*q/(1 + q)^2"],
        proof=[
            let("f(k) = log(1 - s*(1 + cos(2*pi*k/l))/2)"),
            let("g(k) = log(1 - 2*q*cos(2*pi*(k/l)) + q^2)"),
            have("forall k: f(k) = g(k) - 2*log(1 + q)", by("h/one-factor", c="cos(2*pi*k/l)")),
            chain(
                "sum(f(k), k, 0, l - 1)",
                (
                    "= sum(g(k), k, 0, l - 1) - l*(2*log(1 + q))",
                    by("sums/affine", f="k -> f(k)", g="k -> g(k)", a=1, c="-2*log(1 + q)"),
                ),
                ("= 2*log(1 - q^l) - l*(2*log(1 + q))", by("cotes", n="l")),
            ),
        ],
    ),
    claim(
        "h/one-factor",
        states="log(1 - s*(1 + c)/2) = log(1 - 2*q*c + q^2) - 2*log(1 + q)",
        given=["0 < q < 1", "s = 4*q/(1 + q)^2", "c <= 1"],
    ),
    claim(
        "h/closed-form",
        title="The cycle exponent in closed form",
        states="h[l, x, z] = g(l, x)",
        given=["l in integers", "l >= 1", SIGNAL],
        let=[_RATIO, _BY_RATIO],
        original=True,
        proof=chain(
            "h[l, x, z]",
            (
                "= -z*(2*log(1 - q(x)^l) - l*(2*log(1 + q(x))))/(2*l)",
                by("h/factors", q="q(x)", s="1 - exp(-2*x/z)"),
            ),
            "= g(l, x)",
        ),
    ),
    claim(
        "h/formulas",
        states=["h[l, x, z] = h(l, x, z)", "cycle_exponent(l, x, z) = l*(1 - x + h(l, x, z))"],
        given=[CYCLE_SIZE, SIGNAL],
        let=h,
        proof=[
            let(_RATIO, _BY_RATIO),
            chain("h[l, x, z]", ("= g(l, x)", "h/closed-form"), "= h(l, x, z)"),
        ],
    ),
    claim(
        "h/homogeneous",
        states="h[l, I, D] = L*h[l, x, z]",
        given=[CYCLE_SIZE, "I > 0", "D > 0", "L > 0", "x = I/L", "z = D/L"],
        proof=[
            let("q = tanh(I/(2*D))", "r = tanh(x/(2*z))"),
            chain(
                "h[l, I, D]",
                ("= D*log(1 + q) - D*log(1 - q^l)/l", by("h/closed-form", x="I", z="D")),
                "= L*(z*log(1 + r) - z*log(1 - r^l)/l)",
                ("= L*h[l, x, z]", by("h/closed-form", x="x", z="z")),
            ),
        ],
    ),
    claim(
        "h/two",
        states=["h[2, x, z] = x/2", "derivative(h[2, x, z], x) = 1/2"],
        given=SIGNAL,
    ),
    claim(
        "lemma-38",
        title="The slope of the cycle exponent",
        states="derivative(h[l, x, z], x) <= derivative(h[2, x, z], x) = 1/2",
        given=[CYCLE_SIZE, SIGNAL],
        proof=[
            let(_RATIO, _BY_RATIO),
            have("forall y: y > 0 implies h[l, y, z] = g(l, y)", by("h/closed-form", x="y")),
            chain(
                "derivative(h[l, x, z], x)",
                (
                    "= derivative(g(l, x), x)",
                    by("local-derivative", f="y -> h[l, y, z]", g="y -> g(l, y)", a=0),
                ),
                "= 1/2 - (q(x) - q(x)^(l - 1))/(2*(1 - q(x)^l))",
                "<= 1/2",
                ("= derivative(h[2, x, z], x)", "h/two"),
            ),
            "h/two",
        ],
    ),
    claim(
        "lemma-39",
        title="The exponent of long cycles",
        states="limit(h[l, x, z], l, inf, l in integers) = -z*log((1 + exp(-x/z))/2)",
        given=SIGNAL,
        proof=[
            let(_RATIO, _BY_RATIO),
            have(
                "forall l: l in integers and l >= 1 implies h[l, x, z] = g(l, x)", "h/closed-form"
            ),
        ],
    ),
    claim(
        "lemma-40/every-signal",
        title="Cycle exponents lie below an arithmetic progression",
        states="l*(1 - x + h[l, x, z]) <= 2 - x + (l - 2)*(1 - x + h_infinity(x, z))",
        given=[CYCLE_SIZE, SIGNAL],
        let=h_infinity,
        original=True,
        proof=[
            let(_RATIO, _BY_RATIO),
            chain(
                "l*(1 - x + h[l, x, z])",
                ("= l*(1 - x + g(l, x))", "h/closed-form"),
                "<= l*(1 - x + z*log(1 + q(x))) - z*log(1 - q(x)^2)",
                "= 2 - x + (l - 2)*(1 - x + h_infinity(x, z))",
            ),
        ],
    ),
    claim(
        "lemma-40",
        title="2-cycles dominate at the critical point",
        states=["l*(1 - x + h[l, x, z]) <= 2*(1 - x + h[2, x, z])", "x >= 1"],
        given=[CYCLE_SIZE, "z > 0", "x = z*log(2*exp(1/z) - 1)"],
        let=h_infinity,
        proof=[
            have("x >= 1"),
            chain(
                "l*(1 - x + h[l, x, z])",
                ("<= 2 - x + (l - 2)*(1 - x + h_infinity(x, z))", "lemma-40/every-signal"),
                "= 2 - x",
                ("= 2*(1 - x + h[2, x, z])", "h/two"),
            ),
        ],
    ),
    claim(
        "lemma-40/critical-point",
        states=["x = z*log(2*exp(1/z) - 1)", "1 - x + h_infinity(x, z) = 0"],
        given=["z > 0", "x = critical_point(z)"],
        let=h_infinity,
    ),
    claim(
        "lemma-40/beyond",
        "The step of the progression falls from the critical point on.",
        states="1 - x + h_infinity(x, z) <= -(x - critical_point(z))/2",
        given=["z > 0", "x >= critical_point(z)"],
        let=h_infinity,
    ),
    claim(
        "figure-5.6",
        title="2-cycles dominate from the critical point on",
        states="l*(1 - x + h[l, x, z]) <= 2 - x",
        given=[CYCLE_SIZE, SIGNAL, "x >= critical_point(z)"],
        let=h_infinity,
        proof=[
            have("1 - x + h_infinity(x, z) <= 0", "lemma-40/beyond"),
            "lemma-40/every-signal",
        ],
    ),
]
