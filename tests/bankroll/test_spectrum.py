"""The characteristic function and the multinomial against repeated convolution."""

from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from houseedge.approximate import ends
from houseedge.bankroll.walks.multinomial import multinomial
from houseedge.bankroll.walks.spectrum import spectrum
from houseedge.bankroll.walks.walk import Walk

WAYS = st.dictionaries(st.integers(-30, 30), st.integers(1, 1000), min_size=1, max_size=5)


@given(WAYS, st.integers(1, 150), st.integers(-40, 40), st.sampled_from([8, 64, 2**20]))
def test_every_chance_is_within_its_error(ways, bets, position, highest):
    steps, total = sorted(ways), sum(ways.values())
    walk = Walk(tuple(steps), tuple(Fraction(ways[step], total) for step in steps), Fraction(1))
    one, chances = np.array([ways.get(step, 0) / total for step in range(-30, 31)]), np.ones(1)
    for _ in range(bets):
        chances = np.convolve(chances, one)
    positions, found = np.arange(-30 * bets, 30 * bets + 1), spectrum(walk, bets, highest=highest)
    position += round(bets * walk.mean)
    above = found.chance(position, None)
    assert abs(above - chances[positions >= position].sum()) <= found.error + 1e-14
    assert found.error < 1e-9 or highest < found.window / 2
    if listed := multinomial(walk, bets):
        above = listed.chance(position, None)
        assert abs(above - chances[positions >= position].sum()) <= above.error + 1e-14 < 1e-9
    low, high = ends(found.percentiles([Fraction(1, 40)])[0])
    assert (
        chances[positions < low].sum() - 1e-12 < 1 / 40 < chances[positions <= high].sum() + 1e-12
    )
