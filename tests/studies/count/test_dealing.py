"""The kernels against a dealer written here in plain Python, on the same shuffles."""

from collections import Counter
from fractions import Fraction
from statistics import stdev

import numpy as np
import pytest
from studies.count.cases import DRAGON_TAGS, HOUSE_RULES, RANK_WAGERS, VALUE_WAGERS

from houseedge.analysis.bet import Bet
from houseedge.cards.shoe import Shoe
from houseedge.compiling import Kernel
from houseedge.counting import edges as batch
from houseedge.counting.dealt.simulation import count
from houseedge.counting.kernels.shuffle import generator, shuffle
from houseedge.counting.scope import USUAL, CountStyle
from houseedge.counting.tags import read_tags
from houseedge.games.baccarat.play import play_hand
from houseedge.games.baccarat.rules import STANDARD, parse_rules
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.registry import catalogue_wager, read_wager

SEED, SHOES, LANES = 7, 45, 32


def shuffles(counts):
    """The first chunk's shoes, from NumPy's own generator. Each lane reshuffles its last shoe."""
    words = np.random.SFC64(np.random.SeedSequence(SEED, spawn_key=(0, 0)))
    packs = [[kind for kind, n in enumerate(counts) for _ in range(n)] for _ in range(LANES)]
    for shoe in range(SHOES):
        cards = packs[shoe % LANES]
        for left in range(len(cards), 1, -2):
            for size, half in zip((left, left - 1), divmod(words.random_raw(), 2**32), strict=True):
                pick = half * size >> 32
                cards[size - 1], cards[pick] = cards[pick], cards[size - 1]
        yield list(cards)


def deal(cards, cut, rules, after_cut=1):
    """Each hand as it starts: the cards seen so far, the next six, and how it plays."""
    seen, rest = cards[:1], cards[1 + min(cards[0] + 1, 10) :]
    is_last = False
    while True:
        six = rest[:6]
        hand = play_hand([kind + 1 if kind < 9 else 0 for kind in six], Shoe.of(None), rules)
        yield list(seen), six, hand
        if is_last:
            return
        used = len(hand.player) + len(hand.banker)
        seen, rest = seen + rest[:used], rest[used:]
        is_last = len(rest) < cut
        if is_last and not after_cut:
            return


def dragon(six, hand):
    return 40 if (hand.winner, hand.banker_total, len(hand.banker)) == ("B", 7, 3) else -1


def pictures(six, hand):
    return 25 if six[0] == 12 and six[5] < six[3] else -1


def fee(six, hand):
    return {"B": 0.95 / 1.05, "T": 0, "P": -1}[hand.winner]


def assert_matches(found, shoes):
    """`shoes` has each hand's win, or None where it was not bet."""
    hands = np.array([len(shoe) for shoe in shoes])
    bets = np.array([sum(win is not None for win in shoe) for shoe in shoes])
    wins = np.array([sum(win or 0 for win in shoe) for shoe in shoes], float)
    assert (found.hands, found.bets) == (hands.mean(), bets.mean())
    for estimate, top, bottom in [
        (found.bet_frequency, bets, hands),
        (found.advantage, wins, bets),
        (found.units_per_shoe, wins, np.ones(SHOES)),
        (found.units_per_100_hands, 100 * wins, hands),
    ]:
        if not bottom.sum():
            assert estimate is None
            continue
        ratio = top.sum() / bottom.sum()
        error = stdev((top - ratio * bottom).tolist()) / bottom.mean() / SHOES**0.5
        assert estimate == pytest.approx(ratio, abs=1e-10)
        assert estimate.error == pytest.approx(error, abs=1e-6)


@pytest.mark.parametrize("dealt", [True, False])
@pytest.mark.parametrize(
    ("text", "net", "tags", "trigger", "decks", "cut", "rules", "style"),
    [
        (None, dragon, DRAGON_TAGS, "4", 4, 14, None, USUAL),
        (None, dragon, "7=-3,8=1,T=1", "-2.6", 1, 12, HOUSE_RULES, USUAL),
        (None, dragon, "7=-1000,8=1000", "2000", 1, 41, None, USUAL),
        (VALUE_WAGERS["fee"], fee, "4=1,6=-1", "0", 1, 19, None, USUAL),
        (RANK_WAGERS["pictures in order"], pictures, "K=-12,A=1,Q=11", "13", 2, 13, None, USUAL),
        (None, dragon, "7=-3,8=1,T=1", "5", 2, 14, None, CountStyle(running=True)),
        (None, dragon, DRAGON_TAGS, "4", 1, 6, None, CountStyle(after_cut=0)),
    ],
    ids=["dragon", "house rules", "large tags", "fee", "ranks", "running", "no last hand"],
)
def test_every_figure_matches_a_plain_dealer(
    text, net, tags, trigger, decks, cut, rules, style, dealt
):
    wager = read_wager(text, "test") if text else catalogue_wager("baccarat/dragon-7")
    rules = parse_rules(rules, "house") if rules else STANDARD
    tags, trigger = read_tags(tags, None), Fraction(trigger)
    table = BaccaratTable(Shoe.of(decks), rules)
    by_kind = [tags.get(card, 0) for card in "A23456789TJQK"[: 13 if "K" in tags else 10]]
    full = [4 * decks] * 13 if "K" in tags else [4 * decks] * 9 + [16 * decks]
    options = {"cut": cut, "shoes": SHOES, "seed": SEED, "dealt": dealt, "style": style}
    found = count(Bet(wager, table), tags=tags, trigger=trigger, **options)
    perfect = count(Bet(wager, table), perfect=True, **options)

    def hands(cards, cut):
        """Each hand's true count, exact return and score."""
        dealt_out = list(deal(cards, cut, rules, style.after_cut))
        unseen = [np.array(full) - np.bincount(seen, minlength=len(full)) for seen, *_ in dealt_out]
        returns = -batch.edges(
            Bet(wager, BaccaratTable(Shoe.of(8), rules)), [[*left, 0, 0, 0][:13] for left in unseen]
        )
        for (seen, six, hand), expected in zip(dealt_out, returns, strict=True):
            decks_left = 1 if style.running else Fraction(sum(full) - len(seen), 52)
            true_count = sum(by_kind[kind] for kind in seen) / decks_left
            yield true_count, expected, net(six, hand) if dealt else expected

    def check(line, is_bet):
        wins = [[win if is_bet(*hand) else None for *hand, win in shoe] for shoe in at[line.cut]]
        assert_matches(line, wins)

    packs = list(shuffles(full))
    at = {line.cut: [list(hands(cards, line.cut)) for cards in packs] for line in found.by_cut}
    assert found.counter.bets > 0
    for line in found.counter_by_cut:
        check(line, lambda true_count, _: true_count >= trigger)
    for line in (*found.ceiling_by_cut, *perfect.ceiling_by_cut):
        check(line, lambda _, expected: expected > 1e-12)
    for band in found.by_true_count:
        low, high = -np.inf if band.low is None else band.low, band.high
        check(band.winnings, lambda n, _, a=low, b=high: a <= n and (b is None or n < b))


@Kernel
def shuffle_each(packs, state):
    for pack in packs:
        shuffle(pack, state)


@pytest.mark.parametrize(("size", "orders", "limit"), [(3, 6, 20.5), (4, 24, 49.7)])
def test_one_shuffle_makes_every_order_equally_likely(size, orders, limit):
    packs = np.tile(np.arange(size, dtype=np.uint8), (orders * 2000, 1))
    shuffle_each(packs, generator(1))
    seen = Counter(map(bytes, packs))
    assert len(seen) == orders
    # The limits are chi-square's at one chance in a thousand.
    assert sum((n - 2000) ** 2 / 2000 for n in seen.values()) < limit


def test_a_draw_that_would_bias_the_shuffle_is_thrown_away():
    # The first word is a + b + counter. 2^32 is no multiple of 3, and 0 is the draw left over.
    state = np.array([0, 0, 2**40 + 12345, 0], np.uint64)
    shuffle_each(np.arange(3, dtype=np.uint8)[None], state)
    assert state[3] > 1
