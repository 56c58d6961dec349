"""An etymological dictionary as a document. Jinja escapes all of the users' text in it."""

from collections import Counter
from importlib.metadata import version
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Annotated, NamedTuple

from cogsuite.plugin import (
    CogError,
    Dictionary,
    Entry,
    LawRow,
    counted,
    features_of,
    innovation_rows,
    law_rows,
    spelled_out,
)
from cogsuite_datasets.writers.columns import write_sheet


class _Citation(NamedTuple):
    """Languages that have the same form in an entry. `expected` is what the laws give instead."""

    languages: str
    form: str
    meaning: str
    expected: str
    donor: str | None


def dictionary(
    content: Dictionary,
    path: Path,
    *,
    examples: Annotated[int, "How many examples and exceptions to cite for each law."] = 3,
) -> None:
    """An etymological dictionary with its sound laws, as one page that prints as an appendix."""
    import jinja2

    if examples < 0:
        raise CogError("the number of examples must be 0 or more.")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["counted"] = counted
    template = files(__package__).joinpath("dictionary.html").read_text("utf-8")
    words, entries = content.words, content.entries
    shared = (each for each in content.innovations if each.status == "innovation")
    index = sorted(
        ((meaning, number) for number, entry in enumerate(entries) for meaning in entry.meanings),
        key=lambda pair: (pair[0].casefold(), pair),
    )
    page = environment.from_string(template).render(
        content=content,
        title=words.metadata.title or words.name,
        makers=Counter(entry.etymon.made_by for entry in entries),
        inventory=_inventory(content),
        laws=[(each, list(law_rows([each], words, examples, True))) for each in content.histories],
        branches=[
            (branch, list(rows))
            for branch, rows in groupby(innovation_rows(shared, words), lambda row: row.branch)
        ],
        entries=[
            (each, *(_cited(content, each, loan) for loan in (False, True))) for each in entries
        ],
        index=[(meaning, [n for _, n in own]) for meaning, own in groupby(index, lambda p: p[0])],
        version=version("cogsuite"),
    )
    path.write_bytes(page.encode())


def law_table(content: Dictionary, path: Path) -> None:
    """The sound laws as a table, with a row for each change."""
    write_sheet(path, [LawRow._fields, *law_rows(content.histories, content.words)])


def _inventory(content: Dictionary) -> dict[str, list[tuple[str, int]]]:
    """The proto-language's sounds with their counts, under the name of each kind.

    A form that the machine took from one language alone is no evidence of them.
    """
    words, notation = content.words, content.words.notation
    oldest = (
        entry.etymon
        for entry in content.entries
        if not entry.etymon.language
        and (
            entry.etymon.made_by != "machine"
            or len({words.language[row] for row in entry.words if not words.loan[row]}) > 1
        )
    )
    counts = Counter(sound for each in oldest for sound in each.segments.split()).most_common()
    return {
        f"{kind.title()}s": own
        for kind in ("consonant", "vowel", "tone")
        if (own := [each for each in counts if kind in features_of(each[0], notation)])
    }


def _cited(content: Dictionary, entry: Entry, loans: bool) -> list[_Citation]:
    words = content.words
    alike: dict[tuple[str, str, str, str | None], list[str]] = {}
    for row in (row for row in entry.words if words.loan[row] == loans):
        derivation, meaning = content.derivations.get(row), words.meaning_names[row]
        expected = spelled_out(derivation.derived) if derivation and not derivation.regular else ""
        key = words.form[row], meaning * (meaning != entry.meanings[0]), expected, words.donor[row]
        alike.setdefault(key, []).append(words.language_names[row])
    return [_Citation(", ".join(dict.fromkeys(names)), *key) for key, names in alike.items()]
