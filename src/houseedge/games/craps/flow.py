"""Craps from roll to roll: the point, the bets that stay up, and the odds behind a line bet."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import cast

from houseedge.errors import InputError, Place
from houseedge.games.craps.odds import odds_questions
from houseedge.games.craps.one_roll import cells
from houseedge.games.craps.options import ODDS
from houseedge.games.craps.table import CrapsTable, Odds
from houseedge.games.craps.tally import with_odds
from houseedge.games.craps.vocabulary import COMEOUT, POINT, POINT_FACTS, SEVEN, TOTAL
from houseedge.games.flow import Event, Flow
from houseedge.games.line_bets import LineBet
from houseedge.games.tally import Engine
from houseedge.options import Upload
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers, Settlement


class CrapsLineBets:
    """The `LineBets` of craps."""

    seven_out = logic.all_of(SEVEN, logic.negate(COMEOUT))

    def may_make(self, wager: Wager, point: int) -> bool:
        return point > 0 if wager.keys["made"] == "point" else point == 0

    def side(self, wager: Wager) -> str | None:
        side: str | None = wager.keys["odds"]
        return side

    def odds_work(self, wager: Wager) -> bool:
        return bool(wager.keys["odds_working"])

    def named_odds(self, typed: Place) -> Odds | None:
        numbers = re.findall(r"[0-9.]+", typed.value)
        if re.search(r"[^-–—/,.0-9xX× ]", typed.value) or not numbers:
            return None  # an expression
        with suppress(InputError):
            if numbers != ["345"]:  # on a sign, 345 means 3-4-5
                return cast(Odds, ODDS.read(typed.value, typed))
        if len(numbers) < 3 and numbers != ["345"]:
            return None
        raise InputError(
            'write "3-4-5", or give the multiple for each point, as in '
            '"1 if own in [4, 10] else 2 if own in [5, 9] else 3".',
            typed,
        )

    def terms(
        self, wager: Wager, table: CrapsTable, odds: Odds | None, progress: Progress
    ) -> LineBet:
        replace(table, odds=odds)  # refuses 3-4-5 where other totals are points
        settlement, taken = Settlement(wager), self.side(wager) == "take"
        backed = with_odds(settlement, table, Odds(Fraction(1)), progress)
        is_put = backed.ends is odds_questions(settlement.settles, put=True)[0]
        prices = {
            point: (Fraction(1), true_odds) if taken else (true_odds, Fraction(1))
            for point in table.rules.points
            if (true_odds := table.dice.true_odds(point)) is not None
        }
        return LineBet(is_put, TOTAL, logic.negate(SEVEN) if taken else SEVEN, prices)


class CrapsFlow(Flow):
    phase = POINT
    line_bets = CrapsLineBets()
    example = 'dice or totals, like "3-4 6-6 8"'

    def events(
        self, game: Engine, table: CrapsTable, questions: Sequence[Node], progress: Progress
    ) -> dict[int, list[Event]]:
        events, total = {}, table.dice.total_ways
        for point in (0, *table.rules.points):
            ways: Counter[tuple[int, Answers]] = Counter()
            for cell in cells(questions, replace(table, point=point)):
                ways[table.rules.result(point, sum(cell.dice))[2], cell.answers] += cell.ways
            events[point] = [
                Event(Fraction(n, total), after, dict(zip(questions, answers, strict=True)))
                for (after, answers), n in ways.items()
                if n
            ]
        return events

    def waits(self, wager: Wager) -> bool:
        return True

    def is_removable(self, wager: Wager) -> bool:
        read = logic.facts_read(outcome.when.test for outcome in wager.outcomes)
        return super().is_removable(wager) and not read & POINT_FACTS

    def spelt_out(self, word: str) -> str | None:
        if dice := re.fullmatch(r"([1-6])[-–—−+/:]([1-6])", word):
            return "low == {} and high == {}".format(*sorted(dice.groups()))
        return f"total == {word}" if re.fullmatch(r"[2-9]|1[012]", word) else None

    def logged(self, log: Upload) -> list[tuple[str, Sequence[str]]]:
        from houseedge.games.craps.roll_log import logged_rolls

        names = ("-".join(map(str, roll)) for roll, _ in logged_rolls(log, in_order=True))
        return [(name, [self.spelt_out(name) or ""]) for name in names]
