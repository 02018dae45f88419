"""`--scheduler` on a cluster that starts here, on the loopback address, with no dashboard."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

DASK = "from dask.__main__ import main; main()"
HOUSEEDGE = "from houseedge.cli import main; main()"
PRIVATE = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
COUNT = "count", "baccarat/dragon-7", "--dealt", "--shoes", "1,000,000", "--format", "json"

# The command line, which stops once in the middle of the shoes until it is told to go on.
PAUSING = """
import contextlib
from houseedge import cli

def report(stage, done, total, pauses=[1]):
    if total == 1_000_000 and done > total / 4 and pauses:
        print("midway", file=sys.stderr, flush=True)
        pauses.pop(), input()

import houseedge.cli.study
houseedge.cli.study.progress_bar = lambda: contextlib.nullcontext(report)
cli.main()
"""
HASTY = (
    "from houseedge.counting.dealt import cluster as c; c.CONNECT_SECONDS = c.WORKER_SECONDS = 1; "
)


@pytest.fixture
def start(tmp_path):
    """Starts Python code that is held to the loopback address, and ends it with the test."""
    log = tmp_path / "addresses"
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    # The scheduler spends this long on a dead worker that held a result, and 30 s by default.
    environment["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "4s"
    with ExitStack() as stack:

        def process(code, *words):
            pipe = subprocess.DEVNULL if code.endswith(DASK) else subprocess.PIPE
            command = [sys.executable, Path(__file__).with_name("loopback.py"), log, code, *words]
            started = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", env=environment
            )
            stack.enter_context(started)
            stack.callback(started.kill)
            return started

        yield process
    assert set(log.read_text(encoding="utf-8").split()) == {"'127.0.0.1'"}


@pytest.fixture
def scheduler(start, tmp_path):
    file = tmp_path / "scheduler.json"
    process = start(DASK, "scheduler", *PRIVATE, "--port", "0", "--scheduler-file", file)
    for _ in range(1200):
        assert process.poll() is None
        if file.exists() and file.read_text(encoding="utf-8").endswith("}"):
            break
        time.sleep(0.05)
    return process, json.loads(file.read_text(encoding="utf-8"))["address"]


def worker(start, address, before=""):
    return start(before + DASK, "worker", address, *PRIVATE, "--no-nanny", "--nthreads", "1")


def refusal(client, typed=None):
    out, err = client.communicate(typed, timeout=120)
    assert (client.returncode, out, err.count("\n")) == (2, "", 1), err
    return err


def test_a_worker_killed_midway_changes_nothing(start, scheduler, run):
    _, address = scheduler
    first, client = worker(start, address), start(PAUSING, *COUNT, "--scheduler", address)
    assert client.stderr.readline() == "midway\n"
    first.kill()  # the only worker, so all that the cluster held is lost
    first.wait()
    worker(start, address)
    out, err = client.communicate("\n", timeout=120)
    assert (client.returncode, err) == (0, "")
    assert json.loads(out) == run(*COUNT, "--jobs", 1).json


@contextmanager
def slow_link(address, seconds):
    """The address of a relay to this one, which holds up all that it passes on, both ways."""

    def pass_on(source, sink):
        with suppress(OSError), source:
            while data := source.recv(2**20):
                time.sleep(seconds)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])))
                for ends in (near, far), (far, near):
                    threading.Thread(target=pass_on, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"


def test_a_link_with_a_round_trip_of_300_ms_changes_nothing(start, scheduler, run):
    _, address = scheduler
    count = "count", "baccarat/dragon-7", "--dealt", "--shoes", "20,000", "--format", "json"
    worker(start, address)
    with slow_link(address, 0.15) as far_away:
        out, err = start(HOUSEEDGE, *count, "--scheduler", far_away).communicate(timeout=120)
    assert (json.loads(out), err) == (run(*count).json, "")


def test_a_scheduler_lost_midway_is_reported(start, scheduler):
    process, address = scheduler
    worker(start, address)
    client = start(HASTY + PAUSING.strip(), *COUNT, "--scheduler", address)
    assert client.stderr.readline() == "midway\n"
    process.kill()
    assert "the cluster failed" in refusal(client, "\n")


def test_no_workers_and_workers_of_another_build_are_reported(start, scheduler):
    _, address = scheduler
    assert "no workers" in refusal(start(HASTY + HOUSEEDGE, *COUNT, "--scheduler", address))
    worker(
        start, address, "from houseedge.counting.dealt import cluster as c; c._BUILD = 'another'; "
    )
    assert "a worker has another" in refusal(start(HOUSEEDGE, *COUNT, "--scheduler", address))


def test_an_address_with_no_scheduler_is_reported(start):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"127.0.0.1:{held.getsockname()[1]}"
        assert "cannot reach" in refusal(start(HASTY + HOUSEEDGE, *COUNT, "--scheduler", address))


def test_without_dask_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "houseedge[dask]" in run(*COUNT, "--scheduler", "127.0.0.1:8786").refusal
