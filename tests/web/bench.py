"""A workbench started as a user starts it, on a free loopback port, and a client for its jobs."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import httpx
import pytest

SERVE = [sys.executable, "-m", "houseedge", "serve"]


@contextmanager
def _running(*words, port=0, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*SERVE, "--port", str(port), *words], **pipes, **options) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()


@contextmanager
def serving(*words, **options):
    """The process and its address. It must stop at Ctrl-C, having reported no fault."""
    with _running(*words, **options) as (process, address):
        yield process, address
        process.send_signal(signal.SIGINT)
        reported = process.communicate(timeout=30)[1]
        assert (reported, process.returncode) == ("", 0), reported


class Restartable(ExitStack):
    """Stops with no warning, and comes back on the port that it first had."""

    address = ""
    is_up = False

    def __enter__(self):
        self.start()
        return self

    def start(self):
        port = urlsplit(self.address).port or 0
        _, self.address = self.enter_context(_running("--no-browser", port=port))
        self.is_up = True

    def stop(self):
        self.close()
        self.is_up = False


def program(*names):
    """The path of the first that is installed. With none the test skips, except in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


def client(address):
    return httpx.Client(base_url=address, timeout=120, trust_env=False)


def ask(address, job, **request):
    """A job's last message."""
    with client(address) as connection:
        response = connection.post(f"/_ui/{job}", json=request)
    return json.loads(response.raise_for_status().text.splitlines()[-1])
