"""The full workbook, against a bare XlsxWriter loop over the same cells."""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import HOUSEEDGE, once, report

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
    with tempfile.TemporaryDirectory() as folder:
        hands, bare, book = (str(Path(folder, name)) for name in ("h.csv", "b.xlsx", "book.xlsx"))
        once([HOUSEEDGE, "export", "-o", hands])
        loops, runs = [], []
        for _ in range(3):
            loops.append(once([sys.executable, "-c", BARE, hands, bare])[0])
            runs.append(once([HOUSEEDGE, "export", "-o", book, "--force"]))
        size = Path(book).stat().st_size / 10**6
    seconds, peak = statistics.median(taken for taken, _ in runs), max(peak for _, peak in runs)
    ratio = seconds / statistics.median(loops)
    report("time, against the bare loop", f"{ratio:.2f}× ({seconds:.1f} s)", "1.3×", ratio <= 1.3)
    report("memory", f"{peak:.0f} MB", "300 MB", peak < 300)
    report("the file", f"{size:.1f} MB", "16 MB", size < 16)


if __name__ == "__main__":
    main()
