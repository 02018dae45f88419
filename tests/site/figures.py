"""The JSON of some commands. test_parity.py runs this file both natively and under Pyodide."""

import json
import sys
from pathlib import Path

from houseedge.commands.perform import perform
from houseedge.commands.registry import load_study
from houseedge.display.formats import rendered
from houseedge.errors import HouseEdgeError
from houseedge.progress import silent


def figures(command, values):
    try:
        view = perform(load_study(command), values, silent).view
    except HouseEdgeError as error:
        return {"refused": str(error)}
    return json.loads(rendered(view, "json"))


if __name__ == "__main__":
    assert sys.platform == "emscripten" and sys.maxsize < 2**31
    cases = json.loads(Path("cases.json").read_text(encoding="utf-8"))
    found = json.dumps([figures(*case) for case in cases])
    Path("found.json").write_text(found, encoding="utf-8")
