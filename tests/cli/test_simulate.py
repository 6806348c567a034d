import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from alignlimits.numerics.models.model import planted
from alignlimits.numerics.simulation.running import sweep

SMALL = ["simulate", "--model", "planted", "--n", 20, "--x", 1, "--trials", 4]


def test_json_has_a_row_for_each_combination(alignlimits):
    options = "--model planted --n 20,3e1 --x 1,9 --trials 1e1 --seed 2 --json"
    rows = json.loads(alignlimits("simulate", *options.split()).stdout)
    runs = sweep([planted(n, x=x) for n in (20, 30) for x in (1, 9)], trials=10, seed=2)
    keys = ["n", "x", "estimator", "trials", "mean_errors", "low", "high"]
    assert [[row[key] for key in keys] for row in rows] == [
        [getattr(run, key) for key in keys] for run in runs
    ]
    assert len(rows) == 12 and rows[-1]["low"] == rows[-1]["mean_errors"] == 0 < rows[-1]["high"]


def test_table_store_and_csv(alignlimits):
    options = "--model database --n 20 --dims 2,3 --x 1 --estimator max-row,threshold --trials 5"
    files = "--store s.jsonl --csv means.csv --trials-csv each.csv"
    lines = alignlimits("simulate", *options.split(), *files.split()).stdout.splitlines()
    assert lines[0].split()[:4] == ["n", "dims", "x", "estimator"] and len(lines) == 5
    each = pd.read_csv("each.csv").groupby(["dims", "estimator"], sort=False).errors.mean()
    assert each.tolist() == pd.read_csv("means.csv").mean_errors.tolist()
    assert Path("s.jsonl").read_text().count('"first"') >= 4


def test_bayes_is_run_only_when_named(alignlimits):
    assert "bayes" not in alignlimits(*SMALL).stdout
    assert "bayes" in alignlimits(*SMALL, "--estimator", "bayes").stdout


def test_a_store_of_other_versions_is_pointed_out(alignlimits):
    assert not alignlimits(*SMALL, "--store", "s").stderr
    Path("s").write_text(Path("s").read_text().replace("numpy ", "numpy 0."))
    result = alignlimits(*SMALL, "--store", "s", "--json")
    assert result.exit_code == 0 and "may not reproduce" in result.stderr
    assert "numpy 0." in json.loads(result.stdout)[0]["versions"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--n 1e14", "GB of memory"),
        ("--estimator hungarian", "no estimator"),
        ("--store a --csv ./a", "different files"),
        ("--store missing/s.jsonl", "No such file"),
        ("--x 1e9999", "between 1e-12 and 1e12 nats"),
        ("--x 1e-9999", "between 1e-12 and 1e12 nats"),
        ("--model database --dims 2 --x 1e9999", "too strong"),
        (" ".join(f"--{key} {'2,' * 999}2" for key in ("n", "x", "extra")), "1,000,000,000 comb"),
        ("--trials 2.5", "whole number"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_exits_2(alignlimits, options, message):
    result = alignlimits(*SMALL, *options.split())
    assert result.exit_code == 2 and message in result.stderr and not result.stdout
    assert not list(Path().iterdir())


def test_help_does_not_import_numba():
    code = (
        "import sys; from alignlimits.cli.main import main;"
        "main(['simulate', '--help'], standalone_mode=False); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
