"""The request for a wager's file, and its view."""

from collections.abc import Sequence
from dataclasses import dataclass

from houseedge.analysis.bet import WAGER
from houseedge.analysis.sale_options import PAYS, PAYTABLE, with_pays
from houseedge.display.blocks import Cell, Listing
from houseedge.display.result import Result
from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.games.registry import read_wager
from houseedge.options import Upload, group, upload
from houseedge.progress import Progress
from houseedge.strategies.kind import is_strategy
from houseedge.studies.study import Study
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.paytable_keys import ALL
from houseedge.wager.pricing import with_paytable
from houseedge.wager.rewrite import alone


def _file(typed: object, place: Place) -> Wager | Upload:
    file = upload(typed, place)
    return file if is_strategy(file) else read_wager(*file)


@dataclass(frozen=True)
class ShowRequest:
    """The wager, and any other pays to write into it."""

    wager: Wager | Upload = group(WAGER._replace(read=_file))  # a strategy stays a file
    paytable: str | None = group(
        PAYTABLE._replace(help="Only this pay table, as a file of its own.")
    )
    pays: object = group(PAYS)


def run(request: ShowRequest, progress: Progress) -> Wager | Upload:
    """The wager with those pays. The file as it stands holds all its pay tables."""
    wager = request.wager
    if isinstance(wager, Upload):
        for option in (
            each for each in (PAYTABLE, PAYS) if getattr(request, each.name) is not None
        ):
            raise InputError("this is for a wager, not a strategy. Leave it out.", option.place)
        return wager
    if request.paytable not in (None, ALL):
        wager = alone(with_paytable(wager, str(request.paytable), PAYTABLE.place), read_wager)
    if request.pays is None:
        return wager
    if request.paytable == ALL and wager.paytables:
        raise InputError("these are for one pay table.", PAYS.place, "Name it with $paytable.")
    return with_pays(wager, request.pays)


class ShowResult(Result):
    """A wager's or a strategy's file. It prints as its text."""

    wager: str | None = None  # its name, if it is a wager
    strategy: str | None = None  # its name, if it is a strategy
    game: str
    paytables: Sequence[str] = ()
    text: str


def view(request: ShowRequest, wager: Wager | Upload) -> View:
    """The text for people and for JSON, and the outcomes as a table."""
    if isinstance(wager, Upload):
        return _strategy_view(wager)
    rows = [(wager.full_name(each), each.when.text, _pay(each)) for each in wager.outcomes]
    return View(
        {"text": [Listing(wager.text)]},
        ShowResult(wager=wager.name, game=wager.game, paytables=wager.paytables, text=wager.text),
        [("outcome", "when", "pays"), *rows],
    )


def _strategy_view(file: Upload) -> View:
    from houseedge.strategies.file import read_strategy  # a wager does not wait for this

    strategy = read_strategy(file)
    rows = [(spot.name, spot.wager.name, spot.amount.place.value) for spot in strategy.spots]
    return View(
        {"text": [Listing(strategy.text)]},
        ShowResult(strategy=strategy.name, game=strategy.game.name, text=strategy.text),
        [("bet", "wager", "amount"), *rows],
    )


def _pay(outcome: Outcome) -> Cell:
    return outcome.felt.text if outcome.felt.prize else outcome.felt.net


STUDY = Study(ShowRequest, run, view, ShowResult)
