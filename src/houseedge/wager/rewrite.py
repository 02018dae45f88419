"""A wager's file with new pays, and with its author's words and comments as they were."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from houseedge.amounts import MAX_DIGITS
from houseedge.errors import InputError, quote
from houseedge.figures import amount
from houseedge.wager.jackpot_keys import MAIN
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.pays import Pay
from houseedge.wager.paytable_keys import paytable_name
from houseedge.wager.pricing import at_meters, envy_of, priced
from houseedge.wager.sale import MeterTerms
from houseedge.wager.wording import outdated_pays

Reader = Callable[[str, str], Wager]
Pays = Sequence[Pay | None]  # of one outcome, in each pay table


def in_style(net: Fraction, draft: Pay) -> Pay:
    """A new pay, written as the draft wrote the old.

    >>> in_style(Fraction(9), Pay(Fraction(7), "8 for 1")).text
    '10 for 1'
    >>> in_style(Fraction(11, 20), Pay(Fraction(27, 50), "0.54 to 1")).text
    '0.55 to 1'
    """
    if net == draft.net:
        return draft
    for_one = draft.includes_stake and (net + 1).numerator < 10**MAX_DIGITS
    shown, word = (net + 1, "for") if for_one else (net, "to")
    if "." in draft.text and (shown * 10**6).denominator == 1:
        return Pay(net, f"{amount(shown)} {word} 1")
    return Pay(net, f"{shown.numerator:,} {word} {shown.denominator:,}")


def rewritten(wager: Wager, pays: Sequence[Pay], read: Reader) -> Wager:
    """The wager whose pay table has one of these for each outcome, as `read` finds it in the file.

    The file's other pay tables stay as they are, and so do the terms that the wager is on.
    """
    column = wager.paytables.index(wager.paytable) if wager.paytable else 0
    rows = [[*outcome.pays] for outcome in wager.listed]
    for outcome, pay in zip(wager.outcomes, pays, strict=True):
        rows[outcome.position][column] = _kept(outcome, pay)
    return _on_terms_of(wager, _written(wager, wager.paytables, rows, read), wager.paytable)


def with_new_paytable(wager: Wager, name: str, pays: Sequence[Pay], read: Reader) -> Wager:
    """The wager under a pay table that its file gains, with one of these pays for each outcome.

    It skips what the present table skips. A file's only table comes to be called A, or Original.
    """
    name = paytable_name(name, wager.place)
    names = wager.paytables or ("Original" if name.lower() == "a" else "A",)
    if name.lower() in map(str.lower, names):
        cause = f"there is a pay table {quote(name)} already. Choose another name."
        raise InputError(cause, wager.place)
    new = {o.position: _kept(o, pay) for o, pay in zip(wager.outcomes, pays, strict=True)}
    rows = [[*outcome.pays, new.get(outcome.position)] for outcome in wager.listed]
    return _on_terms_of(wager, _written(wager, (*names, name), rows, read), name)


def alone(wager: Wager, read: Reader) -> Wager:
    """The wager of a file that holds its present pay table and no other."""
    if not wager.paytable:
        return wager
    column = wager.paytables.index(wager.paytable)
    rows = [[outcome.pays[column]] for outcome in wager.listed]
    return _on_terms_of(wager, _written(wager, (), rows, read), "")


def _kept(outcome: Outcome, pay: Pay) -> Pay:
    """An outcome's own `pay` stands for the felt's, which a cap or a chip may have cut."""
    return outcome.felt if pay is outcome.pay or not _differs(pay, outcome.felt) else pay


def _differs(a: Pay | None, b: Pay | None) -> bool:
    return (a and (a.prize or a.net)) != (b and (b.prize or b.net))


def _written(wager: Wager, names: Sequence[str], rows: Sequence[Pays], read: Reader) -> Wager:
    """The file with these pay tables, given by outcome. It must read back as it was meant."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    with suppress(TOMLKitError):
        document = tomlkit.parse(wager.text)
        parts = document[_key(document, "part")] if _key(document, "part") else []
        lists = [part[_key(part, "outcome")] for part in parts or [document]]
        places = [(tables, n) for tables in lists for n in range(len(tables))]
        # New names show only in braces, so some outcome has them even if no pay differs.
        is_named = (
            tuple(names) == wager.paytables or any(map(_varies, rows)) or bool(wager.paytables)
        )
        if wager.jackpot and wager.paytables and tuple(names) != wager.paytables:
            _set_terms(document, [tables[n] for tables, n in places], wager.paytable, names)
        for (tables, n), outcome, row in reversed([*zip(places, wager.listed, rows, strict=True)]):
            if not any(row):
                del tables[n]
            elif names and not is_named and not outcome.position:
                tables[n][_key(tables[n], "pays")] = _braces(names, row)
            else:
                _set_pays(tables[n], names, outcome.pays, row)
        if wager.jackpot and wager.paytables and not names:
            _drop_idle_meters(document, wager)
        written, meant = read(tomlkit.dumps(document), wager.origin), [r for r in rows if any(r)]
        found = [pay for outcome in written.listed for pay in outcome.pays]
        wanted = [pay for row in meant for pay in row]
        if len(found) == len(wanted) and not any(map(_differs, found, wanted)):
            return replace(written, doubts=(*written.doubts, *outdated_pays(wager, written)))
    cause = "this file's layout cannot be edited safely. Copy the pays into it by hand."
    raise InputError(cause, wager.place)


def _set_terms(document: Any, outcomes: Sequence[Any], present: str, names: Sequence[str]) -> None:
    """Give a new pay table the present one's seeds, shares and envy; with no names, keep those."""
    jackpot = document[_key(document, MAIN)]
    meters = [jackpot, *(each for each in jackpot.values() if isinstance(each, dict))]
    for table, term in (*product(meters, MeterTerms._fields), *product(outcomes, ["envy"])):
        listed = table[key] if (key := _key(table, term)) else None
        if isinstance(listed, dict) and (own := _key(listed, present.lower())):
            if names:
                listed[names[-1]] = listed[own].unwrap()
            else:
                table[key] = listed[own].unwrap()


def _drop_idle_meters(document: Any, wager: Wager) -> None:
    """Removes the meters that only the other pay tables play for."""
    jackpot, played = document[_key(document, MAIN)], {each.felt.meter for each in wager.outcomes}
    idle = {meter.name for meter in wager.jackpot.meters} - played if wager.jackpot else set()
    for name in (*idle, *({*MeterTerms._fields} - played if MAIN in idle else ())):
        jackpot.pop(_key(jackpot, name), None)
    if not any(each.felt.prize or envy_of(wager, each) is not None for each in wager.outcomes):
        del document[_key(document, MAIN)]


def _varies(row: Pays) -> bool:
    return any(_differs(pay, row[0]) for pay in row)


def _set_pays(table: Any, names: Sequence[str], old: Pays, new: Pays) -> None:
    key = _key(table, "pays")
    if not names or not (isinstance(table[key], dict) or _varies(new)):
        if isinstance(table[key], dict) or _differs(old[0], new[0]):
            table[key] = _text(new[0])
    elif isinstance(table[key], dict) and len(old) == len(new):
        for name, was, pay in zip(names, old, new, strict=True):
            if _differs(was, pay):
                table[key][_key(table[key], name.lower())] = _text(pay)
    else:
        table[key] = _braces(names, new)


def _braces(names: Sequence[str], row: Pays) -> Any:
    import tomlkit

    pairs = (
        f"{tomlkit.key(name).as_string()} = {tomlkit.string(_text(pay)).as_string()}"
        for name, pay in zip(names, row, strict=True)
    )
    return tomlkit.value(f"{{ {', '.join(pairs)} }}")


def _text(pay: Pay | None) -> str:
    return pay.text if pay else "skip"


def _on_terms_of(old: Wager, new: Wager, paytable: str) -> Wager:
    new = replace(new, offered=old.offered, offered_at=old.offered_at)
    new = replace(new, is_chosen=bool(paytable) and (old.is_chosen or paytable != old.paytable))
    meters = old.jackpot.meters if old.jackpot else ()
    amounts = {meter.name: meter.amount for meter in meters if meter.basis != "seed"}
    return at_meters(priced(replace(new, paytable=paytable, sale=old.sale)), amounts)


def _key(table: Any, name: str) -> str:
    """The key as the file spells it, or "" if it has none."""
    return next((str(key) for key in table if " ".join(key.lower().split()) == name), "")
