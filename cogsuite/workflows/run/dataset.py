"""Find the dataset that a source gave before, and bring it up to date with the source."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

from cogsuite.errors import CogError
from cogsuite.wordlist.identity import WordKey, match_words
from cogsuite.wordlist.names import free_names
from cogsuite.workflows.files.ingest import Ingested, read
from cogsuite.workflows.files.sources import ReadingOptions, stored_sources
from cogsuite.workflows.run.folder import MANIFEST
from cogsuite.workflows.sessions.editions import store_edition
from cogsuite_datasets.catalogue import CATALOGUE
from cogsuite_store.store import Store
from cogsuite_store.wordlists import fingerprint, load_wordlist, stored_fingerprint

log = logging.getLogger(__name__)

# A file is the same as one that has vanished if it has this share of that one's words.
_LEAST_WORDS_KEPT = 0.8


def dataset_for(
    store: Store, source: str, options: ReadingOptions | None = None, name: str | None = None
) -> tuple[str, Ingested | None]:
    """The name of the dataset for a SOURCE, and its words if they must be read and stored.

    A file is read as it was the last time, but for the `options` that are given now.
    """
    options, stored = options or ReadingOptions(), stored_sources(store)
    if _names_stored_dataset(source, stored, bool(name or options)):
        if name or options:
            raise CogError(f"{source} is stored already. Leave out the options for reading a file.")
        return source, None
    candidates = {n: how for n, how in stored.items() if name in (None, n)}
    if found := _same_source(store, source, options, candidates):
        return found
    given = read(source, options)
    if name in stored:
        raise CogError(
            f'the dataset "{name}" holds words from another source. Choose another --name.'
        )
    if name or given.name not in stored:
        return name or given.name, given
    name = next(free_names(f"{given.name}-", stored, start=2))
    log.warning(
        f'The dataset "{given.name}" has words from another source, so this is "{name}", without '
        "any of its edits. To go on with that one, give its name in place of the file's."
    )
    return name, given


def refresh_dataset(store: Store, name: str, given: Ingested) -> None:
    """Store a source's words, unless the store has just those already."""
    how = stored_sources(store).get(name, {})
    same = all(how.get(key) == value for key, value in given.provenance.settings.items())
    if not same or stored_fingerprint(store, name) != fingerprint(given.wordlist):
        store_edition(store, name, given.wordlist, given.provenance, overwrite=True)


def _names_stored_dataset(source: str, stored: dict[str, dict[str, Any]], reading: bool) -> bool:
    """Whether SOURCE means a stored dataset, and not a file or a catalogue entry to be read."""
    if source not in stored or Path(source).is_file():
        return False
    if source in CATALOGUE and reading:
        return False
    # A folder of results that is named after the dataset is no source.
    return not Path(source).is_dir() or Path(source, MANIFEST).exists()


def _same_source(
    store: Store, source: str, options: ReadingOptions, stored: dict[str, dict[str, Any]]
) -> tuple[str, Ingested] | None:
    """The dataset that was read from this very file, or from one that has been moved or renamed."""
    path = str(Path(source).resolve())
    own = [
        n
        for n, how in stored.items()
        if how.get("path", path if how.get("source") == source else None) == path
    ]
    if own:
        name = next((each for each in own if each == Path(source).stem), own[-1])
        return name, read(source, options.over(ReadingOptions.of(stored[name])))
    for name, how in reversed(stored.items()):
        if "path" in how and not Path(how["path"]).exists():
            with suppress(CogError):  # That dataset's options may not suit this file at all.
                given = read(source, options.over(ReadingOptions.of(how)))
                if how["source"] == source or _has_the_words(store, name, how, given):
                    log.info(
                        f'{source} is taken for the file of "{name}", which was {how["path"]}.'
                    )
                    return name, given
    return None


def _has_the_words(store: Store, name: str, how: dict[str, Any], given: Ingested) -> bool:
    old = WordKey.all_of(load_wordlist(store, name))[: how.get("own_words")]
    found = match_words(old, WordKey.all_of(given.wordlist), complete=False)
    return len(found.places) >= _LEAST_WORDS_KEPT * len(old)
