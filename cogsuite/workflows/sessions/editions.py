"""Store a new edition of a dataset's words, with nothing lost of what the user added to the old."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cogsuite.arrays import texts
from cogsuite.edits.analysis import found_again
from cogsuite.edits.edit import Action, Edit
from cogsuite.edits.editions import Mended, hides_mended_word, match_editions, with_mended_sounds
from cogsuite.edits.words import edit_words
from cogsuite.errors import counted, listed
from cogsuite.methods.provenance import Provenance
from cogsuite.wordlist.additions import append
from cogsuite.wordlist.identity import Matches, WordKey, match_words
from cogsuite.wordlist.names import free_names
from cogsuite.wordlist.spans import without_boundaries
from cogsuite.wordlist.words import Judgement, Wordlist
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.sessions.views import save_views
from cogsuite_store.edits import load_log, rewrite_entries
from cogsuite_store.results import dataset_named, how_made
from cogsuite_store.sets import load_set_ids, save_set_ids
from cogsuite_store.store import Store
from cogsuite_store.wordlists import load_wordlist, save_wordlist, stored_fingerprint

log = logging.getLogger(__name__)


def store_edition(
    store: Store,
    name: str,
    words: Wordlist,
    provenance: Provenance,
    overwrite: bool = False,
    keep_appended: bool = True,
) -> Wordlist:
    """Store words under a name. If they overwrite a dataset, its edits and set ids follow them.

    Words that come without ids of their own keep those that they had.
    """
    name = dataset_named(store, name)
    with store.writing() as connection:
        if not overwrite or not stored_fingerprint(store, name):
            return save_wordlist(store, name, words, provenance, overwrite)
        old, how = load_wordlist(store, name), how_made(connection, "dataset", name)
        old_keys, edits = WordKey.all_of(old), [entry.edit for entry in load_log(store, [name])]
        own_ids = words.own_ids
        found = match_editions(old_keys, WordKey.all_of(words), edits, own_ids)
        if not own_ids:
            words = _with_old_ids(words, old, found, _ids_in(edits))
        if keep_appended and len(appended := _appended(old, words, how, found)):
            kept = {"own_words": len(words), "appended_to": True}
            provenance = replace(provenance, options={**provenance.options, **kept})
            words = _with_appended(words, old, appended, found)
            found = match_editions(old_keys, WordKey.all_of(words), edits, own_ids)
        new = save_wordlist(store, name, words, provenance, overwrite=True)
        keys = {old_keys[a]: WordKey.of(new, b) for a, b in found.places.items()}
        _follow(store, new, keys, found, _mended(old, new, found))
        show_edits(store, name)
    return new


def show_edits(store: Store, name: str) -> None:
    """Bring the SQL views up to date with a dataset that was just stored, and name idle edits."""
    session = Session(store, name)
    save_views(session)
    if idle := sum(map(session.datasets.words.is_idle, session.log)):
        log.warning(
            f"The words of {counted(idle, 'edit')} are no longer in {name}. Those edits are kept, "
            "but idle: see `cog judge --list`."
        )


def _ids_in(edits: Iterable[Edit]) -> set[str]:
    return {member.word.id for edit in edits for member in (*edit.words, *edit.others)}


def _with_old_ids(words: Wordlist, old: Wordlist, found: Matches, used: set[str]) -> Wordlist:
    """Give each word the id that it had in the old edition, or else a number never used."""
    last = max((int(each) for each in {*used, *old.id} if each.isdecimal()), default=0)
    known, fresh = {b: old.id[a] for a, b in found.places.items()}, free_names("", (), last + 1)
    ids = texts(known.get(row) or next(fresh) for row in range(len(words))) if known else words.id
    now = dict(zip(words.id, ids, strict=True))
    judged = tuple(Judgement(now[a], now[b], doubt) for a, b, doubt in words.judgements)
    return replace(words, id=ids, judgements=judged)


def _appended(old: Wordlist, new: Wordlist, how: Mapping[str, Any], found: Matches) -> np.ndarray:
    """The rows of the words that were appended, and that the new edition has not taken in."""
    rows = np.setdiff1d(np.arange(len(old)), list(found.places))
    if "own_words" in how:
        return rows[rows >= int(how["own_words"])]
    # A store of schema 1 tells only that some words were appended.
    lacking = ~np.isin(old.language_names, [*new.languages, *found.languages])
    lacking |= ~np.isin(old.meaning_names, [*new.meanings, *found.meanings])
    return rows[lacking[rows] & ("appended_to" in how)]


def _with_appended(words: Wordlist, old: Wordlist, rows: np.ndarray, found: Matches) -> Wordlist:
    """Append some rows of the old edition to the new one.

    Each word stays in its set, whatever the new edition calls that.
    """
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for a, b in found.places.items():
        if old.cognate_set[a] and words.cognate_set[b]:
            votes[old.cognate_set[a]][words.cognate_set[b]] += 1

    def label_now(label: str | None) -> str | None:
        if label in votes:
            return votes[label].most_common(1)[0][0]
        taken = words.set_ids | old.set_ids
        return next(free_names(f"{label}_", taken, 2)) if label in words.set_ids else label

    part = old.take(rows)
    languages = tuple(found.languages.get(name, name) for name in part.languages)
    meanings = tuple(found.meanings.get(name, name) for name in part.meanings)
    labels = texts(map(label_now, part.cognate_set))
    part = replace(part, languages=languages, meanings=meanings, cognate_set=labels)
    log.info(
        f"Kept {counted(len(part), 'word')} that you had appended, of {listed(part.languages)}. "
        "--afresh drops them."
    )
    return append(words, part, set(part.id)).wordlist


def _mended(old: Wordlist, new: Wordlist, found: Matches) -> Mended:
    changed = ((b, old.segments[a], new.segments[b]) for a, b in found.places.items())
    return {
        WordKey.of(new, row): (then, now)
        for row, then, now in changed
        if then != now and without_boundaries(then) != without_boundaries(now)
    }


def _follow(
    store: Store, new: Wordlist, keys: dict[WordKey, WordKey], found: Matches, mended: Mended
) -> None:
    entries = load_log(store, [new.name])
    for added in (e.edit.words[0].word for e in entries if e.edit.action == Action.ADD):
        keys.setdefault(added, added.renamed(found.languages, found.meanings))
    moved = (entry.edit.with_keys(lambda key: keys.get(key, key)) for entry in entries)
    renamed = (edit.with_names(found.languages, found.meanings) for edit in moved)
    edits = found_again([with_mended_sounds(edit, mended) for edit in renamed], new)
    standing = [edit for entry, edit in zip(entries, edits, strict=True) if not entry.undone]
    taken = _taken_in(standing, new, set(keys.values()))
    edits = [edit.with_keys(lambda key: taken.get(key, key)) for edit in edits]
    revised = list(zip(entries, edits, strict=True))
    _warn_of_hidden_words((edit for entry, edit in revised if not entry.undone), mended)
    rewrite_entries(store, [entry._replace(edit=e) for entry, e in revised if e != entry.edit])
    ids = {old.id: key.id for old, key in keys.items()}
    set_ids = load_set_ids(store, new.name)
    set_ids.follow(ids)
    save_set_ids(store, new.name, set_ids)


def _taken_in(edits: Sequence[Edit], new: Wordlist, known: set[WordKey]) -> dict[WordKey, WordKey]:
    """Pair the words that edits added with those of an edition's new words that are the same.

    They are compared as the edits leave them, since a form or a name may have changed since.
    """
    words = edit_words(new, edits)
    if not words.added:
        return {}
    known = known | {member.word for edit in edits for member in edit.words}
    added, fresh = list(words.added), [key for key in WordKey.all_of(new) if key not in known]
    now = words.with_removed
    ours = [WordKey.of(now, now.places[word]) for word in words.added.values()]
    theirs = [WordKey.of(now, now.places[key.id]) for key in fresh]
    return {added[a]: fresh[b] for a, b in match_words(ours, theirs, complete=False).places.items()}


def _warn_of_hidden_words(edits: Iterable[Edit], mended: Mended) -> None:
    if hiding := [edit for edit in edits if hides_mended_word(edit, mended)]:
        words = listed(dict.fromkeys(str(edit.words[0]) for edit in hiding))
        numbers = " ".join(f"--undo {edit.number}" for edit in hiding)
        log.warning(
            f"The file has changed {words}, but so have your edits, and those count. "
            f"To follow the file, use `cog judge` with {numbers}."
        )
