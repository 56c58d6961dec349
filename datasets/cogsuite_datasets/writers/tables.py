"""A row for each word, as CSV or in a workbook."""

from pathlib import Path
from typing import Annotated

from cogsuite.plugin import Wordlist, export_marks
from cogsuite_datasets.readers.codes import exported_code
from cogsuite_datasets.writers.columns import (
    Column,
    booleans,
    cells_if_cut,
    details_of,
    filled,
    if_renumbered,
    morphemes_relabelled,
    notation_if_needed,
    relabelled,
    rows_of,
    write_rows,
    write_sheet,
    write_workbook,
)


def csv_table(
    words: Wordlist,
    path: Path,
    *,
    exact: Annotated[bool, "Put no space before a cell such as =sa. Not for spreadsheets."] = False,
) -> None:
    """A row for each word. For a spreadsheet, xlsx is the better choice."""
    (write_rows if exact else write_sheet)(path, rows_of(_columns(words)))


def xlsx(words: Wordlist, path: Path) -> None:
    """A workbook with a row for each word, in which every cell is text."""
    write_workbook(path, list(rows_of(_columns(words))))


def _columns(words: Wordlist) -> dict[str, Column]:
    always: dict[str, Column] = {
        "word_id": words.id.tolist(),
        "language": words.language_names.tolist(),
        "meaning": words.meaning_names.tolist(),
        "form": words.form.tolist(),
        "segments": words.segments.tolist(),
        "cognate_set": relabelled(words.cognate_set, _reads_back),
        "loan": booleans(words.loan),
    }
    optional = {
        "doubt": booleans(words.doubt) if words.doubt.any() else [],
        "morpheme_sets": morphemes_relabelled(words, _reads_back),
        "alignment": words.alignment.tolist(),
        "comment": words.comment.tolist(),
        "cell": cells_if_cut(words),
        "notation": notation_if_needed(words),
        **{heading.lower(): column for heading, column in details_of(words).items()},
        "set_label": if_renumbered(words.cognate_set.tolist(), always["cognate_set"]),
        "as_exported": export_marks(words),
    }
    return always | filled(optional)


def _reads_back(label: str) -> bool:
    """Whether a label is read back as itself. -4 would be read as a loan, and 0 as no set."""
    return exported_code(label).label == label
