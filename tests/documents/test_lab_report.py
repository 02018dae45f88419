"""What a test lab asks of a report: its first page, a progressive's tables, and its scope."""

import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from documents import samples
from documents.pages.test_writing import text_of
from pypdf import PdfReader
from wagers import wager_text

import houseedge as he
from houseedge.errors import InputError
from houseedge.installed import NotInstalledError

# One die, and a bet of 1. A 6 pays the meter M to the player whose die it is, and 0.30 to each of
# the others. So n players each get M/6 + 0.05 (n - 1), and the meter's mean is 3 + 6 × 0.2 = 4.2.
SIXES = """
name = "Sixes"
game = "dice"
dice = 1
source = "Read on a napkin"
[jackpot]
bet = 1
seed = 3
contribution = "20%"
shared = false
[[outcome]]
name = "Six"
when = "total == 6"
pays = "100% of jackpot"
envy = 0.3
"""


def exported(wager, name="report.pdf", **options):
    warnings = he.export(wager, name, **{"trials": 2_000, **options}).warnings
    return text_of(Path(name).read_bytes()), warnings


@pytest.mark.parametrize("name", ["report.pdf", "report.docx"])
def test_a_progressive_is_reconciled_by_players_and_by_meter(name, run):
    text, _ = exported(SIXES, name, players="3,1,7", revision="B")
    for part in (
        "own prizes return 50.0000% and envy adds 10.0000%, which makes 60.0000%",
        "the house edge is 40.0000%, and would be 50.0000% without envy",
        "the meter breaks even at 5.40, and would at 6 without envy",
        "7 players 30.0000% 80.0000% 100.0000%",
        "The least return to player is 50.0000% (1 player, at the seed)",
        "The greatest in the long run is 100.0000% (7 players)",
        "5.40 (break-even, 3 players) 90.00% 100.00% 120.00%",
        "The house edge is then 33.3333%, in place of 40.0000%",  # at a whole 4, with no envy
        "Six 100% of jackpot 0.3 1 in 6",  # the rack card
        "Revision B",
        "Contents",
        "Checked by",
    ):
        assert part in text
    assert not [each for each in text if unicodedata.category(each).startswith("C")]


@pytest.mark.parametrize(
    ("more", "options", "words"),
    [
        # A 5 pays half the meter: 3/6 + 1.5/6 at the seed, and nothing from an empty meter.
        (
            '[[outcome]]\nwhen = "total == 5"\npays = "50% of jackpot"',
            {},
            "With no meter below its seed, the least return to player is 75.0000% (1 player, at "
            "the seed). A meter can be below its seed, but the return is never under 0.0000%.",
        ),
        ("", {"meter": 1.5}, "but the return is never under 25.0000%."),
        ("", {"meter": 5}, "(7 players). That is for 1 to 7 players."),
    ],
)
def test_the_least_return_allows_for_a_meter_below_its_seed(more, options, words, run):
    assert words in exported(SIXES + more, omit="protection", **options)[0]


def test_the_greatest_return_is_not_given_if_one_pay_table_has_no_long_run(run):
    wager = SIXES.replace('"20%"', '{ A = "20%", B = "skip" }')
    wager = wager.replace('"100% of jackpot"', '{ A = "100% of jackpot", B = "100% of jackpot" }')
    assert "The greatest is not known" in exported(wager, omit="protection")[0]


def test_the_first_page_has_the_verdict_and_no_note_on_the_source(run):
    text, _ = exported(SIXES)
    first = PdfReader("report.pdf").pages[0].extract_text()
    assert "The verdict" in first and "Rebates and luck" in first and "napkin" not in first
    assert "napkin" in text.rsplit("Appendix", 1)[1]
    assert "7 players 30.0000%" in text  # 1 to 7, unless others are asked for


def test_one_seat_and_the_reserve_are_stated_and_simulated(run):
    text, warnings = exported(samples.SEATS, players=3)
    for part in (
        "A further 5% of each bet goes to a hidden reserve",
        "A prize that has an envy goes to one of them",
        "Twelve 100% of jackpot 9 1 in 108",
        "A seat is drawn for each prize",
        "This is for a player alone at the table",
    ):
        assert part in text
    # (3 × 2 × 25% + 10/36) / (1/36 + 2/36 × 25%), and the same with 20% and 25.
    assert "42.67 agrees" in text and "45.47 agrees" in text
    assert not any("disagrees" in each for each in warnings)


def test_sections_are_left_out_and_named(run):
    text, _ = exported("baccarat/tie", omit="protection, simulation, rack-card, files, contents")
    assert "request: the simulation; card counting; a seen card; dice control; rebates" in text
    for part in ("Contents", "rack card", "Standard errors off", "cut card", "SHA-256"):
        assert part not in text
    assert "Worked examples" in text and not PdfReader("report.pdf").attachments


def test_the_cut_card_is_set_or_else_is_where_the_game_has_it(run):
    omit = "simulation, examples, decks, rebate, seen-card"
    red = wager_text("cards", ("c1.rank > 7", 1), top="deal = 1\ndecks = 2")
    assert "The cut card is 52 from" in exported(red, cut=52, omit=omit)[0]
    assert "The cut card is 26 from" in exported(red, "cards.pdf", omit=omit)[0]


def test_a_count_that_misses_the_threat_is_bettered_and_said_to_be_weak(run):
    # A surplus of any suit helps a flush, and no effect of removal shows that.
    flush = wager_text("cards", ("flush", "15.5"), top="deal = 3\ndecks = 2")
    text, _ = exported(flush, omit="simulation, examples, decks, rebate, seen-card")
    assert "have the largest calculated win" in text
    assert "judge the threat from a team or a computer by perfect play" in text


def test_a_condition_with_no_english_is_printed_and_a_rule_is_asked_for(run):
    odd = "any(d * d == total for d in dice)"
    text, (warning,) = exported(wager_text("dice", (odd, 2), top="dice = 2"), omit="protection")
    assert f"This condition holds: {odd}" in text and "rule =" in warning


def test_it_says_what_was_read_from_a_table_file(run):
    Path("logs").mkdir()
    Path("logs/rolls.csv").write_text("total,dealer\n7,a\n6,b\n8,c\n", "utf-8")
    text, _ = exported("craps/field", totals="logs/rolls.csv", omit="protection")
    assert "What was read Read rolls.csv: 3 rows" in text and "logs/" not in text


def test_in_a_browser_it_needs_no_compiler_thread_or_process_and_names_what_it_lacks(tmp_path):
    script = """
import sys, threading, subprocess
import houseedge, houseedge.installed
sys.modules.update(numba=None, matplotlib=None, docx=None)
threading.Thread.start = subprocess.Popen.__init__ = None
houseedge.installed._IN_BROWSER = True
houseedge.export(["baccarat/lucky-6", "craps/field"], "a.pdf", trials=1000, max_payout=500)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    text = text_of((tmp_path / "a.pdf").read_bytes())
    assert "leaves out the search for a counter's best size of bet and perfect play" in text
    assert "Calculated: no shoe is dealt" in text and "does not cover" not in text


def test_word_is_refused_in_a_browser_before_any_work(run, monkeypatch):
    monkeypatch.setattr("houseedge.installed._IN_BROWSER", True)
    with pytest.raises(NotInstalledError, match="for Word"):
        he.export("craps/field", "report.docx")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"omit": "simulaton"}, 'Did you mean "simulation"'),
        ({"omit": " "}, "names no section"),
        ({"cut": 3}, "could exhaust the shoe"),
        ({"cut": 30, "omit": "protection"}, "counts no cards"),
    ],
)
def test_a_bad_choice_is_refused(options, cause, run):
    with pytest.raises(InputError, match=cause):
        he.export("baccarat/tie", "report.pdf", **options)


def rack_card_of(wager, **options):
    text, _ = exported(wager, omit="protection, decks, contents", **options)
    return text.partition("The rack card")[2].partition("The mathematics")[0]


def test_the_rack_card_has_all_that_a_player_needs(run):
    keeps_the_raise = """
game = "cards"
decks = 1
offered = "hand[0].color == red"
step = [{ deal = { hand = 1 } }, { choose = { leave = 0, stay = 1 }, sees = [] }]
outcome = [
    { name = "Gives up", when = "leave", pays = "lose 1/2" },
    { name = "Picture", when = "hand[0].rank > 10", pays = 3 },
    { name = "Ace", when = "hand[0].rank == A", pays = "lose", on = "bet" },
]
"""
    card = rack_card_of(keeps_the_raise)
    assert "Gives up lose 1/2 never" in card and "Ace lose on first bet 1 in 13" in card
    assert "offered only when Hand's first card is red" in card


def test_the_rack_card_names_no_meter_that_its_pay_table_does_not_play_for(run):
    wager = SIXES.replace('"100% of jackpot"', '{ A = "100% of jackpot", B = 4 }')
    assert "The meter" not in rack_card_of(wager.replace("envy = 0.3", ""), paytable="B")


def test_the_verdict_gives_the_edge_on_a_bet_with_its_odds(run):
    text, _ = exported("craps/pass", odds="3-4-5", omit="protection")
    # 7/495 over a mean stake of 34/9.
    assert "That is per flat bet. On all that is staked, the edge is 0.3743%." in text
