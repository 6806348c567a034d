import shutil
import signal
import sys
import time
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import psutil
import pytest

from alignlimits.numerics.models.model import database, planted
from alignlimits.numerics.simulation.running import VersionWarning, sweep
from alignlimits.numerics.simulation.settings import library_versions
from alignlimits.numerics.simulation.store import UNRECORDED, load_store
from alignlimits.numerics.simulation.summary import trial_frame
from alignlimits.theory.core.exceptions import InputError

MODEL = planted(30, x=1)
VERSION_1 = Path(__file__).with_name("store-version-1.jsonl")

forks = pytest.mark.skipif(sys.platform != "linux", reason="Runs are forked only on Linux.")


@pytest.fixture
def store(tmp_path):
    return tmp_path / "trials.jsonl"


def run(store, trials, model=MODEL, estimator="max-row", **options):
    """The errors, and how many trials the store had already."""
    seen = []
    options |= {"store": store, "progress": lambda done, _: seen.append(done)}
    [summary] = sweep(model, estimator, trials=trials, workers=1, **options)
    return summary.errors.tolist(), seen[0]


def test_more_trials_extend_and_fewer_run_nothing(store):
    fresh, _ = run(None, 25)
    assert run(store, 10) == (fresh[:10], 0)
    assert run(store, 25) == (fresh, 10)
    content = store.read_bytes()
    assert run(store, 5, planted("3e1", x="2/2")) == (fresh[:5], 5)
    assert store.read_bytes() == content
    assert [summary.errors.tolist() for summary in load_store(store)] == [fresh]


def test_other_settings_are_kept_apart(store):
    models = [
        planted(31, x=1),
        planted(30, x="1.0000000000000000001"),
        planted(30, extra=1, x=1),
        planted(30, information=3),
        planted(30, rho=[0.9, 0.8]),
        database(30, dims=2, x=1),
        database(30, dims=3, x=1),
        database(30, dims=3, information=3),
        database(30, dims=3, rho=[0.9]),
        database(30, rho=[0.9, 0.9, -0.8]),
    ]
    settings = [
        {},
        {"seed": 1},
        {"estimator": "threshold"},
        {"estimator": "threshold", "threshold": 1},
    ]
    settings += [{"model": model} for model in models]
    for setting in settings:
        assert run(store, 6, **setting) == run(None, 6, **setting)
    assert all(run(store, 6, **setting)[1] == 6 for setting in settings)
    loaded = load_store(store)
    assert [summary.trials for summary in loaded] == [6] * len(settings)
    assert set(models) - {summary.model for summary in loaded} == {models[4]}  # Kept to 40 digits.


def test_a_write_cut_at_any_byte_loses_only_itself(store):
    run(store, 2)
    first = len(store.read_bytes())
    expected, _ = run(store, 4)
    content = store.read_bytes()
    for length in range(len(content)):
        store.write_bytes(content[:length])
        kept = 2 * (length >= first - 1) + 2 * (length >= len(content) - 1)
        assert run(store, 4) == (expected, kept)
        assert load_store(store)[0].errors.tolist() == expected


def assert_resumes(store, model, seed=0):
    [kept] = [summary for summary in load_store(store) if summary.seed == seed]
    trials = int(kept.trial_numbers[-1]) + 20
    expected, _ = run(None, trials, model, seed=seed)
    assert run(store, trials, model, seed=seed) == (expected, kept.trials)
    [whole] = [summary for summary in load_store(store) if summary.seed == seed]
    assert whole.errors.tolist() == expected


@forks
def test_a_run_killed_in_the_middle_of_a_write_resumes(store):
    def die_at_byte_700():
        process = psutil.Process()
        process.rlimit(psutil.RLIMIT_CORE, (0, 0))
        process.rlimit(psutil.RLIMIT_FSIZE, (700, 700))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        for trials in range(1, 100):
            run(store, 10 * trials)

    process = get_context("fork").Process(target=die_at_byte_700)
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGXFSZ and store.read_bytes()[-1:] not in b"}\n"
    assert_resumes(store, MODEL)


@forks
def test_two_runs_at_once_are_killed_leave_no_workers_and_resume(store):
    model, options = planted(3000, x=1), {"trials": 10**6, "workers": 2, "store": store}
    runs = [
        get_context("fork").Process(None, sweep, None, (model, "max-row"), options | {"seed": seed})
        for seed in (0, 1)
    ]
    for process in runs:
        process.start()
    try:
        while not store.exists() or len(load_store(store)) < 2:
            assert all(process.is_alive() for process in runs)
            time.sleep(0.02)
        workers = [child for process in runs for child in psutil.Process(process.pid).children()]
    finally:
        for process in runs:
            process.kill()
            process.join()
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            while worker.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.02)
    for seed in (0, 1):
        assert_resumes(store, model, seed)


def test_trials_that_two_runs_both_wrote_count_once(store):
    sweep(MODEL, "max-row", trials=8, store=store, progress=lambda *_: run(store, 12))
    assert store.read_text().count('"first":0,') == 2
    assert [summary.errors.tolist() for summary in load_store(store)] == [run(None, 12)[0]]


def test_version_1_still_opens_and_extends(store):
    shutil.copy(VERSION_1, store)
    frame = trial_frame(load_store(store))
    assert frame[["model", "n", "estimator", "seed", "trial", "errors"]].values.tolist() == [
        ["database", 20, "threshold", 7, 0, 4.5],
        ["database", 20, "threshold", 7, 1, 6],
        ["planted", 30, "max-row", 0, 0, 9],
        ["planted", 30, "max-row", 0, 1, 12],
        ["planted", 30, "max-row", 0, 3, 30],
    ]
    with pytest.warns(VersionWarning, match="unrecorded versions"):
        errors, kept = run(store, 4)
    assert kept == 3 and errors == [9, 12, run(None, 4)[0][2], 30]
    assert store.read_bytes().startswith(VERSION_1.read_bytes())
    assert [summary.versions for summary in load_store(store)] == [
        (UNRECORDED,),
        (UNRECORDED, library_versions()),
    ]


def test_a_header_of_version_1_that_was_cut_short_is_completed(store):
    for length in range(45, 49):
        store.write_bytes(VERSION_1.read_bytes()[:length])
        assert run(store, 2) == run(None, 2) and run(store, 2)[1] == 2


def test_version_2_opens_whole():
    found = [
        (summary.model.name, str(summary.estimator), summary.errors.tolist())
        for summary in load_store(VERSION_1.with_name("store-version-2.jsonl"))
    ]
    assert found == [
        ("mine", "greedy", [3, 0.5]),
        ("database [[0.45, 0.05], [0.05, 0.45]]", "bayes", [7.5]),
        ("planted", "max-row", [9, 12, 11]),
        ("planted expon(scale=0.25) against rv_histogram(0123456789abcdef)", "max-row", [4]),
    ]


def test_trials_of_other_versions_are_counted_and_named(store):
    fresh, _ = run(store, 6)
    store.write_text(store.read_text().replace(library_versions(), "numpy 2.0.0"))
    with pytest.warns(VersionWarning, match=r"run with numpy 2\.0\.0, and this run has"):
        [summary] = sweep(MODEL, "max-row", trials=9, store=store)
    assert summary.errors[:6].tolist() == fresh
    assert summary.versions == load_store(store)[0].versions == ("numpy 2.0.0", library_versions())
    assert summary.as_json()["versions"] == f"numpy 2.0.0; {library_versions()}"


@pytest.mark.parametrize(
    "signal", [{"rho": ["1e-9999"]}, {"x": "1e-9999"}, {"rho": ["0." + "3" * 3900]}]
)
def test_numbers_too_long_for_a_fraction_are_stored(store, signal):
    model = database(5, dims=2, **signal)
    assert run(store, 2, model)[0] == load_store(store)[0].errors.tolist()
    assert run(store, 2, model)[1] == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"n,x\n1,2\n", "not a store"),
        (b'{"format": "other"}\n', "not a store"),
        (b"\n\n", "not a store"),
        (bytes(range(128, 256)), "not a store"),
        (b'{"format": "alignlimits-trials", "version": 3}\n', "version 3"),
        (b'{"format": "alignlimits-trials", "version": 1}\n{"errors": []}\n', "Line 2"),
    ],
)
def test_another_file_is_left_alone(store, content, message):
    store.write_bytes(content)
    with pytest.raises(InputError, match=message):
        run(store, 1)
    assert store.read_bytes() == content
