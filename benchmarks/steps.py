"""Games dealt in steps, and a random multiplier. Needs the `bench` extra."""

from fractions import Fraction
from functools import cache
from pathlib import Path

from icepool import Die
from timing import best, cold, report, report_cold

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.games.registry import GAMES, catalogue_wager
from houseedge.memory import RECENT

MULTIPLIER = Path(__file__).parent.parent / "examples" / "multiplier-player.toml"
COLD = {
    "Casino War": ("cards/casino-war", 5),
    "Red Dog": ("cards/red-dog", 5),
    "Andar Bahar": ("cards/andar-bahar-andar", 5),
    "Buster Blackjack": ("cards/buster-blackjack", 5),
    "a multiplier on Player": (str(MULTIPLIER), 5),
    "Three Card Poker": ("cards/three-card-poker", 40),
    "Let It Ride": ("cards/let-it-ride", 40),
}
SHOE = {points: 96 if points == 10 else 24 for points in range(1, 11)}
BUSTER_PAYS = {3: 2, 4: 2, 5: 4, 6: 12, 7: 50}


def result(hand):
    """The net result of a dealer's hand, or None if he draws."""
    is_soft = 1 in hand and sum(hand) <= 11
    total = sum(hand) + 10 * is_soft
    if total > 21:
        return BUSTER_PAYS.get(len(hand), 250)
    return -1 if total >= 17 + is_soft else None


def next_card(hand):
    return Die({points: cards - hand.count(points) for points, cards in SHOE.items()})


def buster_as_a_chain():
    """The state is the sorted hand, and a finished hand is only its result."""

    def draw(state):
        if len(state) == 2 and state[0] == 0:
            return state
        hands = next_card(state).map(lambda points: tuple(sorted((*state, points))))
        return hands.map(lambda x: x if result(x) is None else (0, result(x)), star=False)

    return Die([()]).map(draw, repeat=13, star=False).marginals[1]


def buster_as_a_recursion():
    @cache
    def finish(hand):
        if (net := result(hand)) is not None:
            return net
        return next_card(hand).map(lambda points: finish(tuple(sorted((*hand, points)))))

    return finish(())


def main():
    for name, (wager, times) in COLD.items():
        report_cold(name, cold("analyze", wager, repeats=3 if times > 5 else 5), times, 1024)

    wager = catalogue_wager("cards/buster-blackjack")
    bet = Bet(wager, GAMES["cards"].table({}, wager.keys))

    def ours():
        RECENT.clear()
        return -analyze(bet).house_edge

    scripts = buster_as_a_chain, buster_as_a_recursion
    assert all(Fraction(script().mean()) == ours() for script in scripts)
    own, *others = best(ours, *scripts, rounds=3)
    measured = f"{min(others) / own:.0f} times as fast ({own * 1000:.0f} ms)"
    report("Buster Blackjack, warm, against icepool", measured, "faster", own < min(others))


if __name__ == "__main__":
    main()
