"""The craps solver beside icepool, and on a chain of 114,688 states. Needs the `bench` extra."""

import itertools
import sys
import tempfile
from pathlib import Path

import icepool_scripts
from timing import best, cold, report, report_cold

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.games.craps.table import CrapsTable
from houseedge.games.registry import catalogue_wager
from houseedge.memory import RECENT


def beside(work, name, scripts, rounds, target):
    """From a file already read, with no tally remembered, against the fastest of the scripts."""
    wager, table, edges = catalogue_wager(f"craps/{name}"), CrapsTable(), set()

    def ours():
        RECENT.clear()
        edges.add(analyze(Bet(wager, table)).house_edge)

    theirs = [lambda script=script: edges.add(-script().mean()) for script in scripts]
    seconds, *peers = best(ours, *theirs, rounds=rounds)
    if len(edges) > 1:
        raise SystemExit(f"{name}: the edges differ: {edges}")
    peer = min(peers)
    measured = f"{peer / seconds:,.2f}× its speed ({seconds * 1e3:.1f} ms, {peer * 1e3:,.1f} ms)"
    report(work, measured, f"{target}×", peer / seconds >= target)


def fourteen_pairs():
    pairs = [p for p in itertools.combinations_with_replacement(range(1, 7), 2) if sum(p) != 7]
    seen = " and ".join(f"times(low == {a} and high == {b}) > 0" for a, b in pairs[:14])
    return (
        f'game = "craps"\n[[outcome]]\nwhen = "{seen}"\npays = 100\n'
        '[[outcome]]\nwhen = "seven_out"\npays = "lose"\n'
    )


def main():
    for name, scripts in icepool_scripts.TUNED.items():
        beside(f"{name.title()}, icepool tuned by hand", name, scripts, 40, 1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pairs.toml")
        path.write_text(fourteen_pairs(), encoding="utf-8")
        run = cold("analyze", str(path), repeats=3)
        report_cold("14 dice pairs before a seven-out, cold, to `import numpy`", run, 200, 1000)
    if "--quick" not in sys.argv:
        beside("All, icepool with the set of totals", "all", [icepool_scripts.all_as_a_set], 1, 50)


if __name__ == "__main__":
    main()
