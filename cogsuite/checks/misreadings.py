"""Cells that were probably not meant as they are read: placeholders, digits and punctuation."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import regex

from cogsuite.arrays import groups_of
from cogsuite.checks.findings import Finding, Kind, about_words
from cogsuite.sounds.habits import has_tones
from cogsuite.sounds.notations import sounds_of
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.placeholders import PROGRAM_MARKS, is_placeholder, recurring_phrases
from cogsuite.wordlist.words import Wordlist

# No real form stands for a tenth of a language's meanings, and for this many.
_TOO_MANY_MEANINGS = 6
# The sound that each sign is read as, and then any others of its kind.
_STAND_INS = {"|": "ǀǃǂǁʘ|!", "!": "ǃǀǂǁʘ|!", "?": "ʔ?"}
# Where a language has clicks or a glottal stop at all, more of its words than this have one.
_RARE = 0.03
_DIGIT = regex.compile("[0-9]")


def placeholders(words: Wordlist) -> Iterator[Finding]:
    """Find the forms that are more likely to say that the word is missing."""
    forms = words.form.tolist()
    names = words.language_names.tolist(), words.meaning_names.tolist()
    suspects = {form for form in set(forms) if form in PROGRAM_MARKS or is_placeholder(form)}
    suspects |= recurring_phrases(forms, *names)
    uses = Counter((form, language) for form, language, _ in set(zip(forms, *names, strict=True)))
    least = max(_TOO_MANY_MEANINGS, len(words.meanings) / 10)
    suspects |= {form for (form, _), count in uses.items() if count >= least}
    rows: dict[str, list[int]] = {}
    for row, form in enumerate(forms):
        if form in suspects:
            rows.setdefault(form, []).append(row)
    for form, own in sorted(rows.items(), key=lambda item: -len(item[1])):
        detail = "read as a word; if it marks a missing one, name it in the missing option"
        yield about_words(Kind.PLACEHOLDER, form, detail, words, own)


def digits_as_tones(words: Wordlist) -> Iterator[Finding]:
    """Find digits that are read as tones at the start of a word, or in a language without tones."""
    if words.notation is not Notation.IPA:
        return
    inventory, codes, offsets = words.tokens
    tones = np.array([sounds_of(each, words.notation)[0].kind == "tone" for each in inventory])
    toned = np.add.reduceat(tones[codes], offsets[:-1]) > 0
    for rows in groups_of(words.language) if toned.any() else ():
        typed = [r for r in rows[toned[rows]] if _DIGIT.search(words.form[r] + words.segments[r])]
        if typed and has_tones("\n".join(s.replace(" ", "") for s in words.segments[rows])):
            typed = [row for row in typed if tones[codes[offsets[row]]]]
        if typed:
            detail = "digits are read as tones; if they are sounds, give a profile or segments"
            yield about_words(Kind.DIGITS, words.language_names[rows[0]], detail, words, typed)


def signs_as_sounds(words: Wordlist) -> Iterator[Finding]:
    """Find punctuation that is read as a sound, in a language that hardly has that sound.

    The signs | and ! are typed for clicks and ? for a glottal stop, but they also mark a boundary,
    an imperative or a doubt.
    """
    if words.notation is not Notation.IPA:
        return
    for sign, sounds in _STAND_INS.items():
        typed = np.array([sign in form for form in words.form])
        if not typed.any():
            continue
        heard = np.array([not set(sounds).isdisjoint(own) for own in words.segments])
        inner = heard & ~np.array([form.find(sign) == len(form) - 1 for form in words.form])
        uses = np.bincount(words.language, inner) / np.bincount(words.language)
        if len(rows := np.flatnonzero(typed & heard & (uses < _RARE)[words.language])):
            detail = (
                f"read as the sound {sounds[0]}; if it is not one, mend the form or the profile"
            )
            yield about_words(Kind.ODD_FORM, sign, detail, words, rows)
