"""How each language of a list is written, as its forms together show it.

One form cannot show whether 7 is a tone or a glottal stop, or whether kp is one sound or two.
"""

import functools
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

import regex

from cogsuite.errors import listed
from cogsuite.sounds.phones import LOOKALIKES, TONE_MARKS
from cogsuite.sounds.segments import (
    BREAKS,
    STOPS,
    VOWELS,
    Habits,
    Notation,
    segment,
    unbracketed,
)

Name = TypeVar("Name", bound=Hashable)

# Typewriter stand-ins: 7 and 9 are widespread, and the rest are from ASJP and Arabic chat.
_COMMON_DIGITS = {"7": "ʔ", "9": "ʕ"}
_RARER_DIGITS = {"2": "ʔ", "3": "ʕ", "5": "x", "6": "ɓ", "8": "θ"}
# Sounds of CLTS that are as often two. Within a group, evidence for one holds for the others.
_UNITS = (
    ("kp", "ɡb", "ŋm"),
    ("tθ", "dð"),
    ("kx", "ɡɣ"),
    ("qχ", "ɢʁ"),
    ("pɸ", "bβ"),
    ("bv",),
    ("cç", "ɟʝ", "cɕ", "ɟʑ"),
)
_ANY_UNIT = regex.compile("|".join(unit for group in _UNITS for unit in group))
_AFFRICATES = regex.compile("t[sʃɕʂɬ]|d[zʒʑʐɮ]|ʈʂ|ɖʐ|pf")
_CLUSTER = regex.compile(rf"(^)?([{STOPS}])(?!\2)[{STOPS}fvszʃʒθðxɣχɸβ]", regex.M)
_DIGIT = regex.compile("[0-9]")
_LONE_DIGIT = regex.compile(r"[79](?<!\S.)(?!\S)")
_FINAL_TONE = regex.compile(rf"(?:[{TONE_MARKS}]|[0-68]|[0-9]{{2}})\W*?$", regex.M)
_SYLLABLE_TONE = regex.compile(r"\p{L}\p{M}*[1-5]")
_STRESS = regex.compile(rf"^['’][^{VOWELS}\W]", regex.M)
# A language with clicks has them at the start of words, or has other clicks than the dental one.
_CLICK = regex.compile(r"[ʘǀǃǂǁ‖≠‡⊙]|\|\||!\p{L}|^[gɡknŋʔ]?\|", regex.M)
_LOOSE_APOSTROPHE = regex.compile(rf"(?:^|[\s{VOWELS}])['’]")


def segment_forms(forms: Sequence[str], languages: Sequence[Name], notation: Notation) -> list[str]:
    """Cut each form into segments, by the habits of its language.

    >>> segment_forms(["kpa", "akpa", "ba7"], ["Ewe"] * 3, Notation.IPA)
    ['kp a', 'a kp a', 'b a ʔ']
    """
    kinds = habits_of(forms, languages, notation)
    cutters = {
        habits: functools.cache(functools.partial(segment, notation=notation, habits=habits))
        for habits in set(kinds.values())
    }
    cut = {language: cutters[habits] for language, habits in kinds.items()}
    return [cut[language](form) for form, language in zip(forms, languages, strict=True)]


def digits_read(segments: Sequence[str], languages: Sequence[str]) -> dict[int, str]:
    """The words, given as IPA segments, in which a 7 or 9 is a consonant, by their places.

    Each has the sound after the digit, in EDICTOR's way.

    >>> digits_read(["m a", "7 a t a"], ["A", "A"])
    {1: '7/ʔ a t a'}
    """
    if not _LONE_DIGIT.search("\n".join(segments)):
        return {}
    habits = habits_of([own.replace(" ", "") for own in segments], languages, Notation.IPA)

    def read(own: str, sounds: dict[str, str]) -> str:
        return _LONE_DIGIT.sub(lambda m: f"{m[0]}/{sounds[m[0]]}" if m[0] in sounds else m[0], own)

    pairs = zip(segments, languages, strict=True)
    found = (read(own, dict(habits[language].digits)) for own, language in pairs)
    return {place: own for place, own in enumerate(found) if own != segments[place]}


def habits_of(
    forms: Sequence[str], languages: Sequence[Name], notation: Notation
) -> dict[Name, Habits]:
    """Find the habits of each language. ASJP code has none, and spelling only those of digits."""
    if notation is Notation.ASJP:
        return dict.fromkeys(languages, Habits())
    lists: dict[Name, list[str]] = {}
    for form, language in zip(forms, languages, strict=True):
        lists.setdefault(language, []).append(form)
    texts = {language: unbracketed("\n".join(own)) for language, own in lists.items()}
    tonal = {name for name, text in texts.items() if _DIGIT.search(text) and has_tones(text)}
    mostly_tonal = 2 * len(tonal) >= len(texts)
    habits = {}
    for language, text in texts.items():
        digits = _digits(text, language in tonal or mostly_tonal, notation)
        stress = len(_STRESS.findall(text)) >= max(2, len(lists[language]) / 5)
        bars = "|" in text and not _CLICK.search(text)
        spoken = notation is Notation.IPA
        habits[language] = Habits(digits, _units(text), stress, bars) if spoken else Habits(digits)
    return habits


def has_tones(text: str) -> bool:
    """Whether a language, given as a form on each line, writes tones on most of its words."""
    size = text.count("\n") + 1
    final = len(_FINAL_TONE.findall(text))
    return 2 * final >= size or (final > 0 and len(_SYLLABLE_TONE.findall(text)) >= size)


def _digits(text: str, tonal: bool, notation: Notation) -> tuple[tuple[str, str], ...]:
    """Find the digits that a language uses as letters, each with its sound.

    A tone follows its syllable, so in a `tonal` language only a digit that starts words is a
    letter.
    """
    if not _DIGIT.search(text):
        return ()
    initial = set(regex.findall(r"(?m)^([0-9])\p{L}", text))
    if tonal:
        found = initial if initial <= _COMMON_DIGITS.keys() else set()
    else:
        found = set(regex.findall(r"(?<=\p{L}\p{M}*)[79]|[79](?=\p{L})", text))
        # At the end of a word, the others are as likely to number homonyms.
        if notation is Notation.IPA:
            found |= set(regex.findall(r"(?<![0-9])[0-9](?=\p{L})", text))
    sounds = _COMMON_DIGITS | _RARER_DIGITS
    if not regex.search(f"3[{VOWELS}]|[{VOWELS}]3", text):
        sounds["3"] = "ə"
    return tuple((digit, sounds[digit]) for digit in sorted(found & sounds.keys()))


def _units(text: str) -> tuple[str, ...]:
    """Find the pairs of letters, such as kp, that are one sound in a language.

    They are if the language has hardly any other such cluster, either at the start of its words or
    anywhere in them.
    """
    text = text.replace("g", "ɡ").replace("ˈ", "")
    if not _ANY_UNIT.search(text):
        return ()
    others = [
        m[1] is not None for m in _CLUSTER.finditer(_AFFRICATES.sub("s", _ANY_UNIT.sub("s", text)))
    ]
    units: list[str] = []
    for group in _UNITS:
        initial = sum(f"\n{text}".count(f"\n{unit}") for unit in group)
        if 2 * initial > sum(others) or sum(map(text.count, group)) > 4 * len(others):
            units += [unit for unit in group if unit in text]
    return tuple(units)


def dropped_characters(forms: Iterable[str], notation: Notation) -> list[str]:
    """The characters of the forms that reach no segment, and are no boundary either."""
    return [
        character
        for character in sorted(set("".join(forms)))
        if not BREAKS.match(character) and segment(f"ta{character}", notation) == "t a"
    ]


def notes_on_segmenting(
    forms: Sequence[str], languages: Sequence[str], notation: Notation
) -> list[str]:
    """Say what `segment_forms` drops from the forms, and what it reads as something else."""
    habits, text = habits_of(forms, languages, notation), "\n".join(forms)
    notes = [
        f"The digit {digit} is read as the sound {sound}, and not as a tone, in {names}. "
        "If it is another sound: --profile FILE."
        for (digit, sound), names in _users({n: own.digits for n, own in habits.items()})
    ]
    notes += [
        f"{unit} is read as one sound in {names}. For two, write {'.'.join(unit)}."
        for unit, names in _users({name: own.units for name, own in habits.items()})
    ]
    dropped = dropped_characters(forms, notation)
    if notation is Notation.IPA:
        notes += _notes_on_ipa(text, habits)
        dropped = [character for character in dropped if character not in "'’"]
    if dropped := [character for character in dropped if character not in "()[]"]:
        notes.append(f"Kept in the forms, but left out of their segments: {' '.join(dropped[:30])}")
    return notes


def _notes_on_ipa(text: str, habits: Mapping[str, Habits]) -> list[str]:
    notes, characters = [], Counter(text)
    read = [f"{c} as {c.translate(LOOKALIKES)}" for c in characters if ord(c) in LOOKALIKES]
    barred = notes_on_bars(habits)
    notes += barred
    if stand_ins := [
        pair for pair in read if not (pair[0].isdigit() or (barred and pair[0] == "|"))
    ]:
        notes.append(f"Keyboard stand-ins are read as IPA: {listed(stand_ins, 20)}.")
    letters = {digit for own in habits.values() for digit, _ in own.digits}
    if tones := sorted(set(_DIGIT.findall(text)) - letters):
        notes.append(f"Digits are read as tones: {' '.join(tones)}. If not: --profile FILE.")
    if "'" in characters or "’" in characters:
        loose = _LOOSE_APOSTROPHE.search(text) or any(own.stress for own in habits.values())
        rest = " Others are dropped as stress marks; for a glottal stop, give --profile FILE."
        notes.append(f"An apostrophe after a consonant is its mark ʼ.{rest if loose else ''}")
    return notes


def notes_on_bars(habits: Mapping[str, Habits]) -> list[str]:
    """Name the languages in which a bar is read as a boundary, if there are any."""
    names = listed(name for name, own in habits.items() if own.bars)
    return [f"The bar | is read as a boundary in {names}. For a click, write ǀ."] if names else []


def _users(habits: Mapping[str, Iterable[Name]]) -> list[tuple[Name, str]]:
    """Each habit, with the languages that have it."""
    users: dict[Name, list[str]] = {}
    for language, own in habits.items():
        for habit in own:
            users.setdefault(habit, []).append(language)
    return [(habit, listed(names)) for habit, names in users.items()]
