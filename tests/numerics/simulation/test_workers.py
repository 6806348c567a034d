import pytest
from threadpoolctl import threadpool_info

from alignlimits.numerics.models.model import planted
from alignlimits.numerics.runtime.processes import CrashError, within
from alignlimits.numerics.simulation import workers
from alignlimits.numerics.simulation.running import sweep
from alignlimits.numerics.simulation.settings import Batch, Setting
from alignlimits.theory.core.estimator import Estimator
from alignlimits.theory.core.exceptions import InputError


def test_a_seed_gives_the_same_errors_in_a_worker():
    def errors():
        return sweep(planted(30, x=1), "max-row", trials=20, seed=3, workers=1)[0].errors.tolist()

    assert within(120, errors) == errors()


def test_a_short_job_of_large_trials_gives_the_same_errors_on_threads(monkeypatch):
    setting = Setting.of(planted(50_000, x=1), Estimator.MAX_ROW, 0, None)
    batches = [Batch(setting, range(k, k + 2)) for k in range(0, 8, 2)]
    alone = {batch: errors.tolist() for batch, errors in workers.run_locally(batches, 1, 1)}
    monkeypatch.delattr(workers, "as_finished")
    assert {batch: errors.tolist() for batch, errors in workers.run_locally(batches, 2, 1)} == alone


def test_a_batch_keeps_blas_to_one_thread(monkeypatch):
    def blas_threads(_):
        found = [info for info in threadpool_info() if "numpy" in info["filepath"]]
        return max((info["num_threads"] for info in found), default=1)

    monkeypatch.setattr(workers, "prepare_trial", lambda *_: blas_threads)
    assert sweep(planted(30, x=1), "max-likelihood", trials=2, workers=1)[0].mean_errors == 1


def test_a_killed_worker_gets_advice(monkeypatch):
    def crash(*_):
        raise CrashError("A worker ended.")

    monkeypatch.setattr(workers, "as_finished", crash)
    with pytest.raises(InputError, match="use fewer workers"):
        sweep(planted(30, x=1), "max-row", trials=2)
