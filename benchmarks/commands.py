"""Whole commands, against the time that Python takes to import the usual scientific libraries.

python benchmarks/commands.py [--long]
"""

import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

PROGRAM = Path(sys.executable).with_name("alignlimits")
IMPORTS = "import sympy, scipy.stats, matplotlib.pyplot"
QUICK = [
    "--help",
    "eval h l=1000000 x=1.5 z=1e-4",
    "eval cycle l=1000000 rho=0.9 nu=1 theta=0.3 --digits 1000",
    "table 3.4",
    "check 'log(1+x) >= 2*x/(2+x)' --where 'x >= 0'",
    "bounds --model planted --n 1e100 --x 3",
    "bounds --model database --n 1e6 --x 2.5 --dims 20",
    "plot 3.3 -o figure.pdf",
    "simulate --model planted --n 1e4 --x 1.5 --trials 20",
]
LONG = ["verify", "report"]


def seconds(command: list[str | Path], runs: int) -> float:
    times = []
    for _ in range(runs):
        with TemporaryDirectory() as folder:
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
    return median(times)


def main() -> None:
    peer = seconds([sys.executable, "-c", IMPORTS], runs=3)
    print("| command | seconds | as a share of the imports |\n|---|--:|--:|")
    print(f'| `python -c "{IMPORTS}"` | {peer:.2f} | 1 |')
    for command in QUICK + LONG * ("--long" in sys.argv):
        taken = seconds([PROGRAM, *shlex.split(command)], runs=3 if command in QUICK else 1)
        print(f"| `alignlimits {command}` | {taken:.2f} | {taken / peer:.2f} |", flush=True)


if __name__ == "__main__":
    main()
