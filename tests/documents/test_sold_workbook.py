"""Pay tables, caps, chips and meters in a workbook, as LibreOffice works them out."""

from fractions import Fraction
from pathlib import Path

import pytest
from documents import samples
from documents.spreadsheet import (
    edited,
    formulas,
    line,
    needs_libreoffice,
    recalculated,
    sheet_names,
    values,
)
from wagers import wager_text

import houseedge as he
from houseedge.documents.report.trial import simulate

EDGE = "House edge per bet made (pushes counted)"
CAPPED = wager_text("craps", ("total == 12", 30), (None, "lose"), top="max_payout = 300")
ON_WIN = wager_text(
    "craps", ("total == 4", 2), ("total == 7", "lose"), top='fee = "5%"\nfee_on = "win"'
)
TRIPLE = wager_text("dice", ("d1 == d2 == d3", 30), top="dice = 3")
SKIPS = """game = "craps"\noutcome = [
    { name = "Four", when = "total == 4", pays = { A = 2, B = 1, C = "9/5" } },
    { name = "Ten", when = "total == 10", pays = { A = "skip", B = "1/2", C = "skip" } },
    { name = "Seven", when = "total == 7", pays = "lose" },
]"""


def book(wager, **options):
    he.export(wager, "book.xlsx", force=True, **options)
    return Path("book.xlsx").read_bytes()


def changed(content, cells, shown=()):
    """With cells of the wager's sheet typed over, and some of its figures shown on the summary."""
    name, rows = list(formulas(content).items())[1]

    def cell(label, column=1):
        return next(row[column] for row in rows if row[0].value == label).coordinate

    changes = {(2, cell(*key)): new for key, new in cells.items()}
    for column, label in zip("DEF", shown, strict=False):
        changes[1, f"{column}5"] = f"='{name}'!{cell(label)}"
    return edited(content, changes)


def edges(summary):
    return [row[2] for row in summary if isinstance(row[2], float)]


@needs_libreoffice
def test_each_blue_cell_moves_the_figures_as_the_exact_analysis_does(run, tmp_path):
    bet, hands = ("The bet, in money",), {"summary": True}
    jackpot = book(samples.JACKPOT, **hands)
    meters = {("Major meter",): 31_000, ("Players",): 4, ("Seed of the minor meter",): 90}
    shown = "Break-even major meter", "Mean minor meter", "House edge in the long run"
    split = book(samples.SPLIT, bet=100, chip=1, max_payout=500, **hands)
    others = ["dice/sic-bo-small", "cards/21-plus-3", "baccarat/banker-streak"]
    books = [
        changed(book(SKIPS), {("Four", 2): 2, ("Four", 3): 1.5}),
        changed(book(CAPPED), {bet: 20}),
        changed(book("craps/place-6", bet=6, chip=1), {bet: 5}),
        changed(book(ON_WIN, bet=20, chip=1), {bet: 25}),
        changed(split, {bet: 7, ("The most that one bet wins",): 10}),
        changed(jackpot, meters, shown),
        book(others, **hands),
        book(["craps/pass", "craps/place-6"], sevens="1/7"),
    ]
    skips, capped, place, buy, split, jackpot, others, sevens = recalculated(books, tmp_path)
    # By hand: a 4 comes before a 7 in 3 ways of 9, and B also ends on the 3 ways of a 10.
    assert edges(skips) == pytest.approx(
        [0, (6 - 3 * 2 - 3 / 2) / 12, (6 - 3 * 1.5) / 9], abs=1e-12
    )
    assert edges(capped) == pytest.approx([(35 - 300 / 20) / 36])
    assert edges(place) + edges(buy) == pytest.approx([1 / 11, 1 / 75])
    exact = he.analyze(samples.SPLIT, bet=7, chip=1, max_payout=10)
    assert edges(split) == pytest.approx([exact.house_edge], abs=1e-12)
    reseeded = samples.JACKPOT.replace("seed = 20", "seed = 90")
    terms = {"meter": {"major": 31_000, "minor": 20}, "players": 4}
    a, b, c = (he.analyze(reseeded, paytable=name, **terms) for name in "ABC")
    assert edges(jackpot) == pytest.approx([each.house_edge for each in (a, b, c)], abs=1e-12)
    figures = [a.break_even_meter, a.meters[1].mean_meter, a.house_edge_long_run]
    assert jackpot[4][3:6] == pytest.approx(figures, rel=1e-10)
    # The Wizard of Odds
    assert edges(others)[:3] == pytest.approx([1 / 36, 0.0324, 0.094006], abs=5e-5)
    # A 6 has 5/30 of the 6/7 that is no 7, and so is as likely as a 7.
    assert edges(sevens)[1] == pytest.approx(-(7 / 6 - 1) / 2)


@needs_libreoffice
def test_one_seat_the_reserve_and_the_numbers_of_players_are_live(run, tmp_path):
    typed = {
        ("Players",): 4,
        ("Reserve for the next seed of the meter, pay table A",): 0.1,
        ("Twelve", 3): 7,
        ("With so many players", 3): 9,
    }
    content = changed(book(samples.SEATS), typed)
    labels = [row[0] for row in values(content, "Seats")]
    shown = [
        "House edge per bet resolved (pushes left out)",
        *("Break-even meter", "Mean meter", "Mean meter just after a 100% award"),
        "House edge in the long run",
    ]
    cells = [f"B{labels.index(label) + 1}" for label in shown]
    cells += [f"D{labels.index(f'{label}, with so many') + 1}" for label in shown[1:]]
    copies = {(1, f"A{row}"): f"=Seats!{cell}" for row, cell in enumerate(cells[:2], 1)}
    copies |= {
        (1, f"{column}4"): f"=Seats!{x}" for column, x in zip("ABCDEFG", cells[2:], strict=True)
    }
    (summary,) = recalculated([edited(content, copies)], tmp_path)
    retyped = samples.SEATS.replace('A = "5%"', 'A = "10%"').replace("A = 9", "A = 7")
    four, nine = he.analyze(retyped, players=[4, 9])
    other = he.analyze(retyped, players=4, paytable="B")
    for row, exact in zip(
        (x for x in summary[4:] if isinstance(x[2], float)), (four, other), strict=True
    ):
        figures = [exact.house_edge, exact.hit_frequency, exact.variance**0.5]
        assert [row[2], *row[4:6]] == pytest.approx(figures)
    meters = [
        figure
        for x in (four, nine)
        for figure in (
            x.break_even_meter,
            x.mean_meter,
            x.meters[0].mean_restart,
            x.house_edge_long_run,
        )
    ]
    found = [summary[0][0], summary[1][0], *summary[3][:7]]
    assert found == pytest.approx([four.house_edge_resolved, *meters])


@pytest.mark.parametrize("players", [1, 5])
def test_the_simulator_pays_one_seat_as_the_engine_does(players):
    assert all(simulate(x, 1, 1_000).agrees for x in samples.sold(samples.SEATS, players=players))


def test_check_agrees_with_a_progressives_own_workbook(run):
    book(samples.SEATS, players=3)
    found = he.check(samples.SEATS, "book.xlsx", players=3)
    assert found.agrees
    compared = {figure.column for figure in found.figures}
    assert compared >= {"ways", "pays", "house edge", "break even meter", "house edge long run"}


def test_the_rack_card_has_a_column_for_each_pay_table_and_the_chosen_one_leads(run):
    for options, first in (({}, "A"), ({"paytable": "all"}, "A"), ({"paytable": "b"}, "B")):
        content = book(f'name = "Own"\n{SKIPS}', **options)
        rows = values(content, "Own")
        assert rows[1][0].endswith(f"pay table {first}")
        assert line(rows, "Edge under this pay table")[1:4] == pytest.approx([0, 1 / 8, 1 / 15])
        assert line(rows, EDGE)[1] == pytest.approx(0 if first == "A" else 1 / 8)
    assert next(row for row in rows if row[0] == "Ten")[1:4] == ["skip", 0.5, "skip"]


def test_a_dice_wager_is_summed_from_its_cases(run):
    content = book(TRIPLE, author="=A. Author")
    summary, own, *_ = formulas(content).values()
    assert summary[1][0].value.startswith("Prepared by: =A. Author")
    assert own[4][1].value.startswith("=SUMIFS(")
    assert [cell.value for cell in own[4][2:5]] == ["=B5/$B$7", 30, "=C5*D5"]
    # Six triples among 216 throws.
    assert [row[1] for row in values(content, sheet_names(content)[1])[4:7]] == [6, 210, 216]


def test_a_bet_offered_in_mid_hand_is_on_its_own_total(run):
    rows = values(book("baccarat/player", given="p1.value == 9", summary=True), "Player")
    assert line(rows, EDGE)[1] == pytest.approx(-0.2153, abs=5e-5)  # Jacobson
    assert line(rows, "Chance that the bet is offered")[1] == pytest.approx(Fraction(1, 13))


def progressive(*outcomes, top=""):
    return wager_text("dice", *outcomes, top=f'name = "Own"\ndice = 2\n{top}\n[jackpot]\nbet = 1')


def own_sheet(wager, **options):
    return values(book(wager, **options), "Own")


def test_a_meter_that_is_never_won_has_no_break_even(run):
    rows = own_sheet(progressive(("total == 13", "100% of jackpot"), ("total == 12", "$9")))
    assert line(rows, EDGE)[1] == pytest.approx(1 - 9 / 36)
    assert not any("Break-even" in str(row[0]) for row in rows)


@pytest.mark.parametrize(
    ("top", "unit", "mean"), [("", "throws", 36), ('offered = "d1 == 6"', "bets", 6)]
)
def test_the_wait_for_an_award_is_counted_in_throws_or_else_in_bets(top, unit, mean, run):
    wager = progressive(("total == 12", "100% of jackpot"), top=top)
    label = f"Mean {unit} between awards"
    assert line(own_sheet(wager), f"{label} of the meter")[1] == pytest.approx(mean)
    assert label in str(he.analyze(wager))


def test_no_folder_of_the_authors_is_named(run):
    Path("private").mkdir()
    Path("private/rolls.csv").write_text("total\n7\n6\n8\n", "utf-8")
    Path("private/own.toml").write_text(wager_text("craps", ("total == 6", 9), (None, -1)), "utf-8")
    content = book("private/own.toml", totals="private/rolls.csv")
    text = str([values(content, name) for name in sheet_names(content)])
    assert "Read rolls.csv" in text and "Warning: the player has" in text and "private" not in text


def test_a_craps_bet_that_is_not_always_offered_may_have_pay_tables(run):
    wager = """name = "Own"\ngame = "craps"\noffered = "hard"
outcome = [{ when = "total == 12", pays = { A = 4, B = 3 } }, { pays = "lose" }]"""
    edges = [each.house_edge for each in he.analyze(wager, paytable="all")]
    assert edges == [Fraction(1, 6), Fraction(2, 6)]  # one of the six doubles wins
    assert line(own_sheet(wager), "Edge under this pay table")[1:3] == pytest.approx(edges)


def test_a_cap_may_touch_only_a_prize_that_this_shoe_cannot_deal(run):
    top = 'name = "Own"\ndeal = 2\ndecks = 1\nmax_payout = 20'
    wager = wager_text("cards", ("c1 == c2", 50, "Twins"), ("c1.rank == c2.rank", 11), top=top)
    rows = own_sheet(wager)
    assert line(rows, EDGE)[1] == pytest.approx(1 - 12 * 3 / 51)
    assert line(rows, "Twins")[1:5] == [0, 0, 50, 20]  # as a bet of 1 would be paid
