"""What every game gives the studies, and the capabilities that only some games have."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from houseedge.errors import InputError, Place
from houseedge.files.toml import Section
from houseedge.games.flow import Flow
from houseedge.games.tally import AddedStake, AnyTable, Keys, Tally
from houseedge.options import Option, Values
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Settlement
from houseedge.wager.vocabulary import Vocabulary

if TYPE_CHECKING:
    from houseedge.cards.card import Card
    from houseedge.cards.dealing import Counting
    from houseedge.display.view import View
    from houseedge.games.board import Boards
    from houseedge.games.deal import Dealer
    from houseedge.games.phrases import Phrases
    from houseedge.games.recorded import RoundsLog
    from houseedge.games.report import Words
    from houseedge.games.sheets.game_sheets import Sheets
    from houseedge.games.simulation.simulator import Simulator
    from houseedge.games.working import Working

    HandPlayer = Callable[[Sequence[Card], Any, bool], View]  # cards, table, whether to explain
    HandLister = Callable[[Any, Progress], bytes]  # every hand at a table, as CSV

Code = TypeVar("Code")


class Capability(Generic[Code]):
    """Something that a game can do. It decorates a function that imports the code for it.

    Every command loads every game, so the code is imported only when it is used.
    """

    def __init__(self, loader: Callable[[], Code]) -> None:
        self._loader = loader

    def __bool__(self) -> bool:
        return True

    def load(self, place: Place | None = None) -> Code:
        """The game's code for it. A game that lacks it refuses, at this place in the input."""
        return self._loader()


class Lacking(Capability[Code]):
    """A capability that a game does not have, with the reason to give when it is asked for."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def __get__(self, game: Game[Any], owner: type) -> Lacking[Code]:
        return self if game is None else Lacking(self._reason.format(game=game))

    def __bool__(self) -> bool:
        return False

    def load(self, place: Place | None = None) -> Code:
        raise InputError(self._reason, place)


class Game(ABC, Generic[AnyTable]):
    """A game is asked for the values of some conditions, and answers with their chances."""

    name: str
    round: str  # what is dealt or thrown once, such as "hand"
    is_seen_by_all = False  # every player at the table bets on the same round
    table_options: tuple[Option, ...] = ()
    wager_keys: tuple[Option, ...] = ()
    key_options: tuple[Option, ...] = ()  # the keys that become options where there is no file

    counting: Capability[Counting] = Lacking(
        "{game.name} has no memory: past {game.round}s do not change the next, "
        "so its wagers cannot be counted."
    )
    simulator: Capability[type[Simulator[Any]]] = Lacking("{game.name} has no simulator.")
    working: Capability[Working] = Lacking("{game.name} has no working to show.")
    hand: Capability[HandPlayer] = Lacking("{game.name} has no hands.")
    hands_csv: Capability[HandLister] = Lacking("{game.name} has no hands.")
    board: Capability[Boards] = Lacking("{game.name} has no board.")
    dealer: Capability[type[Dealer]] = Lacking("{game.name} cannot be played out by hand.")
    recorded: Capability[RoundsLog] = Lacking("the rounds of {game.name} are not read from a log.")
    phrases: Capability[Phrases] = Lacking("{game.name} has no menus.")

    # These three have a general form, which serves any game that has none of its own.
    flow: Capability[Flow] = Capability(Flow)

    @Capability
    @staticmethod
    def sheets() -> type[Sheets[Any]]:
        from houseedge.games.sheets.game_sheets import Sheets

        return Sheets

    @Capability
    @staticmethod
    def words() -> type[Words[Any]]:
        from houseedge.games.report import Words

        return Words

    @abstractmethod
    def vocabulary(self, keys: Keys) -> Vocabulary:
        """The names that the conditions of a wager with these keys may use."""

    @abstractmethod
    def table(self, values: Values, keys: Keys) -> AnyTable:
        """The table that the options set, for a wager with these keys."""

    @abstractmethod
    def tally(
        self,
        table: AnyTable,
        questions: Sequence[Node],
        until: Settlement | None,
        progress: Progress,
    ) -> Tally:
        """The answers on the round that settles a bet or, with no bet, on the next round."""

    def read_keys(self, top: Section) -> Keys:
        """The values of its own keys in a wager's file."""
        return {
            key.name: key.read(top.values[key.name], top.place(key.name))
            for key in self.wager_keys
            if key.name in top
        }

    def stays_up(self, keys: Keys) -> bool:
        """Whether a wager with these keys stays up after a round on which nothing matches."""
        return False

    def bare_keys(self, values: Values) -> Keys:
        """The keys that options give, for a question that has no wager file."""
        return {key.name: key.value(values) for key in self.key_options}

    def tables(self, values: Values, keys: Keys) -> list[AnyTable]:
        """One table for each value, where an option lists several to compare."""
        return [self.table(values, keys)]

    def played_by(self, table: AnyTable, bet: Settlement, known: Sequence[Node] = ()) -> AnyTable:
        """The table where any choices follow this bet's pays, and what is known before it."""
        return table

    def setting(self, table: AnyTable, wager: Wager) -> str:
        """The table in a few words, with whatever else this wager's figures assume."""
        return table.setting

    def added_stake(
        self, table: AnyTable, settlement: Settlement, progress: Progress
    ) -> AddedStake | None:
        """The results with all that is staked, if more money goes behind the bet here."""
        return None


Needs = Callable[[Game[Any]], Capability[Any]]  # picks the capability that a study needs


def has_shoe(game: Game[Any]) -> Capability[Counting]:
    """What every study of card counting needs of a game."""
    return game.counting
