"""What a counter wins, for programs: the keys of the result, and its rows for CSV."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from houseedge.approximate import Estimate
from houseedge.counting.attack import Target
from houseedge.counting.depth import AtDepth
from houseedge.counting.estimates import Risk, Winnings
from houseedge.counting.results import Count
from houseedge.display.blocks import Cell
from houseedge.display.result import JsonObject, Result


class Win(JsonObject):
    """What one way of betting wins."""

    bet_frequency: Estimate  # the share of hands that are bet
    advantage: Estimate | None  # the player's, on each unit bet; None if there were no bets
    units_per_shoe: Estimate
    units_per_100_hands: Estimate


KEYS = tuple(Win.__annotations__)


class RampStep(JsonObject):
    """From this true count up, so many units are bet."""

    from_: float
    units: float


class CountSystem(JsonObject):
    """A count's tags and bets. All are None for perfect play, and for several wagers together."""

    tags: Mapping[str, int] | None
    betting_correlation: Estimate | None
    starting_count: int | None
    running: bool | None  # whether the trigger, the ramp and the bands are of running counts
    trigger: float | None  # the count from which it bets
    ramp: Sequence[RampStep] | None


class WagerWin(Win, CountSystem):
    """One of several wagers, or the main bet."""

    wager: str


class TrueCountWin(Win):
    """A band of true counts, with one unit bet on every hand in it. An end that is None is open."""

    from_: float | None
    below: float | None


class CutWin(Win):
    """The win with so many cards behind the cut card."""

    cut: int
    perfect: Win | None


class CountResult(Result, Win, CountSystem):
    """What a count, or else perfect play, wins over whole shoes."""

    wager: str
    setting: str
    shoes: int | None  # None for a calculation, as are the next and the seed
    hands: int | None
    hands_per_shoe: float
    seed: int | None
    cut: int
    after_cut: int  # the hands dealt after the one in which the cut card comes out
    scored_by: str  # "exact", "dealt" or "calculated"
    win_per_hand: Estimate | None  # this and the next four need a ramp or a bankroll
    standard_deviation: Estimate | None
    n0: Estimate | None  # the hands until the mean win is one standard deviation
    score: Estimate | None
    risk_of_ruin: Estimate | None
    perfect: Win | None  # the ceiling for any counter, on the same shoes
    share_of_perfect: float | None
    calculated: Win | None  # what the search for the best tags expected
    by_wager: Sequence[WagerWin]
    by_true_count: Sequence[TrueCountWin]
    by_cut: Sequence[CutWin]
    verdict: str
    interrupted: bool


class TrueCountAtDepth(JsonObject):
    """A band of true counts at one depth. An end that is None is open."""

    from_: float | None
    below: float | None
    bet_frequency: Fraction
    advantage: Fraction


class DepthResult(Result, CountSystem):
    """What a count wins on one hand, exactly, with `depth` cards unseen."""

    wager: str
    setting: str
    depth: int
    win_per_hand: Fraction  # a hand that is not bet counts 0
    bet_frequency: Fraction
    advantage: Fraction | None  # on each unit bet
    by_true_count: Sequence[TrueCountAtDepth]


def _number(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _optional(number: Fraction | None) -> float | None:
    return None if number is None else _number(number)


def _system(target: Target | None) -> dict[str, Any]:
    """The keys of a `CountSystem`."""
    if target is None:
        return dict.fromkeys(CountSystem.__annotations__)
    return {
        "tags": dict(target.effects.tags),
        "betting_correlation": target.effects.correlation,
        "starting_count": target.start or 0,
        "running": target.countable.style.running,
        "trigger": _optional(target.trigger),
        "ramp": [RampStep(from_=_number(x), units=_number(n)) for x, n in target.ramp or ()],
    }


def _win(winnings: Winnings) -> dict[str, Any]:
    """The keys of a `Win`."""
    return {key: getattr(winnings, key) for key in KEYS}


def _optional_win(winnings: Winnings | None) -> Win | None:
    return None if winnings is None else Win(**_win(winnings))


def count_result(found: Count, verdict: str) -> CountResult:
    """The result of a count over whole shoes."""
    attack = found.attack
    ceilings = found.ceiling_by_cut or [None] * len(found.by_cut)
    counts = [target if attack.is_counted else None for target in attack.targets]
    parts = zip(attack.names, [*counts, None], found.by_wager, strict=False)
    return CountResult(
        wager=attack.name,
        setting=attack.setting,
        shoes=found.shoes or None,
        hands=found.hands or None,
        hands_per_shoe=found.winnings.hands,
        seed=found.seed,
        cut=found.cut,
        after_cut=attack.style.after_cut,
        scored_by="dealt" if found.dealt else "exact" if found.shoes else "calculated",
        **_system(counts[0] if len(counts) == 1 else None),
        **_win(found.winnings),
        **(found.risk._asdict() if found.risk else dict.fromkeys(Risk._fields)),
        perfect=_optional_win(found.ceiling),
        share_of_perfect=found.share_of_perfect,
        calculated=_optional_win(found.search.calculated if found.search else None),
        by_wager=[WagerWin(wager=name, **_system(x), **_win(won)) for name, x, won in parts],
        by_true_count=[
            TrueCountWin(from_=_optional(low), below=_optional(high), **_win(won))
            for low, high, won in found.by_true_count
        ],
        by_cut=[
            CutWin(cut=each.cut, **_win(each), perfect=_optional_win(ceiling))
            for each, ceiling in zip(found.by_cut, ceilings, strict=True)
        ],
        verdict=verdict,
        interrupted=found.interrupted,
        warnings=found.warnings,
    )


def depth_result(found: AtDepth) -> DepthResult:
    """The result of a count at one depth."""
    (target,) = found.attack.targets
    return DepthResult(
        wager=target.effects.wager,
        setting=target.effects.setting,
        **_system(target),
        depth=found.depth,
        win_per_hand=found.win_per_hand,
        bet_frequency=found.bet_frequency,
        advantage=found.advantage,
        by_true_count=[
            TrueCountAtDepth(
                from_=_optional(low), below=_optional(high), bet_frequency=chance, advantage=edge
            )
            for low, high, chance, edge in found.by_true_count
        ],
        warnings=found.attack.warnings,
    )


def count_records(found: Count) -> list[Sequence[Cell]]:
    """The rows of a CSV file: one for each way of betting.

    The first has the risk, where that is known.
    """
    targets, risk = found.attack.targets, found.risk._asdict() if found.risk else {}
    trigger = targets[0].trigger if len(targets) == 1 else None
    parts = zip(found.attack.names, found.by_wager, strict=False)
    lines = [
        *(("count", each, trigger, None) for each in found.counter_by_cut),
        *(("perfect", each, None, None) for each in found.ceiling_by_cut),
        *(("true count", each, low, high) for low, high, each in found.by_true_count),
        *((name, each, None, None) for name, each in parts),
    ]
    error = found.winnings.units_per_shoe.error_key
    names = [name for key in (*KEYS, *risk) for name in (key, f"{key}_{error}")]
    records: list[Sequence[Cell]] = [
        ("play", "cut", "from", "below", "shoes", "hands", "seed", *names)
    ]
    for name, winnings, low, high in lines:
        estimates = [*(getattr(winnings, key) for key in KEYS), *risk.values()]
        run = found.shoes or None, round(winnings.hands * found.shoes) or None, found.seed
        figures = [number for each in estimates for number in (each, getattr(each, "error", None))]
        records.append((name, winnings.cut, low, high, *run, *figures))
        risk = dict.fromkeys(risk)
    return records
