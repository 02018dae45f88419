"""One probability, in each of its forms."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from houseedge import figures
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.data import count
from houseedge.display.view import View
from houseedge.wager.logic import Node


class Chance(NamedTuple):
    """The answer to a question. With a given condition, `total_ways` counts that one."""

    question: str
    setting: str
    probability: Fraction
    ways: int | None = None
    total_ways: int | None = None
    questions: Sequence[Node] = ()  # that were put to one round
    working: Sequence[Block] = ()
    notes: Sequence[str] = ()  # what the answer assumes


def chance_view(chance: Chance) -> View:
    """As a decimal, a fraction, odds and ways."""
    probability = chance.probability
    rows = [["Probability", figures.fixed(probability, 10)], ["Exactly", str(probability)]]
    if probability:
        rows.append(["That is", figures.one_in(probability)])
    if chance.ways is not None:
        rows += [["Ways", f"{chance.ways:,}"], ["Out of", f"{chance.total_ways:,}"]]
    answer = figures.chance(probability)
    if 1 < probability.denominator < 10**6:
        answer = f"{probability} = {answer}"
    return View(
        {
            "heading": [Heading(f"{chance.question} · {chance.setting}", answer)],
            "figures": [Grid([], rows)],
            "notes": chance.notes,
            "working": chance.working,
        },
        {
            "probability": probability,
            "ways": count(chance.ways),
            "total_ways": count(chance.total_ways),
        },
        [("probability", "ways", "total_ways"), (probability, chance.ways, chance.total_ways)],
    )
