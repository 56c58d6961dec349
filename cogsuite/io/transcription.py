"""Transcribe a reading by a profile, and tell the user how its forms became sounds."""

from collections import Counter
from dataclasses import replace

from cogsuite.errors import CogError, counted, listed, unknown_name
from cogsuite.io.sources import Reading
from cogsuite.sounds.habits import dropped_characters, habits_of, notes_on_bars, notes_on_segmenting
from cogsuite.sounds.phones import uncharted
from cogsuite.sounds.profiles import EVERY_LANGUAGE, Profile
from cogsuite.sounds.scripts import is_other_script
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.words import Wordlist

_NAMES = {Notation.IPA: "IPA", Notation.ASJP: "ASJP code", Notation.SPELLING: "spelling"}


def with_profile(reading: Reading, profile: Profile, notation: Notation | None = None) -> Reading:
    """Transcribe the forms that have no segments, or all if they are said to be spelling.

    >>> reading = Reading([Word("Māori", "name", "ingoa")])
    >>> with_profile(reading, Profile({"": {"ng": "ŋ"}})).words[0].segments
    'i ŋ o a'
    """
    spelled = Notation.SPELLING in (notation, reading.notation)
    words = reading.untranscribed() if spelled else list(reading.words)
    rows = [row for row, word in enumerate(words) if not word.segments]
    if not rows:
        raise CogError(
            "every word has its segments already, and given segments outrank a profile. To apply "
            "it to the written forms instead, set the notation option to spelling."
        )
    languages = dict.fromkeys(word.language for word in words)
    notes = [f"Transcribed {counted(len(rows), 'form')} by the profile."]
    for name in sorted(profile.rules.keys() - {EVERY_LANGUAGE, *languages}):
        notes.append(
            f"The profile has rules for {unknown_name('language', name, languages, 'the file')}"
        )
    unlisted: Counter[str] = Counter()
    examples: dict[str, str] = {}
    forms, names = [word.form for word in words], [word.language for word in words]
    habits = habits_of(forms, names, Notation.IPA)
    for row in rows:
        segments, letters = profile.segment(forms[row], names[row], habits[names[row]].bars)
        words[row] = words[row]._replace(segments=segments or None)
        unlisted.update(letters)
        examples = dict.fromkeys(letters, words[row].form) | examples
    if unlisted:
        ordered = sorted(unlisted, key=lambda letter: (_is_plain(letter), -unlisted[letter]))
        shown = (f"{letter} (as in {examples[letter]})" for letter in ordered)
        notes.append(f"Letters that the profile lacks are read as IPA: {listed(shown, 10)}.")
    if dropped := dropped_characters(unlisted, Notation.IPA):
        notes.append(f"Of those, these are no sounds in IPA, and are left out: {' '.join(dropped)}")
    notes += notes_on_bars(habits) if "|" in unlisted else []
    return replace(reading, words=words, notation=Notation.IPA, notes=[*reading.notes, *notes])


def _is_plain(letter: str) -> bool:
    """Whether spellings seldom use a letter for another sound than IPA does."""
    return letter in "abdefhiklmnoprstuvw" or not (letter.isascii() or uncharted(letter))


def notes_on_notation(
    reading: Reading, wordlist: Wordlist, asked: Notation | None, by_profile: bool = False
) -> list[str]:
    """Say which notation was assumed, how to override it, and which words it may not suit.

    Words that were transcribed `by_profile` are in IPA, so nothing was assumed about them.
    """
    name = _NAMES[wordlist.notation]
    bare = Counter(word.language for word in reading.words if not word.segments)
    given = len(reading.words) - bare.total()
    others = " or ".join(f"--notation {each}" for each in Notation if each is not wordlist.notation)
    subject = "given segments" if given else "forms"
    set_aside = asked is Notation.SPELLING and reading.notation is not Notation.SPELLING
    if by_profile:
        notes = []
    elif set_aside and given:
        notes = ["The forms are read as spelling, as asked, and the file's segments are set aside."]
    elif asked:
        notes = [f"The {subject} are read as {name}, as asked."]
    else:
        notes = [f"The {subject} are taken to be {name}. If not: {others}."]
    if given and bare and wordlist.notation is not Notation.SPELLING:
        notes.append(
            f"For {counted(bare.total(), 'word')} without segments, the written form is read as "
            f"{name}. Most are in {listed(language for language, _ in bare.most_common(4))}."
        )
    if wordlist.notation is Notation.IPA and reading.digits_read:
        size = counted(len(reading.digits_read), "word")
        notes.append(f"Among the segments of {size}, 7 is read as ʔ and 9 as ʕ, and not as tones.")
    if cut := [word for word in reading.words if set_aside or not word.segments]:
        forms, languages = [word.form for word in cut], [word.language for word in cut]
        notes += notes_on_segmenting(forms, languages, wordlist.notation)
    if names := _in_other_scripts(reading, wordlist.notation):
        notes.append(
            f"Other scripts than Latin are compared by a rough transliteration: {listed(names)}. "
            "--profile FILE gives their sounds."
        )
    return notes


def _in_other_scripts(reading: Reading, notation: Notation) -> list[str]:
    sample = reading.words[:: len(reading.words) // 50_000 + 1]
    spelled = notation is Notation.SPELLING
    sizes = Counter(word.language for word in sample)
    foreign = Counter(
        word.language
        for word in sample
        if is_other_script(word.form if spelled else word.segments or word.form)
    )
    return [language for language, count in foreign.items() if 2 * count > sizes[language]]
