"""The parts of the site: Python, houseedge and each library, as bytecode in one gzip file each.

A part is a line of JSON that lists its files and their sizes, and then those files. A browser
unzips that far sooner than Python would unpack a wheel. Its name is a hash of its content.
"""

import gzip
import hashlib
import io
import json
import pickle
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from packages import SITE, contents, run

Files = Mapping[str, bytes]  # by path

RUNTIME = "runtime"
PACKAGE = SITE.parent / "src" / "houseedge"

_LIBRARIES = "/lib/python3.14/site-packages/"
_STANDARD = "python_stdlib.zip"
_LABELS = {
    RUNTIME: "Python",
    "python-flint": "the exact solver FLINT",
    "typst": "the typesetter Typst",
}
# Tests, and what only a compiler or a type checker reads.
_UNUSED = re.compile(
    r"(^|/)(tests?|__pycache__|sboms)/|\.(pyi|pxd|pyx|h|c|a|pc|typed)$|_tests\.cpython"
    r"|^numpy/(f2py|testing|_pyinstaller|random/_examples)/|^houseedge/web/page/|\.dist-info/RECORD"
)
# The standard library's programs, and its ways of reaching other machines and processes.
_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|bdb|doctest|ftplib|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools|poplib"
    r"|pydoc|smtplib|socketserver|sqlite3|trace|unittest|wsgiref|xmlrpc)[./]"
)
_LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")

# Bytecode belongs to one version of Python, so Pyodide compiles it. None is checked against source.
_COMPILE = """
import importlib.util, marshal, pathlib, pickle
header = importlib.util.MAGIC_NUMBER + bytes(12)
sources, bare = pickle.loads(pathlib.Path("sources").read_bytes())
codes = {x: compile(sources[x], x, "exec", 0, True, optimize=2 * (x in bare)) for x in sources}
compiled = {path: header + marshal.dumps(code) for path, code in codes.items()}
pathlib.Path("compiled").write_bytes(pickle.dumps(compiled))
"""


class Part(NamedTuple):
    """As `edition.d.ts` describes it."""

    file: str
    bytes: int
    label: str
    modules: list[str]


def write_parts(
    site: Path, pyodide: Path, scripts: Path, wheels: Mapping[str, Path]
) -> dict[str, Part]:
    """Write each part under `site`. The runtime comes first."""
    own = {path.relative_to(PACKAGE.parent).as_posix(): path for path in PACKAGE.rglob("*")}
    libraries = {name: contents(wheel) for name, wheel in wheels.items()} | {
        "houseedge": {name: path.read_bytes() for name, path in own.items() if path.is_file()}
    }
    libraries = {name: _without(_UNUSED.search, files) for name, files in libraries.items()}
    standard = _without(_UNUSED_STANDARD.match, contents(pyodide / _STANDARD))
    runtime = {name: (pyodide / name).read_bytes() for name in ("pyodide.asm.wasm", _STANDARD)}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    runtime["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()

    standard, *compiled = _compiled([standard, *libraries.values()], scripts, runtime)
    parts = {RUNTIME: _write(site, RUNTIME, runtime | {_STANDARD: _stored(standard)}, [])}
    for name, files in zip(libraries, compiled, strict=True):
        modules = {re.split(r"[./]", path)[0] for path in files if path.endswith((".pyc", ".so"))}
        placed = {_LIBRARIES + path: content for path, content in files.items()}
        parts[name] = _write(site, name, placed, sorted(modules))
    return parts


def licences(wheels: Mapping[str, Path]) -> Iterator[str]:
    """The terms of all that the site passes on."""
    yield "houseedge\n\n" + (SITE.parent / "LICENSE").read_text(encoding="utf-8")
    yield (
        "Pyodide is under the Mozilla Public License 2.0, and the Python in it under the Python "
        "Software Foundation License. Their terms and source: https://github.com/pyodide/pyodide\n"
    )
    for wheel in wheels.values():
        for path, content in contents(wheel).items():
            if _LICENCE.search(path):
                yield f"{path}\n\n{content.decode(errors='replace')}"


def in_pyodide(script: str, folder: Path, scripts: Path, parts: list[Path]) -> str:
    """What a script prints, run in that folder with these parts, of which the runtime is first."""
    (folder / "script.py").write_text(script, encoding="utf-8")
    return run("node", SITE / "run.js", folder / "script.py", folder, scripts, *parts)


def _without(is_unused, files: Files) -> Files:
    return {path: files[path] for path in sorted(files) if not is_unused(path)}


def _compiled(groups: list[Files], scripts: Path, runtime: Files) -> list[Files]:
    """The same files, with bytecode in place of each one's source."""
    sources = {path: files[path] for files in groups for path in files if path.endswith(".py")}
    # The standard library, which is first, needs no docstrings. Pyodide and others read their own.
    bare = {path for path in groups[0] if "pyodide" not in path}
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "sources").write_bytes(pickle.dumps((sources, bare)))
        (folder / RUNTIME).write_bytes(_packed(runtime, level=0))
        in_pyodide(_COMPILE, folder, scripts, [folder / RUNTIME])
        codes = pickle.loads((folder / "compiled").read_bytes())
    return [
        dict((f"{path}c", codes[path]) if path in codes else (path, each[path]) for path in each)
        for each in groups
    ]


def _stored(files: Files) -> bytes:
    """A zip file that needs no unzipping, since its part is zipped as a whole."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for path in files:
            archive.writestr(ZipInfo(path), files[path])
    return content.getvalue()


def _packed(files: Files, level: int = 6) -> bytes:
    index = json.dumps([(path, len(content)) for path, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), level, mtime=0)


def _write(site: Path, name: str, files: Files, modules: list[str]) -> Part:
    content = _packed(files)
    # Not .gz, which some hosts would unzip on the way, and others would refuse to serve.
    file = f"parts/{name}-{hashlib.sha256(content).hexdigest()[:16]}.bin"
    (site / file).parent.mkdir(exist_ok=True)
    (site / file).write_bytes(content)
    return Part(file, len(content), _LABELS.get(name, f"the library {name}"), modules)
