"""Signals and closed streams, which only a real process can show."""

import os
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and a shell")

HOUSEEDGE = [sys.executable, "-m", "houseedge"]
CTRL_C_ON_IMPORT = """
import runpy, signal, sys

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {raised}

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
runpy.run_module("houseedge", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "raised"), [("click", "KeyboardInterrupt"), ("numpy", "ImportError")]
)
def test_ctrl_c_during_start_up_is_quiet(module, raised):
    script = CTRL_C_ON_IMPORT.format(module=module, raised=raised)
    words = [sys.executable, "-c", script, "analyze", "baccarat/tie"]
    done = subprocess.run(words, capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft_and_the_old_file_whole(tmp_path, name):
    (old := tmp_path / "old.csv").write_text("mine", encoding="utf-8")
    number, words = signal.Signals[name], ["count", "baccarat/tie", "--shoes", "10000000000"]
    with subprocess.Popen(
        [*HOUSEEDGE, *words, "-o", old, "--force"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        try:
            while len(list(tmp_path.iterdir())) < 2 and process.poll() is None:
                time.sleep(0.01)
            time.sleep(0.05)
            process.send_signal(number)
            assert (process.communicate(timeout=60)[1], process.returncode) == (b"", -number)
        finally:
            process.kill()
    assert (list(tmp_path.iterdir()), old.read_text(encoding="utf-8")) == ([old], "mine")


@pytest.mark.parametrize("line", ["--version", "show craps/pass", "hand 4 5 0 0"])
def test_a_closed_pipe_is_quiet(line):
    reading, writing = os.pipe()
    os.close(reading)
    words = [*HOUSEEDGE, *line.split()]
    done = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("hand 4 5 0 0 >&-", 2, "cannot write the result: standard output is closed"),
        ("hand 4 5 0 0 -o a.csv >&-", 0, ""),
        ("hand 4 5 0 2>&-", 2, ""),
    ],
)
def test_a_closed_stream(tmp_path, line, status, message):
    words = ["sh", "-c", f'"$@" {line}', "sh", *HOUSEEDGE]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", cwd=tmp_path, check=False)
    assert (done.returncode, done.stdout, done.stderr.partition(".")[0]) == (status, "", message)
