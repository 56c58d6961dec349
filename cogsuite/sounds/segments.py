"""Cut a written form into segments."""

import functools
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn

import regex

from cogsuite.errors import unknown_name
from cogsuite.sounds.phones import BOUNDARY, BOUNDARY_MARKS, LOOKALIKES, PRENASALS, TONE_MARKS
from cogsuite.sounds.scripts import is_other_script, romanised


class Notation(StrEnum):
    """How the forms of a wordlist are written: in IPA, in ASJP code, or in ordinary spelling."""

    IPA = "ipa"
    ASJP = "asjp"
    SPELLING = "spelling"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown_name("notation", str(value), map(str, cls))


@dataclass(frozen=True)
class Habits:
    """How one language is written, where a single form cannot show it.

    `digits` pairs each digit that is a letter with its sound. `units` are pairs of letters, such
    as kp, that are one sound. With `stress`, an apostrophe is a stress mark unless it follows a
    voiceless obstruent. With `bars`, the sign | is a boundary and not a click.
    """

    digits: tuple[tuple[str, str], ...] = ()
    units: tuple[str, ...] = ()
    stress: bool = False
    bars: bool = False


NO_HABITS = Habits()

# In a written form, spaces, dashes, ellipses and linking marks are boundaries too.
_MARKS = regex.escape("".join(sorted(BOUNDARY_MARKS)))
BREAKS = regex.compile(rf"[{_MARKS}\s‿~\p{{Pd}}]+|\.{{2,}}|…")
_ASJP_BREAKS = regex.compile(rf"[{_MARKS}\s]+")
VOWELS = "aeiouyɑɐɒæɛɜəɘɵɞɔøœɶɪʏʊɨʉɯɤʌɚɝɿʅʮʯᴀᴇ"
STOPS = "pbtdʈɖcɟkɡqɢ"

_LETTER = r"[\p{Ll}\p{Lu}\p{Lo}\p{So}]"
_VOWEL = f"[{VOWELS}]"
_CONSONANT = rf"[\p{{Ll}}\p{{Lo}}--{_VOWEL}]"
_CLICK = "[ʘǀǃǂǁ]"
_DIACRITIC = r"[\p{M}--[\u0361\u035c]]"
_MODIFIER = rf"(?:{_DIACRITIC}|[[\p{{Lm}}˞˔˕˖˗]--[ˈˌ{PRENASALS}]])"
_AFFRICATE = rf"(?:t{_DIACRITIC}*ː?[sʃɕʂɬ]|d{_DIACRITIC}*ː?[zʒʑʐɮ]|ʈʂ|ɖʐ|pf|[kɡŋ]?{_CLICK}[qɢχ]?)"
# A glottal break within a contour, or at its end, belongs to the tone.
_TONE = rf"[{TONE_MARKS}]+ (?: [ˀʔ] [{TONE_MARKS}]+ )* (?: ˀ (?!{_LETTER}) )?"


@functools.cache
def _ipa_segment(units: tuple[str, ...]) -> regex.Pattern[str]:
    joined = "".join(f"{first}{_DIACRITIC}*{second}|" for first, second in map(tuple, units))
    pattern = rf"""(?x)
    {_TONE}
    | [ˀʰʱʼ]? [{PRENASALS}]{{0,2}}
      (?: {joined} {_AFFRICATE} | {_LETTER} ) {_MODIFIER}*
      (?: [\u0361\u035c] {_LETTER} {_MODIFIER}*                      # tied to the next letter
        | (?<={_VOWEL}{_MODIFIER}*) {_VOWEL} \u032f {_MODIFIER}*     # the glide of a diphthong
      )*
      (?: [{PRENASALS}] (?! [{_LETTER}--{_VOWEL}] ) )?
    """
    return regex.compile(pattern, regex.V1)


# An apostrophe after a consonant is its mark. Where some mark stress, only an ejective keeps one.
_APOSTROPHE = regex.compile(rf"(?<={_CONSONANT}[\p{{M}}ʷʲʰː]*)['’]", regex.V1)
_EJECTIVE = regex.compile(r"(?<=[ptʈckqsʃɕʂɬxχʦʧʨʘǀǃǂǁ][ʷʲ]?)['’]")
# Preaspiration and preglottalisation belong to the next consonant. The Danish stød does not: it
# follows a long vowel, or comes before a final sonorant.
_BEFORE_PREFIX = regex.compile(
    rf"""(?x) (?<={_VOWEL}[\p{{M}}ːˑ]*) (?=[ʰʱ]{_CONSONANT})
    | (?<=[lrmnŋjw]\p{{M}}*) (?=ʰ[{STOPS}])
    | (?<={_VOWEL}\p{{M}}*) (?=ˀ (?: [{STOPS}] | {_CONSONANT}{_MODIFIER}*{_VOWEL} ))
    | (?<={_VOWEL}\p{{M}}*ː) (?=ˀ [{STOPS}]{_MODIFIER}*{_VOWEL} )""",
    regex.V1,
)
# Americanists mark length with a raised dot, which elsewhere parts morphemes.
_RAISED_DOT = regex.compile(rf"(?<={_VOWEL}\p{{M}}*)[·ꞏ]")
_NOT_IPA = regex.compile(r"[[\p{Ll}\p{Lu}\p{Lo}]--[\p{Latin}βθχλ]]", regex.V1)
_TONE_RUN = regex.compile(rf"(?<=[{TONE_MARKS}])[-⁻](?=[{TONE_MARKS}])")
_ASJP_SOUND = r'[A-Za-z34578!][*"]*'
_ASJP_SEGMENT = regex.compile(
    rf'(?:{_ASJP_SOUND}){{3}}\$[*"]*|(?:{_ASJP_SOUND}){{2}}~[*"]*|{_ASJP_SOUND}'
)
_GRAPHEME = regex.compile(r"(?=[\p{L}\p{N}\p{So}])\X")


def segment(form: str, notation: Notation, habits: Habits = NO_HABITS) -> str:
    """Cut a form into segments, space-separated, with `+` between morphemes or words.

    `habits` are those of the form's language, which `Wordlist.of` finds from its other words.

    >>> segment("ˈkaʰta-tsi", Notation.IPA)
    'k a ʰt a + ts i'
    """
    form = unbracketed(form) or form
    if habits.digits and any(map(str.isalpha, form)):
        form = form.translate({ord(digit): sound for digit, sound in habits.digits})
    found = _ipa(form, habits) if notation == Notation.IPA else _SEGMENTERS[notation](form)
    return " ".join(found or _leftovers(form))


def unbracketed(text: str) -> str:
    """Drop the brackets, and keep the sounds inside them."""
    return text.replace("(", "").replace(")", "").replace("[", "").replace("]", "")


def _leftovers(form: str) -> list[str]:
    """Give segments to a form that is all punctuation. A hyphen would be taken for a gap."""
    return list("".join(form.split()).replace("-", BOUNDARY)) or [BOUNDARY]


def _joined(morphemes: list[str], cut: Callable[[str], list[str]]) -> list[str]:
    segments: list[str] = []
    for morpheme in filter(None, map(cut, morphemes)):
        segments += [BOUNDARY, *morpheme] if segments else morpheme
    return segments


def _ipa(form: str, habits: Habits) -> list[str]:
    # In a word of another script, р and с are no slips for p and c.
    if is_other_script(form) and _NOT_IPA.search(form.translate(LOOKALIKES)):
        form = romanised(form).replace("'", "")
    form = form.replace("|", BOUNDARY) if habits.bars else form.replace("||", "ǁ")
    text = _TONE_RUN.sub("", form.translate(LOOKALIKES))
    text = _RAISED_DOT.sub("ː", unicodedata.normalize("NFD", text))
    if "'" in text or "’" in text:
        text = (_EJECTIVE if habits.stress else _APOSTROPHE).sub("ʼ", text)
    if "ʰ" in text or "ʱ" in text or "ˀ" in text:
        text = _BEFORE_PREFIX.sub("ˌ", text)  # A stress mark parts two segments, and is dropped.
    pieces = _joined(BREAKS.split(text), _ipa_segment(habits.units).findall)
    return [_composed(piece) for piece in pieces]


@functools.lru_cache(maxsize=1 << 16)
def _composed(segment: str) -> str:
    return unicodedata.normalize("NFC", segment.translate(LOOKALIKES))


def _asjp(form: str) -> list[str]:
    return _joined(_ASJP_BREAKS.split(form), _ASJP_SEGMENT.findall)


def _spelling(form: str) -> list[str]:
    if form.isascii() and form.isalpha():
        return list(form.lower())
    return _joined(BREAKS.split(unicodedata.normalize("NFC", form.lower())), _GRAPHEME.findall)


_SEGMENTERS = {Notation.ASJP: _asjp, Notation.SPELLING: _spelling}
