"""A counter's win from each table, against `count` and against scoring every table."""

from itertools import combinations
from math import prod

import numpy as np
import pytest
from bets import bet_of
from wagers import wager_text

import houseedge as he
from houseedge.counting.dealt.sample import sample_chances
from houseedge.games.registry import read_wager
from houseedge.progress import silent

LADDER = [*range(1, 21), 25, 30, 35, 40, 45, 50]  # the start of that in docs/reference/design.md
DRAFT = np.array([30, 12, 5])
WHEN = (
    "banker.wins and banker.drew and banker.total == 7",
    "tie and player.total > 7",
    "margin == 9",
)
WAGER = wager_text("baccarat", *zip(WHEN, DRAFT.tolist(), strict=True), (None, "lose"))


@pytest.mark.parametrize(
    ("wager", "terms"),
    [
        ("baccarat/lucky-6", {}),
        ("baccarat/lucky-6", {"bet": 10, "max_payout": 185, "cut": 26, "seed": 7}),
        ("baccarat/tie", {"given": "player.initial == 9"}),
    ],
)
def test_each_table_gives_what_count_finds_on_the_same_shoes(wager, terms):
    found = he.design(wager, edge=(0, 9), counter=True, shoes=200, limit=2, **terms).to_dict()
    assert found
    for table in found:
        pays = [pay["exact"] for pay in table["pays"] if pay["decimal"] > 0]
        count = he.count(wager, pays=pays, perfect=True, shoes=200, **terms).to_dict()
        assert table["counter_units_per_100_hands"]["decimal"] > 0
        assert table["counter_units_per_100_hands"] == pytest.approx(count["units_per_100_hands"])


@pytest.fixture(scope="module")
def every_table():
    """The pays, edge and counter's win of each table up to 50, with a cut of 60 cards."""
    sample = sample_chances(bet_of(read_wager(WAGER, "wager")), 20, 60, 1, silent)
    chances = sample.chances[:, [sample.paid_by.index((n,)) for n in range(3)]]
    full = np.array([float(row.probability) for row in he.analyze(WAGER).outcomes[:3]])
    pays = np.array(list(combinations(LADDER[::-1], 3)))
    wins = 100 * np.maximum(chances @ (pays + 1).T - 1, 0).mean(axis=0)
    return pays, 1 - (pays + 1) @ full, wins, full


@pytest.mark.parametrize("sort", ["counter", "change", "variance", "top-prize"])
@pytest.mark.parametrize(
    ("edge", "passing"), [((2, 6), 3), ((2, 6), 30), ((8, 40), 400), ((2, 6), 0)]
)
def test_the_sort_and_the_limit_equal_a_brute_force(every_table, sort, edge, passing):
    pays, edges, wins, full = every_table
    inside = np.flatnonzero((edges >= edge[0] / 100) & (edges <= edge[1] / 100))
    most = round(np.sort(wins[inside])[passing] * 0.9999, 12)

    def rank(n):
        variance = (pays[n] + 1) ** 2 @ full - (1 - edges[n]) ** 2
        lead = {"counter": wins[n], "change": 0, "variance": variance, "top-prize": -pays[n, 0]}
        change = round(prod(np.maximum(pays[n] / DRAFT, DRAFT / pays[n])), 9)
        return lead[sort], change, abs(200 * edges[n] - sum(edge))

    wanted = [pays[n].tolist() for n in sorted(inside[wins[inside] <= most], key=rank)[:6]]
    options = {"max_pay": 50, "shoes": 20, "cut": 60, "limit": 6, "max_counter": most}
    found = he.design(WAGER, edge=edge, sort=sort, **options)
    assert [[pay["decimal"] for pay in x["pays"][:3]] for x in found.to_dict()] == wanted
    if not passing:
        safest = ", ".join(map(str, pays[inside[wins[inside].argmin()]]))
        assert f"least countable pays {safest}," in " ".join(str(found).split())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("craps/field --counter", "no memory"),
        ("baccarat/tie --sort counter --decks inf", "infinite shoe"),
        ("baccarat/tie --max-counter -1", "0 or more"),
        ("baccarat/tie --shoes 100", "Add --counter"),
        ("baccarat/tie --counter --shoes 10000000", "Give at most"),
    ],
)
def test_bad_input_is_refused(run, words, cause):
    assert cause in run("design", *words.split(), "--edge", "1..9").refusal
