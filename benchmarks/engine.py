"""The simulation engine against a NumPy matrix and the faster of SciPy's and lap's solvers.

Every job runs in its own process, so that its peak memory (with the libraries' 0.2 GB) is its own.
A time covers sampling, scoring and solving. Linux only. With `--quick` it takes under a
minute, at smaller sizes.
"""

import multiprocessing
import resource
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from itertools import pairwise
from statistics import geometric_mean, median
from typing import NamedTuple

import numpy as np
from lap import lapjv
from scipy.optimize import linear_sum_assignment
from scipy.stats import expon
from threadpoolctl import threadpool_limits

from alignlimits.numerics.models.model import Model, database, planted
from alignlimits.numerics.runtime.processors import cores
from alignlimits.numerics.simulation.running import sweep
from alignlimits.numerics.simulation.trials import likelihood_trial

# On a busy machine, `--cpu` counts processor time in place of wall time.
clock, TIMER = (
    (time.process_time, signal.ITIMER_PROF)
    if "--cpu" in sys.argv
    else (time.perf_counter, signal.ITIMER_REAL)
)

QUICK = "--quick" in sys.argv

SOLVERS = {
    "SciPy": lambda costs: linear_sum_assignment(costs)[1],
    "lap": lambda costs: lapjv(costs, return_cost=False)[0],
}


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    note: str


def measured(job: Callable[..., tuple[float, str]], *arguments: object) -> Run:
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_with_peak, job, *arguments).result()


def _with_peak(job: Callable[..., tuple[float, str]], *arguments: object) -> Run:
    seconds, note = job(*arguments)
    return Run(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9, note)


def peer_sampler(model: Model) -> Callable[[np.random.Generator], tuple[np.ndarray, np.ndarray]]:
    """A function that draws the matrix of costs in one step, and the truth."""
    n, rows, mu = model.n, np.arange(model.n), np.sqrt(2 * float(model.information))
    rho = model.rho
    noise = 1 - rho**2
    slope, curvature, spread = rho / noise, rho**2 / noise / 2, np.sqrt(noise)

    def planted_costs(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        truth, costs = rng.permutation(n), rng.standard_normal((n, n))
        costs[rows, truth] -= mu
        return costs, truth

    def database_costs(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        truth, (a, b) = rng.permutation(n), rng.standard_normal((2, n, len(rho)))
        b[truth] = rho * a + spread * b[truth]
        ones = np.ones((n, 1))
        left = np.hstack([-slope * a, (a**2 @ curvature)[:, None], ones])
        return left @ np.hstack([b, ones, (b**2 @ curvature)[:, None]]).T, truth

    def law_costs(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The weights themselves, for laws whose likelihood ratio falls."""
        truth, costs = rng.permutation(n), model.laws.false.sample((n, n), rng)
        costs[rows, truth] = model.laws.true.sample(n, rng)
        return costs, truth

    if model.laws:
        return law_costs
    return database_costs if model.dims else planted_costs


def peer(model: Model, trials: int = 1, threads: int | None = None) -> Run:
    """The peer with its faster solver. The second is stopped once it has clearly lost."""
    runs, limit = [], 0.0
    for solver in SOLVERS:
        with suppress(BrokenExecutor):
            runs.append(measured(peer_trials, model, solver, trials, threads, limit))
        limit = 1.2 * runs[0].seconds * trials + 0.5
    return min(runs)


def peer_trials(
    model: Model, solver: str, trials: int, threads: int | None, limit: float
) -> tuple[float, str]:
    sample, rng = peer_sampler(model), np.random.default_rng(0)
    with threadpool_limits(threads):
        signal.setitimer(TIMER, limit)
        start = clock()
        for _ in range(trials):
            costs, truth = sample(rng)
            columns = SOLVERS[solver](costs)
            np.count_nonzero(columns != truth)
        seconds = (clock() - start) / trials
        signal.setitimer(TIMER, 0)
    if model.dims and trials == 1:  # This is the sample of our seed 0.
        assert (columns == likelihood_trial(model, 0)[0]).all()
    return seconds, solver


def single_trials(model: Model, repeats: int) -> tuple[float, str]:
    times = []
    for seed in range(repeats):
        start = clock()
        likelihood_trial(model, seed)
        times.append(clock() - start)
    return median(times), ""


def many_trials(model: Model, trials: int, estimator: str = "max-likelihood") -> tuple[float, str]:
    sweep(model, estimator, trials=1, workers=1)
    start = clock()
    sweep(model, estimator, trials=trials, workers=1)
    return (clock() - start) / trials, ""


def show(job: str, ours: Run, theirs: Run | None, target: str) -> float:
    """Print a row, and return how many times faster we are."""
    ratio = theirs.seconds / ours.seconds if theirs else np.nan
    against = ["–"] * 3
    if theirs:
        against = [f"{_time(theirs)} ({theirs.note})", f"{theirs.gigabytes:.2f}", f"{ratio:.1f}×"]
    cells = [job, _time(ours), f"{ours.gigabytes:.2f}", *against, target]
    print(f"| {' | '.join(cells)} |", flush=True)
    return ratio


def _time(run: Run) -> str:
    return f"{run.seconds:.3g} s" if run.seconds >= 0.1 else f"{1000 * run.seconds:.3g} ms"


def large_databases() -> None:
    ratios = []
    for dims in (8, 64):
        for x in (1, 1.5, 2.2):
            model = database(10_000, dims=dims, x=x)
            runs = measured(single_trials, model, 5), peer(model)
            ratios.append(show(f"database, n = 10⁴, {dims} features, x = {x}", *runs, "2×"))
    print(f"| geometric mean of those six | | | | | {geometric_mean(ratios):.1f}× | 4× |")
    ours = measured(single_trials, database(100_000, dims=16, x=1.5), 1)
    show("database, n = 10⁵, 16 features, x = 1.5", ours, None, "under 1 GB")


def large_planted() -> None:
    peers = {}
    for x, target in ((1.2, "5×"), (1.5, "30×"), (2.2, "30×")):
        model = planted(10_000, x=x)
        peers[x] = peer(model)
        show(f"planted, n = 10⁴, x = {x}", measured(single_trials, model, 9), peers[x], target)
    five = peers[1.5]._replace(seconds=5 * peers[1.5].seconds, note="five at n = 10⁴")
    ours = measured(single_trials, planted(10**6, x=1.5), 3)
    show("planted, n = 10⁶, x = 1.5", ours, five, "1×, under 2 GB")


def small_sizes() -> None:
    for n, trials in ((50, 3000), (200, 400), (1000, 60)):
        for x in (1, 2.2):
            models = {f"database, {dims} features": database(n, dims=dims, x=x) for dims in (8, 64)}
            for name, model in {"planted": planted(n, x=x), **models}.items():
                runs = measured(many_trials, model, trials), peer(model, trials, 1)
                show(f"{name}, n = {n}, x = {x}, one core", *runs, "1×")


def few_features() -> None:
    sizes = (10**4, 10**5) if QUICK else (10**4, 10**5, 10**6)
    for dims, x in ((2, 1.5), (4, 1.5), (2, 1), (4, 1.1)):
        runs = [
            measured(single_trials, database(n, dims=dims, x=x), 1 + 2 * (n < 10**6)) for n in sizes
        ]
        growth = ", ".join(f"{b.seconds / a.seconds:.0f}×" for a, b in pairwise(runs))
        job = f"database, n = {sizes[-1]:,}, {dims} features, x = {x}"
        show(job, runs[-1], None, f"20× for ten times the users; took {growth}")


def other_laws_and_bayes() -> None:
    n = 3000 if QUICK else 10_000
    small, large = (planted(k, true=expon(scale=1 / 3), false=expon(scale=k)) for k in (n, 10**5))
    show(
        f"exponential weights, n = {n:,}, λ = 3",
        measured(single_trials, small, 5),
        peer(small),
        "2×",
    )
    show(
        "exponential weights, n = 10⁵, λ = 3", measured(single_trials, large, 3), None, "no matrix"
    )
    for name, model in {
        "planted, n = 10⁵": planted(10**5, x=1),
        "database, n = 10⁴, 16 features": database(10**4, dims=16, x=1),
    }.items():
        show(f"Bayes estimator, {name}, x = 1", measured(many_trials, model, 1, "bayes"), None, "–")


def main() -> None:
    for n in (100, 2000):  # Compile first.
        for model in database(n, dims=8, x=1), database(n, dims=2, x=1), planted(n, x=1):
            sweep(model, ["max-likelihood", "bayes"], trials=1, workers=1)
    print(f"Trials on {cores()} cores, of maximum likelihood unless another is named.\n")
    print("| job | ours | peak GB | peer | peak GB | speed-up | target |")
    print("|---|--:|--:|--:|--:|--:|---|")
    if not QUICK:
        large_databases()
        large_planted()
        small_sizes()
    few_features()
    other_laws_and_bayes()


if __name__ == "__main__":
    main()
