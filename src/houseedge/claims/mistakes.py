"""The usual mistakes, each made on purpose, to see which gives the claim's figures."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.claims.adding import slips_in, sums_that_fail
from houseedge.claims.claim import Claim
from houseedge.claims.comparison import Agrees, as_rounded, compare
from houseedge.claims.expected import Entry, Sums
from houseedge.claims.matching import Match, matches
from houseedge.claims.written import Written
from houseedge.errors import HouseEdgeError, InputError
from houseedge.figures import amount
from houseedge.progress import Progress
from houseedge.wager.model import Wager
from houseedge.wager.pricing import at_meters, priced, with_paytable

NO_CAUSE = "None of the usual mistakes gives the claim's figures."

_EXCEL_DIGITS = 15
_PUSHES = "Pushes are left out: the claim's figures are per bet resolved, not per bet made."
_FOR_AS_TO = 'A pay "for 1" is read as "to 1", so the stake is counted twice.'
_TO_AS_FOR = 'A pay "to 1" is read as "for 1", so the stake is not returned on a win.'
_OVERLAP = "Overlapping outcomes are counted twice: only the first that matches is paid."
_FEE = "The claim's figures are per unit of the bet alone, not of the bet plus its fee."
_EXCEL = "Digits are lost beyond the fifteenth, which is the last that Excel keeps."
_CUT = "Figures are cut off at their last digit, not rounded."

Shoes = Callable[[], Iterator[tuple[str, Bet]]]  # the bet with other shoes, each in a few words


def diagnosis(
    bet: Bet, shoes: Shoes, sums: Sums, claim: Claim, progress: Progress
) -> tuple[list[Match], list[str]]:
    """The claim's rows matched, and the fewest mistakes that reproduce it; none if it is right.

    They are of table, of method, of digits and of adding. Rows under other names are matched by
    their figures, so they are matched afresh under each mistake.
    """
    fewest: tuple[list[Match], list[str]] | None = None
    for mistakes, mistaken in _mistaken(bet, shoes, sums, claim, progress):
        progress("Trying the usual mistakes", 0, None)
        if fewest and len(fewest[1]) <= len(mistakes):
            continue
        try:
            matched = matches(claim, mistaken)
        except InputError:
            continue
        for digits, agrees in _DIGITS.items():
            reading = compare(claim, matched, mistaken, agrees)
            slips = slips_in(claim, matched, mistaken, reading, is_excel=digits == _EXCEL)
            made = [each for each in (*mistakes, digits, *(slips or ())) if each]
            if slips is not None and (fewest is None or len(made) < len(fewest[1])):
                fewest = matched, made
        if fewest and len(fewest[1]) <= 1:
            return fewest
    if fewest:
        return fewest
    matched = matches(claim, sums)
    return matched, [*sums_that_fail(claim, matched, sums).values(), NO_CAUSE]


def _mistaken(
    bet: Bet, shoes: Shoes, sums: Sums, claim: Claim, progress: Progress
) -> Iterator[tuple[list[str], Sums]]:
    """The sums as they are, and then under each mistake: of terms, of method, of shoe, of two."""
    tables: list[tuple[list[str], Bet, Sums]] = []

    def at(others: Iterable[tuple[str, Bet]]) -> Iterator[tuple[list[str], Sums]]:
        for words, other in others:
            with suppress(HouseEdgeError):  # nobody got figures from a table that has none
                exact = Sums.of(other.wager, analyze(other, progress))
                if exact.entries != sums.entries:
                    tables.append(([f"The claim's figures are those of {words}."], other, exact))
                    yield tables[-1][0], exact

    yield [], sums
    yield from at((words, bet._replace(wager=wager)) for words, wager in _sold(bet.wager, claim))
    yield from (([method], mistaken) for method, mistaken in _methods(bet, sums, progress))
    yield from at(shoes())
    for table, other, exact in tables:
        yield from (([*table, method], wrong) for method, wrong in _methods(other, exact, progress))


def _sold(wager: Wager, claim: Claim) -> Iterator[tuple[str, Wager]]:
    """The wager on other terms. A claim may give its meter as its largest pay."""
    yield from ((f"pay table {name}", with_paytable(wager, name)) for name in wager.paytables)
    if wager.sale.max_payout or wager.sale.chip:
        plain = priced(replace(wager, sale=wager.sale._replace(max_payout=None, chip=None)))
        yield "a bet with no cap and no rounding to chips", plain
    if wager.jackpot and (names := [meter.name for meter in wager.jackpot.meters]):
        empty = at_meters(wager, dict.fromkeys(names, Fraction()))
        yield "the fixed prizes alone, with nothing on the meter", empty
        pays = (line.figures["pays"].value for line in claim.lines if "pays" in line.figures)
        if (top := max(pays, default=Fraction())) > 1:
            for money in (top, top * wager.jackpot.bet):
                yield f"a meter of {amount(money)}", at_meters(wager, {names[0]: money})


def _methods(bet: Bet, sums: Sums, progress: Progress) -> Iterator[tuple[str, Sums]]:
    entries = sums.entries.values()
    resolved = sum((entry.probability for entry in entries if entry.net), Fraction())
    if 0 < resolved < 1:
        shares = [entry.probability / resolved if entry.net else Fraction() for entry in entries]
        yield (
            _PUSHES,
            _with_chances(sums, shares)._replace(
                total_ways=sums.total_ways and int(sums.total_ways * resolved)
            ),
        )
    # A file may state "8 for 1" as 7 to 1, so every win is tried too.
    yield _FOR_AS_TO, _repaid(sums, lambda entry: int(entry.is_for_one))
    yield _FOR_AS_TO, _repaid(sums, lambda entry: int(entry.pays > 0))
    yield _TO_AS_FOR, _repaid(sums, lambda entry: -int(entry.pays > 0))
    if fee := bet.wager.fee:
        yield _FEE, _with_nets(sums, lambda entry: entry.net * (1 + fee))
    rounds = sums.analysis.mean_rolls or sums.analysis.mean_hands or 1
    if rounds > 1:
        per_round = _with_chances(sums, [entry.probability / rounds for entry in entries])
        yield f"The claim's figures are per {bet.game.round}, not per bet made.", per_round
    for shares in _overlapping(bet, sums, progress):
        yield _OVERLAP, _with_chances(sums, shares)


def _with_chances(sums: Sums, chances: Sequence[Fraction]) -> Sums:
    pairs = zip(sums.entries.items(), chances, strict=True)
    return sums._replace(entries={key: entry._replace(probability=p) for (key, entry), p in pairs})


def _with_nets(sums: Sums, net: Callable[[Entry], Fraction]) -> Sums:
    return sums._replace(entries={key: e._replace(net=net(e)) for key, e in sums.entries.items()})


def _repaid(sums: Sums, more: Callable[[Entry], int]) -> Sums:
    entries = {
        key: entry._replace(pays=entry.pays + more(entry), net=entry.net + more(entry))
        for key, entry in sums.entries.items()
    }
    return sums._replace(entries=entries)


def _overlapping(bet: Bet, sums: Sums, progress: Progress) -> Iterator[list[Fraction]]:
    """Each outcome's chance as if no earlier one stood in its way.

    The last row is then either right, or whatever the others leave.
    """
    outcomes = bet.wager.outcomes
    chances = [entry.probability for entry in sums.entries.values()]
    named = [n for n, outcome in enumerate(outcomes) if not outcome.is_catch_all]
    if not bet.wager.pays_one_outcome or len(named) < 2 or len(chances) < len(outcomes):
        return
    try:
        tests = [outcomes[n].when.test for n in named]
        tally = bet.tally(tests, progress).chances
    except HouseEdgeError:
        return
    for column, n in enumerate(named, -len(named)):
        chances[n] = sum((p for answers, p in tally.items() if answers[column]), Fraction())
    yield chances
    if not sums.analysis.envy:
        yield [*chances[:-1], 1 - sum(chances[:-1], Fraction())]


def _as_excel(column: str, claimed: Written, exact: Fraction) -> bool:
    """Excel rounds what it works out, and cuts off what is typed."""
    unit = 10 ** max(0, len(str(round(exact))) - _EXCEL_DIGITS)
    is_lost = claimed.value % unit == 0 and abs(claimed.value - exact) < unit
    return (column == "ways" and unit > 1 and is_lost) or claimed.allows(exact)


def _as_cut(column: str, claimed: Written, exact: Fraction) -> bool:
    is_cut = 0 <= abs(exact) - abs(claimed.value) < 2 * claimed.slack and exact * claimed.value >= 0
    return is_cut or exact == claimed.value


_DIGITS: Mapping[str, Agrees] = {"": as_rounded, _EXCEL: _as_excel, _CUT: _as_cut}
