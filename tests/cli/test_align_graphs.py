import csv
import json
from pathlib import Path

import networkx as nx
import pytest

GRAPH = nx.gnp_random_graph(60, 0.2, seed=1)
RUN = "align-graphs", "a.txt", "b.csv", "-o", "out.csv"


@pytest.fixture(autouse=True)
def files(alignlimits):
    Path("a.txt").write_text("".join(f"{u:03} {v:03}\n" for u, v in GRAPH.edges))
    rows = (f"#{u},#{v},1.5\n" for u, v in GRAPH.edges if 59 not in (u, v))
    Path("b.csv").write_text("source,target,weight\n" + "".join(rows))
    Path("known.csv").write_text("a,b\n000,#0\n001,#1\n")


def written():
    with open("out.csv", newline="") as file:
        return {row["a_id"]: (row["b_id"], row["status"]) for row in csv.DictReader(file)}


def test_each_vertex_but_the_anchors_has_a_row(alignlimits):
    result = alignlimits(*RUN, "--anchors", "known.csv")
    matched = {f"{k:03}": (f"#{k}", "matched") for k in range(2, 59)}
    assert written() == matched | {"059": ("", "unmatched")}
    assert "Edge overlap: 100.0%" in result.stdout
    assert "By chance" in result.stdout


def test_json_is_all_of_standard_output(alignlimits):
    report = json.loads(alignlimits(*RUN, "--json").stdout)
    assert (report["matched"], report["unmatched"], report["overlap"]["convincing"]) == (
        59,
        1,
        True,
    )


def test_algorithm_1_runs_by_name(alignlimits):
    assert alignlimits(*RUN, "--method", "algorithm-1", "--h", 10).exit_code == 0
    assert len(written()) == 60


def test_each_file_has_its_own_columns(alignlimits):
    Path("a.txt").write_text("".join(f"{u:03} pp {v:03}\n" for u, v in GRAPH.edges))
    assert "--columns" in alignlimits(*RUN).stderr
    assert alignlimits(*RUN, "--columns", "1,3", "--columns", "source,target").exit_code == 0
    assert written()["007"] == ("#7", "matched")


def test_a_failed_run_names_the_cause_and_writes_nothing(alignlimits):
    Path("known.csv").write_text("a,b\n000,#0\n001,#77\n")
    result = alignlimits(*RUN, "--anchors", "known.csv")
    assert result.exit_code == 2
    assert "known.csv, row 3" in result.stderr
    assert not Path("out.csv").exists()
