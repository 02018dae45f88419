"""From the chance of each result to the edge, variance and hit frequency. Knows no game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from houseedge.analysis.bet import Bet, among_offered
from houseedge.analysis.by_bet import BetSize, by_bet
from houseedge.analysis.jackpot import (
    MeterFigures,
    edge_at,
    envy_return,
    meter_figures,
    own_results,
)
from houseedge.errors import InputError, Notice, about
from houseedge.figures import Exact, percent
from houseedge.games.choices import PlayAtStep
from houseedge.games.tally import Tally
from houseedge.progress import Progress, silent
from houseedge.wager.model import Wager
from houseedge.wager.review import Review
from houseedge.wager.rows import MAX_ROWS, Row, rows_of
from houseedge.wager.settlement import PaidBy, Settlement, raise_of

ENVY = "Envy from the other players"  # the name of its row


@dataclass(frozen=True, slots=True)
class Analysis:
    """A wager's exact mathematics. The fields mean what the same keys do in JSON."""

    wager: str
    game: str
    setting: str  # the shoe, rules, dice and odds, in words
    outcomes: tuple[Row, ...]
    total_ways: int | None
    house_edge: Fraction
    house_edge_resolved: Fraction | None  # None if the bet always pushes
    house_edge_on_bet: Fraction
    hit_frequency: Fraction
    variance: Fraction
    mean_rolls: Fraction | None
    house_edge_per_roll: Fraction | None
    house_edge_combined: Fraction | None
    warnings: tuple[str, ...]
    mean_hands: Fraction | None = None  # in place of `mean_rolls`, where the round is a hand
    house_edge_per_hand: Fraction | None = None
    paytable: str | None = None
    paytables: tuple[str, ...] = ()  # all of the file's
    offered: Fraction | None = None  # the chance that the bet exists; None if it always does
    max_bet_uncapped: Fraction | None = None
    by_bet: tuple[BetSize, ...] = ()
    players: int | None = None  # who make a jackpot's bet
    envy: Fraction | None = None  # part of the return, though of no outcome's
    meters: tuple[MeterFigures, ...] = ()
    house_edge_at_seed: Fraction | None = None
    house_edge_long_run: Fraction | None = None
    break_even_meter: Fraction | None = None  # of the first meter, as is the next
    mean_meter: Fraction | None = None
    mean_stake: Fraction | None = None  # where the bettor has a choice; the first unit is in it
    best_play: Sequence[PlayAtStep] | None = None
    rack: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # each outcome's name and pay

    @property
    def title(self) -> str:
        """The wager, its game and its table, as a heading."""
        return f"{self.wager} · {self.game} · {self.setting}"


def analyze(bet: Bet, progress: Progress = silent, dealt: Tally | None = None) -> Analysis:
    """A wager's exact mathematics at its table, whatever the game.

    `dealt` answers the questions of its settlement and its review, if that has been done already.
    """
    wager, table, game = bet.wager, bet.table, bet.game
    settlement = Settlement(wager)
    review = Review(settlement)
    with about(wager.place):
        questions = [*settlement.questions, *review.questions]
        dealt = dealt or game.tally(table, questions, settlement, progress)
        tally, offered = among_offered(settlement, dealt)
        if wager.multiplier:  # the chances of the multipliers are no whole numbers of deals
            tally = tally._replace(total_ways=None)
        chances = settlement.chances(tally.chances)
        if tally.mean_rounds is not None:
            _check_parts(wager, chances, game.round)
        rows, staked = rows_of(settlement, chances, tally.total_ways), None
        if backed := game.added_stake(table, settlement, progress):
            rows, staked = backed
        elif wager.raises:
            staked = 1 + _sum(p * raise_of(paid_by) for paid_by, p in chances.items())
        warnings = list(
            review.warnings(
                [*filter(settlement.is_offered, tally.possible)],
                lambda more: filter(settlement.is_offered, bet.tally(more, progress).possible),
            )
        )
        uncapped, sizes = by_bet(bet, chances, progress)
    return replace(
        _summary(bet, rows, tally, staked, warnings),
        offered=Exact(offered) if wager.offered.text else None,
        max_bet_uncapped=uncapped,
        by_bet=sizes,
        mean_stake=Exact(staked) if wager.raises and staked else None,
        best_play=tally.play.described() if tally.play else None,
    )


def _check_parts(wager: Wager, endings: Iterable[PaidBy], round: str) -> None:
    for paid_by in endings:
        for n in sorted({*range(len(wager.parts))} - {wager.outcomes[n].part for n in paid_by}):
            raise InputError(
                f'"{wager.parts[n].name}" can still be up when another part settles, and the parts '
                f"must settle on the same {round}. Give it an outcome for that {round}, or its own "
                "file.",
                next(outcome.place for outcome in wager.outcomes if outcome.part == n),
            )


def _summary(
    bet: Bet, rows: Sequence[Row], tally: Tally, mean_staked: Fraction | None, warnings: list[str]
) -> Analysis:
    wager, rounds = bet.wager, tally.mean_rounds and Exact(tally.mean_rounds)
    mean_rolls, mean_hands = (None, rounds) if bet.game.round == "hand" else (rounds, None)
    own, envy = _sum(row.return_ for row in rows), envy_return(wager, rows)
    edge = -own - (envy or 0)
    on_bet = edge * (1 + wager.fee)  # the edge itself is per unit of bet plus fee
    meters = meter_figures(wager, rows, edge)
    results = list(own_results(wager, rows))
    resolved = _sum(chance for chance, net, is_envy in results if net or is_envy)
    hits = _sum(chance for chance, net, is_envy in results if net > 0 and not is_envy)
    mean = _sum(chance * net for chance, net, _ in results)
    if any(row.combination is None for row in rows):
        many = f"the outcomes occur in over {MAX_ROWS:,} combinations, so the rows are grouped"
        warnings.append(Notice(f"{many} by pay. They are still exact.", wager.place))
    # A meter that has grown, or a card that was seen, is meant to favor the player.
    lowest = edge_at(edge, meters, [each.seed or Fraction() for each in meters]) if meters else edge
    if edge < 0 and (lowest or 0) < 0 and not (wager.offered_at and wager.offered_at.is_option):
        under = f" under pay table {wager.paytable}" if wager.is_chosen else ""
        advantage = f"the player has the advantage{under}, by {percent(-edge)}."
        warnings.append(Notice(f"{advantage} Check the pays and the conditions.", wager.place))
    return Analysis(
        wager=wager.name,
        game=wager.game,
        setting=bet.setting,
        outcomes=tuple(rows),
        total_ways=tally.total_ways,
        house_edge=Exact(edge),
        house_edge_resolved=_over(edge, resolved),
        house_edge_on_bet=Exact(on_bet),
        hit_frequency=Exact(hits),
        variance=Exact(_sum(chance * net**2 for chance, net, _ in results) - mean**2),
        mean_rolls=mean_rolls,
        house_edge_per_roll=_over(edge, mean_rolls),
        house_edge_combined=_over(on_bet, mean_staked and mean_staked + wager.fee),
        warnings=tuple(warnings),
        mean_hands=mean_hands,
        house_edge_per_hand=_over(edge, mean_hands),
        paytable=wager.paytable or None,
        paytables=wager.paytables,
        players=wager.sale.players if wager.jackpot else None,
        envy=envy,
        meters=meters,
        house_edge_at_seed=edge_at(edge, meters, [each.seed for each in meters]),
        house_edge_long_run=edge_at(edge, meters, [each.mean_meter for each in meters]),
        break_even_meter=meters[0].break_even_meter if meters else None,
        mean_meter=meters[0].mean_meter if meters else None,
        rack=_rack(wager) if wager.paytable else (),
    )


def _rack(wager: Wager) -> tuple[tuple[str, str], ...]:
    pays = {outcome.position: outcome.felt.text for outcome in wager.outcomes}
    return tuple((wager.full_name(each), pays.get(each.position, "")) for each in wager.listed)


def _sum(terms: Iterable[Fraction]) -> Fraction:
    return sum(terms, Fraction())


def _over(edge: Fraction, divisor: Fraction | None) -> Fraction | None:
    return Exact(edge / divisor) if divisor else None
