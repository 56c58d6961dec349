"""Append a file's words to a stored dataset, as its user now knows it."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cogsuite.edits.edit import Edit, new_names
from cogsuite.errors import CogError, unknown_name
from cogsuite.runtime.garbage import without_collection
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.additions import Appended, Changes, append
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.files.ingest import Ingested, read
from cogsuite.workflows.files.sources import ReadingOptions, stored_sources
from cogsuite.workflows.sessions.datasets import Datasets
from cogsuite.workflows.sessions.editions import show_edits
from cogsuite_store.results import dataset_named, how_made
from cogsuite_store.store import Store
from cogsuite_store.wordlists import save_wordlist

log = logging.getLogger(__name__)


@without_collection()
def append_to(
    store: Store, source: str, asked: ReadingOptions, name: str | None = None
) -> tuple[Ingested, Appended]:
    """Add a source's words to a stored dataset. Returns them as they were read, and the outcome."""
    new = read(source, asked)
    name, sources = dataset_named(store, name or new.name), stored_sources(store)
    if name not in sources:
        error = unknown_name("dataset", name, sources, "the store")
        raise CogError(f"{error} With --append, --name is the dataset to add to.")
    with store.writing() as connection:
        stored = Datasets.load(store, [name])
        old, profile = stored.words.source, ReadingOptions.of(sources[name]).profile
        if profile and _is_spelled_like(stored.words.wordlist, new):
            log.info(f"Using the dataset's profile, {profile.name}. If not: --notation ipa.")
            new = read(source, replace(asked, profile=profile))
        new = _written_like(old, new)
        own_ids = {word.id for word in new.reading.words}
        appended = append(old, new.wordlist, own_ids, _changes(stored))
        before = how_made(connection, "dataset", name)
        how = {**new.provenance.options, "appended_to": before}
        how["own_words"] = before.get("own_words", None if "appended_to" in before else len(old))
        provenance = replace(new.provenance, options=how)
        words = save_wordlist(store, name, appended.wordlist, provenance, overwrite=True)
        show_edits(store, name)
    return new, appended._replace(wordlist=words)


def _is_spelled_like(old: Wordlist, new: Ingested) -> bool:
    """Whether the new forms seem to be in the orthography that a dataset's profile describes."""
    if new.notation or new.reading.notation not in (None, Notation.SPELLING):
        return False
    same_language = not set(old.languages).isdisjoint(new.wordlist.languages)
    return same_language or new.wordlist.notation is Notation.SPELLING


def _written_like(old: Wordlist, new: Ingested) -> Ingested:
    """Read the new words in the dataset's notation, unless they plainly have another.

    Plain letters may be in any notation, so they do not show that it differs.
    """
    guessed = not (new.notation or new.reading.notation)
    if not guessed or new.wordlist.notation not in (Notation.SPELLING, old.notation):
        return new
    return replace(new, wordlist=new.reading.wordlist(old.notation))


def _changes(stored: Datasets) -> Changes:
    """Gather what the user has renamed and changed.

    New words join the source, under the edits, so they need the names that the source has.
    """
    edited = stored.words
    languages = _former_names(edited.source.languages, stored.log, "language")
    meanings = _former_names(edited.source.meanings, stored.log, "meaning")
    rows = np.flatnonzero(np.isin(edited.with_removed.id, list(edited.latest)))
    return Changes(languages, meanings, edited.with_removed.take(rows).words() if len(rows) else [])


def _former_names(names: Sequence[str], log: Sequence[Edit], kind: str) -> dict[str, str]:
    """The source's name for each name that the user has given instead."""
    now = new_names(log, kind, names)
    return {name: first for first, name in now.items() if now.get(name) != name}
