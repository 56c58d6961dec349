"""Two stores with the same small list: ours, and a colleague's."""

import shutil
from pathlib import Path

import pytest

from tests.cli.rounds.steps import WORDS
from tests.cli.test_judge_from import exported
from tests.conftest import Cog


@pytest.fixture
def mine(cog):
    Path("w.csv").write_text(WORDS, "utf-8")
    cog("ingest", "w.csv")
    exported(cog, "w")
    return cog


@pytest.fixture
def theirs(mine, tmp_path):
    shutil.copy(mine.store.path, tmp_path / "theirs.duckdb")
    return Cog(tmp_path / "theirs.duckdb")
