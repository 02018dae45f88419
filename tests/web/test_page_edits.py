"""What is on screen is the truth: no edit is lost, and its words stay true."""

import tomllib

from playwright.sync_api import expect
from wagers import wager_text
from web.using import (
    copied_link,
    fetched,
    field,
    menu,
    opened,
    press,
    shows,
    view,
    visit,
)

NOTICES = ".wording span"


def test_an_edit_made_while_the_server_is_away_is_kept(own_page, server):
    page = own_page
    server.stop()
    field(page, "Pays").fill("41 to 1")
    expect(page.locator("#status")).to_contain_text("not answering")
    expect(page.get_by_text("Out of date")).to_be_visible()
    menu(page, "Save", "Wager file")
    expect(page.locator("#notices")).to_contain_text("Dragon 7.toml was not saved")
    link = copied_link(page)
    server.start()
    shows(page, "5.358%")
    expect(page.get_by_text("not answering")).to_have_count(0)
    assert b'pays = "41 to 1"' in fetched(page, "Wager file")
    other = page.context.new_page()
    other.goto(link)
    shows(other, "5.358%")


def test_two_conditions_with_one_name_refuse_a_save_but_not_a_link(page):
    opened(page, wager_text("baccarat", ("one", 8), define={"one": "tie", "two": "player.wins"}))
    shows(page, "14.360%")
    field(page, "Short name").last.fill("one")
    field(page, "Pays").fill("9")
    menu(page, "Save", "Wager file")
    expect(page.locator("#notices")).to_contain_text('was not saved. "one" is defined twice')
    link = copied_link(page)
    visit(page, "id=craps/pass")
    shows(page, "1.414%")
    page.goto(link)
    field(page, "Short name").last.fill("two")
    shows(page, "4.844%")  # Tie at 9 to 1


def test_a_reload_keeps_unfinished_work(page):
    visit(page, "id=baccarat/dragon-bonus-player&view=design")
    page.get_by_role("checkbox").first.check()
    field(view(page, "Session risk"), "Most bets").fill("")
    press(page, "Add an outcome")
    field(page, "Name").last.press_sequentially("Only a name")
    page.reload()
    expect(field(page, "Name").last).to_have_value("Only a name")
    expect(field(page, "Most bets")).to_have_value("")
    expect(view(page, "Pay tables").get_by_role("checkbox").first).to_be_checked()
    page.get_by_role("button", name="Remove this outcome").last.click()
    press(page, "File text")
    field(page, "File text").fill("name = unfinished")
    page.reload()
    expect(field(page, "File text")).to_have_value("name = unfinished")


def test_back_and_forward_keep_the_last_keys_and_close_the_builder(page):
    visit(page, "id=baccarat/tie")
    shows(page, "14.360%")
    field(page, "Wager name").fill("Early")
    field(page, "Wager name").fill("Late")
    page.go_back()
    shows(page, "7.611%")
    press(page, "Build with menus")
    page.go_forward()
    expect(field(page, "Wager name")).to_have_value("Late")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_double_click_removes_one_row_and_undo_goes_back_a_step_at_a_time(page):
    opened(page, wager_text("baccarat", ("tie", 8), ("player.wins", 1), ("banker.wins", 1)))
    expect(field(page, "When")).to_have_count(3)
    page.get_by_role("button", name="Remove this outcome").first.dblclick()
    expect(field(page, "When")).to_have_count(2)
    field(page, "Pays").last.fill("2")
    page.keyboard.press("Control+Z")
    expect(field(page, "Pays").last).to_have_value("1")
    press(page, "Undo")
    expect(field(page, "When")).to_have_count(3)
    for _ in range(2):
        press(page, "Redo")
    expect(field(page, "When")).to_have_count(2)
    expect(field(page, "Pays").last).to_have_value("2")


def test_each_wager_keeps_its_own_undo_history_and_undo_leaves_the_tab_alone(page):
    field(page, "Pays").fill("41")
    menu(page, "New", "Dice wager")
    shows(page, "2.778%")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    field(page, "Pays").fill("2")
    view(page, "Ask a question")
    press(page, "Undo")
    expect(page.get_by_role("tabpanel", name="Ask a question")).to_be_visible()
    page.go_back()
    shows(page, "5.358%")
    press(page, "Undo")
    page.go_forward()
    expect(field(page, "Pays")).to_have_value("1 to 1")
    page.reload()
    press(page, "Redo")
    expect(field(page, "Pays")).to_have_value("2")


def test_a_strategy_waits_for_its_game_and_a_link_holds_only_the_screen(page):
    text = field(view(page, "Strategies"), "The strategy").input_value() + "# mine\n"
    field(page, "The strategy").fill(text)
    menu(page, "Save", "Report")
    for label in ("Author", "Client"):
        field(page, label).fill("Secret")
    page.keyboard.press("Escape")
    assert "mine" in copied_link(page) and "Secret" not in copied_link(page)
    for game, edge in (("Dice", "2.778%"), ("Baccarat", "–")):
        menu(page, "New", f"{game} wager")
        shows(page, edge)
    expect(field(page, "The strategy")).to_have_value(text)
    view(page, "Outcomes")
    assert "mine" not in copied_link(page)


def test_words_are_never_rewritten_and_a_notice_marks_those_for_another_condition(page):
    original, when = fetched(page, "Wager file"), field(page, "When").input_value()
    field(page, "When").fill("tie")
    expect(page.locator(NOTICES)).to_have_count(5)  # two names, a rule, a description, a source
    field(page, "When").fill(when)
    expect(page.locator(NOTICES)).to_have_count(0)
    assert fetched(page, "Wager file") == original
    press(page, "File text")
    field(page, "File text").fill(original.decode().replace("total == 7", "total == 6"))
    rule = page.locator(".wording", has_text="The rule was written for another condition.")
    press(rule, "Still true")
    expect(page.locator(NOTICES)).to_have_count(4)
    visit(page, copied_link(page).partition("#")[2] + "&decks=6")
    expect(page.locator("#setting")).to_contain_text("Decks: 6")
    expect(page.locator(NOTICES)).to_have_count(4)


def test_a_double_click_applies_one_pay_table_and_the_report_asks_about_the_old_words(page):
    top = 'description = """Pays 40 to 1.\nAsk the dealer."""'
    opened(page, wager_text("craps", ("total == 12", 40), (None, "lose"), top=top))
    expect(field(page, "When").first).to_have_value("total == 12")
    view(page, "Pay tables").get_by_role("button", name="Apply").first.click()
    shows(page, "5.556%")  # 1 - 34/36
    expect(page.locator(".shown:not(.outdated)")).to_contain_text("In use")
    page.mouse.down(click_count=2)  # the second click, on whatever has moved under the pointer
    page.mouse.up(click_count=2)
    expect(field(page, "Best is")).not_to_contain_text("Least countable")
    expect(page.locator(NOTICES)).to_have_text(["The description was written for another pay."])
    menu(page, "Save", "Report")
    expect(page.get_by_role("dialog")).to_contain_text("Are they still true?")
    press(page, "Go back and edit")
    press(page, "Edit it")
    field(page, "Description").fill(field(page, "Description").input_value().replace("40", "33"))
    expect(page.locator(NOTICES)).to_have_count(0)
    wager = tomllib.loads(fetched(page, "Wager file").decode())
    assert wager["description"] == "Pays 33 to 1.\nAsk the dealer."
    assert wager["outcome"][0]["pays"] == "33 to 1"


def test_the_builder_brackets_a_choice_and_keeps_a_comment(page):
    for typed, built in {
        "tie if margin > 1 else tie  # odd": "(tie if margin > 1 else tie) and {}  # odd",
        "# why\ntie  # one\nor player.pair": "(# why\ntie  # one\nor player.pair) and {}",
        "tie  # rare": "tie and {}  # rare",
    }.items():
        field(page, "When").fill(typed)
        for name in ("Build with menus", "Add a test", "Use this"):
            press(page, name)
        expect(field(page, "When")).to_have_value(built.format("banker.wins"))
    expect(field(page, "Name")).to_have_value("Banker wins with a three-card 7")


def test_a_pay_typed_before_its_condition_waits_for_it(page):
    press(page, "Add an outcome")
    field(page, "Pays").last.fill("8 to 1")
    shows(page, "7.611%")
    menu(page, "Save", "Wager file")
    expect(page.locator("#notices")).to_contain_text("has no condition yet")
    field(page, "Pays").last.fill("1 to 100")
    page.get_by_role("button", name="Or let it take anything else").last.click()
    shows(page, "-91.113%")  # 40 × 0.022534 + 0.977466 / 100


def test_a_new_craps_wager_stays_up_as_its_hint_says(page):
    menu(page, "New", "Craps wager")
    expect(page.locator("#order")).to_contain_text("matches none leaves the bet up")
    expect(page.locator("#status")).to_contain_text("Say when the wager wins")
    expect(page.locator("#edge")).to_have_text("–")
    field(page, "When").first.fill("total == 8 and hard")
    field(page, "Pays").first.fill("9 to 1")
    field(page, "When").last.fill("total in (7, 8)")
    shows(page, "9.091%")  # Hard 8: 1 - 10/11
    field(page, "When").last.fill("")
    expect(page.locator("#order")).to_contain_text("no condition matches every roll")
