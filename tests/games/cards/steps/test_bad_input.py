"""Steps that make no sense, or are too large, are refused with their cause and their line."""

from fractions import Fraction
from math import comb

import pytest
from bets import bet_of

from houseedge.analysis.analysis import analyze
from houseedge.errors import HouseEdgeError
from houseedge.games.registry import read_wager

DEAL, CHOOSE = "deal = { p = 1 }", "choose = { call = 0, raise = 1 }"
MATCH = "a[-1].rank == j[0].rank or b[-1].rank == j[0].rank"


def game(*steps, when="p[0].rank > 7", top="", more=""):
    """A semicolon stands for a new line."""
    tables = "".join(f"[[step]]\n{step}\n" for step in steps)
    text = f'game = "cards"\n{top}\n{tables}[[outcome]]\nwhen = "{when}"\npays = 1\n{more}'
    return text.replace("; ", "\n")


def analyzed(text):
    return analyze(bet_of(read_wager(text, "own.toml")))


# The file, a part of the cause, and the start of the line at fault.
REFUSED = [
    (game(f'{DEAL}; until = "false"'), "may never end", "until"),
    (game(f'{DEAL}; until = "p.blackjack_total == 21"'), "can empty the shoe", "until"),
    (game(f'{DEAL}; until = "p.baccarat_total == 9"', top="decks = 8"), "never end", "until"),
    (game(f'{DEAL}; until = "p[-1].rank == A"', top='decks = "infinite"'), "500 cards", "until"),
    (game(f'{DEAL}; until = "p.of_a_kind == 5"'), "limit of 15 cards", "until"),
    (game(f'when = "d[0].rank == A"; {DEAL}', "deal = { d = 1 }"), "before it is first", "when"),
    (game(f'{DEAL}; {CHOOSE}; sees = ["d"]', "deal = { d = 1 }"), "dealt, in step 2", "sees"),
    (game(f'{DEAL}; {CHOOSE}; sees = ["p[1].rank > 3"]', DEAL), "not dealt yet", "sees"),
    (game(f'when = "raise"; {DEAL}', f"{CHOOSE}; sees = []"), "before it is chosen", "when"),
    (game(f"{DEAL}; choose = {{ x = 0, y = 0 }}; sees = []"), "no outcome or step", "choose"),
    (game("deal = { p = 5, d = 5 }", when="p.poker > d.poker"), "too large", "[[step]]"),
    (game("deal = { p = 7 }", when="p.poker > poker('2 2 2')"), "too large", "[[step]]"),
    (game("deal = { p = 30 }", "deal = { p = 30 }"), "limit of 52 cards", "deal"),
    (game(f"{DEAL}; {CHOOSE}"), "say what the bettor sees", "choose"),
    (game(f'{DEAL}; {CHOOSE}; sees = []; ends = ["cal"]'), 'Did you mean "call"', "ends"),
    (game(f'{DEAL}; {CHOOSE}; play = {{ call = "true", raise = "true" }}'), "leave out", "play"),
    (game(f"{DEAL}; choose = {{ pull = -1, ride = 0 }}; sees = []"), "taken back", "choose"),
    (game(f"{DEAL}; choose = {{ p = 0, x = 1 }}; sees = []"), "name of a hand", "choose"),
    (game(f'{DEAL}; let = {{ k = "3" }}'), "a name of the language", "let"),
    (game(f'{DEAL}; let = {{ x = "7 // p[0].value" }}'), "division by zero", "let"),
    (game(f'start = {{ p = "7" }}; {DEAL}', when="p.flush"), "suit of this card", "start"),
    (game(DEAL, when="p[0].high == A"), "an ace is 14", "when"),
    (game(DEAL, when="p.poker >= Q"), "a whole hand, not a rank", "when"),
    (game(f'{DEAL}; let = {{ x = "p.poker" }}', when="x > 10"), "a whole hand", "when"),
    (game(DEAL, when="len(p.cards) > 1"), 'a hand has no "cards". Remove it', "when"),
    (game(DEAL, when="p[p[0].value].rank == A"), "a plain number", "when"),
    (game(DEAL, when="p.poker > poker('Z 3')"), "not a card", "when"),
    (game("deal = 2"), "write this like", "deal"),
    (game(DEAL, 'until = "true"'), 'goes with "deal"', "until"),
    (game(f"{DEAL}; decks = 6"), "Move it above", "decks"),
    (game(DEAL, top="deal = 2"), "the steps say what is dealt", "deal = 2"),
    (game(DEAL, more='on = "raise"'), "no choice raises", "when"),
    (game(f"{DEAL}; {CHOOSE}; sees = []", top='combine = "add"'), "also = true", "combine"),
    (game(top="deal = 1", when="c1.rank > 7", more="also = true"), "dealt in [[step]]s", "also"),
]


@pytest.mark.parametrize(("text", "cause", "line"), REFUSED, ids=[x[1] for x in REFUSED])
def test_a_fault_gets_its_cause_and_line(text, cause, line):
    with pytest.raises(HouseEdgeError) as refusal:
        analyzed(text)
    assert cause in refusal.value.cause and refusal.value.place.text.startswith(line)


def test_a_define_that_a_draw_has_changed_is_warned_of():
    def warnings(first, define):
        draws = (f'when = "not natural"; deal = {{ {hand} = 1 }}' for hand in "pb")
        return analyzed(game(f"deal = {{ p = 2, b = 2 }}; {first}", *draws, more=define)).warnings

    natural = '"p.baccarat_total >= 8 or b.baccarat_total >= 8"'
    (warning,) = warnings("", f"[define]; natural = {natural}")
    assert warning.place.line == 10 and "cards drawn in step 2" in warning.cause
    assert not warnings(f"let = {{ natural = {natural} }}", "")


@pytest.mark.parametrize(
    "loop",
    [
        ['deal = { a = 1, b = 1 }; until = "any(c.rank == j[0].rank for c in a + b)"'],
        ['deal = { a = 1, b = 1 }; until = "j[0].rank in [c.rank for c in a + b]"'],
        [
            "deal = { a = 1 }",
            f'when = "a[0].rank != j[0].rank"; deal = {{ b = 1, a = 1 }}; until = "{MATCH}"',
        ],
    ],
)
def test_andar_bahar_is_small_enough_however_it_is_written(loop):
    found = analyzed(game("deal = { j = 1 }", *loop, when="a[-1].rank == j[0].rank"))
    first = sum(comb(51 - n, 2) for n in range(1, 51, 2))
    assert found.outcomes[0].probability == Fraction(first, comb(51, 3))


def test_a_hand_may_have_a_name_that_the_language_has():
    found = analyzed(game("deal = { a = 1, red = 1 }", when="a[0].rank == red[0].rank"))
    assert found.outcomes[0].probability == Fraction(3, 51)


def test_a_fold_that_no_outcome_settles_is_warned_of():
    def warned(*more, when):
        fold = 'deal = { p = 1 }; choose = { fold = 0, play = 1 }; sees = []; ends = ["fold"]'
        return any("can still win" in x for x in analyzed(game(fold, *more, when=when)).warnings)

    assert warned(when="p[0].rank > 7")
    assert not warned(when="play and p[0].rank > 7")
    assert not warned("deal = { d = 1 }", when="p[0].rank > d[0].rank")  # a fold leaves d empty


@pytest.mark.parametrize(("part", "size"), [("", 52), (".suit", 4), (".color", 2)])
def test_among_is_held_against_what_a_deck_has(part, size):
    def warned(among):
        top = f"[multiplier]; among = {among}; struck = 1; times = 2"
        found = analyzed(game(DEAL, top=top, more=f'multiplied_by = "p[0]{part}"'))
        return any(f"a deck has {size}" in each for each in found.warnings)

    assert warned(13) and not warned(size)
