"""Run each command on a small input. `make lowest` does so on the oldest dependencies."""

import shlex
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from click.testing import CliRunner

from alignlimits.cli.main import main

# In this order, since replay reads what check wrote. A command with no example fails the run.
EXAMPLES = {
    "eval": ["h l=3 x=2 z=1", "two-cycle rho=0.1 dims=1e4"],
    "table": ["3.4"],
    "check": [
        "'log(x) <= x - 1' --where 'x > 0' --certificate proof.json",
        "'sum(1/2^k, k, 0, inf) = 2'",
    ],
    "replay": ["proof.json"],
    "verify": ["lemma-53 lemma-38 --json"],
    "show": ["lemma-38", "lemma-38 --latex"],
    "errata": ["--claims claims.py"],
    "plot": ["3.3 -o figure.svg", "5.1 -o figure.png"],
    "bounds": ["--model database --n 1000 --x 3 --dims 20", "--model planted --n 100 --x 3"],
    "simulate": ["--model database --n 40 --x 2 --dims 5 --trials 3 --store trials.jsonl"],
    "align": ["a.xlsx b.parquet --pairs known.csv --id id -o matches.csv"],
    "align-graphs": ["a.edges b.edges -o vertices.csv"],
    "report": ["--claims claims.py -o report"],
}

CLAIMS = """
from sympy import Symbol, exp
from alignlimits.checks import claim, holds

@claim("tangent", r"\\(e^x \\ge 1 + x\\).")
def tangent():
    x = Symbol("x", real=True)
    return holds(exp(x) >= 1 + x)
"""


def write_inputs():
    rng, ids = np.random.default_rng(0), [f"user{k}" for k in range(120)]
    a = pd.DataFrame(rng.standard_normal((120, 4)), pd.Index(ids, name="id"), list("wxyz"))
    a.to_excel("a.xlsx")
    (a + 0.1 * rng.standard_normal(a.shape)).reset_index().to_parquet("b.parquet")
    pd.DataFrame({"a": ids[:60], "b": ids[:60]}).to_csv("known.csv", index=False)
    for name in ("a.edges", "b.edges"):
        nx.write_edgelist(nx.gnp_random_graph(40, 0.2, seed=0), name, data=False)
    Path("claims.py").write_text(CLAIMS)


def failures(commands):
    write_inputs()
    yield from (f"{name} needs an example in {__file__}" for name in commands - EXAMPLES.keys())
    for name, examples in EXAMPLES.items():
        for example in examples if name in commands else ():
            start = time.process_time()
            run = CliRunner().invoke(main, [name, *shlex.split(example)])
            print(f"{time.process_time() - start:5.1f} s  {name} {example}", flush=True)
            if run.exit_code:
                yield f"{name} {example} exited with {run.exit_code}:\n{run.output[-2000:]}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        found = list(failures(set(sys.argv[1:] or main.commands)))
    sys.exit("\n".join(found) or 0)
