"""Baccarat as the studies see it: a bet is settled on one hand, unless it spans several."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from houseedge.cards.shoe_options import DECKS, REMOVE, SHOE, only, shoes
from houseedge.errors import InputError, about
from houseedge.files.toml import Section
from houseedge.games.baccarat.rules import NAMED, parse_rules
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.game import Capability, Game
from houseedge.games.house_rules import rules_option
from houseedge.games.tally import Keys, Tally
from houseedge.memory import remembered
from houseedge.options import Option, Values, listed, switch, text, upload
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers, Settlement
from houseedge.wager.vocabulary import Vocabulary

if TYPE_CHECKING:
    from houseedge.cards.dealing import Counting
    from houseedge.games.board import Boards
    from houseedge.games.deal import Dealer
    from houseedge.games.flow import Flow
    from houseedge.games.game import HandLister, HandPlayer
    from houseedge.games.phrases import Phrases
    from houseedge.games.recorded import RoundsLog
    from houseedge.games.report import Words
    from houseedge.games.sheets.game_sheets import Sheets
    from houseedge.games.simulation.simulator import Simulator
    from houseedge.games.working import Working

_DECKS = 8
_RULES = rules_option("baccarat", NAMED, parse_rules)
_PLAYED = Option(
    "played",
    lambda typed, place: [upload(log, place) for log in listed(typed)],
    help="a log of hands whose cards are out.",
    label="Hands played",
    metavar="FILE",
    repeats=True,
    file="log",
)
_REPLACE = Option(
    "replace",
    switch,
    False,
    "for a wager over several hands, deal each from the full shoe.",
    "Each hand from the full shoe",
    with_key="spans",
)
_SPANS = Option(
    "spans", text, label="The bet lasts", blank="one hand", choices={"hands": "Several hands"}
)
_REPLACE_KEY = Option(
    "replace",
    switch,
    label="Over several hands, cards",
    blank="stay out",
    choices={"true": "Go back"},
)


class Baccarat(Game[BaccaratTable]):
    """Punto banco, from any shoe and under any drawing rules."""

    name, round = "baccarat", "hand"
    is_seen_by_all = True
    table_options = (DECKS._replace(default=_DECKS), SHOE, REMOVE, _PLAYED, _RULES, _REPLACE)
    wager_keys = (_SPANS, _REPLACE_KEY)

    def vocabulary(self, keys: Keys) -> Vocabulary:
        from houseedge.games.baccarat.vocabulary import SPANNING, VOCABULARY

        return SPANNING if "spans" in keys else VOCABULARY

    def stays_up(self, keys: Keys) -> bool:
        return "spans" in keys

    def read_keys(self, top: Section) -> Keys:
        spans, replace = top.choice("spans", _SPANS.choices), top.flag("replace")
        if replace is not None and not spans:
            fix = 'Add spans = "hands", or remove this line.'
            raise InputError("this is for a bet on several hands.", top.place("replace"), fix)
        return {"spans": spans, "replace": bool(replace)} if spans else {}

    def tables(self, values: Values, keys: Keys) -> list[BaccaratTable]:
        rules, out, spans = _RULES.value(values), [], "spans" in keys
        replace = _REPLACE.value(values) or keys.get("replace", False)
        if replace and not spans:
            cause = 'this is for a wager with spans = "hands". Leave it out.'
            raise InputError(cause, _REPLACE.place)
        for log in _PLAYED.value(values) or ():
            from houseedge.games.baccarat.hand_log import parse_played

            out += parse_played(log.content, log.origin, rules)
        with about(_PLAYED.place if out else SHOE.place):
            left = shoes(values, _DECKS, 6, out)
        return [BaccaratTable(shoe, rules, spans, replace) for shoe in left]

    def table(self, values: Values, keys: Keys) -> BaccaratTable:
        return only(self.tables(values, keys))

    def tally(
        self,
        table: BaccaratTable,
        questions: Sequence[Node],
        until: Settlement | None,
        progress: Progress,
    ) -> Tally:
        if until and table.spans:
            from houseedge.games.baccarat.spans import solved  # loads FLINT

            asked = until.settles, tuple(questions), table
            solution = solved(*asked, wager=until.wager, progress=progress)
            return Tally(solution.chances, None, solution.mean_rounds)
        total, found = table.shoe.total_ways, ways(tuple(questions), table, progress=progress)
        return Tally({each: Fraction(n, total) for each, n in found.items()}, table.total_ways)

    @Capability
    @staticmethod
    def counting() -> Counting:
        from houseedge.games.baccarat.payoffs import BaccaratCounting

        return BaccaratCounting()

    @Capability
    @staticmethod
    def recorded() -> RoundsLog:
        from houseedge.games.baccarat.recorded import BaccaratLog

        return BaccaratLog()

    @Capability
    @staticmethod
    def flow() -> Flow:
        from houseedge.games.baccarat.flow import BaccaratFlow

        return BaccaratFlow()

    @Capability
    @staticmethod
    def simulator() -> type[Simulator[Any]]:
        from houseedge.games.baccarat.simulator import BaccaratSimulator

        return BaccaratSimulator

    @Capability
    @staticmethod
    def working() -> Working:
        from houseedge.games.baccarat.report import WORKING

        return WORKING

    @Capability
    @staticmethod
    def board() -> Boards:
        from houseedge.games.baccarat.board import TotalsMap

        return TotalsMap(Baccarat())

    @Capability
    @staticmethod
    def phrases() -> Phrases:
        from houseedge.games.baccarat.phrases import PHRASES

        return PHRASES

    @Capability
    @staticmethod
    def sheets() -> type[Sheets[Any]]:
        from houseedge.games.baccarat.sheets import BaccaratSheets

        return BaccaratSheets

    @Capability
    @staticmethod
    def words() -> type[Words[Any]]:
        from houseedge.games.baccarat.report import BaccaratWords

        return BaccaratWords

    @Capability
    @staticmethod
    def dealer() -> type[Dealer]:
        from houseedge.games.baccarat.deal import BaccaratDealer

        return BaccaratDealer

    @Capability
    @staticmethod
    def hand() -> HandPlayer:
        from houseedge.games.baccarat.hand import played_out

        return played_out

    @Capability
    @staticmethod
    def hands_csv() -> HandLister:
        from houseedge.games.baccarat.sheets.hand_table import hands_csv

        return hands_csv


@remembered
def ways(
    questions: tuple[Node, ...], table: BaccaratTable, *, progress: Progress
) -> Mapping[Answers, int]:
    """The ways to deal each set of answers."""
    from houseedge.games.baccarat.tally import tally

    return tally(questions, table.shoe, table.rules, progress)
