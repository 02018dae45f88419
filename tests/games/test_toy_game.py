"""A game that the package has never heard of gets every study that needs only its chances."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import houseedge as he
from houseedge.games.game import Game
from houseedge.games.registry import GAMES
from houseedge.games.tally import Tally
from houseedge.options import Option, whole
from houseedge.wager.arrays import Evaluator
from houseedge.wager.logic import fact
from houseedge.wager.vocabulary import NUMBER, Term, Vocabulary

POCKETS = Option("pockets", whole(2, 99), 10, "pockets on the wheel.")
ZERO = {"game": "wheel", "outcome": [{"name": "Zero", "when": "pocket == 0", "pays": 8}]}


class Pockets(int):
    setting = property(lambda pockets: f"{pockets:d} pockets")


class Wheel(Game):
    name, round, table_options = "wheel", "spin", (POCKETS,)

    def vocabulary(self, keys):
        return Vocabulary("wheel", {"pocket": Term(NUMBER, fact("pocket", 0, 98))})

    def table(self, values, keys):
        return Pockets(POCKETS.value(values))

    def tally(self, table, questions, until, progress):
        columns = Evaluator(questions)({"pocket": np.arange(table, dtype=np.int8)})
        spins = zip(*(np.broadcast_to(each, table).tolist() for each in columns), strict=True)
        return Tally({each: Fraction(n, table) for each, n in Counter(spins).items()}, table)


@pytest.fixture(autouse=True)
def wheel(monkeypatch):
    monkeypatch.setitem(GAMES, "wheel", Wheel())


def test_it_has_the_studies_of_every_game(run):
    assert he.analyze(ZERO).house_edge == 1 - Fraction(9, 10)
    assert "1/4 = 0.25" in run("chance", "wheel", "pocket < 3", "--pockets", 12).out
    assert he.design(ZERO, edge=(19, 21)).to_dict()[0]["pays"][0]["exact"] == "7"
    risk = he.session(ZERO, bankroll=1, goal=9).to_dict()
    assert risk["reach_goal"]["exact"] == "1/10"


def test_it_is_refused_what_it_lacks():
    with pytest.raises(he.HouseEdgeError, match="wheel has no memory: past spins"):
        he.count(ZERO)
    with pytest.raises(he.HouseEdgeError, match="for baccarat or cards, not wheel"):
        he.analyze(ZERO, decks=6)
