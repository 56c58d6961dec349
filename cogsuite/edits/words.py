"""Apply the edits that change words themselves: forms, boundaries, loans, notes and names."""

import json
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from cogsuite.arrays import Flags, texts
from cogsuite.edits.edit import OF_SETS, RENAMINGS, WHOLE, Action, Edit, Member
from cogsuite.wordlist import spans
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.metadata import Language
from cogsuite.wordlist.names import Alias, free_names
from cogsuite.wordlist.words import Word, Wordlist


@dataclass(frozen=True, eq=False)
class EditedWords:
    """A `source` and the `wordlist` that edits make of it, which keeps the source's coding.

    The log knows a word by its key in the source, or in the edit that added it, so that no
    change of form or name loses an edit. `added` has the id of each added word. `latest` has,
    by id, the last edit to each word that changed, and `segmented` the ids of those whose
    boundaries the user has set. `renamings` are the edits that renamed a language or a meaning,
    and `described` has the last edit to each language's details. `applied` has each word's id with
    the action of every edit that changed it.
    """

    source: Wordlist
    wordlist: Wordlist
    added: dict[WordKey, str] = field(default_factory=dict)
    latest: dict[str, Edit] = field(default_factory=dict)
    segmented: set[str] = field(default_factory=set)
    removed: tuple[Wordlist, Flags] | None = None
    renamings: list[Edit] = field(default_factory=list)
    described: dict[str, Edit] = field(default_factory=dict)
    applied: set[tuple[str, Action]] = field(default_factory=set)

    @property
    def with_removed(self) -> Wordlist:
        """The edited words, and among them those that the user has `removed`."""
        return self.removed[0] if self.removed else self.wordlist

    def changed_by(self, *actions: Action) -> frozenset[str]:
        """Return the ids of the words that edits of these kinds have changed."""
        return frozenset(word for word, action in self.applied if action in actions)

    def id_of(self, key: WordKey) -> str | None:
        """The id of the word that the log knows by this key, unless the source has lost it."""
        return key.id if key in self.source.keys else self.added.get(key)

    def logged_key(self, seen: WordKey) -> WordKey:
        """Return the key that the log has for a word of `wordlist`, however that was changed."""
        if (row := self.source.places.get(seen.id)) is not None:
            return WordKey.of(self.source, row)
        return next((key for key, own in self.added.items() if own == seen.id), seen)

    def is_idle(self, edit: Edit) -> bool:
        """Whether an edit does nothing, as all its words or all its others have left the source."""
        sides = [edit.words] if edit.action == Action.CONFIRM else [edit.words, edit.others]
        return any(side and not any(self.id_of(each.word) for each in side) for side in sides)


def edit_words(source: Wordlist, edits: Sequence[Edit]) -> EditedWords:
    """Replay a log on a source. Edits to sets are passed over, but for the boundaries they saw."""
    draft = _Draft(source)
    for edit in edits:
        draft.apply(edit)
    return draft.finish()


class _Draft:
    """Only the words that change are held, so a replay costs no more than its edits."""

    def __init__(self, source: Wordlist) -> None:
        self.result = EditedWords(source, source)
        self.source, self.metadata, self.aliases = source, source.metadata, list(source.aliases)
        self.names = {"language": list(source.languages), "meaning": list(source.meanings)}
        self.words: dict[str, Word] = {}
        self.removed: set[str] = set()

    def apply(self, edit: Edit) -> None:
        if edit.action == Action.ADD:
            self._add(edit)
        elif edit.action in RENAMINGS:
            self._rename(RENAMINGS[edit.action], edit)
        elif edit.action == Action.DESCRIBE:
            name, detail, value = edit.values
            described: Language = replace(
                self.metadata.language(name), **{detail: json.loads(value)}
            )
            languages = {**self.metadata.languages, name: described}
            self.metadata = replace(self.metadata, languages=languages)
            self.result.described[name] = edit
        elif edit.bears_on_words:
            for member in edit.words:
                wanted = edit.action not in OF_SETS or member.morpheme != WHOLE
                if wanted and (word_id := self.result.id_of(member.word)):
                    self._change(word_id, member, edit)

    def _word(self, word_id: str) -> Word:
        if word_id in self.words:
            return self.words[word_id]
        row = self.source.places[word_id]
        names = (own[getattr(self.source, kind)[row]] for kind, own in self.names.items())
        return Word._make([*names, *(getattr(self.source, f)[row] for f in Word._fields[2:])])

    def _change(self, word_id: str, member: Member, edit: Edit) -> None:
        old = word = self._word(word_id)
        if member.morpheme != WHOLE and self._shows_new_boundaries(word, member.segments):
            word = _resegmented(word, member.segments)
        if edit.action == Action.REMOVE:
            self.removed.add(word_id)
        elif edit.action not in OF_SETS:
            word = _changed(word, member, edit)
        elif word is old:
            return
        if edit.action == Action.SEGMENTS:
            self.result.segmented.add(word_id)
        self.result.applied.add((word_id, edit.action))
        self.words[word_id], self.result.latest[word_id] = word, edit

    def _shows_new_boundaries(self, word: Word, seen: str) -> bool:
        """Whether the user saw the machine's boundaries in a word that has none.

        To edit one of those morphemes is to accept the boundaries.
        """
        unmarked = word.id not in self.result.segmented and seen != word.segments
        return unmarked and spans.without_boundaries(seen) == word.segments

    def _add(self, edit: Edit) -> None:
        key = edit.words[0].word
        if word_id := self.result.id_of(key):
            self.removed.discard(word_id)
            return
        taken = self.source.places.keys() | self.words.keys()
        word_id = next(free_names(f"{key.id}-", taken, 2)) if key.id in taken else key.id
        self.words[word_id] = Word(key.language, key.meaning, key.form, word_id, edit.values[0])
        self.result.added[key], self.result.latest[word_id] = word_id, edit

    def _rename(self, kind: str, edit: Edit) -> None:
        old, new = edit.values
        self.result.renamings.append(edit)
        places = [place for place, name in enumerate(self.names[kind]) if name == old]
        for place in places:
            self.names[kind][place] = new
        affected = self.source.id[np.isin(getattr(self.source, kind), places)]
        self.result.latest.update(dict.fromkeys(affected, edit))
        for word_id, word in self.words.items():
            if getattr(word, kind) == old:
                self.words[word_id] = _with_name(word, kind, new)
        self.metadata = self.metadata.renamed(**{f"{kind}s": {old: new}})
        if kind == "language":
            self._rename_donor(old, new, edit)
            if old in self.result.described:
                self.result.described[new] = self.result.described.pop(old)
            self.aliases = [Alias(name, new if own == old else own) for name, own in self.aliases]
            self.aliases.append(Alias(old, new))

    def _rename_donor(self, old: str, new: str, edit: Edit) -> None:
        for word_id in {*self.source.id[self.source.donor == old], *self.words}:
            if (word := self._word(word_id)).donor == old:
                self.words[word_id], self.result.latest[word_id] = word._replace(donor=new), edit

    def finish(self) -> EditedWords:
        source = self.source
        if not self.result.latest and self.metadata is source.metadata:
            return self.result
        ids = list(self.result.added.values())
        places = ChainMap({word: len(source) + n for n, word in enumerate(ids)}, source.places)
        rows = [places[word_id] for word_id in self.words]
        columns: dict[str, Any] = {}
        for place, name in enumerate(Word._fields):
            column = getattr(source, name)
            values: list[Any] = [word[place] for word in self.words.values()]
            if name in self.names:
                distinct = tuple(dict.fromkeys([*self.names[name], *values]))
                number = {own: n for n, own in enumerate(distinct)}
                column = np.array([number[own] for own in self.names[name]])[column]
                columns[f"{name}s"], values = distinct, [number[own] for own in values]
            # A column that is as it was stays the same array, which makes later comparisons quick.
            if ids or column[rows].tolist() != values:
                column = np.concatenate([column, np.zeros(len(ids), column.dtype)])
                column[rows] = texts(values) if column.dtype == object else values
            columns[name] = column
        renamed = dict(zip(source.meanings, self.names["meaning"], strict=True))
        related = tuple(r._replace(meaning=renamed[r.meaning]) for r in source.relationships)
        about = {"metadata": self.metadata, "aliases": tuple(self.aliases)}
        wordlist = source.revised(relationships=related, **columns, **about)
        kept = np.ones(len(wordlist), bool)
        kept[[places[word_id] for word_id in self.removed]] = False
        whole = kept.all() and all(
            np.bincount(columns[kind], minlength=len(columns[f"{kind}s"])).all()
            for kind in self.names
        )
        return replace(
            self.result,
            wordlist=wordlist if whole else wordlist.take(kept),
            removed=None if kept.all() else (wordlist, ~kept),
        )


def _changed(word: Word, member: Member, edit: Edit) -> Word:
    action, values = edit.action, edit.values
    if action == Action.FORM:
        return _resegmented(word, values[1])._replace(form=values[0], cell=None)
    if action == Action.SEGMENTS:
        return _resegmented(word, values[0])
    if action == Action.NOTE:
        return word._replace(comment=values[0] or None)
    if action in (Action.LANGUAGE, Action.MEANING):
        return _with_name(word, action.value, values[0])
    if action == Action.INHERITED:
        return _inherited(word, member)
    if action != Action.LOAN:
        return _with_role(word, member, action.value)
    donor, form, certainty = (*values, "", "", "")[:3]
    word = word._replace(
        donor=donor or None, donor_form=form or None, loan_certainty=float(certainty or 1)
    )
    if member.morpheme == WHOLE:
        return word._replace(loan=True)
    return _with_role(word, member, spans.LOAN)


def _inherited(word: Word, member: Member) -> Word:
    """Unmark a loan. An affix stays one, and the donor stays while any of the word is borrowed."""
    if member.morpheme == WHOLE:
        word = word._replace(loan=False)
    elif spans.role_at(word.morpheme_roles, _place(word, member)) == spans.LOAN:
        word = _with_role(word, member, spans.ROOT)
    if word.loan or spans.has_loan(word.morpheme_roles):
        return word
    return word._replace(donor=None, donor_form=None, loan_certainty=1.0)


def _with_role(word: Word, member: Member, role: str) -> Word:
    place = _place(word, member)
    roles = spans.with_item(word.morpheme_roles, word.segments or "", place, role, spans.ROOT)
    return word._replace(morpheme_roles=None if set(roles.split()) == {spans.ROOT} else roles)


def _place(word: Word, member: Member) -> int:
    """Return the place that a member's morpheme has in the word as it is now."""
    segments = word.segments or ""
    return spans.morpheme_now(max(member.morpheme, 0), member.segments or segments, segments)


def _with_name(word: Word, kind: str, name: str) -> Word:
    return word._replace(language=name) if kind == "language" else word._replace(meaning=name)


def _resegmented(word: Word, segments: str) -> Word:
    then = word.segments or ""
    return word._replace(
        segments=segments,
        morpheme_sets=spans.carried_over(word.morpheme_sets, then, segments, spans.NO_SET),
        morpheme_roles=spans.carried_over(word.morpheme_roles, then, segments, spans.ROOT),
    )
