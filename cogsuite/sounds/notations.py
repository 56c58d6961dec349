"""Tell the notations apart, and read a segment of any of them as sounds."""

import dataclasses
import unicodedata
from collections.abc import Callable, Sequence

import regex

from cogsuite.sounds.phones import BOUNDARY_MARKS, Sound, ipa_sound
from cogsuite.sounds.scripts import SPELLED, is_other_script, romanised
from cogsuite.sounds.segments import Notation

_ASJP_TO_IPA = str.maketrans(
    dict(zip("8SZT5yNX7LG!E3g", "θʃʒcɲjŋχʔɬɢǃɛəɡ", strict=True))
    | {"4": "n\u032a", "c": "ts", "C": "tʃ", "j": "dʒ", "*": "\u0303", '"': "ʼ", "~": "", "$": ""}
)
_ASJP_RELEASE = regex.compile(r'(?<=.)[hwy](?=[*"]*[~$])')

_IPA_ONLY = regex.compile(r"[ɐ-ʯʰ-ʷˈˌːˑˠˤŋ˥-˩⁰¹²³⁴-⁹ⁿᵐᵑǀ-ǃǝ\u0361\u035c\u032f\u0329]|\w:")
# ASJP has these digits too, but seldom two at the end of a word.
_TONE_NUMBERS = regex.compile(r"[^\W\d][1-5]{2,3}$")
_ASJP_FORM = regex.compile(r'[a-zSZCTNXLGE34578!~$*" -]+')
_ASJP_ONLY = regex.compile(r"[a-z].*[SZCTNXLGE]|[a-z][3578~$*]|[3578][a-z]")


def guess_notation(forms: Sequence[str]) -> Notation:
    """Take forms for IPA or ASJP if a tenth have that notation's own symbols, and else spelling."""
    sample = forms[:: len(forms) // 5000 + 1]

    def share(matches: Callable[[str], object]) -> float:
        return sum(map(bool, map(matches, sample))) / max(len(sample), 1)

    if share(_IPA_ONLY.search) >= 0.1 or share(_TONE_NUMBERS.search) >= 0.5:
        return Notation.IPA
    if share(_ASJP_FORM.fullmatch) >= 0.95 and share(_ASJP_ONLY.search) >= 0.1:
        return Notation.ASJP
    return Notation.SPELLING


def notation_of_segments(words: Sequence[str]) -> Notation:
    """Guess the notation of words that come cut into segments. It is IPA unless plainly not."""
    sample = [word.replace(" ", "") for word in words[:: len(words) // 5000 + 1]]
    if 2 * sum(map(is_other_script, sample)) > len(sample):
        return Notation.SPELLING
    return Notation.ASJP if guess_notation(sample) is Notation.ASJP else Notation.IPA


def intended(segment: str) -> str:
    """The sound that a segment stands for, in EDICTOR's notation.

    In `a/b`, the source's `a` is to be read as `b`. Dots group several sounds into one segment,
    and each may have its own slash.

    >>> intended("k/g.w/w")
    'g.w'
    """
    if "/" not in segment:
        return segment
    return ".".join(filter(None, (part.rpartition("/")[2] for part in segment.split("."))))


def sounds_of(segment: str, notation: Notation) -> tuple[Sound, ...]:
    """The sounds of a segment: one, except where a letter is transliterated as several."""
    segment = intended(segment)
    if notation is Notation.IPA or segment in BOUNDARY_MARKS:
        return (ipa_sound(segment),)
    if notation is Notation.ASJP:
        return (_asjp_sound(segment),)
    if segment not in SPELLED and "LATIN" in unicodedata.name(segment[:1] or " ", ""):
        return (ipa_sound(segment),)
    return tuple(map(ipa_sound, filter(str.isalpha, romanised(segment)))) or (ipa_sound(""),)


def _asjp_sound(segment: str) -> Sound:
    released = _ASJP_RELEASE.sub(lambda m: "ʰʷʲ"["hwy".index(m[0])], segment)
    sound = ipa_sound(released.translate(_ASJP_TO_IPA))
    if not (segment.startswith("4") and sound.phone.letters == "n"):
        return sound
    # The dental nasal has a symbol of its own in ASJP, where IPA has only a diacritic.
    phone = dataclasses.replace(sound.phone, letters="n\u032a", place="dental", asjp="4")
    return dataclasses.replace(sound, phone=phone)
