"""From a file or a catalogue name to a stored dataset."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cogsuite.checks.duplicates import respelled_names
from cogsuite.errors import unknown_name
from cogsuite.io.sources import Reading, Source, read_source
from cogsuite.io.transcription import notes_on_notation, with_profile
from cogsuite.methods.provenance import Provenance
from cogsuite.runtime.garbage import without_collection
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.files.sources import ReadingOptions, stored_sources
from cogsuite.workflows.sessions.editions import store_edition
from cogsuite_datasets.catalogue import CATALOGUE, DEMO, fetch
from cogsuite_datasets.profiles import read_profile
from cogsuite_store.results import dataset_named
from cogsuite_store.store import Store


@dataclass(frozen=True)
class Ingested:
    """A source as read, with the name that it suggests and the `notation` that was asked for."""

    name: str
    wordlist: Wordlist
    reading: Reading
    provenance: Provenance
    notation: Notation | None = None

    @property
    def account(self) -> list[str]:
        """Whose data it is, what was assumed and what was skipped, a sentence for each."""
        how = self.provenance.options
        about = [f"Data: {how['credit']}."] if how["credit"] else []
        about += ["The file's cognate coding is set aside, as asked."] if "coding" in how else []
        if how["credit"] and how["source"] == DEMO:
            return about
        skipped = [f"Skipped {what}: {count:,}." for what, count in self.reading.skipped.items()]
        written = notes_on_notation(self.reading, self.wordlist, self.notation, "profile" in how)
        alike = [f"{each.subject} are {each.detail}." for each in respelled_names(self.wordlist)]
        more = [f"So are {len(alike) - 3:,} more: see `cog check`."] if len(alike) > 3 else []
        return [*about, *self.reading.notes, *written, *skipped, *alike[:3], *more]


@without_collection()
def read(source: str, asked: ReadingOptions | None = None) -> Ingested:
    """Read a file, or a dataset of the catalogue if no file has that name."""
    asked = asked or ReadingOptions()
    encoding, notation, profile = asked.encoding or "utf-8", asked.notation, asked.profile
    path, options = Path(source), dict(asked.options)
    name, credit = _name_of(path), None
    if source in CATALOGUE and not _is_wordlist(path):
        entry = CATALOGUE[source]
        path, name, credit = fetch(entry), source, entry.credit
        options = {**entry.options, **options}
    elif not path.exists():
        nearby = [str(file) for file in path.parent.glob("*")]
        raise unknown_name("file or catalogue dataset", source, [*CATALOGUE, *nearby])
    reading, method = read_source(Source(path, encoding), asked.reader, options)
    how: dict[str, Any] = {
        "source": source,
        "credit": credit,
        "encoding": encoding,
        "notation": notation,
    }
    how |= {"reader": asked.reader, "reader_options": dict(asked.options) or None}
    how["path"] = None if credit else str(path.resolve())
    if profile:
        reading = with_profile(reading, read_profile(profile), notation)
        how, notation = {**how, "profile": str(profile.resolve())}, Notation.IPA
    if asked.coding is False:
        reading, how = reading.uncoded(), {**how, "coding": "set aside"}
    if any(reading.export_marks):
        how["export"] = True
    wordlist = reading.wordlist(notation)
    return Ingested(name, wordlist, reading, Provenance([], how, [method]), notation)


def ingest(
    store: Store,
    source: str,
    options: ReadingOptions,
    name: str | None = None,
    replace: bool = False,
    afresh: bool = False,
) -> tuple[Ingested, Wordlist]:
    """Read a source and store it. Returns it as it was read, and the dataset as it now is.

    A dataset that is replaced keeps its appended words and, if the file is the same, the options
    for reading that, unless it is to start `afresh`.
    """
    own = dataset_named(store, name or _name_of(Path(source)))
    how = stored_sources(store).get(own) if replace else None
    same = how and (how.get("source") == source or how.get("path") == str(Path(source).resolve()))
    if how and same and not afresh:
        options = options.over(ReadingOptions.of(how))
    given = read(source, options)
    rest = replace, not afresh
    return given, store_edition(store, name or given.name, given.wordlist, given.provenance, *rest)


def _is_wordlist(path: Path) -> bool:
    """Whether a path is a file or a CLDF folder, and not just a folder of results."""
    return path.is_file() or any(path.glob("*metadata.json"))


def _name_of(path: Path) -> str:
    """Suggest a dataset's name. For CLDF it is the folder's, as the files are all named alike."""
    path = path.resolve()
    described = path.name == "forms.csv" and any(path.parent.glob("*metadata.json"))
    if path.name.endswith("metadata.json") or described:
        path = path.parent
    if path.is_dir():
        return (path.parent if path.name == "cldf" else path).name
    return path.stem
