"""An answer is marked whenever the screen differs from the request that made it."""

from playwright.sync_api import expect
from web.using import fetched, field, pick, press, shows, view, visit

OTHER_SETTINGS = "This answer is for other settings"


def test_a_studys_field_or_tick_marks_its_answer_until_it_is_put_back(page):
    visit(page, "id=baccarat/dragon-bonus-player&view=design")
    panel = page.get_by_role("tabpanel")
    panel.get_by_role("checkbox").first.check()
    expect(panel).to_contain_text(OTHER_SETTINGS)
    expect(panel.get_by_role("button", name="Apply").first).to_be_disabled()
    panel.get_by_role("checkbox").first.uncheck()
    expect(panel).not_to_contain_text(OTHER_SETTINGS)
    field(panel, "Edge from, %").fill("3")
    expect(panel).to_contain_text(OTHER_SETTINGS)


def test_an_error_marks_its_field_and_goes_with_its_cause(page):
    panel = view(page, "Session risk")
    field(panel, "Bankroll").fill("plenty")
    press(panel, "Work it out")
    expect(field(panel, "Bankroll")).to_have_attribute("aria-invalid", "true")
    field(panel, "Bankroll").fill("50")
    expect(page.locator("[data-tone=error], [aria-invalid]")).to_have_count(0)
    for typed in ("Z", "Kh " * 9):
        field(page, "Cards removed").fill(typed)
        expect(field(page, "Cards removed")).to_have_attribute("aria-invalid", "true")
        expect(page.locator("#status")).to_contain_text("The table has an error")
    field(page, "Cards removed").fill("")
    press(page, "File text")
    field(page, "File text").fill('game = "baccarat"\n[[outcome]]\nwhen = "tie or bankr"\npays = 8')
    expect(page.locator(".mirror mark")).to_have_text("bankr")


def test_a_count_shows_progress_and_a_cancel_leaves_the_last_verdict_marked(page):
    panel = view(page, "Card counting")
    expect(panel).to_contain_text("betting correlation of 0.964")
    field(panel, "Shoes").fill("2,000")
    press(panel, "Work it out")
    expect(panel.locator(".verdict")).to_contain_text("A counter beats this wager.", timeout=90_000)
    expect(panel.locator("figure")).to_have_count(3)
    field(panel, "Shoes").fill("20,000,000")
    press(panel, "Work it out")
    expect(panel).to_contain_text("Dealing shoes")
    field(page, "Pays").fill("41")
    shows(page, "5.358%")
    press(panel.locator(".progress", has_text="Dealing"), "Cancel")
    expect(panel).to_contain_text(OTHER_SETTINGS)
    expect(panel.locator(".outdated .verdict")).to_be_visible()


def test_the_working_is_of_the_headlines_table_or_is_marked(page):
    visit(page, "id=craps/pass&view=working")
    working = page.locator(".panel .shown:not(.outdated)")
    expect(working).to_contain_text("244/495")
    view(page, "Outcomes")
    field(page, "Point").select_option("4")
    shows(page, "33.333%")  # 2/3 - 1/3
    field(page, "Dice weights").fill("1,1")
    expect(view(page, "The working")).to_contain_text("244/495")
    expect(working).to_have_count(0)
    field(page, "Dice weights").fill("")
    expect(working).to_contain_text("1/3")
    expect(working).not_to_contain_text("244/495")


def test_a_table_that_is_not_the_standard_one_is_named_and_a_point_or_tags_stay_behind(page):
    field(page, "Decks").select_option("6")
    field(view(page, "Card counting"), "Tags").fill("4=-1,8=2")
    field(page, "Bet at true count").fill("4")
    pick(page, "panda")
    expect(field(page, "Wager name")).to_have_value("Panda 8")
    expect(field(page, "Tags")).to_have_value("")
    expect(field(page, "Bet at true count")).to_have_value("")
    expect(page.locator("#setting")).to_contain_text("Decks: 6")
    fetched(page, "Wager file")
    expect(page.locator("#notices")).to_contain_text("but not the table (Decks: 6)")
    press(page, "Reset the table")
    shows(page, "10.188%")
    visit(page, "id=craps/pass&point=4")
    shows(page, "33.333%")
    pick(page, "don’t pass")
    shows(page, "1.364%")


# As the first release wrote them in its address bar.
RELEASED_LINKS = {
    "text=name+%3D+%22%E9%BE%99%E4%B8%83+%26+50%25+%2B+more%22%0Agame+%3D+%22baccarat%22%0A%0A"
    "%5B%5Boutcome%5D%5D%0Aname+%3D+%22Banker+wins+with+a+three-card+7%22%0Awhen+%3D+%22banker"
    ".wins+and+banker.drew+and+banker.total+%3D%3D+7%22%0Apays+%3D+%2241+to+1%22%0A"
    "&view=session&session.bankroll=250&session.goal=900": (
        "5.358%",
        {"Wager name": "龙七 & 50% + more", "Bankroll": "250", "Stop at": "900"},
    ),
    "id=baccarat/player-pair&decks=1&remove=K+K+K+K&view=counting&count.tags=4%3D-1%2C8%3D2": (
        "23.404%",  # 1 - 12 × 3/47
        {"Decks": "1", "Cards removed": "K K K K", "Tags": "4=-1,8=2"},
    ),
    "id=craps/pass&point=4&odds=2&dice=1%2C1%2C1%2C1%2C1%2C1&rules=textbook&view=question"
    "&condition=won+or+lost&given=total+%21%3D+2": (
        "33.333%",
        {"Odds": "2", "Rules": "textbook", "Dice weights": "1,1,1,1,1,1"}
        | {"The chance that": "won or lost", "Given that": "total != 2"},
    ),
    "id=baccarat/player-pair&shoe=Y2FyZCxjb3VudApBLDQKMiw0CjMsNAo0LDQKNSw0CjYsNAo3LDQKOCw0CjksNAox"
    "MCw0CkosNApRLDQKSywwCg%3D%3D&shoe_name=page_shoe.csv&view=design&design.max-pay=30"
    "&design.sort=variance": ("23.404%", {"Highest pay": "30", "Best is": "variance"}),
    "id=baccarat/tie&view=question&given=not+tie": ("14.360%", {"Given that": "not tie"}),
    # And the second.
    "id=baccarat/banker&given=not+tie": (
        "1.169%",  # 1.0579% / (1 - 0.095156)
        {"Bet only when": "not tie"},
    ),
    "id=cards/dragon-tiger-tie&decks=1&session.bet=25&view=session": (
        "47.059%",  # 1 - 9 × 3/51
        {"Decks": "1", "Each bet": "25"},
    ),
}


def test_links_of_both_releases_open_whole(page):
    for link, (edge, fields) in RELEASED_LINKS.items():
        visit(page, link)
        shows(page, edge)
        for label, value in fields.items():
            expect(field(page, label)).to_have_value(value)
