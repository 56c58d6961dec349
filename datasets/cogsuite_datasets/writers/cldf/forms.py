"""Bring a CLDF dataset's forms, languages and parameters into line with a wordlist."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cogsuite.plugin import Notation, Word, Wordlist, export_marks
from cogsuite_datasets.readers.cldf.details import keys_of, names_in
from cogsuite_datasets.readers.cldf.slices import Counting
from cogsuite_datasets.readers.cldf.tables import Dataset, Link, Table, unused
from cogsuite_datasets.readers.cldf.terms import REFERENCES
from cogsuite_datasets.readers.cldf.wordlist import Contents
from cogsuite_datasets.writers.cldf.details import identifier, write_details
from cogsuite_datasets.writers.cldf.keys import IDENTIFIER, prune
from cogsuite_datasets.writers.columns import renumbered

_COLUMNS = {
    "Form": "form",
    "Segments": "segments",
    "Comment": "comment",
    "Morpheme_Roles": "morpheme_roles",
}


@dataclass(frozen=True)
class Before:
    """What the source dataset says: its `words` and their `rows`, by id, and its sets' ids."""

    words: Mapping[str | None, Word] = field(default_factory=dict)
    rows: Mapping[str | None, int] = field(default_factory=dict)
    set_ids: Mapping[str, str] = field(default_factory=dict)
    counting: Counting = field(default_factory=Counting)

    @classmethod
    def of(cls, contents: Contents, notation: Notation) -> "Before":
        words = Wordlist.of(contents.reading.words, notation).words()
        ids = [word.id for word in words]
        by_id, rows = dict(zip(ids, words, strict=True)), dict(zip(ids, contents.rows, strict=True))
        return cls(by_id, rows, contents.cognates.ids, contents.cognates.counting)

    def changed(self, word: Word, name: str) -> bool:
        """Whether a field of the word is not as in the source."""
        return bool(getattr(word, name) != getattr(self.words.get(word.id), name, None))


def write_forms(dataset: Dataset, wordlist: Wordlist, before: Before) -> list[int]:
    """Write the words with their languages and meanings, and return each word's row."""
    forms, words = dataset.table("FormTable"), wordlist.words()
    ids = _add_rows(forms, words, before)
    rows = _rows(forms, ids)
    links = {}
    for reference, names in (
        ("Language_ID", wordlist.language_names.tolist()),
        ("Parameter_ID", wordlist.meaning_names.tolist()),
    ):
        links[reference] = _refer(dataset, reference, dict(zip(rows, names, strict=True)), before)
    prune(dataset, forms, sorted(set(before.rows.values()) - set(rows)))
    for reference, (link, keys, unwanted) in links.items():
        if reference == "Language_ID" and wordlist.left_out:
            unwanted = set(keys_of(link)) - set(keys.values())
        prune(dataset, link.target, [r for r, key in enumerate(keys_of(link)) if key in unwanted])
        write_details(link, keys, wordlist.metadata, reference)
    rows = _rows(forms, ids)
    _write_cells(forms, dict(zip(rows, words, strict=True)), before)
    if wordlist.notation is not Notation.IPA or forms.find("Notation"):
        forms.put("Notation", dict.fromkeys(rows, wordlist.notation.value))
    forms.put("As_Exported", dict(zip(rows, export_marks(wordlist), strict=True)))
    return rows


def _rows(forms: Table, ids: Sequence[str]) -> list[int]:
    places = {own: row for row, own in enumerate(forms.get("ID"))}
    return [places[own] for own in ids]


def _add_rows(forms: Table, words: Sequence[Word], before: Before) -> list[str]:
    """Give each new word a row, and return the ID of every word's."""
    known, taken = forms.get("ID"), set(forms.get("ID"))
    new = [word.id for word in words if word.id not in before.rows]
    fitting = renumbered(new, IDENTIFIER.fullmatch)
    ids = {own: unused(fitting[own], taken) for own in filter(None, new)}
    rows = dict(zip(forms.add(len(ids)), ids, strict=True))
    forms.put("ID", {row: ids[own] for row, own in rows.items()})
    forms.put("Cogsuite_ID", {row: own for row, own in rows.items() if ids[own] != own})
    return [ids.get(word.id or "") or known[before.rows[word.id]] for word in words]


def _refer(
    dataset: Dataset, reference: str, names: Mapping[int, str], before: Before
) -> tuple[Link, dict[str, str], set[str]]:
    """Point each form to its language or meaning, given its name by the form's row.

    Returns the link, each name's key, and the keys that have lost all their words.
    """
    forms = dataset.table("FormTable")
    forms.column(reference)
    old = forms.get(reference)
    if not dataset.link(forms, reference):
        table = dataset.table(REFERENCES[reference])
        implied = list(dict.fromkeys(filter(None, old)))
        table.put("ID", dict(zip(table.add(len(implied)), implied, strict=True)))
    link = dataset.link(forms, reference)
    assert link
    wanted = dict.fromkeys(names.values())
    keys = {n: key for n, key in zip(names_in(link), keys_of(link), strict=True) if n in wanted}
    # One that was renamed is known by its words, and keeps its row.
    for (name, key), _ in Counter((name, old[row]) for row, name in names.items()).most_common():
        if key and name not in keys and key not in keys.values():
            keys[name] = key
    taken = set(keys_of(link)) | set(link.target.get("ID"))
    new = {name: unused(identifier(name), taken) for name in wanted if name not in keys}
    for row, key in zip(link.target.add(len(new)), new.values(), strict=True):
        link.target.cells[link.key][row] = link.target.cells[link.target.column("ID")][row] = key
    keys |= new
    forms.put(reference, {row: keys[name] for row, name in names.items() if keys[name] != old[row]})
    if new:
        link.target.columns[link.key]["datatype"] = "string"
    return link, keys, {old[row] for row in before.rows.values()} - set(keys.values())


def _write_cells(forms: Table, words: Mapping[int, Word], before: Before) -> None:
    new = {row: word for row, word in words.items() if word.id not in before.words}
    if forms.find("Value") or any(word.cell not in (None, word.form) for word in new.values()):
        forms.put("Value", {row: word.cell or word.form for row, word in new.items()})
    for heading, name in _COLUMNS.items():
        lacking = heading == "Segments" and not any(forms.get(heading))
        cells = {
            r: getattr(w, name) for r, w in words.items() if lacking or before.changed(w, name)
        }
        forms.put(heading, cells)
    # Without segments of its own, an edited form would be cut anew.
    forms.put("Segments", {r: w.segments for r, w in words.items() if before.changed(w, "form")})
