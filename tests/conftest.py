import csv
import gc
import importlib.metadata
import io
import shutil
import sys
import types

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from cogsuite import Source, hookimpl, read_source, read_wordlist
from cogsuite.cli.main import COMMANDS, app
from cogsuite.methods.registry import registry
from cogsuite_datasets.catalogue import CATALOGUE, fetch
from cogsuite_store.store import Store
from tests.browsers import chromium, tabs, visit  # noqa: F401  Fixtures.
from tests.files import write_small_list
from tests.support import DATA, shared

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# As in the program itself.
gc.set_threshold(100_000)


class Cog:
    """Runs commands in this process, on one store."""

    def __init__(self, path):
        self.store = Store(path)

    def invoke(self, *arguments):
        line = ["--db", str(self.store.path), *map(str, arguments)]
        return CliRunner().invoke(app, line, catch_exceptions=False)

    def __call__(self, *arguments):
        result = self.invoke(*arguments)
        assert result.exit_code == 0, result.output
        return result

    def rows(self, *arguments):
        return list(csv.DictReader(io.StringIO(self(*arguments, "--format", "csv").stdout)))

    def sql(self, query):
        with self.store.reading() as connection:
            return connection.execute(query).fetchall()

    def error(self, *arguments):
        """The message of a command that must fail and leave the store as it was."""
        before = self.store.exists and self.store.path.read_bytes()
        result = self.invoke(*arguments)
        assert result.exit_code != 0, result.output
        assert (self.store.exists and self.store.path.read_bytes()) == before
        return result.stderr


@pytest.fixture
def cog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COG_DB", raising=False)
    monkeypatch.setenv("COG_DATA", str(DATA))
    return Cog(tmp_path / "cog.duckdb")


@pytest.fixture(scope="session")
def demo_store(tmp_path_factory):
    """Copying a store is much quicker than making one."""
    path = tmp_path_factory.mktemp("demo") / "cog.duckdb"
    Cog(path)("ingest", "demo")
    return path


@pytest.fixture
def cog_demo(cog, demo_store):
    shutil.copy(demo_store, cog.store.path)
    return cog


@pytest.fixture(scope="session")
def small_store(tmp_path_factory, demo):
    """A store to copy, with 80 words as the dataset `small`. Their file is beside it."""
    folder = tmp_path_factory.mktemp("small")
    Cog(folder / "cog.duckdb")("ingest", write_small_list(folder / "small.tsv", demo))
    return folder / "cog.duckdb"


@pytest.fixture
def cog_small(cog, small_store):
    shutil.copy(small_store, cog.store.path)
    shutil.copy(small_store.with_name("small.tsv"), ".")
    return cog


@pytest.fixture
def install_plugin():
    """`install_plugin(cog_learners={"name": function})` lasts for one test."""
    installed = []

    def install(package="third-party", tryfirst=False, **hooks):
        def implementation(methods):
            return hookimpl(tryfirst=tryfirst)(lambda: methods)

        plugin = types.ModuleType(package)
        vars(plugin).update({hook: implementation(methods) for hook, methods in hooks.items()})
        registry().add(plugin, package, "1.0")
        installed.append(plugin)

    yield install
    for plugin in installed:
        registry().remove(plugin)


def forget_plugins():
    """As a new process would. A command takes on the plugins' options when it is imported."""
    registry.cache_clear()
    for command in COMMANDS:
        sys.modules.pop(f"cogsuite.cli.{command}", None)


@pytest.fixture
def install_package(tmp_path, monkeypatch):
    """`install_package(name, source)` lays a package out as pip does, for one test."""
    site, modules = tmp_path / "site-packages", []
    site.mkdir()
    monkeypatch.syspath_prepend(site)

    def install(name, source):
        modules.append(module := name.replace("-", "_"))
        (site / f"{module}.py").write_text(source, "utf-8")
        (about := site / f"{module}-1.0.dist-info").mkdir()
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (about / "entry_points.txt").write_text(f"[cogsuite]\nplugin = {module}\n")
        importlib.invalidate_caches()
        importlib.metadata.MetadataPathFinder().invalidate_caches()
        forget_plugins()

    yield install
    forget_plugins()
    for module in modules:
        sys.modules.pop(module, None)


@pytest.fixture(scope="session")
def demo():
    return read_wordlist(fetch(CATALOGUE["demo"]))


@pytest.fixture(scope="session")
def dyen():
    return read_wordlist(shared("data/dyen/iedata-with-intro.txt"))


@pytest.fixture(scope="session")
def kessler():
    return read_wordlist(shared("data/kessler/comparanda.xml"))


@pytest.fixture(scope="session")
def kessler_ipa():
    source = Source(shared("data/kessler/comparanda.xml"))
    return read_source(source, options={"phonetic": True})[0].wordlist()
