"""Plain cards as the studies see them: one deal settles every bet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from houseedge.cards.shoe_options import DECKS, REMOVE, SHOE, only, read_decks, shoes
from houseedge.errors import InputError, Place
from houseedge.files.toml import Section
from houseedge.games.cards.table import MAX_DEAL, CardsTable, steps_of
from houseedge.games.game import Capability, Game
from houseedge.games.tally import Keys, Tally
from houseedge.options import Option, Values, whole
from houseedge.progress import Progress
from houseedge.wager.file import read_defines
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Settlement
from houseedge.wager.vocabulary import Vocabulary

if TYPE_CHECKING:
    from houseedge.cards.dealing import Counting
    from houseedge.games.deal import Dealer
    from houseedge.games.phrases import Phrases
    from houseedge.games.report import Words
    from houseedge.games.sheets.game_sheets import Sheets
    from houseedge.games.simulation.simulator import Simulator
    from houseedge.games.working import Working


def _own_decks(typed: object, place: Place) -> object:
    return only(read_decks(typed, place), place)


DEAL = Option("deal", whole(1, MAX_DEAL), 5, "how many are dealt, 5 by default.", "Cards dealt")
OWN_DECKS = Option("decks", _own_decks, 1, label="Decks", choices=DECKS.choices)
STEP = Option("step", lambda typed, place: typed)  # read with the rest of the file


class Cards(Game[CardsTable]):
    """Dragon Tiger, 21+3, Pair Plus and their like."""

    name, round = "cards", "deal"
    table_options = (DECKS, SHOE, REMOVE)
    wager_keys = (DEAL._replace(required=True, example="3"), OWN_DECKS, STEP)
    key_options = (DEAL,)

    def vocabulary(self, keys: Keys) -> Vocabulary:
        from houseedge.games.cards.vocabulary import vocabulary

        if steps := steps_of(keys):
            return steps.vocabulary
        return vocabulary(keys.get("deal", DEAL.default))

    def read_keys(self, top: Section) -> Keys:
        if "step" in top:
            from houseedge.games.cards.steps.file import read_steps

            if "deal" in top:
                cause = "the steps say what is dealt. Move this line into a [[step]], or remove it."
                raise InputError(cause, top.place("deal"))
            steps = read_steps(top, read_defines(top))
            return {"decks": OWN_DECKS.default, **super().read_keys(top), "step": steps}
        if "deal" not in top:
            cause = "the number of cards is missing. Put a line such as deal = 3 at the top."
            raise InputError(cause, top.place("game"))
        return {"decks": OWN_DECKS.default, **super().read_keys(top)}

    def tables(self, values: Values, keys: Keys) -> list[CardsTable]:
        deal, decks = keys.get("deal", DEAL.default), keys.get("decks", OWN_DECKS.default)
        if steps := steps_of(keys):
            return [
                CardsTable(shoe, min(steps.most_cards, shoe.size), steps)
                for shoe in shoes(values, decks, 1)
            ]
        return [CardsTable(shoe, deal) for shoe in shoes(values, decks, deal)]

    def table(self, values: Values, keys: Keys) -> CardsTable:
        return only(self.tables(values, keys))

    def played_by(
        self, table: CardsTable, bet: Settlement, known: Sequence[Node] = ()
    ) -> CardsTable:
        return replace(table, bettor=bet, known=tuple(known))

    def tally(
        self,
        table: CardsTable,
        questions: Sequence[Node],
        until: Settlement | None,
        progress: Progress,
    ) -> Tally:
        if table.steps:
            from houseedge.games.cards.steps.play import Play

            bettor = table.bettor or until
            play = Play(table.steps, table.shoe, questions, bettor, table.known, progress=progress)
            return Tally(play.chances, table.total_ways, play=play if play.decisions else None)

        from houseedge.games.cards.tally import tally

        found = tally(tuple(questions), table, progress=progress)
        total = table.shoe.deals(table.deal)
        return Tally({each: Fraction(n, total) for each, n in found.items()}, table.total_ways)

    @Capability
    @staticmethod
    def counting() -> Counting:
        from houseedge.games.cards.payoffs import CardsCounting

        return CardsCounting()

    @Capability
    @staticmethod
    def simulator() -> type[Simulator[Any]]:
        from houseedge.games.cards.simulator import CardsSimulator

        return CardsSimulator

    @Capability
    @staticmethod
    def working() -> Working:
        from houseedge.games.cards.report import WORKING

        return WORKING

    @Capability
    @staticmethod
    def sheets() -> type[Sheets[Any]]:
        from houseedge.games.cards.sheets import CardsSheets

        return CardsSheets

    @Capability
    @staticmethod
    def dealer() -> type[Dealer]:
        from houseedge.games.cards.deal import CardsDealer

        return CardsDealer

    @Capability
    @staticmethod
    def phrases() -> Phrases:
        from houseedge.games.cards.phrases import PHRASES

        return PHRASES

    @Capability
    @staticmethod
    def words() -> type[Words[Any]]:
        from houseedge.games.cards.report import CardsWords

        return CardsWords
