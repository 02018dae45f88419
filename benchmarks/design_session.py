"""Cold `design` and `session`, against `python -c "import numpy"`."""

import tempfile
from pathlib import Path

from timing import cold, report, report_cold

PRIZES = dict(zip(range(9, 1, -1), (50, 20, 10, 6, 4, 3, 2, 1), strict=True))
EIGHT_PRIZES = 'game = "baccarat"\n' + "".join(
    f'[[outcome]]\nwhen = "player.wins and not player.natural and margin == {n}"\npays = {pay}\n'
    for n, pay in PRIZES.items()
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "eight.toml")
        path.write_text(EIGHT_PRIZES, encoding="utf-8")
        for words in "--edge 4..6", "--edge 4..6 --sort variance", "--edge 5..5":
            run = cold("design", str(path), *words.split())
            report_cold(f"`design`, eight prizes, `{words}`", run, 15)
        for wager in "baccarat/dragon-7", str(path):
            plain = cold("design", wager, "--edge", "4..6", repeats=3)
            for words in "--counter", "--sort counter":
                times = (
                    cold("design", wager, "--edge", "4..6", *words.split(), repeats=3).ratio
                    / plain.ratio
                )
                work = f"`design {words}`, {Path(wager).stem}, to plain `design`"
                report(work, f"{times:.1f}×", "10×", times <= 10)

    def session(bankroll: int, bets: int, repeats: int):
        words = "--bankroll", str(bankroll), "--bets", str(bets)
        return cold("session", "baccarat/banker", *words, repeats=repeats)

    report_cold("`session`, 10,000 Banker bets, bankroll 100", session(100, 10_000, 5), 30)
    long = session(1000, 100_000, 3)
    report_cold("`session`, 100,000 Banker bets, bankroll 1,000", long, 15, 1000)
    rebate = cold("best", "craps/pass", "--odds", "10", "--rebate", "20%", repeats=3)
    report_cold("`best craps/pass --odds 10 --rebate 20%`", rebate, 20)
    for bankroll, bets in (1000, 10_000), (100, 100_000):
        run = session(bankroll, bets, 1)
        measured = f"{run.ratio:.0f}× ({run.seconds:.1f} s), {run.megabytes:.0f} MB"
        report(f"{bets:,} bets, bankroll {bankroll:,}", measured, "1,000 MB", run.megabytes < 1000)


if __name__ == "__main__":
    main()
