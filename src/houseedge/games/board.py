"""The capability to show where a wager wins or a condition holds, on a board of squares."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from houseedge import figures
from houseedge.markov.vocabulary import first
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers, PaidBy, Settlement

_NOTES = 9


class Square(NamedTuple):
    """One place on the board, and what happens there."""

    tone: str  # a key of the board's legend
    notes: Sequence[str]
    text: str = ""
    title: str = ""


class Board(NamedTuple):
    """Rows of squares, numbered from `first` both down and across."""

    down: str
    across: str
    first: int
    rows: Sequence[Sequence[Square]]
    legend: Mapping[str, str]
    caption: str = ""


class Boards(Protocol):
    """The two ways in which a game colours its board."""

    def wager(self, settlement: Settlement, table: Any, progress: Progress) -> Board:
        """The board, coloured by where the wager wins."""

    def chance(self, questions: Sequence[Node], table: Any, progress: Progress) -> Board:
        """Where a condition holds. The last two questions are what is given, and that with it."""


MIXED = {"win": "Wins", "some": "Sometimes wins", "push": "Can push", "blank": "Loses"}
HOLDS = {"win": "It holds", "some": "Sometimes", "blank": "It fails", "never": "Ruled out"}
NEVER = Square("never", ["This cannot happen."])


def fate(settlement: Settlement, paid_by: PaidBy) -> str:
    """What happens to the whole bet, in words such as "wins 8 to 1"."""
    pays, text = settlement.pays(paid_by), settlement.pay_text(paid_by)
    return f"wins {text}" if pays > 0 else text.replace("lose", "loses") if pays else "pushes"


def settled_by(settlement: Settlement, paid_by: PaidBy) -> str:
    """What settled the bet, with its pay. A part's win is not the whole bet's, so both are told."""
    wager = settlement.wager
    paid = [wager.outcomes[n] for n in paid_by]
    standing = [outcome for outcome in paid if outcome.pay.net > -1]
    if len(wager.parts) == 1:
        names = " + ".join(dict.fromkeys(outcome.name for outcome in standing or paid))
        return f"{names or 'Anything else'} ({settlement.pay_text(paid_by)})"
    if not standing:
        return "Every part loses"
    parts = " + ".join(f"{wager.parts[each.part].name} ({each.pay.text})" for each in standing)
    return f"{parts}, and the whole bet {fate(settlement, paid_by)}"


def mixed_square(settlement: Settlement, tally: Mapping[Answers, Fraction], among: str) -> Square:
    """A square on which the bet can end in several ways. It shows the highest pay."""
    chances = settlement.chances(tally)
    whole = sum(chances.values(), Fraction())
    best_first = sorted(chances, key=settlement.pays, reverse=True)
    notes = [f"{_share(whole)} {among}. Of those:"]
    notes += [
        f"{_share(chances[paid_by] / whole)} {settled_by(settlement, paid_by)}"
        for paid_by in best_first[:_NOTES]
    ]
    best, worst = settlement.pays(best_first[0]), settlement.pays(best_first[-1])
    return Square(
        "win" if worst > 0 else "some" if best > 0 else "blank" if best else "push",
        [*notes[:_NOTES], "…"] if len(notes) > _NOTES else notes,
        _short(best) if best > 0 else "",
    )


def share_square(tally: Mapping[Answers, Fraction]) -> Square:
    """A square for a condition. The last two answers are what is given, and that with it."""
    given, both = (sum(n for answers, n in tally.items() if answers[at]) for at in (-2, -1))
    if not given:
        return Square("never", ["What is given rules this out."]) if any(tally.values()) else NEVER
    if 0 < both < given:
        return Square("some", [f"It holds on {_share(Fraction(both, given))} of these."])
    return Square("win", ["It holds."]) if both else Square("blank", ["It fails."])


def on_first_round(node: Node) -> Node:
    """The node as it stands on the bet's first round, with no counter left in it."""
    called = first(node)
    return called.args[0] if called.op == "call" else called


def _share(share: Fraction) -> str:
    return figures.one_in(share) if share < Fraction(1, 1000) else figures.percent(share, 2)


def _short(pay: Fraction) -> str:
    """A pay in the three or four characters that a square has room for.

    >>> [_short(Fraction(pay)) for pay in ("40", "19/20", "3/2", "1500", "25000", "1/1000")]
    ['40', '.95', '1.5', '1.5k', '25k', '<.01']
    """
    if pay >= 999_500:
        return "1M+"
    if pay < Fraction(1, 100):
        return "<.01"
    if pay >= 1000:
        return f"{_short(round(pay / 1000, 1 if pay < 10_000 else 0))}k"
    text = figures.fixed(pay, 2 if pay < 1 else 1 if pay < 100 else 0).replace(",", "")
    return (text.rstrip("0").rstrip(".") if "." in text else text).lstrip("0")
