"""A count on a shoe that lacks cards takes them as seen."""

from fractions import Fraction

import pytest
from bets import table_of

from houseedge.analysis.bet import Bet
from houseedge.counting.dealt.simulation import count
from houseedge.counting.tags import read_tags
from houseedge.games.registry import catalogue_wager
from houseedge.options import Upload
from houseedge.studies.count.view import count_view

DRAGON = catalogue_wager("baccarat/dragon-7")
JACOBSON, UNBALANCED = "4=-1,5=-1,6=-1,7=-1,8=2,9=2", "4=-1,8=2,9=2"
REMOVED = {"remove": "8 8 8 8 9 9 9 9"}


def shoe_file(eights_and_nines):
    counts = dict.fromkeys("A234567TJQK", 32) | dict.fromkeys("89", eights_and_nines)
    rows = "".join(f"{card},{number}\n" for card, number in counts.items())
    return {"shoe": Upload(f"card,count\n{rows}", "shoe.csv")}


def counted(options, tags, trigger=4, **more):
    tags = read_tags(tags, None)
    table = table_of("baccarat", **options)
    return count(Bet(DRAGON, table), tags=tags, trigger=Fraction(trigger), shoes=2000, **more)


@pytest.mark.parametrize(
    ("options", "tags"), [(REMOVED, JACOBSON), (shoe_file(28), JACOBSON), (REMOVED, UNBALANCED)]
)
def test_eight_cards_tagged_2_start_the_count_at_16(options, tags):
    result = count_view(counted(options, tags), Fraction(100))
    assert result.data.starting_count == 16
    assert any("running count starts at +16" in str(block) for block in result.blocks())


def test_the_dealer_starts_from_that_count():
    # With 64 eights and nines out, the true count is 128 / (352 / 52) = 18.9. Four hands and the
    # burn show at most 25 cards, which leaves it over 15.
    options = {"remove": "8 9 " * 32}
    assert counted(options, JACOBSON, 15, cut=341).winnings.bet_frequency == 1


def test_the_count_keeps_up_with_perfect_play():
    # Jacobson's count takes about nine tenths of the ceiling on a full shoe.
    found = counted(REMOVED, JACOBSON)
    assert found.winnings.units_per_shoe > 0.85 * found.ceiling.units_per_shoe


def test_unbalanced_tags_on_a_shoe_file_say_why_they_start_at_0():
    assert any("starts at 0" in each for each in counted(shoe_file(28), UNBALANCED).warnings)
    assert not any("starts at 0" in each for each in counted(shoe_file(32), UNBALANCED).warnings)
