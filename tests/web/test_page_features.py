"""Wagers as they are sold, strategies, game protection, and the other games, each in the page."""

import csv
import tomllib

from playwright.sync_api import expect
from web.test_rows import PROGRESSIVE
from web.using import fetched, field, menu, opened, press, shows, view, visit


def more(scope, words="More options"):
    scope.locator("summary", has_text=words).click()


def test_pay_tables_are_edited_as_columns_chosen_capped_and_checked(page):
    more(page, "Fee, pay tables")
    press(page, "Add a pay table")
    field(page, "Pays in B").fill("41")
    field(page, "Pay table").select_option("B")
    shows(page, "5.358%")  # 1 - 42 × 0.022534, from Jacobson's ways
    for name in ("B", "Bx", "Main floor"):  # which passes through the chosen one's name
        field(page, "Name of pay table 1").fill(name)
    field(page, "Name of pay table 2").fill("A")
    expect(field(page, "Pay table")).to_have_value("A")
    shows(page, "5.358%")
    field(page, "Pay table").select_option("all")
    expect(page.locator(".outcomes")).to_contain_text("5.3580% to 7.6113%")
    press(page, "Reset the table")
    field(page, "Most that a bet wins").fill("3000")
    more(page, "Bet, chip")
    panel = view(page, "Session risk")
    expect(panel).to_contain_text("the answer depends on the size of the bet")
    field(panel, "Each bet").fill("100")
    shows(page, "30.145%")  # the cap leaves 30 to 1
    expect(field(page, "Size of the bet")).to_have_value("100")
    expect(field(view(page, "Card counting"), "Each bet")).to_have_value("100")
    wager = tomllib.loads(fetched(page, "Wager file").decode())
    assert (wager["max_payout"], wager["outcome"][0]["pays"]) == (
        3000,
        {"Main floor": "40 to 1", "A": 41},
    )
    press(page, "Reset the table")
    panel = view(page, "Check an analysis")
    field(panel, "The claimed table").fill("Outcome\tProbability\nWin\t0.022534\nLose\t0.977466")
    field(panel, "The claimed edge").fill("5.36%")
    press(panel, "Check it")
    expect(panel.locator(".grid").first).to_contain_text("7.61")
    expect(panel.locator(".answer")).to_contain_text("1 of 3")
    expect(panel.locator("tr[data-marked]")).to_contain_text("5.36%")


def test_a_strategy_is_edited_compared_replayed_and_kept(page):
    visit(page, "id=craps/pass&view=strategy")
    panel = page.get_by_role("tabpanel", name="Strategies")
    field(panel, "Start from").select_option(label="Iron Cross")
    for label in ("Start from", "Compare with"):  # an arrow opens the menu, and chooses nothing
        field(panel, label).press("ArrowDown")
        page.keyboard.press("Escape")
    expect(panel.locator(".chosen span")).to_have_count(0)
    field(panel, "Compare with").select_option(label="Three-point Molly")
    press(panel, "Work it out")
    expect(panel).to_contain_text("exactly 98/557")  # 22/88 a roll, on 392 rolls of 557
    expect(panel.locator(".grid").first).to_contain_text("Three-point Molly")
    press(panel, "Session")
    field(panel, "Most shooters").press_sequentially("12")  # which puts "Most rolls" away
    expect(field(panel, "Most shooters")).to_have_value("12")
    field(panel, "Most shooters").fill("")
    field(panel, "Most rolls").fill("2")
    press(panel, "Work it out")
    # A point is on for the second roll 2/3 of the time, and then 5 rolls in 6 win.
    expect(panel.locator(".shown:visible")).to_contain_text("55.5556%")
    press(panel, "Replay")
    field(panel, "Rolls or hands to replay").fill("3-3 4-4 3-4")
    last = panel.locator(".steps tbody tr").last
    expect(last).to_contain_text("-20")
    press(panel, "Back")
    expect(last).to_contain_text("field -5, eight +7")
    text = field(panel, "The strategy").input_value().replace("not comeout", "not comout", 1)
    field(panel, "The strategy").fill(text)
    expect(panel.locator(".mirror mark")).to_have_text("comout")
    page.reload()
    expect(field(page, "The strategy")).to_have_value(text)


def test_a_seen_card_is_priced_and_the_best_play_puts_aside_what_it_cannot_use(page):
    visit(page, "id=baccarat/player&view=peek")
    panel = page.get_by_role("tabpanel")
    field(panel, "The player sees").fill("p1.value")
    for other in ("baccarat/banker", "baccarat/tie"):
        field(panel, "Other wagers too").select_option(other)
    press(panel, "Work it out")
    expect(panel.locator(".answer")).to_contain_text("6.76")  # Jacobson's 6.765%
    visit(page, "id=craps/pass&view=session&session.bankroll=80&session.goal=160")
    expect(field(page, "Find the best play")).to_be_hidden()
    more(panel)
    field(panel, "Find the best play").check()
    expect(field(panel, "Most bets")).to_have_count(0)
    press(panel, "Work it out")
    expect(panel.locator(".shown:not(.outdated) .answer")).to_contain_text("49.2929%")  # 244/495


def test_wagers_of_dice_cards_and_several_hands_open_edit_and_answer(page):
    menu(page, "New", "Dice wager")
    shows(page, "2.778%")  # Sic Bo's Small
    press(page, "Build with menus")
    page.get_by_role("button", name="Remove this test").first.click()
    field(page, "Verb").select_option(label="are")
    field(page.get_by_role("dialog"), "Pays").fill("30 to 1")
    press(page, "Use this")
    shows(page, "13.889%")  # any triple: 1 - 31 × 6/216
    panel = view(page, "Throw the dice")
    for _ in range(3):
        panel.get_by_role("button", name="4", exact=True).click()
    expect(panel.locator(".verdict")).to_contain_text("The bet wins 30 to 1")
    field(view(page, "Ask a question"), "The chance that").fill("total == 3")
    expect(page.locator(".answer")).to_contain_text("1/216")
    visit(page, "id=cards/21-plus-3&view=question&question.condition=c1 == c2")
    expect(page.locator(".answer")).to_contain_text("5/311")  # the file's six decks
    visit(page, "id=baccarat/banker-streak")
    shows(page, "9.401%")  # Wizard of Odds
    expect(page.locator("#order")).to_contain_text("matches none leaves the bet up")
    field(page, "Pays in A").first.fill("251")
    shows(page, "9.359%")  # less 0.458597 to the tenth power


def test_a_cards_wager_has_one_decks_menu_and_its_file_keeps_the_choice(page):
    menu(page, "New", "Cards wager")
    shows(page, "11.254%")  # 1 - 12 × 23/311
    field(page, "Decks").select_option("2")
    shows(page, "18.447%")  # 1 - 12 × 7/103
    assert tomllib.loads(fetched(page, "Wager file").decode())["decks"] == 2


def test_a_table_downloads_as_it_is_shown_and_its_words_stay_text(page):
    field(page, "Name").fill('=1+1, "so"')
    expect(page.locator("body:not(.stale) .outcomes")).to_contain_text("=1+1")
    with page.expect_download() as download:
        press(page.locator(".outcomes"), "Download as CSV")
    text = download.value.path().read_text(encoding="utf-8-sig")
    header, win, lose, _ = csv.reader(text.splitlines())
    assert download.value.suggested_filename == "Dragon 7 Outcome.csv"
    assert win[:2] == ['\'=1+1, "so"', "112633011329024"]  # Jacobson
    assert lose[header.index("Return")] == "-0.977466"


def test_a_multiplier_is_added_in_the_rows(page):
    opened(page, 'game = "dice"\ndice = 1\n[[outcome]]\nwhen = "total == 6"\npays = 3\n')
    shows(page, "33.333%")
    page.get_by_text("Fee, pay tables").click()
    press(page, "Add random multipliers")
    field(page, "Cards or numbers that can be struck").fill("6")
    page.locator("summary", has_text="Multiplier").click()
    field(page, "Multiplied by each struck one of").fill("total")
    shows(page, "25.000%")  # a win pays 3, or 6 one time in six: (5 - 3.5) / 6
    field(page, "Weight").last.fill("0")
    expect(page.locator("[data-of=times] .fault")).to_contain_text("weights are all 0")


def test_removing_a_pay_table_takes_its_column_from_the_jackpot_too(page):
    opened(page, PROGRESSIVE)
    field(page, "Seed in B").fill("700")
    press(page, "Remove pay table 1")
    expect(field(page, "Seed")).to_have_value("700")
    saved_file = tomllib.loads(fetched(page, "Wager file").decode())
    assert (saved_file["jackpot"]["seed"], saved_file["outcome"][0]["envy"]) == (700, "$50")
    field(page, "Players").fill("1, 3")
    expect(page.locator("#facts")).to_contain_text("3 players")
    expect(page.get_by_text("Where it wins")).to_be_visible()
    expect(page.locator(".panel .fault")).to_have_count(0)
