"""How quick the workbench is, measured in Chromium against a real `cog edit`. Run it alone.

python -m benchmarks.workbench                  # every part
python -m benchmarks.workbench workbench_iecor  # one list
python -m benchmarks.workbench proto_forms      # accepting one, in 30 languages x 200 meanings
python -m benchmarks.workbench reports          # making and opening report.html

Each list is ingested without its coding and clustered, so that every set is the machine's. An
action's time runs from its key going down to the frame that shows its result. The targets are
100 ms for an edit on Polynesian, 200 ms on IE-CoR, 300 ms for an accepted proto-form, and 3 s to
open.
"""

import itertools
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.corpus import DATA
from benchmarks.simulation import Shape, simulate
from benchmarks.tables import Row, print_parts
from benchmarks.timing import scratch
from cogsuite import write
from cogsuite.workflows.report.page import render_report
from cogsuite.workflows.results import RunRequest, analyse
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.store import Store

MEANINGS, ACCEPTED = 4, 20
# The pauses between two keys, in turn. In the longer ones the page starts on slower questions,
# which the next edit must then compete with.
PAUSES_MS = 300, 450, 700, 1000, 2300
LISTS = {
    "Polynesian": DATA / "cldf/walworthpolynesian",
    "IE-CoR": DATA / "cldf/iecor",
    "ABVD": DATA / "large/abvd.tsv",
}

# Resolves with the milliseconds from the next key to the frame after a part of the page changes,
# so that it has what is wanted.
_STOPWATCH = """([selector, changes, wanted]) => { window.lap = new Promise((resolve, reject) => {
    setTimeout(reject, 60000, new Error("The key changed nothing."));
    addEventListener("keydown", ({ timeStamp }) => {
        const watching = new MutationObserver(() => {
            if (!document.querySelector(wanted)) return;
            watching.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        watching.observe(document.querySelector(selector), changes);
    }, { once: true, capture: true });
}) }"""
# Playwright's own waits look too seldom to time anything.
_UNTIL = """async (selector) => {
    while (!document.querySelector(selector)) await new Promise((next) => setTimeout(next, 10));
}"""
_DRAWN = "main", {"attributeFilter": ["data-version"]}, "main"
_WITHIN = {"childList": True, "subtree": True, "attributes": True}
_LIKELY = "aside", _WITHIN, ".likely:not([aria-busy])"
_ACCEPTED = "#sets", _WITHIN, ".set:has(tr.current) .filled .by.user"


def workbench_polynesian() -> Iterator[Row]:
    yield from _measured("Polynesian")


def workbench_iecor() -> Iterator[Row]:
    yield from _measured("IE-CoR")


def workbench_abvd() -> Iterator[Row]:
    yield from _measured("ABVD")


def proto_forms() -> Iterator[Row]:
    yield "30 languages × 200 meanings, milliseconds", "median", "slowest"
    with scratch() as cog, new_page() as page:
        write(simulate(Shape(30, 200, synonyms=0.05))[0], cog.folder / "words.tsv")
        cog("ingest", cog.folder / "words.tsv")
        cog("cluster", "words")
        with _workbench(cog.store, "words") as address:
            page.goto(address)
            page.evaluate(_UNTIL, ".likely:not(:has(.guess)) h3")
            times = []
            for _ in range(ACCEPTED):
                page.evaluate(_UNTIL, ".set:has(tr.current) .filled .by:not(.user)")
                page.wait_for_timeout(PAUSES_MS[0])
                times.append(_lap(page, "Shift+P", _ACCEPTED))
                page.keyboard.press(".")
            page.goto("about:blank")
    yield "  Accept a proto-form", round(statistics.median(times)), round(max(times))


def reports() -> Iterator[Row]:
    yield "report.html", "CPU seconds", "megabytes", "ms to open"
    for title in LISTS:
        with _clustered(title) as store, new_page() as page:
            yield title, *report_costs(page, store)


def report_costs(page: Page, store: Path) -> tuple[float, float, int]:
    """What the report adds to a run that has its results."""
    results = analyse(Session(Store(store), "words"), RunRequest())
    started = time.process_time()
    text, file = render_report(results), store.with_suffix(".html")
    seconds = time.process_time() - started
    file.write_text(text, "utf-8")
    started = time.perf_counter()
    page.goto(f"{file.resolve().as_uri()}#sets")
    page.evaluate(_UNTIL, "tr.current")
    return seconds, file.stat().st_size / 1e6, round(_since(started))


def _measured(title: str) -> Iterator[Row]:
    with _clustered(title) as store, new_page() as page:
        yield f"{title}, milliseconds", "median", "slowest"
        yield from timed(page, store)


@contextmanager
def _clustered(title: str) -> Iterator[Path]:
    with scratch() as cog:
        cog("ingest", LISTS[title], "--name", "words", "--no-coding")
        cog("cluster", "words")
        yield cog.store


@contextmanager
def new_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell"),
            chromium_sandbox=os.geteuid() != 0,
        )
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(600_000)
        yield page


def timed(page: Page, store: Path, dataset: str = "words") -> Iterator[Row]:
    times, pauses = defaultdict(list), itertools.cycle(PAUSES_MS)

    def wait(what: str, selector: str) -> None:
        page.evaluate(_UNTIL, selector)
        times[f"From the command to {what}"].append(_since(started))

    for last in (False, False, True):
        started = time.perf_counter()
        with _workbench(store, dataset) as address:
            page.goto(address)
            wait("the first meaning", "tr.current")
            wait("the first likely sets", ".likely h3")
            if last:
                wait("the adapted model", ".likely:not(:has(.guess))")
                for _ in range(MEANINGS):
                    for action, milliseconds in _review(page, pauses):
                        times[action].append(milliseconds)
            page.goto("about:blank")
    yield from (
        (f"  {name}", round(statistics.median(own)), round(max(own))) for name, own in times.items()
    )


def _since(started: float) -> float:
    return 1000 * (time.perf_counter() - started)


@contextmanager
def _workbench(store: Path, dataset: str) -> Iterator[str]:
    line = [sys.executable, "-m", "cogsuite", "--db", str(store), "edit", dataset, "--no-browser"]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as own:
        try:
            yield own.stdout.readline().strip()
        finally:
            own.kill()


def _lap(page: Page, key: str, watched: tuple[str, object, str]) -> float:
    page.evaluate(_STOPWATCH, watched)
    page.keyboard.press(key)
    return page.evaluate("window.lap")


def _review(page: Page, pauses: Iterator[int]) -> Iterator[tuple[str, float]]:
    """Make each kind of edit in the largest set of the next meaning."""

    def lap(key: str, watched: tuple[str, object, str] = _DRAWN) -> float:
        page.wait_for_timeout(next(pauses))
        return _lap(page, key, watched)

    def dialog(key: str, text: str = "") -> float:
        page.keyboard.press(key)
        page.wait_for_selector("dialog input")
        for place, field in enumerate(text.split("\t")):
            if place:
                page.keyboard.press("Tab")
            page.keyboard.type(field)
        return lap("Enter")

    yield "Next meaning", lap(".")
    yield "Likely sets of the next word", lap("ArrowDown", _LIKELY)
    yield "Edit: shift a gap", lap("-")
    yield "Edit: split", lap("s")
    yield "Edit: undo", lap("u")
    yield "Edit: redo", lap("Shift+U")
    yield "Edit: move", dialog("m")
    yield "Edit: merge", dialog("g")
    yield "Edit: loan", lap("l")
    yield "Edit: note", dialog("n", "a")
    yield "Edit: form", dialog("e", "a\tp a t a")
    page.locator("tr.current .cell", has_text="t").click()
    yield "Edit: boundary", lap("+")
    yield "Edit: affix", lap("a")
    yield "Edit: proto-form", dialog("p", "pa")
    yield "Edit: remove", lap("Delete")
    yield "Edit: add", dialog("w", f"{page.inner_text('tr.current th')}\tmata")
    yield "Edit: rename the language", dialog("Shift+R", "a")
    yield "Edit: rename the meaning", dialog("r", " a")
    yield "Edit: confirm the set", lap("c")
    yield "Edit: confirm the meaning", lap("Shift+C")
    page.keyboard.press("/")
    yield "Search", lap("a", ("#results", _WITHIN, "#results li"))
    page.keyboard.press("Escape")


PARTS = workbench_polynesian, workbench_iecor, workbench_abvd, proto_forms, reports

if __name__ == "__main__":
    print_parts(*PARTS)
