"""Cold `analyze` on baccarat wagers, against `python -c "import numpy"`."""

import tempfile
from pathlib import Path

from timing import cold, report_cold

from houseedge import catalogue

# Each reads the rank and the suit of all six cards.
WHOLE_CARDS = {
    "two identical cards": "distinct(cards) < len(cards)",
    "a straight flush in each hand": (
        "all(distinct(c.suit for c in h.cards) == 1 and distinct(c.rank for c in h.cards) == 3 "
        "and max(c.rank for c in h.cards) - min(c.rank for c in h.cards) == 2 "
        "for h in [player, banker])"
    ),
    "ranks of the hearts total over 20": "sum(c.rank for c in cards if c.suit == hearts) > 20",
    "a card's suit matches and its rank is one above another's": (
        "any(a.suit == b.suit and a.rank == b.rank + 1 for a in cards for b in cards)"
    ),
}


def main() -> None:
    for name, wager in ("Dragon Bonus", "baccarat/dragon-bonus-player"), ("Pass", "craps/pass"):
        report_cold(name, cold("analyze", wager, repeats=9), 2.5, 200)

    ids = [name for name in catalogue.ids() if name.startswith("baccarat/")]
    slowest = max(ids, key=lambda name: cold("analyze", name, repeats=1).seconds)
    report_cold(f"the slowest in the catalogue, `{slowest}`", cold("analyze", slowest), 8)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "wager.toml")
        for name, condition in WHOLE_CARDS.items():
            path.write_text(
                f'game = "baccarat"\n[[outcome]]\nwhen = "{condition}"\npays = 1\n',
                encoding="utf-8",
            )
            report_cold(name, cold("analyze", str(path), repeats=3), 60, 1000)
            depleted = cold("analyze", str(path), "--remove", "Qh 5s", repeats=3)
            report_cold('the same with `--remove "Qh 5s"`', depleted, 60, 1000)


if __name__ == "__main__":
    main()
