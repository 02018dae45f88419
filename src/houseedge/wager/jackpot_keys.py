"""Reading `[jackpot]` and `[jackpot.NAME]`, and holding the outcomes' shares against them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from houseedge.amounts import parse_amount, parse_number
from houseedge.errors import InputError, Notice, Place, quote, suggest
from houseedge.files.toml import Section
from houseedge.wager.model import Outcome
from houseedge.wager.pays import Prize, parse_money, unsigned
from houseedge.wager.sale import Jackpot, Meter

MAIN = "jackpot"  # the meter of [jackpot] itself

_KEYS = ("bet", "seed", "contribution", "shared")


def read_jackpot(
    top: Section,
    outcomes: Sequence[Outcome],
    paytables: Sequence[str],
    combines: bool,
    one_result: str,
) -> Jackpot | None:
    """The file's jackpot, if it has one.

    `combines` is whether outcomes can pay together. `one_result` is the game's word for a round,
    such as "hand", if all the players at its table bet on the same one.
    """
    prizes = [(pay.prize, each) for each in outcomes for pay in each.pays if pay and pay.prize]
    jackpot = _jackpot(top, [prize for prize, _ in prizes]) if MAIN in top else None
    names = [meter.name for meter in jackpot.meters] if jackpot else []
    for prize, outcome in prizes:
        if combines:
            cause = "money or a share takes the place of the whole stake, so it cannot be added"
            fix = 'Remove the parts or combine = "add", and give the joint result an outcome.'
            raise InputError(f"{cause} to another pay. {fix}", outcome.place)
        if prize.meter and not jackpot:
            cause = "this outcome pays a share of a meter, and the wager has no jackpot."
            raise InputError(cause, outcome.place, "Add [jackpot], with its bet = 5.")
        if prize.meter and prize.meter not in names:
            fix = suggest(prize.meter, names) if names else f"Add [jackpot.{prize.meter}]."
            raise InputError(f"there is no meter {quote(prize.meter)}. {fix}", outcome.place)
    for outcome in outcomes:
        if outcome.envy and (not jackpot or jackpot.shared):
            cause = "envy needs a jackpot whose players each have a result of their own."
            fix = "Put shared = false in [jackpot]."
            if one_result:
                fix = f"Leave envy out: shared = false would allow it, but {_private(one_result)}"
            raise InputError(cause, outcome.place, fix)
    for meter in jackpot.meters if jackpot else ():
        _check_emptied(meter, outcomes, paytables)
    return jackpot


def sharing_doubts(top: Section, one_result: str) -> Iterator[str]:
    """A warning if the players are given results of their own in a game that has only one."""
    main = top.section(MAIN)
    meters = [main.section(name) for name, x in main.values.items() if isinstance(x, dict)]
    private = [table for table in (main, *meters) if table.flag("shared") is False]
    if private and one_result:
        yield Notice(f"shared = false: {_private(one_result)}", private[0].place("shared"))


def _private(round: str) -> str:
    return (
        f"each player then has a private {round}, while at a real table all bet on the same one. "
        "For several players, the envy, the awards and the meter would not be that table's."
    )


def parse_meter(typed: object, place: Place) -> Fraction:
    """The money on a meter, which may be none."""
    money = parse_number(unsigned(typed, place), place)
    if money < 0:
        raise InputError(f"{quote(typed)} will not do. Give 0 or more.", place)
    return money


def _jackpot(top: Section, prizes: Sequence[Prize]) -> Jackpot:
    main = top.section(MAIN)
    named = {
        name: main.section(name)
        for name, x in main.values.items()
        if isinstance(x, dict) and name not in (*_KEYS, MAIN)
    }
    main.allow([*_KEYS, *named], "[jackpot]")
    for name, table in named.items():
        table.allow(_KEYS, f"[jackpot.{name}]")
    tables = [main, *named.values()]
    bets = {parse_money(t.values["bet"], t.place("bet")): t for t in tables if "bet" in t}
    sharing = {t.flag("shared"): t for t in tables if "shared" in t}
    if not bets:
        raise InputError("a jackpot needs its fixed bet.", main.place(), "Add it, like bet = 5.")
    for key, found in (("bet", [*bets.values()]), ("shared", [*sharing.values()])):
        if len(found) > 1:
            cause = f'the meters differ in "{key}". Give it once, in [jackpot].'
            raise InputError(cause, found[1].place(key))
    if "fee" in top:
        raise InputError("a jackpot's bet has no fee.", top.place("fee"), "Remove this line.")
    # A [jackpot] that only fixes the bet, for prizes in money or for named meters, is no meter.
    is_meter = "seed" in main or "contribution" in main or not (named or prizes)
    if is_meter or (not named and any(prize.meter for prize in prizes)):
        named = {MAIN: main, **named}
    meters = tuple(_meter(" ".join(name.split()), table) for name, table in named.items())
    if sum(meter.contribution or 0 for meter in meters) > 1:
        cause = "the contributions add up to more than the whole bet. Lower them."
        raise InputError(cause, main.place())
    return Jackpot(next(iter(bets)), False not in sharing, meters)


def _meter(name: str, table: Section) -> Meter:
    seed = contribution = None
    if "seed" in table:
        seed = parse_meter(table.values["seed"], table.place("seed"))
    if "contribution" in table:
        place = table.place("contribution")
        contribution = parse_amount(table.values["contribution"], place)
        if not 0 <= contribution < 1:
            cause = (
                'a contribution is a share of the bet, from 0 to under 100%. Write it like "20%".'
            )
            raise InputError(cause, place)
    return Meter(name, seed or Fraction(), seed, contribution, table.place())


def _check_emptied(meter: Meter, outcomes: Sequence[Outcome], paytables: Sequence[str]) -> None:
    """A pay table may leave a meter out altogether, if another plays for it."""
    columns = zip(*(outcome.pays for outcome in outcomes), strict=True)
    shares = [
        [p.prize.size for p in pays if p and p.prize and p.meter == meter.name] for pays in columns
    ]
    for name, sizes in zip(paytables or [""], shares, strict=True):
        if 1 not in sizes and (sizes or not any(shares)):
            where = f" under pay table {quote(name)}" if name and sizes else ""
            fix = f'Let an outcome pay "100% of {meter.name}".'
            raise InputError(f"nothing ever empties this meter{where}. {fix}", meter.place)
