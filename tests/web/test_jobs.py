"""What the page is told, job by job, with no server in between."""

import base64
import json
import re
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

import dealer
import pytest
from games.test_toy_game import POCKETS, Wheel
from hypothesis import given
from hypothesis import strategies as st
from wagers import wager_text

import houseedge.web
from houseedge import HouseEdgeError, catalogue
from houseedge.errors import Place
from houseedge.games.registry import GAMES, read_wager
from houseedge.wager.condition import Compiler
from houseedge.web.jobs import JOBS
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.faults import fault

COMMENTED = """\
# My idea
name = "Two"  # for now
game = "baccarat"

# the rare one
[[outcome]]
when = "tie"
pays = 8  # or 9?

# the common one
[[outcome]]
when = "player.pair"
pays = "3 to 1"
"""


def job(name, **values):
    work = resolve_name(f"houseedge.web.jobs.{JOBS[name].function}")
    return json.loads(json.dumps(work(Ask(values, command=JOBS[name].command)), allow_nan=False))


def refusal(name, **values):
    with pytest.raises(HouseEdgeError) as raised:
        job(name, **values)
    return fault(raised.value, Ask(values, command=JOBS[name].command))


def lit(board, tone):
    squares = ((y, x, cell) for y, row in enumerate(board["rows"]) for x, cell in enumerate(row))
    first = board["first"]
    return {(y + first, x + first) for y, x, cell in squares if cell["tone"] == tone}


def terms(text):
    wager = read_wager(text, "wager")
    outcomes = [(o.name, o.when.test, o.pay.net, o.part) for o in wager.outcomes]
    return outcomes, wager.parts, wager.fee, wager.adds, wager.keys.get("odds"), wager.description


def test_comments_move_with_their_rows():
    form = job("read", text=COMMENTED)["form"]
    form["rows"][0]["pays"] = "9 to 1"
    form["rows"].reverse()
    top, rare, common = COMMENTED.replace("= 8", '= "9 to 1"').strip().split("\n\n")
    assert job("write", text=COMMENTED, form=form)["text"] == f"{top}\n\n{common}\n\n{rare}\n"


@given(
    st.text(
        st.characters(exclude_categories=["C", "Z"]) | st.sampled_from("\"'\\#[]“”"), min_size=1
    )
)
def test_any_name_typed_in_a_row_comes_back(name):
    form = job("read", text=COMMENTED)["form"]
    form["rows"][0]["name"] = name
    text = job("write", text=COMMENTED, form=form)["text"]
    assert job("read", text=text)["form"]["rows"][0]["name"] == name


def test_a_file_opens_as_it_was_saved():
    saved = COMMENTED.replace('"tie"', "“tie”").replace("\n", "\r\n").encode("utf-16")
    opened = job("read", file=base64.b64encode(saved).decode(), file_name="word.toml")
    assert terms(opened["text"]) == terms(COMMENTED)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("baccarat", {}),
        ("baccarat", {"spans": "hands"}),
        ("craps", {}),
        ("dice", {"dice": 3}),
        ("dice", {"dice": 1, "faces": 37}),
        ("dice", {"dice": 2, "faces": [-1, 0, 5]}),
        ("cards", {"deal": 1}),
        ("cards", {"deal": 5}),
        (
            "cards",
            {"step": [{"deal": {"me": 3, "he": 3}, "choose": {"pass": 0, "raise": 1}, "sees": []}]},
        ),
    ],
)
def test_every_line_of_the_builder_is_a_condition(game, keys):
    menus = job("dialect", game=game, keys=keys)["menus"]
    codes = {code for menu in menus for verb in menu["verbs"] for _, code in verb["choices"]}
    compiler = Compiler(GAMES[game].vocabulary(Ask({"game": game, "keys": keys}).keys()))
    assert len([compiler.condition(Place.option("when", code)) for code in codes]) > 20


@pytest.mark.parametrize(("game", "edge"), [("dice", "2.778%"), ("cards", "11.254%")])
def test_a_new_wager_of_dice_or_cards_is_a_whole_example(game, edge):
    """Sic Bo's Small wins 105 ways of 216; a pair from six decks is 1 - 12 × 23/311."""
    assert job("headline", text=job("language")["games"][game]["blank"])["edge"] == edge


def test_a_name_from_the_floor_is_led_to_its_condition():
    text = wager_text("dice", ("triple", 30), top="dice = 3")
    assert "Write distinct(dice) == 1." in refusal("headline", text=text)["message"]


@pytest.mark.parametrize("game", GAMES)
def test_every_word_offered_has_a_meaning(game):
    words = job("language")["games"][game]["words"]
    assert words and all(words.values())


def test_a_fault_names_its_field_and_its_letters():
    text = wager_text("baccarat", ("tie", 8), ("tie or bankr.wins", 1))
    found = refusal("see", text=text)
    assert (found["field"], found["span"]) == ("outcome/1/when", (7, 12))
    assert refusal("see", id="baccarat/tie", table={"remove": "X"})["field"] == "--remove"


def test_the_map_lights_where_the_wager_wins():
    assert lit(job("understand", id="baccarat/tie")["board"], "win") == {(n, n) for n in range(10)}
    dragon = job("understand", id="baccarat/dragon-7")["board"]
    assert lit(dragon, "some") == {(player, 7) for player in range(7)}


def test_the_dice_light_by_the_first_roll_and_the_point():
    def totals(tone, **table):
        return sorted(map(sum, lit(job("understand", id="craps/pass", table=table)["board"], tone)))

    assert (totals("win"), totals("lose")) == ([7] * 6 + [11] * 2, [2, 3, 3, 12])
    assert (totals("win", point="4"), totals("lose", point="4")) == ([4] * 3, [7] * 6)


@given(st.lists(st.sampled_from("A23456789TJQK"), min_size=6, max_size=6))
def test_a_hand_dealt_card_by_card_ends_as_a_dealer_ends_it(ranks):
    view = {"cards": []}
    for rank in ranks:
        if not view.get("verdict"):
            view = job("deal", id="baccarat/player", cards=view["cards"], next=rank)
    # The cards leave the shoe to Player and Banker in turn.
    hand = dealer.play([dealer.card(ranks[n] + "h") for n in (0, 2, 1, 3, 4, 5)])
    for side, held in zip(("player", "banker"), view["sides"], strict=True):
        assert (len(held["cards"]), held["total"]) == (len(hand[side].cards), str(hand[side].total))
    lead = hand["player"].total - hand["banker"].total
    assert view["tone"] == ("win" if lead > 0 else "lose" if lead else "push")


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("count", {"id": "craps/pass"}, "Craps has no memory"),
        ("count", {"id": "baccarat/banker-streak"}, "several hands"),
        ("count", {"id": "baccarat/tie", "shoes": "1"}, "from 2 to"),
        ("design", {"id": "baccarat/tie", "low": "6", "high": "4"}, "below “Edge from, %”"),
        ("session", {"id": "craps/pass", "bankroll": "20", "goal": "20"}, "not above"),
        ("session", {"id": "craps/pass"}, "“Stop at”"),
        ("see", {"text": 7}, "must be text"),
    ],
)
def test_a_refusal_speaks_of_the_page(name, values, cause):
    message = refusal(name, **values)["message"]
    assert cause in message and "--" not in message


def test_a_square_tells_its_pay_and_its_fate_truly():
    def square(y, x, **wager):
        board = job("understand", **wager)["board"]
        return board["rows"][y - board["first"]][x - board["first"]]

    assert square(0, 0, text=wager_text("baccarat", ("tie", 1500)))["text"] == "1.5k"
    assert square(3, 4, id="craps/world")["notes"] == [
        "Any Seven (4 to 1), and the whole bet pushes"
    ]
    assert square(1, 1, id="craps/fire")["notes"] == ["This roll never ends the bet."]
    insured = wager_text("baccarat", ("tie", 8), top='offered = "player.initial == 9"')
    assert "not offered" in square(0, 0, text=insured)["notes"][0]
    verdict = job("deal", text=insured, cards=["8h", "9h", "Kh", "Kh"])["verdict"]
    assert verdict == "Banker wins, 9 to 8. The bet is not offered this time."


def test_one_who_sees_rows_is_not_told_what_to_write_in_the_file():
    found = refusal("headline", text=wager_text("baccarat", ("tie", "100% of jackpot")))
    assert "[jackpot]" in found["message"] and "[" not in found["inRows"]


def test_a_fault_in_a_file_is_the_fault_of_its_field():
    shoe = {"shoe": base64.b64encode(b"card,count\nZ,4").decode(), "shoe_name": "mine.csv"}
    assert refusal("headline", id="baccarat/tie", table=shoe)["field"] == "--decks"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def test_the_table_can_name_the_columns_of_its_shoe_file():
    table = {"shoe": encoded("a,b\n9,5\n8,1"), "columns": "card=a, count=b"}
    # The eight of five nines and an eight is among the first four cards two times in three.
    assert job("headline", id="baccarat/tie", table=table)["edge"] == "-200.000%"
    assert job("understand", id="baccarat/tie", table=table)["board"]


@pytest.mark.parametrize("name", ["working", "design", "deal", "session"])
def test_each_tab_says_what_it_read_from_the_tables_file(name):
    log = base64.b64encode(b"die 1,die 2\n1,1\n3,4\n2,6\n").decode()
    table = {"totals": log, "totals_name": "mine.csv"}
    answer = job(name, id="craps/field", table=table, low="0", high="50", bets="5", bankroll="9")
    assert "Read mine.csv: 3 rows" in str(answer)


def test_a_replay_takes_a_log_and_an_edited_strategy_is_called_so():
    text = catalogue.text("strategies/iron-cross")
    asked = {"game": "craps", "replay-log": encoded("die 1,die 2\n3,3\n4,4")}
    assert "(edited)" not in str(job("replay", strategy_text=text, **asked))
    edited = str(
        job("replay", strategy_text=text.replace("= 5", "= 600", 1), **asked, bankroll="500")
    )
    assert "Iron Cross (edited)" in edited and "stake is above the bankroll" in edited


def test_a_table_shown_in_part_comes_with_the_whole_and_no_word_of_json():
    blocks = job("session", id="craps/pass", bankroll="50", goal="100", best="on")["blocks"]
    (note,) = (each for each in blocks if each["kind"] == "abridged")
    assert "JSON" not in str(blocks) and len(note["csv"].splitlines()) >= 100


def test_what_an_answer_rests_on_is_in_view():
    told = str(job("question", game="baccarat", condition="tie", before="banker.wins"))
    assert "If both hold on the same hand" in told and "from a full shoe" in told
    found = job("count", id="baccarat/egalite-7", calculate="on", level="1", **{"best-tags": "on"})
    assert any(each.get("text", "").startswith("The tags") for each in found["blocks"])


def test_a_strategy_cannot_name_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(catalogue.text("craps/pass"), encoding="utf-8")
    text = f"game = 'craps'\n[[bet]]\nname = 'a'\nwager = '{tmp_path / 'mine.toml'}'\namount = 5"
    for name in ("strategy", "replay"):
        found = refusal(name, game="craps", strategy_text=text, replay="7")
        assert (found["field"], found["line"]) == ("--strategy_text", 4)


def test_a_new_game_and_its_options_reach_the_page_with_no_code_there(monkeypatch):
    monkeypatch.setitem(GAMES, "wheel", Wheel())
    monkeypatch.setattr(Wheel, "table_options", (POCKETS._replace(label="Pockets"),))
    told = job("language")
    assert told["games"]["wheel"]["table"][0]["label"] == "Pockets"
    views = {study["view"] for study in told["studies"] if "wheel" in study["games"]}
    assert {"question", "design", "session"} <= views and "counting" not in views
    text = wager_text("wheel", ("pocket == 0", 8))
    assert job("read", text=text)["form"]["rows"][0]["when"] == "pocket == 0"
    assert job("headline", text=text, table={"pockets": "12"})["edge"] == "25.000%"
    assert "1/10" in str(job("question", game="wheel", condition="pocket == 3"))


def test_no_script_names_a_game():
    scripts = (Path(houseedge.web.__file__).parent / "page").rglob("*.js")
    named = [
        path.name for path in scripts if re.search("(?i)baccarat|craps", path.read_text("utf-8"))
    ]
    assert named == []


JUNK = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "0", "-1", "7", "x", "1e99", "\0", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=2,
)
TABLE = st.dictionaries(
    st.sampled_from(["decks", "remove", "shoe", "rules", "rules_file", "point", "odds", "dice"]),
    JUNK,
    max_size=1,
)
FIELDS = [
    "text",
    "form",
    "cards",
    "next",
    "low",
    "high",
    "keep",
    "tags",
    "bets",
    "condition",
    "keys",
    "others",
    "claim_text",
    "game",
    "stakes",
    "memo",
]


@pytest.mark.parametrize(
    "name",
    [
        "read",
        "write",
        "see",
        "understand",
        "deal",
        "effects",
        "dialect",
        "check",
        "replay",
        "table",
    ],
)
@given(
    st.sampled_from(["craps/pass", "baccarat/tie"]),
    TABLE,
    st.dictionaries(st.sampled_from(FIELDS), JUNK, max_size=2),
)
def test_junk_gets_a_result_or_a_refusal(name, wager_id, table, fields):
    with suppress(HouseEdgeError):
        assert job(name, id=wager_id, table=table, **{"game": wager_id.split("/")[0]} | fields)
