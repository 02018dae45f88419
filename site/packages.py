"""The packages that the site ships: Pyodide from npm, and wheels for it through pip.

Each is pinned by version and hash, in package-lock.json and requirements.txt beside this file.
Run this file to pin the wheels afresh, after the dependencies in pyproject.toml have changed.
"""

import hashlib
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

SITE = Path(__file__).resolve().parent
PINS = SITE / "requirements.txt"

# That of the Pyodide in package.json.
_TARGET = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")

# No job of the page imports these. `houseedge.installed` keeps a job away from the first row.
_LEFT_OUT = {
    *("llvmlite", "matplotlib", "numba", "python-docx"),  # these cannot run in a browser
    *("click", "starlette", "uvicorn"),  # the terminal and the server
    *("markdown-it-py", "mdurl", "pygments"),  # Rich needs them only to highlight text
}


class BuildError(Exception):
    """The site cannot be built. The message says why."""


def run(program: str, *words: object, folder: Path | None = None) -> str:
    """What the program prints."""
    if not (path := shutil.which(program)):
        raise BuildError(f"{program} was not found. Install Node.js 20 or later, which has npm.")
    command = [path, *map(str, words)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"{' '.join(command[:4])} failed:\n{done.stderr.strip()[-4000:]}")
    return done.stdout


def fetch_pyodide(folder: Path) -> Path:
    """The folder that holds Pyodide's files."""
    for name in ("package.json", "package-lock.json"):
        shutil.copy(SITE / name, folder)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)
    return folder / "node_modules" / "pyodide"


def fetch_wheels(folder: Path) -> dict[str, Path]:
    """The pinned wheels, by name."""
    pinned = set(re.findall(r"^([\w-]+)==", PINS.read_text(encoding="utf-8"), re.MULTILINE))
    if missing := sorted(_dependencies().keys() - pinned):
        raise BuildError(f"{missing[0]} is not pinned. Run: python site/packages.py")
    return _download(folder, "--no-deps", "--require-hashes", "-r", PINS)


def contents(wheel: Path) -> dict[str, bytes]:
    """A wheel's files, by path."""
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def pin() -> None:
    """Write requirements.txt, with the newest wheels that pyproject.toml allows."""
    lines = ["# The wheels that the site ships. `python site/packages.py` writes this file."]
    with TemporaryDirectory() as folder:
        for name, wheel in _download(Path(folder), *_dependencies().values()).items():
            digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
            if name not in _LEFT_OUT:
                lines.append(f"{name}=={wheel.name.split('-')[1]} --hash=sha256:{digest}")
    PINS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _dependencies() -> dict[str, str]:
    project = tomllib.loads((SITE.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    named = {_name(each): each for each in project["dependencies"]}
    return {name: each for name, each in named.items() if name not in _LEFT_OUT}


def _download(folder: Path, *wanted: object) -> dict[str, Path]:
    pip = ("-m", "pip", "download", "--quiet", "--only-binary", ":all:", *_TARGET)
    run(sys.executable, *pip, "--dest", folder, *wanted)
    return {_name(wheel.name.split("-")[0]): wheel for wheel in sorted(folder.glob("*.whl"))}


def _name(requirement: str) -> str:
    """The package's name, as pip normalises it."""
    return re.sub(r"[_.]", "-", re.split(r"[^\w.-]", requirement)[0].lower())


if __name__ == "__main__":
    try:
        pin()
    except BuildError as error:
        sys.exit(str(error))
