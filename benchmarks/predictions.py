"""The predicted errors of maximum likelihood against trials, and the time of a prediction.

Run `python benchmarks/predictions.py [SECONDS]`, which spends about so long on each model's trials.
The constants of the short cycles were fitted to Gaussian and exponential weights only.
"""

import sys
from time import process_time

from scipy import stats

from alignlimits.numerics import planted, predicted_errors, sweep

N = 1000
LAWS = {
    "exponential, rate 2": (stats.expon(scale=1 / 2), stats.expon(scale=N)),
    "exponential, rate 4": (stats.expon(scale=1 / 4), stats.expon(scale=N)),
    "half-normal, 0.7": (stats.halfnorm(scale=0.7), stats.uniform(scale=N)),
    "half-normal, 0.3": (stats.halfnorm(scale=0.3), stats.uniform(scale=N)),
    "uniform, 2 rivals": (stats.uniform(scale=2), stats.uniform(scale=N)),
    "uniform, 1 rival": (stats.uniform(scale=1), stats.uniform(scale=N)),
    "uniform, 0.7 rivals": (stats.uniform(scale=0.7), stats.uniform(scale=N)),
    "normal, unequal variances": (stats.norm(5, 2), stats.norm()),
    "Laplace, shift 8": (stats.laplace(8), stats.laplace()),
    "Laplace, shift 10": (stats.laplace(10), stats.laplace()),
    "Bernoulli, 0.9": (stats.bernoulli(0.9), stats.bernoulli(1 / N)),
    "Poisson, 10": (stats.poisson(10), stats.poisson(1)),
    "Poisson, 12.5": (stats.poisson(12.5), stats.poisson(1)),
}


def main(seconds: float) -> None:
    models = {f"Gaussian, x = {x}": planted(N, x=x) for x in (1.25, 1.55, 1.85, 2.05)}
    models["Gaussian, x = 1.5, 100 extra"] = planted(N, extra=100, x=1.5)
    models |= {name: planted(N, true=true, false=false) for name, (true, false) in LAWS.items()}
    true, false = LAWS["exponential, rate 4"]
    models["exponential, rate 4, 10 extra"] = planted(N, extra=10, true=true, false=false)
    print(f"{'model':<30} {'predicted':>9} {'seconds':>7} {'trials':>6} {'95% interval':>17} ratio")
    for name, model in models.items():
        start = process_time()
        predicted = predicted_errors(model)
        took = process_time() - start
        sweep(model, "max-likelihood", trials=1, workers=1)
        start = process_time()
        sweep(model, "max-likelihood", trials=3, workers=1)
        trials = max(10, round(3 * seconds / (process_time() - start)))
        [run] = sweep(model, "max-likelihood", trials=trials, seed=2, workers=1)
        ratio = predicted / run.mean_errors if run.mean_errors else float("nan")
        interval = f"{run.low:.3g} to {run.high:.3g}"
        print(f"{name:<30} {predicted:>9.3g} {took:>7.2f} {trials:>6} {interval:>17} {ratio:.2f}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 2)
