from pathlib import Path

import pytest


@pytest.fixture
def uncoded(cog, demo):
    rows = ["\t".join((*word[:3], word.segments)) for word in demo.words()]
    Path("plain.tsv").write_text("\n".join(["DOCULECT\tCONCEPT\tFORM\tTOKENS", *rows]), "utf-8")
    cog("ingest", "plain.tsv")
    return cog
