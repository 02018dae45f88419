"""Odds behind a line bet.

A bet can take odds if it becomes a race between its own point and 7: at once for a put bet, else
after its first roll. That is checked against what the conditions do, so no bet is known by name.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from houseedge.errors import InputError, Place
from houseedge.figures import series
from houseedge.games.craps.table import CrapsTable, Odds
from houseedge.games.craps.vocabulary import COMEOUT, POINT, SEVEN, TOTAL
from houseedge.markov.vocabulary import FIRST_ROUND, first
from houseedge.wager import logic
from houseedge.wager.logic import FALSE, Node
from houseedge.wager.pays import Pay
from houseedge.wager.rows import Row, rows_of
from houseedge.wager.settlement import Answers, PaidBy, Settlement


def odds_questions(settles: Node, put: bool) -> tuple[Node, tuple[Node, ...]]:
    """When the bet ends, and what the odds need to know then.

    The questions are whether it left the race, its point (0 before it has one), whether the roll
    is a 7, and whether it is a come-out. Leaving the race ends it too, so that this shows.
    """
    point = first(POINT) if put else logic.choose(FIRST_ROUND, FALSE, first(TOTAL))
    decided = logic.any_of(SEVEN, logic.equal(TOTAL, point))
    racing = logic.TRUE if put else logic.negate(FIRST_ROUND)
    strays = logic.all_of(racing, logic.negate(logic.equal(settles, decided)))
    return logic.any_of(settles, strays), (strays, point, SEVEN, COMEOUT)


def odds_rows(
    settlement: Settlement, chances: Mapping[Answers, Fraction], table: CrapsTable, odds: Odds
) -> tuple[list[Row], Fraction] | None:
    """A row for each outcome and result of the odds, and the mean total staked on a flat unit.

    None if the bet is no such race. The last four answers are to `odds_questions`.
    """
    wager, dice = settlement.wager, table.dice
    taken = wager.keys["odds"] == "take"
    shares: dict[PaidBy, dict[Fraction, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    points: dict[tuple[PaidBy, Fraction], set[int]] = defaultdict(set)
    staked = Fraction(1)
    for answers, chance in chances.items():
        strays, point, seven, comeout = answers[-4:]
        paid_by, extra = settlement.paid_by(answers), Fraction()
        wins = seven != taken
        if strays or (point and point not in table.rules.points):
            return None
        if point:
            if settlement.pays(paid_by) * (1 if wins else -1) < 0:
                return None
            if (true_odds := dice.true_odds(point)) is None:
                cause = f"these dice never roll {point}, so it has no true odds. Choose another."
                raise InputError(cause, Place.option("point"))
            stake = odds.on(point) * (1 if taken else true_odds)
            staked += chance * stake
            if wager.keys["odds_working"] or not comeout:
                extra = odds.on(point) * (true_odds if taken else 1) if wins else -stake
                extra = wager.sale.odds_paid(extra, settlement.pays(paid_by))
        shares[paid_by][extra] += chance
        points[paid_by, extra].add(point)
    if not any(map(any, points.values())):
        return None
    flat = {paid_by: sum(split.values(), Fraction()) for paid_by, split in shares.items()}
    rows = [
        _with_odds(row, extra, chance, sorted(points[row.paid_by, extra]))
        for row in rows_of(settlement, flat, None)
        for extra, chance in sorted(shares[row.paid_by].items(), key=lambda item: abs(item[0]))
        or [(Fraction(), Fraction())]
    ]
    return rows, staked


def _with_odds(row: Row, extra: Fraction, chance: Fraction, points: Sequence[int]) -> Row:
    if not extra:
        note = ", no odds in action" if any(points) else ""
        return replace(row, name=row.name + note, probability=chance)
    net = row.net + extra
    name = f"{row.name}, with odds on {series(points, 'or')}"
    return replace(
        row, name=name, probability=chance, pays=net, net=net, pays_text=Pay.of(net).text
    )
