"""The page's main journeys, in Chromium."""

import pytest
from documents.spreadsheet import line, needs_libreoffice, recalculated, values
from playwright.sync_api import expect
from pypdf import PdfReader
from wagers import wager_text
from web.using import field, menu, pick, press, saved, shows, view


def test_a_wager_is_built_by_menus_alone(page):
    menu(page, "New", "Baccarat wager")
    expect(field(page, "Wager name")).to_have_value("My wager")
    press(page, "Build with menus")
    builder = page.get_by_role("dialog")
    lines = [
        ("The result", "is", "a Player win"),
        ("Player", "has", "three cards"),
        ("Player's final total", "is", "8"),
    ]
    for n, words in enumerate(lines):
        if n:
            press(builder, "Add a test")
        for name, label in zip(("Subject", "Verb", "Choice"), words, strict=True):
            field(builder, name).nth(n).select_option(label=label)
    field(builder, "Pays").fill("25 to 1")
    press(builder, "Use this")
    shows(page, "10.188%")  # Panda 8, by Jacobson
    expect(page.locator(".outcomes")).to_contain_text("172,660,763,262,976")


def test_a_typo_is_marked_and_the_last_result_stays(page):
    field(page, "When").fill("banker.drew and bankr.wins")
    expect(page.locator(".row .fault").first).to_contain_text('Did you mean "banker"?')
    expect(page.locator(".mirror mark")).to_have_text("bankr")
    expect(page.get_by_text("Out of date")).to_be_visible()
    expect(page.locator("#edge")).to_have_text("7.611%")
    page.reload()
    expect(field(page, "When")).to_have_value("banker.drew and bankr.wins")
    field(page, "When").fill("tie")
    field(page, "Pays").fill("8")
    shows(page, "14.360%")
    expect(page.locator(".row .fault[data-tone=error]")).to_have_count(0)


def test_the_keyboard_alone_completes_a_condition_and_changes_the_view(page):
    def tab_to(target):
        for _ in range(40):
            if target.evaluate("node => node === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {target}")

    tab_to(field(page, "When"))
    page.keyboard.press("Control+A")
    page.keyboard.type("player.pa")
    page.keyboard.press("Enter")
    expect(field(page, "When")).to_have_value("player.pair")
    tab_to(field(page, "Pays"))
    page.keyboard.type("11")
    shows(page, "10.361%")
    tab_to(page.get_by_role("tab", name="Outcomes"))
    for _ in range(3):  # into the next group
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", name="Suggest pays")).to_be_visible()


def test_rows_are_added_moved_and_removed(page):
    press(page, "Add an outcome")
    field(page, "When").last.fill("banker.wins")
    field(page, "Pays").last.fill("19/20")
    page.get_by_role("button", name="Move up").last.click()
    expect(page.locator(".row .fault")).to_be_visible()  # Dragon 7 is now hidden
    field(page, "When").last.fill("tie")
    field(page, "Pays").last.fill("push")
    shows(page, "1.058%")  # Banker
    page.get_by_role("button", name="Remove this outcome").last.click()
    shows(page, "10.574%")  # 1 - 1.95 × 0.458597
    press(page, "Undo")
    shows(page, "1.058%")
    press(page, "File text")
    assert 'when = "banker.wins"\npays = "19/20"' in field(page, "File text").input_value()


def test_the_textbooks_craps_question(page):
    pick(page, "craps/pass")
    shows(page, "1.414%")
    expect(view(page, "The working")).to_contain_text("244/495")
    field(page, "Rules").select_option("textbook")
    answer = view(page, "Ask a question").locator(".answer")
    for condition, point, chance in (
        ("won", "", "2/9"),
        ("lost", "", "1/12"),
        ("won or lost", "4", "1/4"),
    ):
        field(page, "Point").select_option(point)
        field(page, "The chance that").fill(condition)
        expect(answer).to_contain_text(f"{chance} =")
    expect(page.locator("#panel-question td[data-tone=win]")).to_have_count(9)


def test_the_table_controls(page):
    pick(page, "baccarat/player-pair")
    shows(page, "10.361%")
    field(page, "Decks").select_option("1")
    shows(page, "29.412%")  # 1 - 12 × 3/51
    field(page, "Cards removed").fill("K K K K")
    shows(page, "23.404%")  # 1 - 12 × 3/47
    pick(page, "craps/pass")
    field(page, "Odds").select_option("3-4-5")
    expect(page.locator("#facts")).to_contain_text("0.374%")


def test_a_hand_is_dealt_card_by_card(page):
    panel = view(page, "Deal a hand")
    for rank in "A2442":  # Jacobson's hand, in the order of the deal
        panel.get_by_role("button", name=rank, exact=True).click()
    expect(panel).to_contain_text("Banker stands on 6: Player's third card counts 2")
    expect(panel).to_contain_text("Player wins, 7 to 6. The bet loses.")


def test_session_risk(page):
    pick(page, "craps/pass")
    shows(page, "1.414%")
    panel = view(page, "Session risk")
    for label, typed in {
        "Bankroll": "20",
        "Each bet": "1",
        "Stop at": "40",
        "Most bets": "",
    }.items():
        field(panel, label).fill(typed)
    press(panel, "Work it out")
    expect(panel.locator(".answer")).to_contain_text("36.2231%")
    expect(panel.locator("figure")).to_have_count(2)


@needs_libreoffice
def test_the_workbook_downloads_with_the_pay_as_typed_and_recalculates(page, tmp_path):
    pick(page, "any seven")
    shows(page, "16.667%")
    field(page, "Pays").first.fill("3")
    download = saved(page, "Excel workbook")
    assert download.suggested_filename == "Any Seven.xlsx"
    content = download.path().read_bytes()
    for summary in (values(content, "Summary"), *recalculated([content], tmp_path)):
        assert line(summary, "Any Seven")[2] == pytest.approx(1 - 4 / 6)


def test_a_file_opens_stays_text_and_is_saved_again_with_its_report(page, tmp_path):
    name = "<img src=x>龙七"
    text = wager_text("craps", ("total == 7", 4, name), (None, "lose"), top=f'name = "{name}"')
    (tmp_path / "mine.toml").write_text(text, encoding="utf-16")
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files(tmp_path / "mine.toml")
    shows(page, "16.667%")  # Any Seven
    expect(page.locator(".outcomes td").first).to_have_text(name)
    expect(page.locator("main img")).to_have_count(0)
    assert saved(page, "Wager file").path().read_text(encoding="utf-8") == text
    cover = PdfReader(saved(page, "Report", Client="Lucky Games").path()).pages[0].extract_text()
    assert "16.6667%" in cover and "Lucky Games" in cover


def test_a_phone_in_the_dark_hides_no_digit(page):
    def paper():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = paper()
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 375, "height": 740})
    assert paper() != light
    too_wide = """async () => {
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);  // until it is painted
        const nodes = [...document.querySelectorAll("html, .grid")];
        return nodes.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.innerText);
    }"""
    for words, edge, extra in (
        ("dragon-bonus-player", "2.652%", "Card counting"),
        ("craps/fire", "20.763%", "The working"),
    ):
        pick(page, words)
        shows(page, edge)
        for name in ("Outcomes", "Pay tables", "Session risk", extra):
            expect(view(page, name).locator(".grid").first).to_be_visible()
            assert page.evaluate(too_wide) == []
