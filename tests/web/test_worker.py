"""A worker, with the test as its server."""

import json
import subprocess
import sys

import pytest

# A job that reports no progress, so that only the worker itself can notice its server's end.
SILENT = """
import sys, time
from houseedge.web import worker
worker.answer = lambda request, send: send(b"started\\n") or time.sleep(600)
worker.main(sys.argv[1])
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def worker(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", SILENT, folder], **pipes) as process:
        yield process
        process.kill()


def start_job(worker):
    worker.stdin.write(json.dumps(["silent", {}]).encode() + b"\n")
    assert worker.stdout.readline() == b"started\n"


@pytest.mark.parametrize("busy", [False, True])
def test_it_ends_with_its_server_and_leaves_no_files(worker, folder, busy):
    if busy:
        start_job(worker)
    worker.stdin.close()
    worker.stdout.close()
    assert worker.wait(timeout=30) == 0
    assert not folder.exists()


def test_nothing_reads_its_input_during_a_job(worker):
    """A reader would meet the input's end, and end the worker."""
    start_job(worker)
    worker.stdin.close()
    assert [worker.stdout.readline() for _ in range(2)] == [b"\n", b"\n"]
