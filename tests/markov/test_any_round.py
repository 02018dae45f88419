"""The chain on a game that is not craps: a coin with very long weights."""

from fractions import Fraction

import pytest

from houseedge import HouseEdgeError
from houseedge.errors import Place
from houseedge.markov.events import RoundModel
from houseedge.markov.merge import merge
from houseedge.markov.solve import solve
from houseedge.markov.states import explore
from houseedge.markov.vocabulary import count_of_rounds, counters
from houseedge.wager import logic
from houseedge.wager.condition import Compiler
from houseedge.wager.vocabulary import NUMBER, Term, Vocabulary

FACE = logic.fact("face", 0, 999)
NAMES = {"face": Term(NUMBER, FACE), **count_of_rounds("spin")}


def chain_of(weights, wins, loses):
    def ways(tests):
        events = {}
        for face, weight in enumerate(weights):
            values = logic.substitute(tests, {FACE: logic.number(face)})
            event = (0, *(value.constant for value in values))
            events[event] = events.get(event, 0) + weight
        return {0: events}

    compiler = Compiler(Vocabulary("wheel", NAMES, functions=counters("spin")))
    won, lost = (compiler.condition(Place("test", value=text)).test for text in (wins, loses))
    spin = RoundModel(ways, "spin", "face == 0", "use a smaller wheel")
    return explore(logic.any_of(won, lost), [won], spin, {0: 1})


@pytest.mark.parametrize("weight", [3, 2**60, 2**62, 2**64, 10**40 + 1])
def test_ways_of_any_size_are_exact_and_still_merge(weight):
    chain = chain_of([7, weight, weight], "times(face == 1) * times(face == 2) > 0", "face == 0")
    merged = merge(chain)
    assert (len(chain.rows), len(merged.rows)) == (3, 2)
    # Either face before a 0, and then the other before a 0.
    either, other = Fraction(2 * weight, 2 * weight + 7), Fraction(weight, weight + 7)
    solution = solve(merged)
    assert solution.chances[1,] == either * other
    assert solution.mean_rounds == 1 + either * Fraction(2 * weight + 7, weight + 7)


def test_a_round_with_hundreds_of_events():
    weights = [10**20 + face for face in range(300)]
    chain = chain_of(weights, "spins == 2 and face == first(face)", "spins == 2")
    twice = Fraction(sum(weight**2 for weight in weights), sum(weights) ** 2)
    assert solve(merge(chain)).chances[1,] == twice


@pytest.mark.parametrize(
    ("wins", "loses", "message"),
    [
        ("spins == 1 and face == 1", "false", 'after some spins.*"face == 0"'),
        ("times(face == 1) > times(face == 2)", "face == 0", '"spins == 20"'),
        ("spins == 9000", "face == 0", "use a smaller wheel"),
    ],
)
def test_refusals_use_the_games_words(wins, loses, message):
    with pytest.raises(HouseEdgeError, match=message):
        solve(chain_of([10**30] * 3, wins, loses))
