"""Long work lets other threads run, reports progress, and can be stopped."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from queenslib import TimeLimitError, check, count, solutions, solve

# Each would take minutes or more.
ENDLESS = [
    "count(28)",
    "count(28, ledger='a')",
    "solve(100, algorithm='wirth')",
    "next(solutions(100, algorithm='wirth'))",
    "sum(1 for _ in trace(100))",
    "compare('wirth', 100, time_limit=1e9)",
    "solution_array(Board(100, blocked=['a1']))",
    "counts([23, 24])",
    "symmetry(24)",
    "heat(24)",
    "nth(24, 10**14)",
    "sample(21, 10**5)",
    "estimate(24, samples=10**6)",
    "generate_set(20, 10**4, regions=True)",
    "grade([], against=Board(24, blocked=['a1']))",
]
on_unix = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


@on_unix
@pytest.mark.parametrize("call", ENDLESS)
def test_another_thread_runs_and_its_ctrl_c_stops_the_work(call, run):
    # The timer needs the GIL to send the signal, so a call that kept it would never end.
    script = f"""
import os, signal, threading
{"import numpy" if "array" in call else ""}
from queenslib import *
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print(count(8))
"""
    ran = run(sys.executable, "-c", script)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "92\n", "")


@on_unix
@pytest.mark.parametrize("call", ["solutions(12)", "trace(7, all=True)"])
def test_an_iterator_goes_on_after_ctrl_c_and_loses_nothing(call, run):
    # The handler raises only within extend, which runs no Python code but the iterator's own.
    script = f"""
import signal
from queenslib import *
def interrupt(_, frame):
    global is_armed
    if is_armed:
        is_armed = False
        raise KeyboardInterrupt
items, got, is_armed, stops = {call}, [], False, 0
signal.signal(signal.SIGALRM, interrupt)
signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
while True:
    try:
        is_armed = True
        got.extend(items)
        is_armed = False
        break
    except KeyboardInterrupt:
        stops += 1
signal.setitimer(signal.ITIMER_REAL, 0)
print(stops > 0, got == list({call}))
"""
    ran = run(sys.executable, "-c", script)
    assert (ran.stdout, ran.stderr) == ("True True\n", "")


def test_threads_that_share_an_iterator_lose_nothing():
    shared, got = solutions(11), []

    def take():
        while True:
            with contextlib.suppress(ValueError):
                return got.extend(shared)
            time.sleep(0.001)

    with ThreadPoolExecutor(4) as pool:
        assert [task.result() for task in [pool.submit(take) for _ in range(4)]] == [None] * 4
    assert len(got) == len(set(got)) == 2680


@on_unix
def test_an_iterator_in_a_fork_raises_and_does_not_hang(run):
    script = "import os, queenslib; items = queenslib.solutions(8); os.wait() if os.fork() else next(items)"
    assert "RuntimeError: this iterator belongs to the process" in run(sys.executable, "-c", script).stderr


def test_progress_rises_to_one_on_the_callers_thread():
    heard = []
    assert count(18, threads=1, progress=lambda share: heard.append((share, threading.get_ident()))) == 666090624
    shares = [share for share, _ in heard]
    assert shares == sorted(set(shares)) and shares[-1] == 1.0
    assert {thread for _, thread in heard} == {threading.get_ident()}


def test_an_exception_in_the_callback_stops_the_count_and_frees_the_ledger():
    def give_up(share):
        if share > 0:
            raise ZeroDivisionError(share)

    reached = []
    for _ in range(2):
        with pytest.raises(ZeroDivisionError) as raised:
            count(21, ledger="a", progress=give_up)
        reached.append(raised.value.args[0])
    assert 0 < reached[0] < reached[1] + 1e-9 < 1 and "\nblock " in Path("a").read_text()


def test_a_script_gets_a_bar_only_if_it_asks(monkeypatch, capsys):
    monkeypatch.setattr("queenslib._progress._DELAY", 0)

    def said(progress):
        with pytest.raises(TimeLimitError):
            count(23, time_limit=0.01, progress=progress)
        return capsys.readouterr().err

    assert (said(None), said(True)[:14]) == ("", "count: 0:00:00")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert said(None) == ""
    monkeypatch.setattr(sys, "ps1", ">>> ", raising=False)
    assert said(False) == "" and re.fullmatch(r"(\rcount: .*)+\r +\r", said(None))


def test_a_time_limit_raises():
    with pytest.raises(TimeLimitError):
        count(28, time_limit=0.05)
    with pytest.raises(TimeoutError):
        solve(100, algorithm="wirth", time_limit=0.05)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_dropped_iterator_ends_its_thread():
    before = set(os.listdir("/proc/self/task"))
    unstarted, started = solutions(24), solutions(24)
    assert check(next(started)) and len(set(os.listdir("/proc/self/task")) - before) == 2
    del unstarted, started
    deadline = time.monotonic() + 60
    while set(os.listdir("/proc/self/task")) - before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_interpreter_exits_with_an_iterator_left_open(run):
    ran = run(sys.executable, "-c", "import queenslib; kept = queenslib.solutions(24); print(next(kept).size)")
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "24\n", "")


@on_unix
def test_the_command_obeys_ctrl_c():
    with subprocess.Popen(["queens", "list", "20"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.read(1)
        command.send_signal(signal.SIGINT)
        assert (b"interrupted" in command.communicate(timeout=60)[1], command.returncode) == (True, 130)
