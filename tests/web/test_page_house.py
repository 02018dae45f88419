"""The house's tabs, their memos, the report's options, and a game in steps, each in the page."""

import tomllib

from docx import Document
from playwright.sync_api import expect
from web.using import copied_link, fetched, field, menu, press, shows, view, visit


def words_in(download):
    with download.value.path().open("rb") as file:
        return "\n".join(each.text for each in Document(file).paragraphs)


def test_a_tables_action_is_entered_as_rows_kept_in_the_link_and_saved_as_a_memo(page):
    panel = view(page, "The table’s win")
    press(page, "Add a bet")
    field(page, "Wager 2").select_option("baccarat/tie")
    field(page, "Amount 2").fill("some")
    press(page, "Work it out")
    expect(panel.locator("form .fault")).to_contain_text('"some" is not a number')
    field(page, "Amount 2").fill("50")
    press(page, "Work it out")
    # 400 hands of 100 at 7.61133% and 50 at 14.35963%.
    expect(panel).to_contain_text("expects to win 5,916.4")
    with page.expect_download() as download:
        press(page, "Save as a Word memo")
    assert "expects to win 5,916.4" in words_in(download)
    page.wait_for_url("**baccarat/tie%3D50**")
    press(page, "Remove bet 1")
    expect(field(page, "Amount 1")).to_have_value("50")
    expect(page.get_by_role("button", name="Save as a PDF memo")).to_be_disabled()


def test_an_audits_log_is_in_no_link_or_storage_and_uses_the_wager_on_screen_only_if_told(page):
    panel = view(page, "Audit a log")
    field(page, "Pays").fill("41")
    log = b"amount,bets,note\n" + b"100,1,%b\n" % (b"x" * 2_100) * 100  # past a wager's limit
    with page.expect_file_chooser() as chooser:
        field(page, "Log of play").select_option(label="From a file…")
    chooser.value.set_files({"name": "secret.csv", "mimeType": "text/csv", "buffer": log})
    expect(field(page, "Log of play")).to_contain_text("secret.csv")
    press(page, "Audit it")
    expect(panel.locator(".fault")).to_contain_text("names no wager")
    page.get_by_label("The log has bets on the wager on screen").check()
    press(page, "Audit it")
    expect(panel).to_contain_text("-535.80")  # 10,000 at 5.3580%
    with page.expect_download() as download:
        press(page, "Save as a PDF memo")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert "audit.log" not in copied_link(page)
    assert page.evaluate("JSON.stringify([sessionStorage, history.state]).length") < len(log) / 2
    page.reload()
    expect(field(page, "Log of play")).to_have_value("")


def test_the_report_is_saved_for_word_without_the_sections_that_are_ticked(page):
    visit(page, "v=3&id=dice/sic-bo-small")
    shows(page, "2.778%")
    menu(page, "Save", "Report")
    field(page, "Save as").select_option(".docx")
    page.get_by_text("sections to leave out").click()
    expect(field(page, "Cards behind the cut")).to_have_count(0)
    for section in ("Simulation", "Rebates and luck"):
        field(page, section).check()
    with page.expect_download() as download:
        press(page, "Save the report")
    assert download.value.suggested_filename.endswith(".docx")
    (left_out,) = (x for x in words_in(download).splitlines() if x.startswith("Left out"))
    assert "simulation" in left_out and "rebates" in left_out


def test_steps_are_edited_as_rows_and_played_out(page):
    visit(page, "v=3&id=cards/casino-war")
    shows(page, "2.877%")
    expect(page.locator("#order")).to_contain_text("matches none")  # so its words have come
    choice = page.get_by_role("listitem", name="Step 2")
    field(choice, "The bettor sees").fill("player, war")
    expect(choice.locator(".fault")).to_contain_text("used before it is chosen")
    field(choice, "The bettor sees").fill("")
    field(choice, "The bettor sees").press_sequentially("pla")  # with the steps still at fault
    choice.get_by_role("option").get_by_text("player", exact=True).click()
    press(page, "Add a step")  # which counts only once something is typed in it
    press(choice, "Fixed play")
    field(choice, "Instead of the best play, take").fill("surrender")
    field(choice, "When").fill("true")
    shows(page, "3.698%")  # half a unit on each tie, whose chance is 23/311
    step = tomllib.loads(fetched(page, "Wager file").decode())["step"][1]
    assert (step["sees"], step["play"]) == (["player"], {"surrender": "true"})
    press(choice, "Remove this fixed play")
    shows(page, "2.877%")
    with page.expect_download() as download:
        press(page, "Download every case")
    assert download.value.path().read_text(encoding="utf-8-sig").count(",war,") == 13  # each tie
    panel = view(page, "Deal a hand")
    for piece in ("7", "7", "surrender"):
        panel.get_by_role("button", name=piece, exact=True).click()
    expect(panel).to_contain_text("The best choice is war. The choice made is surrender.")
    expect(panel.locator(".verdict")).to_contain_text("The bet loses 1/2")
