"""The speed of `table` and `audit`; with `--rates`, how often `audit` flags each kind of patron.

python benchmarks/house.py
python benchmarks/house.py --rates 20 500    # 500 logs of 20 shoes
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from timing import cold, report, report_cold

import houseedge as he

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))  # the patrons are dealt by code that the engines do not share

from patrons import COUNTERS, INNOCENTS, log  # noqa: E402

TABLE = {
    "Seat 1": COUNTERS["cover on 10% of hands"],
    "Seat 2": INNOCENTS["after a drought"],
    "Seat 3": INNOCENTS["Martingale on Banker"],
}


def speed() -> None:
    baccarat, craps = (str(ROOT / "examples" / f"{x}-table.toml") for x in ("baccarat", "craps"))
    month = cold("table", baccarat, "--hands", "36000")
    report_cold("`table`: a month of baccarat, 36,000 hands", month, 10)
    shift = cold("table", craps, "--hours", "8", "--pace", "100")
    report_cold("`table`: a shift of craps, with its simulation", shift, 20)
    with tempfile.TemporaryDirectory() as folder:
        runs = []
        for shoes in (100, 1000):
            (path := Path(folder, f"{shoes}.csv")).write_text(log(TABLE, shoes, 1), "utf-8")
            runs.append(cold("audit", str(path), repeats=3))
    report_cold("`audit`: 1,000 shoes, 200,000 rows", runs[1], 60, 500)
    growth = runs[1].ratio / runs[0].ratio
    report("`audit`: ten times the log", f"{growth:.1f} times as long", "12", growth <= 12)


def rates(shoes: int, logs: int) -> None:
    """Each patron's own `counting`, before any allowance for the others at the table."""
    flagged: Counter[tuple[str | None, float]] = Counter()
    for seed in range(logs):
        for each in he.audit(log(COUNTERS | INNOCENTS, shoes, seed)).patrons:
            flagged.update((each.patron, x) for x in (0.01, 0.05) if (each.counting or 1) <= x)
    print(f"| {logs:,} logs of {shoes} shoes | flagged at 1% | at 5% |\n|---|---|---|")
    for kind, patrons in (("counter", COUNTERS), ("innocent", INNOCENTS)):
        for name in patrons:
            shares = (f"{flagged[name, level] / logs:.1%}" for level in (0.01, 0.05))
            print(f"| {kind}: {name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--rates"]:
        rates(*map(int, sys.argv[2:]))
    else:
        speed()
