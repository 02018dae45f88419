"""Reading claims: all that `analyze` prints, lists of bets, and tables with clutter around them."""

import random
from pathlib import Path

import openpyxl
import pytest

import houseedge as he

BANKER = "baccarat/banker"
FORMATS = {"table": "txt", "markdown": "md", "csv": "csv", "json": "json"}
KINDS = [
    BANKER,  # a push
    "baccarat/lucky-6 --paytable B --bet 50 --max-payout 500",  # a cap, and edges by size of bet
    "cards/dragon",  # half a loss
    "craps/pass --odds 3-4-5",  # fractions in place of ways
    "craps/buy-4",  # a fee
    "craps/horn",  # parts
    "craps/field",  # numbers for names
    "craps/bonus-craps-progressive",  # a meter
    "dice/sic-bo-single",
]


def checked(wager, claim, **options):
    return he.check(wager, claim, **options).to_dict()


def test_json_that_lists_a_whole_best_play_is_read_back(run):
    run("analyze", "cards/three-card-poker", "-o", "own.json")
    assert Path("own.json").stat().st_size > 200_000
    assert run("check", "cards/three-card-poker", "own.json").status == 0


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("kind", KINDS)
def test_all_that_analyze_prints_is_read_back(run, kind, form):
    wager, *options = kind.split()
    file = f"own.{FORMATS[form]}"
    assert run("analyze", wager, *options, "--format", form, "-o", file).status == 0
    outcomes = run("analyze", wager, *options, "--format", "json").json[0]["outcomes"]
    figures = run("check", wager, file, *options, "--format", "json").json["figures"]
    compared = {(each["outcome"], each["column"]) for each in figures if each["agrees"]}
    for column in ("probability", "pays", "return"):
        assert {(outcome["name"], column) for outcome in outcomes} <= compared
    columns = {column for _, column in compared}
    assert {"house edge", "hit frequency"} <= columns
    assert form in ("csv", "json") or {"one in", "return to player"} <= columns


@pytest.mark.parametrize("form", FORMATS)
def test_one_of_several_analyses_is_read_back_and_another_shoe_differs(run, form):
    file = f"own.{FORMATS[form]}"
    run("analyze", "cards/dragon", "craps/pass", "cards/pair-plus", "--format", form, "-o", file)
    for wager in ("cards/dragon", "craps/pass", "cards/pair-plus"):
        assert len(run("check", wager, file, "--format", "json").json["figures"]) > 10
    assert "number of decks, 8" in checked("cards/dragon", file, decks=6)["causes"][0]


@pytest.mark.parametrize("form", ["table", "markdown"])
def test_a_rack_card_is_read_back(run, form):
    run("analyze", "baccarat/lucky-6", "--paytable", "all", "--format", form, "-o", "rack.txt")
    for table, pay in (("A", "20 to 1"), ("B", "23 to 1")):
        found = checked("baccarat/lucky-6", "rack.txt", paytable=table)
        assert found["agrees"] and found["figures"][1]["claimed"] == pay


def test_one_in_n_and_the_return_to_player_are_compared():
    claim = "Outcome,Probability,1 in N\nSeven,0.1667,{}\nLose,0.8333,\nReturn to player,{}"
    assert len(checked("craps/any-seven", claim.format("6.00", "83.33%"))["figures"]) == 4
    for one_in, returned, agrees in [
        ("1 in 6", "83.33%", True),
        (7, "83.33%", False),
        (6, "84%", False),
    ]:
        assert checked("craps/any-seven", claim.format(one_in, returned))["agrees"] == agrees


RIGHT = {
    "an expected value below": (
        BANKER,
        "Outcome,Probability,Pays,Return\nBanker wins,0.458597,0.95,0.435668\nTie,0.095156,0,0\n"
        "Player wins,0.446247,-1,-0.446247\n\nExpected value,-0.010579",
        10,
    ),
    "Markdown": (
        BANKER,
        "| Outcome | Ways | Probability |\n| :-- | --: | --: |\n"
        "| Banker | 2,292,252,566,437,888 | 0.458597 |\n"
        "| Player | 2,230,518,282,592,256 | 0.446247 |\n| Tie | 475,627,426,473,216 | 0.095156 |",
        6,
    ),
    "single spaces": (
        "cards/dragon",
        "Result Pays Ways Probability\nWin 1 39,936 0.462651\nTie -0.5 6,448 0.074699\n"
        "Lose -1 39,936 0.462651",
        9,
    ),
}


@pytest.mark.parametrize("layout", RIGHT)
def test_a_right_claim_agrees_in_every_figure(layout):
    wager, claim, figures = RIGHT[layout]
    assert [each["agrees"] for each in checked(wager, claim)["figures"]] == [True] * figures


@pytest.mark.parametrize(
    "claim",
    [
        "Outcome,Expected value\nBanker,-0.010579\nPlayer,-0.012351\nTie,-0.143596",
        "Bet,House edge\nPlayer,1.2351%\nBanker bet,1.0579%\nTie,14.3596%",
        "Wager,RTP\nTie,85.6404%\nPlayer,98.7649%\nBanker,98.9421%",
    ],
)
def test_a_row_may_give_a_whole_bets_return(claim):
    for wager in (BANKER, "baccarat/player", "baccarat/tie"):
        assert [each["agrees"] for each in checked(wager, claim)["figures"]] == [True]
    assert not checked("baccarat/tie", claim, paytable="B")["agrees"]


def test_the_pay_in_a_list_of_bets_is_compared():
    claim = "Bet,Pays,House edge\nBanker,{},1.06%\nPlayer,1,1.24%"
    assert [checked(BANKER, claim.format(pay))["agrees"] for pay in (0.95, 0.9)] == [True, False]


def dragon_7_workbook(path, heading, cells, number_format="General"):
    book = openpyxl.Workbook()
    book.active.append(("Outcome", heading))
    for row in zip(("Dragon", "Loser"), cells, strict=True):
        book.active.append(row)
        book.active.cell(book.active.max_row, 2).number_format = number_format
    book.save(path)
    return path


def test_a_cell_formatted_as_a_percentage_is_divided_by_100_once(tmp_path):
    file = dragon_7_workbook(tmp_path / "a.xlsx", "Probability (%)", (0.022534, 0.977466), "0.00%")
    assert checked("baccarat/dragon-7", file)["agrees"]


@pytest.mark.parametrize(("cell", "cause"), [("#DIV/0!", "error"), ("=1/0", "no stored result")])
def test_a_cell_with_no_value_is_refused(tmp_path, cell, cause):
    file = dragon_7_workbook(tmp_path / "a.xlsx", "Return", (cell, -0.977466))
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.check("baccarat/dragon-7", file)


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("Outcome,Ways\nDragon wins,39,936\nTie,6,448", "more cells than the header"),
        ("Outcome,Return 6 decks,Return 8 decks\nWin,0.4630,0.4627", "6 decks.* or .*8 decks"),
        ('[\n{"wager": "Dragon"}]', "not the JSON of an analysis"),
        ("Outcome,Probability\nWin,0.4627\nHouse edge,#REF!", "error"),
    ],
)
def test_what_cannot_be_read_in_one_way_is_refused(claim, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.check("cards/dragon", claim)


def cluttered(chance, header, rows):
    """The table in another order, with titles, a total, notes and columns that are not needed."""
    rows = chance.sample(rows, len(rows))
    if chance.random() < 0.5:
        rows.append(["Total", "36", "1.0000", "", "-0.0278"])
    extra = chance.sample(["Notes", "Checked by", "Ref"], chance.randrange(3))
    table = [
        header + extra,
        *(row + [chance.choice(["ok", "", "17"]) for _ in extra] for row in rows),
    ]
    order = chance.sample(range(len(table[0])), len(table[0]))
    lines = [chance.choice([",", ";", "\t"])] * len(table)
    lines = [mark.join(row[at] for at in order) for mark, row in zip(lines, table, strict=True)]
    for note in chance.sample(["", "Draft", "# see page 3", "-----"], chance.randrange(3)):
        lines.insert(chance.randrange(1, len(lines) + 1), note)
    return "\n".join(chance.sample(["Field bet", "", "Report 12"], chance.randrange(3)) + lines)


@pytest.mark.parametrize("is_right", [True, False])
def test_clutter_and_order_change_no_result(is_right):
    header = ["Outcome", "Ways", "Probability", "Pays", "Return"]
    twelve, two = ("Boxcars", "Aces") if is_right else ("Aces", "Boxcars")
    rows = [
        [twelve, "1", "0.0278", "3", "0.0833"],
        [two, "1", "0.0278", "2", "0.0556"],
        ["Other wins", "14", "0.3889", "1", "0.3889"],
        ["Lose", "20", "0.5556", "-1", "-0.5556"],
    ]

    def result(claim):
        found = checked("craps/field-triple-12", claim)
        rows = (each for each in found["figures"] if each["row"] is not None)
        return found["agrees"], sorted((x["outcome"], x["column"], x["claimed"]) for x in rows)

    clean = result("\n".join(",".join(row) for row in [header, *rows]))
    assert clean[0] == is_right and len(clean[1]) == 16
    chance, read = random.Random(20), 0
    for claim in (cluttered(chance, header, rows) for _ in range(60)):
        try:
            assert result(claim) == clean, claim
            read += 1
        except he.HouseEdgeError:
            pass
    assert read >= 50


def test_a_column_can_be_chosen_and_the_result_says_what_was_read():
    claim = "Dragon bet\nOutcome,Col B,Col C\nDragon,7,0.462651\nTie,8,0.074699"
    found = checked("cards/dragon", claim, columns="probability=Col C")
    (read,) = found["read"]
    assert found["agrees"] and (read["rows"], read["columns"]["probability"]) == (2, "Col C")
    assert [each.get("rows") or each["column"] for each in read["left_out"]] == [[1], "Col B"]
