"""Make edits out of what the user sees and asks for."""

import json
import math
from collections.abc import Sequence

import numpy as np

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import ADDED, WHOLE, Action, Edit, Member
from cogsuite.edits.finder import Finder, Named
from cogsuite.edits.partition import Unit
from cogsuite.edits.typed import Transcriber, cells_of, filled, own_name, respelled, segments_of
from cogsuite.errors import CogError, listed, unknown_name
from cogsuite.reconstruction.patterns import PatternSound
from cogsuite.sounds.alphabets import GAP
from cogsuite.wordlist import spans
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.metadata import LANGUAGE_DETAILS
from cogsuite.wordlist.names import free_names, matches, tidy

_COORDINATE_LIMITS = {"latitude": 90, "longitude": 360}


class Editor(Finder):
    """Makes edits to an analysis. Nothing changes until a session applies them.

    A word is given by its row or its name, and a morpheme as `(word, place)`, counting from 0.
    A set is given by any of its members.

    >>> editor = Editor(session.analysis())
    >>> session.apply(editor.move(["Russian:tooth"], to="English:tooth"))
    """

    def __init__(self, analysis: Analysis, transcribe: Transcriber | None = None) -> None:
        """`transcribe` gives the segments of a typed form, as an orthography profile does."""
        super().__init__(analysis)
        self._transcribe = transcribe

    def link(self, word: Named, other: Named, cognate: bool = True) -> Edit:
        """Say that two words are cognate, or that they are not, wherever either goes later."""
        (unit,), (mate,) = self._sides([word], other, lambda own: [own])
        action = Action.WITH if cognate else Action.APART_FROM
        return Edit(action, self.members([unit]), self.members([mate]))

    def move(self, words: Sequence[Named], to: Named) -> Edit:
        """Move words or morphemes, and no others, into the set of another."""
        units, company = self._sides(words, to, self.set_of)
        return Edit(Action.MOVE, self.members(units), self.witnesses(company))

    def split(self, words: Sequence[Named]) -> Edit:
        """Make words or morphemes a set of their own."""
        return Edit(Action.APART, self.members(self._alike(words)))

    def merge(self, word: Named, other: Named) -> Edit:
        """Join the sets of two words or morphemes."""
        units, company = self._sides(self.set_of(word), other, self.set_of)
        return Edit(Action.MERGE, self.members(units), self.members(company))

    def confirm(self, word: Named) -> Edit:
        """Say that a set is right as it is. No rerun will then change who is in it."""
        return self._confirmation(self.set_of(word))

    def reopen(self, word: Named) -> Edit:
        """Take back the confirmation of a set, which stays as it is."""
        return Edit(Action.REOPEN, self.members(self.set_of(word)))

    def confirm_meaning(self, meaning: str) -> Edit:
        """Confirm every set of a meaning, of words and of morphemes."""
        return self._confirmation(self._units(np.flatnonzero(self.words.of_meanings([meaning]))))

    def align(self, rows: dict[Named, str]) -> Edit:
        """Give the rows of a set's alignment, with `-` for a gap. Other members are fitted in."""
        units = self._alike(list(rows))
        cells = [
            cells_of(self.words, unit, text)
            for unit, text in zip(units, rows.values(), strict=True)
        ]
        if len({self.label(unit) for unit in units}) > 1:
            raise CogError("the rows of an alignment must all be of one set.")
        width = max(map(len, cells))
        padded = (" ".join(own + [GAP] * (width - len(own))) for own in cells)
        return Edit(Action.ALIGN, self.members(units), values=tuple(padded))

    def proto_form(self, word: Named, form: str) -> Edit:
        """Give a set its proto-form, or with an empty one take that away."""
        return Edit(Action.PROTO_FORM, self.witnesses(self.set_of(word)), values=(tidy(form),))

    def set_note(self, word: Named, text: str) -> Edit:
        """Give a set a note, or with an empty one take that away."""
        return Edit(Action.SET_NOTE, self.witnesses(self.set_of(word)), values=(text.strip(),))

    def proto_sound(self, pattern: str, sound: str) -> Edit:
        """Give a correspondence pattern, such as `Maori=t,Hawaiian=k`, its proto-sound."""
        typed = PatternSound.parse(pattern, sound).pattern.items()
        named = PatternSound({self.words.language_named(n): tidy(s) for n, s in typed}, sound)
        return Edit(Action.PROTO_SOUND, values=(named.text, tidy(sound)))

    def loan(
        self,
        word: Named,
        donor: str = "",
        donor_form: str = "",
        certainty: float = 1.0,
        overrule: bool = False,
    ) -> Edit:
        """Mark a word or morpheme as borrowed. The donor need not be in the wordlist.

        A morpheme has one role, so an affix is refused unless this is to `overrule` that mark.
        """
        if not overrule:
            self._refuse_role(word, spans.AFFIX)
        if not 0 <= certainty <= 1:
            raise CogError(f"a loan's certainty runs from 0 to 1, unlike {certainty}.")
        known = matches(donor, self.words.languages, self.words.aliases) if donor else []
        sure = "" if certainty == 1 else f"{certainty:g}"
        values = known[0] if len(known) == 1 else tidy(donor), tidy(donor_form), sure
        return self._on(word, Action.LOAN, *(values if any(values) else ()))

    def inherited(self, word: Named) -> Edit:
        """Say that a word or morpheme is no loan."""
        return self._on(word, Action.INHERITED)

    def affix(self, morpheme: Named, affix: bool = True, overrule: bool = False) -> Edit:
        """Mark a morpheme as an affix, which counts in no correspondence, or as a root again.

        A morpheme has one role, so a loan is refused unless this is to `overrule` that mark.
        """
        if not overrule:
            self._refuse_role(morpheme, spans.LOAN)
        if self.unit(morpheme)[1] == WHOLE:
            raise CogError("only a morpheme can be an affix. Say which one of the word you mean.")
        return self._on(morpheme, Action.AFFIX if affix else Action.ROOT)

    def form(self, word: Named, form: str, segments: str | None = None) -> Edit:
        """Change how a word is written. Segments that spelled it follow, unless some are given."""
        row = self.unit(word)[0]
        cut = segments_of(self.words, segments) if segments else None
        cut = cut or respelled(
            self.words, self.words.language_names[row], form, self._transcribe, row
        )
        return self._on(row, Action.FORM, filled(form), cut)

    def segments(self, word: Named, segments: str) -> Edit:
        """Change a word's segments, which are parted by spaces, with `+` at each boundary."""
        return self._on(self.unit(word)[0], Action.SEGMENTS, segments_of(self.words, segments))

    def note(self, word: Named, text: str) -> Edit:
        """Give a word a note, or with an empty one take that away."""
        return self._on(self.unit(word)[0], Action.NOTE, text.strip())

    def reassign(self, word: Named, kind: str, name: str) -> Edit:
        """Give one word another "language" or "meaning"."""
        return self._on(self.unit(word)[0], Action(kind), own_name(self.words, kind, name))

    def add(
        self,
        language: str,
        meaning: str,
        form: str,
        segments: str | None = None,
        word_id: str | None = None,
    ) -> Edit:
        """Add a word. Its language and its meaning may be new."""
        word_id = word_id or next(free_names(ADDED, self.taken_ids()))
        names = own_name(self.words, "language", language), own_name(self.words, "meaning", meaning)
        key = WordKey(word_id, *names, filled(form))
        cut = segments_of(self.words, segments) if segments else None
        cut = cut or respelled(self.words, key.language, form, self._transcribe)
        return Edit(Action.ADD, (Member(key),), values=(cut,))

    def remove(self, word: Named) -> Edit:
        """Take a word out of the dataset."""
        return self._on(self.unit(word)[0], Action.REMOVE)

    def rename(self, kind: str, old: str, new: str) -> Edit:
        """Rename a "language" or a "meaning". A name that is in use merges the two."""
        if not tidy(new):
            raise CogError(f"a {kind} needs a name that is not blank.")
        if kind == "language":
            own = self.words.language_named(old)
        else:
            own = self.words.meaning_named(old)
        return Edit(Action(f"rename {kind}"), values=(own, tidy(new)))

    def describe(self, language: str, detail: str, value: str | float | bool | None) -> Edit:
        """Set a language's "family", "glottocode", "latitude", "longitude" or "ancestor"."""
        if detail not in LANGUAGE_DETAILS:
            raise unknown_name("detail of a language", detail, LANGUAGE_DETAILS)
        limit = None if value is None else _COORDINATE_LIMITS.get(detail)
        if limit and not (isinstance(value, int | float) and math.fabs(value) <= limit):
            raise CogError(f"a {detail} is a number of degrees, unlike {value!r}.")
        name = self.words.language_named(language)
        return Edit(Action.DESCRIBE, values=(name, detail, json.dumps(value, ensure_ascii=False)))

    def _refuse_role(self, morpheme: Named, role: str) -> None:
        if self.role(morpheme) == role:
            raise CogError(
                f'{self.members([self.unit(morpheme)])[0]} is marked "{role}", and a morpheme '
                f"has only one role. Take that mark off first, as --no-{role} does."
            )

    def _on(self, word: Named, action: Action, *values: str) -> Edit:
        return Edit(action, self.members([self.unit(word)]), values=values)

    def _confirmation(self, units: list[Unit]) -> Edit:
        if not (coded := [unit for unit in units if self.label(unit)]):
            raise CogError(f"there is no set to confirm: {listed(map(str, self.members(units)))}.")
        meanings = self.words.meaning[[row for row, _ in coded]]
        tiers, own = {place == WHOLE for _, place in coded}, set(coded)
        near = self._units(np.flatnonzero(np.isin(self.words.meaning, meanings)))
        others = [unit for unit in near if unit not in own and (unit[1] == WHOLE) in tiers]
        labels = tuple(self.label(unit) or "" for unit in coded)
        return Edit(Action.CONFIRM, self.members(coded), self.members(others), labels)
