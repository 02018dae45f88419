"""The usual mistakes, each made on purpose, to see which gives the claim's figures.

There are four kinds: the wrong table or terms, the wrong method, lost digits, and slips in adding
up. One of each kind may be made at once, and the fewest that give every figure are the cause.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from time import process_time
from typing import NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.claims.claim import Claim, Written, column_sum
from houseedge.claims.comparison import Agrees, Comparison, as_rounded, compare
from houseedge.claims.matching import Match, match_rows
from houseedge.claims.reference import Reference, ReferenceRow
from houseedge.errors import HouseEdgeError, InputError, quote
from houseedge.figures import amount, fixed
from houseedge.progress import Progress
from houseedge.wager.model import Wager
from houseedge.wager.pricing import at_meters, priced, with_paytable

SEARCH_SECONDS = 5  # of processor time, for analyzing the wager at other tables
CONVINCING_DIGITS = 5  # with fewer, one of the many mistakes tried could fit by chance

_EXCEL_DIGITS = 15
_COMMISSION_RATE = Fraction(1, 20)

_NO_CAUSE = "None of the usual mistakes gives the claim's figures."
_NOT_ALL_TRIED = "This wager is slow to analyze, so other shoes and terms were not all tried."
_POSSIBLE = "This cause is only possible, since so few digits can fit a mistake by chance."
_PUSHES = "Pushes are left out: the claim's figures are per bet resolved, not per bet made."
_PUSH_LOSES = "A push is counted as a loss."
_COMMISSION = "The commission is forgotten."
_COMBINED = "The claim gives the combined edge, on the bet and its odds together."
_FOR_AS_TO = 'A pay "for 1" is read as "to 1", so the stake is counted twice.'
_TO_AS_FOR = 'A pay "to 1" is read as "for 1", so the stake is not returned on a win.'
_OVERLAP = "Overlapping outcomes are counted twice: only the first that matches is paid."
_FEE = "The claim's figures are per unit of the bet alone, not of the bet plus its fee."
_EXCEL = "Digits are lost beyond the fifteenth, which is the last that Excel keeps."
_CUT = "Figures are cut off at their last digit, not rounded."
_ROUNDED_ROWS = "A total is the sum of the rounded rows, not of the exact ones."

OtherTables = Callable[[], Iterator[tuple[str, Bet]]]  # the bet at each, with words for the table
Mistaken = Iterator[tuple[list[str], Reference]]  # tables, each with the mistakes that it holds


class Diagnosis(NamedTuple):
    """How the claim's rows are matched, and why its figures differ, if they do."""

    matches: list[Match]
    causes: list[str]
    is_explained: bool  # the figures are right, or the causes give them all


class MistakeFinder:
    """The search for the cause of a claim's differences from one exact analysis."""

    def __init__(self, bet: Bet, other_tables: OtherTables, progress: Progress) -> None:
        self._bet, self._other_tables, self._progress = bet, other_tables, progress
        started = process_time()
        self.exact = Reference.of(bet.wager, analyze(bet, progress))
        # Another analysis is begun only if one as slow as the first would end in time.
        self._last_start = process_time() + SEARCH_SECONDS - 2 * (process_time() - started)
        self._is_cut_short = False

    def diagnose(self, claim: Claim) -> Diagnosis:
        """Rows that are told apart only by their figures are matched afresh under each mistake."""
        best: Diagnosis | None = None
        for mistakes, table in self._mistaken(claim):
            self._progress("Trying the usual mistakes", 0, None)
            if best is None or len(mistakes) < len(best.causes):
                with suppress(InputError):  # the rows are not those of this table
                    found = _explained(claim, table, mistakes)
                    if found and (best is None or len(found.causes) < len(best.causes)):
                        best = found
            if best and len(best.causes) <= 1:
                break
        if best is None:
            matches = match_rows(claim, self.exact)
            slips = _wrong_totals(claim, matches, self.exact).values()
            unsure = [_NOT_ALL_TRIED] if self._is_cut_short else []
            return Diagnosis(matches, [*slips, _NO_CAUSE, *unsure], False)
        differences = compare(claim, best.matches, self.exact).differences
        if sum(_digits(text) for text in {each.claimed.text for each in differences}) < (
            CONVINCING_DIGITS
        ):
            return best._replace(causes=[f"{cause} {_POSSIBLE}" for cause in best.causes])
        return best

    def _has_time(self) -> bool:
        self._is_cut_short |= process_time() > self._last_start
        return not self._is_cut_short

    def _mistaken(self, claim: Claim) -> Mistaken:
        """The exact table, and then tables with mistakes, the likeliest and quickest first."""
        bet, exact = self._bet, self.exact
        tables: list[tuple[str, Bet, Reference]] = []

        def analyzed(others: Iterable[tuple[str, Bet]]) -> Mistaken:
            for words, other in others:
                with suppress(HouseEdgeError):  # nobody got figures from a table that has none
                    if other != bet and self._has_time():
                        table = Reference.of(other.wager, analyze(other, self._progress))
                        if table.rows != exact.rows:
                            cause = f"The claim's figures are those of {words}."
                            tables.append((cause, other, table))
                            yield [cause], table

        yield [], exact
        yield from _swapped(claim, exact)
        terms = _other_terms(bet.wager, claim)
        yield from analyzed((words, bet._replace(wager=wager)) for words, wager in terms)
        yield from (([x], wrong) for x, wrong in self._methods(bet, exact) if wrong != exact)
        yield from analyzed(self._other_tables())
        for cause, other, table in tables:
            methods = self._methods(other, table)
            yield from (([cause, method], both) for method, both in methods if both != table)

    def _methods(self, bet: Bet, table: Reference) -> Iterator[tuple[str, Reference]]:
        """The table as each wrong method would have it."""
        analysis, fee = table.analysis, bet.wager.fee
        resolved = table.chance(key for key, row in table.rows.items() if row.net)
        if 0 < resolved < 1:
            shares = {
                key: row.probability / resolved * bool(row.net) for key, row in table.rows.items()
            }
            ways = table.total_ways and int(table.total_ways * resolved)
            yield _PUSHES, table.with_chances(shares)._replace(total_ways=ways)
            yield _PUSH_LOSES, _repaid(table, lambda row: -(row.result == "push"))
        yield _COMMISSION, table.with_rows(lambda row: _without_commission(row, bet.wager))
        # A file may state "8 for 1" as 7 to 1, so every win is tried too.
        yield _FOR_AS_TO, _repaid(table, lambda row: row.is_for_one)
        yield _FOR_AS_TO, _repaid(table, lambda row: row.pays > 0)
        yield _TO_AS_FOR, _repaid(table, lambda row: -(row.pays > 0))
        if fee:
            yield _FEE, table.with_rows(lambda row: row._replace(net=row.net * (1 + fee)))
        if analysis.house_edge_combined and analysis.house_edge:
            share = analysis.house_edge_combined / analysis.house_edge
            yield _COMBINED, table.with_rows(lambda row: row._replace(net=row.net * share))
        if (rounds := analysis.mean_rolls or analysis.mean_hands or 1) > 1:
            cause = f"The claim's figures are per {bet.game.round}, not per bet made."
            shares = {key: row.probability / rounds for key, row in table.rows.items()}
            yield cause, table.with_chances(shares)
        with suppress(HouseEdgeError):
            yield from ((_OVERLAP, each) for each in self._overlapping(bet, table))

    def _overlapping(self, bet: Bet, table: Reference) -> Iterator[Reference]:
        """Each outcome's chance as if no earlier one stood in its way.

        The last row is then either right, or whatever the others leave.
        """
        outcomes, keys = bet.wager.outcomes, list(table.rows)
        named = [n for n, outcome in enumerate(outcomes) if not outcome.is_catch_all]
        can_overlap = bet.wager.pays_one_outcome and len(named) > 1 and len(keys) >= len(outcomes)
        if not can_overlap or not self._has_time():
            return
        tally = bet.tally([outcomes[n].when.test for n in named], self._progress).chances
        chances = {
            keys[n]: sum((p for answers, p in tally.items() if answers[column]), Fraction())
            for column, n in enumerate(named, -len(named))
        }
        yield (doubled := table.with_chances(chances))
        if not table.analysis.envy:
            yield doubled.with_chances({keys[-1]: 1 - doubled.chance(keys[:-1])})


def _explained(claim: Claim, table: Reference, mistakes: Sequence[str]) -> Diagnosis | None:
    """The fewest mistakes of digits and of adding with which this table gives the claim."""
    matches, found = match_rows(claim, table), []
    rounded = compare(claim, matches, table)
    wrong = rounded.differences
    for digits, agrees in _DIGITS.items():
        if digits and not any(agrees(x.column, x.claimed, x.exact) for x in wrong):
            continue
        comparison = compare(claim, matches, table, agrees) if digits else rounded
        slips = _slips(claim, matches, table, comparison, is_excel=digits == _EXCEL)
        if slips is not None:
            found.append([each for each in (*mistakes, digits, *slips) if each])
    return Diagnosis(matches, min(found, key=len), True) if found else None


def _digits(figure: str) -> int:
    """How many significant digits a figure has.

    >>> _digits("-0.0106"), _digits("1.17%")
    (3, 3)
    """
    return len(re.sub(r"\D", "", figure).lstrip("0"))


def _swapped(claim: Claim, exact: Reference) -> Mistaken:
    """Where just two rows differ, the table with their chances, or all their figures, swapped."""
    with suppress(InputError):
        matches = match_rows(claim, exact)
        names = {each.outcome for each in compare(claim, matches, exact).differences if each.is_row}
        keys = [key for match in matches for key in match.keys if key[0] in names]
        if len(keys) == len(names) == 2:
            (a, first), (b, second) = ((key, exact.row(key)) for key in keys)
            both = f"{quote(first.name)} and {quote(second.name)}"
            chances = exact.with_chances({a: second.probability, b: first.probability})
            yield [f"The chances of {both} are swapped."], chances
            for what, table in (("pays", exact), ("figures", chances)):
                rows = dict(table.rows)
                rows[a] = rows[a]._replace(pays=second.pays, net=second.net)
                rows[b] = rows[b]._replace(pays=first.pays, net=first.net)
                yield [f"The {what} of {both} are swapped."], table._replace(rows=rows)


def _other_terms(wager: Wager, claim: Claim) -> Iterator[tuple[str, Wager]]:
    """The wager on other terms of sale. A claim may give its meter as its largest pay."""
    yield from ((f"pay table {name}", with_paytable(wager, name)) for name in wager.paytables)
    if wager.sale.max_payout or wager.sale.chip:
        plain = priced(replace(wager, sale=wager.sale._replace(max_payout=None, chip=None)))
        yield "a bet with no cap and no rounding to chips", plain
    if wager.jackpot and (names := [meter.name for meter in wager.jackpot.meters]):
        empty = at_meters(wager, dict.fromkeys(names, Fraction()))
        yield "the fixed prizes alone, with nothing on the meter", empty
        pays = (row.figures["pays"].value for row in claim.rows if "pays" in row.figures)
        if (top := max(pays, default=Fraction())) > 1:
            for money in (top, top * wager.jackpot.bet):
                yield f"a meter of {amount(money)}", at_meters(wager, {names[0]: money})


def _repaid(table: Reference, more: Callable[[ReferenceRow], int]) -> Reference:
    return table.with_rows(lambda r: r._replace(pays=r.pays + more(r), net=r.net + more(r)))


def _without_commission(row: ReferenceRow, wager: Wager) -> ReferenceRow:
    """A commission is the file's fee, or is written into a pay, as in 19 to 20."""
    pays = row.pays
    if pays > 0 and wager.sale.fee_on_win:
        pays += wager.sale.rounded_fee
    elif pays > 0 and pays.denominator > 1 and (pays / (1 - _COMMISSION_RATE)).denominator == 1:
        pays /= 1 - _COMMISSION_RATE
    return row._replace(pays=pays, net=pays)


def _as_excel(column: str, claimed: Written, exact: Fraction) -> bool:
    """Excel rounds what it works out, and cuts off what is typed."""
    unit = 10 ** max(0, len(str(round(exact))) - _EXCEL_DIGITS) if column == "ways" else 1
    is_lost = claimed.value % unit == 0 and abs(claimed.value - exact) < unit
    return (unit > 1 and is_lost) or claimed.allows(exact)


def _as_cut(column: str, claimed: Written, exact: Fraction) -> bool:
    is_cut = 0 <= abs(exact) - abs(claimed.value) < 2 * claimed.slack and exact * claimed.value >= 0
    return is_cut or exact == claimed.value


_DIGITS: Mapping[str, Agrees] = {"": as_rounded, _EXCEL: _as_excel, _CUT: _as_cut}


def _slips(
    claim: Claim, matches: Sequence[Match], table: Reference, found: Comparison, is_excel: bool
) -> list[str] | None:
    """The slips in adding up that explain all that differs, or None if they do not."""
    wrong_totals, slips = _wrong_totals(claim, matches, table), []
    for figure in found.differences:
        is_edge = figure.column in ("house edge", "return to player")
        column = "return" if is_edge or figure.column == "expected value" else figure.column
        added = _full_sum(claim, column)
        if figure.is_row or not added:
            return None
        if column in wrong_totals:
            slips.append(wrong_totals[column])
        elif is_excel and column == "ways":
            continue  # the total has lost the same digits as the rows
        elif figure.claimed.allows(added.value) and not is_edge:
            slips.append(_ROUNDED_ROWS)
        else:
            return None
    return list(dict.fromkeys(slips))


def _full_sum(claim: Claim, column: str) -> Written | None:
    """The sum of a column, if every row has a figure in it."""
    is_full = all(column in row.figures for row in claim.rows)
    return column_sum(claim.rows, column) if is_full else None


def _wrong_totals(claim: Claim, matches: Sequence[Match], table: Reference) -> dict[str, str]:
    """The columns whose rows cover all that can happen, and yet do not make their total."""
    if table.chance(key for match in matches for key in match.keys) < 1:
        return {}
    slips = {}
    for column, total in {"probability": Written("1", Fraction(1)), **claim.total}.items():
        added = _full_sum(claim, column)
        if added and abs(added.value - total.value) > added.slack + total.slack:
            found = amount(added.value) if column == "ways" else fixed(added.value)
            slips[column] = (
                f"A sum does not add up: the rows of {column} make {found}, not {total.text}."
            )
    return slips
