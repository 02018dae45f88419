"""A seeded walk through the page. After each step, all that leaves it must equal the screen.

WALKS="2 3 4" in the environment takes other seeds.
"""

import os
import random
import tomllib
from collections import Counter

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
            name: values(document, "Wager name")[0],
            rows: rows.map((row) => values(row, "Name", "When", "Pays", "Rule"))
                .filter((row) => row.join("") !== "1 to 1"),  // a new row, still blank
            table: values(document, "Decks", "Cards removed"),
            session: values(document, "Bankroll", "Each bet", "Stop at", "Most bets"),
        },
        edge: !isStale && document.querySelector("#edge").textContent.match(/.*%/)?.[0],
        result: result?.cells[1].textContent,
    };
}"""
LISTED = ["baccarat/banker-pair", "baccarat/panda-8", "baccarat/player-pair", "baccarat/dragon-7"]
IN_ROWS = {
    "Wager name": ["Mine", 'A "quoted" one', "龙七 & 50%"],
    "Name": ["Big one", "Small one"],
    "When": ["tie", "player.pair", "margin == 9", "banker.natural", "bankr"],
    "Pays": ["5 to 1", "12", "30 to 1", "7 for 1"],
}
OPTIONS = {
    "Cards removed": ["", "K K", "7 7 7", "8 9"],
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
        unaided = [self.edit_the_wager, self.edit_an_option, self.back_or_forward, self.ask]
        unaided += [self.change_the_decks, self.add_or_remove_a_row, self.undo]
        steps = [*unaided, self.edit_the_wager, self.back_or_forward, self.open_another]
        steps += [self.switch_editors, self.reload, self.cancel] * 2
        self.random.shuffle(steps)
        at, away = self.random.randrange(len(steps)), self.random.sample(unaided, 2)
        steps[at:at] = [self.server.stop, self.edit_the_wager, *away, self.server.start]
        return [self.open_another, *steps]

    def screen(self):
        return self.page.evaluate(LOOK)["screen"]

    def edit_the_wager(self):
        if (text := self.screen()["text"]) is not None:
            head = text[: text.index("pays = ")]
            pays = self.random.choice(IN_ROWS["Pays"])
            return field(self.page, "File text").fill(f'{head}pays = "{pays}"\n')
        label = self.random.choice([*IN_ROWS, "Pays", "Pays"])
        box = self.random.choice(field(self.page, label).all())
        return box.fill(self.random.choice(IN_ROWS[label]))

    def edit_an_option(self):
        label = self.random.choice(list(OPTIONS))
        field(self.page, label).fill(self.random.choice(OPTIONS[label]))

    def change_the_decks(self):
        field(self.page, "Decks").select_option(self.random.choice(["1", "6", "8"]))

    def add_or_remove_a_row(self):
        if rows := self.page.locator(".row").count():
            name = "Remove this outcome" if rows > 1 else "Add an outcome"
            self.page.get_by_role("button", name=name).last.click()

    def switch_editors(self):
        screen = self.screen()
        if not has_a_bare_name(screen):
            press(self.page, "File text" if screen["rows"] else "Rows")
            expect(field(self.page, "File text")).to_have_count(1 if screen["rows"] else 0)

    def undo(self):
        before = self.screen()
        field(self.page, "Each bet").fill("7")
        press(self.page, "Undo")
        assert self.screen() == before

    def reload(self):
        self.edit_the_wager()
        before = self.screen()
        self.page.reload()
        becomes(self.page, before)

    def open_another(self):
        self.behind, self.ahead = [*self.behind, self.screen()], []
        press(self.page, "Catalogue")
        field(self.page, "Search the catalogue").fill(self.random.choice(LISTED))
        old = self.page.locator("#wager input, #wager textarea").first.element_handle()
        self.page.locator("button.entry").first.click()
        old.wait_for_element_state("hidden")

    def back_or_forward(self):
        self.edit_an_option()
        self.edit_the_wager()
        for there, here, way in ((self.behind, self.ahead, -1), (self.ahead, self.behind, 1)):
            if there:
                here.append(self.screen())
                self.page.evaluate("way => history.go(way)", way)
                return becomes(self.page, there.pop())
        return None

    def ask(self):
        press(self.page, "Work it out")

    def cancel(self):
        """The request is held back until the page offers to cancel it."""
        self.page.route("**/_ui/session", lambda route: None)
        field(self.page, "Each bet").fill(self.random.choice(["4", "5", "6"]))
        self.ask()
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


def is_new(row):
    return row[1:] == ["", "1 to 1", ""]


def has_a_bare_name(screen):
    return any(is_new(row) and row[0] for row in screen["rows"])


def file_of(screen):
    """Written here, with no help from the page or its server."""
    if screen["text"] is not None:
        return screen["text"]
    rows = [row for row in screen["rows"] if not is_new(row)]
    keys = ("name", "when", "pays", "rule")
    outcomes = [{k: v for k, v in zip(keys, row, strict=True) if v} for row in rows]
    return tomlkit.dumps({"name": screen["name"], "game": "baccarat", "outcome": outcomes})


def substance(text):
    wager = tomllib.loads(text)
    return (
        wager["name"],
        wager["game"],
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
    flags = ["--decks", "--remove", "--bankroll", "--bet", "--goal", "--bets"]
    typed = zip(flags, screen["table"] + screen["session"], strict=True)
    table, session = [], []
    for n, (flag, value) in enumerate(typed):
        (table if n < 2 else session).extend([flag, value] if value else [])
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
    elsewhere = page.context.browser.new_page()  # opens each link, at a workbench that stays up
    elsewhere.goto(address)
    field(view(page, "Session risk"), "Most bets").fill("50")
    for step in walk.steps():
        step()
        checked.update(check_figures(page, run, tmp_path))
        screen, link, text = walk.screen(), copied_link(page), saved_text(page)
        if text is None:
            assert has_a_bare_name(screen) or not server.is_up
        else:
            assert substance(text) == substance(file_of(screen))
        elsewhere.evaluate("hash => { location.hash = hash; }", link.partition("#")[2])
        becomes(elsewhere, screen)
        walk.settle()
        checked.update(check_figures(page, run, tmp_path))
    assert checked["edge"] > 10
    assert checked["result"] > 2
    assert walk.cancels
