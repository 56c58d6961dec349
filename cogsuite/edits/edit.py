"""One decision of the user's, in terms that still mean the same after a rerun."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, NoReturn

from cogsuite.errors import CogError, counted, listed, unknown_name
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.lookup import find_word
from cogsuite.wordlist.words import Wordlist

WHOLE = -1
# The id of a word that the user adds starts with this, unless they give it one.
ADDED = "added-"


class Action(StrEnum):
    """What an edit does with its `words`, its `others` and its `values`."""

    # The words join the other word's set, and bring those that were linked to them in this way.
    WITH = "with"
    # The words alone join the set that has most of the others.
    MOVE = "move"
    # The words become a set of their own.
    APART = "apart"
    # The word is kept out of the other word's set.
    APART_FROM = "apart from"
    # The set of the words and the set of the others become one.
    MERGE = "merge"
    # Words with equal values make up a set, and the others are in none of those.
    CONFIRM = "confirm"
    # The words stay where they are, but are no longer confirmed.
    REOPEN = "reopen"
    # Each word has a value, which is its row of the alignment.
    ALIGN = "align"
    # The value belongs to the set that has most of the words.
    PROTO_FORM = "proto-form"
    SET_NOTE = "set note"
    # The values are a correspondence pattern and its proto-sound.
    PROTO_SOUND = "proto-sound"
    # The values are the donor language, the word there and the certainty, as far as known.
    LOAN = "loan"
    INHERITED = "inherited"
    AFFIX = "affix"
    ROOT = "root"
    # The values are the new form and its segments.
    FORM = "form"
    # The value is the word's new segments, note, language or meaning.
    SEGMENTS = "segments"
    NOTE = "note"
    LANGUAGE = "language"
    MEANING = "meaning"
    # The value is the new word's segments.
    ADD = "add"
    REMOVE = "remove"
    # The values are the old name and the new. A name that is in use merges the two.
    RENAME_LANGUAGE = "rename language"
    RENAME_MEANING = "rename meaning"
    # The values are a language, a field of `Language`, and its new value in JSON.
    DESCRIBE = "describe"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown_name("verdict", str(value), map(str, cls))


MEMBERSHIP = frozenset(
    {Action.WITH, Action.MOVE, Action.APART, Action.APART_FROM, Action.MERGE, Action.CONFIRM}
)
OF_SETS = MEMBERSHIP | {
    Action.REOPEN,
    Action.ALIGN,
    Action.PROTO_FORM,
    Action.SET_NOTE,
    Action.PROTO_SOUND,
}
RENAMINGS = {Action.RENAME_LANGUAGE: "language", Action.RENAME_MEANING: "meaning"}
# How many of an edit's first values are the names of languages or meanings.
_NAMES_GIVEN = dict.fromkeys(RENAMINGS, 2) | dict.fromkeys(
    (Action.DESCRIBE, Action.LANGUAGE, Action.MEANING, Action.LOAN), 1
)


class Member(NamedTuple):
    """A word, or the morpheme at a place (from 0) in the `segments` that the user saw."""

    word: WordKey
    morpheme: int = WHOLE
    segments: str = ""

    def __str__(self) -> str:
        part = "" if self.morpheme == WHOLE else f"morpheme {self.morpheme + 1} of "
        return f"{part}{self.word}"


@dataclass(frozen=True)
class Edit:
    """An entry of the log. `Action` says what the words, the others and the values stand for.

    An edit names no set, since sets change. It names the words that the user saw in the set.
    The session fills in the `number`, the `time` (in UTC) and the `step`, which is the number
    of the first of the edits that were made, and are undone, together. Two edits are equal if
    they say the same.
    """

    action: Action
    words: tuple[Member, ...] = ()
    others: tuple[Member, ...] = ()
    values: tuple[str, ...] = ()
    number: int = field(default=0, compare=False)
    step: int = field(default=0, compare=False)
    time: str = field(default="", compare=False)
    author: str | None = field(default=None, compare=False)
    note: str | None = field(default=None, compare=False)

    @classmethod
    def of(
        cls, wordlist: Wordlist, word: str, verdict: Action | str, other: str | None = None
    ) -> "Edit":
        """A verdict on one word: "with" or "apart from" another, "apart", "loan" or "inherited".

        The words are named as for `find_word`, and the other may be just a language.
        `Editor` makes every other kind of edit.

        >>> Edit.of(words, "Swedish:who", "with", "English")
        """
        action, row = Action(verdict), find_word(wordlist, word)
        paired = action in (Action.WITH, Action.APART_FROM)
        if not paired and action not in (Action.APART, Action.LOAN, Action.INHERITED):
            raise CogError(f'"{action}" needs more than a word. An Editor makes such edits.')
        if (other is None) == paired:
            raise CogError(f'"{action}" takes {"no other" if other else "another"} word.')
        rows = [row] if other is None else [row, find_word(wordlist, other, row)]
        subject, *others = (Member(WordKey.of(wordlist, each)) for each in rows)
        if subject in others:
            raise CogError(f"{subject} cannot be judged against itself.")
        return cls(action, (subject,), tuple(others))

    def with_keys(self, change: Callable[[WordKey], WordKey]) -> "Edit":
        """Return a copy of the edit in which `change` has replaced the key of each word."""
        words, others = (
            tuple(each._replace(word=change(each.word)) for each in members)
            for members in (self.words, self.others)
        )
        return replace(self, words=words, others=others)

    def with_names(self, languages: Mapping[str, str], meanings: Mapping[str, str]) -> "Edit":
        """Return a copy of the edit with new names for any language or meaning in its values."""
        if self.action == Action.PROTO_SOUND:
            return replace(
                self, values=(renamed_pattern(self.values[0], languages), self.values[1])
            )
        names = meanings if self.action in (Action.RENAME_MEANING, Action.MEANING) else languages
        count = _NAMES_GIVEN.get(self.action, 0)
        renamed = (names.get(name, name) for name in self.values[:count])
        return replace(self, values=(*renamed, *self.values[count:]))

    @cached_property
    def has_morphemes(self) -> bool:
        """Whether the edit is to morphemes, and so accepts the boundaries that the user saw."""
        return any(member.morpheme != WHOLE for member in self.words)

    @property
    def bears_on_words(self) -> bool:
        """Whether the edit can change a word or a language, and not only the sets."""
        return self.action not in OF_SETS or self.has_morphemes

    @property
    def value(self) -> str:
        """The values in brief, for a person to read."""
        if self.action == Action.CONFIRM:
            return counted(len(set(self.values)), "set")
        return listed(filter(None, self.values), 3)

    def __str__(self) -> str:
        words = listed(map(str, self.words), 2)
        others = "" if self.action == Action.CONFIRM else listed(map(str, self.others), 2)
        verb = "moved to" if self.action == Action.MOVE else self.action
        return " ".join(filter(None, (words, verb, others, self.value)))


def renamed_pattern(pattern: str, languages: Mapping[str, str]) -> str:
    """Return a correspondence pattern, as the log has it, with new names for its languages."""
    sounds = {languages.get(name, name): sound for name, sound in json.loads(pattern).items()}
    return json.dumps(sounds, ensure_ascii=False, sort_keys=True)


def new_names(log: Sequence[Edit], kind: str, names: Iterable[str] | None = None) -> dict[str, str]:
    """Return what a log has made of each of some names of a "language" or a "meaning".

    Without `names`, it is those that the log renames.
    """
    renamings = [edit.values for edit in log if RENAMINGS.get(edit.action) == kind]
    now = {name: name for name in ((old for old, _ in renamings) if names is None else names)}
    for old, new in renamings:
        now = {first: new if name == old else name for first, name in now.items()}
    return now


def names_after(edit: Edit, log: Sequence[Edit]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the new names that a log gives to languages and to meanings after one of its edits."""
    later = [each for each in log if each.number > edit.number]
    return new_names(later, "language"), new_names(later, "meaning")


# The name that release 0.1.0 gave to an edit.
Correction = Edit
