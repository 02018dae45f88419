"""Pay tables, caps and jackpots in a wager's file: reading them, refusing them, rewriting them."""

from fractions import Fraction

import pytest

import houseedge as he
from houseedge.errors import HouseEdgeError
from houseedge.games.registry import read_wager
from houseedge.wager.pays import Pay
from houseedge.wager.pricing import at_bet, each_paytable, with_paytable
from houseedge.wager.rewrite import rewritten, with_new_paytable

JACKPOT = "[jackpot]\nbet = 5"
WHOLE = '"100% of jackpot"'


def read(top, *pays):
    outcomes = (f'[[outcome]]\nwhen = "margin == {n}"\npays = {p}' for n, p in enumerate(pays))
    return read_wager("\n".join(['game = "baccarat"', top, *outcomes]), "w.toml")


def nets(wager):
    return {each.paytable: [o.pay.net for o in each.outcomes] for each in each_paytable(wager)}


@pytest.mark.parametrize(
    ("top", "pays", "line", "cause"),
    [
        ("", ["{ A = 1, B = 2 }", "{ A = 1, C = 2 }"], 8, "A and C, but .* A and B"),
        ("", ["{ A = 1, B = 2 }", "{ A = 1 }"], 8, "names pay table A, but"),
        ("", ["{}"], 5, "names no pay table"),
        ("", ["{ A = 1, a = 2 }"], 5, "named twice"),
        ("", ["{ All = 1 }"], 5, 'cannot be called "All"'),
        ("", ["{ A = { B = 1 } }"], 5, "single value"),
        ("", ['{ A = 1, B = "lots" }'], 5, "not a pay"),
        ("", ['"skip"'], 5, "every pay table skips"),
        ("", ['{ A = 1, B = "skip" }'], 4, '"B" skips every outcome'),
        ("", [WHOLE], 4, r"has no jackpot. Add \[jackpot\]"),
        (JACKPOT, ['"101% of jackpot"'], 6, "at most 100%"),
        (JACKPOT, ['"the jackpot"'], 6, "100% of jackpot"),
        (JACKPOT, ['"$0"'], 6, "above 0"),
        (JACKPOT, [WHOLE, '"5% of major"'], 8, 'no meter "major"'),
        (JACKPOT, [40], 2, "nothing ever empties"),
        (JACKPOT, ['"10% of jackpot"'], 2, "nothing ever empties"),
        (JACKPOT, [f'{{ A = {WHOLE}, B = "9% of jackpot" }}'], 2, 'under pay table "B"'),
        (JACKPOT, [f'{WHOLE}\nenvy = "$5"'], 5, "shared = false"),
        (f"{JACKPOT}\nsead = 1", [WHOLE], 4, 'Did you mean "seed"'),
        (f"{JACKPOT}\nseed = -1", [WHOLE], 4, "0 or more"),
        (f"{JACKPOT}\ncontribution = 20", [WHOLE], 4, 'like "20%"'),
        (f"{JACKPOT}\n[jackpot.major]\nbet = 1", ['"100% of major"'], 5, 'differ in "bet"'),
        (f'fee = "5%"\n{JACKPOT}', [WHOLE], 2, "has no fee"),
        (f'combine = "add"\n{JACKPOT}', [WHOLE], 6, "cannot be added"),
        (f"{JACKPOT}\nmax_payout = 5", [WHOLE], 4, "Move it above"),
        ("[jackpot]\nseed = 5", [WHOLE], 2, "fixed bet"),
        ("max_payout = [1]", [1], 2, "single value"),
        ("fee = [1]", [1], 2, "single value"),
        ("max_payout = 0", [1], 2, "above 0"),
        ('fee_on = "win"', [1], 2, "there is no fee"),
        ('fee = "5%"\nfee_on = "wins"', [1], 3, 'Did you mean "win"'),
        ('offered = "margin"', [1], 2, "not true or false"),
    ],
)
def test_bad_keys_get_their_line_and_cause(top, pays, line, cause):
    with pytest.raises(HouseEdgeError, match=rf"^w\.toml:{line}: .*{cause}"):
        read(top, *pays)


def test_pay_tables_as_word_saves_them():
    assert nets(read("", "{ A = “8 to 1”, B = “Skip” }", "1")) == {"A": [8, 1], "B": [1]}


def test_terms_are_applied_afresh_each_time():
    wager = at_bet(read("max_payout = 100", '{ A = 40, B = "7 to 6" }'), Fraction(5), Fraction(1))
    assert nets(wager) == {"A": [20], "B": [1]}
    assert nets(at_bet(wager, Fraction(2))) == {"A": [40], "B": [1]}
    assert nets(at_bet(wager, Fraction(6))) == {"A": [Fraction(100, 6)], "B": [Fraction(7, 6)]}


def test_rewriting_changes_one_table_and_leaves_the_source():
    wager = with_paytable(read('source = "Felt"', "{ A = 8, B = 9 } # top", 1), "B")
    written = rewritten(wager, [Pay.of(Fraction(7)), Pay.of(Fraction(2))], read_wager)
    assert nets(written) == {"A": [8, 1], "B": [7, 2]} and "# top" in written.text
    assert (written.paytable, written.source) == ("B", "Felt")


def test_rewriting_never_writes_a_pay_that_the_terms_have_cut():
    wager = at_bet(read('fee = "5%"\nfee_on = "win"', 2, 40), Fraction(25), Fraction(1))
    assert rewritten(wager, [o.pay for o in wager.outcomes], read_wager).text == wager.text


def test_a_new_table_skips_what_the_present_one_skips():
    wager = read("", '{ A = "skip", B = 9 }', 1)
    written = with_new_paytable(wager, "Low edge", [Pay.of(Fraction(3))], read_wager)
    assert nets(written) == {"A": [1], "B": [9, 1], "Low edge": [3]}
    with pytest.raises(HouseEdgeError, match="already"):
        with_new_paytable(wager, "b", [Pay.of(Fraction(3))], read_wager)


def test_a_plain_file_gains_a_name_for_its_own_table():
    written = with_new_paytable(read("", 8), "B", [Pay.of(Fraction(8))], read_wager)
    assert nets(written) == {"A": [8], "B": [8]}


def with_envy(game, when, shared, **keys):
    outcomes = [{"when": when, "pays": "100% of jackpot", "envy": 5}, {"pays": "lose"}]
    jackpot = {"bet": 1, "seed": 5, "shared": shared}
    return {"game": game, "jackpot": jackpot, "outcome": outcomes, **keys}


@pytest.mark.parametrize(
    ("game", "when", "private"),
    [("baccarat", "tie", "a private hand"), ("craps", "total == 12", "a private roll")],
)
def test_results_of_their_own_draw_a_warning_where_all_bet_on_one(game, when, private):
    (warning,) = he.analyze(with_envy(game, when, False)).warnings
    assert private in warning
    with pytest.raises(he.HouseEdgeError, match=private):
        he.analyze(with_envy(game, when, True))


def test_hands_of_their_own_are_usual_in_a_card_game():
    assert not he.analyze(with_envy("cards", "c1.rank == A", False, deal=1)).warnings
