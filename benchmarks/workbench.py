"""The workbench's answer to an edit, against a cold `analyze`, and under load.

An edit in a row is two requests: the rows to text, and the text to figures. Both are timed.
"""

import json
import signal
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

from timing import HOUSEEDGE, cold, report

DRAGON = "baccarat/dragon-7"
CHANCE = Fraction(112_633_011_329_024, 4_998_398_275_503_360)  # Jacobson


class Page:
    def __init__(self, address: str) -> None:
        self._host = urlsplit(address).netloc
        self._opened = self.ask("read", id=DRAGON)

    def start(self, job: str, **request: object) -> HTTPResponse:
        connection = HTTPConnection(self._host)
        headers = {"Content-Type": "application/json", "Connection": "close"}
        connection.request("POST", f"/_ui/{job}", json.dumps(request).encode(), headers)
        return connection.getresponse()

    def ask(self, job: str, **request: object) -> dict:
        with self.start(job, **request) as response:
            return json.loads(response.read().splitlines()[-1])["result"]

    def edit(self, **row: str) -> tuple[float, str]:
        """The seconds from an edit to its result, and the edge."""
        form, start = self._opened["form"], time.perf_counter()
        form = form | {"rows": [form["rows"][0] | row]}
        text = self.ask("write", text=self._opened["text"], form=form)["text"]
        edge = self.ask("see", text=text)["edge"]
        return time.perf_counter() - start, edge


def against_cold(work: str, edits: list[tuple[float, str]], baseline: float, target: float) -> None:
    seconds = statistics.median(taken for taken, _ in edits)
    measured = f"{seconds / baseline:.3f}× ({seconds * 1e3:.1f} ms)"
    report(work, measured, f"{target}×", seconds <= target * baseline)


def crowd(page: Page) -> None:
    pays = range(1, 201)
    with page.start("count", id=DRAGON, shoes="20,000,000") as count:
        while b"Dealing" not in count.readline():
            pass
        with ThreadPoolExecutor(20) as clients:
            edits = list(clients.map(lambda pay: page.edit(pays=str(pay)), pays))
    wanted = [f"{float(1 - (pay + 1) * CHANCE):.3%}" for pay in pays]
    right = sum(edge == each for (_, edge), each in zip(edits, wanted, strict=True))
    measured = f"{right} of {len(pays)} right; the slowest took {max(edits)[0]:.2f} s"
    report("twenty clients at once while a count runs", measured, "all right", right == len(pays))


def main() -> None:
    baseline = cold("analyze", DRAGON, repeats=9).seconds
    command = [HOUSEEDGE, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            page = Page(server.stdout.readline().split()[-1])
            page.edit()
            edits = [page.edit(pays=f"{pay} to 1") for pay in range(10, 40)]
            against_cold("a change of pay", edits, baseline, 0.1)
            conditions = (
                f"banker.wins and banker.total == {total} and p3.value == {value}"
                for total in (5, 6, 7)
                for value in range(10)
            )
            edits = [page.edit(when=condition) for condition in conditions]
            against_cold("a change of a condition on values", edits, baseline, 0.5)
            crowd(page)
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
