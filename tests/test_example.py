"""The package in examples/learner-plugin, and the tutorial that builds it."""

import pytest

from cogsuite.conformance import check, methods_of
from tests.support import FIVE, ROOT, SIX, selecting, shared

EXAMPLE = ROOT / "examples/learner-plugin"
SOURCE = (EXAMPLE / "cogsuite_example.py").read_text("utf-8")


@pytest.fixture(autouse=True)
def example(install_package):
    install_package("cogsuite-example", SOURCE)


def test_it_is_short_and_conforms():
    assert len(SOURCE.splitlines()) < 60
    (method,) = methods_of("cogsuite-example")
    check(method)


def test_the_tutorial_shows_its_files_as_they_are():
    tutorial = (ROOT / "docs/plugins.md").read_text("utf-8")
    for name in ("cogsuite_example.py", "pyproject.toml", "tests/test_example.py"):
        assert (EXAMPLE / name).read_text("utf-8") in tutorial


def test_it_beats_edit_distance_on_kessler_and_its_matrix_outlives_it(
    cog, install_package, monkeypatch
):
    shared("data")
    cog("ingest", "dyen")
    cog("ingest", "kessler")
    cog("learn", "dyen", "--name", "mine", "--learner", "example", *selecting(SIX))
    monkeypatch.setenv("COG_DISABLE_PLUGINS", "cogsuite-example, other")
    install_package("other", "")
    assert "example" not in cog("plugins").stdout.split()
    rows = cog.rows("evaluate", "kessler", "--model", "mine", *selecting(FIVE))
    (mean,) = (row["average_precision"] for row in rows if "mean" in row.values())
    # The thesis gives .584 for edit distance, and .711 for its PMI matrix.
    assert float(mean) > 0.711
