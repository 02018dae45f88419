"""Craps as the studies see it: a bet stays up until a roll settles it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from houseedge.errors import InputError
from houseedge.files.toml import Section
from houseedge.games.craps import options
from houseedge.games.craps.table import CrapsTable
from houseedge.games.game import Capability, Game
from houseedge.games.tally import AddedStake, Keys, Tally
from houseedge.options import Values
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers, Settlement
from houseedge.wager.vocabulary import Vocabulary

if TYPE_CHECKING:
    from houseedge.games.board import Boards
    from houseedge.games.deal import Dealer
    from houseedge.games.flow import Flow
    from houseedge.games.phrases import Phrases
    from houseedge.games.recorded import RoundsLog
    from houseedge.games.report import Words
    from houseedge.games.sheets.game_sheets import Sheets
    from houseedge.games.simulation.simulator import Simulator
    from houseedge.games.working import Working


class Craps(Game[CrapsTable]):
    """Two dice and a point, under any come-out rules."""

    name, round = "craps", "roll"
    is_seen_by_all = True
    table_options = (options.RULES, *options.DICE_OPTIONS, options.POINT, options.ODDS)
    wager_keys = (options.ODDS_KEY, options.ODDS_WORKING, options.MADE)

    def vocabulary(self, keys: Keys) -> Vocabulary:
        from houseedge.games.craps.vocabulary import VOCABULARY

        return VOCABULARY

    def stays_up(self, keys: Keys) -> bool:
        return True

    def read_keys(self, top: Section) -> Keys:
        odds, working = top.choice("odds", options.ODDS_KEY.choices), top.flag("odds_working")
        is_plain = top.choice("combine", ("first", "add")) != "add" and not top.sections("part")
        if odds and (not is_plain or "fee" in top or "jackpot" in top):
            cause = 'odds go behind a plain line bet, with no "fee", "combine", parts or jackpot.'
            raise InputError(f"{cause} Remove one or the other.", top.place("odds"))
        if working is not None and not odds:
            fix = 'Add odds = "take" or odds = "lay", or remove this line.'
            raise InputError("this needs odds behind the bet.", top.place("odds_working"), fix)
        return {
            "odds": odds,
            "odds_working": odds == "lay" if working is None else working,
            "made": top.choice("made", options.MADE.choices) or options.MADE.default,
        }

    def table(self, values: Values, keys: Keys) -> CrapsTable:
        return CrapsTable(
            options.RULES.value(values),
            options.read_dice(values),
            options.POINT.value(values),
            options.ODDS.value(values),
        )

    def tally(
        self,
        table: CrapsTable,
        questions: Sequence[Node],
        until: Settlement | None,
        progress: Progress,
    ) -> Tally:
        if until is None:
            return _one_roll(table, questions)
        from houseedge.games.craps.tally import tally  # loads FLINT

        solution = tally(until.wager, until.settles, questions, table, progress)
        return Tally(solution.chances, None, solution.mean_rounds)

    def setting(self, table: CrapsTable, wager: Wager) -> str:
        is_on_any_point = wager.keys["made"] == "point" and not table.point
        return f"{table.setting} · made with a point on" if is_on_any_point else table.setting

    def added_stake(
        self, table: CrapsTable, settlement: Settlement, progress: Progress
    ) -> AddedStake | None:
        from houseedge.games.craps.tally import with_odds

        backed = table.odds and with_odds(settlement, table, table.odds, progress)
        return AddedStake(backed.rows, backed.mean_staked) if backed else None

    @Capability
    @staticmethod
    def recorded() -> RoundsLog:
        from houseedge.games.craps.recorded import CrapsLog

        return CrapsLog()

    @Capability
    @staticmethod
    def flow() -> Flow:
        from houseedge.games.craps.flow import CrapsFlow

        return CrapsFlow()

    @Capability
    @staticmethod
    def simulator() -> type[Simulator[Any]]:
        from houseedge.games.craps.simulator import CrapsSimulator

        return CrapsSimulator

    @Capability
    @staticmethod
    def working() -> Working:
        from houseedge.games.craps.working import CrapsWorking

        return CrapsWorking()

    @Capability
    @staticmethod
    def board() -> Boards:
        from houseedge.games.craps.board import BOARD

        return BOARD

    @Capability
    @staticmethod
    def phrases() -> Phrases:
        from houseedge.games.craps.phrases import PHRASES

        return PHRASES

    @Capability
    @staticmethod
    def sheets() -> type[Sheets[Any]]:
        from houseedge.games.craps.sheets import CrapsSheets

        return CrapsSheets

    @Capability
    @staticmethod
    def dealer() -> type[Dealer]:
        from houseedge.games.craps.deal import CrapsDealer

        return CrapsDealer

    @Capability
    @staticmethod
    def words() -> type[Words[Any]]:
        from houseedge.games.craps.report import CrapsWords

        return CrapsWords


def _one_roll(table: CrapsTable, questions: Sequence[Node]) -> Tally:
    from houseedge.games.craps.one_roll import cells

    ways: Counter[Answers] = Counter()
    for cell in cells(questions, table):
        ways[cell.answers] += cell.ways
    total = table.dice.total_ways
    chances = {answers: Fraction(n, total) for answers, n in ways.items() if n}
    return Tally(chances, total if table.dice.is_fair else None)
