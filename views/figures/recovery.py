"""Figure 3.2: the signal that exact and almost-exact alignment need."""

import numpy as np
from matplotlib.axes import Axes

from ...numerics.analysis.inverse import information_needed
from ...numerics.analysis.laws.slopes import scaled_model
from ...numerics.evaluation.arrays import evaluate_array
from ...numerics.simulation.measured_slopes import Setting, quick_simulation, setting_of
from ...theory.boundaries.curves import converse_boundary
from ...theory.core.estimator import Estimator
from . import style
from .boundaries import boundary_signal
from .overlays import Overlay, key
from .planes import SIGNAL

_BEST = Estimator.MAX_LIKELIHOOD


def thresholds(ax: Axes, overlay: Overlay, largest: float) -> None:
    alphas = np.linspace(0, max(largest, 0.1), 201)
    signals = [boundary_signal(estimator, 1, alphas) for estimator in reversed(Estimator)]
    for index, (estimator, x) in enumerate(zip(reversed(Estimator), signals, strict=True)):
        ax.plot(x, alphas, label=f"exact, {estimator.label}", **style.line(index))
    ax.plot(
        boundary_signal(_BEST, 0, alphas), alphas, label="almost exact, all three", **style.line(3)
    )
    right, converse = signals[-1][-1] + 0.4, evaluate_array(converse_boundary, beta=1, alpha=alphas)
    style.shade(ax, alphas, signals[0], right, "achievable", "exact alignment achievable")
    style.shade(ax, alphas, converse, signals[0], "open", "open in the dissertation")
    style.shade(ax, alphas, 0, converse, "impossible", "exact alignment impossible")
    ax.set(xlim=(0, right), ylim=(0, alphas[-1]), xlabel=SIGNAL)
    ax.set_ylabel(r"$\alpha = \log(|\mathcal{V}| - n) \,/\, \log n$")
    _draw_single_errors(ax, overlay, alphas[20::40].tolist())


def _draw_single_errors(ax: Axes, overlay: Overlay, alphas: list[float]) -> None:
    """Where one error is expected, and on which side of that simulated trials fell."""
    order, summaries = list(reversed(Estimator)), list(overlay.simulated)
    if overlay.exact is not None:
        for estimator in order[1:]:
            models = [scaled_model(overlay.exact, 1, alpha=alpha) for alpha in alphas]
            xs = [information_needed(model, estimator, 1).x for model in models]
            look = style.marker(order.index(estimator))
            ax.plot(xs, alphas, markerfacecolor="white", **look)
        key(ax, f"one expected error at $n$ = {style.size(overlay.exact)}", filled=False)
    if overlay.seed is not None:
        for alpha in alphas:
            xs = np.linspace(0.6, 1.1, 3) * boundary_signal(_BEST, 1, alpha)
            summaries += quick_simulation(Setting(_BEST, alpha), xs.round(2), seed=overlay.seed)
    for summary in summaries:
        look = style.marker(order.index(summary.estimator))
        look |= {"marker": "x"} if summary.mean_errors >= 1 else {}
        ax.plot(summary.x, setting_of(summary).alpha or 0, clip_on=False, **look)
    if summaries:
        largest = style.size(max(summary.n for summary in summaries))
        key(ax, rf"under one error at $n \leq$ {largest} (× more)", filled=True)
