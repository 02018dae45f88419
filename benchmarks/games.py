"""Dice, cards, two baccarat hands and a depleted shoe. Needs the `bench` extra."""

import random
import tempfile
from pathlib import Path

import icepool
from baccarat import WHOLE_CARDS
from timing import best, cold, report, report_cold

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.games.registry import GAMES, read_wager
from houseedge.memory import RECENT

POKER = (
    "straight and flush",
    "of_a_kind == 4",
    "of_a_kind == 3 and pairs == 2",
    "flush",
    "straight",
    "of_a_kind == 3",
    "pairs == 2",
    "pairs == 1",
    "true",
)


class PokerHand(icepool.MultisetEvaluator):
    """A hand's place in POKER. As icepool advises, the state holds as little as it can."""

    def initial_state(self, order, *_):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        # The size of each set of one rank, the last rank, the one suit, and whether it runs on.
        return (), 0, -1, True

    def next_state(self, state, order, card, count):
        (sets, last, only, runs), (rank, suit) = state, card
        if count and rank == last:
            return (*sets[:-1], sets[-1] + 1), last, 4, False
        if count:
            runs = runs and (not last or rank == last + 1 or (last, rank) == (1, 10))
            return (*sorted(sets), 1), rank, suit if only in (-1, suit) else 4, runs
        if last and rank > last + (last == 1) * 9 + 1 and len(sets) < 5:
            return tuple(sorted(sets)), -1, only, False
        return state

    def final_outcome(self, state, *_):
        sets, _, only, runs = state
        most, flush = max(sets), only < 4
        full_house, trips = len(sets) == 2, most == 3
        holds = runs and flush, most == 4, full_house, flush, runs, trips, len(sets) == 3, most == 2
        return (*holds, True).index(True)


def wager_text(top, *outcomes):
    return top + "".join(f'\n[[outcome]]\nwhen = "{when}"\npays = {pay}' for when, pay in outcomes)


def poker():
    """From a file already read and a deck already made, with nothing remembered by either."""
    text = wager_text('game = "cards"\ndeal = 5', *((when, 1) for when in POKER))
    wager, counts = read_wager(text, "poker"), set()
    bet = Bet(wager, GAMES["cards"].table({}, wager.keys))
    deck = icepool.Deck([(rank, suit) for rank in range(1, 14) for suit in range(4)])

    def ours():
        RECENT.clear()
        counts.add(tuple(row.ways // 120 for row in analyze(bet).outcomes))

    seconds, peer = best(
        ours, lambda: counts.add(tuple(PokerHand()(deck.deal(5)).quantities())), rounds=30
    )
    if len(counts) > 1:
        raise SystemExit(f"the counts differ: {counts}")
    measured = f"{peer / seconds:,.2f}× its speed ({seconds * 1e3:.1f} ms, {peer * 1e3:,.1f} ms)"
    report("five-card poker hands, warm, beside icepool", measured, "1×", seconds < peer)


def main():
    report_cold("21+3", cold("analyze", "cards/21-plus-3"), 3)
    for name in ("small", "single", "triple"):
        report_cold(f"Sic Bo, {name}", cold("analyze", f"dice/sic-bo-{name}"), 3)
    poker()
    deck = [rank + suit for rank in "A23456789TJQK" for suit in "hdcs"]
    removed = "--remove", " ".join(random.Random(1).sample(deck * 8, 150))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "wager.toml")
        twice = ("streak(banker.wins) == 2", 3), ("not banker.wins", -1)
        path.write_text(wager_text('game = "baccarat"\nspans = "hands"', *twice), encoding="utf-8")
        run = cold("analyze", str(path), repeats=3)
        report_cold("Banker wins two hands running, eight decks", run, 30, 1000)
        for name, condition in WHOLE_CARDS.items():
            path.write_text(wager_text('game = "baccarat"', (condition, 1)), encoding="utf-8")
            run = cold("analyze", str(path), *removed, repeats=3)
            report_cold(f"{name}, 150 cards removed", run, 15)


if __name__ == "__main__":
    main()
