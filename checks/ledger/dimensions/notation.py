"""The symbols, hypotheses and ids that these claims share. D is the number of features."""

from collections.abc import Sequence

from sympy import And, Basic, Expr, exp, log, symbols

from ...claims.evidence import Evidence
from ...claims.methods import all_of, holds

n, extra, information, dims, rho, tau, theta = symbols("n extra I D rho tau theta", real=True)
l, q, t, x, y, z, nu, beta, log_n = symbols("l q t x y z nu beta L", real=True)

PENALTY = "lemma-26/penalty"
CLOSED_FORM = "h/closed-form"
ENVELOPE = "lemma-40/every-signal"

BALANCED = [
    r"\(|\mathcal U| = |\mathcal V| = |M| = n\)",
    r"any \(z\log n\) features, with \(I = x\log n\)",
]
BEST_THRESHOLD = r"\(\tau^* = \log(|\mathcal U \times \mathcal V|/n)\)"
COVERED = r"\(|\mathcal U| = |M| = n\)"
CRITICAL = r"\(x_z = z\log(2e^{1/z} - 1)\)"
EVERY_LENGTH = r"\(\ell \ge 2\)"
SCALING = r"\(I = x\log n\), there are \(D = z\log n\) features, and \(|\mathcal V| = n^\nu\)"
TAIL_EXPONENT = (
    r"\(E(\tau) = \frac{D}{2}\left(\sqrt{1 + \xi^2} - 1 - \log\frac{1 + \sqrt{1 + \xi^2}}{2}"
    r"\right)\), with \(\xi = 2(I - \tau)/(D\sqrt{1 - e^{-2I/D}})\) for \(D\) features"
)

MODEL = n, extra, information, dims
FEATURE = [rho > -1, rho < 1]
RATIO = [q > 0, q < 1, z > 0]


def scaled_model() -> tuple[Expr, Expr, Expr, Expr]:
    """n, extra, the information and dims, in terms of log n."""
    return exp(log_n), exp(nu * log_n) - exp(log_n), x * log_n, z * log_n


def by_ratio(expression: Expr) -> Expr:
    """The expression in terms of q = tanh(x / 2z), which runs from 0 to 1."""
    return expression.subs(x, z * log((1 + q) / (1 - q)))


def offered_exactly(domain: Sequence[Basic], hypotheses: Sequence[Basic]) -> Evidence:
    """Whether a formula's domain is where the hypotheses of its claim hold."""
    return all_of(
        holds(And(*hypotheses), domain, because="The formula is offered only where this holds,"),
        holds(And(*domain), hypotheses, because="and everywhere that it does."),
    )
