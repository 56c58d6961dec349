"""CLDF wordlists (Forkel et al. 2018)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cogsuite.plugin import Language, Meaning, Metadata, Reading, Source, Word, tidy
from cogsuite_datasets.readers import options
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import Cutter, either, items_in, tidied, unaligned
from cogsuite_datasets.readers.cldf import details
from cogsuite_datasets.readers.cldf.cognates import Coded, Cognates, cognates_of, slices_in
from cogsuite_datasets.readers.cldf.datasets import load_dataset
from cogsuite_datasets.readers.cldf.loans import loans_of, parallel_events
from cogsuite_datasets.readers.cldf.tables import Dataset, Table
from cogsuite_datasets.readers.code_columns import Conventions
from cogsuite_datasets.readers.details import BESIDE_FORMS, metadata_of
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.headings import Role, roles_in
from cogsuite_datasets.readers.words import read_entries

_HEADINGS = {
    Role.PARTIAL: "Partial_Cognacy",
    Role.DOUBT: "Doubt",
    Role.ALIGNMENT: "Alignment",
    Role.NOTATION: "Notation",
    Role.EXPORTED: "As_Exported",
    Role.COMMENT: "Comment",
}


class Contents(NamedTuple):
    """A dataset's words, with each one's row in the table of forms, and their cognates."""

    reading: Reading
    rows: list[int]
    cognates: Cognates


def cldf(
    source: Source,
    *,
    language_column: options.LanguageColumn = None,
    meaning_column: options.MeaningColumn = None,
    missing: options.Missing = None,
    not_missing: options.NotMissing = None,
) -> Reading | None:
    """A CLDF wordlist: its folder, zipped or not, its metadata file, or its table of forms."""
    if not (loaded := load_dataset(source)):
        return None
    dataset, account = loaded
    dataset.marks = items_in(missing), items_in(not_missing)
    reading = contents_of(dataset, account, language_column, meaning_column).reading
    return replace(reading, metadata=replace(reading.metadata, archives=(dataset.packed(),)))


def contents_of(
    dataset: Dataset,
    account: Account,
    language_column: str | None = None,
    meaning_column: str | None = None,
) -> Contents:
    """Read the words of a dataset that is in memory. Each form gives one at most."""
    forms = dataset.table("FormTable")
    ids = tidied(either(forms.get("Cogsuite_ID"), forms.get("ID")))
    if "" in ids:
        raise forms.error("this form has no ID. Give it one.", ids.index(""))
    languages = details.names_of_forms(dataset, "Language_ID", language_column)
    meanings = details.names_of_forms(dataset, "Parameter_ID", meaning_column)
    named = {Role.ID: ids, Role.LANGUAGE: languages, Role.MEANING: meanings}
    marks, lookalikes = map(frozenset, dataset.marks)
    cutter = Cutter(marks=marks, words=lookalikes)
    reading = read_entries(_entries(dataset, named, account), cutter, account)
    places = {own: row for row, own in enumerate(ids)}
    rows = [places[word.id or ""] for word in reading.words]
    cognates = cognates_of(dataset, _segments(dataset, reading, rows), account)
    loans = loans_of(dataset, languages)
    if parallel_events(dataset):
        account.note("The words of the parallel loan events in loans.csv are read as loans.")
    words, labels = list(reading.words), forms.get("Word_Cognateset_ID")
    roles = forms.get("Morpheme_Roles")
    for place, row in enumerate(rows):
        word = _coded(words[place], cognates.coded.get(row, Coded()), labels[row], roles[row])
        words[place] = word._replace(**loans[row]._asdict()) if row in loans else word
    reading = _with_details(replace(reading, words=words), dataset, rows, cognates, account)
    told = account.reading([], None)
    return Contents(replace(reading, notes=told.notes, skipped=told.skipped), rows, cognates)


def _entries(dataset: Dataset, named: dict[Role, Sequence[str]], account: Account) -> Entries:
    """Gather the forms' columns. Their own classes count only if there is no table of cognates."""
    forms, cognates = dataset.table("FormTable"), dataset.find("CognateTable")
    columns = named | {
        role: forms.get(name) for role, name in _HEADINGS.items() if forms.find(name)
    }
    columns |= {
        Role.FORM: forms.require("Form"),
        Role.VALUE: either(forms.get("Value"), forms.get("Form")),
        Role.SEGMENTS: _given_segments(forms, cognates),
    }
    judged = bool(cognates) or (cognates is not None and Role.EXPORTED in columns)
    if not judged and (place := roles_in(list(forms.cells)).get(Role.COGNATE)) is not None:
        columns[Role.COGNATE] = list(forms.cells.values())[place]
    if Role.EXPORTED in columns:
        columns |= _without_placeholders(columns)
    return Entries(*_with_names(columns, forms, account), Conventions(literal=judged), clean=True)


def _given_segments(forms: Table, cognates: Table | None) -> Sequence[str]:
    """Return each form's segments, from its alignment if it has none and that covers all of it."""
    given = either(forms.get("Segments"), forms.get("Phonemic_Segments"))
    if not cognates or all(given) or any(slices_in(cognates)):
        return given
    rows = dict(zip(cognates.get("Form_ID")[::-1], cognates.get("Alignment")[::-1], strict=True))
    return either(given, [unaligned(rows.get(own, "")) for own in forms.get("ID")])


def _without_placeholders(columns: dict[Role, Sequence[str]]) -> dict[Role, Sequence[str]]:
    """Blank the source's marks for missing words, which an export of ours keeps as they were."""
    lacks = Cutter().lacks_word
    rows = zip(columns[Role.EXPORTED], columns[Role.FORM], columns[Role.SEGMENTS], strict=True)
    empty = [not mark and lacks(form) and (own == "NA" or lacks(own)) for mark, form, own in rows]
    return {
        role: ["" if gone else cell for gone, cell in zip(empty, columns[role], strict=True)]
        for role in (Role.FORM, Role.VALUE, Role.SEGMENTS)
    }


def _with_names(
    columns: dict[Role, Sequence[str]], forms: Table, account: Account
) -> tuple[dict[Role, Sequence[str]], list[int]]:
    """Leave out the forms without a language or a meaning, which CLDF allows and we do not."""
    named = list(map(all, zip(columns[Role.LANGUAGE], columns[Role.MEANING], strict=True)))
    if all(named):
        return columns, forms.lines
    for line in (line for line, both in zip(forms.lines, named, strict=True) if not both):
        account.skip("forms with no language or no meaning", line)
    kept = [row for row, both in enumerate(named) if both]
    cells: dict[Role, Sequence[str]] = {r: [c[row] for row in kept] for r, c in columns.items()}
    return cells, [forms.lines[row] for row in kept]


def _segments(dataset: Dataset, reading: Reading, rows: list[int]) -> list[str]:
    """Return the segments that each form's slices refer to, cutting the form if it has none."""
    found: Sequence[str] = [word.segments or word.form for word in reading.words]
    cognates = dataset.find("CognateTable")
    sliced = cognates and any(slices_in(cognates))
    if sliced and found:
        cut = reading.wordlist().segments
        found = [word.segments or own for word, own in zip(reading.words, cut, strict=True)]
    segments = [""] * len(dataset.table("FormTable"))
    for row, own in zip(rows, found, strict=True):
        segments[row] = own.replace(" - ", " + ")
    return segments


def _coded(word: Word, coded: Coded, label: str, roles: str) -> Word:
    """Give a word its coding.

    `label` is its own set, where the cognates judge only its morphemes.
    """
    return word._replace(
        cognate_set=label or coded.label or word.cognate_set,
        morpheme_sets=coded.morpheme_sets or word.morpheme_sets,
        alignment=coded.alignment or word.alignment,
        doubt=coded.doubt or word.doubt,
        segments=coded.segments or word.segments,
        morpheme_roles=(roles and tidy(roles)) or None,
    )


def _with_details(
    reading: Reading, dataset: Dataset, rows: list[int], cognates: Cognates, account: Account
) -> Reading:
    """Add what is said of the languages, meanings and sets that have words."""
    forms = dataset.table("FormTable")
    languages, meanings = dict[str, Language](), dict[str, Meaning]()
    for place, reference in enumerate(("Language_ID", "Parameter_ID")):
        if not (link := dataset.link(forms, reference)):
            continue
        ids = forms.get(reference)
        used = {ids[row]: word[:2][place] for row, word in zip(rows, reading.words, strict=True)}
        names = {row: used[own] for row, own in enumerate(details.keys_of(link)) if own in used}
        if reference == "Language_ID":
            found = enumerate(details.languages_in(link.target, account))
            languages = {names[row]: each for row, each in found if row in names}
            reading = replace(reading, aliases=details.aliases_in(link.target, names))
        else:
            known = enumerate(details.meanings_in(link.target))
            meanings = {names[row]: each for row, each in known if row in names}
    metadata = Metadata(
        {name: each for name, each in languages.items() if each != Language()},
        {name: each for name, each in meanings.items() if each != Meaning()},
        {},
        *details.credits_in(dataset).values(),  # type: ignore[arg-type]
    )
    of_sets = _details_of_sets(reading.words, dataset, rows, cognates, account)
    return replace(reading, metadata=metadata.merged(of_sets))


def _details_of_sets(
    words: Sequence[Word], dataset: Dataset, rows: list[int], cognates: Cognates, account: Account
) -> Metadata:
    """The table of sets speaks of those that have rows among the cognates, and forms of others."""
    forms, given = dataset.table("FormTable"), details.sets_in(dataset)
    said = {label: given[own] for label, own in cognates.ids.items() if own in given}
    sliced = {label for own in cognates.coded.values() for label in own.morpheme_sets.split()}
    whole = {word.cognate_set for word in words} - set(forms.get("Word_Cognateset_ID"))
    tabled = Metadata(
        sets={label: own for label, own in said.items() if label in whole or label not in sliced},
        morpheme_sets={label: own for label, own in said.items() if label in sliced},
    )
    beside = {role: forms.get(name) for role, name in BESIDE_FORMS.items() if forms.find(name)}
    cells = {role: [column[row] for row in rows] for role, column in beside.items()}
    lines = [forms.lines[row] for row in rows]
    return metadata_of(words, cells, lines, account, exported=True).merged(tabled)
