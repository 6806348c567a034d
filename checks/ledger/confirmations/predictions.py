"""The predicted errors of maximum likelihood, against the boundaries and against trials."""

from collections.abc import Sequence

from ....theory.boundaries.curves import error_exponent
from ....theory.core.estimator import Estimator
from ...claims.declaration import claim
from ...claims.evidence import Evidence, Step, Verdict

_BEST = Estimator.MAX_LIKELIHOOD
_SEED = 1
_LARGEST_GAP = 0.01
_SLOPE = r"by the slope of the predicted \(\log\mathbb E\,d\) against \(\log n\)"

# Each model's n, extra and x, with its quick and its thorough number of trials.
_QUICK = [(1000, 0, 1.2, 30, 1000), (1000, 0, 1.7, 60, 3000)]
_THOROUGH = [
    (1000, 0, 2, 0, 5000),
    (1000, 30, 1.5, 0, 1000),
    (10_000, 0, 1.5, 0, 300),
    (10_000, 10_000, 2, 0, 100),
]


def slopes_follow(points: Sequence[tuple[float, float | None]], shift: float = 0) -> Evidence:
    """Compare the predicted β at each x and α with that of the boundary, moved right by `shift`."""
    from ....numerics.analysis.predictions.predicted_errors import predicted_exponent

    steps, gaps = [], []
    for x, alpha in points:
        beta = predicted_exponent("1e100", x, alpha=alpha)
        stated = float(error_exponent(_BEST, x - shift, alpha))
        gaps.append(abs(beta - stated))
        place = f"x = {x:g}" + ("" if alpha is None else f" and α = {alpha:g}")
        steps.append(Step(f"At {place}, the predicted β is {beta:.4f} against {stated:.4f}."))
    scope = f"n = 1e100; largest gap {max(gaps):.3f}, where {_LARGEST_GAP} is allowed"
    return _in_floating_point(max(gaps) <= _LARGEST_GAP, steps, scope)


@claim(
    "prediction/ellipse",
    r"In a balanced planted matching, the errors that the cavity equations predict for maximum "
    r"likelihood follow the ellipse \(x = 1 + 2\sqrt{\beta(1 - \beta)}\).",
    title="The prediction follows the ellipse",
    on_record="consistent",
    scope=_SLOPE,
    original=True,
)
def ellipse() -> Evidence:
    return slopes_follow([(1.2, None), (1.5, None), (1.85, None)])


@claim(
    "prediction/parabolas",
    r"With \(n^\alpha\) extra candidates and \(1 - \alpha < \beta \le \alpha\), the errors that "
    r"the cavity equations predict for maximum likelihood follow the parabola "
    r"\(x = (\sqrt\alpha + \sqrt\beta)^2\).",
    title="The prediction follows the parabolas",
    on_record="consistent",
    scope=_SLOPE,
    original=True,
)
def parabolas() -> Evidence:
    return slopes_follow([(1.95, 0.75), (2.6, 0.75), (3, 1.5)])


@claim(
    "prediction/simulation",
    r"In a planted matching with \(n \ge 1000\), the predicted errors of maximum likelihood are "
    "within 5% of the expected errors where those number 50 or more, and within 30% elsewhere. "
    "The prediction is not a bound.",
    title="The prediction agrees with trials",
    on_record="consistent",
    original=True,
)
def against_trials(thorough: bool) -> Evidence:
    from ....numerics.analysis.predictions.predicted_errors import predicted_errors
    from ....numerics.models.model import planted
    from ....numerics.simulation.running import sweep

    steps, passed = [], True
    for n, extra, x, *trials in _QUICK + _THOROUGH * thorough:
        model = planted(n, extra=extra, x=x)
        [run] = sweep(model, _BEST, trials=trials[thorough], seed=_SEED)
        predicted, slack = predicted_errors(model), 0.05 if run.low >= 50 else 0.3
        passed &= (1 - slack) * run.low <= predicted <= (1 + slack) * run.high
        steps.append(
            Step(
                f"With n = {n}, {extra} extra candidates and x = {x:g}, the prediction is "
                f"{predicted:.3g}, and {run.trials} trials give {run.low:.3g} to {run.high:.3g}."
            )
        )
    return _in_floating_point(passed, steps, f"Gaussian weights, 95% intervals, seed {_SEED}")


def _in_floating_point(passed: bool, steps: Sequence[Step], scope: str) -> Evidence:
    verdict = Verdict.CONSISTENT if passed else Verdict.UNDECIDED
    return Evidence(verdict, "cavity equations in floating point", tuple(steps), scope)
