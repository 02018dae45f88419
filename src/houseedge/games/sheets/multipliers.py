"""Random multipliers in a workbook, as a step after a game's own proof.

The game proves the chance of each outcome with each pattern of listed items. A case here is such a
round together with a multiplier, or none, for each of its different items. So it has

    chance = the round's × orders × that just those items are struck × each multiplier's chance.

With K of N items struck, h given ones are all struck and d − h others all missed with chance
K(K − 1)... × (N − K)(N − K − 1)... / N(N − 1)..., with h, d − h and d factors.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations_with_replacement, product
from math import comb, factorial, lcm, perm, prod

from houseedge.display import formula
from houseedge.display.formula import Formula, number
from houseedge.display.sheet import Book
from houseedge.games.sheets.cases import Case, Cases, Numbering, check_cases, name_of, write_cases
from houseedge.games.sheets.game_sheets import Chances, Sought, Unstruck
from houseedge.wager.multiplier import Multiplier, Pattern, Weights
from houseedge.wager.settlement import PaidBy, Settlement, multiplied

Drawn = tuple[int, ...]  # the multiplier of each item of a pattern; 0 if it was not struck


def check_strikes(multiplier: Multiplier, rounds: Sequence[Unstruck]) -> None:
    """Give up if the multipliers of these rounds make too many cases."""
    kinds = len(multiplier.times)
    alike = (Counter(each.pattern).values() for each in rounds)
    check_cases(sum(prod(comb(items + kinds, kinds) for items in each) for each in alike))


class MultiplierSheet:
    """One wager's blue cells for what is struck, which serve all of its pay tables."""

    def __init__(self, book: Book, sought: Sought, multiplier: Multiplier) -> None:
        self._book, self._most_struck = book, multiplier.struck[-1][0]
        self._sheet = sheet = sought.add_sheet(book, "multipliers", [46, *[16] * 7])
        label = "Items that can be struck"
        self._among = sheet.line(label, number(multiplier.among), "input count").fixed()
        sheet.allow_whole_numbers(sheet.row - 1, 1, max(1, self._most_struck))
        self.inputs = [self._among.on(sheet.name)]  # all the blue cells
        self._struck = self._write_weights("Items struck in a round", multiplier.struck)
        times = zip(*self._write_weights("Multiplier", multiplier.times), strict=True)
        self._times = {int(x.value): chance.fixed().on(sheet.name) for x, chance in times}
        self._just: dict[tuple[int, int], Formula] = {}

    def _write_weights(self, title: str, weights: Weights) -> tuple[list[Formula], list[Formula]]:
        """Write a table of weights, and return its numbers and their chances."""
        sheet, numbers, cells = self._sheet, [], []
        sheet.down()
        sheet.header([title, "Weight", "Chance"])
        # The file's own weights are not kept, so these are percentages if those are whole.
        top, scale = sheet.row, lcm(*(chance.denominator for _, chance in weights))
        scale = scale if 100 % scale else 100
        for each, chance in weights:
            numbers.append(sheet.put(0, number(each), "indent"))
            cells.append(sheet.put(1, number(scale * chance), "input"))
            sheet.down()
        self.inputs += [cell.on(sheet.name) for cell in cells]
        whole = formula.total([cell.fixed() for cell in cells])
        return numbers, [sheet.put(2, x / whole, "chance", n) for n, x in enumerate(cells, top)]

    def _write_just(self, items: int) -> None:
        """Write the chance that just some given ones of so many items are struck."""
        sheet, (numbers, chances), among = self._sheet, self._struck, self._among
        struck, size = Formula(formula.span(numbers), Fraction()), int(among.value)
        for hits in range(min(items, self._most_struck) + 1):
            factors = [_less(struck, n) for n in range(hits)]
            factors += [_less(among - struck, n) for n in range(items - hits)]
            ways = sum(
                chance.value * perm(int(k.value), hits) * perm(size - int(k.value), items - hits)
                for k, chance in zip(numbers, chances, strict=True)
            )
            text = f"SUMPRODUCT({formula.span(chances)},{prod(factors, start=number(1)).text})"
            every = prod((_less(among, n) for n in range(items)), start=number(1))
            label = f"{hits} given of {items} struck, and the rest not"
            cell = sheet.line(label, Formula(text, Fraction(ways)) / every, "chance")
            self._just[items, hits] = cell.fixed().on(sheet.name)

    def _write_rounds(self, settlement: Settlement, dealt: Chances) -> list[Formula]:
        """Write each round that the game tells apart, and return the cells of their chances."""
        sheet, made = self._sheet, _made(dealt)
        paytable = settlement.wager.paytable
        sheet.heading(f"Before the multipliers{f', in pay table {paytable}' if paytable else ''}")
        sheet.note(dealt.note)
        sheet.header(["Event", *([dealt.title] if made else []), "Probability"])
        sheet.size_columns([46, max(16, len(f"{int(made.value):,}") + 3) if made else 16, 16, 16])
        cells = []
        for event, cell in zip(dealt.events, dealt.cells, strict=True):
            assert cell
            sheet.text(0, name_of(settlement, event.paid_by), "wrap")
            chance = sheet.put(1, cell, "count") / made if made else cell
            cells.append(sheet.put(2 if made else 1, chance, "chance").fixed().on(sheet.name))
            sheet.down()
        return cells

    def applied(self, sought: Sought, dealt: Chances) -> Chances:
        """The chances of the wager's events, from those of the rounds that were `dealt`."""
        settlement, rounds = Settlement(sought.wager), [x.paid_by for x in dealt.events]
        sizes = {len(each.pattern) for each in rounds} - {0, *(items for items, _ in self._just)}
        if sizes:
            self._sheet.heading("The chance that just some of a round's items are struck")
        for items in sorted(sizes):
            self._write_just(items)
        chances = self._write_rounds(settlement, dealt)
        self._sheet.fit_to_page()
        numbering = Numbering((), lambda x: x, lambda x: name_of(settlement, x), sought.chances)
        most, rows = min(max(len(each.pattern) for each in rounds), self._most_struck), []
        for each, chance in zip(rounds, chances, strict=True):
            for drawn, orders in _draws(each.pattern, [*self._times]):
                if len(times := [self._times[x] for x in drawn if x]) <= most:
                    factors = [chance, number(orders), self._just.get((len(drawn), len(times)))]
                    words = [name_of(settlement, each), " ".join(map(_written, drawn[::-1]))]
                    event = numbering.number(_paid_by(settlement, each, drawn))
                    rows.append(
                        Case(words, [*factors, *times, *[None] * (most - len(times))], event)
                    )
        method = (
            "A row is a round, with the multiplier of each of its different items, or a dash for "
            "one that is not struck. Orders counts the ways to give those to items that are held "
            "equally often. The row's chance is the product of its numbers, which come from the "
            f"sheet “{self._sheet.name}”."
        )
        titles = ["Chance of the round", "Orders", "Just those are struck"]
        titles += [f"Chance of multiplier {n}" for n in range(1, most + 1)]
        cases = Cases(method, ["Round", "Multipliers"], titles, rows, None, "Chance", "strikes")
        found = write_cases(self._book, sought, numbering, cases)
        made = _made(dealt)
        return found._replace(
            note=f"{dealt.note} The multipliers are applied on the sheet “{found.proof}”.",
            events=numbering.events(sought),
            offered=made / dealt.deals if made and dealt.deals else dealt.offered,
            mean_rounds=dealt.mean_rounds,
            proof=found.proof if dealt.proof else "",
        )


def _made(dealt: Chances) -> Formula | None:
    """The ways of the rounds on which the bet exists, found without adding up its events."""
    if dealt.deals and dealt.not_offered:
        return dealt.deals - dealt.not_offered
    return dealt.deals or dealt.total


def _less(count: Formula, taken: int) -> Formula:
    return count - number(taken) if taken else count


def _written(times: int) -> str:
    return f"×{times:,}" if times else "–"


def _draws(pattern: Pattern, times: Sequence[int]) -> Iterator[tuple[Drawn, int]]:
    """The multipliers that the items can draw, each with its orders among items that are alike."""
    alike = Counter(pattern).values()
    for parts in product(*(combinations_with_replacement((0, *times), n) for n in alike)):
        repeats = (n for part in parts for n in Counter(part).values())
        yield (*chain(*parts),), prod(map(factorial, alike)) // prod(map(factorial, repeats))


def _paid_by(settlement: Settlement, round: Unstruck, drawn: Drawn) -> PaidBy:
    items = list(zip(drawn, round.pattern, strict=True))
    times = {
        outcome: prod((x or 1) ** copies[n] for x, copies in items)
        for n, outcome in enumerate(settlement.lists_that_pay(round.matched))
    }
    return multiplied(round.matched, [times.get(outcome, 1) for outcome in round.matched])
