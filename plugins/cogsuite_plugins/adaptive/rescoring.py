"""Score a few changed or added words, with what the model found in the whole wordlist."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from cogsuite.plugin import Floats, Ints, Word, Wordlist, ranges
from cogsuite_plugins.adaptive.adaptation import Adaptation, Outcome
from cogsuite_plugins.adaptive.candidates import LEAN_BUDGET
from cogsuite_plugins.adaptive.kinship import kinship_within
from cogsuite_plugins.adaptive.lexicon import Lexicon

NEW = -1
# This many words from all over the list show what a new word resembles by chance.
_STRANGERS = 200
# And up to this many words of its own language show which of its sounds are predictable.
_BACKGROUND = 250


def rescored(
    whole: Outcome,
    wordlist: Wordlist,
    rows: Mapping[tuple[str, str, str], int],
    between: Callable[[Ints, Ints], Floats],
) -> Outcome:
    """Run the rounds on just the pairs with a new word. All other pairs keep their probability.

    `rows` finds a word of the whole list by its language, meaning and segments, and `between`
    scores such rows. The outcome's words are those of `wordlist`, followed by some background.
    """
    content = zip(wordlist.language_names, wordlist.meaning_names, wordlist.segments, strict=True)
    old = np.array([rows.get(word, NEW) for word in content])
    background = _background(whole.adaptation.wordlist, set(wordlist.language_names[old == NEW]))
    padded = _padded(wordlist, whole.adaptation.wordlist, background)
    part = Adaptation(padded, whole.adaptation.matrix, LEAN_BUDGET)
    old, pairs = np.append(old, background)[part.rows], part.pairs
    _copy_traits(whole.adaptation.lexicon, old, part.lexicon)
    first, second = old[pairs.first], old[pairs.second]
    wanted = (first == NEW) | (second == NEW)
    kept = between(first[~wanted], second[~wanted])
    counts = _widened(whole.evidence.counts, len(part.matrix.table))
    kinship = kinship_within(pairs, whole.adaptation.pairs, whole.evidence.kinship)
    chances = part.judge(whole.rounds[0], None, wanted)
    chances[~wanted] = kept
    for networks in whole.rounds[1:]:
        evidence = replace(part.evidence(chances, counts, kinship), weights=chances * wanted)
        chances = part.judge(networks, evidence, wanted)
    return Outcome(part, whole.rounds, evidence, chances)


def _background(whole: Wordlist, languages: set[str]) -> Ints:
    places = [place for place, name in enumerate(whole.languages) if name in languages]
    own = [np.flatnonzero(whole.language == place)[:_BACKGROUND] for place in places]
    return np.unique(np.concatenate([np.linspace(0, len(whole) - 1, _STRANGERS).astype(int), *own]))


def _padded(wordlist: Wordlist, whole: Wordlist, rows: Ints) -> Wordlist:
    """Append some rows of the whole list. Each gets a meaning of its own, and so is in no pair."""
    languages = [*wordlist.language_names, *whole.language_names[rows]]
    meanings = [*wordlist.meaning_names, *(f"\0{row}" for row in rows.tolist())]
    forms, segments = (
        [*wordlist.form, *whole.form[rows]],
        [*wordlist.segments, *whole.segments[rows]],
    )
    words = zip(languages, meanings, forms, segments, strict=True)
    return Wordlist.of((Word(*word[:3], segments=word[3]) for word in words), whole.notation)


def _copy_traits(whole: Lexicon, old: Ints, part: Lexicon) -> None:
    """Give the words that the whole list has the features that they have there."""
    own = np.flatnonzero(old != NEW)
    sizes = part.words.lengths[own]
    source, target = (
        ranges(whole.words.offsets[old[own]], sizes),
        ranges(part.words.offsets[own], sizes),
    )
    part.symbol_traits[target] = whole.symbol_traits[source]
    part.frequencies[target] = whole.frequencies[source]
    part.word_traits[:, own] = whole.word_traits[:, old[own]]


def _widened(counts: Floats, size: int) -> Floats:
    """Make room before the gap, which comes last, for any symbols that only the new words have."""
    places = [len(counts) - 1] * (size - len(counts))
    return np.insert(np.insert(counts, places, 0, axis=0), places, 0, axis=1)
