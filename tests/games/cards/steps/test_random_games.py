"""Seeded random games on small shoes, against a brute force; and baccarat against its engine."""

import json
import os
import random
from collections import Counter, defaultdict
from fractions import Fraction
from math import perm, prod

import pytest
from games.cards.steps.brute_force import BruteForce, Card, Hand, ShoeRanOut

from houseedge import analyze, catalogue
from houseedge.analysis.analysis import analyze as analyze_bet
from houseedge.analysis.bet import Bet
from houseedge.cards.card import parse_card, parse_cards
from houseedge.cards.poker import poker_value
from houseedge.cards.shoe import Shoe
from houseedge.errors import InputError
from houseedge.games.cards.steps.dealing import PlayedOut
from houseedge.games.cards.steps.hands import number_of
from houseedge.games.cards.steps.play import Play
from houseedge.games.cards.table import CardsTable
from houseedge.games.registry import read_wager
from houseedge.wager.settlement import Settlement, raise_of

GAMES = int(os.environ.get("HOUSEEDGE_RANDOM_GAMES", "40"))

TESTS = """\
{a}[0].high > {b}[-1].high
{a}[-1].rank == {b}[0].rank
{a}[1].value >= 3
{a}[-2].suit == {b}[0].suit
{a}[0] == {b}[-1]
{a}[0].color == red
{a}[-1].suit == hearts
{a}.blackjack_total >= 13
{a}.soft
{a}.baccarat_total < {b}.baccarat_total
{a}.poker > {b}.poker
({a} + {b}).poker >= poker('2 2')
({a} + {b}).flush
({a} + {b}[0]).flush
({a} + {b}[-1]).poker > {b}.poker
({a} + {b})[1].rank == 2
({a} + {b}).straight
({a} + {b}).of_a_kind >= 2
({a} + {b}).pairs == 1
({a} + {b}).suited_in_a_row >= 2
{a}.of_a_suit == 2
{a}.in_a_row >= 2
len({a}) >= 2
len({a} + {b}) % 2 == 1
any(c.rank == A for c in {a})
all(c.color == black for c in {a})
count(c.rank == {b}[0].rank for c in {a}) == 1
sum(c.rank - 2 for c in {a} if c.suit != hearts) > 3
max(c.high for c in {a}) > min(c.high for c in {b})
distinct(c.suit for c in {a} + {b}) == 2
distinct({a}) == len({a})
any(c.rank == d.rank + 1 for c in {a} for d in {b})
any(count(d.suit == c.suit for d in {a}) >= 2 for c in {b})
{b}[0].rank in [c.rank for c in {a}]""".splitlines()
SIGHTS = """\
{a}
{a}
{a}
{a}[0]
{a}[-1].color
{a}.blackjack_total
len({a})
{a} + {b}
{a} + {b}[0]
{a} + {b}[-1]
({a} + {b})[1]
({a} + {b}[0]).poker
{a}[0].high > {b}[-1].high""".splitlines()


def random_game(seed):
    """A file, and a shoe. Some shoes have like suits, so that the engine makes use of them."""
    dice, hands, flags = random.Random(seed), [], []

    def some(templates, **given):
        return dice.choice(templates).format(**{x: dice.choice(hands) for x in "ab"} | given)

    def test():
        parts = [dice.choice(flags) if flags and dice.random() < 0.4 else some(TESTS) for _ in "ab"]
        return dice.choice(["{0}", "not ({0})", "({0}) and ({1})", "({0}) or ({1})"]).format(*parts)

    steps, budget, choices = [], dice.choice([3, 3, 4]), 0
    for n in range(dice.randint(2, 5)):
        step = {"when": test()} if n and dice.random() < 0.4 else {}
        if budget and (not n or dice.random() < 0.7):
            takers = dice.sample(["north", "south", "east"], dice.randint(1, min(2, budget)))
            step["deal"] = dict.fromkeys(takers, 1)
            step["deal"][takers[0]] += budget > len(takers) and dice.random() < 0.5
            budget -= sum(step["deal"].values())
            hands += takers
            if dice.random() < 0.1:
                step["start"] = {takers[0]: "2h"}
            if dice.random() < 0.3 and budget:
                longest = f"len({' + '.join(dict.fromkeys(hands))}) >= 4"
                step["until"], budget = f"({some(TESTS, a=takers[0])}) or {longest}", budget // 2
        if dice.random() < 0.3 or "deal" not in step:
            step["let"] = {f"held{n}": test()}
            flags.append(f"held{n}")
        if dice.random() < 0.55 and (choices := choices + 1) < 3:
            names = ["pass", "raise"] if "pass" not in flags else [f"stay{n}", f"go{n}", f"more{n}"]
            step["choose"] = dict(zip(names, (0, dice.choice([1, 0.5]), 2), strict=False))
            step["sees"] = [some(SIGHTS) for _ in range(dice.randint(0, 2))]
            step["ends"] = names[: dice.random() < 0.3]
            if dice.random() < 0.15:
                step["play"] = {names[1]: some(TESTS)}
            flags += names
        steps.append(step)
    stakes = ["all", "all", "bet", "raise"] if "pass" in flags else ["all"]
    outcomes = [
        {"when": test(), "pays": dice.choice([-1, -0.5, 0, 1, 1, 3]), "on": dice.choice(stakes)}
        | ({"also": True} if dice.random() < 0.2 else {})
        for _ in range(dice.randint(1, 4))
    ]
    ranks, suits = dice.choice([("A2", "hdcs"), ("A2K", "hd"), ("23", "hcs"), ("AT", "dcs")])
    shoe = [rank + suit for rank in ranks for suit in suits]
    if dice.random() < 0.4:
        shoe = [*shoe[1:-1], shoe[-2], "5h"]
    return 'game = "cards"\n' + tables("step", steps) + tables("outcome", outcomes), shoe


def tables(name, rows):
    def typed(value):
        if isinstance(value, dict):
            return "{ " + ", ".join(f"{key} = {typed(x)}" for key, x in value.items()) + " }"
        return json.dumps(value)

    lines = ([f"[[{name}]]", *(f"{key} = {typed(x)}" for key, x in row.items())] for row in rows)
    return "".join(f"{line}\n" for each in lines for line in each)


def bet_on(text, cards):
    wager, shoe = read_wager(text, "random"), Shoe.holding(Counter(map(parse_card, cards)), "small")
    steps = wager.keys["step"]
    return Bet(wager, CardsTable(shoe, min(steps.most_cards, shoe.size), steps))


def results(analysis):
    found = defaultdict(Fraction)
    for row in (row for row in analysis.outcomes if row.probability):
        found[row.net, 1 + raise_of(row.paid_by)] += row.probability
    return found


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_agrees_with_the_brute_force(seed):
    text, shoe = random_game(seed)
    try:
        brute = BruteForce(text, shoe)
    except ShoeRanOut:
        with pytest.raises(InputError, match="shoe"):
            analyze_bet(bet_on(text, shoe))
        return
    try:
        bet = bet_on(text, shoe)
    except InputError as error:  # a step that can never run leaves its hand with no card to see
        assert "not dealt yet" in error.cause
        return
    found, best = analyze_bet(bet), brute.best_play()
    assert results(found) == brute.under(best), text
    taken, listed = defaultdict(Fraction), defaultdict(Fraction)
    for chance, made, *_ in brute.endings:
        for knew, chose in made if all(best[knew] == chose for knew, chose in made) else ():
            taken[knew[2][0] + 1, chose] += chance
    for step, rules, cases in found.best_play or ():
        assert rules
        for case in cases:
            listed[step, case.choice] += case.probability
            assert case.choice == max(case.returns, key=case.returns.get)
    assert listed == taken
    if prod(map(len, brute.choices.values())) * len(brute.endings) < 20_000:
        assert -found.house_edge == brute.best_of_all_plays()

    settlement, steps = Settlement(bet.wager), bet.table.steps
    play = Play(steps, bet.table.shoe, settlement.questions, settlement, by_cards=True)
    read = [play.plan.card(number_of(parse_card(name))) for name in shoe]
    read = [parse_card("0") if not (play.detail or x.value) else x for x in read]
    stock = [sum(map(read.count, kind)) for kind in play.kinds]
    listed = defaultdict(Fraction)
    for used, orders, answers in play.cases():
        listed[answers] += Fraction(
            orders * prod(map(perm, stock, used)), perm(len(shoe), sum(used))
        )
    assert listed == play.chances


@pytest.mark.parametrize("seed", range(GAMES // 4))
def test_playing_out_every_deal_with_the_best_choices_gives_the_tally(seed):
    text, shoe = random_game(seed)
    bet = bet_on(text, shoe)
    settlement, steps = Settlement(bet.wager), bet.table.steps
    try:
        play = Play(steps, bet.table.shoe, settlement.questions, settlement)
    except InputError as error:
        assert "shoe" in error.cause
        return
    found = defaultdict(Fraction)

    def deal(cards, left, chance):
        played = PlayedOut(steps, map(parse_card, cards), play.choice)
        if not played.needs_card:
            found[played.answers(settlement.questions)] += chance
        for card, copies in left.items() if played.needs_card else ():
            deal([*cards, card], left - Counter([card]), chance * copies / left.total())

    deal([], Counter(shoe), Fraction(1))
    assert found == play.chances, text


@pytest.mark.parametrize("size", range(1, 8))
def test_poker_hands_are_in_the_order_of_their_best_five(size):
    dice = random.Random(size)
    deck = [rank + suit for rank in "A2345TJQK" for suit in "hhds"]
    hands = [dice.sample(deck, size) for _ in range(400)]
    plain = [Hand(map(Card, hand)).poker for hand in hands]
    values = [poker_value(parse_cards(" ".join(hand))) for hand in hands]
    assert len(set(zip(plain, values, strict=True))) == len(set(plain)) == len(set(values))
    assert [value for _, value in sorted(zip(plain, values, strict=True))] == sorted(values)


@pytest.mark.parametrize(
    "table", [{}, {"decks": 1, "remove": "A A 4 5 5 5 9 K K Q 7"}, {"decks": "infinite"}]
)
def test_baccarat_in_steps_matches_the_baccarat_engine(table, tmp_path):
    steps = catalogue.text("cards/7-up-baccarat-player").partition("[define]")[0]
    steps = steps.replace('start = { player = "7" }\ndeal = { player = 1', "deal = { player = 2")
    rows = [
        ("{p} == {b} and {pair}", 9),
        ("{b} == 7 and {p} < 7 and {drew}", 8),
        *((f"{{p}} - {{b}} == {margin}", 7) for margin in range(-9, 10)),
    ]
    files = {
        steps: (
            "player.baccarat_total",
            "banker.baccarat_total",
            "len(banker) == 3",
            "player[0].rank == player[1].rank",
        ),
        'game = "baccarat"\n': ("player.total", "banker.total", "banker.drew", "player.pair"),
    }
    found = []
    for top, (p, b, drew, pair) in files.items():
        outcomes = [{"when": x.format(p=p, b=b, drew=drew, pair=pair), "pays": n} for x, n in rows]
        (file := tmp_path / "wager.toml").write_text(top + tables("outcome", outcomes), "utf-8")
        found.append([(row.probability, row.ways) for row in analyze(file, **table).outcomes])
    assert found[0] == found[1] and len(found[0]) == len(rows)


@pytest.mark.parametrize("sight", ["p + d[0]", "p + d[-1]", "p + d[1] + d[0]", "p + p", "d + p"])
def test_a_card_that_is_seen_with_a_hand_keeps_its_position(sight):
    steps = [{"deal": {"p": 2, "d": 2}, "choose": {"stand": 0, "raise": 1}, "sees": [sight]}]
    outcomes = [{"when": "p.baccarat_total > d.baccarat_total", "pays": 1}]
    text = 'game = "cards"\n' + tables("step", steps) + tables("outcome", outcomes)
    shoe = ["Ah", "2h", "4h", "6h", "9h", "Kh"]
    brute = BruteForce(text, shoe)
    assert results(analyze_bet(bet_on(text, shoe))) == brute.under(brute.best_play())
