"""A scorekeeper's log of hands: the cards that have left the shoe, and who won."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from houseedge.cards.card import Card, parse_cards, read_card
from houseedge.cards.shoe_file import numbered_pictures
from houseedge.errors import InputError, Place, quote
from houseedge.figures import counted
from houseedge.files.cells import FilledRow
from houseedge.files.table import TableFile, TableKind, read_table
from houseedge.games.baccarat.rules import NATURAL, DrawingRules

SIDES = ("player", "banker")
WINNERS = (*SIDES, "tie")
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
_NO_CARD = re.compile(r"[-–—_./x ]*|n/?a|none|stands?|\[\]", re.IGNORECASE)
_RUN = re.compile(r"(?i)([pbt]+|player|banker|tie|[0-9]-[0-9])\b")
_CARD_COLUMNS = [f"{side}{n}" for side in SIDES for n in ("", " 1", " 2", " 3")]
_CORRECT = "Correct the hand."
_CHECKS = ["winner", "player total", "banker total", "hand", "shoe", "burn"]


class LoggedHand(NamedTuple):
    """A hand, as closely as its row gives it."""

    winner: str  # "player", "banker" or "tie"
    totals: tuple[int, ...]  # Player's and Banker's, or none
    cards: tuple[list[Card], ...]  # likewise


def _heading(text: str) -> str:
    """
    >>> [_heading(text) for text in ("P1", "Banker's 3rd card", "Hand #", "Player hand", "B wins")]
    ['player 1', 'banker 3', 'hand', 'player', 'banker']
    """
    typed = re.findall(r"[^\W\d_]+|\d+", re.sub(r"['’]s\b", "", text.lower()))
    if typed[1:2] == ["draw"]:  # beside a side's name it is the third card, not a tie
        typed[1] = "3"
    words = [known for word in typed if (known := _WORDS.get(word, word))]
    if words[:1] and words[0] in SIDES:
        words = [word for word in words if word != "hand"]
    return " ".join(words)


def _stacked(above: list[str], row: list[str]) -> list[str]:
    """Headings in two rows, where "Player" may be merged across the cells above 1, 2 and 3."""
    headings, side = [], ""
    for top, cell in zip_longest(above, row, fillvalue=""):
        if top:
            side = top if _heading(top) in SIDES else ""
        headings.append(f"{side} {cell}" if cell else top)
    return headings


def has_cards(names: Collection[str]) -> bool:
    """Whether these columns give the cards of both sides."""
    return any(
        {f"{side}{n}" for side in SIDES for n in ends} <= {*names} for ends in ([""], [" 1", " 2"])
    )


LAYOUT = TableKind(
    "log",
    {name: [name] for name in (*_CARD_COLUMNS, *_CHECKS)},
    enough=has_cards,
    advice='Head the columns p1, p2, p3, b1, b2 and b3, or "player cards" and "banker cards".',
    spelling=_heading,
    two_rows=_stacked,
    checks=_CHECKS,
    is_entry=lambda cell: read_card(cell) or read_card(cell.split()[0]),
)
# A replay can do without the cards. With no header, its log is a run of winners.
RESULTS = replace(
    LAYOUT,
    enough=lambda names: has_cards(names) or "winner" in names or {*_CHECKS[1:3]} <= {*names},
    advice=f'{LAYOUT.advice} A column "winner" will do too.',
    bare=lambda rows: next(
        ((n, {}) for n, row in enumerate(rows) if _RUN.match(" ".join(row).strip())), None
    ),
    most_rows=50_000,
)


def parse_played(
    content: bytes | str, origin: str, rules: DrawingRules | None = None
) -> list[Card]:
    r"""Every card in the log, in the order dealt. With `rules`, the draws are checked too.

    >>> [str(card) for card in parse_played("hand,player,banker\n1,8 Q,4 5", "log.csv")]
    ['8', '4', 'Q', '5']
    """
    table = read_table(content, origin, LAYOUT)
    played: list[Card] = []
    shoes: set[str] = set()
    numbers: set[int] = set()
    for row, hand in _hands(table, rules):
        if len(shoes := shoes | {row.named.get("shoe", "")} - {""}) > 1:
            raise InputError("a second shoe starts here. Keep the hands of one shoe.", row.place)
        if row.named.get("hand", "").isdecimal():
            if (number := int(row.named["hand"][:9])) in numbers:
                cause = f"hand {number} is listed twice. Keep the hands of one shoe, each once."
                raise InputError(cause, row.place)
            numbers.add(number)
        played += [card for pair in zip_longest(*hand.cards) for card in pair if card]
    for burn in table.below(table.columns["burn"]) if "burn" in table.columns else ():
        if not _NO_CARD.fullmatch(burn):
            cause = f"the burn {quote(burn)} could be a card or a number of cards."
            fix = "Take this column out, and give any card that was shown with $remove."
            raise InputError(cause, Place(origin), fix)
    table.finish(counted(len(played), "card"))
    return played


def logged_hands(content: bytes | str, origin: str) -> list[LoggedHand]:
    """The hands in order, from any number of shoes, by their cards, totals or winners."""
    table = read_table(content, origin, RESULTS)
    if table.columns:
        hands = [hand for _, hand in _hands(table, None)]
    else:
        hands = [hand for row in table for hand in _run_of_hands(row)]
    table.finish(counted(len(hands), "hand"))
    return hands


def _run_of_hands(row: FilledRow) -> Iterator[LoggedHand]:
    """Winners or totals one after another, as in "PBBPT", "Player Tie" or "7-5 0-8"."""
    for word in re.findall(r"[^\s,]+", " ".join(row.cells)):
        if re.fullmatch("[0-9]-[0-9]", word):
            totals = int(word[0]), int(word[2])
            yield LoggedHand(_higher(totals), totals, ())
        else:
            names = word if re.fullmatch("(?i)[pbt]+", word) else [word]
            yield from (LoggedHand(_winner(name, row), (), ()) for name in names)


def _higher(totals: tuple[int, ...]) -> str:
    return "tie" if totals[0] == totals[1] else SIDES[totals[1] > totals[0]]


def settle_columns(table: TableFile) -> dict[str, str]:
    """Keep one way of giving the cards. Returns the letters of any ranks that are numbered."""
    columns = table.columns
    for side in SIDES:
        if f"{side} 1" in columns:
            columns.pop(side, None)
        elif table.rivals.get(side):
            cause = "a side heads two columns, and one may be its total."
            raise InputError(f"{cause} {LAYOUT.advice}", Place(table.origin, table.start))
    cells = {
        cell for name in _CARD_COLUMNS if name in columns for cell in table.below(columns[name])
    }
    return numbered_pictures(word for cell in cells for word in re.findall(r"\w+", cell))


def _hands(table: TableFile, rules: DrawingRules | None) -> Iterator[tuple[FilledRow, LoggedHand]]:
    pictures = settle_columns(table)
    for row in table:
        if hand := hand_in(row, rules, pictures):
            yield row, hand
        else:
            table.leave_out(row.line, "as no hand")


def hand_in(
    row: FilledRow, rules: DrawingRules | None, pictures: dict[str, str]
) -> LoggedHand | None:
    """A row's hand, checked against its totals and winner. None if it is still to be played."""
    cells = filled(row, row.named)
    is_dealt, score = has_cards(row.named), score_in(row, cells)
    if not (cells.keys() & {*_CARD_COLUMNS, "winner"} or (any(score) and not is_dealt)):
        return None
    cards: tuple[list[Card], ...] = ()
    if is_dealt:
        cards = player, banker = tuple(cards_of(side, row, cells, pictures) for side in SIDES)
        for cause in draw_faults(player, banker, rules):
            fix = "Leave its cell empty if none was dealt." if "natural" in cause else _CORRECT
            raise InputError(f"{cause} {fix}", row.place)
    logged = (int(x) for x in score[:2] if re.fullmatch("[0-9]", x or "") and x)
    totals = tuple(map(_total, cards)) or tuple(logged)
    if len(totals) < 2:
        return LoggedHand(_winner(cells.get("winner", ""), row), (), ())
    for cause in score_faults(totals, is_dealt, score):
        raise InputError(f"{cause} {_CORRECT}", row.place)
    return LoggedHand(_higher(totals), totals, cards)


def filled(row: FilledRow, names: Iterable[str]) -> dict[str, str]:
    """The row's cells under these names, without those that mean that there is nothing."""
    return {name: row.named[name] for name in names if not _NO_CARD.fullmatch(row.named[name])}


def score_in(row: FilledRow, cells: dict[str, str]) -> tuple[str | None, ...]:
    """Each side's total and the winner, as the row's filled cells give them."""
    winner = _winner(cells["winner"], row) if "winner" in cells else None
    return cells.get("player total"), cells.get("banker total"), winner


def score_faults(
    totals: tuple[int, ...], are_of_cards: bool, logged: Sequence[str | None]
) -> Iterator[str]:
    """Where a logged score differs from the true totals."""
    source = "cards" if are_of_cards else "totals"
    truth = f"the {source} make Player {totals[0]} and Banker {totals[1]}"
    for typed, total in zip(logged, totals, strict=False):
        if typed not in (None, str(total)):
            yield f"{truth}, but the log has {quote(typed)}."
    if logged[2] and logged[2] != _higher(totals):
        yield f"{truth}, but the winner is logged as {logged[2].title()}."


def are_winners(cells: Iterable[str]) -> bool:
    """Whether most of a column's cells name a winner, and not what a bet won."""
    counts = Counter(cells)
    named = sum(n for cell, n in counts.items() if _heading(cell).partition(" ")[0] in WINNERS)
    return 2 * named > counts.total()


def _winner(typed: str, row: FilledRow) -> str:
    if (winner := _heading(typed).partition(" ")[0]) not in WINNERS:
        raise InputError(f"{quote(typed)} is not a winner. Write P, B or T.", row.place)
    return winner


def cards_of(
    side: str, row: FilledRow, cells: dict[str, str], pictures: dict[str, str]
) -> list[Card]:
    """One side's two or three cards, from the row's filled cells."""

    def cards_in(name: str) -> list[Card]:
        text = cells.get(name, "")
        if name != side and (card := read_card(text)):
            return [card]
        words = re.findall(r"[^-+/\[\]()'\",;\s]+", text) if name == side else text.split()
        return parse_cards(" ".join(pictures.get(word, word) for word in words), row.place)

    if f"{side} 1" in row.named:
        each = [cards_in(f"{side} {n}") for n in (1, 2, 3)]
        if [len(cards) for cards in each] in ([1, 1, 0], [1, 1, 1]):
            return [card for cards in each for card in cards]
        raise InputError(f"{side.title()} needs two cards or three, one to a column.", row.place)
    if len(cards := cards_in(side)) not in (2, 3):
        cause = f"{side.title()} needs two cards or three, not {quote(cells.get(side, ''))}."
        raise InputError(f"{cause} A total does not say which cards left the shoe.", row.place)
    return cards


def _total(cards: list[Card]) -> int:
    return sum(card.value for card in cards) % 10


def draw_faults(
    player: list[Card], banker: list[Card], rules: DrawingRules | None
) -> Iterator[str]:
    """Each draw that breaks the rules. With no `rules`, only a natural is checked."""
    totals = _total(player[:2]), _total(banker[:2])
    if max(totals) >= NATURAL and len(player + banker) > 4:
        yield f"a natural {max(totals)} stops both hands, but there is a third card."
    elif rules:
        draws = rules.player_takes(*totals), rules.banker_takes(*totals, player[-1].value)
        for side, cards, total, takes in zip(SIDES, (player, banker), totals, draws, strict=True):
            if takes != (len(cards) == 3):
                rule = f"{side.title()} {'draws' if takes else 'stands'} on {total} here"
                yield f"{rule}, but has {len(cards)} cards."
                break  # once Player's draw is wrong, no rule says what Banker's should be
