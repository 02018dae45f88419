"""The request for the worth of a sight, and its run."""

from dataclasses import dataclass

from houseedge.analysis.bet import Bet, many_bets
from houseedge.analysis.peek import Peek, peek
from houseedge.errors import InputError, Place
from houseedge.options import group, option, switch, texts
from houseedge.progress import Progress
from houseedge.studies.peek.view import peek_view
from houseedge.studies.study import Study


@dataclass(frozen=True)
class PeekRequest:
    """The bets to choose from, and what is known before the choice."""

    bets: list[Bet] = group(many_bets(compared=False))
    sees: tuple[str, ...] = option(
        None,
        texts,
        "A value or a test that the player learns before the bet. May be repeated.",
        label="The player sees",
        metavar="EXPRESSION",
        example="p1.value",
        repeats=True,
        required=True,
    )
    must_bet: bool = option(False, switch, "The player may not sit out.", label="Must bet")

    def __post_init__(self) -> None:
        if not self.sees:
            raise InputError("this list is empty. Say what is seen.", Place.option("sees"))


def run(request: PeekRequest, progress: Progress) -> Peek:
    """The best play on what is seen."""
    return peek(request.bets, request.sees, request.must_bet, progress)


STUDY = Study(PeekRequest, run, lambda _, found: peek_view(found), has_charts=True)
