"""The main edits, and the report, in Firefox."""

import shutil

import pytest

from tests.browsers import PATIENCE_MS
from tests.support import require


@pytest.fixture
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program and shutil.which("geckodriver"), "firefox and geckodriver")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("fission.autostart", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.set_preference("layout.frame_rate", 10)
    options.binary_location, options.enable_bidi = program, True
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1300, 900)
        yield driver


@pytest.fixture
def browser(firefox):
    trouble = []
    errors = firefox.script.add_javascript_error_handler(trouble.append)
    messages = firefox.script.add_console_message_handler(trouble.append)
    yield firefox
    firefox.get("about:blank")
    firefox.script.remove_javascript_error_handler(errors)
    firefox.script.remove_console_message_handler(messages)
    assert trouble == []


def wait_for(browser, selector, text):
    from selenium.webdriver.support.wait import WebDriverWait

    script = "return document.querySelector(arguments[0])?.textContent ?? ''"
    waiting = WebDriverWait(browser, PATIENCE_MS / 1000, 0.05)
    waiting.until(lambda _: text in browser.execute_script(script, selector), text)


def test_the_main_edits_reach_the_store_and_a_report_opens(server, browser, stored, small_run):
    """It is one test, as each process that had a part would take seconds to start Firefox."""
    from selenium.webdriver import ActionChains, Keys

    def typed(keys, selector, text):
        ActionChains(browser).send_keys(keys).perform()
        wait_for(browser, selector, text)

    browser.get(f"{server.address}#sets?word=139")
    wait_for(browser, "tr.current", "grande")
    typed("m", "dialog", "Move grande")
    typed("groot" + Keys.ENTER, '[data-set="19"].set', "grande")
    typed("s", "#message", "Split off")
    typed("u", "#message", "Undone")
    typed(Keys.RIGHT * 2 + "-", "#message", "Realigned")
    typed("+", "#message", "Segmented")
    typed("l", "#message", "as a loan")
    typed("n", "dialog", "Note")
    typed("tʃ" + Keys.ENTER, "tr.current", "tʃ")
    browser.find_element("css selector", '[data-set="19"] .tick').click()
    wait_for(browser, "#message", "Confirmed")
    columns = "cognate_set", "segments", "loan", "note", "confirmed"
    values = [stored(column, 139)[0] for column in columns]
    assert values == ["19", "ɡ r + a n d e", "true", "tʃ", "true"]
    for view, text in [("overview", "We analysed"), ("sets", "tutti"), ("tree", "Italian")]:
        browser.get(f"{small_run.report.as_uri()}#{view}")
        wait_for(browser, "main", text)
