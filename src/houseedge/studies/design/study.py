"""The request for pay tables, its run, and the wager file that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from houseedge.analysis.bet import Bet, one_bet
from houseedge.cards.shoe import MAX_CARDS
from houseedge.counting.limits import CUT, MAX_SHOES, MIN_SHOES
from houseedge.display.result import Results
from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.games.registry import read_wager
from houseedge.options import (
    SEED,
    Group,
    Option,
    Values,
    file_name,
    group,
    one_of,
    option,
    switch,
    text,
    texts,
    whole,
)
from houseedge.paytables.criteria import (
    MAX_TABLES,
    SORTS,
    Criteria,
    ShoeSample,
    read_edges,
    read_pay,
    read_step,
    read_units,
)
from houseedge.paytables.tables import Design, design
from houseedge.progress import Progress
from houseedge.studies.design.view import DesignResult, design_view
from houseedge.studies.design.wording import no_fit
from houseedge.studies.study import Study
from houseedge.wager.model import Wager
from houseedge.wager.pays import Pay
from houseedge.wager.rewrite import rewritten, with_new_paytable

_SAVE_AS = Place.option("save_as")
_DEALING = (
    Option("shoes", whole(MIN_SHOES, MAX_SHOES), 5000, "Shoes to score a counter on."),
    Option(
        "cut",
        whole(0, MAX_CARDS),
        CUT,
        "Cards behind the cut card, for a counter.",
        "Cards behind the cut",
    ),
    SEED,
)
_COUNTER = Option(
    "counter", switch, False, "Add what perfect play wins from each table.", "Show a counter's win"
)
_MAX_COUNTER = Option(
    "max_counter",
    read_units,
    help="The most that perfect play may win, in units for each 100 hands.",
    label="Most a counter wins",
    metavar="UNITS",
    blank="no limit",
    example="0.2",
)


def _shoes(values: Values) -> ShoeSample | None:
    """The shoes to score a counter on, if any option asks about a counter."""
    is_sorted = str(values.get("sort")).strip().lower() == "counter"
    if _COUNTER.value(values) or is_sorted or _MAX_COUNTER.is_given(values):
        return ShoeSample(*(each.value(values) for each in _DEALING))
    for each in _DEALING:
        if each.value(values) != each.default:
            raise InputError("this is for a counter's win.", each.place, "Add $counter.")
    return None


@dataclass(frozen=True)
class DesignRequest:
    """A draft at its table, and what is asked of its pays."""

    bet: Bet = group(one_bet())
    edge: tuple[Fraction, Fraction] = option(
        None,
        read_edges,
        "The house edge wanted, in percent.",
        label="House edge, %",
        metavar="LOW..HIGH",
        example="4..6",
        accepts="Number | Sequence[Number]",
        required=True,
    )
    max_pay: Fraction | None = option(
        None, read_pay, "The most that any result may pay.", label="Highest pay", blank="no limit"
    )
    step: Fraction | None = option(
        None, read_step, "Try every multiple of N.", label="Pays in steps of", blank="round numbers"
    )
    sort: str = option(
        "change",
        one_of(SORTS, "an order"),
        "change, variance or counter (least first), or top-prize (largest first).",
        label="Best is",
        metavar="ORDER",
        choices={
            "change": "Least change",
            "variance": "Lowest risk",
            "top-prize": "Top prize",
            "counter": "Least countable",
        },
    )
    keep: tuple[str, ...] = option(
        (),
        texts,
        "An outcome whose pay stays. May be repeated.",
        label="Keep the pay of",
        metavar="NAME",
        repeats=True,
    )
    shoes: ShoeSample | None = group(Group(lambda: [_COUNTER, *_DEALING], _shoes))
    max_counter: Fraction | None = group(_MAX_COUNTER)
    limit: int = option(10, whole(1, MAX_TABLES), "How many tables to list.")
    output: Path | None = option(
        None, file_name, "Write the best table as a wager file.", metavar="FILE"
    )
    save_as: str | None = option(
        None, text, "In that file, add it as a new pay table of this name.", metavar="NAME"
    )


def run(request: DesignRequest, progress: Progress) -> Design:
    """Search for the best pay tables."""
    if request.shoes:
        request.bet.game.counting.load(request.bet.wager.place)
    if request.save_as is not None:
        if not request.output:
            raise InputError("there is no file to save it in.", _SAVE_AS, "Add $output.")
        _with_pays(request, [each.felt for each in request.bet.wager.outcomes])  # checks the name
    criteria = Criteria(
        *request.edge,
        request.max_pay,
        request.keep,
        request.sort,
        request.limit,
        request.step,
        request.shoes,
        request.max_counter,
    )
    return design(request.bet, criteria, progress)


def view(request: DesignRequest, found: Design) -> View:
    """The tables, with a warning if the wager file is named as if it were the list."""
    shown = design_view(found)
    if not request.output or request.output.suffix.lower() not in (".json", ".csv", ".md"):
        return shown
    warning = "the output is the best table as a wager file, and not the list of tables."
    return shown._replace(warnings=[warning, *shown.warnings])


def best_file(request: DesignRequest, found: Design) -> bytes:
    """The draft's file, with the best table's pays."""
    if not found.tables:
        raise InputError(f"nothing was written. {no_fit(found)}", Place(str(request.output)))
    return _with_pays(request, found.tables[0].pays).text.encode()


def _with_pays(request: DesignRequest, pays: Sequence[Pay]) -> Wager:
    if request.save_as is None:
        return rewritten(request.bet.wager, pays, read_wager)
    try:
        return with_new_paytable(request.bet.wager, request.save_as, pays, read_wager)
    except InputError as error:
        raise InputError(error.cause, _SAVE_AS, error.fix) from None


STUDY = Study(
    DesignRequest,
    run,
    view,
    Results[DesignResult],
    has_charts=True,
    product=best_file,
    saved_by="tables",
)
