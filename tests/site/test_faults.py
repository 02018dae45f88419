"""What the site does when a browser, a download or the memory fails, and when it is updated."""

import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from web.bench import program
from web.conftest import NOWHERE_ELSE
from web.using import copied_link, field, menu, pick, press, view, visit

from houseedge import catalogue

SLOW = 90_000  # milliseconds; Python starts in the browser, perhaps on a busy machine
AT_41 = urlencode({"text": catalogue.text("baccarat/dragon-7").replace("40 to 1", "41 to 1")})
# A worker's memory cannot grow until the page says so.
NO_MORE_MEMORY = """() => {
    const { prototype, prototype: { grow } } = WebAssembly.Memory;
    prototype.grow = () => { throw RangeError("Out of memory"); };
    self.relief = new BroadcastChannel("memory");
    relief.onmessage = () => { prototype.grow = grow; };
}"""


@pytest.fixture(scope="module")
def browser():
    path = program("chromium-headless-shell", "chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[NOWHERE_ELSE])


@pytest.fixture
def page(browser, host):
    """The test also fails on a fault in the page, or on a request to anywhere else."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(SLOW)
        context.on("request", lambda x: x.url.startswith(host.address) or faults.append(x.url))
        context.on("weberror", lambda each: faults.append(each.error))
        yield context.new_page()
    assert faults == []


def says(page, text, selector="body"):
    expect(page.locator(selector)).to_contain_text(text, timeout=SLOW)


def shows(page, edge):
    says(page, edge, "body:not(.stale) #edge")


def test_a_browser_without_webassembly_is_told_so(page, host):
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(f"{host.address}#{AT_41}")
    says(page, "needs WebAssembly, which this browser lacks or has turned off")
    assert page.url.endswith(AT_41)
    assert not host.parts()


def test_a_download_that_fails_part_way_is_not_kept_and_is_tried_again(page, host):
    host.cuts = "numpy"
    page.route("**/pool.js", lambda route: route.abort())
    page.goto(f"{host.address}#{AT_41}")
    says(page, "If this message stays, a download has failed")
    page.unroute("**/pool.js")
    page.reload()
    says(page, "The download of the library numpy failed part-way.")
    host.cuts = "flint"
    shows(page, "5.358%")
    pick(page, "pass line")
    says(page, "The download of the exact solver FLINT failed part-way.")
    host.cuts = None
    shows(page, "1.414%")


def test_running_out_of_memory_keeps_the_draft_and_the_next_edit_is_answered(page, host):
    page.goto(f"{host.address}#{AT_41}")
    shows(page, "5.358%")
    for worker in page.workers:
        worker.evaluate(NO_MORE_MEMORY)
    greedy = "distinct(c for c in cards) == 4 and sum(c.rank for c in cards) == 30"
    field(page, "When").fill(greedy)
    says(page, "out of memory")
    expect(field(page, "When")).to_have_value(greedy)
    page.evaluate("new BroadcastChannel('memory').postMessage(0)")
    field(page, "When").fill("tie")
    field(page, "Pays").fill("8 to 1")
    shows(page, "14.360%")


def test_a_long_study_holds_nothing_up_and_cancel_ends_its_worker(page, host):
    page.goto(f"{host.address}#{AT_41}")
    shows(page, "5.358%")
    panel = view(page, "Card counting")
    panel.get_by_text("More options").click()
    field(page, "Find the best tags").check()
    field(page, "Largest tag").fill("5")
    press(panel, "Work it out")
    says(page, re.compile("Trying tags|Calculating"), "#panel-counting")
    field(page, "Pays").fill("40 to 1")
    shows(page, "7.611%")
    ended = []
    for worker in page.workers:
        worker.on("close", ended.append)
    panel.get_by_role("button", name="Cancel").first.click()  # so the study is still running
    for _ in range(100):
        page.wait_for_timeout(0 if ended else 100)
    assert len(ended) == 1


def test_a_link_and_a_command_lead_where_the_build_was_told(page, host, built, run):
    """The command is for what needs the installed package, and the test runs it."""
    (edition,) = built.glob("page-*/edition.js")
    told = (
        'Object.assign(edition, { address: "https://a.example/b/", source: "https://g.example" })'
    )
    script = {"body": edition.read_text("utf-8") + told, "content_type": "text/javascript"}
    page.route("**/edition.js", lambda route: route.fulfill(**script))
    page.goto(host.address)
    shows(page, "7.611%")
    assert copied_link(page).startswith("https://a.example/b/#")
    panel = view(page, "Card counting")
    panel.get_by_text("More options").click()
    field(page, "Shoes").fill("2,000")
    press(panel, "Work it out")
    says(page, "Dealing shoes needs houseedge installed on your computer.")
    said = panel.locator(".fault").inner_text()
    start = "Save the wager as wager.toml, and there run: uvx --from git+https://g.example"
    program, *words = shlex.split(said.partition(start)[2])
    Path("wager.toml").write_text(catalogue.text("baccarat/dragon-7"), encoding="utf-8")
    assert (program, run(*words, "--format", "json").json["shoes"]) == ("houseedge", 2000)


def test_an_update_never_mixes_two_editions(page, host, built, tmp_path):
    page.goto(f"{host.address}#{AT_41}")
    says(page, "It works offline", "#offline")
    assert copied_link(page).startswith(f"{host.address}#")  # the build was told no address

    # The next edition has other names for its page and for Typst, and the old files are gone.
    (old,), (typst,) = built.glob("page-*"), built.glob("parts/typst-*")
    host.folder = shutil.copytree(built, tmp_path / "next", ignore=lambda *_: [typst.name])
    new = (host.folder / old.name).rename(host.folder / "page-next")
    for path in (host.folder / "index.html", host.folder / "service-worker.js"):
        path.write_text(path.read_text("utf-8").replace(old.name, new.name), encoding="utf-8")

    menu(page, "Save", "Report")
    press(page, "Save the report")
    says(page, "This site has been updated. Reload the page: your work is kept.")
    for host.is_up in (True, False):
        page.reload()
        shows(page, "5.358%")
        loaded = page.evaluate("performance.getEntriesByType('resource').map((x) => x.name).join()")
        editions = set(re.findall(r"page-\w+", loaded))
        assert editions == {new.name} or (editions == {old.name} and not host.is_up)
    visit(page, "id=baccarat/tie")
    shows(page, "14.360%")
