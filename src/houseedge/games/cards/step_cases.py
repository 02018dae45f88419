"""The cases of a game in steps, for the workbook.

A case is all the deals that take the same cards and end alike, under the play that was exported.
Cases whose ways are the same product of the cards left share a row. They are listed from a large
shoe where that can be done, so that they serve the other shoes that a reader may type in.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import perm, prod
from string import ascii_lowercase

from houseedge.cards.card import TEN, VALUES, Card, Detail
from houseedge.cards.shoe import Shoe
from houseedge.display.formula import Formula, added, number
from houseedge.errors import HouseEdgeError
from houseedge.figures import series
from houseedge.games.cards.steps.model import Steps
from houseedge.games.cards.steps.play import Play
from houseedge.games.cards.table import CardsTable
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.cases import MAX_CASES, Case, Cases, Numbering, check_cases
from houseedge.games.sheets.deals import dealt_cases, in_brief
from houseedge.games.sheets.shoe import ShoeSheet
from houseedge.progress import Progress
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Settlement

_LARGE = 8  # decks
_MOST_UNMERGED = 20 * MAX_CASES


def step_cases(
    wager: Wager, table: CardsTable, numbering: Numbering, shoe: ShoeSheet, progress: Progress
) -> Cases:
    """The cases of a wager that is dealt in steps."""
    steps, settlement = table.steps, Settlement(wager)
    assert steps
    # The best play is that of the shoe exported, so no other can stand for it.
    for listed in dict.fromkeys(
        [table.shoe if wager.has_best_play else Shoe.of(_LARGE), table.shoe]
    ):
        # The analysis has passed, so an error here is of this listing: a limit, or another shoe's.
        with suppress(HouseEdgeError):
            play = Play(steps, listed, numbering.questions, settlement, (), True, progress)
            if cases := _played_cases(play, table, numbering, shoe):
                return cases
    if not (steps.has_loop or wager.has_best_play) and steps.most_cards == table.deal:
        return _as_one_deal(steps, numbering, shoe, progress)
    if table.shoe.infinite and wager.has_best_play:
        raise NoProofError("the cases of the best play are listed only for a shoe of so many decks")
    raise NoProofError(f"the wager has over {MAX_CASES:,} cases")


def _as_one_deal(steps: Steps, numbering: Numbering, shoe: ShoeSheet, progress: Progress) -> Cases:
    """With no loop and no play to solve, every step's cards can be dealt at the start."""
    slots = [slot for step in steps.each for hand, _ in step.deal for slot in step.slots(hand)]
    cases = dealt_cases(numbering, numbering.questions, slots, shoe, progress)

    def named(title: str) -> str:
        cards: Counter[str] = Counter()
        for slot in slots:
            cards[hand := slot.split()[1]] += 1
            title = title.replace(slot, f"{hand}[{cards[hand] - 1}]")
        return title

    words, factors = ([*map(named, each)] for each in (cases.word_titles, cases.factor_titles))
    return cases._replace(word_titles=words, factor_titles=factors)


def _played_cases(
    play: Play, table: CardsTable, numbering: Numbering, shoe: ShoeSheet
) -> Cases | None:
    """The cases of a play, or None if they are too many or miss a deal of the table's shoe."""
    kinds, letters = play.kinds, iter(ascii_lowercase)
    stocks = [_stock(kind, play.detail, shoe) for kind in kinds]
    names = [str(kind[0]) if len(kind) == 1 else next(letters) for kind in kinds]
    alike: dict[tuple[int, int, tuple[tuple[str, int], ...]], list[tuple[int, ...]]] = {}
    for n, (used, orders, answers) in enumerate(play.cases()):
        if n > _MOST_UNMERGED or len(alike) > MAX_CASES:
            return None
        if sum(used) <= table.shoe.size or table.shoe.infinite:
            taken = tuple(sorted((x.text, k) for x, k in zip(stocks, used, strict=True) if k))
            alike.setdefault((numbering.number(answers), orders, taken), []).append(used)
    check_cases(len(alike))
    longest, has_ways = max(sum(each[0]) for each in alike.values()), table.total_ways is not None
    rows = []
    for (event, orders, _), examples in alike.items():
        cards = sum(examples[0])
        pairs = zip(stocks, examples[0], strict=True)
        left = [shoe.left(stock, out) for stock, taken in pairs for out in range(taken)]
        last = shoe.deals(table.deal - cards, cards) if has_ways else _one_deal(shoe, cards)
        written = [_cards(names, each) for each in examples]
        words = [written[0], in_brief(written, 6) if written[1:] else ""]
        counts = number(len(examples)), number(orders)
        rows.append(Case(words, [*counts, *left, *[None] * (longest - cards), last], event))
    rows.sort(key=lambda row: len(row.words[0].split()))
    deals = shoe.deals(table.deal) if has_ways else None
    found = sum(prod(factor.value for factor in row.factors if factor) for row in rows)
    if found != (deals.value if deals else 1):
        return None
    titles = [
        "Choices of cards",
        "Orders",
        *(f"Cards left for card {n + 1}" for n in range(longest)),
    ]
    titles.append("Any cards for the rest" if has_ways else "Chance of one deal of so many")
    method, words = _method(kinds, names, shoe), ["Cards taken", "The choices of cards"]
    title = "Ways" if has_ways else "Chance"
    return Cases(method, words, titles, rows, deals, title, may_be_short=True)


def _stock(kind: Sequence[Card], detail: Detail, shoe: ShoeSheet) -> Formula:
    """The cards in the shoe of a set that the game does not tell apart."""
    if shoe.is_full and detail > Detail.VALUE:
        return number(len(kind)) * shoe.copies(detail)
    values = Counter(VALUES[TEN if card.rank is None else card.rank] for card in kind)
    return added(number(n) * shoe.copies(detail, value) for value, n in values.items())


def _one_deal(shoe: ShoeSheet, cards: int) -> Formula:
    """The chance of one given deal of so many cards."""
    size = shoe.deals(1)
    if shoe.shoe.infinite:
        return number(1) / Formula(f"POWER({size.text},{cards})", size.value**cards)
    deals = Fraction(perm(int(size.value), cards))
    return number(1) / Formula(f"PERMUT({size.text},{cards})", deals)


def _cards(names: Sequence[str], used: Sequence[int]) -> str:
    return " ".join(name for name, taken in zip(names, used, strict=True) for _ in range(taken))


def _method(kinds: Sequence[Sequence[Card]], names: Sequence[str], shoe: ShoeSheet) -> str:
    sets = (
        f" Here {name} is any of {series(kind, 'or')}."
        for name, kind in zip(names, kinds, strict=True)
        if len(kind) > 1
    )
    return (
        "A row is the cards that a round takes, with any other choices of cards as likely. "
        "Orders counts the orders of them in which the steps take just those cards and end in this "
        "outcome. Cards that nothing reads are left out. Then come, for each card in turn, the "
        f"cards like it that are left, from the sheet “{shoe.name}”. The row's figure is the "
        f"product of its numbers.{''.join(sets)}"
    )
