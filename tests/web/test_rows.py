"""The rows keep all of a file, and the keys that they have no field for."""

import re
import tomllib
from pathlib import Path

import pytest

from houseedge import catalogue
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.files import read, write

MISSPELT = """\
nmae = "Mine"
game = "baccarat"

[[outcome]]
when = "tie"  # rare
Pay = "8 to 1"
"""


def test_a_misspelt_key_is_shown_and_kept():
    form = read(Ask({"text": MISSPELT}))["form"]
    assert form["strays"] == [{"name": "nmae", "value": "Mine"}]
    assert form["rows"][0]["strays"] == [{"name": "pay", "value": "8 to 1"}]
    assert write(Ask({"text": MISSPELT, "form": form}))["text"] == MISSPELT


def test_a_misspelt_key_goes_once_it_is_mended():
    form = read(Ask({"text": MISSPELT}))["form"]
    form["strays"] = []
    form["rows"][0] |= {"strays": [], "pays": "8 to 1"}
    text = write(Ask({"text": MISSPELT, "form": form}))["text"]
    outcomes = [{"when": "tie", "pays": "8 to 1"}]
    assert tomllib.loads(text) == {"game": "baccarat", "outcome": outcomes}
    assert "# rare" in text


SOLD = """\
name = "Sold"
game = "dice"
dice = 1
faces = [1, 2, 2]
later = { key = "that rows do not know" }

[jackpot]  # the large one
bet = 5
shared = false

[jackpot.Major]
seed = "1,000"

[[outcome]]
when = "total == 1"
rule = "A one."
pays = { A = 40, "Rack 2" = "skip" }  # as approved
envy = "$500"

[[outcome]]
pays = "lose"
"""


def edited(change):
    form = read(Ask({"text": SOLD}))["form"]
    change(form)
    return write(Ask({"text": SOLD, "form": form}))["text"]


def test_an_edit_changes_its_own_key_and_no_other():
    assert edited(lambda form: form["rows"][0].update(rule="1")) == SOLD.replace("A one.", "1")
    assert edited(lambda form: form.update(faces="[0, 1]")) == SOLD.replace("1, 2, 2", "0, 1")
    assert edited(lambda form: form["jackpots"][1].update(name="a b")) == SOLD.replace(
        ".Major", '."a b"'
    )
    assert edited(lambda form: form["rows"][0].update(others=["7"])) == SOLD.replace('"skip"', "7")


def test_a_new_pay_table_starts_as_the_first_and_one_table_needs_no_braces():
    added = tomllib.loads(edited(lambda form: form["paytables"].append({"name": "C"})))
    assert [row["pays"] for row in added["outcome"]] == [
        {"A": 40, "Rack 2": "skip", "C": 40},
        "lose",
    ]
    alone = tomllib.loads(edited(lambda form: form.update(paytables=[])))
    assert [row["pays"] for row in alone["outcome"]] == [40, "lose"]


def test_pay_tables_that_name_different_sets_are_left_to_the_file_text():
    assert read(Ask({"text": SOLD.replace('"lose"', "{ A = 1, Z = 2 }")}))["form"] is None


def documented_wagers():
    root = Path(__file__).parents[2]
    pages = [root / "README.md", *sorted((root / "docs").rglob("*.md"))]
    for page in pages:
        for text in re.findall(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            if re.search(r"^game =", text, re.MULTILINE) and "outcome" in text:
                yield text


def without_name(text):
    return {key: each for key, each in tomllib.loads(text).items() if key != "name"}


def test_every_listed_or_documented_wager_goes_to_rows_and_back_unchanged():
    documented = list(documented_wagers())
    assert len(documented) > 5
    for text in [*map(catalogue.text, catalogue.ids()), *documented]:
        form = read(Ask({"text": text}))["form"]
        assert form, text
        assert write(Ask({"text": text, "form": form}))["text"] == text
        renamed = write(Ask({"text": text, "form": form | {"name": "Another"}}))["text"]
        assert without_name(renamed) == without_name(text)
        assert re.findall("# .*", renamed) == re.findall("# .*", text)


LAYOUTS = {
    "inline": """\
game = "baccarat"
outcome = [
    { when = "tie", pays = { A = 8, B = 9 } },  # rare
    { when = "player.pair", pays = 11 },
]
""",
    "dotted": """\
game = "baccarat"
define.level = "tie"
[[outcome]]
when = "level"
pays.A = 8  # rare
pays.B = 9
[[outcome]]
when = "player.pair"
pays = 11
""",
    "sub-table": """\
game = "baccarat"
[[outcome]]
when = "tie"
[outcome.pays]
A = 8  # rare
B = 9
[[outcome]]
when = "player.pair"
pays = 11
""",
    "inline parts": """\
game = "baccarat"  # rare
part = [{ stake = 1, outcome = [{ when = "tie", pays.A = 8, pays.B = 9 }, { pays = 11 }] }]
""",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_opens_as_rows_and_keeps_its_shape_until_a_row_moves(text):
    form = read(Ask({"text": text}))["form"]
    rows = (form["parts"] or [form])[0]["rows"]
    assert [(row["pays"], row.get("others")) for row in rows] == [("8", ["9"]), ("11", None)]
    rows[0]["others"] = ["7"]
    assert write(Ask({"text": text, "form": form}))["text"] == text.replace("B = 9", "B = 7")
    rows.reverse()
    moved = write(Ask({"text": text, "form": form}))["text"]
    (owner,) = tomllib.loads(moved).get("part", [tomllib.loads(moved)])
    assert [row["pays"] for row in owner["outcome"]] == [11, {"A": 8, "B": 7}]
    assert "# rare" in moved


def test_tables_that_the_rows_do_not_show_are_kept_whole():
    later = "[[more]]  # first\ndeal = { a = 1 }\n\n[[more]]\nn = 2\n\n[other]\nk = [1, 2]\n\n"
    text = SOLD.replace("[[outcome]]", f"{later}[[outcome]]", 1)
    form = read(Ask({"text": text}))["form"]
    assert form["unshown"] == ["[[more]]", "[[more]]", "[other]"]
    form["rows"][0]["rule"] = "1"
    assert write(Ask({"text": text, "form": form}))["text"] == text.replace("A one.", "1")


@pytest.mark.parametrize("words", ["One.\nTwo.", "\nOne", 'A\n"B"', "A\n# B", "A\n[[Outcome]]"])
def test_a_description_keeps_its_lines(words):
    text = edited(lambda form: form.update(description=words))
    assert read(Ask({"text": text}))["form"]["description"] == words


PROGRESSIVE = """\
game = "baccarat"

[jackpot]
bet = 5
shared = "one seat"
seed.A = 10000  # as approved
seed.B = 20000
contribution = "20%"

[jackpot.reserve]
A = "5%"
B = "skip"

[[outcome]]
when = "tie and banker.total == 0"
pays = "100% of jackpot"
envy = { A = 0, B = "$50" }
"""


def changed(text, change):
    form = read(Ask({"text": text}))["form"]
    change(form)
    return write(Ask({"text": text, "form": form}))["text"]


def test_a_jackpots_terms_and_envy_have_a_column_for_each_pay_table():
    opened = read(Ask({"text": PROGRESSIVE}))
    (jackpot,), (row,) = opened["form"]["jackpots"], opened["form"]["rows"]
    assert opened["keys"]["paytables"] == ["A", "B"]
    assert (jackpot["seed"], jackpot["other_seed"]) == ("10000", ["20000"])
    assert (jackpot["reserve"], jackpot["other_reserve"]) == ("5%", ["skip"])
    assert (row["envy"], row["other_envy"]) == ("0", ["$50"])
    more = changed(PROGRESSIVE, lambda form: form["jackpots"][0].update(other_seed=["30000"]))
    assert more == PROGRESSIVE.replace("20000", "30000")


def test_a_pay_table_is_renamed_in_every_term_that_names_it():
    text = changed(PROGRESSIVE, lambda form: form["paytables"][1].update(name="Z"))
    assert tomllib.loads(text) == tomllib.loads(PROGRESSIVE.replace("B =", "Z ="))


STEPS = """\
game = "cards"

[multiplier]
among = 52
struck = 2
times = {2=70, 3=30}

# first the deal
[[step]]
deal = {player=1, dealer=1}
let = { level = "player[0].rank == dealer[0].rank" }

[[step]]
choose = { fold = 0, raise = 1 }
sees = ['player', "max(dealer[0].high, 9)"]
ends = ["fold"]

[[outcome]]
when = "level"
pays = 1
on = "bet"
also = true
multiplied_by = "[player[0]]"
"""


def test_steps_and_multipliers_are_cells_that_keep_their_spelling():
    form = read(Ask({"text": STEPS}))["form"]
    assert [each["strays"] for each in (form, *form["steps"], *form["rows"])] == [[]] * 4
    assert form["steps"][1]["sees"] == "player, max(dealer[0].high, 9)"
    assert form["multipliers"][0]["times"][1] == {"name": "3", "value": "30"}
    renamed = changed(STEPS, lambda form: form.update(name="Mine"))
    assert renamed == STEPS.replace('"cards"', '"cards"\nname = "Mine"')


def test_edited_cells_are_written_as_the_values_that_they_spell():
    def change(form):
        deal, choice = form["steps"]
        deal["let"].append({"name": "both", "value": "[1, 2]"})
        choice["choose"][1]["value"] = "2"
        choice["sees"] += ", dealer[0].color"
        form["steps"].reverse()
        form["rows"][0]["multiplied_by"] = "[1]"

    text, expected = changed(STEPS, change), tomllib.loads(STEPS)
    deal, choice = expected["step"]
    deal["let"]["both"], choice["choose"]["raise"] = "[1, 2]", 2
    choice["sees"].append("dealer[0].color")
    expected["step"].reverse()
    expected["outcome"][0]["multiplied_by"] = "[1]"
    assert tomllib.loads(text) == expected
    assert "# first the deal\n[[step]]\ndeal" in text


@pytest.mark.parametrize(("old", "new"), [("war = 1", "war = 2"), ('"raise"', '"all"')])
def test_a_description_is_about_the_steps_and_the_stakes_too(old, new):
    text = catalogue.text("cards/casino-war")
    before, after = (
        next(each for each in read(Ask({"text": x}))["wordings"] if each["field"] == "description")
        for x in (text, text.replace(old, new))
    )
    assert before["key"] == after["key"]
    assert before != after


def test_an_edit_adds_no_key_that_the_file_does_without():
    text = 'game = "dice"\nfaces = [[1, 2], [1, 2, 3]]\n\n[[outcome]]\nwhen = "d1 == 1"\npays = 1\n'
    assert changed(text, lambda form: form["rows"][0].update(pays="2")) == text[:-2] + "2\n"
