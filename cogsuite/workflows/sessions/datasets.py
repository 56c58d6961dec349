"""Stored datasets as the user has edited them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cogsuite.arrays import among
from cogsuite.edits.edit import Action, Edit, names_after
from cogsuite.edits.words import EditedWords, edit_words
from cogsuite.wordlist.identity import NO_WORD, WordKey
from cogsuite.wordlist.joins import combine, joined_id
from cogsuite.wordlist.words import Origin, Wordlist
from cogsuite_store.edits import Entry, load_log
from cogsuite_store.store import Store
from cogsuite_store.wordlists import load_wordlist, stored_fingerprint


@dataclass(frozen=True, eq=False)
class Datasets:
    """The `sources` of one dataset or of several joined, and the `entries` of their log."""

    sources: Sequence[Wordlist]
    entries: Sequence[Entry]

    @classmethod
    def load(
        cls, store: Store, names: Sequence[str], known: "Datasets | None" = None
    ) -> "Datasets":
        """Read the datasets. Words that are `known` already, and have not changed, are not read."""
        held = {each.origins[0]: each for each in known.sources} if known else {}
        sources = [
            held.get(Origin(name, stored_fingerprint(store, name) or ""))
            or load_wordlist(store, name)
            for name in names
        ]
        return cls(sources, load_log(store, names))

    def with_entries(self, entries: Sequence[Entry]) -> "Datasets":
        """The same sources with a revised log. The words are kept, unless it changes them."""
        revised = Datasets(self.sources, entries)
        if len(self.sources) == 1 and revised._word_edits == self._word_edits:
            vars(revised)["_each"] = self._each
        return revised

    @cached_property
    def log(self) -> list[Edit]:
        """The edits in force, as they were recorded."""
        return [entry.edit for entry in self.entries if not entry.undone]

    @cached_property
    def words(self) -> EditedWords:
        """The edited words. In a join, a word's id starts with the name of its dataset."""
        if len(self.sources) == 1:
            return self._each[0]
        joined = combine([each.wordlist for each in self._each])
        latest = {joined_id(w.source.name, i): e for w in self._each for i, e in w.latest.items()}
        segmented = {joined_id(w.source.name, i) for w in self._each for i in w.segmented}
        applied = {(joined_id(w.source.name, i), a) for w in self._each for i, a in w.applied}
        if not any(each.removed for each in self._each):
            return EditedWords(joined, joined, {}, latest, segmented, applied=applied)
        # An edit may know a set only by words that were removed since.
        source = combine([each.with_removed for each in self._each])
        removed = source, ~among(source.id, set(joined.places))
        return EditedWords(source, joined, {}, latest, segmented, removed, applied=applied)

    @cached_property
    def edits(self) -> list[Edit]:
        """The edits in force, with their words as `words` knows them."""
        if len(self.sources) == 1:
            return self.log
        owners = {each.source.name: each for each in self._each}
        standing = (entry for entry in self.entries if not entry.undone)
        return [self._joined(entry.edit, owners[entry.dataset]) for entry in standing]

    @cached_property
    def _word_edits(self) -> list[int]:
        return [edit.number for edit in self.log if edit.bears_on_words]

    @cached_property
    def _each(self) -> list[EditedWords]:
        return [
            edit_words(
                source,
                [e for name, e, undone in self.entries if name == source.name and not undone],
            )
            for source in self.sources
        ]

    def _joined(self, edit: Edit, own: EditedWords) -> Edit:
        whole, source = self.words.wordlist, self.words.source
        if edit.action == Action.PROTO_SOUND:
            # A language that is in several datasets has another name in the join.
            ids = dict(zip(own.wordlist.language_names, own.wordlist.id, strict=True))
            rows = {name: whole.places[joined_id(own.source.name, i)] for name, i in ids.items()}
            languages = {name: whole.language_names[row] for name, row in rows.items()}
            return edit.with_names(*names_after(edit, own.renamings)).with_names(languages, {})

        def key_of(key: WordKey) -> WordKey:
            row = source.places.get(joined_id(own.source.name, own.id_of(key)))
            return NO_WORD if row is None else WordKey.of(source, row)

        return edit.with_keys(key_of)
