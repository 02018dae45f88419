"""Write the workbench as a static site, in which houseedge runs in the visitor's browser.

index.html and service-worker.js are at the top. Every other file is named after its content, or
is in a folder that is, so that no cache can mix two editions.
"""

import argparse
import base64
import hashlib
import json
import re
import shutil
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from packages import SITE, BuildError, fetch_pyodide, fetch_wheels, run
from parts import PACKAGE, RUNTIME, Part, in_pyodide, licences, write_parts

from houseedge.web.guard import POLICY

_PAGE = PACKAGE / "web" / "page"
_SERVED_AT = "_ui/page/"  # as index.html has it
_NOTICES = '<div id="notices" role="status">'
# It stays if a script never arrives, when nothing else could say so.
_STARTING = (
    '<div class="notice working" id="starting">Loading the page. If this message stays, a download '
    "has failed: reload, and any wager in the address is kept.</div>"
)
_OURS = re.compile(r"index\.html|service-worker\.js|parts|page-[0-9a-f]{16}")
_LARGE = 3_000_000  # bytes; a larger part is fetched only when it is needed
# Not .mjs, which many hosts serve with a type that a browser will not run.
_PYODIDE_SCRIPTS = {"load.js": "pyodide.mjs", "asm.js": "pyodide.asm.mjs"}

# Two jobs take no values, so they are answered here: the page is then drawn at once, and the
# catalogue needs no download. This one has the same answer natively, which is three times as fast.
_CATALOGUE = """
import sys
sys.path.insert(0, sys.argv[1])
from houseedge.web.answering import answer
print(answer('["catalogue", {}]', lambda message: None).decode())
"""
# The site's first run, which also learns what the first edge imports.
_REHEARSAL = """
import json, sys
from houseedge.web.browser import work
from houseedge.web.jobs import JOBS
from houseedge.web.tabs import FIRST_WAGER

def result(job, **values):
    reply = json.loads(work(json.dumps([job, values]), "{}", lambda message: None))
    assert "result" in reply, (job, reply)
    return reply["result"]

opened = result("read", id=FIRST_WAGER)
result("dialect", game=opened["game"])
result("headline", text=result("write", text=opened["text"], form=opened["form"])["text"])
long_jobs = [name for name, job in JOBS.items() if job.is_long]
print(json.dumps([list(sys.modules), result("language"), long_jobs]))
"""


def build(folder: Path, address: str | None = None, source: str | None = None) -> None:
    """Write the site, in place of any that the folder holds. A failure leaves that one whole."""
    _check(folder)
    with TemporaryDirectory() as name, ThreadPoolExecutor() as meanwhile:
        catalogue = meanwhile.submit(run, sys.executable, "-c", _CATALOGUE, PACKAGE.parent)
        work = Path(name)
        site, page = work / "site", work / "page"
        pyodide, wheels = fetch_pyodide(work), fetch_wheels(work / "wheels")
        site.mkdir()
        _copy_page(page, pyodide)
        parts = write_parts(site, pyodide, page / "pyodide", wheels)
        edition = _edition(work, site, page, parts) | {"address": address, "source": source}
        if "result" not in (listed := json.loads(catalogue.result())):
            raise BuildError(f"The catalogue fails: {listed['error']['message']}")
        edition["answers"]["catalogue"] = listed["result"]
        # Parsed from a string, which a browser reads sooner than it would the same in JavaScript.
        script = f"export const edition = JSON.parse({json.dumps(json.dumps(edition))});\n"
        _write(page / "edition.js", script)
        _write(page / "licences.txt", f"\n{'=' * 80}\n".join(licences(wheels)))
        _finish(site, page, parts)
        publish(site, folder)


def _check(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name a folder.")
    taken = sorted(each.name for each in folder.glob("*") if _OURS.fullmatch(each.name))
    if taken and not any(folder.glob(f"parts/{RUNTIME}-*.bin")):
        raise BuildError(f"{folder / taken[0]} is not this site's. Name another folder.")


def _copy_page(page: Path, pyodide: Path) -> None:
    """The workbench's own page, with the site's back end over it."""
    for origin in (_PAGE, SITE / "page"):
        shutil.copytree(origin, page, ignore=shutil.ignore_patterns("*.ts"), dirs_exist_ok=True)
    (page / "pyodide").mkdir()
    for name, original in _PYODIDE_SCRIPTS.items():
        shutil.copyfile(pyodide / original, page / "pyodide" / name)


def _edition(work: Path, site: Path, page: Path, parts: Mapping[str, Part]) -> dict[str, Any]:
    printed = in_pyodide(
        _REHEARSAL, work, page / "pyodide", [site / x.file for x in parts.values()]
    )
    imported, language, long_jobs = json.loads(printed)
    first = [RUNTIME, *(name for name in parts if set(parts[name].modules) & set(imported))]
    return {
        "parts": {name: part._asdict() for name, part in parts.items()},
        "first": first,
        "large": [name for name in parts if name not in first and parts[name].bytes > _LARGE],
        "longJobs": long_jobs,
        "answers": {"language": language},
    }


def _finish(site: Path, page: Path, parts: Mapping[str, Part]) -> None:
    """Name the page's folder after its content, and write the two files that lead to it."""
    paths = sorted(path for path in page.rglob("*") if path.is_file())
    hashes = {path.relative_to(page).as_posix(): _integrity(path.read_bytes()) for path in paths}
    edition = f"page-{hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:16]}"
    index = (page / "index.html").read_text(encoding="utf-8").replace(_SERVED_AT, f"{edition}/")
    (page / "index.html").unlink()
    del hashes["index.html"]
    # The site can ask nothing of its host, so the page states its own policy.
    head = [f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">']
    modules = (name for name in hashes if name.endswith(".js") and not name.startswith("pyodide/"))
    head += [f'<link rel="modulepreload" href="{edition}/{name}">' for name in modules]
    index = index.replace("<title>", "\n  ".join([*head, "<title>"]), 1)
    index = index.replace(_NOTICES, _NOTICES + _STARTING)
    constants = {
        "EDITION": edition,
        "INDEX": index,
        "FILES": {f"{edition}/{name}": digest for name, digest in hashes.items()},
        "PARTS": [part.file for part in parts.values()],
    }
    lines = [f"const {name} = {json.dumps(value)};" for name, value in constants.items()]
    script = (SITE / "service-worker.js").read_text(encoding="utf-8")
    page.rename(site / edition)
    _write(site / "index.html", index)
    _write(site / "service-worker.js", "\n".join([*lines, script]))


def publish(site: Path, folder: Path) -> None:
    """The folder may be in service, so index.html follows what it needs, and old files go last."""
    new = {path.relative_to(site) for path in site.rglob("*")}
    ours = [each for each in folder.glob("*") if _OURS.fullmatch(each.name)]
    old = {path.relative_to(folder) for each in ours for path in (each, *each.rglob("*"))}
    for each in sorted(site.iterdir(), key=Path.is_file):
        if each.is_dir():
            shutil.copytree(each, folder / each.name, dirs_exist_ok=True)
        else:
            Path(shutil.copyfile(each, folder / f"{each.name}.new")).replace(folder / each.name)
    for path in sorted((folder / each for each in old - new), reverse=True):
        path.rmdir() if path.is_dir() else path.unlink()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def _url(typed: str) -> str:
    if not re.fullmatch(r"https?://[\w.:@%+~/-]+", typed) or not urlsplit(typed).netloc:
        raise argparse.ArgumentTypeError("give a plain address that starts with https://")
    return typed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write the site")
    parser.add_argument(
        "--address", type=_url, metavar="URL", help="where it will be hosted, for copied links"
    )
    parser.add_argument(
        "--source",
        type=_url,
        metavar="URL",
        help="the git repository, for commands",
    )
    given = parser.parse_args()
    try:
        build(given.folder, given.address, given.source)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    size = sum(path.stat().st_size for path in given.folder.glob("pa*/**/*")) / 1e6
    print(f"Wrote the site to {given.folder} ({size:.0f} MB). Serve it from any static host.")


if __name__ == "__main__":
    main()
