"""What a counter wins, for programs."""

from collections.abc import Sequence
from fractions import Fraction

from houseedge.counting.attack import Target
from houseedge.counting.effects import tags_data
from houseedge.counting.estimates import Estimate, Risk, Takings
from houseedge.counting.results import Count
from houseedge.display.blocks import Cell

KEYS = ("bet_frequency", "advantage", "units_per_shoe", "units_per_100_hands")


def plain_number(number: Fraction | None) -> float | None:
    """A true count or a number of units, as JSON has it."""
    if number is None:
        return None
    return int(number) if number.denominator == 1 else float(number)


def target_data(target: Target | None) -> dict[str, object]:
    """A wager's count; all null if there is none."""
    ramp = [
        {"from": plain_number(step.true_count), "units": plain_number(step.units)}
        for step in (target.ramp if target else None) or ()
    ]
    return {
        **tags_data(target.effects if target else None),
        "starting_count": (target.start or 0) if target else None,
        "trigger": plain_number(target.trigger) if target else None,
        "ramp": ramp if target else None,
    }


def _error_key(found: Count) -> str:
    return "standard_error" if found.shoes else "error"


def _estimate(each: Estimate | None, error: str) -> dict[str, object] | None:
    return None if each is None else {"exact": None, "decimal": each.value, error: each.error}


def _takings(takings: Takings, error: str) -> dict[str, object]:
    return {key: _estimate(getattr(takings, key), error) for key in KEYS}


def count_data(found: Count, verdict: str) -> dict[str, object]:
    """For JSON."""
    attack, error, search = found.attack, _error_key(found), found.search
    ceilings = found.ceiling_by_cut or [None] * len(found.by_cut)
    counts = [target if attack.is_counted else None for target in attack.targets]
    parts = zip(attack.names, [*counts, None], found.by_wager, strict=False)
    risk = found.risk or [None] * len(Risk._fields)
    return {
        "wager": attack.name,
        "setting": attack.setting,
        "shoes": found.shoes or None,
        "hands": found.hands or None,
        "hands_per_shoe": found.takings.hands,
        "seed": found.seed,
        "cut": found.cut,
        "scored_by": "dealt" if found.dealt else "exact" if found.shoes else "calculated",
        **target_data(counts[0] if len(counts) == 1 else None),
        **_takings(found.takings, error),
        **{key: _estimate(each, error) for key, each in zip(Risk._fields, risk, strict=True)},
        "perfect": found.ceiling and _takings(found.ceiling, error),
        "share_of_perfect": found.share_of_perfect,
        "calculated": search and search.calculated and _takings(search.calculated, "error"),
        "by_wager": [
            {"wager": name, **target_data(target), **_takings(takings, error)}
            for name, target, takings in parts
        ],
        "by_true_count": [
            {"from": plain_number(low), "below": plain_number(high), **_takings(takings, error)}
            for low, high, takings in found.by_true_count
        ],
        "by_cut": [
            {"cut": each.cut, **_takings(each, error), "perfect": top and _takings(top, error)}
            for each, top in zip(found.by_cut, ceilings, strict=True)
        ],
        "verdict": verdict,
        "interrupted": found.interrupted,
        "warnings": list(found.warnings),
    }


def count_records(found: Count) -> list[Sequence[Cell]]:
    """For CSV: a row for each way of betting. The first has the risk, where that is known."""
    targets, risk = found.attack.targets, found.risk._asdict() if found.risk else {}
    trigger = targets[0].trigger if len(targets) == 1 else None
    parts = zip(found.attack.names, found.by_wager, strict=False)
    lines = [
        *(("count", each, trigger, None) for each in found.counter_by_cut),
        *(("perfect", each, None, None) for each in found.ceiling_by_cut),
        *(("true count", each, low, high) for low, high, each in found.by_true_count),
        *((name, each, None, None) for name, each in parts),
    ]
    names = [name for key in (*KEYS, *risk) for name in (key, f"{key}_{_error_key(found)}")]
    records: list[Sequence[Cell]] = [
        ("play", "cut", "from", "below", "shoes", "hands", "seed", *names)
    ]
    for name, takings, low, high in lines:
        estimates = [*(getattr(takings, key) for key in KEYS), *risk.values()]
        run = found.shoes or None, round(takings.hands * found.shoes) or None, found.seed
        figures = [number for each in estimates for number in each or (None, None)]
        records.append((name, takings.cut, low, high, *run, *figures))
        risk = dict.fromkeys(risk)
    return records
