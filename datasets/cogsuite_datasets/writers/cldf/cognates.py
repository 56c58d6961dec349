"""Bring a CLDF dataset's cognates into line with a wordlist."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cogsuite.plugin import NO_SET, Word, Wordlist, split_morphemes
from cogsuite_datasets.readers.cldf.cognates import slice_column, slices_in, word_label
from cogsuite_datasets.readers.cldf.slices import Counting
from cogsuite_datasets.readers.cldf.tables import Dataset, Table, unused
from cogsuite_datasets.writers.cldf.forms import Before
from cogsuite_datasets.writers.cldf.sets import set_aside, set_ids, write_other_details, write_sets

# What Lexibank's columns for the method say of a judgement or alignment that is not the source's.
_METHOD = "cogsuite"


class _Member(NamedTuple):
    label: str
    slice: str
    alignment: str


@dataclass
class _Changes:
    """What becomes of the rows of cognates, and of which rows of the forms that holds.

    A `kept` row has its word, its membership and its form's row. The forms that are
    `judged_whole` keep a row for the whole word beside those for their morphemes.
    """

    kept: dict[int, tuple[Word, _Member, int]] = field(default_factory=dict)
    added: list[tuple[str, Word, _Member]] = field(default_factory=list)
    overruled: list[int] = field(default_factory=list)
    recoded: set[int] = field(default_factory=set)
    resliced: set[int] = field(default_factory=set)
    judged_whole: set[int] = field(default_factory=set)


def write_cognates(dataset: Dataset, wordlist: Wordlist, rows: list[int], before: Before) -> None:
    """Make the dataset's cognates say what the wordlist does. `rows` has each word's form."""
    words = dict(zip(rows, wordlist.words(), strict=True))
    judged = words
    if _keeps_morphemes_beside_forms(dataset):
        judged = {row: word._replace(morpheme_sets=None) for row, word in words.items()}
    members = {row: list(_members(word, before.counting)) for row, word in judged.items()}
    labels = list(dict.fromkeys(each.label for own in members.values() for each in own))
    changes, said = _Changes(), wordlist.metadata
    sliced = {each.label for own in members.values() for each in own if each.slice}
    kinds = ((label, said.morpheme_sets if label in sliced else said.sets) for label in labels)
    tabled = {label: details[label] for label, details in kinds if label in details}
    if labels or any(word.cognate_set for word in before.words.values()):
        continued = _continued(list(words.values()), before)
        ids = set_ids(dataset, labels, {label: before.set_ids[label] for label in continued})
        changes = _changes(dataset, words, members, ids, before)
        table = dataset.table("CognateTable")
        _update(table, changes, before)
        _add(table, changes.added, ids)
        set_aside(dataset, sorted(changes.overruled))
        clear = bool(said.sets or said.morpheme_sets)
        write_sets(dataset, {label: ids[label] for label in labels}, tabled, clear)
    _write_beside_forms(dataset.table("FormTable"), words, members, changes, before)
    write_other_details(dataset.table("FormTable"), wordlist, rows, tabled, sliced)


def _keeps_morphemes_beside_forms(dataset: Dataset) -> bool:
    """Whether the source codes morphemes in its table of forms, apart from its sets of words."""
    table = dataset.find("CognateTable")
    partial = any(dataset.table("FormTable").get("Partial_Cognacy"))
    return bool(table and partial and not any(slices_in(table)))


def _labels(word: Word) -> list[str]:
    """The sets that the word has rows for."""
    if _is_sliced(word):
        return [label for label in (word.morpheme_sets or "").split() if label != NO_SET]
    return [word.cognate_set] if word.cognate_set else []


def _is_sliced(word: Word) -> bool:
    """Whether a word's morpheme sets match its morphemes, and so can be written as slices."""
    labels = word.morpheme_sets
    return bool(labels and len(labels.split()) == len(split_morphemes(word.segments or "")))


def _members(word: Word, counting: Counting) -> Iterator[_Member]:
    if not _is_sliced(word):
        yield from (_Member(label, "", word.alignment or "") for label in _labels(word))
        return
    labels, aligned = (word.morpheme_sets or "").split(), (word.alignment or "").split(" + ")
    aligned = aligned if len(aligned) == len(labels) else [""] * len(labels)
    each = map(_Member, labels, counting.slices(word.segments or ""), aligned)
    yield from (member for member in each if member.label != NO_SET)


def _continued(words: Sequence[Word], before: Before) -> set[str]:
    """Find the labels that mean what they did in the source. Others are the same only by chance."""
    now, then, both = Counter[str](), Counter[str](), Counter[str]()
    for word in words:
        if old := before.words.get(word.id):
            own, former = ({*_labels(w), w.cognate_set or ""} - {""} for w in (word, old))
            now.update(own)
            then.update(former)
            both.update(own & former)
    if 2 * both.total() > then.total():
        return set(before.set_ids)
    return {s for s in before.set_ids if 2 * both[s] > max(now[s], then[s])}


def _changes(
    dataset: Dataset,
    words: Mapping[int, Word],
    members: Mapping[int, list[_Member]],
    ids: Mapping[str, str],
    before: Before,
) -> _Changes:
    """Decide what becomes of each row of cognates.

    A row stays as long as its word is in its set.
    """
    table, forms = dataset.table("CognateTable"), dataset.table("FormTable").get("ID")
    sets, slices = table.get("Cognateset_ID"), slices_in(table)
    changes, given = _Changes(), dict[str, list[int]]()
    for place, form in enumerate(table.get("Form_ID")):
        given.setdefault(form, []).append(place)
    for row, word in words.items():
        free, own = given.get(forms[row], []), ids.get(word.cognate_set or "")
        if before.changed(word, "cognate_set") or before.changed(word, "morpheme_sets"):
            changes.recoded.add(row)
        for member in members[row]:
            same = [place for place in free if sets[place] == ids[member.label]]
            if same := sorted(same, key=lambda place: bool(slices[place]) != bool(member.slice)):
                changes.kept[same[0]] = word, member, row
                free.remove(same[0])
            else:
                changes.added.append((forms[row], word, member))
                changes.recoded.add(row)
        if whole := [place for place in free if sets[place] == own and not slices[place]]:
            changes.judged_whole.add(row)
            free.remove(whole[0])
        if any(slices[place] for place in free) and before.changed(word, "segments"):
            changes.recoded.add(row)
        changes.overruled += free if row in changes.recoded else []
        respelled = before.changed(word, "form") or before.changed(word, "segments")
        if respelled or row in changes.recoded:
            changes.resliced.add(row)
    return changes


def _update(table: Table, changes: _Changes, before: Before) -> None:
    def changed(name: str) -> dict[int, Word]:
        return {r: word for r, (word, _, _) in changes.kept.items() if before.changed(word, name)}

    resliced = {r: each for r, (_, each, row) in changes.kept.items() if row in changes.resliced}
    table.put(slice_column(table), {place: each.slice for place, each in resliced.items()})
    old = table.get("Alignment")
    rows = {r: changes.kept[r][1].alignment for r in (*changed("alignment"), *resliced)}
    aligned = {place: text for place, text in rows.items() if text != old[place]}
    table.put("Alignment", aligned)
    table.put("Alignment_Source", dict.fromkeys(aligned))
    table.put("Doubt", {place: str(word.doubt).lower() for place, word in changed("doubt").items()})
    if table.find("Alignment_Method"):
        table.put("Alignment_Method", {place: text and _METHOD for place, text in aligned.items()})
    if table.find("Form"):
        table.put("Form", {place: word.form for place, word in changed("form").items()})


def _add(table: Table, added: Sequence[tuple[str, Word, _Member]], ids: Mapping[str, str]) -> None:
    taken, sliced = set(table.get("ID")), slice_column(table)
    rows = table.add(len(added))
    columns: dict[str, Sequence[str]] = {
        "ID": [unused(form, taken) for form, _, _ in added],
        "Form_ID": [form for form, _, _ in added],
        "Cognateset_ID": [ids[member.label] for _, _, member in added],
        sliced: [member.slice for _, _, member in added],
        "Doubt": [str(word.doubt).lower() for _, word, _ in added],
        "Alignment": [member.alignment for _, _, member in added],
    }
    optional = {
        "Form": [word.form for _, word, _ in added],
        "Cognate_Detection_Method": [_METHOD] * len(added),
        "Alignment_Method": [member.alignment and _METHOD for _, _, member in added],
    }
    columns |= {heading: cells for heading, cells in optional.items() if table.find(heading)}
    for heading, cells in columns.items():
        table.put(heading, dict(zip(rows, cells, strict=True)))


def _write_beside_forms(
    forms: Table,
    words: Mapping[int, Word],
    members: Mapping[int, list[_Member]],
    changes: _Changes,
    before: Before,
) -> None:
    """Write the coding that no row among the cognates can hold, and clear what is out of date."""
    cells = defaultdict[str, dict[int, str | None]](dict)
    has_doubt, given = forms.find("Doubt"), forms.get("Segments")
    for row, word in words.items():
        own, parts = members[row], (word.morpheme_sets or "").split()
        sliced = bool(own and own[0].slice)
        if before.changed(word, "morpheme_sets") or before.changed(word, "segments"):
            cells["Partial_Cognacy"][row] = None if sliced else word.morpheme_sets
        recut = row in changes.resliced and (sliced or before.changed(word, "morpheme_sets"))
        if recut or (sliced and not given[row]):
            # The boundaries that the slices go by may have been set as the source was read.
            cells["Segments"][row] = word.segments
        apart = sliced and row not in changes.judged_whole and word.cognate_set != word_label(parts)
        cells["Word_Cognateset_ID"][row] = word.cognate_set if apart else None
        if before.changed(word, "alignment") or row in changes.resliced:
            held = any(member.alignment for member in own)
            cells["Alignment"][row] = None if held else word.alignment
        if (has_doubt and before.changed(word, "doubt")) or (word.doubt and not own):
            cells["Doubt"][row] = str(word.doubt and not own).lower()
    for heading, column in cells.items():
        forms.put(heading, column)
