"""Words by language and meaning, with whatever the experts say of them."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints, Texts, numbered, offsets_of, texts
from cogsuite.errors import CogError
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist import fields
from cogsuite.wordlist.columns import NO_CCN, checked, with_segments
from cogsuite.wordlist.meanings import meanings_named
from cogsuite.wordlist.metadata import Metadata
from cogsuite.wordlist.names import Alias, only_match, resolve


class Word(NamedTuple):
    """One form for one meaning in one language.

    Only the first three fields are needed. `segments` are the word's sounds, parted by spaces, with
    `+` between morphemes, and `alignment` is the same with `-` for gaps. `cell` is the text that
    the form was cut from.

    `cognate_set` is the id of the word's set, or None if it is uncoded. Words with one id are
    cognate, even if their meanings differ. `morpheme_sets` has such an id, or 0, for each morpheme,
    and `morpheme_roles` has "root", "affix" or "loan" for each. A loan may name its `donor`
    language and the `donor_form`, with a certainty from 0 to 1. `ccn` is Dyen's class number.

    >>> Word("Māori", "sea", "tai", cognate_set="tahi")
    """

    language: str
    meaning: str
    form: str
    id: str | None = None
    segments: str | None = None
    cell: str | None = None
    comment: str | None = None
    cognate_set: str | None = None
    morpheme_sets: str | None = None
    alignment: str | None = None
    ccn: int = NO_CCN
    loan: bool = False
    doubt: bool = False
    morpheme_roles: str | None = None
    donor: str | None = None
    donor_form: str | None = None
    loan_certainty: float = 1.0


class Judgement(NamedTuple):
    """An expert's view that two words, given by id, are cognate."""

    first: str
    second: str
    doubt: bool = False


class Relationship(NamedTuple):
    """Dyen's view that two classes of a meaning, given by CCN, are cognate."""

    meaning: str
    first: int
    second: int
    doubt: bool = False


class Origin(NamedTuple):
    """A stored dataset, and a hash of its words as they were when it was read."""

    name: str
    fingerprint: str


class Tokens(NamedTuple):
    """All words' segments end to end, as places in the inventory of distinct segments."""

    inventory: tuple[str, ...]
    codes: Ints
    offsets: Ints


@dataclass(frozen=True, eq=False)
class Wordlist:
    """Words in columns, one array for each field of `Word`.

    `language` and `meaning` hold places in `languages` and `meanings`. A missing word has no
    row, and synonyms have a row each. `left_out` has the languages that `select` dropped.
    In words that are ready to be exported, `marks` tells by id what the user has decided.
    Without `own_ids`, the words came with no ids and were just numbered.
    """

    languages: tuple[str, ...]
    meanings: tuple[str, ...]
    notation: Notation
    language: Ints
    meaning: Ints
    form: Texts
    id: Texts
    segments: Texts
    cell: Texts
    comment: Texts
    cognate_set: Texts
    morpheme_sets: Texts
    alignment: Texts
    ccn: Ints
    loan: Flags
    doubt: Flags
    morpheme_roles: Texts
    donor: Texts
    donor_form: Texts
    loan_certainty: Floats
    judgements: tuple[Judgement, ...] = ()
    relationships: tuple[Relationship, ...] = ()
    origins: tuple[Origin, ...] = ()
    aliases: tuple[Alias, ...] = ()
    left_out: tuple[str, ...] = ()
    metadata: Metadata = dataclasses.field(default_factory=Metadata)
    marks: Mapping[str, str] = dataclasses.field(default_factory=dict)
    own_ids: bool = True

    @classmethod
    def of(
        cls,
        words: Iterable[Word],
        notation: Notation | str = Notation.SPELLING,
        languages: Sequence[str] = (),
    ) -> "Wordlist":
        """Gather words, numbering those without an id and segmenting those without segments.

        `languages` sets the order of the languages, which is otherwise that of appearance. NaN
        counts as None, and a number as its text, except in a form. Other faults raise TypeError.

        >>> Wordlist.of([Word("Dutch", "dog", "hond", cognate_set=4.0)]).cognate_set[0]
        '4'
        """
        if not (words := list(words)):
            raise CogError("there are no words.")
        if not isinstance(words[0], Word):
            raise TypeError(f"expected a list of Word, not of {type(words[0]).__name__}.")
        columns: dict[str, Sequence[Any]] = dict(
            zip(Word._fields, zip(*words, strict=True), strict=True)
        )
        own = {name: fields.required_texts(name, columns.pop(name)) for name in Word._fields[:2]}
        names, language = numbered([*languages, *own["language"]])
        meanings, meaning = numbered(own["meaning"])
        own_ids = not all(map(fields.is_empty, columns["id"]))
        arrays, notation = checked(columns), Notation(notation)
        language = language[len(languages) :]
        arrays["segments"] = with_segments(arrays["segments"], arrays["form"], language, notation)
        return cls(names, meanings, notation, language, meaning, **arrays, own_ids=own_ids)

    def __len__(self) -> int:
        return len(self.form)

    def __repr__(self) -> str:
        sizes = len(self), len(self.languages), len(self.meanings)
        return "<Wordlist of {:,} words, {:,} languages and {:,} meanings>".format(*sizes)

    @property
    def name(self) -> str:
        return " + ".join(origin.name for origin in self.origins) or "the wordlist"

    @cached_property
    def language_names(self) -> Texts:
        """Each word's language, by name."""
        return texts(self.languages)[self.language]

    @cached_property
    def meaning_names(self) -> Texts:
        """Each word's meaning, by name."""
        return texts(self.meanings)[self.meaning]

    @cached_property
    def places(self) -> dict[str, int]:
        """Each word's row, by id."""
        return dict(zip(self.id.tolist(), range(len(self)), strict=True))

    @cached_property
    def keys(self) -> frozenset[tuple[str, str, str, str]]:
        """Each word's id, language, meaning and form, which together are its identity."""
        columns = self.id, self.language_names, self.meaning_names, self.form
        return frozenset(zip(*(column.tolist() for column in columns), strict=True))

    @cached_property
    def coded_share(self) -> float:
        """The share of the words that have a cognate set."""
        return int(np.count_nonzero(self.cognate_set)) / max(len(self), 1)

    @cached_property
    def set_ids(self) -> frozenset[str]:
        """The ids of the sets that words or morphemes are coded with."""
        parts = " ".join(filter(None, self.morpheme_sets.tolist())).split()
        return frozenset(filter(None, [*self.cognate_set.tolist(), *parts]))

    @cached_property
    def tokens(self) -> Tokens:
        inventory, codes = numbered(" ".join(self.segments).split(" ") if len(self) else [])
        sizes = np.array([segments.count(" ") + 1 for segments in self.segments], np.int64)
        return Tokens(inventory, codes, offsets_of(sizes))

    @cached_property
    def coverage(self) -> Ints:
        """How many words each language has for each meaning, languages by meanings."""
        shape = len(self.languages), len(self.meanings)
        cells = self.language * shape[1] + self.meaning
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    def revised(self, **fields: Any) -> "Wordlist":
        """A copy with some other fields. If the ids stay, so does the index of `places`."""
        revised = dataclasses.replace(self, **fields)
        if revised.id is self.id:
            vars(revised)["places"] = self.places
        return revised

    def words(self) -> list[Word]:
        columns = [getattr(self, name).tolist() for name in Word._fields[2:]]
        return list(map(Word, self.language_names, self.meaning_names, *columns))

    def language_named(self, name: str) -> str:
        """Return a language's own name, given an alias or a spelling in another case or accent."""
        known = (*self.languages, *self.left_out)
        found = resolve("language", name, known, self.name, self.aliases)
        if found not in self.languages:
            raise CogError(f"{found} is not among the selected languages. Select it too.")
        return found

    def language_place(self, name: str) -> int:
        return self.languages.index(name if name in self.languages else self.language_named(name))

    def meaning_named(self, name: str) -> str:
        """Return a meaning's own name, such as "TO DRINK" for "drink (v.)"."""
        found = meanings_named(name, self.meanings)
        return only_match("meaning", name, found, self.meanings, self.name)

    def of_meanings(self, names: Sequence[str]) -> Flags:
        """Flag the words that have one of the named meanings, or all words if none is named."""
        names = [names] if isinstance(names, str) else names
        found = list(map(self.meaning_named, names))
        return np.isin(self.meanings, found or self.meanings)[self.meaning]

    def select(self, languages: Sequence[str] = (), exclude: Sequence[str] = ()) -> "Wordlist":
        """Return the words of the named `languages`, or of all, without those to `exclude`."""
        if not languages and not exclude:
            return self
        languages, exclude = ([n] if isinstance(n, str) else n for n in (languages, exclude))
        wanted = np.full(len(self.languages), not languages)
        wanted[[self.language_place(name) for name in languages]] = True
        wanted[[self.language_place(name) for name in exclude]] = False
        if not wanted.any():
            raise CogError(f"no language of {self.name} is left. Exclude fewer.")
        dropped = (name for name, kept in zip(self.languages, wanted, strict=True) if not kept)
        part = self.take(wanted[self.language])
        return dataclasses.replace(part, left_out=(*self.left_out, *dropped))

    def take(self, rows: Ints | Flags) -> "Wordlist":
        """Return the words in some rows. Languages and meanings with none are dropped."""
        arrays = {name: getattr(self, name)[rows] for name in Word._fields}
        languages, arrays["language"] = np.unique(arrays["language"], return_inverse=True)
        meanings, arrays["meaning"] = np.unique(arrays["meaning"], return_inverse=True)
        return dataclasses.replace(
            self,
            languages=tuple(self.languages[place] for place in languages),
            meanings=tuple(self.meanings[place] for place in meanings),
            **arrays,
        )

    def uncoded(self) -> "Wordlist":
        """Return the same words with every trace of expert coding removed."""
        nothing, no = np.full(len(self), None, object), np.zeros(len(self), bool)
        return dataclasses.replace(
            self,
            cognate_set=nothing,
            morpheme_sets=nothing,
            alignment=nothing,
            ccn=np.full(len(self), NO_CCN),
            loan=no,
            doubt=no,
            morpheme_roles=texts(r and r.replace("loan", "root") for r in self.morpheme_roles),
            donor=nothing,
            donor_form=nothing,
            loan_certainty=np.ones(len(self)),
            metadata=dataclasses.replace(self.metadata, sets={}, morpheme_sets={}),
            judgements=(),
            relationships=(),
        )

    def require_languages(self, least: int, job: str) -> None:
        if len(self.languages) < least:
            raise CogError(
                f"{job} needs at least {least} languages, but {self.name} has "
                f"{len(self.languages)} as selected. Add some, or select more."
            )
