"""The main journeys on the built site, in Chromium, Firefox and WebKit."""

import base64
import io
from contextlib import contextmanager

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader
from web import test_other_browsers as selenium
from web.bench import program
from web.conftest import NOWHERE_ELSE

SLOW = 120  # seconds; Python starts in the browser, perhaps on a busy machine

# Each browser saves a file in its own way, so this takes it as the page hands it over.
CATCH_DOWNLOADS = """
HTMLAnchorElement.prototype.click = () => {};
URL.createObjectURL = (blob) => {
    const reader = new FileReader();
    reader.onload = () => { document.body.dataset.saved = reader.result; };
    reader.readAsDataURL(blob);
    return "";
};
delete document.body.dataset.saved;
"""


class SeleniumWindow(selenium.Window):
    def until(self, step):
        wait = selenium.WebDriverWait(self.driver, SLOW, 0.1, selenium.REDRAWN)
        wait.until(lambda _: step() is not False)

    def go(self, address):
        self.driver.get(address)

    def reload(self):
        """Not Selenium's own, which in Firefox goes round the service worker."""
        self.run("document.body.dataset.old = true; location.reload()")
        self.until(lambda: bool(self.node("body:not([data-old])")))
        self.until(lambda: self.driver.execute_script("return document.readyState") == "complete")

    def click(self, selector):
        self.until(lambda: self.node(selector).click())

    def run(self, script):
        self.driver.execute_script(script)

    def saved(self):
        self.until(lambda: bool(self.node("body[data-saved]")))
        return self.node("body").get_attribute("data-saved")


class PlaywrightWindow:
    """The same steps for Chromium, which has no driver for Selenium here."""

    def __init__(self, page):
        page.set_default_timeout(SLOW * 1000)
        self.page, self.go, self.reload, self.click = page, page.goto, page.reload, page.click

    def says(self, selector, text):
        expect(self.page.locator(selector).first).to_contain_text(text, timeout=SLOW * 1000)

    def shows(self, edge):
        self.says("body:not(.stale) #edge", edge)

    def press(self, name):
        self.page.locator(f':is(button, summary):text-is("{name}")').first.click()

    def type(self, label, text):
        self.page.locator(f'[aria-label="{label}"]').first.fill(text)

    def run(self, script):
        self.page.evaluate(f"() => {{ {script} }}")

    def saved(self):
        return self.page.locator("body[data-saved]").get_attribute("data-saved")


@contextmanager
def opened(name):
    if name == "chromium":
        path = program("chromium-headless-shell", "chromium", "chromium-browser")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=path, args=[NOWHERE_ELSE])
            yield PlaywrightWindow(browser.new_page())
    else:
        with getattr(selenium, name)() as driver:
            driver.set_window_size(1280, 1000)
            yield SeleniumWindow(driver)


def download(window, *buttons):
    window.run(CATCH_DOWNLOADS)
    window.press("Save")
    for button in buttons:
        window.click(button)
    return io.BytesIO(base64.b64decode(window.saved().partition(",")[2]))


@pytest.mark.parametrize("browser", ["chromium", "firefox", "webkit"])
def test_a_wager_is_edited_studied_and_saved_and_all_of_it_works_offline(browser, host):
    with opened(browser) as window:
        window.go(f"{host.address}#id=baccarat/dragon-7")
        window.shows("7.611%")  # Jacobson
        window.type("Pays", "41 to 1")
        window.shows("5.358%")
        window.says("#offline", "It works offline")
        assert host.parts().isdisjoint({"python-flint", "typst"})
        window.click("#offline button")
        window.says("#offline", "All of it works offline.")

        host.is_up = False
        window.reload()
        window.shows("5.358%")
        window.press("Design")
        window.says(".panel", "43.3777 to 1")  # the pay that breaks even
        window.press("Catalogue")
        window.type("Search the catalogue", "pass line")
        window.says("button.entry", "1.414%")
        window.click("button.entry")
        window.shows("1.414%")  # 7/495

        book = openpyxl.load_workbook(download(window, "#save-workbook"), data_only=True)
        cells = [cell for sheet in book for row in sheet.values for cell in row]
        assert pytest.approx(7 / 495) in [cell for cell in cells if isinstance(cell, float)]
        report = PdfReader(download(window, "#save-report", 'button[form="cover"]'))
        assert "1.4141%" in report.pages[0].extract_text()
    assert all(path.startswith(host.PATH) for path in host.asked if "favicon" not in path)
