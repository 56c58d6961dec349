"""Read what a user types for a word in the way that the wordlist itself is written."""

from collections.abc import Callable

from cogsuite.edits.edit import WHOLE
from cogsuite.edits.partition import Unit
from cogsuite.errors import CogError
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.habits import habits_of
from cogsuite.sounds.phones import BOUNDARY, BOUNDARY_MARKS
from cogsuite.sounds.segments import segment
from cogsuite.wordlist.morphemes import split_morphemes
from cogsuite.wordlist.names import matches, tidy
from cogsuite.wordlist.spans import aligned_cells, has_boundaries, without_boundaries
from cogsuite.wordlist.words import Word, Wordlist

# From a form and its language to its segments, or to None if there is no rule for them.
Transcriber = Callable[[str, str], str | None]


def filled(form: str) -> str:
    if BOUNDARY_MARKS.issuperset("".join(form.split())):
        raise CogError("a word needs a form with a sound in it. To drop the word, remove it.")
    return tidy(form)


def own_name(words: Wordlist, kind: str, name: str) -> str:
    """The wordlist's own spelling of a "language" or "meaning", or else the new name."""
    if not tidy(name):
        raise CogError(f"a word needs a {kind} that is not blank.")
    aliases = words.aliases if kind == "language" else ()
    known = matches(tidy(name), getattr(words, f"{kind}s"), aliases)
    return known[0] if len(known) == 1 else tidy(name)


def segments_of(words: Wordlist, typed: str) -> str:
    """Segments as they were typed. Text without a space in it is first cut into its sounds."""
    parts = filter(None, map(tidy, filled(typed).split(BOUNDARY)))
    cut = (part if " " in typed else segment(part, words.notation) for part in parts)
    word = Word("any", "any", typed, segments=f" {BOUNDARY} ".join(cut))
    return str(Wordlist.of([word], words.notation).segments[0])


def respelled(
    words: Wordlist,
    language: str,
    form: str,
    transcribe: Transcriber | None,
    row: int | None = None,
) -> str:
    """The segments for a new form, cut as the language's other forms were.

    If the form is for the word in a `row`, that keeps a transcription that did not follow from
    its old form. It also keeps its boundaries, if it still has as many sounds.
    """

    def cut(text: str) -> str:
        forms = [*words.form[words.language_names == language], text]
        by_profile = transcribe(text, language) if transcribe else None
        habits = habits_of(forms, [0] * len(forms), words.notation)[0]
        return by_profile or segment(text, words.notation, habits)

    new = segments_of(words, f"{cut(filled(form))} ")
    if row is None:
        return new
    old: str = words.segments[row]
    written = words.form[row]
    if _letters(old) != _letters(written) and _letters(old) != _letters(cut(written)):
        return old
    if has_boundaries(new) or new.count(" ") != without_boundaries(old).count(" "):
        return new
    sounds = iter(new.split(" "))
    return " ".join(each if each in BOUNDARY_MARKS else next(sounds) for each in old.split(" "))


def cells_of(words: Wordlist, unit: Unit, row: str) -> list[str]:
    """A typed row of an alignment, with each sound written as the word has it: ɡ for g."""
    own = words.segments[unit[0]]
    own = own if unit[1] == WHOLE else split_morphemes(own)[unit[1]]
    typed = aligned_cells(row)
    sounds, segments = [cell for cell in typed if cell != GAP], own.split(" ")
    pairs = zip(sounds, segments, strict=False)
    if len(sounds) != len(segments) or any(
        b not in (a, segment(a, words.notation)) for a, b in pairs
    ):
        raise CogError(f'the row "{row}" does not spell the segments "{own}".')
    return [GAP if cell == GAP else segments.pop(0) for cell in typed]


def _letters(segments: str) -> str:
    return without_boundaries(segments).replace(" ", "")
