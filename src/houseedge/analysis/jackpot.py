"""A jackpot's figures: the meter that breaks even, and the meter in the long run.

A share S of the meter M is awarded on each hand (S is mostly 0), the seed follows if S is 1, and
the next hand's contributions C go on. S does not depend on M, so the long-run mean m of M has

    m = m × (1 − E[S]) + seed × P(S = 1) + C,   and so   m = (C + seed × P(S = 1)) / E[S].

A reserve is held back and joins the next seed. All of it reaches the meter in the end, and S does
not depend on when, so in the long run it is simply a part of C.

The edge is a straight line in each meter, so the long-run edge is the edge at the mean meters.
Players with results of their own are dealt to in turn, each bet as a hand with one contribution.

Where one of n seats takes a prize, its row holds the mean over the seats, which is a share of 1/n.
So the edges and the meter are those of a divided prize, and only the spread differs.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from houseedge.errors import InputError
from houseedge.figures import Exact
from houseedge.wager.model import Wager
from houseedge.wager.pricing import sharers
from houseedge.wager.rows import Row
from houseedge.wager.sale import Jackpot, Meter


class MeterFigures(NamedTuple):
    """One meter's mathematics. The fields mean what the same keys do in JSON."""

    name: str
    meter: Fraction
    seed: Fraction | None
    contribution: Fraction | None
    reserve: Fraction | None
    return_per_meter: Fraction  # what each unit of money on the meter adds to the player's return
    break_even_meter: Fraction | None  # with any others as they are; None if there is none
    mean_meter: Fraction | None
    mean_restart: Fraction | None  # the seed with the mean reserve, if there is a reserve
    hands_between_awards: Fraction | None  # of any share, to anyone
    hands_between_resets: Fraction | None  # of the whole meter


def envy_return(wager: Wager, rows: Sequence[Row]) -> Fraction | None:
    """What the other players' results add to one player's return."""
    if not (wager.has_envy and wager.jackpot):
        return None
    each = sum(
        row.probability * wager.outcomes[n].envy / row.seats for row in rows for n in row.paid_by
    )
    return Exact(each * (wager.sale.players - 1) / wager.jackpot.bet)


class OwnResult(NamedTuple):
    """One way in which a bet can end for one player."""

    chance: Fraction
    net: Fraction
    is_envy: bool = False  # another seat took the prize: the stake is lost, so this is no hit


def own_results(wager: Wager, rows: Sequence[Row]) -> Iterator[OwnResult]:
    """Each row's result. A prize for one seat gives two: he takes it, or he gets the envy."""
    for row in rows:
        if row.seats == 1:
            yield OwnResult(row.probability, row.net)
            continue
        assert wager.jackpot
        envy = wager.outcomes[row.paid_by[0]].envy / wager.jackpot.bet
        yield OwnResult(row.probability / row.seats, row.winners_net)
        yield OwnResult(row.probability * (row.seats - 1) / row.seats, envy - 1, is_envy=True)


def meter_figures(wager: Wager, rows: Sequence[Row], edge: Fraction) -> tuple[MeterFigures, ...]:
    """The figures of each meter that this pay table plays for.

    `edge` is the house edge with the meters as they stand.
    """
    played, jackpot = {outcome.felt.meter for outcome in wager.outcomes}, wager.jackpot
    if not jackpot:
        return ()
    return tuple(
        _figures(wager, jackpot, meter, rows, edge)
        for meter in jackpot.meters
        if meter.name in played
    )


def edge_at(
    edge: Fraction, meters: Sequence[MeterFigures], amounts: Sequence[Fraction | None]
) -> Fraction | None:
    """The edge with these amounts on the meters in place of theirs, if every one is known."""
    for meter, amount in zip(meters, amounts, strict=True):
        if amount is None:
            return None
        edge -= meter.return_per_meter * (amount - meter.meter)
    return Exact(edge) if meters else None


def _figures(
    wager: Wager, jackpot: Jackpot, meter: Meter, rows: Sequence[Row], edge: Fraction
) -> MeterFigures:
    prizes = [(wager.outcomes[n].felt.prize, row.probability) for row in rows for n in row.paid_by]
    shares = [(prize.size, p) for prize, p in prizes if prize and prize.meter == meter.name]
    mean_share = sum(share * p for share, p in shares)
    emptied = sum(p for share, p in shares if share == 1)
    together, mean, restart = sharers(wager), None, None
    if meter.seed is not None and meter.contribution is not None:
        if not emptied:
            cause = "nothing ever empties this meter: no outcome that pays all of it can happen."
            raise InputError(f"{cause} Check its condition, and those above it.", meter.place)
        staked, reserve = together * jackpot.bet, meter.reserve or 0
        mean = Exact((staked * (meter.contribution + reserve) + meter.seed * emptied) / mean_share)
        restart = Exact(meter.seed + staked * reserve / emptied) if reserve else None
    slope = mean_share / (together * jackpot.bet)
    even = meter.amount + edge / slope if slope else -1
    awarded = sum(p for _, p in shares)
    results = Fraction(wager.sale.players, together)  # in each hand
    return MeterFigures(
        name=meter.name,
        meter=meter.amount,
        seed=meter.seed,
        contribution=meter.contribution,
        reserve=meter.reserve,
        return_per_meter=Exact(slope),
        break_even_meter=Exact(even) if even >= 0 else None,
        mean_meter=mean,
        mean_restart=restart,
        hands_between_awards=Exact(1 / (results * awarded)) if awarded else None,
        hands_between_resets=Exact(1 / (results * emptied)) if emptied else None,
    )
