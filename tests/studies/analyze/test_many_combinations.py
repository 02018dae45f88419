"""Outcomes that combine in too many ways for a row each."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import perm

import pytest
from bets import table_of
from wagers import wager_text

from houseedge import HouseEdgeError, analyze
from houseedge.analysis.analysis import analyze as analyze_bet
from houseedge.analysis.bet import Bet
from houseedge.documents.analyzed import analyzed
from houseedge.games.registry import read_wager
from houseedge.paytables.draft import Draft
from houseedge.progress import silent
from houseedge.wager import rows, settlement

ADD = 'combine = "add"'
TWO_ROLLS = [(f"rolls == 2 and times(total == {total}) > 0", total) for total in range(2, 13)]


def test_a_pay_for_each_value_of_five_cards():
    cards, values = ("p1", "p2", "b1", "b2", "card5"), range(1, 11)
    outcomes = [(f"{card}.value == {n % 10}", n) for card in cards for n in values]
    found = analyze(wager_text("baccarat", *outcomes, top=ADD))
    assert [row.pays for row in found.outcomes] == list(range(50, 4, -1))
    assert found.outcomes[-1].probability == Fraction(perm(32, 5), perm(416, 5))
    assert found.house_edge == -5 * Fraction(45 + 40, 13)
    assert "grouped by pay" in found.warnings[0]


def test_rows_by_pay_in_craps(monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROWS", 30)
    totals = [a + b for a, b in product(range(1, 7), repeat=2)]
    ways = Counter(sum({first, second}) for first, second in product(totals, repeat=2))
    found = analyze(wager_text("craps", *TWO_ROLLS, top=ADD)).outcomes
    assert {row.pays: row.probability * 36**2 for row in found} == ways


def test_parts_that_pay_alike_stay_apart_if_a_push_returns_a_fee(monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROWS", 2)
    part = '[[part]]\nstake = 1\noutcome = [{{ when = "total == 7", pays = "push" }}, {}]\n'
    low, high = (
        part.format(f'{{ when = "{when}", pays = 1 }}, {{ pays = "lose" }}')
        for when in ("total < 7", "total > 7")
    )
    found = analyze(f'game = "craps"\nfee = "10%"\n{low}{high}').outcomes
    expected = [(0, Fraction(1, 6)), (Fraction(-1, 11), Fraction(5, 6))]
    assert [(row.net, row.probability) for row in found] == expected


def test_work_that_needs_each_combination_is_refused(monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROWS", 30)
    wager = read_wager(wager_text("craps", *TWO_ROLLS, top=ADD), "own")
    table = table_of("craps")
    with pytest.raises(HouseEdgeError, match="needs a row for each"):
        Draft(wager, analyze_bet(Bet(wager, table)), [])
    with pytest.raises(HouseEdgeError, match="too many combinations"):
        analyzed([Bet(wager, table)], silent)


def test_too_many_pays_are_refused(monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROWS", 10)
    with pytest.raises(HouseEdgeError, match="22 different pays"):
        analyze(wager_text("craps", *TWO_ROLLS, top=ADD))


@pytest.mark.parametrize("game", ["baccarat", "craps"])
def test_counting_stops_at_too_many_combinations(game, monkeypatch):
    monkeypatch.setattr(settlement, "MAX_ANSWERS", 20)
    outcomes = [(f"player.total == {n} or banker.total == {n}", 1) for n in range(10)]
    text = wager_text(game, *(outcomes if game == "baccarat" else TWO_ROLLS[::-1]), top=ADD)
    with pytest.raises(HouseEdgeError, match="more combinations than the limit of 20"):
        analyze(text)
