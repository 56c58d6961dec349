"""Every command treats an edited dataset as it treats a source that already says the same."""

import shlex
from pathlib import Path

import pytest

from tests.conftest import Cog

HEADER = "ID,DOCULECT,CONCEPT,FORM,TOKENS,COGID,LOAN,DONOR,MORPHEME_ROLES,ANCESTOR"
ROOTS = ["pata", "tuki", "kapu", "pilu", "taku", "kuma", "pani", "tila", "kasi", "puna"]
CHANGES = {"A": ("", ""), "B": ("p", "f"), "C": ("pk", "fh"), "D": ("t", "s"), "P": ("", "")}

# Each edit, with the cells that a source would have instead. The word B0 is that of B for m0.
EDITS = {
    "B0 --to A1": {"B0": {"COGID": "2"}},
    "C2 D2 --apart": {"C2": {"COGID": "user-2"}, "D2": {"COGID": "user-2"}},
    "B3 --donor C": {"B3": {"LOAN": "true", "DONOR": "C"}},
    "D4 --segments 's a + k u'": {"D4": {"TOKENS": "s a + k u"}},
    "D4@2 --affix": {"D4": {"MORPHEME_ROLES": "root affix"}},
    "C5 --form humo": {"C5": {"FORM": "humo", "TOKENS": "h u m o"}},
    "B7 --remove": {"B7": None},
    "--rename-language A Z": {f"A{n}": {"DOCULECT": "Z"} for n in range(len(ROOTS))},
    "--ancestor P": {"P0": {"ANCESTOR": "true"}},
}
COMMANDS = [
    "align w",
    "correspondences w -l B -l D",
    "explain w D4 B",
    "rank w --measure nedit",
    "tree w",
    "network w",
    "similarity w",
    "related w --permutations 99",
    "predict w --method majority",
    "reconstruct w --method majority",
    "laws w --derive",
    "innovations w",
]


def write_source(changes):
    words = {}
    for n, root in enumerate(ROOTS):
        for language, sounds in CHANGES.items():
            form = root.translate(str.maketrans(*sounds))
            cells = f"{language}{n}", language, f"m{n}", form, " ".join(form), str(n + 1)
            words[cells[0]] = dict(zip(HEADER.split(","), [*cells, *[""] * 4], strict=True))
    for change in changes:
        words |= {word: cells and words[word] | cells for word, cells in change.items()}
    lines = (",".join(cells.values()) for cells in words.values() if cells)
    Path("w.csv").write_text("\n".join([HEADER, *lines]))


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("edits"))
        plain, edited, given = (Cog(folder / f"{name}.duckdb") for name in "abc")
        for cog, changes in ((plain, ()), (edited, ()), (given, EDITS.values())):
            write_source(changes)
            cog("ingest", "w.csv")
    for line in EDITS:
        edited("judge", "w", *shlex.split(line))
    return plain, edited, given


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_follows_the_edits(stores, line):
    plain, edited, given = (cog.rows(*line.split()) for cog in stores)
    assert edited == given != plain
