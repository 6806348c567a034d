"""verify, show, eval, table, plot and report."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest


def test_eval_prints_one_value(alignlimits):
    assert alignlimits("eval", "h", "l=2", "x=1/3", "z=1e12", "--digits", 5).stdout == "0.16667\n"


def test_eval_is_infinite_where_p_is_not_positive_definite(alignlimits):
    assert alignlimits("eval", "cycle", "l=3", "rho=.5", "nu=10", "theta=.5").stdout == "inf\n"


@pytest.mark.parametrize(
    ("command", "entry"), [("eval", "h l= x= z="), ("table", "Table 4.5"), ("plot", "6.4")]
)
def test_no_name_gives_a_list(alignlimits, command, entry):
    assert entry in alignlimits(command).stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("eval critical-pont z=1", "Nearest: critical-point"),
        ("eval h l=2 x=1 z=0", "z > 0"),
        ("eval h l=2 l=3", "l is given twice"),
        ("eval h 2", "key=value"),
        ("verify lemma17", "lemma-17"),
        ("verify --claims absent.py", "absent.py"),
        ("show theorem-5.4.2", "theorem-5.4.1"),
        ("table 3.9", "no table '3.9'"),
        ("plot 3.3", "-o"),
        ("plot 3.3 -o figure.gif", ".pdf, .svg, .png or .csv"),
        ("plot 3.3 -o absent/figure.pdf", "no folder absent"),
        ("plot 5.3 -o figure.pdf --alpha 1", "has no alpha"),
        ("plot 5.5 -o figure.pdf --z 0", "z must be"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(alignlimits, command, cause):
    run = alignlimits(*command.split())
    assert (run.exit_code, run.stdout) == (2, "")
    assert cause in run.stderr
    assert list(Path().iterdir()) == []


def test_verify_gives_an_erratum_with_its_witness_and_correction(alignlimits):
    run = alignlimits("verify", "lemma-53", "--json", "--workers", 1)
    rows = {row["id"]: row for row in json.loads(run.stdout)}
    assert run.exit_code == 0
    assert set(rows["lemma-53"]) >= {"verdict", "method", "scope", "witness", "erratum", "seconds"}
    assert rows["lemma-53"]["verdict"] == "refuted"
    assert rows["lemma-53"]["witness"] and rows["lemma-53"]["erratum"]
    assert rows["lemma-53/corrected"]["verdict"] == "proved"


def test_own_claims_replace_the_ledger(alignlimits, own_claims):
    rows = json.loads(alignlimits("verify", "--claims", own_claims, "--json").stdout)
    assert [(row["id"], row["verdict"], row["erratum"]) for row in rows] == [
        ("tangent", "proved", None),
        ("strict", "refuted", "false"),
        ("strict/corrected", "proved", None),
    ]


@pytest.mark.parametrize("command", ["verify", "report"])
def test_a_changed_verdict_exits_1(alignlimits, own_claims, command):
    Path("claims.py").write_text(own_claims.read_text().replace("1 + x)\n\n", "2 + x)\n\n", 1))
    run = alignlimits(command, "--claims", "claims.py")
    assert run.exit_code == 1 and "tangent" in run.output


def test_a_broken_file_of_claims_is_named(alignlimits):
    Path("claims.py").write_text("\nundefined_name")
    run = alignlimits("verify", "--claims", "claims.py")
    assert run.exit_code == 2 and "claims.py, line 2" in run.stderr and "NameError" in run.stderr


def test_own_claims_run_as_pytest_cases(own_claims, tmp_path):
    (tmp_path / "test_paper.py").write_text(
        f"from alignlimits.checks import claim_tests\ntest_claim = claim_tests({str(own_claims)!r})"
    )
    command = [sys.executable, "-m", "pytest", "--verbosity=1"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "test_claim[strict/corrected]" in output and "3 passed" in output


def test_show_sets_out_the_witness_and_the_correction(alignlimits, own_claims):
    text = alignlimits("show", "strict", "--claims", own_claims).stdout
    assert "x = 0" in text and "log (1+x) ≤ x" in text


def test_a_table_as_csv_has_the_corrected_row(alignlimits):
    rows = csv.DictReader(alignlimits("table", "3.3", "--format", "csv").stdout.splitlines())
    [vertical] = [row for row in rows if "vertical" in row["Case"]]
    assert vertical["Claim"].endswith("/corrected") and "1/2 + sqrt(5)/2" in vertical["c"]


@pytest.mark.parametrize(
    ("name", "start"), [("f.pdf", b"%PDF"), ("f.SVG", b"<?xml"), ("f.png", b"\x89PNG")]
)
def test_plot_writes_the_format_of_the_name(alignlimits, name, start):
    assert alignlimits("plot", "5.3", "--l", "2,7", "-o", name).exit_code == 0
    assert Path(name).read_bytes().startswith(start)


def test_a_crash_does_not_exit_like_a_refutation(alignlimits, monkeypatch):
    monkeypatch.setattr("alignlimits.views.text.tables.table", lambda number: 1 / 0)
    run = alignlimits("table", "3.3")
    assert run.exit_code == 70 and "ZeroDivisionError" in run.stderr
