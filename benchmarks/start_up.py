"""A first call from Python, and the catalogue's edges, against `python -c "import numpy"`.

Nothing is stored between runs: each process reads the wagers' files and analyses them afresh.
"""

import sys

from timing import cold, report_cold


def main() -> None:
    for wager in "baccarat/dragon-7", "baccarat/dragon-bonus-player", "craps/pass":
        code = f"import houseedge; houseedge.analyze({wager!r})"
        run = cold("-c", code, program=sys.executable, repeats=9)
        report_cold(f"`import houseedge` and `analyze` of `{wager}`", run, 2.7)
    report_cold("`list`", cold("list"), 8)


if __name__ == "__main__":
    main()
