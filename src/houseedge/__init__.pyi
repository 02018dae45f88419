# Written by `python -m houseedge.api.stub`, from the studies' declarations. Do not edit.
# mypy: disable-error-code="overload-overlap"
# fmt: off
# ruff: noqa
from typing import overload

from numpy import float64
from numpy.typing import NDArray

from fractions import Fraction
from houseedge.api.functions import Any, Content, File, Literal, Mapping, Number, Sequence, datetime
from houseedge.api.results import Analysis as Analysis
from houseedge.approximate import Estimate as Estimate
from houseedge.display.result import Result as Result
from houseedge.display.result import Results as Results
from houseedge.documents.export.study import ExportResult
from houseedge.errors import HouseEdgeError as HouseEdgeError
from houseedge.studies.audit.result import AuditResult
from houseedge.studies.best.view import GoalResult
from houseedge.studies.best.view import RebateResult
from houseedge.studies.check.view import CheckResult
from houseedge.studies.count.result import CountResult
from houseedge.studies.count.result import DepthResult
from houseedge.studies.design.view import DesignResult
from houseedge.studies.eor.study import EorResult
from houseedge.studies.hand.study import HandResult
from houseedge.studies.peek.study import PeekResult
from houseedge.studies.session.result import SessionResult
from houseedge.studies.show.study import ShowResult
from houseedge.studies.strategy.replay_view import ReplayResult
from houseedge.studies.strategy.view import LongRunResult
from houseedge.studies.table.result import TableResult
from houseedge.studies.wagers.view import ListedStrategy
from houseedge.studies.wagers.view import ListedWager
from houseedge.version import __version__ as __version__

__all__ = [
    'Analysis', 'Estimate', 'HouseEdgeError', 'Result', 'Results', '__version__', 'analyze',
    'chance', 'hand', 'wagers', 'show', 'export', 'eor', 'count', 'design', 'session', 'best',
    'table', 'audit', 'strategy', 'check', 'peek', 'edges',
]

@overload
def analyze(
    wager: Content, *, explain: bool = False, exact: bool = False,
    decks: int | Literal['inf'] | None = None, shoe: Content | None = None,
    remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: Literal['all'], max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | None = None, given: str | Sequence[str] | None = None, plot: File | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> Analysis | Results[Analysis]:
    """A wager's outcomes, ways, probabilities and house edge.

    Several wagers, or a list of decks, end with a side-by-side summary."""
@overload
def analyze(
    wager: Content, *, explain: bool = False, exact: bool = False,
    decks: int | Literal['inf'] | None = None, shoe: Content | None = None,
    remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | None = None, given: str | Sequence[str] | None = None, plot: File | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> Analysis: ...
@overload
def analyze(
    wager: Content, *, explain: bool = False, exact: bool = False,
    decks: int | Literal['inf'] | None = None, shoe: Content | None = None,
    remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: Sequence[int], given: str | Sequence[str] | None = None, plot: File | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> Analysis | Results[Analysis]: ...
@overload
def analyze(
    wager: Content, *, explain: bool = False, exact: bool = False,
    decks: Sequence[int | Literal['inf']], shoe: Content | None = None,
    remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | None = None, given: str | Sequence[str] | None = None, plot: File | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> Analysis | Results[Analysis]: ...
@overload
def analyze(
    wager: Sequence[Content], *, explain: bool = False, exact: bool = False,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[Analysis]: ...

def chance(
    game: str, condition: str, *, given: str | Sequence[str] | None = (),
    before: str | None = None, explain: bool = False,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    faces: Number | None = None, deal: int | None = None,
    columns: str | Mapping[str, str | int] | None = None, format: str | None = None,
    output: File | None = None, force: bool = False,
) -> Fraction:
    """The probability of one condition, on the next hand or roll."""

def hand(
    cards: str | int | Sequence[str | int], *, explain: bool = False,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False, columns: str | Mapping[str, str | int] | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> HandResult:
    """Play four to six baccarat cards out, and count their ways by value."""

@overload
def wagers(
    game: Literal['strategies'], *, paytable: str | int | None = None, sort: str | None = 'id',
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    columns: str | Mapping[str, str | int] | None = None, format: str | None = None,
    output: File | None = None, force: bool = False,
) -> Results[ListedStrategy]:
    """The catalogue of wagers, with their house edges; or of strategies."""
@overload
def wagers(
    game: str | None = None, *, paytable: str | int | None = None, sort: str | None = 'id',
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    columns: str | Mapping[str, str | int] | None = None, format: str | None = None,
    output: File | None = None, force: bool = False,
) -> Results[ListedWager]: ...

@overload
def show(
    wager: Content, *, paytable: Literal['all'],
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> Results[ShowResult]:
    """A wager's or a strategy's file, to copy and edit."""
@overload
def show(
    wager: Content, *, paytable: str | int | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> ShowResult: ...

@overload
def export(
    wager: Content | Sequence[Content] | None = None, output: File | None = None, *,
    summary: bool = False, seed: int | None = None, trials: int | None = None,
    cut: int | None = None, omit: str | Sequence[str] | None = None, author: str | None = '',
    client: str | None = '', date: str | datetime.date | None = '',
    revision: str | int | None = '',
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: Literal['all'], max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    format: str | None = None, force: bool = False,
) -> Results[ExportResult]:
    """A workbook with live formulas, or a report, for a test lab."""
@overload
def export(
    wager: Content | Sequence[Content] | None = None, output: File | None = None, *,
    summary: bool = False, seed: int | None = None, trials: int | None = None,
    cut: int | None = None, omit: str | Sequence[str] | None = None, author: str | None = '',
    client: str | None = '', date: str | datetime.date | None = '',
    revision: str | int | None = '',
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    format: str | None = None, force: bool = False,
) -> ExportResult: ...

@overload
def eor(
    wager: Content, *,
    tags: str | Mapping[Any, Number] | Sequence[int] | Sequence[str | Mapping[Any, Number] | Sequence[int]] | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: Literal['all'], max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[EorResult]:
    """The exact effects of removing each card from the shoe, and count tags that follow them."""
@overload
def eor(
    wager: Content, *,
    tags: str | Mapping[Any, Number] | Sequence[int] | Sequence[str | Mapping[Any, Number] | Sequence[int]] | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> EorResult: ...

@overload
def count(
    wager: Content | Sequence[Content], *, bet: Number | None = None, cut: int | None = 14,
    after_cut: int | None = 1, shoes: int | None = None,
    trigger: Number | Sequence[Number] | None = None,
    tags: str | Mapping[Any, Number] | Sequence[int] | Sequence[str | Mapping[Any, Number] | Sequence[int]] | None = None,
    running: bool = False, perfect: bool = False, calculate: bool = False, depth: int,
    best_tags: bool = False, level: int | None = None,
    ramp: str | Mapping[Any, Number] | Sequence[str | Mapping[Any, Number]] | None = None,
    bankroll: Number | None = None, main_bet: Number | None = None, main: Content | None = None,
    every_hand: bool = False, dealt: bool = False, seed: int | None = 1, jobs: int | None = None,
    scheduler: str | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: Literal['all'], max_payout: Number | None = None, chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[DepthResult]:
    """What a card counter wins on a wager, and what stops it.

    Deals whole shoes, unless it is asked to calculate. Ctrl-C prints the estimate so far. With several
    wagers, give the tags and the trigger or ramp once for all, or once for each in their order."""
@overload
def count(
    wager: Content | Sequence[Content], *, bet: Number | None = None, cut: int | None = 14,
    after_cut: int | None = 1, shoes: int | None = None,
    trigger: Number | Sequence[Number] | None = None,
    tags: str | Mapping[Any, Number] | Sequence[int] | Sequence[str | Mapping[Any, Number] | Sequence[int]] | None = None,
    running: bool = False, perfect: bool = False, calculate: bool = False, depth: int,
    best_tags: bool = False, level: int | None = None,
    ramp: str | Mapping[Any, Number] | Sequence[str | Mapping[Any, Number]] | None = None,
    bankroll: Number | None = None, main_bet: Number | None = None, main: Content | None = None,
    every_hand: bool = False, dealt: bool = False, seed: int | None = 1, jobs: int | None = None,
    scheduler: str | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> DepthResult: ...
@overload
def count(
    wager: Content | Sequence[Content], *, bet: Number | None = None, cut: int | None = 14,
    after_cut: int | None = 1, shoes: int | None = None,
    trigger: Number | Sequence[Number] | None = None,
    tags: str | Mapping[Any, Number] | Sequence[int] | Sequence[str | Mapping[Any, Number] | Sequence[int]] | None = None,
    running: bool = False, perfect: bool = False, calculate: bool = False, depth: None = None,
    best_tags: bool = False, level: int | None = None,
    ramp: str | Mapping[Any, Number] | Sequence[str | Mapping[Any, Number]] | None = None,
    bankroll: Number | None = None, main_bet: Number | None = None, main: Content | None = None,
    every_hand: bool = False, dealt: bool = False, seed: int | None = 1, jobs: int | None = None,
    scheduler: str | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: Literal['all'], max_payout: Number | None = None, chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[CountResult]: ...
@overload
def count(
    wager: Content | Sequence[Content], *, bet: Number | None = None, cut: int | None = 14,
    after_cut: int | None = 1, shoes: int | None = None,
    trigger: Number | Sequence[Number] | None = None,
    tags: str | Mapping[Any, Number] | Sequence[int] | Sequence[str | Mapping[Any, Number] | Sequence[int]] | None = None,
    running: bool = False, perfect: bool = False, calculate: bool = False, depth: None = None,
    best_tags: bool = False, level: int | None = None,
    ramp: str | Mapping[Any, Number] | Sequence[str | Mapping[Any, Number]] | None = None,
    bankroll: Number | None = None, main_bet: Number | None = None, main: Content | None = None,
    every_hand: bool = False, dealt: bool = False, seed: int | None = 1, jobs: int | None = None,
    scheduler: str | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> CountResult: ...

def design(
    wager: Content, *, edge: Number | Sequence[Number], max_pay: Number | None = None,
    step: Number | None = None, sort: str | None = 'change', keep: str | Sequence[str] | None = (),
    counter: bool = False, shoes: int | None = 5000, cut: int | None = 14, seed: int | None = 1,
    max_counter: Number | None = None, limit: int | None = 10, save_as: str | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    output: File | None = None, plot: File | None = None, format: str | None = None,
    tables: File | None = None, force: bool = False,
) -> Results[DesignResult]:
    """Pay tables whose house edge is in a range.

    Prizes keep their order, and equal prizes stay equal. The search is complete: if it finds no
    table, there is none on the ladder, and it shows the nearest on each side. It can also
    score each table by what a card counter would win from it."""

@overload
def session(
    wager: Content | None = None, *, bet: Number | None = 1, bankroll: Number | None = None,
    goal: Number | None = None, bets: int | None = None, rolls: int | None = None,
    shooters: int | None = None, hands: int | None = None, simulate: bool = False,
    sessions: int | None = 100000, seed: int | None = 1, rebate: Number | None = None,
    rebate_from: Number | None = None, result: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: Literal['all'], max_payout: Number | None = None, chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[SessionResult]:
    """What happens to a player's bankroll: the chance of ruin, of a goal and of being ahead.

    For flat bets on a wager, give a goal, a number of bets or both. For strategies, give a goal or a
    number of rolls, shooters or hands. It can also price a rebate, and say whether a result could be
    luck. Nothing is simulated unless you ask."""
@overload
def session(
    wager: Content | None = None, *, bet: Number | None = 1, bankroll: Number | None = None,
    goal: Number | None = None, bets: int | None = None, rolls: int | None = None,
    shooters: int | None = None, hands: int | None = None, simulate: bool = False,
    sessions: int | None = 100000, seed: int | None = 1, rebate: Number | None = None,
    rebate_from: Number | None = None, result: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> SessionResult: ...
@overload
def session(
    wager: Sequence[Content], *, bet: Number | None = 1, bankroll: Number | None = None,
    goal: Number | None = None, bets: int | None = None, rolls: int | None = None,
    shooters: int | None = None, hands: int | None = None, simulate: bool = False,
    sessions: int | None = 100000, seed: int | None = 1, rebate: Number | None = None,
    rebate_from: Number | None = None, result: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[SessionResult]: ...
@overload
def session(
    wager: Content | Sequence[Content] | None = None, *, bet: Number | None = 1,
    bankroll: Number | None = None, goal: Number | None = None, bets: int | None = None,
    rolls: int | None = None, shooters: int | None = None, hands: int | None = None,
    simulate: bool = False, sessions: int | None = 100000, seed: int | None = 1,
    rebate: Number | None = None, rebate_from: Number | None = None, result: Number | None = None,
    log: File | None = None, best: bool = False, max_bet: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Result: ...

@overload
def best(
    wager: Content, *, bet: Number | None = 1, bankroll: Number | None = None,
    goal: Number | None = None, max_bet: Number | None = None, rebate: Number,
    rebate_from: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: Literal['all'], max_payout: Number | None = None, chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[RebateResult]:
    """The best way to play for a goal, or for a rebate on a loss.

    With a goal, it sizes each bet so as to reach the goal most often, and compares that with bold play
    and flat bets. With a rebate, it finds the win and the loss at which a flat bettor should quit."""
@overload
def best(
    wager: Content, *, bet: Number | None = 1, bankroll: Number | None = None,
    goal: Number | None = None, max_bet: Number | None = None, rebate: Number,
    rebate_from: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> RebateResult: ...
@overload
def best(
    wager: Content, *, bet: Number | None = 1, bankroll: Number | None = None,
    goal: Number | None = None, max_bet: Number | None = None, rebate: None = None,
    rebate_from: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: Literal['all'], max_payout: Number | None = None, chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[GoalResult]: ...
@overload
def best(
    wager: Content, *, bet: Number | None = 1, bankroll: Number | None = None,
    goal: Number | None = None, max_bet: Number | None = None, rebate: None = None,
    rebate_from: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> GoalResult: ...

@overload
def table(
    action: Content | tuple[Content, Number] | Sequence[Content | tuple[Content, Number]], *,
    paytable: Literal['all'], hands: int | None = None, rolls: int | None = None,
    hours: Number | None = None, pace: Number | None = None, win: Number | None = None,
    drop: Number | None = None, rolling: Number | None = None, reserve: Number | None = None,
    risk: Number | None = None, limit: str | None = None, periods: int | None = None,
    seed: int | None = 1,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, odds: Number | None = None,
    columns: str | Mapping[str, str | int] | None = None, chip: Number | None = None,
    max_payout: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[TableResult]:
    """What the house will win at a table, how bad a period can be, and what limit it can afford.

    Give the money on each wager in a round, or a strategy file, and a period. All the bets are on the
    same hands or rolls, so they offset or join each other. Every figure is from the house's side."""
@overload
def table(
    action: Content | tuple[Content, Number] | Sequence[Content | tuple[Content, Number]], *,
    paytable: str | int | None = None, hands: int | None = None, rolls: int | None = None,
    hours: Number | None = None, pace: Number | None = None, win: Number | None = None,
    drop: Number | None = None, rolling: Number | None = None, reserve: Number | None = None,
    risk: Number | None = None, limit: str | None = None, periods: int | None = None,
    seed: int | None = 1,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, odds: Number | None = None,
    columns: str | Mapping[str, str | int] | None = None, chip: Number | None = None,
    max_payout: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> TableResult: ...

@overload
def audit(
    log: File, wager: Content | Sequence[Content] | None = None, *, result: Number | None = None,
    rebate: Number | None = None, rebate_from: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: Literal['all'], max_payout: Number | None = None, chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[AuditResult]:
    """Whether recorded play was luck, skill or error.

    It reads a log with a row for each bet, from any number of shoes and patrons. It gives the chance of
    each patron's result, tests whether his bets follow the cards as a counter's do, and lists every
    wrong draw, winner or pay. A summary of the bets, with no hands, is enough for luck alone."""
@overload
def audit(
    log: File, wager: Content | Sequence[Content] | None = None, *, result: Number | None = None,
    rebate: Number | None = None, rebate_from: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> AuditResult: ...

@overload
def strategy(
    strategy: Content, *, replay: File | Sequence[object], bankroll: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None,
    columns: str | Mapping[str, str | int] | None = None, chip: Number | None = None,
    max_payout: Number | None = None, plot: File | None = None, format: str | None = None,
    output: File | None = None, force: bool = False,
) -> ReplayResult:
    """A whole way of betting: its loss in the long run, or a replay of it."""
@overload
def strategy(
    strategy: Sequence[Content], *, replay: File | Sequence[object],
    bankroll: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None,
    columns: str | Mapping[str, str | int] | None = None, chip: Number | None = None,
    max_payout: Number | None = None, plot: File | None = None, format: str | None = None,
    output: File | None = None, force: bool = False,
) -> Results[ReplayResult]: ...
@overload
def strategy(
    strategy: Content, *, replay: None = None, bankroll: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None,
    columns: str | Mapping[str, str | int] | None = None, chip: Number | None = None,
    max_payout: Number | None = None, plot: File | None = None, format: str | None = None,
    output: File | None = None, force: bool = False,
) -> LongRunResult: ...
@overload
def strategy(
    strategy: Sequence[Content], *, replay: None = None, bankroll: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None,
    columns: str | Mapping[str, str | int] | None = None, chip: Number | None = None,
    max_payout: Number | None = None, plot: File | None = None, format: str | None = None,
    output: File | None = None, force: bool = False,
) -> Results[LongRunResult]: ...

@overload
def check(
    wager: Content, claim: File | None = None, *, edge: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: Literal['all'], max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> Results[CheckResult]:
    """Someone's analysis beside the exact one, and why they differ."""
@overload
def check(
    wager: Content, claim: File | None = None, *, edge: Number | None = None,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    format: str | None = None, output: File | None = None, force: bool = False,
) -> CheckResult: ...

@overload
def peek(
    wager: Content | Sequence[Content], *, sees: str | Sequence[str], must_bet: bool = False,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: Literal['all'], max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> Results[PeekResult]:
    """The worth of seeing a card, or anything else, before the bet."""
@overload
def peek(
    wager: Content | Sequence[Content], *, sees: str | Sequence[str], must_bet: bool = False,
    decks: int | Literal['inf'] | Sequence[int | Literal['inf']] | None = None,
    shoe: Content | None = None, remove: str | int | Sequence[str | int] | None = None,
    played: File | Sequence[File] | None = None, rules: Content | None = None,
    replace: bool = False,
    dice: Number | Sequence[Number] | Sequence[Number | Sequence[Number]] | None = None,
    sevens: Number | None = None, totals: File | None = None, point: int | None = None,
    odds: Number | None = None, columns: str | Mapping[str, str | int] | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None, given: str | Sequence[str] | None = None,
    plot: File | None = None, format: str | None = None, output: File | None = None,
    force: bool = False,
) -> PeekResult: ...

def edges(
    wager: Content, shoes: object, *, rules: Content | None = None,
    pays: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    bet: Number | None = None, paytable: str | int | None = None, max_payout: Number | None = None,
    chip: Number | None = None,
    meter: Number | Mapping[str, Number] | Sequence[Number | Mapping[str, Number]] | None = None,
    players: int | Sequence[int] | None = None,
) -> NDArray[float64]:
    """A wager's house edge on each of n shoes, in floating point.

    Each is within 1e-12 of the exact edge, or that share of it where the edge is beyond ±1."""
