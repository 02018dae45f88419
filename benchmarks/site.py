"""The static site in Chromium: its first download, a repeat visit, and an edit.

Give the folder of a built site, or nothing to build one. The host here compresses nothing.
"""

import gzip
import json
import runpy
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, sync_playwright
from timing import HOUSEEDGE, report

SITE = Path(__file__).parent.parent / "site"
VISITS = 3
FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# Each page sets `ready` to the milliseconds from its navigation to its answer.
WATCH = """
new MutationObserver(() => {
  const edge = document.getElementById("edge");
  if (edge?.textContent.includes("%")) globalThis.ready ??= performance.now();
}).observe(document, { childList: true, subtree: true });
"""
BASELINE = """<script>
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => { globalThis.ready = performance.now(); };
</script>"""
AS_PUBLISHED = """
import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "wheel");
python.runPython("import numpy");
postMessage(0);
"""
AS_BYTECODE = """
import { install } from "./parts.js";
import { loadPyodide } from "./pyodide.mjs";
const part = fetch("numpy.bin").then((response) => response.arrayBuffer());
const fsInit = async (system) => install(system, new Uint8Array(await part));
const python = await loadPyodide({ fsInit });
python.runPython("import numpy");
postMessage(0);
"""
# An edit in a row is two jobs. They are asked as the page asks, without its pause for typing.
EDIT = """async (rows) => {
  const { ask } = await import(new URL("server.js", document.querySelector("script[src]").src));
  const { text, form } = (await ask({ job: "read", id: "baccarat/dragon-7" })).result;
  const times = [];
  for (const row of rows) {
    const start = performance.now();
    const edited = { ...form, rows: [{ ...form.rows[0], ...row }] };
    const written = await ask({ job: "write", text, form: edited });
    const { result } = await ask({ job: "headline", text: written.result.text });
    times.push([performance.now() - start, result.edge]);
  }
  return times;
}"""
EDITS = {
    "a change of pay": [{"pays": f"{pay} to 1"} for pay in range(10, 40)],
    "a change of condition": [
        {"when": f"banker.wins and banker.total == {total} and p3.value == {value}"}
        for total in (5, 6, 7)
        for value in range(10)
    ],
}

served: list[tuple[float, int]] = []  # when each file was asked for, and its bytes


class Host(SimpleHTTPRequestHandler):
    def send_header(self, name: str, value: str) -> None:
        if name == "Content-Length":
            served.append((time.time(), int(value)))
            super().send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        super().send_header(name, value)

    def log_message(self, *_: object) -> None:
        pass


def write_baselines(root: Path) -> None:
    """Pyodide and NumPy as they are published, and again with the site's own bytecode."""
    packages = runpy.run_path(str(SITE / "packages.py"))
    pyodide, wheels = packages["fetch_pyodide"](root), packages["fetch_wheels"](root / "wheels")
    for name, script in (("published", AS_PUBLISHED), ("bytecode", AS_BYTECODE)):
        shutil.copytree(pyodide, root / name)
        (root / name / "index.html").write_text(BASELINE, encoding="utf-8")
        (root / name / "worker.js").write_text(script, encoding="utf-8")
    shutil.copy(wheels["numpy"], root / "published/numpy.whl")
    shutil.copy(SITE / "page/parts.js", root / "bytecode")
    numpy, runtime = (
        gzip.decompress(next(root.glob(f"site/parts/{name}-*")).read_bytes())
        for name in ("numpy", "runtime")
    )
    (root / "bytecode/numpy.bin").write_bytes(numpy)
    index, _, files = runtime.partition(b"\n")
    for name, size in json.loads(index):
        (root / "bytecode" / name).write_bytes(files[:size])
        files = files[size:]


def visit(browser: BrowserContext, address: str) -> tuple[float, float]:
    """When a new tab had its answer: in seconds from its navigation, and by the clock."""
    with browser.new_page() as page:
        page.goto(address)
        page.wait_for_function("() => globalThis.ready", polling=200)
        start, ready = page.evaluate("[performance.timeOrigin, ready]")
        if page.locator("#offline").count():
            page.get_by_text("works offline").wait_for()
        return ready / 1e3, (start + ready) / 1e3


def edits(browser: BrowserContext, hosted: str, local: str) -> None:
    pages = [browser.new_page(), browser.new_page()]
    for page, address in zip(pages, (hosted, local), strict=True):
        page.goto(address)
        page.wait_for_function("() => globalThis.ready", polling=200)
    for work, rows in EDITS.items():
        found = [page.evaluate(EDIT, rows) for page in pages]
        assert [edge for _, edge in found[0]] == [edge for _, edge in found[1]]
        site, server = (statistics.median(taken for taken, _ in each) for each in found)
        measured = f"{site / server:.1f}× ({site:.0f} ms against {server:.0f} ms)"
        report(f"{work}, against the local server", measured, "3×", site <= 3 * server)


def measure(browser: BrowserContext, root: str, local: str) -> None:
    browser.add_init_script(WATCH)
    seconds, clock = visit(browser, f"{root}/site/")
    size = sum(size for asked, size in served if asked < clock) / 1e6
    measured = f"{size:.1f} MB, in {seconds:.1f} s"
    report("downloaded before the first edge", measured, "15 MB", size <= 15)

    names = ("site", "published", "bytecode")
    rounds = [[visit(browser, f"{root}/{name}/")[0] for name in names] for _ in range(1 + VISITS)]
    site, published, bytecode = map(statistics.median, zip(*rounds[1:], strict=True))
    work = "first edge on a repeat visit, against booting Pyodide and importing NumPy"
    for label, baseline in (("", published), (", both as bytecode", bytecode)):
        measured = f"{site / baseline:.2f}× ({site:.2f} s against {baseline:.2f} s)"
        report(work + label, measured, "1.5×", site <= 1.5 * baseline)
    edits(browser, f"{root}/site/", local)


def main(root: Path) -> None:
    if sys.argv[1:]:
        shutil.copytree(sys.argv[1], root / "site")
    else:
        subprocess.run([sys.executable, SITE / "build.py", root / "site"], check=True)
    write_baselines(root)
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    command = [HOUSEEDGE, "serve", "--port", "0", "--no-browser"]
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=root)) as host,
        subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            launch = playwright.chromium.launch_persistent_context
            with launch(root / "profile", executable_path=chromium, args=FLAGS) as browser:
                browser.set_default_timeout(120_000)
                local = server.stdout.readline().split()[-1]
                measure(browser, f"http://127.0.0.1:{host.server_port}", local)
        finally:
            server.send_signal(signal.SIGINT)
            host.shutdown()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
