"""A table of cards and counts, as a spreadsheet saves it, to a `Shoe`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import PurePath

from houseedge.cards.card import Card, is_plural, parse_card, read_card
from houseedge.cards.shoe import Shoe
from houseedge.errors import InputError, Place, quote
from houseedge.files.old_table import Rows, read_table

_CARD_HEADERS = ("card", "rank", "value", "card value", "cards", "card rank", "denomination")
_COUNT_HEADERS = ("count", "counts", "number", "quantity", "qty", "n")
_LOOSE_COUNT_HEADERS = ("cards", "number of cards", "card count", "how many", "in shoe")
_LEFT = re.compile(r"\b(left|remain(s|ing|der)?|undealt|unseen|unplayed|current|now)\b")
_GONE = re.compile(r"\b(dealt|played|removed|seen|used|gone|out|drawn|discard(s|ed)?)\b")
_START = re.compile(r"\b(start(ing)?|initial|original|full)\b")
_SHARE = re.compile(r"%|\b(percent(age)?|pct|share|fraction|probability|decks?)\b")
_SPADE_OR_PLURAL = re.compile(r"(10|[1-9atjqk])s", re.IGNORECASE)
_TOTAL = re.compile(r"(grand )?(totals?|sum)\b", re.IGNORECASE)
_LAYOUT = 'Head one column "card" and another "count".'


def parse_shoe(content: bytes | str, origin: str) -> Shoe:
    """The shoe that a CSV file or a workbook lists."""
    rows = read_table(content, origin, "shoe", _fit)
    start, card_column, count_column, suit_column = _layout(rows, origin)
    names = [row[card_column] for row in rows[start:] if card_column < len(row)]
    named = len(rows[start - 1]) if start else 2
    counts: dict[Card, int] = {}
    lines: dict[Card, int] = {}
    totals: list[tuple[int, Place]] = []
    for line, row in enumerate(rows[start:], start + 1):
        place = Place(origin, line, ", ".join(filter(None, row)))
        name, count = (row[n] if n < len(row) else "" for n in (card_column, count_column))
        if _is_aside(name, count) or (start and row == rows[start - 1]):
            continue
        if any(_TOTAL.match(cell) for cell in row) and not read_card(name):
            totals += [(_count(count, place), place)] if count else []
            continue
        if len(row) > named and row[count_column + 1 :][:1] and row[count_column + 1].isdigit():
            cause = "this row has more cells than the header, so its count is ambiguous."
            raise InputError(f"{cause} Write the count without a comma.", place)
        suit = row[suit_column] if suit_column is not None and suit_column < len(row) else ""
        if not name:
            if _count(count, place) != sum(counts.values()):
                cause = "this count has no card, and is not the sum of those above it"
                raise InputError(f"{cause} ({sum(counts.values()):,}). Name its card.", place)
            continue
        if _SPADE_OR_PLURAL.fullmatch(name) and (suit or _means_plural(name, names, place)):
            name = name[:-1]
        card = parse_card(f"{name} {suit}".strip(), place)
        for other in counts:
            if _overlap(card, other):
                twice = "is listed twice" if card == other else f"overlaps the card {other}"
                cause = f"the card {card} {twice} (see line {lines[other]}). List each card once."
                raise InputError(cause, place)
        counts[card], lines[card] = _count(count, place), line
    size = sum(counts.values())
    for total, place in totals:
        if total != size:
            cause = f"the total says {total:,}, but the counts add up to {size:,}."
            raise InputError(f"{cause} Correct one, or remove the total.", place)
    return Shoe.holding(counts, f"{PurePath(origin).name} ({size:,} cards)", Place(origin))


def _is_aside(name: str, count: str) -> bool:
    """A blank row, a rule or a note: nothing that could be a card's line, however mistyped."""
    if not (name + count).strip("-=_: "):
        return True
    words = f"{name} {count}".split()
    is_prose = words[0].startswith("#") or (len(words) > 2 and not read_card(words[0]))
    return is_prose and not read_card(name) and not count[:1].isdigit()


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


def _fit(rows: Rows) -> int:
    return 2 if _header(rows) else 1 if _bare_columns(rows) else 0


def _layout(rows: Rows, origin: str) -> tuple[int, int, int, int | None]:
    """The first row of data, and the columns of card, count and (if any) suit."""
    if not any(map(any, rows)):
        raise InputError(f"the shoe file is empty. {_LAYOUT}", Place(origin))
    if header := _header(rows):
        line, card, counts, suit = header
        if len(counts) > 1:
            names = " or ".join(quote(rows[line - 1][n]) for n in counts)
            raise InputError(
                f"cannot tell which columns hold the cards that are left: {names}, or neither. "
                'Head one column, and only one, "remaining".',
                Place(origin, line, ", ".join(rows[line - 1])),
            )
        return line, card, counts[0], suit
    if bare := _bare_columns(rows):
        return 0, *bare, None
    raise InputError(f"cannot tell which columns hold cards and counts. {_LAYOUT}", Place(origin))


def _header(rows: Rows) -> tuple[int, int, list[int], int | None] | None:
    for line, row in enumerate(rows, 1):
        cells = [re.sub(r"[^a-z%]+", " ", cell.lower()).strip() for cell in row]
        card = _column(cells, _CARD_HEADERS)
        if card is not None and (counts := _count_columns(cells, card)):
            return line, card, counts, _column(cells, ("suit",))
    return None


def _count_columns(cells: Sequence[str], card: int) -> list[int]:
    """The columns that could be the count. One that says what is left comes before any other."""
    free = {n: cell for n, cell in enumerate(cells) if n != card and not _SHARE.search(cell)}
    if left := [n for n, cell in free.items() if _LEFT.search(cell)]:
        return left
    for names in (("count",), _COUNT_HEADERS, _LOOSE_COUNT_HEADERS):
        if counts := [n for n, cell in free.items() if cell in names]:
            # Beside "dealt", a "count" may be the shoe before the deal or after it.
            gone = [n for n, cell in free.items() if _GONE.search(cell)]
            return counts if any(map(_START.search, cells)) else counts + gone
    return []


def _column(cells: Sequence[str], names: Sequence[str]) -> int | None:
    found = next((name for name in names if name in cells), None)
    return cells.index(found) if found and cells.count(found) == 1 else None


def _bare_columns(rows: Rows) -> tuple[int, int] | None:
    """With no header, the cards come first, unless only the other order can be read."""
    data = [row for row in rows if any(row) and not _TOTAL.match(row[0])]
    if all(len(row) >= 2 and not any(row[2:]) for row in data):
        for card, count in ((0, 1), (1, 0)):
            if all(read_card(row[card]) and row[count].isdigit() for row in data):
                return card, count
    return None


def _count(text: str, place: Place) -> int:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
        cause = f"the count {quote(text)} is ambiguous: is the point a decimal or thousands?"
        raise InputError(f"{cause} Write the count in plain digits.", place)
    if re.fullmatch(r"[0-9]\.?[0-9]{0,15}[eE]\+?0?[0-8]", text):
        text = f"{Decimal(text).normalize():f}"
    found = re.fullmatch(r"\+?([0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:[.,]0{1,2})?", text)
    if not found:
        what = f"{quote(text)} is not a count" if text else "the count is missing"
        raise InputError(f"{what}. Write a whole number, 0 or more.", place)
    return int(re.sub(r"\D", "", found[1]))


def _overlap(a: Card, b: Card) -> bool:
    if a.rank is None or b.rank is None:
        return a.value == b.value
    return a.rank == b.rank and (a.suit is None or b.suit is None or a.suit == b.suit)
