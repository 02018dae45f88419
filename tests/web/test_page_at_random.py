"""A seeded walk through the page. After each step, all that leaves it must equal the screen.

WALKS="2 3 4" in the environment takes other seeds.
"""

import os
import random
import tomllib
from collections import Counter
from functools import partial

import pytest
import tomlkit
from playwright.sync_api import expect
from web.using import copied_link, field, press, view

# What the fields hold and the figures that carry no mark, all read in one instant.
LOOK = """() => {
    const values = (scope, ...labels) =>
        labels.map((label) => scope.querySelector(`[aria-label="${label}"]`)?.value ?? null);
    const rows = [...document.querySelectorAll(".row")];
    const result = [...document.querySelectorAll(".shown:not(.outdated) tr")]
        .find((row) => row.textContent.startsWith("Expected result"));
    const isStale = document.querySelector("#badge").textContent;
    return {
        screen: {
            text: values(document, "File text")[0],
            game: document.querySelector("#game").textContent.split(" ")[0],
            name: values(document, "Wager name")[0],
            keys: values(document.querySelector("#wager"), "Dice", "Cards dealt", "Decks"),
            rows: rows.map((row) => values(row, "Name", "When", "Pays", "Rule"))
                .filter((row) => row.join("") !== "1 to 1"),  // a new row, still blank
            table: values(document.querySelector("#table"), "Decks", "Cards removed", "Point"),
            session: values(document, "Bankroll", "Each bet", "Stop at", "Most bets"),
        },
        edge: !isStale && document.querySelector("#edge").textContent.match(/.*%/)?.[0],
        result: result?.cells[1].textContent,
    };
}"""
LISTED = {
    "baccarat": ["banker-pair", "panda-8", "dragon-7"],
    "craps": ["any-seven", "hard-8"],
    "dice": ["sic-bo-small", "sic-bo-big"],
    "cards": ["dragon-big", "dragon-red"],
}
CONDITIONS = {
    "baccarat": ["tie", "player.pair", "margin == 9", "bankr"],
    "craps": ["total == 11", "hard and total == 4"],
    "dice": ["total == 9", "distinct(dice) == 1", "triple"],
    "cards": ["c1.rank == c2.rank", "flush"],
}
IN_ROWS = {
    "Wager name": ["Mine", 'A "quoted" one', "龙七 & 50%"],
    "Name": ["Big one", "Small one"],
    "Pays": ["5 to 1", "12", "30 to 1", "7 for 1"],
}
MENUS = {"Decks": ["1", "6", "8"], "Point": ["", "4", "9"]}
OPTIONS = {
    "Cards removed": ["", "K K", "7h 7s", "8c 9d"],
    "Each bet": ["", "2", "5"],
    "Bankroll": ["20", "50", "120"],
    "Stop at": ["", "600"],
    "Most bets": ["30", "45", "60"],
}


class Walk:
    """Each step leaves the page at once, with any request still under way."""

    def __init__(self, page, server, seed):
        self.page, self.server, self.random = page, server, random.Random(seed)
        self.cancels = 0
        self.behind, self.ahead = [], []  # the screens that Back and Forward must bring

    def steps(self):
        """A wager of each game is opened, and the server is stopped once."""
        unaided = [self.edit_an_option, self.back_or_forward, self.ask, self.change_a_menu]
        unaided += [self.add_or_remove_a_row, self.undo_and_redo]
        steps = [*unaided, self.edit_the_wager, self.back_or_forward, self.undo_and_redo]
        steps += [self.switch_editors, self.switch_editors, self.reload, self.cancel]
        self.random.shuffle(steps)
        for n, game in enumerate(self.random.sample(list(LISTED), len(LISTED))):
            steps.insert(4 * n, partial(self.open_another, game))
        at, away = self.random.randrange(1, len(steps)), self.random.choice(unaided)
        steps[at:at] = [self.server.stop, self.edit_the_wager, away, self.server.start]
        return steps

    def screen(self):
        return self.page.evaluate(LOOK)["screen"]

    def edit_the_wager(self):
        if (text := self.screen()["text"]) is not None:
            head = text[: text.index("pays = ")]
            pays = self.random.choice(IN_ROWS["Pays"])
            return field(self.page, "File text").fill(f'{head}pays = "{pays}"\n')
        typed = IN_ROWS | {"When": CONDITIONS[self.screen()["game"]]}
        label = self.random.choice([*typed, "Pays", "Pays"])
        row = self.page if label == "Wager name" else self.random.choice(self.winning_rows())
        return field(row, label).fill(self.random.choice(typed[label]))

    def winning_rows(self):
        rows = self.page.locator(".row").all()
        return [row for row in rows if field(row, "Pays").input_value() != "lose"]

    def edit_an_option(self):
        label = self.random.choice([each for each in OPTIONS if field(self.page, each).count()])
        field(self.page, label).fill(self.random.choice(OPTIONS[label]))

    def change_a_menu(self):
        for label in (each for each in MENUS if field(self.page, each).count()):
            field(self.page, label).select_option(self.random.choice(MENUS[label]))

    def add_or_remove_a_row(self):
        if len(rows := self.winning_rows()) > 1:
            press(rows[-1], "Remove this outcome")
        elif rows:
            press(self.page, "Add an outcome")

    def switch_editors(self):
        screen = self.screen()
        if not is_unfinished(screen):
            press(self.page, "File text" if screen["rows"] else "Rows")
            expect(field(self.page, "File text")).to_have_count(1 if screen["rows"] else 0)

    def undo_and_redo(self):
        """With a visit to another wager between them."""
        before = self.screen()
        field(self.page, "Most bets").fill("17" if "17" not in before["session"] else "18")
        after = self.screen()
        press(self.page, "Undo")
        assert self.screen() == before
        self.go(-self.go())
        press(self.page, "Redo")
        assert self.screen() == after

    def reload(self):
        self.edit_the_wager()
        before = self.screen()
        self.page.reload()
        becomes(self.page, before)

    def open_another(self, game):
        self.behind, self.ahead = [*self.behind, self.screen()], []
        press(self.page, "Catalogue")
        field(self.page, "Game").select_option(game)
        field(self.page, "Search the catalogue").fill(self.random.choice(LISTED[game]))
        old = self.page.locator("#wager input, #wager textarea").first.element_handle()
        self.page.locator("button.entry").first.click()
        old.wait_for_element_state("hidden")
        view(self.page, "Session risk")

    def back_or_forward(self):
        self.edit_an_option()
        self.edit_the_wager()
        self.go()

    def go(self, way=0):
        """Back for -1, Forward for 1, or else either that there is. Gives the way that it went."""
        sides = {-1: self.behind, 1: self.ahead}
        way = way or self.random.choice([each for each in sides if sides[each]])
        sides[-way].append(self.screen())
        self.page.evaluate("way => history.go(way)", way)
        becomes(self.page, sides[way].pop())
        return way

    def ask(self):
        press(self.page, "Work it out")

    def cancel(self):
        """The request is held back until the page offers to cancel it."""
        self.page.route("**/_ui/session", lambda route: None)
        field(self.page, "Each bet").fill(self.random.choice(["4", "5", "6"]))
        self.ask()
        self.settle()
        if self.page.evaluate(LOOK)["edge"]:
            press(self.page.get_by_role("tabpanel"), "Cancel")
            self.cancels += 1
        self.page.unroute_all(behavior="ignoreErrors")

    def settle(self):
        self.page.locator("body:not(.stale) #edge, #status:not(:empty)").first.wait_for()


def becomes(page, screen):
    try:
        same = f"json => JSON.stringify(({LOOK})().screen) === JSON.stringify(json)"
        page.wait_for_function(same, arg=screen)
    finally:
        assert page.evaluate(LOOK)["screen"] == screen


def lacks_a_condition(row):
    return not row[1] and row[2] != "lose"


def is_unfinished(screen):
    return any(lacks_a_condition(row) for row in screen["rows"])


def file_of(screen):
    """Written here, with no help from the page or its server."""
    if screen["text"] is not None:
        return screen["text"]
    rows = [row for row in screen["rows"] if not lacks_a_condition(row)]
    keys = ("name", "when", "pays", "rule")
    outcomes = [{k: v for k, v in zip(keys, row, strict=True) if v} for row in rows]
    own = {k: int(v) for k, v in zip(("dice", "deal", "decks"), screen["keys"], strict=True) if v}
    top = {"name": screen["name"], "game": screen["game"], **own}
    return tomlkit.dumps(top | {"outcome": outcomes})


def substance(text):
    wager = tomllib.loads(text)
    return (
        wager["name"],
        [wager.get(key) for key in ("game", "dice", "deal", "decks")],
        [row | {"pays": str(row["pays"])} for row in wager["outcome"]],
    )


def saved_text(page):
    """The wager file, or None if the page refuses. Clicks go straight to the menu's item."""
    return page.evaluate("""() => new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = () => {};
        URL.createObjectURL = (blob) => resolve(blob.text());
        const notices = document.querySelector("#notices");
        notices.replaceChildren();
        const refused = () => notices.textContent.includes("not saved") && resolve(null);
        new MutationObserver(refused).observe(notices, { childList: true });
        document.querySelector("#save-wager").click();
    })""")


def check_figures(page, run, tmp_path):
    """Gives the names of the figures that were unmarked."""
    seen = page.evaluate(LOOK)
    screen = seen["screen"]
    (tmp_path / "screen.toml").write_text(file_of(screen), encoding="utf-8")
    flags = ["--decks", "--remove", "--point", "--bankroll", "--bet", "--goal", "--bets"]
    typed = zip(flags, screen["table"] + screen["session"], strict=True)
    table, session = [], []
    for n, (flag, value) in enumerate(typed):
        value = value or ("10" if flag == "--bet" else "")  # the tab's usual bet
        (table if n < 3 else session).extend([flag, value] if value else [])
    if seen["edge"]:
        (analysis,) = run("analyze", "screen.toml", *table, "--format", "json").json
        assert seen["edge"].replace(",", "") == f"{analysis['house_edge']['decimal']:.3%}"
    if seen["result"]:
        lines = run("session", "screen.toml", *table, *session).out.splitlines()
        assert seen["result"] in next(line for line in lines if "Expected result" in line).split()
    return [name for name in ("edge", "result") if seen[name]]


@pytest.mark.parametrize("seed", os.environ.get("WALKS", "1").split())
def test_the_file_the_link_and_each_unmarked_figure_equal_the_screen(
    own_page, server, address, run, tmp_path, seed
):
    page, walk, checked = own_page, Walk(own_page, server, seed), Counter()
    field(view(page, "Session risk"), "Most bets").fill("50")
    for step in walk.steps():
        step()
        checked.update(check_figures(page, run, tmp_path))
        screen, link, text = walk.screen(), copied_link(page), saved_text(page)
        if text is None:
            assert is_unfinished(screen) or not server.is_up
        else:
            assert substance(text) == substance(file_of(screen))
        with page.context.browser.new_page() as stranger:  # in a context of its own
            stranger.goto(f"{address}#{link.partition('#')[2]}")  # a workbench that stays up
            becomes(stranger, screen)
        walk.settle()
        checked.update(check_figures(page, run, tmp_path))
    assert checked["edge"] > 10
    assert checked["result"] > 2
    assert walk.cancels
