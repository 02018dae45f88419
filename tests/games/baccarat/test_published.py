"""Published baccarat figures. J is Eliot Jacobson and W the Wizard of Odds."""

from fractions import Fraction
from math import comb, perm

import pytest
from published import rounds_to

from houseedge import analyze, catalogue, chance
from houseedge.cards.shoe import Shoe
from houseedge.games.baccarat.hands import all_hands
from houseedge.games.baccarat.rules import STANDARD
from houseedge.games.baccarat.ways import hand_ways

EIGHT_DECKS = 4_998_398_275_503_360


@pytest.mark.parametrize(
    ("decks", "player", "banker", "tie", "total"),
    [
        (1, 6548674432, 6737232640, 1372227328, 14658134400),
        (6, 392220492728832, 403095751234560, 83552962932288, 878869206895680),
        (8, 2230518282592256, 2292252566437888, 475627426473216, EIGHT_DECKS),
    ],
)
def test_main_results_match_wizard_of_odds(decks, player, banker, tie, total):
    analysis = analyze("baccarat/player", decks=decks)
    assert [row.ways for row in analysis.outcomes] == [player, tie, banker]
    assert analysis.total_ways == total


def test_infinite_shoe_matches_wizard_of_odds():
    analysis = analyze("baccarat/player", decks="inf")
    published = ["0.4461465121", "0.0954255700", "0.4584279179"]
    assert all(
        rounds_to(r.probability, p) for r, p in zip(analysis.outcomes, published, strict=True)
    )
    assert [analysis.total_ways, analysis.outcomes[0].ways] == [None, None]


def test_hand_table_matches_jacobson():
    hands = all_hands(STANDARD)
    ways = hand_ways(hands, Shoe.of(8))
    row = 17718 - 2  # rows count from 1, under a header
    assert len(hands) == 302_500
    assert [kinds[row] + 1 for kinds in hands.kinds.values()] == [1, 4, 2, 4, 2, 7]
    assert ways[row] == 4030726144
    assert ways.sum() == EIGHT_DECKS


# id -> the edge in percent, and the ways of the first outcomes.
J_AND_W = {
    "player": ("1.235081", []),
    "banker": ("1.057906", []),
    "tie": ("14.359629", []),
    "banker-no-commission": ("1.458104", [269232304455680]),
    "banker-ez": ("1.018301", []),
    "player-natural-9": ("5.097312", [474361430409216]),
    "player-natural-8": ("5.468026", [472508456071680]),
    "dragon-7": ("7.611334", [112633011329024]),
    "panda-8": ("10.187632", [172660763262976]),
    "dragon-bonus-player": (
        "2.651675",
        [
            812685054124032,
            89325908267520,
            18409431764992,
            34097645543424,
            89590261473280,
            141238897317888,
            166169165987840,
            186780352174080,
        ],
    ),
    "dragon-bonus-banker": ("9.373074", []),
    "lucky-6": ("16.683572", [186173936904192, 83058367551488]),
    "big": ("4.345748", []),
    "small": ("5.282877", []),
    "player-pair": ("10.361446", []),
    "banker-pair": ("10.361446", []),
    "either-pair": ("13.70988", []),
    "perfect-pair": ("13.029391", []),
    "small-tiger": ("14.3325", []),
    "tiger-tie": ("30.7354", []),
}
# From the page named in each file's `source`. Some count only the cards that the bet reads.
FOUR_CARDS, TWO_CARDS = EIGHT_DECKS // 7_379_583_120, EIGHT_DECKS // 86_320
OWN_SOURCE = {
    "big-tiger": ("15.2533", []),
    "super-6": ("29.98", []),
    "ox-6": ("10.3376", [109309407541248]),
    "kill-the-ox-tiger": ("13.7559", [84102272663808, 54956551870464]),
    "3-giving-8": ("8.6823", [22708577366016]),
    "quik": ("8.1550", [28979901420544, 55146054060032, 839502186734592]),
    "egalite-0": ("12.4527", [28979901420544]),
    "egalite-7": ("6.3899", [101717538899968]),
    "golden-frog-8-over-6": ("21.7887", [150358085283840]),
    "golden-frog-9-over-7": ("8.1032", [90066027282432]),
    "golden-frog-9-over-1": ("13.8686", [28511182835712]),
    "3-card-six": ("13.37", []),
    "lucky-99": ("17.4210", [44838810157056, 429522620252160, 429522620252160]),
    "3-card-win-player": ("5.6860", [942837427226624]),
    "3-card-win-banker": ("8.3044", [763885033768960]),
    "perfect-pair-250": ("6.6235", [2_101_008 * FOUR_CARDS, 244_747_776 * FOUR_CARDS]),
    "perfect-9-bonus": ("7.4699", [1024 * TWO_CARDS, 3072 * TWO_CARDS, 4096 * TWO_CARDS]),
    "lucky-match": (
        "8.8870",
        [
            356942987520,
            616417689600,
            12273961559040,
            40022630768640,
            207858985697280,
            385294498430976,
        ],
    ),
    "lucky-nines": ("8.27", []),
    "bad-beat": (
        "6.8813",
        [20727962554368, 89717848178688, 156966594535424, 195793881763840, 369982973018112],
    ),
    "bad-beat-9-over-8": ("8.4585", [89717848178688]),
}
# These have tests of their own in tests/catalogue/.
ELSEWHERE = {"lucky-8-player", "lucky-8-banker", "dragon-dragon", "banker-streak"}


@pytest.mark.parametrize(
    "wager_id", [i for i in catalogue.ids("baccarat") if i.partition("/")[2] not in ELSEWHERE]
)
def test_catalogue_matches_its_source(wager_id):
    edge, ways = (J_AND_W | OWN_SOURCE)[wager_id.removeprefix("baccarat/")]
    analysis = analyze(wager_id)
    assert rounds_to(100 * analysis.house_edge, edge)
    assert [row.ways for row in analysis.outcomes[: len(ways)]] == ways
    assert sum(row.ways for row in analysis.outcomes) == EIGHT_DECKS
    assert analysis.warnings == ()


def test_other_figures_of_j_and_w():
    assert rounds_to(100 * analyze("baccarat/banker").house_edge_resolved, "1.1692")
    assert rounds_to(analyze("baccarat/dragon-7").variance ** 0.5, "6.0849")


@pytest.mark.parametrize("decks", [1, 9, 27, 28, 100, 1000])
def test_large_shoes_are_exact_by_hand(decks):
    cards = 52 * decks
    assert chance("baccarat", "player.pair", decks=decks) == Fraction(4 * decks - 1, cards - 1)
    assert chance("baccarat", "b1 == b2", decks=decks) == Fraction(decks - 1, cards - 1)
    six = "[p1, p2, b1, b2, card5, card6]"
    flush = Fraction(4 * perm(13 * decks, 6), perm(cards, 6))
    assert chance("baccarat", f"distinct(c.suit for c in {six}) == 1", decks=decks) == flush
    # A nine is 0 + 9 (16 by 4 of each deck) or one of four pairs of 4 by 4, in either order.
    nines = 2 * (16 * 4 + 4 * 4 * 4) * decks**2 * perm(cards - 2, 4)
    analysis = analyze("baccarat/player-natural-9", decks=decks)
    assert [row.ways for row in analysis.outcomes] == [nines, perm(cards, 6) - nines]


def test_six_different_cards_from_a_depleted_shoe_by_hand():
    # 50 cards have 8 copies and two have 7; choose j of those two, then order the six.
    hands = sum(comb(2, j) * 7**j * comb(50, 6 - j) * 8 ** (6 - j) for j in range(3))
    found = chance("baccarat", "distinct([p1, p2, b1, b2, card5, card6]) == 6", remove="Qh 5s")
    assert found == Fraction(720 * hands, perm(414, 6))
