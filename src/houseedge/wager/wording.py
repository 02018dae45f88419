"""The author's words in a wager's file, each with the conditions and the pays that it is about.

houseedge never changes these words. It can only point out that what they were about has changed.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from houseedge.errors import Notice, Place
from houseedge.files.toml import Section, read_toml
from houseedge.wager.model import Outcome, Wager


class Wording(NamedTuple):
    """A name, a rule, the description or the source.

    It still holds while none of its conditions or pays is gone. Those are fingerprints, which
    stay the same when only the spelling of a condition or a pay changes.
    """

    text: str
    place: Place
    conditions: frozenset[int]
    pays: frozenset[int]
    quoted: frozenset[str]  # the pays that the text itself gives, such as "40 to 1"


def wordings(wager: Wager) -> Iterator[Wording]:
    """Each name, rule, description and source, in the order of the file."""
    top, _ = read_toml(wager.text, wager.origin)
    yield from _of(top, ("name",), wager.listed)
    conditions = [wager.offered.test.sort_key, *(each.when.test.sort_key for each in wager.listed)]
    pays = [[pay and (pay.prize or pay.net) for pay in each.pays] for each in wager.listed]
    stakes = [(each.on, each.also) for each in wager.listed]
    for wording in _of(top, ("description", "source"), wager.listed):
        yield wording._replace(
            conditions=_fingerprint([*conditions, top.values.get("step")]),
            pays=_fingerprint([wager.sale.fee, wager.multiplier, *stakes, *pays]),
        )
    for n, part in enumerate(top.sections("part") or [top]):
        outcomes = [each for each in wager.listed if each.part == n]
        if part is not top:
            yield from _of(part, ("name",), outcomes)
        for table, outcome in zip(part.sections("outcome"), outcomes, strict=True):
            yield from _of(table, ("name", "rule"), [outcome])


def _of(table: Section, keys: Sequence[str], outcomes: Sequence[Outcome]) -> Iterator[Wording]:
    conditions = frozenset(each.when.test.sort_key for each in outcomes)
    nets = {pay.net for each in outcomes for pay in each.pays if pay and pay.net > 0}
    for key in keys:
        if text := table.text(key):
            odds = re.findall(r"(\d+)[ -]*(to|for|:)[ -]*(\d+)", text.replace(",", "").lower())
            quoted = frozenset(
                f"{net.numerator} to {net.denominator}"
                for net in nets
                for win, word, stake in odds
                if len(win + stake) < 40 and (net + (word == "for")) * int(stake) == int(win)
            )
            yield Wording(text, table.place(key), conditions, frozenset(), quoted)


def _fingerprint(items: Sequence[object]) -> frozenset[int]:
    return frozenset({crc32(str(sorted(map(str, items))).encode())})


def outdated_pays(old: Wager, new: Wager) -> list[Notice]:
    """A warning for each of the author's words that gives a pay which the new file has lost."""
    was = {(each.place.key, each.text): each.quoted for each in wordings(old)}
    return [
        Notice(f"this {each.place.key[-1]} still gives the old pay of {min(lost)}.", each.place)
        for each in wordings(new)
        if (lost := was.get((each.place.key, each.text), frozenset()) - each.quoted)
    ]
