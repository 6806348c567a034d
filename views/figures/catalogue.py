"""The figures by number: what each shows, and the parameters that users may set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from . import boundaries, dimensions, graphs, lorenz, recovery

Values = tuple[float, ...]


@dataclass(frozen=True)
class Drawing:
    r"""A figure. `draw` takes axes, then the points wanted if it has `points`, then each parameter.

    Attributes
    ----------
    title
        What it shows, in one line of plain text.
    details
        The rest of the caption: text with LaTeX between \( and \).
    defaults
        A tuple for a parameter that takes several values; otherwise one value, or None.
    """

    title: str
    details: str
    draw: Callable[..., None]
    defaults: Mapping[str, Values | float | None] = field(default_factory=dict)
    points: bool = True
    legend_columns: int = 2

    @property
    def caption(self) -> str:
        r"""The whole caption, with LaTeX between \( and \)."""
        return f"{self.title} {self.details}"


_SIGNAL = r"There are \(n\) users, and a true pair carries \(\zeta = x \log n\) nats."
_EXTRA = r"There are \(n^\alpha\) extra candidates, who have no partner."
_FEATURES = r"That information is spread equally over \(z \log n\) features."
_ERRORS = r"Above a curve, the expected errors \(\mathbb{E}\,d\) are at most \(n^{1-\beta}\)."
_SLOPES = (
    r"Points are slopes of \(\log \mathbb{E}\,d\) against \(\log n\), and not the ratio of the two."
)
_LORENZ = (
    r"\(W_\ell = \cos(2\pi k/\ell)\) for \(k\) uniform on \(1, \dots, \ell\). The Lorenz curve "
    r"\(\tilde{L}(p)\) is the integral of a variable's quantile function from \(0\) to \(p\)."
)


def _cycles(z: float) -> Drawing:
    return Drawing(
        f"Exponents of the errors from cycles of each length, with {z:g} log n features.",
        rf"{_SIGNAL} Cycles of \(\ell\) users cause at most \(n^{{\ell(1 - x + h_\ell)}}\) errors "
        rf"of maximum likelihood, with \(h_\ell\) from Definition 7. Here \(z = {z:g}\). The curve "
        r"for \(\ell = 2\) dominates to the right of the critical point \(x_z\), and the curves "
        rf"tend to the line \(x = x_z\) as \(\ell\) grows. {_SLOPES}",
        dimensions.cycles,
        {"z": z, "l": tuple(range(2, 11))},
        legend_columns=3,
    )


FIGURES = {
    "3.2": Drawing(
        "The signal that exact and almost-exact alignment need, as extra candidates grow.",
        rf"{_SIGNAL} {_EXTRA} To the right of a curve, the errors vanish (exact alignment), or "
        "their share does (almost-exact alignment). Hollow points and stars mark the signal at "
        "which one error is expected at a given size; they are neither slopes nor ratios.",
        recovery.thresholds,
        {"alpha": 2.0},
    ),
    "3.3": Drawing(
        "Errors of the three estimators with as many candidates as users.",
        f"{_SIGNAL} {_ERRORS} {_SLOPES}",
        boundaries.estimators,
        {"alpha": None},
    ),
    "3.4": Drawing(
        "Errors of maximum likelihood for several numbers of extra candidates.",
        f"{_SIGNAL} {_EXTRA} {_ERRORS} The boundaries are elliptic or parabolic above the dashed "
        f"black line, and straight below it. {_SLOPES}",
        boundaries.imbalance,
        {"alpha": (0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5)},
    ),
    "3.5": Drawing(
        "Errors with so many candidates that maximum row does as well as maximum likelihood.",
        rf"{_SIGNAL} {_EXTRA} Here \(\alpha = 1.5\). {_ERRORS} {_SLOPES}",
        boundaries.estimators,
        {"alpha": 1.5},
    ),
    "5.1": Drawing(
        "Errors of threshold testing on databases, for several numbers of features.",
        f"{_SIGNAL} {_FEATURES} {_ERRORS} The curves are those of Theorem 5.1.1. {_SLOPES}",
        dimensions.threshold,
        {"z": (0.25, 1.0, 4.0), "alpha": None},
    ),
    "5.2": Drawing(
        "Errors of maximum row on databases, for several numbers of features.",
        rf"{_SIGNAL} {_FEATURES} {_ERRORS} The boundary of Theorem 4.4.2, for \(z \to \infty\), "
        r"crosses that of Theorem 5.2.1 where \(z\) is large. Thin lines are the exact exponents, "
        f"which are not in the dissertation. {_SLOPES}",
        dimensions.max_row,
        {"z": (0.25, 2.0, 20.0), "alpha": None},
    ),
    "5.3": Drawing(
        "Lorenz curves of the cosines behind a cycle of each length.",
        rf"{_LORENZ} The curve of \(W_2\) is the lowest, so \(W_2\) majorizes all the others.",
        lorenz.ordering,
        {"l": (2, 3, 4, 5, 6)},
        points=False,
        legend_columns=6,
    ),
    "5.4": Drawing(
        "Lorenz curves of the mixtures that bound those cosines.",
        rf"{_LORENZ} \(Z_\ell\) is a mixture of \(W_2\) and \(W_\infty\), and its curve lies "
        r"between those of \(W_2\) and \(W_\ell\).",
        lorenz.mixtures,
        {"l": (3, 4, 5, 6)},
        points=False,
        legend_columns=4,
    ),
    "5.5": Drawing(
        "Errors of maximum likelihood on databases, for several numbers of features.",
        rf"{_SIGNAL} {_FEATURES} {_ERRORS} Theorem 5.4.1 holds to the right of the critical point "
        rf"\(x_z = z \log(2 e^{{1/z}} - 1)\). {_SLOPES}",
        dimensions.max_likelihood,
        {"z": (0.25, 1.0, 4.0)},
    ),
    "5.6": _cycles(1.0),
    "5.7": _cycles(1000.0),
    "5.8": _cycles(0.15),
    "6.4": Drawing(
        "Where correlated Erdős–Rényi graphs with symmetric noise can be aligned exactly.",
        r"Of the pairs among \(n\) vertices, a share \(p_{11}\) is an edge in both graphs, and a "
        r"share \(p_{01}\) only in the second. Algorithm 1 succeeds in A without noise, in A and B "
        "under adversarial noise, and in A, B and C under random noise. Some algorithm succeeds "
        "under random noise in all four regions.",
        graphs.regions,
        points=False,
    ),
}
