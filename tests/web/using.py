"""What a user does on the page, in Playwright's terms."""

from urllib.parse import urlencode

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def shows(page, edge):
    expect(page.locator("#edge")).to_have_text(edge)
    expect(page.get_by_text("Out of date")).to_have_count(0)


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, name):
    page.get_by_role("button", name=name).click()


def view(page, name):
    tab = page.get_by_role("tab", name=name, include_hidden=True)
    if tab.is_hidden():
        press(page.locator("#groups"), tab.get_attribute("data-group"))
    tab.click()
    return page.get_by_role("tabpanel", name=name)


def menu(page, name, item):
    page.locator("summary", has_text=name).click()
    page.locator(".menu[open]").get_by_role("button", name=item).first.click()


def pick(page, words):
    press(page, "Catalogue")
    field(page, "Search the catalogue").fill(words)
    page.locator("button.entry").first.click()


def saved(page, item, **cover):
    with page.expect_download() as download:
        menu(page, "Save", item)
        if item == "Report":
            for label, typed in cover.items():
                field(page, label).fill(typed)
            press(page, "Save the report")
    return download.value


def fetched(page, item):
    """The bytes of a download."""
    return saved(page, item).path().read_bytes()


def copied_link(page):
    return page.evaluate("""() => new Promise((resolve) => {
        navigator.clipboard.writeText = resolve;
        document.querySelector("#copy-link").click();
    })""")


def visit(page, link):
    """Follow a link to this workbench, given as its part after the #."""
    page.evaluate("link => { location.hash = link; }", link)


def opened(page, text):
    """The wager with this file text, as a link to it opens."""
    visit(page, urlencode({"text": text}))
