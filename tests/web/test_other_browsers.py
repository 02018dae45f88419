"""The main journeys in Firefox and WebKit. Selenium drives them as the system installs them."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait
from web.bench import program

REDRAWN = [NoSuchElementException, StaleElementReferenceException]


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            # With no graphics card it would composite through Mesa, which can crash the page.
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    """Each step waits until the page lets it succeed."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, step):
        WebDriverWait(self.driver, 45, 0.05, REDRAWN).until(lambda _: step() is not False)

    def node(self, selector):
        return self.driver.find_element("css selector", selector)

    def field(self, label):
        return self.node(f'[aria-label="{label}"]')

    def says(self, selector, text):
        self.until(lambda: text in self.node(selector).text)

    def shows(self, edge):
        self.says("body:not(.stale) #edge", edge)

    def holds(self, label, text):
        self.until(lambda: self.field(label).get_property("value") == text)

    def press(self, name):
        path = f'//*[self::button or self::summary][text()="{name}" or @aria-label="{name}"]'
        path += "[not(@disabled)]"  # Selenium clicks a disabled button without a word
        self.until(lambda: self.driver.find_element("xpath", path).click())

    def type(self, label, text):
        def retype():
            self.field(label).send_keys(Keys.CONTROL, "a")
            self.field(label).send_keys(text)
            # On a busy machine WebKit's driver can drop keys.
            return not text.isprintable() or self.field(label).get_property("value") == text

        self.until(retype)

    def choose(self, label, text):
        self.until(lambda: Select(self.field(label)).select_by_visible_text(text))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1280, 1000)
        yield driver


@pytest.fixture
def window(driver, address):
    driver.get(f"{address}#id=baccarat/dragon-7")
    window = Window(driver)
    window.shows("7.611%")
    return window


def test_an_edit_survives_a_reload_a_back_and_a_link(window, driver):
    window.type("Pays", "41 to 1")
    driver.refresh()
    window.shows("5.358%")
    window.press("Catalogue")
    window.type("Search the catalogue", "pass line")
    window.says("button.entry", "Pass")
    window.field("Search the catalogue").send_keys(Keys.ENTER)
    window.shows("1.414%")
    window.press("The working")
    window.says(".panel", "244/495")
    driver.back()
    window.shows("5.358%")
    window.press("Undo")
    driver.forward()
    window.shows("1.414%")
    driver.back()
    window.shows("7.611%")
    window.press("Redo")
    window.shows("5.358%")
    window.says(".about .wording", "written for another pay")
    window.until(lambda: "text=" in driver.current_url)
    link = driver.current_url
    driver.switch_to.new_window("tab")
    driver.get(link)
    window.shows("5.358%")


def test_a_typo_is_marked_mended_by_completion_and_undone(window):
    window.type("When", "banker.drew and bankr.wins")
    window.says(".row .fault", 'Did you mean "banker"?')
    assert window.node(".mirror mark").get_property("textContent") == "bankr"
    assert window.node("#badge").get_property("textContent") == "Out of date"
    window.type("When", f"player.pa{Keys.ENTER}")
    window.type("Pays", "11")
    window.shows("10.361%")  # Player Pair
    window.press("Undo")
    window.holds("Pays", "40 to 1")
    window.holds("When", "player.pair")


def test_a_wager_is_built_by_menus_and_shown_as_a_file(window):
    window.press("New")
    window.press("Baccarat wager")
    window.holds("Wager name", "My wager")
    window.press("Build with menus")
    window.choose("Choice", "a tie")
    window.press("Use this")
    window.type("Pays", "8 to 1")
    window.shows("14.360%")  # Tie
    window.press("File text")
    window.until(lambda: 'pays = "8 to 1"' in window.field("File text").get_property("value"))


def test_a_study_is_marked_when_its_field_changes_and_a_pay_table_is_applied(window):
    window.press("Design")
    window.says(".panel", "Apply")
    window.type("Edge up to, %", "7")
    window.says(".panel", "This answer is for other settings")
    window.press("Suggest pays")
    window.until(lambda: "other settings" not in window.node(".panel").text)
    window.press("Apply")
    window.shows("5.358%")


def test_a_step_is_edited_and_a_tables_action_is_entered(window, driver):
    driver.get(driver.current_url.partition("#")[0] + "#v=3&id=cards/casino-war")
    window.shows("2.877%")
    window.type("Choices that skip the later steps", "surender")
    window.says(".step .fault", 'Did you mean "surrender"?')
    window.press("Undo")
    window.shows("2.877%")
    window.press("Protect")
    window.press("The table’s win")
    window.type("Amount 1", "25")
    window.press("Work it out")
    window.says(".panel", "expects to win 287.7")  # 400 deals of 25


def test_a_roll_is_played_out_and_an_arrow_on_a_closed_menu_chooses_nothing(window, driver):
    driver.get(driver.current_url.partition("#")[0] + "#v=3&id=craps/pass")
    window.shows("1.414%")
    window.press("Play")
    for face in "2213":
        window.press(face)
    window.says(".verdict", "the point. The bet wins 1 to 1")
    window.press("Strategies")
    text = window.field("The strategy").get_property("value") + "# mine"
    window.field("The strategy").send_keys(Keys.CONTROL, Keys.END)
    window.field("The strategy").send_keys("# mine")
    window.holds("The strategy", text)
    window.field("Start from").send_keys(Keys.DOWN)
    assert window.field("The strategy").get_property("value") == text
