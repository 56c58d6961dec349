"""Reconstruct the common ancestor of some languages from their aligned cognate sets."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cogsuite.arrays import Flags, Texts, texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.witnesses import witnesses
from cogsuite.errors import CogError, require_type
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.citations import is_root, proto_segments
from cogsuite.reconstruction.columns import Layout
from cogsuite.reconstruction.forms import InferredForm, guess, read_forms
from cogsuite.reconstruction.patterns import Pattern, PatternSound, pattern_sounds, patterns_in
from cogsuite.reconstruction.placement import place_forms, place_words
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.phones import BOUNDARY
from cogsuite.wordlist.columns import MAX_SEGMENTS
from cogsuite.wordlist.words import Wordlist

DEFAULT_RECONSTRUCTOR = "comparative"


@dataclass(frozen=True, eq=False)
class Reconstruction:
    """The proto-forms of the common ancestor of `languages`.

    `aligned` has just their words aligned, and `forms` goes by its set numbers. The known forms of
    the `later` sets are those of a later language.
    """

    aligned: SetAlignments
    languages: tuple[str, ...]
    forms: Mapping[int, InferredForm]
    later: frozenset[int] = frozenset()

    def __repr__(self) -> str:
        return f"<Reconstruction of {len(self.forms):,} forms from {len(self.languages)} languages>"

    @cached_property
    def witnessed(self) -> dict[int, InferredForm]:
        """The forms that are evidence of the ancestor: those known for it, or from two languages.

        A form that was inferred from one language alone is little more than that language's word.
        """
        words = witnesses(self.aligned, np.ones(len(self.aligned.wordlist.languages), bool))
        sizes = np.bincount(self.aligned.sets[words])
        return {
            number: form
            for number, form in self.forms.items()
            if (form.known or sizes[number] > 1) and number not in self.later
        }

    def inventory(self) -> list[tuple[str, int]]:
        """The proto-language's sounds, with how often each occurs, the commonest first.

        They are those of the `witnessed` forms, if there are any.
        """
        own = (self.witnessed or self.forms).values()
        sounds = Counter(sound for form in own for sound in form.segments.split(" "))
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
    later: Collection[int] = (),
    lone_daughter: bool = False,
) -> Reconstruction:
    """Reconstruct a proto-form for each set in which one of `languages` has a word.

    Without `languages`, all are taken but the ancestors. The method learns from the words of the
    list named `ancestor`, and from the `known` proto-forms, by set number, which overrule those.
    The known forms of the `later` sets are of other languages, and are kept but teach nothing. The
    `patterns` hold wherever no form is known, and teach too. Leave loans and affixes out of
    `aligned`. Naming `only` some sets is much quicker, though columns of other sets then have no
    say in keeping a pattern's proto-sound the same. Two languages are needed, unless you allow a
    `lone_daughter` because you want only the known forms.

    >>> proto = reconstruct(aligned.without(sets.loan), ["Italian", "Spanish"], known={0: "*ego"})
    >>> proto.forms[0].segments
    'e ɡ o'
    """
    require_type(aligned, SetAlignments)
    wordlist = aligned.wordlist
    ancestor = wordlist.language_named(ancestor) if ancestor else None
    names = _daughters(wordlist, languages, ancestor)
    if len(names) < (1 if lone_daughter else 2):
        raise CogError(
            f"reconstruction compares at least 2 languages besides the ancestor, but "
            f"{wordlist.name} has {len(names)} as selected. Add some, or select more."
        )
    daughters = aligned.without(~_words_of(wordlist, names))
    layout = Layout.of(daughters)
    known = known or {}
    given = _placed(layout, daughters, known)
    if ancestor:
        given = _over(given, place_words(layout, aligned, _words_of(wordlist, [ancestor])))
    columns, whole = layout.columns, given.astype(bool)
    sounds = [PatternSound(p, proto_segments(s, wordlist.notation) or GAP) for p, s in patterns]
    aside = whole & np.isin(layout.numbers, [*later])[columns.sets]
    needed = np.isin(layout.numbers, layout.numbers if only is None else only)[columns.sets]
    taught = np.where(aside, np.array(None), _over(given, pattern_sounds(columns, sounds)))
    asked = replace(columns, known=taught, needed=needed & ~aside)
    guesses = guess(find("reconstructor", method), asked)
    guesses.chances[aside] = 0
    guesses.sounds[aside, 0], guesses.chances[aside, 0] = given[aside], 1
    forms = read_forms(replace(layout, columns=replace(columns, needed=needed)), guesses)
    firsts = columns.offsets[:-1]
    for number in forms.keys() & set(layout.numbers[whole[firsts]].tolist()):
        forms[number] = replace(forms[number], known=True, root=is_root(known.get(number, "")))
    others = frozenset(layout.numbers[aside[firsts]].tolist())
    return Reconstruction(daughters, names, forms, others)


def _placed(layout: Layout, daughters: SetAlignments, known: Mapping[int, str]) -> Texts:
    typed = {n: proto_segments(form, layout.columns.notation) for n, form in known.items()}
    # A remark in the place of a form can be longer than any word.
    typed = {n: own for n, own in typed.items() if own and own.count(" ") < MAX_SEGMENTS}
    return place_forms(layout, daughters, typed)


def _daughters(wordlist: Wordlist, named: Sequence[str], ancestor: str | None) -> tuple[str, ...]:
    named = [named] if isinstance(named, str) else named
    wanted = {wordlist.language_named(name) for name in named} or {
        name for name in wordlist.languages if not wordlist.metadata.language(name).ancestor
    }
    return tuple(name for name in wordlist.languages if name in wanted and name != ancestor)


def _words_of(wordlist: Wordlist, languages: Sequence[str]) -> Flags:
    return np.isin(wordlist.languages, languages)[wordlist.language]


def _over(upper: Texts, lower: Texts) -> Texts:
    return np.where(upper.astype(bool), upper, lower)
