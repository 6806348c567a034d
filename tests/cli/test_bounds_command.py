import json
import subprocess
import sys

import pytest


def test_json_has_a_row_for_each_bound_of_each_model(alignlimits):
    result = alignlimits("bounds", "--model", "planted", "--n", "1000,1e100", "--x", 3, "--json")
    rows = {(row["n"], row["claim"]): row for row in json.loads(result.stdout)}
    assert {row["kind"] for row in rows.values()} == {"exact", "upper", "predicted", "lower"}
    for n, expected in ((1000, 2), (10**100, 200 / 3)):
        row = rows[n, "table-3.5/threshold-parabolic"]
        assert (row["estimator"], row["log10_errors"]) == ("threshold", pytest.approx(expected))


def test_text_says_what_is_missing_and_what_is_idle(alignlimits):
    result = alignlimits("bounds", "--model", "database", "--n", 1000, "--rho", "0.999,-0.99,0.9")
    assert "No upper bound but n" in result.stdout and "(more than n)" in result.stdout


def test_a_prediction_is_labelled_and_bayes_is_known(alignlimits):
    options = [
        "--model",
        "planted",
        "--n",
        "1e4",
        "--x",
        "1.5",
        "--estimator",
        "max-likelihood,bayes",
    ]
    lines = alignlimits("bounds", *options).stdout.splitlines()
    [predicted] = [line.split() for line in lines if line.startswith("  predicted")]
    assert predicted[1] == "219" and predicted[-3:] == ["(not", "a", "bound)"] and "bayes" in lines


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--x", 2, "--estimator", "max-rows"], "Nearest: max-row"),
        (["--x", 2, "--digits", 1000], "digits"),
        (["--x", "1e30"], "past the limits"),
        (["--rho", "1e-1000"], "past the limits"),
        ([], "exactly one signal"),
    ],
)
def test_bad_input(alignlimits, more, cause):
    result = alignlimits("bounds", "--model", "planted", "--n", 100, *more)
    assert result.exit_code == 2 and cause in result.stderr


def test_no_compiler_is_loaded():
    program = (
        "import sys; from alignlimits.cli.main import main\n"
        "main('bounds --model database --n 9 --x 3 --dims 20'.split(), standalone_mode=False)\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
