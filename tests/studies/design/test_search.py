"""The search against a brute force that shares nothing with it: every table, paid roll by roll."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product
from math import prod
from unittest.mock import patch

import numpy as np
import pytest
from bets import bet_of
from hypothesis import assume, given
from hypothesis import strategies as st
from wagers import wager_text

from houseedge.analysis.analysis import analyze
from houseedge.errors import InputError, LimitError
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.paytables import search
from houseedge.paytables.criteria import Criteria, read_edges
from houseedge.paytables.tables import design
from houseedge.wager.rewrite import rewritten

# The ladder as docs/reference/design.md prints it.
LADDER = [*range(1, 21), 25, 30, 35, 40, 45, 50, 60, 70, 75, 80, 90] + [
    hundreds * 10**zeros
    for zeros in range(13)
    for hundreds in (100, 125, 150, 175, 200, 250, 300, 350, 400, 450, 500, 600, 700, 750, 800, 900)
]


def criteria(edge, **more):
    return Criteria(*read_edges(edge, None), **more)


@dataclass
class Bet:
    """One roll. Each line is the totals that it wins on, and its pay; a 7 pushes or loses."""

    lines: list
    kind: str
    fee: Fraction
    for_one: bool
    pushes: bool
    dice: tuple

    def text(self):
        def pays(pay):
            return f"{pay + 1} for 1" if self.for_one else str(pay)

        named = [(f"total in {sorted(t)}", pays(p), f"L{n}") for n, (t, p) in enumerate(self.lines)]
        rest = [("total == 7", "push")] * self.pushes + [(None, "lose")]
        top = f'fee = "{self.fee}"\n' + 'combine = "add"' * (self.kind == "add")
        if self.kind != "parts":
            return wager_text("craps", *named, *rest, top=top)
        parts = (wager_text("craps", line, *rest).partition("\n")[2] for line in named)
        return f'game = "craps"\n{top}\n' + "".join(
            f"[[part]]\nstake = {n}\n{part.replace('[[outcome]]', '[[part.outcome]]')}"
            for n, part in enumerate(parts, 1)
        )

    def rolls(self):
        """The chance of each set of winning lines, with whether the roll is a push."""
        found = Counter()
        for (a, left), (b, right) in product(enumerate(self.dice, 1), repeat=2):
            won = [n for n, (totals, _) in enumerate(self.lines) if a + b in totals]
            won = won[:1] if self.kind == "first" else won
            found[tuple(won), a + b == 7 and self.pushes] += Fraction(left * right)
        return {key: ways / sum(self.dice) ** 2 for key, ways in found.items() if ways}

    def net(self, won, pushed, pays):
        if pushed:
            return 0
        if self.kind == "parts":
            stakes = range(1, len(pays) + 1)
            gross = sum(s * (pays[s - 1] if s - 1 in won else -1) for s in stakes)
            gross = Fraction(gross) / sum(stakes)
        else:
            gross = sum(pays[n] for n in won) if won else -1
        return (gross - self.fee) / (1 + self.fee)


def every_table(bet, kept, cap, step):
    """(pays by line, edge, variance, hits, change, prizes) for each table on the ladder."""
    rolls, draft = bet.rolls(), [pay for _, pay in bet.lines]
    prizes = sorted({draft[n] for won, _ in rolls for n in won}, reverse=True)
    pinned = {draft[n] for n in kept}
    step = step or (1 if len(set(prizes) - pinned) == 1 else None)
    numbers = [n * step for n in range(1, int((cap + 1) / step) + 1)] if step else LADDER[:40]
    ladder = {Fraction(n) - bet.for_one for n in numbers}
    choices = [
        [x for x in ({old} if old in pinned else ladder | {old}) if 0 < x <= cap] for old in prizes
    ]
    for new in product(*choices) if set(prizes) - pinned else ():
        if any(a <= b for a, b in combinations(new, 2)):
            continue
        pays = [dict(zip(prizes, new, strict=True)).get(old, old) for old in draft]
        if bet.kind == "add" and any(sum(pays[n] for n in won) > cap for won, _ in rolls):
            continue
        nets = [(chance, bet.net(*roll, pays)) for roll, chance in rolls.items()]
        mean = sum(chance * net for chance, net in nets)
        variance = sum(chance * net * net for chance, net in nets) - mean**2
        hits = sum(chance for chance, net in nets if net > 0)
        change = prod(max(a / b, b / a) for a, b in zip(new, prizes, strict=True))
        yield pays, -mean, variance, hits, change, new


PAYS = st.sampled_from([Fraction(x) for x in ("1/2", "1", "7/6", "2", "3", "5", "8", "23")])
TOTALS = st.frozensets(st.sampled_from([2, 3, 4, 5, 6, 8, 9, 10, 11, 12]), min_size=1, max_size=3)
BETS = st.builds(
    Bet,
    lines=st.integers(1, 4).flatmap(
        lambda n: st.lists(st.tuples(TOTALS, PAYS), min_size=n, max_size=n)
    ),
    kind=st.sampled_from(["first", "add", "parts"]),
    fee=st.sampled_from([Fraction(0), Fraction(1, 20), Fraction(3, 4)]),
    for_one=st.booleans(),
    pushes=st.booleans(),
    dice=st.sampled_from(
        [(1,) * 6, (3, 1, 4, 1, 5, 9), (0, 2, 1, 1, 1, 1), (1, 10**6, 10**6, 999_983, 10**5, 7)]
    ),
)


@given(BETS, st.data())
def test_equals_a_brute_force_over_the_ladder(bet, data):
    size = len(bet.lines)
    kept = data.draw(st.sets(st.integers(0, size - 1), max_size=1)) if size > 1 else set()
    step = data.draw(st.sampled_from([None, None, Fraction(3, 2)]))
    cap = Fraction(data.draw(st.sampled_from([6, {1: 200, 2: 45, 3: 14, 4: 10}[size]])))
    wager = read_wager(bet.text(), "bet")
    tables, keep = list(every_table(bet, kept, cap, step)), tuple(f"L{n}" for n in kept)
    if not tables:
        with pytest.raises(InputError, match=r"nothing to design|no table stays within this cap"):
            design(
                bet_of(wager, dice=bet.dice),
                Criteria(Fraction(0), Fraction(1), cap, keep, step=step),
            )
        return
    # The ends of the range fall exactly on tables, or miss them by a hair.
    hairs = st.sampled_from([0, Fraction(1, 10**60), -Fraction(1, 10**60), Fraction(1, 7)])
    first = data.draw(st.sampled_from(tables))[1]
    second = data.draw(st.sampled_from([first, data.draw(st.sampled_from(tables))[1]]))
    low, high = sorted([first + data.draw(hairs), second + data.draw(hairs)])
    sort = data.draw(st.sampled_from(["change", "variance", "top-prize"]))
    limit = data.draw(st.sampled_from([1, 3, 50]))
    with patch.object(search, "FIRST_WIDTH", data.draw(st.sampled_from([1, 128]))):
        found = design(
            bet_of(wager, dice=bet.dice), Criteria(low, high, cap, keep, sort, limit, step)
        )

    def top_prize(pays):
        return max(replace(bet, fee=Fraction(0)).net(*roll, pays) for roll in bet.rolls())

    def rank(each):
        pays, edge, variance, _, change, prizes = each
        lead = {"change": 0, "variance": variance, "top-prize": -top_prize(pays)}[sort]
        return lead, change, abs(edge - (low + high) / 2), prizes

    def told(each):
        pays = [pay.net for pay in each.pays if pay.net > 0]
        return pays, each.house_edge, each.variance, each.hit_frequency, each.change

    fitting = sorted((each for each in tables if low <= each[1] <= high), key=rank)
    assert [told(each) for each in found.tables] == [each[:5] for each in fitting[:limit]]
    assert all(each.top_prize == top_prize(told(each)[0]) for each in found.tables)
    for nearest, way in ((found.below, -1), (found.above, 1)):
        side = [each for each in tables if way * (each[1] - low) > 0 and not fitting]
        best = min(side, key=lambda each: (way * each[1], each[4], each[5]), default=None)
        assert (nearest and told(nearest)) == (best and best[:5])
    for each in found.tables[:3]:
        afresh = analyze(
            bet_of(read_wager(rewritten(wager, each.pays, read_wager).text, "new"), dice=bet.dice)
        )
        assert (afresh.house_edge, afresh.variance) == (each.house_edge, each.variance)
        assert afresh.hit_frequency == each.hit_frequency


@given(st.permutations([2, 3, 4, 5]), st.integers(-40, 60), st.integers(0, 5))
def test_with_no_cap_it_lists_every_table_of_four_prizes(totals, low, width):
    """A total of t has t - 1 ways in 36, so only the edge bounds the pays."""
    prizes = zip(map("total == {}".format, totals), (9, 5, 3, 1), strict=True)
    wager = read_wager(wager_text("craps", *prizes, (None, "lose")), "bet")
    every = np.array(list(combinations(LADDER[:24][::-1], 4)))
    returned = (every + 1) @ [total - 1 for total in totals]
    fits = (36 * low <= 100 * (36 - returned)) & (100 * (36 - returned) <= 36 * (low + width))
    assume(fits.sum() < 1000)
    found = design(bet_of(wager), criteria(f"{low}..{low + width}", limit=1000))
    listed = sorted([pay.net for pay in each.pays[:4]] for each in found.tables)
    assert listed == sorted(every[fits].tolist())


@pytest.mark.parametrize("sort", ["change", "variance", "top-prize"])
def test_six_prizes_equal_a_brute_force(sort):
    """Lucky Match's 177,100 tables up to 45, from the ways that `analyze` counts."""
    wager = catalogue_wager("baccarat/lucky-match")
    analysis = analyze(bet_of(wager))
    ways = np.array([row.ways for row in analysis.outcomes[:6]])
    draft = np.array([250, 100, 30, 15, 6, 4])
    every = np.array(list(combinations(LADDER[:25][::-1], 6)))
    edges = 1 - (every + 1) @ ways / analysis.total_ways
    every = every[(edges >= 0.04) & (edges <= 0.06)]
    change = np.abs(np.log(every / draft)).sum(axis=1)
    mean = (every + 1) @ ways / analysis.total_ways
    variance = (every + 1) ** 2 @ (ways / analysis.total_ways) - mean**2
    scores = {"change": change, "variance": variance, "top-prize": change - 1000 * every[:, 0]}
    found = design(bet_of(wager), criteria("4..6", max_pay=45, sort=sort, limit=20))
    rows = [every.tolist().index([pay.net for pay in each.pays]) for each in found.tables]
    assert len(set(rows)) == 20
    assert scores[sort][rows] == pytest.approx(np.sort(scores[sort])[:20], abs=1e-9)


def long_shot(sevens, *more):
    """Wins if the first rolls are all 7: a chance of 6 ** -sevens."""
    lines = (f"streak(total == 7) == {sevens}", "1,000 to 1"), *more, ("total != 7", "lose")
    return read_wager(wager_text("craps", *lines), "bet")


@pytest.mark.parametrize(
    ("sort", "end"), [("change", "lowest"), ("variance", "lowest"), ("top-prize", "highest")]
)
def test_a_lone_long_shot_has_billions_of_tables(sort, end):
    found = design(bet_of(long_shot(16)), criteria("25..50", sort=sort, limit=2))
    lowest, highest = 6**16 // 2 - 1, 6**16 * 3 // 4 - 1
    wanted = [lowest, lowest + 1] if end == "lowest" else [highest, highest - 1]
    assert [each.pays[0].net for each in found.tables] == wanted


def test_the_ladder_ends_at_the_longest_pay_that_a_file_can_hold():
    wager = long_shot(30)
    found = design(bet_of(wager), criteria("4..6"))
    assert (found.tables, found.below) == ((), None)
    assert (
        json.dumps("999,999,999,999,999 to 1")
        in rewritten(wager, found.above.pays, read_wager).text
    )


def test_a_search_past_the_limit_is_refused():
    wager = catalogue_wager("craps/replay")
    with patch.object(search, "MAX_TRIES", 10_000), pytest.raises(LimitError, match="10,000 tries"):
        design(bet_of(wager), criteria("5..5"))


def test_raising_from_progress_cancels():
    def cancel(stage, done, total):
        if stage == "Searching pay tables":
            raise TimeoutError

    with pytest.raises(TimeoutError):
        design(bet_of(catalogue_wager("craps/fire")), criteria("4..6"), cancel)
