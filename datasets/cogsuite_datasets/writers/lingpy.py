"""The tab-separated wordlists of LingPy and EDICTOR."""

from pathlib import Path

from cogsuite.plugin import Notation, Wordlist, export_marks
from cogsuite_datasets.writers.columns import (
    Column,
    cells_if_cut,
    details_of,
    filled,
    guarded,
    if_renumbered,
    is_number,
    morphemes_relabelled,
    notation_if_needed,
    relabelled,
    rows_of,
)


def lingpy(words: Wordlist, path: Path) -> None:
    """The TSV of LingPy and EDICTOR, in which words and sets are numbered."""
    ids, labels = relabelled(words.id, is_number), relabelled(words.cognate_set, is_number)
    parts = morphemes_relabelled(words, is_number)
    marks = list(zip(labels, words.loan.tolist(), strict=True))
    spoken = words.notation is Notation.IPA
    columns: dict[str, Column] = {
        "ID": ids,
        "COGSUITE_ID": if_renumbered(words.id.tolist(), ids),
        "DOCULECT": words.language_names.tolist(),
        "CONCEPT": words.meaning_names.tolist(),
        "VALUE": cells_if_cut(words),
        "FORM": words.form.tolist(),
        "IPA": [segments.replace(" ", "") for segments in words.segments] if spoken else [],
        "TOKENS": words.segments.tolist(),
        "NOTATION": notation_if_needed(words),
        "NOTE": words.comment.tolist(),
        "DOUBT": ["1" if doubt else None for doubt in words.doubt],
        # A loan is marked in one place only, so that one edit changes it.
        "LOAN": ["1" if loan and not label else None for label, loan in marks],
        **details_of(words),
        "SET_LABEL": if_renumbered(words.cognate_set.tolist(), labels),
        "MORPHEME_SET_LABELS": if_renumbered(words.morpheme_sets.tolist(), parts),
        "AS_EXPORTED": export_marks(words),
        "ALIGNMENT": words.alignment.tolist(),
        "COGIDS": parts,
        "COGID": [f"-{label}" if label and loan else label or "0" for label, loan in marks],
    }
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines("\t".join(map(_cell, row)) + "\n" for row in rows_of(filled(columns)))


def _cell(text: str | None) -> str:
    """Write a cell on one line.

    One that starts with a quotation mark is quoted, or it would lose it.
    """
    plain = " ".join((text or "").split())
    return '"' + plain.replace('"', '""') + '"' if plain.startswith('"') else guarded(plain)
