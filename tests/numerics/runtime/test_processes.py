import multiprocessing
import os
import re
import signal
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
import sympy

from alignlimits.numerics.runtime import processes
from alignlimits.numerics.runtime.processes import (
    CrashError,
    TimeLimitError,
    as_finished,
    default_workers,
    run_tasks,
    within,
)

posix = pytest.mark.skipif(os.name != "posix", reason="It needs signals.")
HEADER = "import os, sys, time\nfrom alignlimits.numerics.runtime.processes import *\n"
# A call that holds the interpreter lock and never returns.
STUCK = partial(re.match, "(a+)+$", "a" * 99 + "b")


def script(folder, text, **options):
    path = folder / "script.py"
    path.write_text(HEADER + textwrap.dedent(text))
    return subprocess.Popen([sys.executable, path], stdout=subprocess.PIPE, text=True, **options)


def shared(folder, in_worker):
    """Two tasks. The first keeps the caller waiting until a worker has begun the second."""
    begun = folder / "begun"

    def wait():
        deadline = time.monotonic() + 60
        while not begun.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        return os.getpid()

    def second():
        begun.write_text(str(os.getpid()))
        return in_worker()

    return {"first": wait, "second": second}


def has_ended(pid):
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


def test_a_worker_is_reused_even_after_an_exception():
    pid = within(60, os.getpid)
    with pytest.raises(ZeroDivisionError) as caught:
        within(60, lambda: 1 / 0)
    assert "<lambda>" in str(caught.value.__cause__)
    assert within(60, os.getpid) == pid != os.getpid()


def test_a_timeout_is_not_a_crash():
    pid = within(60, os.getpid)
    with pytest.raises(TimeLimitError):
        within(0.05, STUCK)
    assert has_ended(pid)
    with pytest.raises(CrashError, match="exit code 3"):
        within(60, os._exit, 3)


def test_a_worker_that_was_killed_while_idle_is_replaced():
    pid = within(60, os.getpid)
    psutil.Process(pid).kill()
    assert has_ended(pid) and within(60, os.getpid) != pid


def test_from_several_threads_and_from_a_worker():
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda k: within(60, lambda: k * k), range(9))) == [
            k * k for k in range(9)
        ]
    outer, inner = within(60, lambda: (os.getpid(), within(60, os.getpid)))
    assert len({os.getpid(), outer, inner}) == 3


@posix
def test_from_a_forked_daemon_that_inherits_warm_workers():
    pid = within(60, os.getpid)
    with multiprocessing.get_context("fork").Pool(1) as daemons:
        assert daemons.apply(within, (60, os.getpid)) != pid
    assert within(60, os.getpid) == pid


def test_an_edited_module_is_not_served_stale(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for value in (1, 22):
        (tmp_path / "my_paper.py").write_text(f"value = {value}")
        os.utime(tmp_path / "my_paper.py", (value, value))
        assert within(60, lambda: __import__("my_paper").value) == value


def test_an_expression_travels_unevaluated():
    x = sympy.Symbol("x")
    with sympy.evaluate(False):
        claim = sympy.Le(x / x + sympy.ceiling(1 - sympy.tanh(200)), sympy.Max(x, x, 1))
    assert within(60, lambda: claim) == claim


def test_tasks_are_shared_and_keep_their_order(tmp_path):
    seen, tasks = [], shared(tmp_path, lambda: (os.getpid(), default_workers()))
    found = run_tasks(tasks, 2, lambda *counts: seen.append(counts))
    assert list(found) == ["first", "second"] and seen == [(1, 2), (2, 2)]
    assert found["first"] == os.getpid() != found["second"][0] and found["second"][1] == 1


def test_a_task_that_cannot_travel_runs_here(monkeypatch):
    monkeypatch.setattr(processes, "SECONDS_ALONE", 0)
    within(60, int)
    lock = threading.Lock()
    tasks = {k: lambda: (time.sleep(0.02), lock.locked(), os.getpid())[-1] for k in range(10)}
    assert set(run_tasks(tasks, 2).values()) == {os.getpid()}


def test_a_crash_ends_the_job(tmp_path):
    with pytest.raises(CrashError):
        run_tasks(shared(tmp_path, partial(os._exit, 9)), 2)


def test_leaving_a_job_kills_its_busy_workers(tmp_path):
    finished = as_finished(shared(tmp_path, STUCK).items(), 2)
    next(finished)
    while not (pid := (tmp_path / "begun").read_text()):
        time.sleep(0.01)
    finished.close()
    assert has_ended(int(pid))


@posix
def test_in_a_hostile_script_with_no_main_guard(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    (folder / "random.py").write_text("raise SystemExit('a file of the user')")
    text = """
        import resource, signal, threading
        del os.fork
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_NOFILE, (2048, 2048))
        files = [open(os.devnull) for _ in range(1100)]
        print(run_tasks({k: int for k in "ab"}, 2), "loky" in sys.modules)
        print(within(60, lambda: {"numpy", "sympy"} & set(sys.modules)), "numpy" in sys.modules)

        import numpy
        def multiply(matrix=numpy.ones((200, 200))):
            while True:
                matrix @ matrix
                time.sleep(0.001)
        threading.Thread(target=multiply, daemon=True).start()
        for seconds, call in [(0.05, lambda: time.sleep(60)), (60, lambda: os._exit(1))]:
            try:
                within(seconds, call)
            except (TimeLimitError, CrashError) as error:
                print(type(error).__name__)
        print(within(60, abs, -7), flush=True)
        os._exit(0)
    """
    said, errors = script(tmp_path, text, cwd=folder, stderr=subprocess.PIPE).communicate(
        timeout=120
    )
    assert said == "{'a': 0, 'b': 0} False\nset() False\nTimeLimitError\nCrashError\n7\n"
    assert errors == ""


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a stuck worker waits for its limit.")
@pytest.mark.parametrize("how", ["kill", "ctrl-c"])
def test_a_stuck_worker_ends_with_its_parent(how, tmp_path):
    text = """
        import re, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def stick():
            print(os.getpid(), flush=True)
            re.match("(a+)+$", "a" * 99 + "b")
        try:
            within(100, stick)
        except KeyboardInterrupt:
            pass
    """
    with script(tmp_path, text, start_new_session=True, stderr=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        if how == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        assert has_ended(pid) and parent.stderr.read() == ""
