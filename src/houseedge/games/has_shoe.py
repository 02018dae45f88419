"""The capability to be counted: the game is dealt from a shoe, which is its table's `shoe`."""

from typing import TYPE_CHECKING, Any, Protocol

from houseedge.games.game import Capability

if TYPE_CHECKING:
    from houseedge.cards.dealing import Dealing


class HasShoe(Protocol):
    """What a count needs to know of a game."""

    main_wager: str | None  # the catalogue id of the bet that a side bet usually needs

    def dealing(self, table: Any) -> "Dealing":
        """How a round is dealt here."""


HAS_SHOE = Capability[HasShoe](
    "payoffs:COUNTING",
    "{game} has no memory: past {round}s do not change the next, so its wagers cannot be counted.",
)
