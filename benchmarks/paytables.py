"""Six pay tables against one, each table skipping other outcomes and ranking them otherwise."""

import tempfile
from pathlib import Path

import tomlkit
from timing import best, cold, report

import houseedge as he
from houseedge.memory import RECENT

TARGET = 1.2
WAGERS = ("baccarat/dragon-bonus-player", "craps/fire", "baccarat/lucky-nines")


def with_six_tables(wager_id):
    """Table n skips the nth prize, if the wager has more than one."""
    wager = tomlkit.parse(str(he.show(wager_id))).unwrap()
    for each in wager["outcome"]:  # from the first pay table alone, so that no outcome is hidden
        if isinstance(each["pays"], dict):
            each["pays"] = next(iter(each["pays"].values()))
    wager["outcome"] = [each for each in wager["outcome"] if each["pays"] != "skip"]
    prizes = [each for each in wager["outcome"] if each["pays"] not in ("lose", "push")]
    for n, prize in enumerate(prizes, 1):
        prize["pays"] = {
            name: "skip" if table == n and len(prizes) > 1 else 1 + (n + table) % 5
            for table, name in enumerate("ABCDEF")
        }
    return tomlkit.dumps(wager)


def main():
    for wager_id in WAGERS:
        text = with_six_tables(wager_id)

        def analyze(paytable, text=text):
            RECENT.clear()
            he.analyze(text, paytable=paytable)

        one, six = best(lambda: analyze("A"), lambda: analyze("all"), rounds=15)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "six.toml")
            path.write_text(text, encoding="utf-8")
            runs = [cold("analyze", str(path), "--paytable", n, repeats=9) for n in ("A", "all")]
        for how, (a, b) in {"the command": [r.seconds for r in runs], "warm": (one, six)}.items():
            measured = f"{b / a:.2f}× ({b * 1e3:,.0f} ms, {a * 1e3:,.0f} ms)"
            work = f"{wager_id}, six pay tables to one, {how}"
            report(work, measured, f"{TARGET}×", b / a <= TARGET)


if __name__ == "__main__":
    main()
