"""Trying other pays on a wager, without editing its file."""

from collections.abc import Mapping

from houseedge.errors import InputError, quote, suggest
from houseedge.figures import counted
from houseedge.games.registry import read_wager
from houseedge.options import Option, listed
from houseedge.wager.model import Wager
from houseedge.wager.pays import Pay, parse_prize
from houseedge.wager.rewrite import rewritten

PAYS = Option(
    "pays",
    lambda typed, _: typed,
    help="Try other pays: NAME=PAY, or one for each prize in order.",
    metavar="PAYS",
    example="35;200",
    accepts="Number | Mapping[str, Number]",
    repeats=True,
)


def with_pays(wager: Wager, typed: object) -> Wager:
    """The wager with other pays: by outcome's name, or for all its prizes or all its outcomes."""
    place, outcomes = PAYS.place, wager.outcomes
    pays: list[Pay] = [outcome.felt for outcome in outcomes]
    items = [
        p for each in listed(typed) for p in (each.split(";") if isinstance(each, str) else [each])
    ]
    if all(isinstance(item, str) and "=" in item for item in items):
        typed = dict(item.rsplit("=", 1) for item in items)
        if len(typed) < len(items):
            raise InputError("an outcome has two pays here. Give it one.", place)
    if isinstance(typed, Mapping):
        names = [wager.full_name(outcome) for outcome in outcomes]
        for name, pay in typed.items():
            named = [n for n, each in enumerate(names) if each.lower() == str(name).strip().lower()]
            if not named:
                raise InputError(
                    f"{quote(name)} is not an outcome. {suggest(str(name), names)}", place
                )
            for n in named:
                pays[n] = parse_prize(pay, place)
    else:
        prizes = [n for n, pay in enumerate(pays) if pay.net > 0 or pay.prize]
        if len(items) not in (len(prizes), len(pays)):
            cause = f"the wager has {counted(len(prizes), 'prize')}, and this"
            raise InputError(f"{cause} lists {len(items)}. Give one pay for each, in order.", place)
        for n, pay in zip(
            prizes if len(items) < len(pays) else range(len(pays)), items, strict=True
        ):
            pays[n] = parse_prize(pay, place)
    return rewritten(wager, pays, read_wager)
