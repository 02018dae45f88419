import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from houseedge.cli import main

_RELAXED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_RELAXED)
settings.register_profile("thorough", max_examples=2000, **_RELAXED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_configure(config):
    """The default encoding differs on Windows, so our code may not rely on it, as libraries do.

    Python gives the warning only under PYTHONWARNDEFAULTENCODING, which .ci/run sets.
    """
    tests = [path.stem for path in Path(__file__).parent.iterdir()]
    ours = "|".join(["houseedge", "src", "tests", *tests])
    config.addinivalue_line("filterwarnings", rf"error::EncodingWarning:({ours})(\.|$)")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The message of a run that was refused as bad input should be."""
        assert (self.status, self.out) == (2, ""), self
        assert "Traceback" not in self.err
        return self.err


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["houseedge", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code, *capsys.readouterr())

    return command
