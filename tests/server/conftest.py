import shutil

import pytest

from tests.browsers import served, until
from tests.conftest import Cog


@pytest.fixture(scope="session")
def small_run(tmp_path_factory, small_store):
    """The store of `small` after a run, with its `report`. Neither may be changed."""
    folder = tmp_path_factory.mktemp("run")
    cog = Cog(shutil.copy(small_store, folder.with_suffix(".duckdb")))
    cog("run", "small", "--out", folder, "--bootstrap", 0)
    cog.report = folder / "report.html"
    return cog


@pytest.fixture(scope="session")
def clustered_store(tmp_path_factory, small_store):
    """Or each workbench would cluster the list, to say where the machine and the source differ."""
    cog = Cog(shutil.copy(small_store, tmp_path_factory.mktemp("clustered") / "cog.duckdb"))
    cog("cluster", "small")
    return cog.store.path


@pytest.fixture
def server(cog_small, clustered_store):
    """On the coded dataset `small`: twenty meanings in English, German, Dutch and Italian."""
    shutil.copy(clustered_store, cog_small.store.path)
    with served(cog_small.store, "small") as running:
        yield running


class Tab:
    """A page of the workbench, used as a person would."""

    def __init__(self, page):
        self.page = page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        until(self.page, "dialog[open]")
        first, *others = text.split("\t")
        self.page.keyboard.type(first)
        for field in others:
            self.press("Tab")
            self.page.keyboard.type(field)

    def said(self, text):
        """Wait for an edit to be acknowledged in these words, and drawn."""
        until(self.page, "#message", text)
        until(self.page, "body:not(:has(dialog)) main:not([aria-busy])")


@pytest.fixture
def at(server, visit):
    """`at(word)` opens a tab with the cursor on the word with that id."""
    return lambda word: Tab(visit(f"{server.address}#sets?word={word}"))


@pytest.fixture
def stored(cog_small):
    """`stored(column, *ids)` has those words' values, as the store has them."""

    def stored(column, *ids):
        values = dict(cog_small.sql(f"SELECT word_id, {column}::TEXT FROM analysis"))
        return [values.get(str(word)) for word in ids]

    return stored
