"""Sweeps on a Dask cluster that these tests start, on loopback."""

import os
import socket

import psutil
import pytest
from distributed import Client, LocalCluster

from alignlimits.numerics.models.model import planted
from alignlimits.numerics.simulation import cluster, running
from alignlimits.numerics.simulation.running import sweep
from alignlimits.numerics.simulation.store import load_store
from alignlimits.theory.core.exceptions import InputError

MODEL = planted(2000, x=1.2)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    local = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("dask"),
    )
    with local, Client(local, set_as_default=False) as connected:
        yield connected


def test_refusals_and_a_client_that_stays_open(client, monkeypatch):
    with pytest.raises(InputError, match="GB of memory"):
        sweep(planted("1e13", x=1), trials=1, scheduler=client)
    monkeypatch.setattr(cluster, "library_versions", os.getpid)  # It differs on each worker.
    with pytest.raises(InputError, match="needs these versions"):
        sweep(MODEL, trials=1, scheduler=client)
    assert client.status == "running"


def test_a_lost_worker_changes_nothing(client, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_BATCH_SECONDS", 0.001)
    monkeypatch.setattr(cluster, "_LEAST_WINDOW", 8)
    victim = psutil.Process(client.cluster.workers[0].pid)
    killed_at = []

    def progress(done, total):
        if done > total / 4 and not killed_at:
            killed_at.append(done)
            victim.kill()

    options = {"trials": 600, "seed": 5, "estimators": "max-row"}
    store, address = tmp_path / "store", client.scheduler.address
    [remote] = sweep(MODEL, **options, scheduler=address, store=store, progress=progress)
    [local] = sweep(MODEL, **options, workers=1)
    assert killed_at[0] < 300
    assert remote.errors.tolist() == local.errors.tolist() == load_store(store)[0].errors.tolist()


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(InputError, match=f"No Dask scheduler answers at {address}"):
            sweep(MODEL, trials=1, scheduler=address)
