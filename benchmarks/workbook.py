"""The full workbook, against a bare XlsxWriter loop over the same cells.

Each catalogue wager is then exported by itself, or else each that is named on the command line.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import HOUSEEDGE, once, report

from houseedge import catalogue

# It is handed the finished rows, and writes them in XlsxWriter's leanest mode.
BARE = """
import csv, sys, xlsxwriter
options = {"constant_memory": True}
with open(sys.argv[1], encoding="utf-8") as file, xlsxwriter.Workbook(sys.argv[2], options) as book:
    rows, sheet = csv.reader(file), book.add_worksheet()
    sheet.write_row(0, 0, next(rows))
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            if column == 10:
                sheet.write_string(row, column, cell)
            else:
                sheet.write_number(row, column, int(cell))
"""


def main() -> None:
    named = sys.argv[1:] or [x for x in catalogue.ids() if not x.startswith("strategies/")]
    with tempfile.TemporaryDirectory() as folder:
        hands, bare, book = (str(Path(folder, name)) for name in ("h.csv", "b.xlsx", "book.xlsx"))
        once([HOUSEEDGE, "export", "-o", hands])
        loops, runs = [], []
        for _ in range(3):
            loops.append(once([sys.executable, "-c", BARE, hands, bare])[0])
            runs.append(once([HOUSEEDGE, "export", "-o", book, "--force"]))
        size = Path(book).stat().st_size / 10**6
        alone = {name: once([HOUSEEDGE, "export", name, "-o", book, "--force"]) for name in named}
    seconds, peak = statistics.median(taken for taken, _ in runs), max(peak for _, peak in runs)
    ratio = seconds / statistics.median(loops)
    report("time, against the bare loop", f"{ratio:.2f}× ({seconds:.1f} s)", "0.5×", ratio <= 0.5)
    report("memory", f"{peak:.0f} MB", "200 MB", peak <= 200)
    report("the file", f"{size:.1f} MB", "25 MB", size <= 25)
    slowest = max(alone, key=lambda name: alone[name][0])
    (taken, peak), work = alone[slowest], f"the slowest of {len(alone)} wagers, {slowest}"
    measured = f"{taken / seconds:.2f}× ({taken:.1f} s), {peak:.0f} MB"
    report(f"{work}, against the default workbook", measured, "2×", taken <= 2 * seconds)


if __name__ == "__main__":
    main()
