"""Symbols and forms that will not be read as their author meant."""

import functools
import unicodedata
from collections.abc import Iterator

import numpy as np
import regex

from cogsuite.arrays import groups_of
from cogsuite.checks.findings import Finding, Kind, about_words
from cogsuite.sounds.alphabets import Alphabet
from cogsuite.sounds.habits import dropped_characters
from cogsuite.sounds.notations import guess_notation, intended, sounds_of
from cogsuite.sounds.phones import uncharted
from cogsuite.sounds.scripts import is_other_script, mixes_scripts
from cogsuite.sounds.segments import Notation, segment
from cogsuite.wordlist.words import Wordlist

_LONG = 30
# Stress, syllable breaks, brackets and the star of a reconstruction are no sounds.
_SILENT = regex.compile(r"""[ˈˌ.'’`´*()\[\],;/\p{M}\p{Lm}]""")
_ASJP_SILENT = regex.compile(r'[*"~$]')
_SEVERAL = regex.compile(r"[,;]| ([/~]|or) ")


def unknown_symbols(words: Wordlist) -> Iterator[Finding]:
    """Find the segments that do not belong to the wordlist's notation."""
    inventory, codes, offsets = words.tokens
    faults = {code: why for code, each in enumerate(inventory) if (why := _fault(each, words))}
    places = np.flatnonzero(np.isin(codes, list(faults)))
    owners = np.searchsorted(offsets, places, side="right") - 1
    for group in sorted(groups_of(codes[places]), key=len, reverse=True):
        code, rows = codes[places[group[0]]], np.unique(owners[group])
        detail = f"{_named(inventory[code])}: {faults[code]}"
        yield about_words(Kind.UNKNOWN_SYMBOL, inventory[code], detail, words, rows)


def _fault(text: str, words: Wordlist) -> str | None:
    sounds = sounds_of(text, words.notation)
    if not intended(text):  # In a/ the source's a is meant to be passed over.
        return None
    if any(sound.kind == "unknown" for sound in sounds):
        return "no known sound, so it matches only itself"
    if all(sound.kind == "silent" for sound in sounds):
        letters = words.notation is Notation.SPELLING and any(map(str.isalpha, text))
        return None if letters else "no known sound, so it is passed over"
    if words.notation is Notation.SPELLING:
        return "a digit, which is no letter" if text.isdigit() else None
    if words.notation is Notation.ASJP:
        strange = not set(intended(text)) <= {*Alphabet.named("asjp").symbols, *'*"~$+'}
        return f"not ASJP code, and read as {sounds[0].phone.asjp}" if strange else None
    return f"not IPA, and read as {sounds[0].phone.letters}" if uncharted(intended(text)) else None


def ignored_symbols(words: Wordlist) -> Iterator[Finding]:
    """Find the characters that were dropped when a form was cut into segments."""
    silent = _ASJP_SILENT if words.notation is Notation.ASJP else _SILENT
    dropped = {c for c in dropped_characters(words.form, words.notation) if not silent.match(c)}
    cut = functools.cache(lambda form: segment(form, words.notation))
    found: dict[str, list[int]] = {}
    for row, form in enumerate(words.form if dropped else ()):
        if not dropped.isdisjoint(form) and cut(form) == words.segments[row]:
            for character in sorted(dropped.intersection(form)):
                found.setdefault(character, []).append(row)
    for character, rows in sorted(found.items(), key=lambda item: -len(item[1])):
        detail = f"{_named(character)}: in the form, but in none of its segments"
        yield about_words(Kind.IGNORED_SYMBOL, character, detail, words, rows)


def other_notations(words: Wordlist) -> Iterator[Finding]:
    """Find the languages that are written in another script or notation than the dataset's."""
    for rows in groups_of(words.language):
        language = words.language_names[rows[0]]
        forms = [segments.replace(" ", "") for segments in words.segments[rows[:200]]]
        if 2 * sum(map(is_other_script, forms)) > len(forms):
            detail = "not in Latin letters, so compared by a rough transliteration; give a profile"
        elif words.notation is Notation.SPELLING and guess_notation(forms) is Notation.IPA:
            detail = "looks like IPA, but is read as spelling; set the notation option"
        else:
            continue
        yield about_words(Kind.NOTATION, language, detail, words, rows)


def odd_forms(words: Wordlist) -> Iterator[Finding]:
    """Find the forms that are very long, hold several words, have no letter or mix scripts."""

    def is_long(form: str, segments: str) -> bool:
        return segments.count(" ") >= _LONG

    def is_several(form: str, segments: str) -> bool:
        return bool(_SEVERAL.search(form)) and segments == segment(form, words.notation)

    def has_no_letter(form: str, segments: str) -> bool:
        return words.notation is not Notation.ASJP and not any(map(str.isalpha, form))

    def is_mixed(form: str, segments: str) -> bool:
        return words.notation is Notation.SPELLING and mixes_scripts(form)

    for is_odd, subject, detail in (
        (is_long, "long", f"over {_LONG} segments; is it a phrase or a comment?"),
        (is_several, "several forms", "read as one word; give each form a row of its own"),
        (has_no_letter, "no letter", "if it marks a missing word, name it in the missing option"),
        (is_mixed, "mixed scripts", "has letters of two scripts, which may look alike"),
    ):
        if len(rows := np.flatnonzero(list(map(is_odd, words.form, words.segments)))):
            yield about_words(Kind.ODD_FORM, subject, detail, words, rows)


def _named(text: str) -> str:
    if len(text) > 1:
        return " ".join(f"U+{ord(character):04X}" for character in text[:4])
    return f"U+{ord(text):04X} {unicodedata.name(text, '').lower()}".strip()
