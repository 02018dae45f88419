"""Whatever the page offers works, and whatever it refuses can be mended where it is."""

import re
from pathlib import Path

from playwright.sync_api import expect
from wagers import wager_text
from web.using import field, menu, opened, press, shows, view, visit

import houseedge.web


def test_tab_leaves_a_whole_word_alone(page):
    field(page, "When").fill("")
    field(page, "When").press_sequentially("p1 == p2")
    page.keyboard.press("Tab")
    expect(field(page, "When")).to_have_value("p1 == p2")
    expect(field(page, "When")).not_to_be_focused()


def test_a_misspelt_key_is_mended_in_the_rows(page):
    opened(page, wager_text("baccarat", ("tie", 8)).replace("pays", "payz"))
    expect(field(page, "Unknown key")).to_have_attribute("aria-invalid", "true")
    field(page, "Use payz as").select_option("pays")
    shows(page, "14.360%")


def test_a_deal_is_in_view_on_a_phone_and_needs_no_wager(page):
    page.set_viewport_size({"width": 375, "height": 667})
    panel = view(page, "Deal a hand")
    press(panel, "Deal a winning hand")
    expect(panel.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(panel.get_by_role("button", name="Deal a card")).to_be_in_viewport(ratio=1)
    menu(page, "New", "Baccarat wager")
    expect(field(page, "Wager name")).to_have_value("My wager")
    press(panel, "spades")
    panel.get_by_role("button", name="Q", exact=True).click()
    expect(panel.get_by_role("img", name="Q of spades")).to_be_visible()


def test_a_question_with_a_counter_is_led_to_the_before_field(page):
    visit(page, "id=craps/pass&view=question")
    shows(page, "1.414%")
    field(page, "The chance that").fill("times(total == 6) == 2")
    expect(page.locator(".panel .fault")).to_contain_text("Say with “Before”")
    field(page, "Before").fill("total == 7")
    expect(page.locator(".answer")).to_contain_text("25/121")  # (5/11)²


def test_pay_tables_ask_about_a_counter_only_where_there_is_a_shoe(page):
    view(page, "Pay tables")
    expect(field(page, "Most a counter wins")).to_have_count(1)
    visit(page, "id=craps/field&view=design")
    expect(field(page, "Most a counter wins")).to_have_count(0)


def test_point_and_odds_offer_only_what_the_rules_allow(page):
    visit(page, "id=craps/pass")
    points = field(page, "Point").locator("option")
    expect(points).to_have_text(["None", "4", "5", "6", "8", "9", "10"])
    expect(field(page, "Odds")).to_contain_text("3-4-5")
    field(page, "Rules").select_option("crapless")
    expect(points).to_have_count(11)
    expect(field(page, "Odds")).not_to_contain_text("3-4-5")


def test_search_knows_the_names_of_the_floor_and_lets_input_be_composed(page):
    press(page, "Catalogue")
    search = field(page, "Search the catalogue")
    for typed, first in {
        "pass line": "^Pass",
        "hardways": "^Hard",
        "hard eight": "^Hard 8",
        "super six": "Super 6",
        "don’t pass": "^Don't Pass",
        "dragon7": "^Dragon 7",
        "sicbo": "^Sic Bo",
        "snake eyes": "^Two",
        "big red": "^Any Seven",
        "whirl": "^World",
        "ace deuce": "^Three",
        "all tall": "^Tall",
        "pass": "^Pass",
    }.items():
        search.fill(typed)
        expect(page.locator("button.entry").first).to_have_text(re.compile(first))
    search.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(search).to_be_visible()
    search.press("Enter")
    shows(page, "1.414%")


def test_no_two_keys_of_a_legend_look_alike_in_the_dark(page):
    page.emulate_media(color_scheme="dark")
    visit(page, "id=craps/pass&view=question&question.condition=hard&question.given=total>6")
    expect(page.locator(".legend")).to_contain_text("Ruled out")
    fails, ruled_out = (
        page.locator(".legend li", has_text=words).locator("i")
        for words in ("It fails", "Ruled out")
    )
    expect(fails).to_have_css("background-image", "none")
    expect(ruled_out).to_have_css("background-image", re.compile("repeating"))


def test_no_script_has_a_lookbehind_which_older_safaris_cannot_parse():
    scripts = list((Path(houseedge.web.__file__).parent / "page").rglob("*.js"))
    assert scripts
    assert [path.name for path in scripts if re.search(rb"\(\?<[=!]", path.read_bytes())] == []
