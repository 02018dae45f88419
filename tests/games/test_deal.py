"""A bet played out by hand ends as its rules say, over however many rounds it stays up."""

import random
from collections import Counter

import pytest
from wagers import wager_text

from houseedge import HouseEdgeError, catalogue
from houseedge.games.deal import ANY, WINNER, deal
from houseedge.games.registry import GAMES, read_wager
from houseedge.wager.settlement import Settlement

BANKER_WINS, PLAYER_WINS = "K 9 K K", "9 K K K"  # naturals, in the order of the deal


def table_for(wager, **options):
    """A function that deals on from some pieces, given with spaces between them."""
    wager = read_wager(wager if "\n" in wager else catalogue.text(wager), "wager")
    game = GAMES[wager.game]
    dealer = game.dealer.load().at(game.table(options, wager.keys), Settlement(wager))
    return lambda pieces, wanted="": deal(dealer, game.stays_up(wager.keys), pieces.split(), wanted)


def test_a_streak_is_carried_over_its_hands():
    play, four = table_for("baccarat/banker-streak"), " ".join([BANKER_WINS] * 4)
    assert play(four).verdict == "Banker wins, 9 to 0. The bet stays up."
    assert play(four).next == "Player's first card"
    assert "The bet wins 10 to 1: Four Banker wins." in play(f"{four} {PLAYER_WINS}").verdict
    assert play(f"{BANKER_WINS} {PLAYER_WINS} {four}").tone == "lose"


def test_cards_stay_out_from_hand_to_hand_unless_they_go_back():
    streak = wager_text("baccarat", ("hands == 2", 1), top='spans = "hands"')
    with pytest.raises(HouseEdgeError, match="no Ks left"):
        table_for(streak, decks=1)("Ks 9h Kh Kd", "Ks")
    assert table_for(streak, decks=1, replace=True)("Ks 9h Kh Kd", "Ks").pieces[-1] == "Ks"


@pytest.mark.parametrize(
    ("wager", "pieces", "ending"),
    [
        ("craps/pass", "5 6", "a natural. The bet wins 1 to 1"),
        ("craps/pass", "2 2 5 6 1 1", "The bet stays up"),
        ("craps/pass", "2 2 5 6 1 3", "the point. The bet wins 1 to 1"),
        ("craps/dont-pass", "6 6", "The bet pushes"),
        ("craps/come", "4 4 2 2 3 4", "a natural. The bet loses"),  # made with the point on 4
        ("craps/hard-8", "4 5 4 4", "The bet wins 9 to 1"),
        ("craps/small", "1 1 1 2 2 2 1 4 6 6 1 5", "The bet wins"),
        ("craps/small", "1 1 1 2 2 2 1 4 6 6 1 6", "The bet loses"),
        ("dice/sic-bo-small", "2 2 2", "The bet loses"),
        ("dice/sic-bo-small", "2 2 6", "The bet wins 1 to 1"),
        ("cards/pair-plus", "Ah 2h 3h", "The bet wins 40 to 1"),
        ("cards/dragon", "7h 7s", "The bet loses 1/2"),
        ("cards/casino-war", "Ah Ks", "The bet wins 1 to 1"),
        ("cards/casino-war", "7h 7s surrender", "The bet loses 1/2"),
        ("cards/casino-war", "7h 7s war 9d 8d", "The bet wins 1 to 1: War won"),
        ("cards/casino-war", "7h 7s war 8d 9d", "The bet loses 2"),
    ],
)
def test_each_game_settles_its_bets(wager, pieces, ending):
    assert ending in table_for(wager)(pieces).verdict


def test_counters_inside_counters_follow_a_plain_count():
    when = "times(streak(hard) == 2) == 2 and first(total) > 4"
    play = table_for(wager_text("craps", (when, 1), ("rolls == 12", "lose")))
    dice = random.Random(1)
    for _ in range(30):
        rolls = [(dice.randint(2, 3), dice.randint(2, 3)) for _ in range(12)]
        runs = "".join("h" if a == b else " " for a, b in rolls).split()
        wins = sum(len(run) >= 2 for run in runs) >= 2 and sum(rolls[0]) > 4
        assert play(" ".join(f"{a} {b}" for a, b in rolls)).tone == ("win" if wins else "lose")


@pytest.mark.parametrize(
    "wager", ["baccarat/banker-streak", "craps/fire", "dice/sic-bo-triple", "cards/21-plus-3"]
)
def test_a_winner_is_found(wager):
    random.seed(1)
    assert table_for(wager)("", WINNER).tone == "win"


@pytest.mark.parametrize("wager", ["cards/red-dog", "cards/buster-blackjack"])
def test_a_winner_is_found_in_steps_and_its_pieces_deal_it_again(wager):
    random.seed(1)
    play = table_for(wager)
    winner = play("", WINNER)
    assert winner.tone == "win"
    assert play(" ".join(winner.pieces)).verdict == winner.verdict


def test_a_choice_waits_for_the_bettor_and_at_random_is_the_best():
    play = table_for("cards/casino-war")
    assert play("7h 7s").rounds[-1].choices == ["surrender", "war"]
    assert play("7h 7s", ANY).pieces[-1] == "war"  # it loses about 0.4, and surrender 0.5
    with pytest.raises(HouseEdgeError, match="Choose surrender or war"):
        play("7h 7s", "K")


def test_what_comes_at_random_is_what_the_table_holds():
    random.seed(1)
    loaded = table_for("craps/pass", dice="1,0,0,0,0,0")
    assert loaded("", ANY).pieces == ["1", "1"]
    with pytest.raises(HouseEdgeError, match="cannot show"):
        loaded("", "2")
    play = table_for("cards/dragon", shoe={"Ah": 2, "Ks": 1})
    seconds = Counter(play("Ah", ANY).pieces[1] for _ in range(400))
    assert 160 < seconds["Ah"] < 240  # one ace and one king are left
