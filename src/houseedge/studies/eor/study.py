"""The request for effects of removal, and its run."""

from dataclasses import dataclass

from houseedge.analysis.bet import Bet, one_bet
from houseedge.counting.effects import Effects, effects_of_removal
from houseedge.counting.tags import TAGS, Tags
from houseedge.games.game import has_shoe
from houseedge.options import group
from houseedge.progress import Progress
from houseedge.studies.eor.view import effects_view
from houseedge.studies.study import Study


@dataclass(frozen=True)
class EorRequest:
    """A bet, and the tags to judge."""

    bet: Bet = group(one_bet(has_shoe))
    tags: Tags | None = group(TAGS)


def run(request: EorRequest, progress: Progress) -> Effects:
    """The effects on the table's shoe."""
    return effects_of_removal(request.bet, request.tags, progress)


STUDY = Study(EorRequest, run, lambda _, found: effects_view(found), has_shoe, has_charts=True)
