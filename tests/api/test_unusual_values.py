"""Values that only Python can give are read or refused, and never end in another exception."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import houseedge as he

HUGE = 10**5000  # Python refuses to print it
FIELD, DRAGON = "craps/field", "baccarat/dragon-7"


def test_an_array_of_one_number_is_that_number():
    assert (
        he.analyze(DRAGON, decks=np.array(3)).house_edge == he.analyze(DRAGON, decks=3).house_edge
    )
    assert he.analyze(np.array(FIELD)).house_edge == Fraction(1, 18)


@pytest.mark.parametrize(
    "value",
    [HUGE, Fraction(1, HUGE), [HUGE], [(HUGE, 1)], {"A": HUGE}, {HUGE: 1}],
    ids=["whole", "fraction", "list", "pairs", "value", "key"],
)
@pytest.mark.parametrize(
    "call",
    [
        lambda value: he.analyze(DRAGON, decks=value),
        lambda value: he.analyze(DRAGON, paytable=value),
        lambda value: he.analyze(DRAGON, force=value),
        lambda value: he.analyze({"game": "craps", "outcome": [{"pays": value}]}),
        lambda value: he.eor(DRAGON, tags=value),
        lambda value: he.hand(value),
        lambda value: he.session(FIELD, bets=1, bankroll=value),
        lambda value: he.strategy("strategies/iron-cross", replay=value),
        lambda value: he.edges(DRAGON, [[32] * 13], bet=value),
    ],
)
def test_a_number_too_long_to_print_is_refused(call, value):
    with pytest.raises(he.HouseEdgeError):
        call(value)


@pytest.mark.parametrize("name", ["a\0b", Path("a\0b")])
@pytest.mark.parametrize(
    "call",
    [
        lambda name: he.analyze(FIELD, output=name),
        lambda name: he.export(FIELD, output=f"{name}.xlsx"),
        lambda name: he.session(FIELD, bets=1, plot=f"{name}.png"),
    ],
)
def test_a_name_that_no_file_can_have_is_refused(call, name):
    with pytest.raises(he.HouseEdgeError, match="no file can have the name"):
        call(name)


def test_a_list_that_holds_itself_is_refused():
    decks = []
    decks.append(decks)
    with pytest.raises(he.HouseEdgeError, match="nested more deeply"):
        he.analyze(DRAGON, decks=decks)
