"""Find the dataset that a source gave before, and bring it up to date with the source."""

import logging
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from cogsuite.errors import CogError
from cogsuite.wordlist.identity import WordKey, match_words
from cogsuite.wordlist.names import free_names
from cogsuite.workflows.files.ingest import Ingested, read
from cogsuite.workflows.files.sources import ReadingOptions, stored_sources
from cogsuite.workflows.run.folder import MANIFEST
from cogsuite.workflows.sessions.datasets import Datasets
from cogsuite.workflows.sessions.editions import store_edition
from cogsuite_datasets.catalogue import CATALOGUE
from cogsuite_store.results import dataset_named
from cogsuite_store.store import Store
from cogsuite_store.wordlists import fingerprint, load_wordlist, stored_fingerprint

log = logging.getLogger(__name__)

# A file is the same as one that has vanished if it has this share of that one's words.
_LEAST_WORDS_KEPT = 0.8
# An export comes from a dataset that has this share of its words. The rest may have been edited.
_LEAST_WORDS_EXPORTED = 0.5


def dataset_for(
    store: Store, source: str, options: ReadingOptions | None = None, name: str | None = None
) -> tuple[str, Ingested | None]:
    """The name of the dataset for a SOURCE, and its words if they must be read and stored.

    A file is read as it was the last time, but for the `options` that are given now.
    """
    options, stored = options or ReadingOptions(), stored_sources(store)
    name, as_name = name and dataset_named(store, name), dataset_named(store, source)
    if as_name in stored and _means_dataset(source, bool(name or options)):
        if name or options:
            raise CogError(f"{source} is stored already. Leave out the options for reading a file.")
        return as_name, None
    candidates = {n: how for n, how in stored.items() if name in (None, n)}
    if found := _same_source(store, source, options, candidates):
        return found
    given = read(source, options)
    if name in stored:
        raise CogError(
            f'the dataset "{name}" holds words from another source. Choose another --name.'
        )
    if not name and (own := dataset_named(store, given.name)) not in stored:
        name = own
    if name:
        return name, given
    name = next(free_names(f"{given.name}-", stored, start=2))
    log.warning(
        f'The dataset "{given.name}" has words from another source, so this is "{name}", without '
        "any of its edits. To go on with that one, give its name in place of the file's."
    )
    return name, given


def refresh_dataset(store: Store, name: str, given: Ingested) -> None:
    """Store a source's words, unless the store has just those already."""
    how = stored_sources(store).get(name, {})
    for other in () if how else datasets_exported(store, given, name)[:1]:
        source = given.provenance.options["source"]
        log.warning(
            f'{source} is an export of "{other}", and becomes the new dataset "{name}". To add its '
            f'edits to "{other}", type `{judge_line(other, source)}`.'
        )
    same = all(how.get(key) == value for key, value in given.provenance.settings.items())
    if not same or stored_fingerprint(store, name) != fingerprint(given.wordlist):
        store_edition(store, name, given.wordlist, given.provenance, overwrite=True)


def datasets_exported(store: Store, given: Ingested, name: str) -> list[str]:
    """Return the datasets, other than the one of this `name`, that a file may be an export of."""
    if "export" not in given.provenance.options:
        return []
    words, found = WordKey.all_of(given.wordlist), []
    for other in (each for each in stored_sources(store) if each != name):
        known = WordKey.all_of(Datasets.load(store, [other]).words.wordlist)
        if len(match_words(words, known).places) >= _LEAST_WORDS_EXPORTED * len(words):
            found.append(other)
    return found


def judge_line(dataset: str, path: object) -> str:
    """Return the command that takes the edits in an export."""
    return shlex.join(["cog", "judge", dataset, "--from", str(path)])


def _means_dataset(source: str, reading: bool) -> bool:
    """Whether a stored dataset's name means that, and not a file or a catalogue entry."""
    if Path(source).is_file() or (source in CATALOGUE and reading):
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
    if "export" in given.provenance.options and "export" not in how:
        return False  # Otherwise the machine's sets in it would become the source's coding.
    old = WordKey.all_of(load_wordlist(store, name))[: how.get("own_words")]
    found = match_words(old, WordKey.all_of(given.wordlist), complete=False)
    return len(found.places) >= _LEAST_WORDS_KEPT * len(old)
