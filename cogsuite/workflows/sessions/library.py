"""A store, as a Python program uses it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cogsuite.methods.provenance import Provenance
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.files.imports import Imported, import_edits
from cogsuite.workflows.files.ingest import ingest
from cogsuite.workflows.files.sources import ReadingOptions
from cogsuite.workflows.sessions.editions import store_edition
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.query import query
from cogsuite_store.results import names_of
from cogsuite_store.store import Store


@dataclass(frozen=True)
class Library:
    """The datasets of a store, which is the one that `cog` commands use."""

    store: Store

    @property
    def datasets(self) -> list[str]:
        with self.store.reading() as connection:
            return names_of(connection, "dataset")

    def add(self, name: str, words: Wordlist | Path | str, replace: bool = False) -> Session:
        """Store a wordlist, a file or a catalogue dataset, and open a session on it.

        To `replace` a dataset keeps its edits and the ids of its words and sets. The same file is
        read with the same options as before.

        >>> open_store().add("mine", read_table(frame))
        """
        if isinstance(words, Wordlist):
            store_edition(self.store, name, words, Provenance([], {"source": "Python"}), replace)
        else:
            ingest(self.store, str(words), ReadingOptions(), name, replace)
        return self.session(name)

    def session(
        self,
        datasets: str | Sequence[str],
        languages: Sequence[str] = (),
        exclude: Sequence[str] = (),
    ) -> Session:
        """Open a session on a dataset, or on several joined, and on some of their languages."""
        return Session(self.store, datasets, languages, exclude)

    def import_edits(self, dataset: str, path: Path | str) -> Imported:
        """Record the changes in an edited export, or the edits of a log, as `cog judge` does."""
        return import_edits(self.session(dataset), path)

    def sql(self, text: str) -> dict[str, list[Any]]:
        """The result of a read-only query, as named columns that `pandas.DataFrame` takes."""
        with query(self.store, text, nested=True) as (names, batches):
            rows = [row for batch in batches for row in batch]
        return {name: [row[place] for row in rows] for place, name in enumerate(names)}


def open_store(path: Path | str | None = None) -> Library:
    """Open the store in a file, else in `$COG_DB`, else in `cog.duckdb`. It need not exist yet.

    >>> session = open_store("cog.duckdb").session("demo")
    """
    return Library(Store.at(path))
