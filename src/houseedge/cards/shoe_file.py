"""A table of cards and counts, as a spreadsheet saves it, to a `Shoe`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from houseedge.cards.card import Card, is_plural, parse_card, read_card
from houseedge.cards.shoe import Shoe
from houseedge.errors import InputError, Place, quote
from houseedge.files.cells import FilledRow, Rows
from houseedge.files.table import Columns, TableFile, TableKind, read_table

_SHARE = re.compile(r"%|\b(percent(age)?|pct|share|fraction|probability|decks?)\b")
_SPADE_OR_PLURAL = re.compile(r"(10|[1-9atjqk])s", re.IGNORECASE)


def _spelling(heading: str) -> str:
    words = re.sub(r"[^a-z%]+", " ", heading.lower()).strip()
    return "" if _SHARE.search(words) else words


def _bare(rows: Rows) -> tuple[int, Columns] | None:
    """Finds the columns of a table with no header.

    The cards come first, unless only the other order can be read.
    """
    pairs = [
        row for row in rows if any(row[1:]) and not re.match(r"(?i)(grand )?total|sum", row[0])
    ]
    for card, count in ((0, 1), (1, 0)) if pairs and not any(any(x[2:]) for x in pairs) else ():
        pictures = numbered_pictures(row[card] for row in pairs)
        if all((read_card(x[card]) or x[card] in pictures) and x[count].isdigit() for x in pairs):
            return 0, {"card": card, "count": count}
    return None


_LAYOUT = TableKind(
    "shoe",
    {
        "count": [
            r".*\b(left|remain(s|ing|der)?|undealt|unseen|unplayed|current|now)\b.*",
            "count",
            "counts|number|quantity|qty|n",
            "number of cards|card count|how many|in shoe",
        ],
        "card": ["card", "rank", "value", "card value", "card rank", "denomination"],
        "cards": ["cards"],  # their names in one file, and their number in another
        "suit": ["suit"],
        "start": [r".*\b(start(ing)?|initial|original|full)\b.*"],
        "dealt": [r".*\b(dealt|played|removed|seen|used|gone|out|drawn|discard(s|ed)?)\b.*"],
    },
    enough=lambda names: len({"card", "cards", "count"}.intersection(names)) > 1,
    advice='Head one column "card" and another "count".',
    spelling=_spelling,
    bare=_bare,
    key="card",
    adds=["count"],
    is_entry=lambda cell: read_card(cell) or read_card(cell.split()[0]),
)


def parse_shoe(content: bytes | str, origin: str) -> Shoe:
    """The shoe that a CSV file or a workbook lists."""
    table = read_table(content, origin, _LAYOUT)
    _settle_columns(table)
    names = table.below(table.columns["card"])
    pictures = numbered_pictures(names)
    counts: dict[Card, int] = {}
    lines: dict[Card, int] = {}
    for row in table:
        name, suit, place = row.named["card"], row.named.get("suit", ""), row.place
        if _SPADE_OR_PLURAL.fullmatch(name) and (suit or _means_plural(name, names, place)):
            name = name[:-1]
        card = parse_card(f"{pictures.get(name, name)} {suit}".strip(), place)
        for other in (other for other in counts if _overlap(card, other)):
            twice = "is listed twice" if card == other else f"overlaps the card {other}"
            cause = f"the card {card} {twice} (see line {lines[other]}). List each card once."
            raise InputError(cause, place)
        counts[card], lines[card] = _count(table, row), row.line
    size = f"{sum(counts.values()):,} cards"
    table.finish(size)
    return Shoe.holding(counts, f"{PurePath(origin).name} ({size})", Place(origin))


def numbered_pictures(names: Iterable[str]) -> dict[str, str]:
    """The letters for 11 to 13, if a file numbers its ranks from 1. Otherwise 11 may be an ace."""
    used = {name.upper() for name in names}
    is_numbered = used & {"1", "12", "13"} and not used & {"0", "14", "J", "Q", "K"}
    return {"11": "J", "12": "Q", "13": "K"} if is_numbered else {}


def _settle_columns(table: TableFile) -> None:
    columns = table.columns
    if (cards := columns.pop("cards", None)) is not None:
        columns.setdefault("count" if "card" in columns else "card", cards)
    start, dealt = columns.pop("start", None), columns.pop("dealt", None)
    says_left = re.fullmatch(
        _LAYOUT.columns["count"][0], _spelling(table.heading(columns["count"]))
    )
    if dealt is not None and start is None and not says_left and "count" not in table.chosen:
        # Beside "dealt", a "count" may be the shoe before the deal or after it.
        table.rivals.setdefault("count", []).append(dealt)


def _means_plural(name: str, names: Sequence[str], place: Place) -> bool:
    """Whether "5s" is the fives, not the five of spades, going by the file's other cards."""
    others = [read_card(other) for other in names if not _SPADE_OR_PLURAL.fullmatch(other)]
    suited = {card.rank for card in others if card and card.suit is not None}
    has_plurals = any(map(is_plural, names))
    if parse_card(name).rank in suited or (suited and not has_plurals):
        return False
    if has_plurals and not suited:
        return True
    rank = name[:-1]
    raise InputError(
        f"{quote(name)} is ambiguous: is the s a plural, or spades? "
        f'Write "{rank}" for all suits, or "{rank} of spades".',
        place,
    )


def _count(table: TableFile, row: FilledRow) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text := table.number(row, "count")):
        what = f"{quote(row.named['count'])} is not a count" if text else "the count is missing"
        raise InputError(f"{what}. Write a whole number, 0 or more.", row.place)
    return int(text)


def _overlap(a: Card, b: Card) -> bool:
    if a.rank is None or b.rank is None:
        return a.value == b.value
    return a.rank == b.rank and (a.suit is None or b.suit is None or a.suit == b.suit)
