"""A kill in the middle of a block, which timed kills hit too rarely to test."""

import shutil
from pathlib import Path

import duckdb
import pytest

from cogsuite_store.store import Store
from tests.store.processes import finish, limit_files_to, needs_fork, run_together, start, state_of

pytestmark = needs_fork

HEADERS, BLOCK, PAGE = 12_288, 262_144, 4_096
JUDGE = "judge small 13 --apart"


def overwrite(path, start, content):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(content)


def store_files():
    return {file.name: file.read_bytes() for file in Path().glob("*cog.duckdb*")}


@pytest.fixture
def finished(cog_small, tmp_path):
    """A copy of the store, in which the correction went through."""
    copy = Store(shutil.copy(cog_small.store.path, tmp_path / "finished.duckdb"))
    assert finish(start(copy, JUDGE))[0] == 0
    return copy


@pytest.fixture
def interrupted(cog_small, finished):
    """The correction has reached the log, but no block."""
    assert finish(start(cog_small.store, JUDGE, limit_files_to, HEADERS))[0] == 0
    return cog_small


@pytest.fixture
def torn(interrupted, finished):
    """Of each block, only the first page was written."""
    path, new = interrupted.store.path, finished.path.read_bytes()
    for start_of_block in range(HEADERS, len(new), BLOCK):
        overwrite(path, start_of_block, new[start_of_block : start_of_block + PAGE])
    with pytest.raises(duckdb.Error, match="Corrupt"):
        duckdb.connect(path, read_only=True)
    return interrupted


def test_a_reader_mends_the_store_also_for_plain_duckdb(torn, finished):
    assert state_of(torn.store) == state_of(finished)
    with duckdb.connect(torn.store.path, read_only=True) as connection:
        assert connection.execute("SELECT count(*) FROM corrections").fetchall() == [(1,)]


def test_so_do_commands_that_start_together(torn):
    run_together(torn.store, ["judge small 14 --loan", "judge small 15 --loan", "list", "list"])
    assert len(torn.sql("FROM corrections")) == 3
    assert list(store_files()) == ["cog.duckdb"]


def test_a_store_that_cannot_be_mended_yet_says_why(torn, finished):
    status, output = finish(start(torn.store, "list", limit_files_to, HEADERS))
    assert status == 1
    assert "cannot be mended here. Check the free space" in output
    assert state_of(torn.store) == state_of(finished)


def test_a_write_that_gives_up_rewrites_no_block(interrupted):
    before = interrupted.store.path.read_bytes()
    with pytest.raises(ZeroDivisionError), interrupted.store.writing():
        1 / 0  # noqa: B018
    assert interrupted.store.path.read_bytes() == before


def test_a_backup_put_in_its_place_is_not_changed(torn, demo_store):
    Path("cog.duckdb.wal").unlink()
    shutil.copy(demo_store, torn.store.path)
    torn("list")
    assert store_files() == {"cog.duckdb": demo_store.read_bytes()}


def test_damaged_words_are_not_passed_as_whole(interrupted, finished):
    with finished.reading() as connection:
        sql = "SELECT max(block_id) FROM pragma_storage_info('cog_private.words')"
        [(block,)] = connection.execute(sql).fetchall()
    overwrite(interrupted.store.path, HEADERS + block * BLOCK + 100, b"damage")
    assert "is damaged" in interrupted.error("rank", "small", "--measure", "nedit")


def test_nor_is_damage_that_no_crash_explains(cog_small):
    for start_of_block in range(HEADERS, cog_small.store.path.stat().st_size, BLOCK):
        overwrite(cog_small.store.path, start_of_block + 100, b"damage")
    before = store_files()
    for line in (["list"], ["ingest", "demo"]):
        assert "is damaged" in cog_small.error(*line)
    assert store_files() == before
