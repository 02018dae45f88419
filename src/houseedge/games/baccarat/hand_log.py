"""A scorekeeper's log of hands, to the cards that have left the shoe."""

import re
from collections import defaultdict
from itertools import zip_longest

from houseedge.cards.card import Card, parse_cards, read_card
from houseedge.errors import InputError, Place, quote
from houseedge.files.old_table import Rows, read_table
from houseedge.games.baccarat.rules import NATURAL, Rules

Columns = dict[str, list[int]]  # a heading, as `_heading` spells it -> the columns under it

_SIDES = ("player", "banker")
_SPELLINGS = {
    "player": "p punto 闲 闲家 閒 閒家",
    "banker": "b bank banco 庄 庄家 莊 莊家",
    "tie": "t draw push egalite égalité 和 和局",
    "winner": "result outcome 结果 結果",
    "total": "totals score points pts sum",
    "hand": "coup round game",
    "burn": "burns burned burnt",
    "1": "first",
    "2": "second",
    "3": "third",
    "": "card cards c no number win wins won st nd rd",
}
_WORDS = {spelling: word for word, text in _SPELLINGS.items() for spelling in text.split()}
_CARD_COLUMN = re.compile(r"(player|banker)( [123])?")
_NO_CARD = re.compile(r"[-–—_./x ]*|n/?a|none|stands?", re.IGNORECASE)
_LAYOUT = 'Head the columns p1, p2, p3, b1, b2 and b3, or "player cards" and "banker cards".'


def parse_played(content: bytes | str, origin: str, rules: Rules | None = None) -> list[Card]:
    r"""Every card in the log, in the order dealt. With `rules`, the draws are checked too.

    >>> [str(card) for card in parse_played("hand,player,banker\n1,8 Q,4 5", "log.csv")]
    ['8', '4', 'Q', '5']
    """
    rows = read_table(content, origin, "log", lambda rows: bool(_header(rows)))
    header = _header(rows)
    if header is None:
        raise InputError(f"cannot tell which columns hold the cards. {_LAYOUT}", Place(origin))
    start, columns = header
    if any(len(columns.get(side, ())) > 1 and f"{side} 1" not in columns for side in _SIDES):
        cause = "a side heads two columns, and one may be its total."
        raise InputError(f"{cause} {_LAYOUT}", Place(origin, start))
    played: list[Card] = []
    shoes: set[str] = set()
    numbers: set[int] = set()
    for line, row in enumerate(rows[start:], start + 1):
        place = Place(origin, line, ", ".join(row))
        cells = defaultdict(str, {name: _cell(row, at) for name, at in columns.items()})
        if cells["burn"]:
            cause = "a burn could be a card or a number of cards. Take this column out"
            raise InputError(f"{cause}.", place, "Give any card that was shown with $remove.")
        if row == rows[start - 1] or _is_aside(row, cells):
            continue
        player, banker = (_cards(side, cells, place) for side in _SIDES)
        _check_draws(player, banker, rules, place)
        _check_result(player, banker, cells, place)
        shoes |= {cells["shoe"]} - {""}
        if len(shoes) > 1:
            raise InputError("a second shoe starts here. Keep the hands of one shoe.", place)
        if cells["hand"].isdecimal():
            if (number := int(cells["hand"][:9])) in numbers:
                cause = f"hand {number} is listed twice. Keep the hands of one shoe, each once."
                raise InputError(cause, place)
            numbers.add(number)
        played += [card for pair in zip_longest(player, banker) for card in pair if card]
    return played


def _header(rows: Rows) -> tuple[int, Columns] | None:
    """The first row of data, and the columns. Numbered columns are the surest, so come first."""
    whole_hands = None
    for line, (above, row) in enumerate(zip([[], *rows], rows, strict=False), 1):
        plain = _columns(row)
        for columns in (plain, _columns(_stacked(above, row))):
            if all(f"{side} {n}" in columns for side in _SIDES for n in (1, 2)):
                return line, columns
        if whole_hands is None and all(side in plain for side in _SIDES):
            whole_hands = line, plain
    return whole_hands


def _stacked(above: list[str], row: list[str]) -> list[str]:
    """Headings in two rows, where "Player" may be merged across the cells above 1, 2 and 3."""
    headings, side = [], ""
    for top, cell in zip_longest(above, row, fillvalue=""):
        if top:
            side = top if _heading(top) in _SIDES else ""
        headings.append(f"{side} {cell}" if cell else top)
    return headings


def _columns(headings: list[str]) -> Columns:
    columns: Columns = {}
    for n, heading in enumerate(headings):
        columns.setdefault(_heading(heading), []).append(n)
    return columns


def _heading(text: str) -> str:
    """
    >>> [_heading(text) for text in ("P1", "Banker's 3rd card", "Hand #", "Player hand", "B wins")]
    ['player 1', 'banker 3', 'hand', 'player', 'banker']
    """
    typed = re.findall(r"[^\W\d_]+|\d+", re.sub(r"['’]s\b", "", text.lower()))
    if typed[1:2] == ["draw"]:  # beside a side's name it is the third card, not a tie
        typed[1] = "3"
    words = [known for word in typed if (known := _WORDS.get(word, word))]
    if words[:1] and words[0] in _SIDES:
        words = [word for word in words if word != "hand"]
    return " ".join(words)


def _cell(row: list[str], columns: list[int]) -> str:
    cells = (row[n] for n in columns if n < len(row))
    return " ".join(cell for cell in cells if not _NO_CARD.fullmatch(cell))


def _is_aside(row: list[str], cells: dict[str, str]) -> bool:
    """A note, a sum or a numbered row still to be played: no card in it, and no winner."""
    first = next(filter(None, row), "")
    if re.match(r"# \D|(grand )?(totals?|sum)\b", first, re.IGNORECASE):
        return True
    dealt = " ".join(cell for name, cell in cells.items() if _CARD_COLUMN.fullmatch(name))
    is_prose = len(dealt.split()) > 1 and not read_card(dealt.split()[0])
    is_note = is_prose and sum(map(bool, row)) == 1
    return is_note or not (dealt.strip() or cells["winner"])


def _cards(side: str, cells: dict[str, str], place: Place) -> list[Card]:
    if f"{side} 1" in cells:
        typed = [cells[f"{side} {n}"] for n in (1, 2, 3)]
        each = [[card] if (card := read_card(text)) else parse_cards(text, place) for text in typed]
        if [len(cards) for cards in each] in ([1, 1, 0], [1, 1, 1]):
            return [card for cards in each for card in cards]
        raise InputError(f"{side.title()} needs two cards or three, one to a column.", place)
    cards = parse_cards(re.sub(r"[-+/]", " ", cells[side]), place)
    if len(cards) not in (2, 3):
        cause = f"{side.title()} needs two cards or three, not {quote(cells[side])}."
        raise InputError(f"{cause} A total does not say which cards left the shoe.", place)
    return cards


def _total(cards: list[Card]) -> int:
    return sum(card.value for card in cards) % 10


def _check_draws(player: list[Card], banker: list[Card], rules: Rules | None, place: Place) -> None:
    totals = _total(player[:2]), _total(banker[:2])
    if max(totals) >= NATURAL and len(player + banker) > 4:
        cause = f"a natural {max(totals)} stops both hands, but there is a third card."
        raise InputError(f"{cause} Leave its cell empty if none was dealt.", place)
    if rules:
        draws = rules.player_takes(*totals), rules.banker_takes(*totals, player[-1].value)
        for side, cards, total, takes in zip(_SIDES, (player, banker), totals, draws, strict=True):
            if takes != (len(cards) == 3):
                cause = f"{side.title()} {'draws' if takes else 'stands'} on {total} here"
                raise InputError(f"{cause}, but has {len(cards)} cards. Correct the hand.", place)


def _check_result(
    player: list[Card], banker: list[Card], cells: dict[str, str], place: Place
) -> None:
    totals = _total(player), _total(banker)
    winner = "tie" if totals[0] == totals[1] else _SIDES[totals[1] > totals[0]]
    score = f"the cards make Player {totals[0]} and Banker {totals[1]}"
    for side, total in zip(_SIDES, totals, strict=True):
        if cells[f"{side} total"] not in ("", str(total)):
            logged = quote(cells[f"{side} total"])
            raise InputError(f"{score}, but the log has {logged}. Correct the hand.", place)
    if cells["winner"]:
        logged = next(iter(_heading(cells["winner"]).split()), "")
        if logged not in (*_SIDES, "tie"):
            raise InputError(f"{quote(cells['winner'])} is not a winner. Write P, B or T.", place)
        if logged != winner:
            cause = f"{score}, but the winner is {quote(cells['winner'])}."
            raise InputError(f"{cause} Correct the hand.", place)
