"""Testing a conjectured exponent of the expected errors against trials at several sizes."""

from collections.abc import Iterable
from math import inf, isnan
from typing import TYPE_CHECKING

from ...theory.core.exact import Number, exact
from ...theory.core.exceptions import InputError
from .evidence import Evidence, Step, Verdict
from .methods import simulation

if TYPE_CHECKING:
    from ...numerics.analysis.laws.slopes import Slope
    from ...numerics.simulation.summary import Summary

WIDEST_INTERVAL = 0.5


def grows_like(
    runs: "Iterable[Summary] | Slope",
    exponent: Number | tuple[Number, Number],
    *,
    tolerance: float = 0.05,
    scope: str | None = None,
) -> Evidence:
    """Test whether the expected errors grow like n to that exponent: consistent at best.

    The 95% interval of their `slope` must come within the tolerance of the exponent. One that is
    wider than ½ would fit almost any conjecture, so all of it must lie that near.

    Parameters
    ----------
    runs
        The summaries of one estimator at several sizes, or their `slope`.
    exponent
        A number, or the least and the largest that the claim allows, which may be infinite.
    tolerance
        Room for factors such as powers of log n, which bend the slope at any finite size.
    scope
        What was run. By default it lists the sizes and the trials.
    """
    from ...numerics.analysis.laws.slopes import Slope
    from ...numerics.simulation.measured_slopes import slope

    ends = exponent if isinstance(exponent, tuple) else (exponent, exponent)
    least, most = (float(end if end in (inf, -inf) else exact(end)) for end in ends)
    if not least <= most or isnan(tolerance) or tolerance < 0:
        raise InputError("The least exponent must come first, and the tolerance be at least 0.")
    if isinstance(runs, Slope):
        found, scope = runs, scope or "a measured slope"
    else:
        runs = sorted(runs, key=lambda run: run.n)
        found, scope = slope(runs), scope or _scope(runs)
    finding = (
        f"The slope of log E d against log n is {found.value:.3f} ({found.low:.3f} to "
        f"{found.high:.3f}), against {stated_range(least, most)}, "
        + ("which is only reported." if tolerance == inf else f"with a tolerance of {tolerance:g}.")
    )
    passed = max(least - found.high, found.low - most) <= tolerance
    inside = max(least - found.low, found.high - most) <= tolerance
    if passed and not (inside or tolerance == inf or found.high - found.low <= WIDEST_INTERVAL):
        advice = "That interval is too wide to test an exponent: add trials or spread the sizes."
        return Evidence(Verdict.UNDECIDED, "simulation", (Step(finding), Step(advice)), scope)
    return simulation(passed, finding, error_probability=0.05, scope=scope)


def stated_range(least: float, most: float) -> str:
    """A number, or a range that may be open at one end, in words."""
    if least == most:
        return f"{least:.4f}"
    if least == -inf:
        return f"at most {most:.4f}"
    return f"at least {least:.4f}" if most == inf else f"{least:.4f} to {most:.4f}"


def _scope(runs: "list[Summary]") -> str:
    sizes = ", ".join(f"{run.trials} trials at n = {run.n}" for run in runs)
    return f"{sizes}, seed {' and '.join(dict.fromkeys(str(run.seed) for run in runs))}"
