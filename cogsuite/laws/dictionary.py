"""An etymological dictionary: each cognate set under its proto-form, with the laws between."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from anyascii import anyascii

from cogsuite.innovations.search import Innovation
from cogsuite.laws.history import Derivation, History
from cogsuite.laws.tables import spelled_out
from cogsuite.wordlist.metadata import SetDetails
from cogsuite.wordlist.words import Wordlist


class Etymon(NamedTuple):
    """The proto-form of a set, as space-separated segments.

    It was `made_by` the "user", the "source" or the "machine". Only the last has a `confidence`.
    One that was given is also kept as it was `written`, with the `language` that it is given for if
    that is a later one.
    """

    segments: str
    made_by: str
    confidence: float | None = None
    written: str | None = None
    language: str | None = None


class Entry(NamedTuple):
    """A set's id, its etymon and its note, with the rows of its words. `meanings` has theirs."""

    cognate_set: str
    etymon: Etymon
    note: str | None
    meanings: tuple[str, ...]
    words: tuple[int, ...]

    @property
    def headword(self) -> str:
        written, later = (
            self.etymon.written or spelled_out(self.etymon.segments),
            self.etymon.language,
        )
        return written if later or "*" in written else f"*{written}"


@dataclass(frozen=True, eq=False)
class Dictionary:
    """All that is known of a family's history, ready to be written.

    `words` are coded with their cognate sets, and `etyma` goes by the ids of those. The rows in
    `histories` and `innovations` are those of `words`. `machine_sets` counts the words that the
    machine put in their sets, and nobody has confirmed. If the entries are of morphemes, `words`
    has a row for each of those, and `compounds` has the whole words.

    >>> etyma = {sets.labels[0]: Etymon("e g o", "user")}
    >>> Dictionary(sets.coded(), etyma, find_laws(reconstruct(aligned))).entries[0].headword
    '*ego'
    """

    words: Wordlist
    etyma: Mapping[str, Etymon]
    histories: Sequence[History]
    innovations: Sequence[Innovation] = ()
    ancestor: str | None = None
    machine_sets: int = 0
    compounds: Wordlist | None = None

    @cached_property
    def entries(self) -> list[Entry]:
        """The sets in the alphabetical order of their proto-forms.

        A set that only one language has is left out, unless somebody has given its proto-form.
        """
        words, daughters = self.words, {history.language for history in self.histories}
        members: dict[str, list[int]] = {}
        for row in words.language.argsort(kind="stable").tolist():
            if words.cognate_set[row] in self.etyma and words.language_names[row] in daughters:
                members.setdefault(words.cognate_set[row], []).append(row)
        entries = []
        for label, rows in members.items():
            etymon, meanings = self.etyma[label], words.meaning_names[rows].tolist()
            if etymon.made_by != "machine" or len(set(words.language[rows][~words.loan[rows]])) > 1:
                note = words.metadata.sets.get(label, SetDetails()).note
                glosses = sorted(dict.fromkeys(meanings), key=meanings.count, reverse=True)
                entries.append(Entry(label, etymon, note, tuple(glosses), tuple(rows)))
        return sorted(entries, key=lambda each: (_sort_key(each.headword), each.meanings))

    @cached_property
    def derivations(self) -> dict[int, Derivation]:
        """The derivations, by the row of the word."""
        return {each.word: each for history in self.histories for each in history.derivations}


def _sort_key(headword: str) -> tuple[str, str]:
    """A phonetic letter is filed with the Latin one that it is most like."""
    return "".join(filter(str.isalpha, anyascii(headword).lower())), headword
