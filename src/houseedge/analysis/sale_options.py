"""The options that say how a wager is sold: its pays, cap, chips, meters and hands."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from houseedge.amounts import parse_whole
from houseedge.errors import InputError, Place, quote, suggest
from houseedge.figures import amount, counted, series
from houseedge.games.registry import GAMES, read_wager
from houseedge.options import Option, Values, listed, text, texts, words
from houseedge.wager.file import offered_where
from houseedge.wager.jackpot_keys import MAIN, parse_meter
from houseedge.wager.model import Wager
from houseedge.wager.pays import Pay, parse_money, parse_prize
from houseedge.wager.paytable_keys import ALL
from houseedge.wager.pricing import at_bet, at_meters, each_paytable, with_paytable
from houseedge.wager.rewrite import rewritten

MAX_PLAYERS = 1000


def _paytable(typed: object, place: Place) -> str:
    name = text(str(typed) if type(typed) is int else typed, place).strip()
    return ALL if name.lower() == ALL else name


def _players(typed: object, place: Place) -> list[int]:
    """One number or a list of them. The comma in 1,000 marks its thousands."""
    numbers = [
        n
        for each in listed(typed)
        for n in ([each] if str(each).strip() == f"{MAX_PLAYERS:,}" else words(each) or [""])
    ]
    return list(dict.fromkeys(parse_whole(n, place, 1, MAX_PLAYERS) for n in numbers or [""]))


def _meters(typed: object, place: Place) -> dict[str, Fraction]:
    """Reads the amounts on the meters, by name. An amount with no name is under ""."""
    if isinstance(typed, Mapping):
        pairs = list(typed.items())
    else:
        items = [p for x in listed(typed) for p in (x.split(";") if isinstance(x, str) else [x])]
        pairs = [x.rpartition("=")[::2] if isinstance(x, str) else ("", x) for x in items]
    meters = {" ".join(str(name).lower().split()): parse_meter(x, place) for name, x in pairs}
    if len(meters) < len(pairs):
        raise InputError("a meter has two amounts here. Give it one.", place)
    return meters


PAYTABLE = Option(
    "paytable",
    _paytable,
    None,
    "Which of the file's pay tables; the first by default.",
    "Pay table",
    "NAME|all",
    accepts="str | int",
)
MAX_PAYOUT = Option(
    "max_payout",
    parse_money,
    None,
    "The most that one bet wins, jackpots aside.",
    "Maximum payout",
    "AMOUNT",
)
CHIP = Option(
    "chip", parse_money, None, "Round wins and fees down to this chip.", "Smallest chip", "AMOUNT"
)
METER = Option(
    "meter",
    _meters,
    help="The jackpot now, or NAME=AMOUNT for one of several; the seed by default.",
    label="Meter",
    metavar="AMOUNT",
    repeats=True,
    with_key="jackpot",
    accepts="Number | Mapping[str, Number]",
)
PLAYERS = Option(
    "players",
    _players,
    None,
    "How many make the jackpot bet; analyze takes a list, such as 1,3,7.",
    "Players",
    repeats=True,
    with_key="jackpot",
    accepts="int",
)
GIVEN = Option(
    "given", texts, None, "Bet only where this holds.", "Bet only when", "CONDITION", repeats=True
)
SALE_OPTIONS = (PAYTABLE, MAX_PAYOUT, CHIP, METER, PLAYERS, GIVEN)


def under_paytables(wagers: Sequence[Wager], values: Values) -> list[Wager]:
    """Each wager under the table that is asked for, or under all. Plain pays hold in any table."""
    name = PAYTABLE.value(values)
    if name is None:
        return list(wagers)
    if name == ALL:
        return [each for wager in wagers for each in each_paytable(wager)]
    is_used = any(wager.paytables for wager in wagers)
    return [
        each if is_used and not each.paytables else with_paytable(each, name, PAYTABLE.place)
        for each in wagers
    ]


def on_terms(wagers: Sequence[Wager], values: Values, money: Option) -> list[Wager]:
    """Each wager on the terms that the options give. `money` is the one for the bet's size."""
    chip, cap, players = (each.value(values) for each in (CHIP, MAX_PAYOUT, PLAYERS))
    if players and not any(wager.jackpot for wager in wagers):
        raise InputError("this is for a wager with a [jackpot]. Leave it out.", PLAYERS.place)
    if players and len(players) > 1:
        cause = "this is for one number of players. Give one: analyze alone compares several."
        raise InputError(cause, PLAYERS.place)
    meters, sold = _named_meters(wagers, METER.value(values) or {}), []
    for wager, amounts in zip(wagers, meters, strict=True):
        bet = money.value(values) if money.is_given(values) or not wager.jackpot else None
        wager = at_bet(wager, bet, chip, cap, money.place)
        wager = at_meters(wager, amounts, players[0] if players else None)
        _check_chip(wager)
        for condition in GIVEN.value(values) or ():
            wager = offered_where(wager, Place.option(GIVEN.name, condition), GAMES[wager.game])
        sold.append(wager)
    return sold


def _check_chip(wager: Wager) -> None:
    bet, chip = wager.sale.bet, wager.sale.chip
    if chip and not bet:
        raise InputError("rounding to chips needs the size of the bet.", CHIP.place, "Add $bet.")
    if chip and bet and chip > bet:
        cause = f"a bet of {amount(bet)} is less than one chip of {amount(chip)}."
        raise InputError(cause, CHIP.place, "Give a larger $bet, or a smaller chip.")


def _named_meters(
    wagers: Sequence[Wager], given: Mapping[str, Fraction]
) -> list[dict[str, Fraction]]:
    names = [
        [meter.name for meter in each.jackpot.meters] if each.jackpot else [] for each in wagers
    ]
    known = list(dict.fromkeys(name for own in names for name in own))
    if given and not known:
        raise InputError("this is for a wager with a jackpot's meter. Leave it out.", METER.place)
    for name in given.keys() - {"", *known}:
        raise InputError(f"there is no meter {quote(name)}. {suggest(name, known)}", METER.place)
    found = []
    for own in names:
        amounts = {name: given[name] for name in own if name in given}
        if own and "" in given:
            if own[0] in amounts or (len(own) > 1 and own[0] != MAIN):
                cause = f"name each amount's meter once, as in {own[0]}=9000: {series(own, 'or')}."
                raise InputError(cause, METER.place)
            amounts[own[0]] = given[""]
        found.append(amounts)
    return found


def terms_in_words(wager: Wager) -> list[str]:
    """The terms of sale that the wager's figures depend on, each in a few words."""
    sale, said = wager.sale, [f"pay table {wager.paytable}"] if wager.is_chosen else []
    if wager.offered.text:
        said.append(f"given {wager.offered.text}")
    has_prize = any(outcome.felt.prize for outcome in wager.outcomes)
    if sale.bet and (sale.chip or sale.max_payout or has_prize):
        said.append(f"bet {amount(sale.bet)}")
    if sale.chip:
        said.append(f"chip {amount(sale.chip)}")
    if sale.max_payout:
        cap = f"max payout {amount(sale.max_payout)}"
        said.append(cap if sale.bet else f"{cap}, not reached")
    if sale.fee and sale.fee_on_win:
        said.append("fee on a win")
    for meter in wager.jackpot.meters if wager.jackpot else ():
        if any(outcome.felt.meter == meter.name for outcome in wager.outcomes):
            said.append(f"{'meter' if meter.name == MAIN else meter.name} {amount(meter.amount)}")
    if sale.players > 1:
        said.append(counted(sale.players, "player"))
    return said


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
