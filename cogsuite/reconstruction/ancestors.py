"""Reconstruct the common ancestor of some languages from their aligned cognate sets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cogsuite.arrays import Flags, Texts, texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.errors import CogError, require_type
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.columns import Layout
from cogsuite.reconstruction.forms import InferredForm, guess, read_forms
from cogsuite.reconstruction.patterns import Pattern, PatternSound, pattern_sounds, patterns_in
from cogsuite.reconstruction.placement import place_forms, place_words
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.phones import BOUNDARY
from cogsuite.sounds.segments import Notation, segment
from cogsuite.wordlist.columns import MAX_SEGMENTS
from cogsuite.wordlist.words import Wordlist

DEFAULT_RECONSTRUCTOR = "comparative"


@dataclass(frozen=True, eq=False)
class Reconstruction:
    """The proto-forms of the common ancestor of `languages`.

    `aligned` has just their words aligned, and `forms` goes by its set numbers.
    """

    aligned: SetAlignments
    languages: tuple[str, ...]
    forms: Mapping[int, InferredForm]

    def __repr__(self) -> str:
        return f"<Reconstruction of {len(self.forms):,} forms from {len(self.languages)} languages>"

    def inventory(self) -> list[tuple[str, int]]:
        """The proto-language's sounds, with how often each occurs, the commonest first."""
        sounds = Counter(s for form in self.forms.values() for s in form.segments.split(" "))
        del sounds[BOUNDARY]
        return sorted(sounds.items(), key=lambda each: (-each[1], each[0]))

    def patterns(self) -> list[Pattern]:
        """The correspondence patterns with their proto-sounds, the commonest first."""
        layout = Layout.of(self.aligned)
        slots = (slot for number in layout.numbers.tolist() for slot in self.forms[number].slots)
        return patterns_in(layout.columns, texts(s[0].segments for s in slots), layout.numbers)


def reconstruct(
    aligned: SetAlignments,
    languages: Sequence[str] = (),
    ancestor: str | None = None,
    known: Mapping[int, str] | None = None,
    patterns: Sequence[PatternSound] = (),
    method: Method | str = DEFAULT_RECONSTRUCTOR,
    only: Sequence[int] | None = None,
) -> Reconstruction:
    """Reconstruct a proto-form for each set in which one of `languages` has a word.

    Without `languages`, all are taken but the ancestors. The method learns from the words of the
    list named `ancestor`, and from the `known` proto-forms, by set number, which overrule those.
    The `patterns` overrule the method. Leave loans and affixes out of `aligned`.
    Naming `only` some sets is much quicker, though columns of other sets then have no say in
    keeping a pattern's proto-sound the same.

    >>> proto = reconstruct(aligned.without(sets.loan), ["Italian", "Spanish"], known={0: "*ego"})
    >>> proto.forms[0].segments
    'e ɡ o'
    """
    require_type(aligned, SetAlignments)
    wordlist = aligned.wordlist
    ancestor = wordlist.language_named(ancestor) if ancestor else None
    names = _daughters(wordlist, languages, ancestor)
    daughters = aligned.without(~_words_of(wordlist, names))
    layout = Layout.of(daughters)
    given = layout.columns.known
    if ancestor:
        given = place_words(layout, aligned, _words_of(wordlist, [ancestor]))
    typed = {n: proto_segments(form, wordlist.notation) for n, form in (known or {}).items()}
    # A remark in the place of a form can be longer than any word.
    typed = {n: own for n, own in typed.items() if own and own.count(" ") < MAX_SEGMENTS}
    given = _over(place_forms(layout, daughters, typed), given)
    sounds = [PatternSound(p, proto_segments(s, wordlist.notation) or GAP) for p, s in patterns]
    needed = None if only is None else np.isin(layout.numbers, only)[layout.columns.sets]
    columns = replace(layout.columns, known=given, needed=needed)
    guesses, fixed = guess(find("reconstructor", method), columns), pattern_sounds(columns, sounds)
    rows = fixed.astype(bool) & columns.sought
    guesses.chances[rows] = 0
    guesses.sounds[rows, 0], guesses.chances[rows, 0] = fixed[rows], 1
    forms = read_forms(replace(layout, columns=columns), guesses, known=True)
    for number in forms.keys() & set(layout.numbers[~columns.sought[columns.offsets[:-1]]]):
        forms[number] = replace(forms[number], known=True)
    return Reconstruction(daughters, names, forms)


def proto_segments(form: str, notation: Notation) -> str:
    """The segments of a proto-form as a linguist types it: starred, with or without spaces."""
    bare = form.strip().lstrip("*").strip()
    if " " in bare:
        return " ".join(each for each in bare.split() if each != GAP)
    return segment(bare, notation) if bare.strip(GAP) else ""


def typed_form(segments: str, notation: Notation) -> str:
    """The reverse: spaces are kept only if the segments could not be found again without them."""
    joined = segments.replace(" ", "").replace(BOUNDARY, "-")
    return joined if proto_segments(joined, notation) == segments else segments


def _daughters(wordlist: Wordlist, named: Sequence[str], ancestor: str | None) -> tuple[str, ...]:
    named = [named] if isinstance(named, str) else named
    wanted = {wordlist.language_named(name) for name in named} or {
        name for name in wordlist.languages if not wordlist.metadata.language(name).ancestor
    }
    names = tuple(name for name in wordlist.languages if name in wanted and name != ancestor)
    if len(names) < 2:
        raise CogError(
            f"reconstruction compares at least 2 languages besides the ancestor, but "
            f"{wordlist.name} has {len(names)} as selected. Add some, or select more."
        )
    return names


def _words_of(wordlist: Wordlist, languages: Sequence[str]) -> Flags:
    return np.isin(wordlist.languages, languages)[wordlist.language]


def _over(upper: Texts, lower: Texts) -> Texts:
    return np.where(upper.astype(bool), upper, lower)
