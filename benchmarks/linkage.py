"""`align` against what an analyst would write: a plain fit, and a scaled L1 distance.

The plain fit is canonical correlation analysis on the known pairs. The L1 distance divides each
column by its standard deviation, and needs the same columns in both tables. Both fill a gap with
its column's mean, and end in SciPy's dense solver.

Accuracy is the share of the records with a partner that are given it. Each timed job runs in its
own process, so that its peak memory (with the libraries') is its own. Linux only.

Usage: python benchmarks/linkage.py [SPLITS [LARGEST]]
With 1 and 1000, it takes under a minute.
"""

import multiprocessing
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn import datasets

from alignlimits.numerics import Linkage, align
from alignlimits.numerics.models.sampling import correlated_pairs

Tables = tuple[np.ndarray, np.ndarray]
DENSE_LIMIT = 20_000


class Problem(NamedTuple):
    """Both tables begin with the known pairs. `truth` has each other row's partner, or -1."""

    a: np.ndarray
    b: np.ndarray
    known: int
    truth: np.ndarray

    def accuracy(self, columns: np.ndarray) -> float:
        return (columns == self.truth)[self.truth >= 0].mean()


def problem(
    tables: Tables, known: int, seed: int, a_share: float = 1, b_share: float = 1
) -> Problem:
    """A random split, in which A keeps the first of the other people and B the last."""
    rng = np.random.default_rng(seed)
    first, rest = np.split(rng.permutation(len(tables[0])), [known])
    in_a = rest[: round(a_share * len(rest))]
    in_b = rng.permutation(rest[-round(b_share * len(rest)) :])
    a, b = tables[0][np.r_[first, in_a]], tables[1][np.r_[first, in_b]]
    return Problem(a, b, known, pd.Index(in_b).get_indexer(in_a))


def gaussian(rows: int, columns: int, rho: float, unrelated: int = 0) -> Tables:
    """Correlated columns and unrelated ones, each table under its own random mixing."""
    rng = np.random.default_rng(0)
    a, b = correlated_pairs(np.repeat([rho, 0], [columns, unrelated]), rows, rng)
    return tuple(table @ rng.normal(size=(table.shape[1],) * 2) for table in (a, b))


def garbled(table: np.ndarray, share: float, noise: float = 0) -> Tables:
    """The table, and a noisy copy in which that share of the cells are other records'."""
    rng = np.random.default_rng(0)
    copy = table + noise * table.std(axis=0) * rng.normal(size=table.shape)
    return table, np.where(rng.random(table.shape) < share, rng.permuted(table, axis=0), copy)


def with_gaps(tables: Tables, share: float) -> Tables:
    rng = np.random.default_rng(0)
    return tuple(np.where(rng.random(table.shape) < share, np.nan, table) for table in tables)


def filled(table: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(table), np.nanmean(table, axis=0), table)


def assigned(costs: np.ndarray) -> np.ndarray:
    rows, chosen = linear_sum_assignment(costs)
    columns = np.full(len(costs), -1)
    columns[rows] = chosen
    return columns


def scaled_l1(task: Problem) -> np.ndarray:
    scale = np.nanstd(task.a, axis=0) + 1e-12
    a, b = (filled(table)[task.known :] / scale for table in (task.a, task.b))
    return assigned(cdist(a, b, "cityblock"))


def plain(task: Problem) -> np.ndarray:
    """Lemma 4 on the sample covariance, with only the jitter that Cholesky needs."""
    known, whitened = task.known, []
    for table in filled(task.a), filled(task.b):
        covariance = np.cov(table[:known].T)
        root = np.linalg.cholesky(covariance + 1e-9 * np.diag(covariance.diagonal() + 1e-3))
        whitened.append((table - table[:known].mean(axis=0)) @ np.linalg.inv(root).T)
    a, b = whitened
    left, rho, right = np.linalg.svd(a[:known].T @ b[:known] / (known - 1), full_matrices=False)
    x, y, rho = a[known:] @ left, b[known:] @ right.T, rho.clip(max=1 - 1e-6)
    costs = x * (-rho / (1 - rho**2)) @ y.T
    costs += (x**2 @ (rho**2 / (1 - rho**2) / 2))[:, None]
    costs += y**2 @ (rho**2 / (1 - rho**2) / 2)
    return assigned(costs)


def ours(task: Problem) -> tuple[np.ndarray, Linkage]:
    linkage = align(task.a, task.b, [(row, row) for row in range(task.known)])
    found = linkage.matches["b_id"].astype(float) - task.known
    return found.fillna(-1).to_numpy(int), linkage


def cases() -> dict[str, Callable[[int], Problem]]:
    cancer, wine = datasets.load_breast_cancer().data, datasets.load_wine().data
    diabetes, images = datasets.load_diabetes(scaled=False).data, datasets.load_digits().images
    mean_and_worst = cancer[:, :10], cancer[:, 20:]
    halves = tuple(half.reshape(-1, 32) for half in np.split(images, 2, axis=2))
    x, noise = np.random.default_rng(0).normal(size=(2, 800, 8))
    skewed = np.exp(1.5 * x), np.exp(1.35 * x + 0.65 * noise)
    return {
        "breast cancer": partial(problem, mean_and_worst, 284),
        "breast cancer, few pairs": partial(problem, mean_and_worst, 30),
        "breast cancer, partial overlap": partial(
            problem, mean_and_worst, 284, a_share=0.7, b_share=0.7
        ),
        "breast cancer, B smaller": partial(problem, mean_and_worst, 284, b_share=0.4),
        "breast cancer, 15% missing": partial(problem, with_gaps(mean_and_worst, 0.15), 284),
        "diabetes, 10% garbled": partial(problem, garbled(diabetes, 0.1), 30),
        "diabetes, 30% garbled": partial(problem, garbled(diabetes, 0.3), 30),
        "diabetes, noisy, 10% garbled": partial(problem, garbled(diabetes, 0.1, 0.1), 100),
        "digits, left and right": partial(problem, halves, 898),
        "diabetes, alternate columns": partial(problem, (diabetes[:, ::2], diabetes[:, 1::2]), 221),
        "wine, first and last columns": partial(problem, (wine[:, :6], wine[:, 6:]), 89),
        "log-normal": partial(problem, skewed, 200),
        "Gaussian, many candidates": partial(problem, gaussian(4100, 10, 0.92), 100),
        "Gaussian, 100 columns": partial(problem, gaussian(700, 10, 0.97, unrelated=90), 200),
        "unrelated": partial(problem, gaussian(500, 30, 0), 60),
    }


def accuracy_table(splits: int) -> None:
    print(f"Means of {splits} splits. The miss is the distance from forecast to truth.\n")
    print("| tables | pairs | plain fit | L1 | ours | forecast | miss | worst | covered | model |")
    print("|---" * 10 + "|")
    for name, make in cases().items():
        rows = []
        for task in map(make, range(splits)):
            columns, linkage = ours(task)
            truth, (estimate, low, high) = task.accuracy(columns), linkage.forecast.accuracy
            alike = "garbled" in name or name == "log-normal"
            peers = task.accuracy(plain(task)), task.accuracy(scaled_l1(task)) if alike else np.nan
            figures = *peers, truth, estimate, abs(estimate - truth)
            rows.append([*figures, low <= truth <= high, linkage.forecast.model_accuracy])
        *means, covered, model = np.mean(rows, axis=0)
        shares = " | ".join(f"{share:.1%}" for share in (*means, np.max(rows, axis=0)[4]))
        shares = shares.replace("nan%", "")
        print(f"| {name} | {task.known} | {shares} | {covered:.0%} | {model:.1%} |", flush=True)


def confidence_table(splits: int) -> None:
    cancer, diabetes = datasets.load_breast_cancer().data, datasets.load_diabetes().data
    sources = (cancer[:, :10], cancer[:, 20:]), garbled(diabetes, 0.2, 0.1), gaussian(700, 10, 0.9)
    print(
        "\nMatches with a confidence of 0.8 or more, and all matches, over three pairs of tables.\n"
    )
    print("| pairs | overlap | matches | confidence | right | all: expected | right | covered |")
    print("|---" * 8 + "|")
    for known, overlap in product((30, 300), (0, 0.2, 0.5, 1)):
        sure, counts, share = [], [], 1 / (2 - overlap) - 2e-3 * (overlap == 0)
        for tables, seed in product(sources, range(splits)):
            task = problem(tables, known, seed, share, share)
            columns, linkage = ours(task)
            right, chances = (columns == task.truth) & (columns >= 0), linkage.matches["confidence"]
            sure.append(np.c_[chances, right][chances >= 0.8])
            expected, low, high = linkage.expected_right
            counts.append([expected, right.sum(), np.floor(low) <= right.sum() <= np.ceil(high)])
        sure, (expected, right, covered) = np.vstack(sure), np.mean(counts, axis=0)
        means = " | ".join(f"{mean:.1%}" for mean in sure.mean(axis=0)) if len(sure) else " | "
        totals = f"{expected:.0f} | {right:.0f} | {covered:.0%}"
        print(f"| {known} | {overlap:.0%} | {len(sure):,} | {means} | {totals} |", flush=True)


def timed(is_ours: bool, rows: int, width: int, x: float) -> str:
    rho = np.sqrt(1 - rows ** (-2 * x / width))
    task = problem(gaussian(rows + 1000, width, rho), 1000, seed=0)
    if is_ours:
        ours(problem(gaussian(1100, 2, 0.9), 20, seed=0))  # Loads the compiled code.
    start = time.perf_counter()
    columns, linkage = ours(task) if is_ours else (plain(task), None)
    seconds = time.perf_counter() - start
    # ru_maxrss would carry over the parent's peak.
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9
    forecast = f" | {linkage.forecast.accuracy.estimate:.1%}" if linkage else ""
    return f"{seconds:.2f} s | {peak:.2f} GB | {task.accuracy(columns):.1%}{forecast}"


def in_own_process(*arguments: object) -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(timed, *arguments).result()


def speed_table(largest: int) -> None:
    print("\nGaussian tables with 1,000 known pairs. Our time includes the forecast.\n")
    print("| size | x | plain time | memory | accuracy | our time | memory | accuracy | forecast |")
    print("|---" * 9 + "|")
    sizes = [(1000, 16, 1.2), (10_000, 16, 0.9), (10_000, 16, 1.5), (20_000, 16, 1.2)]
    for rows, width, x in *sizes, (100_000, 16, 1.5), (100_000, 64, 1.5):
        if rows <= largest:
            too_large = f"not run | {8 * rows**2 / 1e9:.0f} GB needed | "
            peer = in_own_process(False, rows, width, x) if rows <= DENSE_LIMIT else too_large
            own = in_own_process(True, rows, width, x)
            print(f"| {rows:,} × {width} | {x} | {peer} | {own} |", flush=True)


def main(splits: int = 10, largest: int = 100_000) -> None:
    accuracy_table(splits)
    confidence_table(splits)
    speed_table(largest)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
