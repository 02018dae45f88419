"""From the chance of each way to be paid to the rows of a wager's table."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from houseedge.errors import LimitError
from houseedge.figures import Exact, amount
from houseedge.wager.pays import Pay
from houseedge.wager.settlement import PaidBy, Settlement, raise_of, times_of

MAX_ROWS = 50_000  # past this, a table takes longer to set out than to count


@dataclass(frozen=True, slots=True)
class Row:
    """One line of an analysis: an outcome, a combination of them, or all that pay alike."""

    name: str
    ways: int | None
    probability: Fraction
    pays: Fraction  # as the felt prints it, before any fee
    net: Fraction  # the result on one unit staked, fee included
    pays_text: str = field(repr=False)
    combination: PaidBy | None = field(repr=False)  # None where rows are grouped by pay
    seats: int = field(default=1, repr=False)  # as an outcome has them

    @property
    def winners_net(self) -> Fraction:
        """The result of the player who takes the prize, where only one of the seats does."""
        return (self.net + 1) * self.seats - 1

    @property
    def paid_by(self) -> PaidBy:
        """The outcomes that pay. Work that needs them is refused if rows are grouped by pay."""
        if self.combination is None:
            raise LimitError(
                f"the outcomes occur in over {MAX_ROWS:,} combinations, and this needs a row for "
                "each. Join outcomes that pay alike."
            )
        return self.combination

    @property
    def return_(self) -> Fraction:
        """What the row adds to the player's expected result."""
        return Exact(self.probability * self.net)


def rows_of(
    settlement: Settlement, chances: Mapping[PaidBy, Fraction], total_ways: int | None
) -> list[Row]:
    """A row for each outcome, in the file's order, or for each combination that occurs."""
    if len(chances) > MAX_ROWS:
        return _rows_by_pay(settlement, chances, total_ways)
    wager = settlement.wager
    listed = set(chances)
    if wager.pays_one_outcome:
        listed.update((n,) for n in range(len(wager.outcomes)))
    last = len(wager.outcomes)
    stakes = Counter((*paid_by, *times_of(paid_by)) for paid_by in listed)
    rows = []
    for paid_by in sorted(listed, key=lambda paid_by: _order(settlement, paid_by, last)):
        probability = Exact(chances.get(paid_by, Fraction()))
        rows.append(
            Row(
                name=_name(settlement, paid_by)
                + (_staked(paid_by) if stakes[*paid_by, *times_of(paid_by)] > 1 else ""),
                ways=None if total_ways is None else int(probability * total_ways),
                probability=probability,
                pays=Exact(settlement.pays(paid_by)),
                net=Exact(settlement.net(paid_by)),
                pays_text=settlement.pay_text(paid_by),
                combination=paid_by,
                seats=max((wager.outcomes[n].seats for n in paid_by), default=1),
            )
        )
    return rows


def _rows_by_pay(
    settlement: Settlement, chances: Mapping[PaidBy, Fraction], total_ways: int | None
) -> list[Row]:
    groups: dict[tuple[int | Fraction, int], list[PaidBy]] = {}
    for paid_by in chances:
        groups.setdefault(settlement.result(paid_by), []).append(paid_by)
    if len(groups) > MAX_ROWS:
        raise LimitError(
            f"the outcomes add up to {len(groups):,} different pays, and the limit is "
            f"{MAX_ROWS:,}. Use fewer pays, or analyze the outcomes as separate wagers."
        )
    rows = []
    for _, alike in sorted(groups.items(), reverse=True):
        probability = Exact(sum((chances[paid_by] for paid_by in alike), Fraction()))
        pays, is_alone = settlement.pays(alike[0]), len(alike) == 1
        rows.append(
            Row(
                name=_name(settlement, alike[0]) if is_alone else f"{len(alike):,} combinations",
                ways=None if total_ways is None else int(probability * total_ways),
                probability=probability,
                pays=Exact(pays),
                net=Exact(settlement.net(alike[0])),
                pays_text=Pay.of(pays).text,
                combination=None,
            )
        )
    return rows


def _standing(settlement: Settlement, paid_by: PaidBy) -> list[int]:
    """The outcomes worth naming: in a split bet, those that do not simply lose."""
    wager = settlement.wager
    return [n for n in paid_by if len(wager.parts) == 1 or wager.outcomes[n].pay.net > -1]


def _order(settlement: Settlement, paid_by: PaidBy, last: int) -> tuple[int | Fraction, ...]:
    return (
        *_standing(settlement, paid_by),
        last,
        *paid_by,
        -1,
        *times_of(paid_by),
        -raise_of(paid_by),
    )


def _staked(paid_by: PaidBy) -> str:
    """What tells apart rows that have the same outcomes."""
    return f", staking {amount(1 + raise_of(paid_by))}"


def _name(settlement: Settlement, paid_by: PaidBy) -> str:
    wager = settlement.wager
    times, names = dict(zip(paid_by, times_of(paid_by), strict=True)), []
    for n in _standing(settlement, paid_by) or paid_by:
        outcome = wager.outcomes[n]
        name = wager.full_name(outcome) if outcome.pay.net > -1 else outcome.name
        names.append(f"{name} ×{times[n]:,}" if times[n] > 1 else name)
    if paid_by and all(wager.outcomes[n].also for n in paid_by):
        names.insert(0, "Anything else")
    return " + ".join(dict.fromkeys(names) if len(wager.parts) > 1 else names) or "Anything else"
