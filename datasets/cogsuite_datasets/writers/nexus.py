"""Binary cognate matrices in NEXUS (Maddison, Swofford and Maddison 1997)."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import numpy as np

from cogsuite.plugin import CognateSets, nexus_block, plain_names
from cogsuite_datasets.writers.binary import NO_MEANING, BinaryMatrix, binary_matrix, of_tips
from cogsuite_datasets.writers.names import taxon_names

Loans = Annotated[str, "What a loan counts as: missing, absent, unique or inherited."]
Ascertainment = Annotated[str, "Columns of zeros to add: none, once, or one per meaning."]
Variable = Annotated[bool, "Leave out the sets that no language lacks."]

_STANDARD = 'DATATYPE=STANDARD SYMBOLS="01"'


def nexus(
    sets: CognateSets,
    path: Path,
    *,
    loans: Loans = "missing",
    ascertainment: Ascertainment = "none",
    variable: Variable = False,
) -> None:
    """A binary matrix of cognate sets that MrBayes, IQ-TREE and SplitsTree all read."""
    sets = of_tips(sets)
    matrix = binary_matrix(sets, loans, ascertainment, variable)
    write_nexus(path, _data(sets, matrix, path, _STANDARD))


def mrbayes(sets: CognateSets, path: Path, *, loans: Loans = "missing") -> None:
    """The binary matrix with MrBayes's model for it, corrected for sets that no language has."""
    sets = of_tips(sets)
    matrix = binary_matrix(sets, loans, "none", variable=False)
    model = nexus_block("MRBAYES", ["lset coding=noabsencesites rates=gamma"])
    write_nexus(path, _data(sets, matrix, path, "DATATYPE=RESTRICTION"), model)


def beast(
    sets: CognateSets,
    path: Path,
    *,
    loans: Loans = "missing",
    ascertainment: Ascertainment = "meaning",
) -> None:
    """The binary matrix for BEAST, with a partition and an ascertainment column per meaning."""
    sets = of_tips(sets)
    matrix = binary_matrix(sets, loans, ascertainment, variable=False)
    names = plain_names(sets.wordlist.meanings)
    used, starts, sizes = np.unique(matrix.meaning, return_index=True, return_counts=True)
    spans = zip(used, starts, sizes, strict=True)
    charsets = [f"CHARSET {names[m]} = {start + 1}-{start + size}" for m, start, size in spans]
    # With one column for all meanings, the matrix must stay one partition.
    partitions = [] if NO_MEANING in used else nexus_block("ASSUMPTIONS", charsets)
    write_nexus(path, _data(sets, matrix, path, _STANDARD), partitions)


def write_nexus(path: Path, *blocks: Iterable[str]) -> None:
    with path.open("w", encoding="ascii", newline="") as file:
        file.write("#NEXUS\n")
        for lines in blocks:
            file.writelines(f"{line}\n" for line in lines)


def _data(sets: CognateSets, matrix: BinaryMatrix, path: Path, datatype: str) -> Iterator[str]:
    names = taxon_names(sets.wordlist.languages, path)
    width = max(map(len, names))
    size = f"DIMENSIONS NTAX={len(names)} NCHAR={len(matrix.labels)}"
    pairs = zip(names, matrix.cells, strict=True)
    rows = (f"{name:<{width}}  {_cells(row.tobytes().decode())}" for name, row in pairs)
    yield from nexus_block("DATA", [size, f"FORMAT {datatype} MISSING=? GAP=-"], rows)
    # MrBayes refuses CHARLABELS, so the characters are named in comments.
    yield ""
    yield from (f"[{n} {label}]" for n, label in enumerate(plain_names(matrix.labels), 1))


def _cells(row: str) -> str:
    """Break a long row with spaces, since MrBayes reads no token of 100,000 characters."""
    return " ".join(row[start : start + 90_000] for start in range(0, len(row), 90_000))
