"""One build of the site, shared by all of pytest's workers, and a plain host for it."""

import fcntl
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from web.bench import program

SITE = Path(__file__).parents[2] / "site"


def _build(*words):
    command = [sys.executable, SITE / "build.py", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.fixture
def build():
    return _build


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """HOUSEEDGE_SITE may name a folder that has been built already."""
    if named := os.environ.get("HOUSEEDGE_SITE"):
        return Path(named).resolve()
    program("npm")
    shared = tmp_path_factory.getbasetemp()
    folder = (shared if worker_id == "master" else shared.parent) / "site"
    with folder.with_suffix(".lock").open("wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            done = _build(folder)
            assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="session")
def pyodide(built):
    """Starts a script in a folder, under Node, with just what the site ships."""
    parts = sorted(built.glob("parts/*"), key=lambda part: not part.name.startswith("runtime"))
    (scripts,) = built.glob("page-*/pyodide")

    def start(script, folder):
        command = [program("node"), SITE / "run.js", script, folder, scripts, *parts]
        return subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8")

    return start


class Host:
    """Serves a folder under a path, with no header that matters. It can go down, or cut a file."""

    PATH = "/some/path/"

    def __init__(self, folder):
        self.folder, self.asked = folder, []
        self.is_up, self.cuts = True, None
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.address = f"http://127.0.0.1:{self.server.server_port}{self.PATH}"

    def parts(self):
        """The names of those that have been asked for."""
        files = (path.partition("parts/")[2] for path in self.asked)
        return {file.rpartition("-")[0] for file in files if file}


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *rest):
        self.host = host
        super().__init__(*rest, directory=host.folder)

    def handle(self):
        if self.host.is_up:
            try:
                super().handle()
            except ConnectionError:  # the page has gone
                return

    def translate_path(self, path):
        self.host.asked.append(path)
        return super().translate_path(path.removeprefix(Host.PATH[:-1]))

    def guess_type(self, path):
        """A host need know no types but the oldest."""
        known = path.endswith((".html", ".js", ".css", ".svg"))
        return super().guess_type(path) if known else "text/plain"

    def send_header(self, name, value):
        if name == "Content-type":  # so that nothing works offline by the browser's own cache
            super().send_header("Cache-Control", "no-store")
        if not (name == "Content-Length" and self._is_cut):  # so that a cut file looks whole
            super().send_header(name, value)

    def copyfile(self, source, target):
        content = source.read()
        target.write(content[: len(content) // 2] if self._is_cut else content)

    @property
    def _is_cut(self):
        return self.host.cuts and self.host.cuts in self.path

    def log_message(self, *_):
        pass


@pytest.fixture
def host(built):
    """On a port of its own, so that to a browser it is a site that has never been visited."""
    host = Host(built)
    with host.server:
        threading.Thread(target=host.server.serve_forever, args=[0.05], daemon=True).start()
        yield host
        host.server.shutdown()
