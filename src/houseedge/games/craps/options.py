"""The options that set a craps table, and the keys that only a craps wager has."""

import re

from houseedge.amounts import parse_amount, parse_number, plain
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.games.craps.dice import FAIR, MAX_WEIGHT, Dice
from houseedge.games.craps.rules import NAMED, parse_rules
from houseedge.games.craps.table import Odds
from houseedge.games.house_rules import rules_option
from houseedge.options import Option, Values, switch, text, whole, words


def _dice(typed: object, place: Place) -> Dice:
    """Six weights for both dice, or a list that holds one or two sets of six."""
    items = words(typed)
    dice = [words(item) for item in items]
    if all(len(die) == 1 for die in dice):
        dice = [items]
    if len(dice) > 2:
        raise InputError(f"craps has two dice, not {len(dice)}. Give one or two.", place)
    weights = [[parse_amount(weight, place) for weight in die] for die in dice]
    return Dice.weighted(weights[0], weights[-1], place)


def _sevens(typed: object, place: Place) -> Dice:
    share = parse_amount(re.sub(r"^1 ?(in|:) ?", "1/", plain(typed, place)), place)
    if not 0 < share < 1:
        cause = f"{quote(typed)} is not the share of rolls that are a 7."
        raise InputError(f"{cause} Give one between 0 and 1, such as 1/7 or 15%.", place)
    if share.denominator > MAX_WEIGHT**2:
        raise LimitError("this share passes the limit of 12 digits. Round it.", place)
    return Dice(sevens=share)


def _totals(typed: object, place: Place) -> Dice:
    from houseedge.games.craps.roll_log import read_roll_log

    return Dice(log=read_roll_log(typed, place))


def read_dice(values: Values) -> Dice:
    """The dice that one of three options sets, or else fair ones."""
    given = [each for each in DICE_OPTIONS if each.is_given(values)]
    if len(given) > 1:
        fix = f"${given[0].name} sets the chance of each roll too. Leave one out."
        raise InputError("", given[1].place, fix)
    return given[0].value(values) if given else FAIR


def _odds(typed: object, place: Place) -> Odds:
    if isinstance(typed, str):
        typed = re.sub(r"(?i)[x× ]", "", typed)
        if typed in ("3-4-5", "3/4/5", "3,4,5"):
            return Odds(None)
    try:
        multiple = parse_number(typed, place)
    except InputError:
        multiple = None
    if multiple is None or multiple < 0:
        cause = f"{quote(typed)} is not odds. Give a multiple of the bet, such as 2, or 3-4-5."
        raise InputError(cause, place)
    return Odds(multiple)


RULES = rules_option("craps", NAMED, parse_rules)
DICE = Option(
    "dice",
    _dice,
    "1,1,1,1,1,1",
    "the faces' weights; twice for unlike dice.",
    "Dice weights",
    "WEIGHTS",
    blank="fair",
    example="1,1,1,1,1,2",
    accepts="Number | Sequence[Number]",
    repeats=True,
)
SEVENS = Option(
    "sevens",
    _sevens,
    help="a shooter who rolls a 7 this often.",
    label="Share of sevens",
    metavar="SHARE",
    blank="fair",
    example="1/7",
)
TOTALS = Option(
    "totals",
    _totals,
    help="a shooter who rolls as in this log.",
    label="Log of rolls",
    metavar="FILE",
    file="log",
)
DICE_OPTIONS = (DICE, SEVENS, TOTALS)
POINT = Option(
    "point",
    whole(0, 12),
    help="the point now on.",
    label="Point",
    blank="none",
    choices={str(n): str(n) for n in (4, 5, 6, 8, 9, 10, 2, 3, 11, 12)},
)
ODDS = Option(
    "odds",
    _odds,
    help="odds behind a line bet.",
    label="Odds",
    metavar="N|3-4-5",
    blank="none",
    choices={str(n): f"{n}×" for n in (1, 2, 3, "3-4-5", 5, 10, 20, 100)},
    with_key="odds",
)

ODDS_KEY = Option(
    "odds",
    text,
    label="Odds behind the bet",
    blank="none",
    choices={"take": "Taken", "lay": "Laid"},
)
ODDS_WORKING = Option(
    "odds_working",
    switch,
    label="Odds on a come-out",
    blank="as usual",
    choices={"true": "Working", "false": "Off"},
)
MADE = Option(
    "made",
    text,
    "comeout",
    label="The bet is made",
    choices={"comeout": "On a come-out", "point": "With a point on"},
)
