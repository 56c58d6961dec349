"""Orthography profiles (Moran and Cysouw 2018): the sounds that graphemes stand for."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cogsuite.sounds.phones import BOUNDARY
from cogsuite.sounds.segments import BREAKS, Notation, segment

EVERY_LANGUAGE = ""


@dataclass(frozen=True)
class Profile:
    """For each language, or `EVERY_LANGUAGE`, each grapheme's space-separated IPA segments.

    A grapheme may begin with ^ or end with $, to hold only at that end of a form.
    """

    rules: Mapping[str, Mapping[str, str]]
    _own: dict[str, dict[str, str]] = field(default_factory=dict, compare=False, repr=False)

    def segment(
        self, form: str, language: str = EVERY_LANGUAGE, bars: bool = False
    ) -> tuple[str, list[str]]:
        """Cut a form into segments, always by the longest grapheme that fits.

        Also returns the letters and signs that no grapheme covers. Those are read as IPA, so that a
        profile need only list what differs from it. With `bars`, a | among them is a boundary.
        """
        rules, text = self._rules_of(language), f"^{unicodedata.normalize('NFC', form)}$"
        segments: list[str] = []
        unlisted: list[str] = []
        rest, start = "", 0
        while start < len(text):
            size, sounds = self._match(rules, text, start)
            if sounds is not None:
                segments += [*_as_ipa(rest), *sounds.split()]
                rest = ""
            elif 0 < start < len(text) - 1:
                rest += BOUNDARY if bars and text[start] == "|" else text[start]
                unlisted += filter(_needs_rule, text[start])
            start += size
        return _tidied([*segments, *_as_ipa(rest)]), unlisted

    def _match(self, rules: Mapping[str, str], text: str, start: int) -> tuple[int, str | None]:
        for size in range(min(self._longest, len(text) - start), 0, -1):
            grapheme, following = text[start : start + size], text[start + size : start + size + 1]
            sounds = rules.get(grapheme, rules.get(grapheme.lower()))
            # A letter is not parted from its accent, unless the accent has a rule of its own.
            accent = following and unicodedata.combining(following) and following not in rules
            if sounds is not None:
                return (size + 1, sounds + following) if accent and sounds else (size, sounds)
        return 1, None

    @cached_property
    def _longest(self) -> int:
        return max(
            (len(grapheme) for rules in self.rules.values() for grapheme in rules), default=1
        )

    def _rules_of(self, language: str) -> dict[str, str]:
        if language not in self._own:
            shared = self.rules.get(EVERY_LANGUAGE, {})
            self._own[language] = {**shared, **self.rules.get(language, {})}
        return self._own[language]


def _needs_rule(character: str) -> bool:
    return not (BREAKS.match(character) or unicodedata.combining(character) or character in "()[]*")


def _as_ipa(text: str) -> list[str]:
    """Cut a piece of a form as IPA.

    It is put between two letters, so that a hyphen at its edge counts.
    """
    return segment(f"ʘ.{text.lower()}.ʘ", Notation.IPA).split()[1:-1] if text else []


def _tidied(segments: list[str]) -> str:
    morphemes = (part.strip() for part in " ".join(segments).split(BOUNDARY))
    return unicodedata.normalize("NFC", f" {BOUNDARY} ".join(filter(None, morphemes)))
