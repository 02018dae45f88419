"""Reading `[jackpot]` and `[jackpot.NAME]`, and holding the outcomes' shares against them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from houseedge.amounts import parse_amount, parse_number
from houseedge.errors import InputError, Notice, Place, quote, suggest
from houseedge.files.toml import Section
from houseedge.wager.model import Outcome
from houseedge.wager.pays import Prize, parse_money, thousands_doubt, unsigned
from houseedge.wager.paytable_keys import Term, by_paytable
from houseedge.wager.sale import Jackpot, Meter, MeterTerms

MAIN = "jackpot"  # the meter of [jackpot] itself
ONE_SEAT = "one seat"

_TERMS = MeterTerms._fields
_KEYS = ("bet", *_TERMS, "shared")


def jackpot_terms(top: Section, outcomes: Sequence[Section]) -> list[Term]:
    """The keys of a jackpot, written or not, that may have a value for each pay table."""
    main = top.section(MAIN)
    named = _named(main)
    return [
        *((main, key) for key in _TERMS if key not in named),
        *((table, key) for table in named.values() for key in _TERMS),
        *((table, "envy") for table in outcomes),
    ]


def read_jackpot(
    top: Section,
    tables: Sequence[Section],
    outcomes: Sequence[Outcome],
    paytables: Sequence[str],
    combines: bool,
    one_result: str,
) -> Jackpot | None:
    """The file's jackpot, if it has one. `tables` are the sections of its `outcomes`.

    `combines` is whether outcomes can pay together. `one_result` is the game's word for a round,
    such as "hand", if all the players at its table bet on the same one.
    """
    prizes = [(pay.prize, each) for each in outcomes for pay in each.pays if pay and pay.prize]
    envy = tuple(by_paytable(table, "envy", paytables, parse_meter) for table in tables)
    jackpot = None
    if MAIN in top:
        jackpot = _jackpot(top, [prize for prize, _ in prizes], paytables)._replace(envy=envy)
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
    for table, outcome, amounts in zip(tables, outcomes, envy, strict=True):
        has_envy = any(each is not None for each in amounts)
        if has_envy and jackpot and jackpot.one_seat and "multiplied_by" in table:
            cause = "a prize that goes to one seat cannot be multiplied."
            raise InputError(cause, table.place("multiplied_by"), "Remove this line, or the envy.")
        if has_envy and (not jackpot or (jackpot.shared and not jackpot.one_seat)):
            cause = "envy needs a jackpot in which one player can win while the others do not."
            own = "shared = false would allow it too, but " + _private(one_result)
            other = own if one_result else "If each has a result of their own, put shared = false."
            fix = f'Put shared = "{ONE_SEAT}" in [jackpot], for a prize that one player takes.'
            raise InputError(cause, outcome.place, f"{fix} {other}")
    for meter in jackpot.meters if jackpot else ():
        _check_emptied(meter, outcomes, paytables)
    return jackpot


def jackpot_doubts(top: Section, outcomes: Sequence[Section], one_result: str) -> Iterator[str]:
    """Warnings of amounts that may be misread, and of a way of sharing that may not be meant."""
    main = top.section(MAIN)
    tables = [main, *_named(main).values()]
    for table, key in (*((table, "bet") for table in tables), *jackpot_terms(top, outcomes)):
        typed = table.values.get(key, "")
        for each in typed.values() if isinstance(typed, dict) else [typed]:
            if key in ("bet", "seed", "envy") and (doubt := thousands_doubt(each)):
                yield Notice(doubt, table.place(key))
    sharing = {_sharing(table): table.place("shared") for table in reversed(tables)}
    if False in sharing and one_result:
        fix = f'For a prize that one player takes, write shared = "{ONE_SEAT}".'
        yield Notice(f"shared = false: {_private(one_result)} {fix}", sharing[False])
    if ONE_SEAT in sharing and not any("envy" in table for table in outcomes):
        cause = "no outcome has envy, so no prize goes to one seat."
        yield Notice(f"{cause} Give each that does its envy, even envy = 0.", sharing[ONE_SEAT])


def _private(round: str) -> str:
    return (
        f"each player then has a private {round}, while at a real table all bet on the same one. "
        "For several players, the envy, the awards and the meter would not be that table's."
    )


def parse_meter(typed: object, place: Place) -> Fraction:
    """The money on a meter or in an envy pay, which may be none."""
    money = parse_number(unsigned(typed, place), place)
    if money < 0:
        raise InputError(f"{quote(typed)} will not do. Give 0 or more.", place)
    return money


def _named(main: Section) -> dict[str, Section]:
    """The meters that have names. [jackpot.reserve] is one, unless it lists shares by pay table."""

    def is_meter(name: str, keys: dict[str, object]) -> bool:
        if name == "reserve":
            return all(key.strip().lower() in _KEYS for key in keys)
        return name not in (*_KEYS, MAIN)

    return {
        name: main.section(name)
        for name, x in main.values.items()
        if isinstance(x, dict) and is_meter(name, x)
    }


def _sharing(table: Section) -> bool | str | None:
    typed = table.values.get("shared")
    if isinstance(typed, str):
        word = " ".join(typed.lower().replace("-", " ").split())
        typed = {"true": True, "false": False}.get(word, word)
    if typed is None or isinstance(typed, bool) or (isinstance(typed, str) and typed == ONE_SEAT):
        return typed
    raise InputError(f'"shared" must be true or false, or "{ONE_SEAT}".', table.place("shared"))


def _jackpot(top: Section, prizes: Sequence[Prize], paytables: Sequence[str]) -> Jackpot:
    main = top.section(MAIN)
    named = _named(main)
    main.allow([*_KEYS, *named], "[jackpot]")
    for name, table in named.items():
        table.allow(_KEYS, f"[jackpot.{name}]")
    main = replace(main, values={key: x for key, x in main.values.items() if key not in named})
    tables = [main, *named.values()]
    bets = {parse_money(t.values["bet"], t.place("bet")): t for t in tables if "bet" in t}
    sharing = {_sharing(t): t for t in tables if "shared" in t}
    if not bets:
        raise InputError("a jackpot needs its fixed bet.", main.place(), "Add it, like bet = 5.")
    for key, found in (("bet", [*bets.values()]), ("shared", [*sharing.values()])):
        if len(found) > 1:
            cause = f'the meters differ in "{key}". Give it once, in [jackpot].'
            raise InputError(cause, found[1].place(key))
    if "fee" in top:
        raise InputError("a jackpot's bet has no fee.", top.place("fee"), "Remove this line.")
    # A [jackpot] that only fixes the bet, for prizes in money or for named meters, is no meter.
    is_meter = any(key in main for key in _TERMS) or not (named or prizes)
    if is_meter or (not named and any(prize.meter for prize in prizes)):
        named = {MAIN: main, **named}
    meters = tuple(_meter(" ".join(name.split()), t, paytables) for name, t in named.items())
    for column in zip(*(meter.terms for meter in meters), strict=True):
        if sum((terms.contribution or 0) + (terms.reserve or 0) for terms in column) > 1:
            shares = " and reserves" if any(terms.reserve for terms in column) else ""
            cause = f"the contributions{shares} add up to more than the whole bet. Lower them."
            raise InputError(cause, main.place())
    return Jackpot(next(iter(bets)), False not in sharing, meters, ONE_SEAT in sharing, ())


def _meter(name: str, table: Section, paytables: Sequence[str]) -> Meter:
    def share(typed: object, place: Place, key: str) -> Fraction:
        found = parse_amount(typed, place)
        if not 0 <= found < 1:
            cause = f'a {key} is a share of the bet, from 0 to under 100%. Write it like "20%".'
            raise InputError(cause, place)
        return found

    seeds = by_paytable(table, "seed", paytables, parse_meter)
    contributions, reserves = (
        by_paytable(table, key, paytables, partial(share, key=key))
        for key in ("contribution", "reserve")
    )
    return Meter(name, tuple(map(MeterTerms, seeds, contributions, reserves)), table.place())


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
