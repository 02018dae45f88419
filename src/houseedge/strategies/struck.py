"""Random multipliers for several bets on one round, which all share the items that are struck."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from houseedge.errors import InputError
from houseedge.games.flow import Event
from houseedge.strategies.model import Spot
from houseedge.wager import logic
from houseedge.wager.logic import FALSE, Node
from houseedge.wager.multiplier import MultipliedBy, Strikes


def multiplier_of(listed: MultipliedBy) -> Node:
    """The key under which an event has this list's multiplier."""
    return logic.fact(f"multiplier {hash(listed.items)}", 1, logic.MAX_VALUE)


class SharedMultiplier:
    """Splits the events of a round by the multipliers of all the bets together."""

    def __init__(self, spots: Sequence[Spot]) -> None:
        multiplied = [spot for spot in spots if spot.wager.multiplier]
        wins: dict[Node, Node] = defaultdict(lambda: FALSE)  # where each list multiplies a win
        lists: dict[Node, MultipliedBy] = {}
        for spot in multiplied:
            if spot.wager.multiplier != multiplied[0].wager.multiplier:
                cause = (
                    "bets on one round share what is struck, so they need the same [multiplier]."
                )
                raise InputError(cause, spot.place)
            if not spot.is_removable:
                cause = "here a bet with a multiplier cannot use times, streak or first."
                raise InputError(cause, spot.place)
            for outcome in spot.wager.outcomes:
                if outcome.multiplied_by:
                    key = multiplier_of(outcome.multiplied_by)
                    lists[key] = outcome.multiplied_by
                    wins[key] = logic.any_of(wins[key], outcome.when.test)
        # A list counts as empty where it multiplies nothing, which leaves far fewer events.
        self._lists = {key: _only_where(wins[key], each) for key, each in lists.items()}
        multiplier = multiplied[0].wager.multiplier if lists else None
        self._strikes = multiplier and Strikes(multiplier, [*self._lists.values()])
        self.questions = self._strikes.questions if self._strikes else ()

    def split(self, events: list[Event], asked: Sequence[Node]) -> list[Event]:
        """The events with the answers to `asked`, and with each list's multiplier."""
        if not self._strikes:
            return events
        chances: dict[tuple[int, tuple[int, ...]], Fraction] = defaultdict(Fraction)
        for event in events:
            pattern = [event.answers[question] for question in self.questions]
            answers = [event.answers[question] for question in asked]
            for times, share in self._strikes.chances(pattern, [*self._lists.values()]).items():
                chances[event.next_phase, (*answers, *times)] += event.chance * share
        keys = [*asked, *self._lists]
        return [
            Event(chance, phase, dict(zip(keys, answers, strict=True)))
            for (phase, answers), chance in chances.items()
        ]


def _only_where(test: Node, listed: MultipliedBy) -> MultipliedBy:
    items = (each._replace(present=logic.all_of(test, each.present)) for each in listed.items)
    return listed._replace(items=tuple(items))
