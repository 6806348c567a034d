import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from alignlimits.cli.main import main

PROGRAM = [sys.executable, "-c", "from alignlimits.cli.main import main; main()"]
posix = pytest.mark.skipif(os.name != "posix", reason="It needs signals and pipes.")
full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs /dev/full.")


def caused(error, cause):
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "code", "said"),
    [
        (KeyboardInterrupt(), 130, "Interrupted"),
        (caused(SystemError("in compiled code"), KeyboardInterrupt()), 130, "Interrupted"),
        (click.Abort(), 130, "Interrupted"),
        (click.FileError("lost.csv"), 2, "lost.csv"),
        (MemoryError(), 2, "Memory ran out"),
        (EOFError(), 70, "Traceback"),
        (RecursionError(), 70, "Traceback"),
    ],
)
def test_no_mishap_exits_with_1(error, code, said, alignlimits, monkeypatch):
    def fail():
        raise error

    monkeypatch.setitem(main.commands, "fail", click.Command("fail", callback=fail))
    run = alignlimits("fail")
    assert run.exit_code == code and said in run.stderr
    assert ("Traceback" in run.stderr) == (code == 70)


@posix
@pytest.mark.parametrize(("arguments", "code"), [("--help", 141), ("eval", 141), ("nothing", 2)])
def test_a_closed_pipe(arguments, code):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert subprocess.call([*PROGRAM, arguments], stdout=pipe, stderr=pipe) == code


@posix
def test_ctrl_c(tmp_path):
    claims = tmp_path / "claims.py"
    claims.write_text("import os, time\nos.write(2, b'begun\\n')\ntime.sleep(60)\n")
    command = [*PROGRAM, "verify", "--claims", claims]

    def allow_ctrl_c():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=allow_ctrl_c) as process:
        assert process.stderr.readline() == b"begun\n"
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().strip() == b"Interrupted." and process.wait() == 130


@full_disk
def test_standard_output_on_a_full_disk():
    with open("/dev/full", "wb") as full:
        run = subprocess.run([*PROGRAM, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.returncode == 2
    assert run.stderr == "Error: The output cannot be written: No space left on device.\n"


@full_disk
def test_a_file_on_a_full_disk(alignlimits):
    command = "simulate --model planted --n 9 --x 1 --trials 2 --csv /dev/full"
    run = alignlimits(*command.split())
    assert run.exit_code == 2 and "/dev/full cannot be written: No space" in run.stderr


def test_output_is_utf_8_whatever_the_locale(alignlimits):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    written = subprocess.check_output([*PROGRAM, "eval"], env=environment, encoding="utf-8")
    assert written == alignlimits("eval").stdout and "ζ" in written
