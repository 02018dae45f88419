"""What an export starts from, and what it ends with."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import PurePath
from typing import NamedTuple

from houseedge.analysis.analysis import Analysis, analyze
from houseedge.analysis.bet import Bet
from houseedge.analysis.shared_tally import shared_tallies
from houseedge.errors import LimitError, Notice
from houseedge.files.reading import current_readings
from houseedge.progress import Progress
from houseedge.wager.pricing import with_paytable

MAX_WAGERS = 200
MIN_TRIALS, MAX_TRIALS = 1_000, 100_000_000
MAX_ROWS = 5_000  # of one wager's table


class Analyzed(NamedTuple):
    """A bet, with the exact analysis that the export must reproduce."""

    bet: Bet
    analysis: Analysis

    @property
    def setting(self) -> str:
        """All that the figures assume, with the pay table if there are several."""
        wager = self.bet.wager
        is_unsaid = len(wager.paytables) > 1 and not wager.is_chosen
        return (
            f"{self.analysis.setting} · pay table {wager.paytable}"
            if is_unsaid
            else self.analysis.setting
        )

    @property
    def mean_rounds(self) -> Fraction | None:
        """How long a bet lasts, if it can stay up."""
        return self.analysis.mean_rolls or self.analysis.mean_hands


Rack = Sequence[Analyzed]  # a wager under each of its pay tables, the chosen one first


class Credits(NamedTuple):
    """Who made a document, for whom, when and in which revision, as far as it says."""

    author: str = ""
    client: str = ""
    date: str = ""
    revision: str = ""

    @property
    def lines(self) -> list[tuple[str, str]]:
        """Each that is given, after its label."""
        labelled = zip(("Prepared by", "Prepared for", "Date", "Revision"), self, strict=True)
        return [(label, words) for label, words in labelled if words]


NO_CREDITS = Credits()


class Exported(NamedTuple):
    """A finished file."""

    content: bytes
    warnings: tuple[str, ...] = ()


def racks(bets: Sequence[Bet], progress: Progress) -> list[Rack]:
    """Each bet under all its pay tables."""
    if len(bets) > MAX_WAGERS:
        raise LimitError(f"one export holds at most {MAX_WAGERS} wagers. Name fewer.")
    return [analyzed([bet, *_other_paytables(bet)], progress) for bet in bets]


def _other_paytables(bet: Bet) -> list[Bet]:
    names = (name for name in bet.wager.paytables if name != bet.wager.paytable)
    return [bet._replace(wager=with_paytable(bet.wager, name)) for name in names]


def in_file_order(rack: Rack) -> Rack:
    """The pay tables as the wager's file lists them."""
    names = rack[0].bet.wager.paytables
    return sorted(rack, key=lambda each: names.index(each.bet.wager.paytable)) if names else rack


def analyzed(bets: Sequence[Bet], progress: Progress) -> list[Analyzed]:
    """Each bet with its analysis, or a refusal of more rows than a document holds."""
    found = []
    for bet, tally in zip(bets, shared_tallies(bets, progress), strict=True):
        analysis = analyze(bet, progress, tally)
        is_grouped = analysis.outcomes[0].combination is None
        if is_grouped or len(analysis.outcomes) > MAX_ROWS:
            many = "too many" if is_grouped else f"{len(analysis.outcomes):,}"
            raise LimitError(
                f"its outcomes occur in {many} combinations, and an export "
                f"holds at most {MAX_ROWS:,}. Join some outcomes.",
                bet.wager.place,
            )
        found.append(Analyzed(bet, analysis))
    return found


def placeless(warning: str) -> str:
    """A warning for a document's reader, without its place, which is on the author's machine."""
    return f"Warning: {warning.cause if isinstance(warning, Notice) else warning}"


def files_read() -> list[str]:
    """What was read from each table file, without its folder, which is on the author's machine."""
    done = (each._replace(file=PurePath(each.file).name) for each in current_readings().done)
    return list(dict.fromkeys(map(str, done)))
