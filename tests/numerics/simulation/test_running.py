import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from alignlimits.numerics.models.model import database, planted
from alignlimits.numerics.simulation import running
from alignlimits.numerics.simulation.running import sweep
from alignlimits.numerics.simulation.summary import summary_frame, trial_frame
from alignlimits.theory.core.exceptions import InputError

MODELS = [planted(30, x=1), planted(600, extra=5, x=1.2), database(40, dims=4, x=1)]

forks = pytest.mark.skipif(sys.platform != "linux", reason="Workers are forked only on Linux.")


@pytest.fixture(autouse=True)
def eager_pools(monkeypatch):
    monkeypatch.setattr(running, "cores", lambda: 4)
    monkeypatch.setattr(running, "_BATCH_SECONDS", 0.002)


def numbers(models=MODELS, seed=3, **options):
    return [run.errors.tolist() for run in sweep(models, trials=12, seed=seed, **options)]


def with_two_workers():
    return numbers(workers=2)


def test_a_seed_gives_the_same_numbers_for_any_workers_and_neighbours():
    alone = numbers(workers=1)
    assert numbers(workers=2) == numbers(workers=3) == alone
    assert numbers(MODELS[2], workers=1) == alone[6:]
    assert numbers(seed=4, workers=1) != alone
    assert all(len(set(errors)) > 1 for errors in alone)


@forks
def test_inside_other_pools():
    context, expected = multiprocessing.get_context("fork"), numbers(workers=1)
    with ProcessPoolExecutor(1, context) as pool:
        assert pool.submit(with_two_workers).result() == expected
    with context.Pool(1) as daemons:
        assert daemons.apply(with_two_workers) == expected
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(with_two_workers).result() == expected


def test_from_a_script_with_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from alignlimits.numerics import planted, sweep\n"
        "print('begun')\n"
        "print(sweep(planted(5000, x=1), 'max-row', trials=600, workers=2)[0].trials)\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "begun\n600\n"


def test_a_threshold_is_refused_where_float64_hides_the_noise():
    with pytest.raises(InputError, match="too coarse"):
        sweep(database(10, dims=1, information=40), trials=1, threshold=39)


def test_progress_rises_to_the_total():
    seen = []
    numbers(workers=1, progress=lambda *counts: seen.append(counts))
    assert seen == sorted(set(seen)) and seen[0] == (0, 108) and seen[-1] == (108, 108)


def test_frames():
    runs = sweep(MODELS[::2], ["threshold", "max-row"], trials=5, threshold=2, workers=1)
    summaries, trials = summary_frame(runs), trial_frame(runs)
    means = trials.groupby(["model", "estimator"], sort=False).errors.mean()
    assert means.tolist() == summaries.mean_errors.tolist() == [run.mean_errors for run in runs]
    assert trials.trial.tolist() == [*range(5)] * 4
    assert np.array_equal(summaries.threshold, [2, np.nan] * 2, equal_nan=True)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (planted("1e13", x=1.5), {}, r"at n = 1\.00e\+13 needs about .* GB"),
        (planted("1e100", x=1.5), {}, r"needs about .* GB"),
        (database("1e6", dims="1e9", x=1), {}, r"needs about .* GB"),
        (database("1e900", dims=80, x=1), {}, r"needs about .* GB"),
        (planted(10, extra="1e19", x=1), {}, "at most 1e18"),
        (MODELS[0], {"trials": "1e15"}, "so many trials"),
        (MODELS[0], {"trials": 0}, "trials must be"),
        (MODELS[0], {"workers": 0}, "workers must be"),
        (MODELS[0], {"seed": -1}, "seed must be"),
        (MODELS[0], {"estimators": "maxrow"}, "Nearest: max-row"),
        (MODELS[0], {"threshold": "1e400"}, "too large"),
    ],
)
def test_refusals(model, options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        sweep(model, **{"trials": 1, **options}, store=tmp_path / "store")
    assert not (tmp_path / "store").exists()
