"""The report, read back from the PDF."""

import io
import re
import runpy
from datetime import date
from itertools import chain
from math import comb
from pathlib import Path

import dealer
import matplotlib
import pytest
import typst
from bets import bets_of
from documents import samples
from pypdf import PdfReader
from wagers import wager_text

import houseedge as he
from houseedge import __version__
from houseedge.documents.analyzed import Exported, analyzed
from houseedge.documents.pages import pdf
from houseedge.documents.report.report import report
from houseedge.documents.report.scope import ReportScope
from houseedge.documents.report.simulation import examples
from houseedge.documents.report.trial import simulate
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.progress import silent

COMMAND_LINE = re.compile(
    r"--[a-z]|\$[a-z]|`|houseedge [a-z]|\banalyze\b|[Uu]se export|\bcommand|\boption\b|JSON|CSV"
)
HAS_CHINESE = any("CJK" in family for family in typst.Fonts().families())


def made(wagers, options):
    return report(bets_of(wagers, **options), ReportScope(trials=20_000))


def text_of(exported):
    pages = PdfReader(io.BytesIO(exported.content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_dragon_7_has_every_part_and_the_published_figures():
    exported = made([catalogue_wager("baccarat/dragon-7")], {})
    text = text_of(exported)
    for part in (
        catalogue_wager("baccarat/dragon-7").outcomes[0].rule,
        "3 anything but 8",
        "Worked examples",
        "wins 4,000",
        "112,633,011,329,024 0.022534 40 to 1",  # Jacobson, as are the next three
        "7.6113%",
        "6.0849",
        "8 +0.005378",
        "The edge by number of decks",
        "20,000 bets, each on a hand dealt from the full shoe, with seed 1.",
        "450.7",  # expected wins in 20,000
        "The counts agree",
        "A counter beats this wager.",
        "It is not a certification",
        f"houseedge {__version__}",
        'when = "banker.wins and banker.drew and banker.total == 7"',
    ):
        assert part in text
    assert exported.warnings == ()
    assert "At 100 a bet, the house wins 761 for every 100 bets" in text
    assert not COMMAND_LINE.search(text)


def exported_text(wager, **options):
    he.export(wager, "report.pdf", trials=5_000, force=True, **options)
    text = text_of(Exported(Path("report.pdf").read_bytes()))
    assert not COMMAND_LINE.search(text)
    return text


def test_the_authors_rule_stands_for_the_condition_which_is_in_the_appendix(run):
    text = exported_text(samples.JACKPOT, decks="inf", players=2, meter={"major": 12_345})
    chapter, appendix = text.rsplit("Appendix", 1)
    assert "Each hand draws a nine, and makes nine." in chapter
    assert "p3.value" not in chapter and "p3.value == 9" in appendix
    assert "The hands tie, Player's final total is 9 and Banker draws a third card." in chapter
    for part in ("Five cards 1% of major 500 to 1 -", "Pay table C: outcomes", "Break-even meter"):
        assert part in chapter
    assert "The major meter stands at 12,345" in chapter and "against the minor meter" in chapter
    assert chapter.count("% agree") == 3
    assert "This report does not cover card counting: an infinite shoe" in chapter


def test_it_says_who_made_it_for_whom_and_when(run):
    text = exported_text("dice/sic-bo-small", author="A. *B*", client="C", date=date(2024, 2, 29))
    assert text.startswith(
        "MATHEMATICAL ANALYSIS Prepared by A. *B* Prepared for C Date 2024-02-29"
    )
    assert PdfReader("report.pdf").metadata.author == "A. *B*"
    assert "The counts agree" in text
    assert (
        "At 100 a bet, the house wins 278 for every 100 bets" in text
    )  # 2.78%, the Wizard of Odds


def test_the_verdict_is_in_money(run):
    coin = wager_text("dice", ("d1 == 1", 1), top="dice = 1\nfaces = 2")
    text = exported_text(coin, bet=10)
    # A loss after 100 tosses has a mean of 50 × C(100, 50) / 2^100 bets; the rebate is a tenth.
    assert f"of a loss costs {50 * comb(100, 50) / 2**100:.2f} on average" in text
    heads = next(n for n in range(101) if sum(comb(100, k) for k in range(n + 1)) >= 0.99 * 2**100)
    assert f"ahead by more than {10 * (2 * heads - 100)} at most once in 100" in text
    # Half the first cards are red, and win for sure.
    red = wager_text("cards", ("c1.color == red", "0.9"), top="deal = 2")
    seen = "A player who sees the first card before betting wins 450 per 100 deals."
    assert seen in exported_text(red, bet=10, decks="inf")
    # At one 7 in seven rolls, Any Seven returns 5/7.
    assert "six, the house wins 2,857 for every 100" in exported_text("craps/any-seven")


def test_caps_chips_and_a_bet_offered_in_mid_hand_are_stated(run):
    text = exported_text(samples.INSURANCE, bet=10, chip=1, max_payout=50, decks="inf")
    for part in (
        "The bet is offered only when Player's two-card total is 9 or",
        "One bet wins at most 50. A win is rounded down to chips of 1.",
        "By size of bet",
        "The bet is not offered",
        "The counts agree",
    ):
        assert part in text


def test_a_long_log_is_attached_and_not_printed(run):
    log = "total\n" + "7\n6\n8\n" * 300
    assert "7 6 8 7 6 8" not in exported_text("craps/field", totals=log)
    assert PdfReader("report.pdf").attachments["totals.txt"] == [log.encode()]


def test_a_bet_over_several_hands_is_simulated(run):
    text = exported_text(samples.TWO_HANDS, decks="inf")
    assert "Not analysed: a count prices only the next hand" in text
    assert "each followed hand by hand" in text and "The counts agree" in text


def test_several_wagers_get_an_overview_and_each_its_chapter():
    ids = ["craps/pass", "craps/horn", "craps/buy-4", "baccarat/perfect-pair"]
    text = text_of(made(list(map(catalogue_wager, ids)), {"decks": "inf"}))
    assert "4 craps and baccarat wagers" in text
    assert text.count("The counts agree") == 4
    assert "The verdicts Pass A separate simulation of 20,000 bets agrees" in text
    assert "244/495" in text  # Smith
    assert "A fee of 5% of the bet is paid first" in text
    assert "Not analysed: an infinite shoe never changes" in text


@pytest.mark.parametrize(
    ("wager", "options"),
    [
        (
            "baccarat/perfect-pair",
            {"decks": 1, "remove": "Qh", "rules": {"player_draws": [1]}},
        ),
        ("baccarat/tie", {"shoe": "card,count\n0,9\n3,4\n"}),
        (
            "craps/come",
            {"rules": {"craps": [2]}, "dice": "1,1,1,1,2,3", "odds": "2.5", "point": 5},
        ),
    ],
)
def test_the_attached_files_repeat_the_report(wager, options, run):
    he.export(wager, "first.pdf", trials=1_000, **options)
    for name, (content,) in PdfReader("first.pdf").attachments.items():
        Path(name).write_bytes(content)
    runpy.run_path("repeat.py")
    first, again = (Exported(Path(name).read_bytes()) for name in ("first.pdf", "repeated.pdf"))
    figures = re.compile(r"Outcomes, probabilities and return (Outcome .*?Standard deviation \S+)")
    assert figures.search(text_of(again))[1] == figures.search(text_of(first))[1]


def named(name):
    text = wager_text("craps", ("hard", 4, name), (None, "lose"), top=f"name = '{name}'")
    return [read_wager(text, "own")]


def test_names_stay_text():
    name = '=1+1 <b> #panic() $\\x$ *a* @b ``` ") ]'
    assert text_of(made(named(name), {})).count(name) >= 5


@pytest.mark.skipif(not HAS_CHINESE, reason="no Chinese font is installed")
def test_a_chinese_name_survives():
    exported = made(named("龙七幸运六"), {})
    assert (text_of(exported).count("龙七幸运六") >= 5, exported.warnings) == (True, ())


def test_with_no_font_for_a_name_the_export_warns():
    name = "\U00012f90\U00012f91"  # Cypro-Minoan, which none of the usual fonts has
    (warning,) = made(named(name), {}).warnings
    assert f'no installed font has "{name}"' in warning
    assert made([catalogue_wager("baccarat/perfect-pair")], {"decks": "inf"}).warnings == ()


def test_boxes_from_an_installed_last_resort_font_are_warned_of(monkeypatch):
    with_last_resort = typst.Fonts(font_paths=[f"{matplotlib.get_data_path()}/fonts/ttf"])
    monkeypatch.setattr(pdf, "_fonts", lambda: with_last_resort)
    (warning,) = made(named("\U00012f90"), {}).warnings
    assert "no installed font has some of the characters" in warning


def test_a_bet_too_long_to_simulate_says_so():
    wager = read_wager(wager_text("craps", ("streak(total == 12) == 5", "lose")), "own")
    exported = made([wager], {})
    assert "This wager was not simulated" in text_of(exported)
    assert "has no simulation" in exported.warnings[-1]


def test_worked_hands_are_played_as_a_dealer_plays_them():
    wagers = [catalogue_wager("baccarat/dragon-bonus-player")]
    (bet,) = analyzed(bets_of(wagers), silent)
    rows = examples(bet, simulate(bet, 3, 20_000))[-1].rows
    assert len(rows) == 8
    for cards, _, result in rows:
        plain = cards.replace("10", "T").translate(str.maketrans("♥♦♣♠", "hdcs"))
        player, banker, *spare = (list(map(dealer.card, s.split()[1:])) for s in plain.split("\n"))
        six = [
            *player[:2],
            *banker[:2],
            *player[2:],
            *banker[2:],
            *chain(*spare),
        ]
        hand = dealer.play(six)
        assert (hand["player"].cards, hand["banker"].cards) == (player, banker)
        if margin := re.match(r"Wins by (\d)", result):
            assert hand["player"].total - hand["banker"].total == int(margin[1])


def test_protection_is_at_the_worst_bet_under_a_cap(run):
    text = exported_text("baccarat/dragon-7", max_payout=1000)
    assert "At 25 a bet, the house wins 190 for every 100 bets" in text  # 7.61% of 2,500
    assert "A counter beats this wager. The cut card is 14 from the end of the shoe. At 25" in text


def test_each_threat_has_its_own_worst_bet(run):
    # One who sees a red card wins 0.9 on up to 1,000, and 5 on a heart, capped at 900 in all.
    outcomes = ("c1.suit == hearts", 5), ("c1.color == red", "0.9")
    text = exported_text(
        wager_text("cards", *outcomes, top="deal = 2"), max_payout=900, decks="inf"
    )
    assert "wins 45,000 per 100 deals. That is at 1,000 a bet, the worst for the house." in text


def test_protection_is_at_the_mean_meter_unless_one_is_given(run):
    outcome = {"when": "c1.rank == A", "pays": "100% of jackpot"}
    jackpot = {"bet": 50, "seed": 400, "contribution": "20%"}
    wager = {"game": "cards", "deal": 1, "outcome": [outcome], "jackpot": jackpot}
    text = exported_text(wager)
    assert "The meter is held at 530, its mean in the long run" in text  # 400 + 13 × 10
    assert "a counter starts to win" in text
    assert "The meter is held at 400." in exported_text(wager, meter=400)
