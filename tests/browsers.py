"""A workbench on a thread, and one browser for all the tests that look at a page."""

import os
import shutil
import threading
from contextlib import contextmanager

import pytest

from cogsuite.server.serving import Server
from cogsuite.workflows.workbench.bench import Workbench
from tests.support import require

PATIENCE_MS = int(os.environ.get("COG_TEST_PATIENCE", 60)) * 1000
_UNTIL = """async ([selector, text, patience]) => {
    const found = () => [...document.querySelectorAll(selector)].map((each) => each.textContent);
    const end = performance.now() + patience;
    while (!found().some((own) => own.includes(text)) && performance.now() < end) {
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return found();
}"""


@contextmanager
def served(store, dataset=None):
    """The server takes a fifth of a second to stop, which the next test need not wait for."""
    server = Server(Workbench(store), 0, dataset)

    def run():
        with server:
            server.run()

    threading.Thread(target=run).start()
    try:
        yield server
    finally:
        server.stop()


@pytest.fixture(scope="session")
def chromium():
    # The shell has the same engine as the whole browser, at less cost.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    program = next(filter(None, map(shutil.which, names)), None)
    require(program, "chromium")
    from playwright.sync_api import expect, sync_playwright

    # The first test to cluster also compiles.
    expect.set_options(timeout=PATIENCE_MS)
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            chromium_sandbox=not root,
            args=["--disable-quic", "--disable-gpu"],
        )


class Tabs:
    """The browser's tabs, which are used again, as a new one takes a process of its own."""

    def __init__(self, browser):
        # Without a graphics card, an animation takes more time than the work that it stands for.
        self.context = browser.new_context(reduced_motion="reduce")
        self.trouble, self.homes = [], []
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("request", self._check)
        for event in ("console", "weberror", "dialog"):
            self.context.on(event, lambda e: self.trouble.append(str(getattr(e, "error", e))))
        self.used = []

    def _check(self, request):
        if not request.url.startswith(("data:", "blob:", *self.homes)):
            self.trouble.append(request.url)

    def open(self, address):
        self.homes.append(address.partition("?")[0].partition("#")[0])
        free = [page for page in self.context.pages if page not in self.used]
        self.used.append(page := free[0] if free else self.context.new_page())
        page.set_viewport_size({"width": 1300, "height": 800})
        page.emulate_media(media="null", color_scheme="light")
        page.goto(address)
        until(page, "main h1")
        return page

    def clear(self):
        """Empty the tabs, and return what has gone wrong in them."""
        for page in self.context.pages:
            if page.url != "about:blank":
                page.goto("about:blank")
        trouble, self.trouble, self.homes, self.used = self.trouble, [], [], []
        return trouble


@pytest.fixture(scope="session")
def tabs(chromium):
    return Tabs(chromium)


@pytest.fixture
def visit(tabs):
    """Opens an address in a tab. None may have logged anything, or asked any other host."""

    def visit(address):
        return tabs.open(address)

    visit.expected = []
    yield visit
    unexpected = [each for each in tabs.clear() if not any(text in each for text in visit.expected)]
    assert not unexpected, unexpected


def until(page, selector, text=""):
    """Wait for an element with some text. Playwright's own waits look too seldom to be quick."""
    found = page.evaluate(_UNTIL, [selector, text, PATIENCE_MS])
    assert any(text in each for each in found), f"{selector} has {found}, and not {text!r}"


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def row(page, word):
    return page.locator(f'main tr[data-word="{word}"]')


def sets_on(page):
    """The forms of each set on show."""
    cards = page.locator("main .set").all()
    return sorted(sorted(texts(card, "tbody .written")) for card in cards)
