"""LingPy's .msa files, as in the Benchmark Database of Phonetic Alignments."""

import re
from dataclasses import replace
from pathlib import Path

from cogsuite.plugin import GAP, Notation, Reading, Source, Word, tidy
from cogsuite_datasets.readers.cells import unaligned

_ANNOTATIONS = {"LOCAL", "SWAPS", "CROSSED", "MERGE", "COMPLEX", "CONSENSUS", "COLUMNID", "IGNORE"}


def msa(source: Source) -> Reading | None:
    """An .msa file, which holds one aligned cognate set, or a folder of them."""
    paths = source.path.iterdir() if source.path.is_dir() else [source.path]
    files = sorted((path for path in paths if path.suffix.lower() == ".msa"), key=_by_number)
    if not files:
        return None
    words, annotations, missing = [], 0, 0
    for path in files:
        for row in _words(replace(source, path=path)):
            if row.language in _ANNOTATIONS:
                annotations += 1
            elif row.form:
                words.append(row)
            else:
                missing += 1
    skipped = {"rows of annotation, such as LOCAL and SWAPS": annotations} if annotations else {}
    return Reading(words, Notation.IPA, missing=missing, skipped=skipped)


def _by_number(path: Path) -> str:
    """Sorts set_2 before set_10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name)


def _words(source: Source) -> list[Word]:
    """Two title lines, the second naming the meaning; then a language and its cells to a line."""
    lines = [
        (number, line.strip())
        for number, line in enumerate(source.text.splitlines(), 1)
        if line.strip() and not line.startswith(("#", "@"))
    ]
    if len(lines) < 3 or "\t" in lines[1][1]:
        raise source.error("an .msa file needs two title lines, and then a row for each word.")
    meaning, words, width = re.sub(r'^"([^"]+)"$', r"\1", tidy(lines[1][1])), [], 0
    has_ids = all(re.match(r"\d+\t([^\t]{2,}|[A-Z])\t", line) for _, line in lines[2:])
    for number, line in lines[2:]:
        name, _, row = (line.partition("\t")[2] if has_ids else line).partition("\t")
        language, cells = tidy(name).rstrip(". "), tidy(row).split()
        width = width or len(cells)
        if language not in _ANNOTATIONS and not (language and cells and len(cells) == width):
            raise source.error(
                "every row needs a language, a tab, and as many cells as the first row. "
                f'Write a gap as "{GAP}".',
                number,
            )
        segments = unaligned(alignment := " ".join(cells))
        word = Word(language, meaning, segments.replace(" ", ""), segments=segments)
        words.append(word._replace(cognate_set=source.path.stem, alignment=alignment))
    return words
