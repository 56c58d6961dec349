"""What can be said of each word and symbol by itself, before any two are compared."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cogsuite.plugin import (
    Alphabet,
    Flags,
    Floats,
    Ints,
    Notation,
    Sequences,
    Wordlist,
    in_parallel,
    numbered,
    sounds_of,
)

TONE = "1"
SYMBOL_TRAITS = 11
# A symbol is predicted from up to this many beside it. Each shorter context's prediction is worth
# that many sightings of the next longer one.
_CONTEXT = 3
_CONTEXT_SMOOTHING = 8


def is_tone(segment: str, notation: Notation) -> bool:
    return notation is Notation.IPA and sounds_of(segment, notation)[0].kind == "tone"


class TonalAlphabet(Alphabet):
    """Any alphabet, with one symbol for all tones. They also show where syllables end.

    A model that never met a tone lacks the symbol, and does better without them.
    """

    def symbols_of(self, segment: str, notation: Notation) -> tuple[str, ...]:
        if is_tone(segment, notation):
            return (TONE,) if TONE in self.places else ()
        return super().symbols_of(segment, notation)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The words' symbols, and their features.

    `word_traits` has a column for each word, and `initials` has the broad class of its first
    consonant. The other arrays have a row for each symbol of `words`:

    - `sounds` numbers the symbol's class, and its exact segment within its language. A last row
      stands for the gap. `frequencies` are the shares of those two in the language.
    - `morpheme` counts the boundaries and tones before it in its word.
    - `symbol_traits` are its features.
    """

    words: Sequences
    sounds: Ints
    frequencies: Floats
    morpheme: Ints
    symbol_traits: Floats
    word_traits: Floats
    initials: Ints

    @cached_property
    def kinds(self) -> int:
        """How many different numbers a sound may have."""
        return int(self.sounds.max()) + 1

    @classmethod
    def of(cls, wordlist: Wordlist, alphabet: Alphabet) -> "Lexicon":
        words = TonalAlphabet(alphabet.name, alphabet.symbols).encode(wordlist)
        codes, size = words.codes.astype(np.int64), len(words.alphabet)
        word = np.repeat(np.arange(len(words)), words.lengths)
        language = wordlist.language[word]
        before = np.arange(len(codes)) - words.offsets[word]
        after = words.lengths[word] - 1 - before

        inventory, tokens, _ = wordlist.tokens
        heard = [sounds_of(segment, wordlist.notation)[0] for segment in inventory]
        kinds, token = np.array([sound.kind for sound in heard]), tokens[words.sources]
        consonant, vowel, tone = ((kinds == k)[token] for k in ("consonant", "vowel", "tone"))
        after_boundary = (kinds == "boundary")[tokens[words.sources - 1]]
        starts = (before == 0) | after_boundary | np.roll(tone, 1)
        morpheme = np.cumsum(starts) - np.cumsum(starts)[words.offsets[word]]
        initial = _first_in(word, consonant)
        broad = numbered(sound.phone.dolgopolsky for sound in heard)[1][token]

        segment = numbered(sound.text for sound in heard)[1][token]
        if wordlist.notation is Notation.SPELLING:
            # The letter before tells more of a letter's sound than its accents do.
            segment = words.previous + 1
        exact = _numbered_within(language, segment * size + codes)
        total = _tally(language) + size / 4
        common = _tally(language * size + codes) / total
        rare = _tally(language * (exact.max() + 1) + exact) / total
        ways = (before, 1), (after, -1)
        forward, backward = in_parallel(lambda way: _surprisal(language, codes, common, *way), ways)

        symbol_traits = [
            *(consonant, vowel, before == 0, after == 0, starts & (before > 0)),
            *(np.minimum(before, 8) / 4, np.minimum(after, 8) / 4, initial),
            *(-np.log(common) / 2, np.minimum(forward, 5) / 2, np.minimum(backward, 5) / 2),
        ]
        word_traits = [
            np.log(words.lengths),
            np.minimum(np.bincount(word, consonant), 6) / 3,
            np.log(np.bincount(word, starts)),
            np.minimum(np.bincount(word, tone), 3),
            np.log1p(np.bincount(word, np.minimum(np.minimum(forward, backward), 4))),
        ]
        return cls(
            words,
            np.vstack([np.column_stack([codes, exact]), (size, exact.max() + 1)], dtype=np.int32),
            np.column_stack([common, rare]).astype(np.float32),
            morpheme.astype(np.uint8),
            np.ascontiguousarray(np.array(symbol_traits, np.float32).T),
            np.array(word_traits, np.float32),
            np.bincount(word, initial * broad).astype(np.int64),
        )


def _tally(keys: Ints) -> Ints:
    """How often each key occurs."""
    places = _renumbered(keys)
    return np.bincount(places)[places]


def _renumbered(keys: Ints) -> Ints:
    """Number the distinct keys from 0, without sorting if they are small enough for a table."""
    if keys.max() > 16 * len(keys):
        return np.unique(keys, return_inverse=True)[1]
    present = np.zeros(keys.max() + 1, bool)
    present[keys] = True
    distinct, numbers = np.flatnonzero(present), np.empty(len(present), np.int64)
    numbers[distinct] = np.arange(len(distinct))
    return numbers[keys]


def _numbered_within(groups: Ints, keys: Ints) -> Ints:
    span = keys.max() + 1
    distinct, places = np.unique(groups * span + keys, return_inverse=True)
    numbers: Ints = places - np.searchsorted(distinct, groups * span)
    return numbers


def _first_in(word: Ints, marked: Flags) -> Flags:
    places = np.flatnonzero(marked)
    first = np.zeros(len(word), bool)
    first[places[np.diff(word[places], prepend=-1) > 0]] = True
    return first


def _surprisal(language: Ints, codes: Ints, chance: Floats, room: Ints, step: int) -> Floats:
    """How unexpected each symbol is, given those on one side and the language's other words.

    Affixes are predictable, and so say little about cognacy (compare Dellert 2018).
    """
    context, edge = language, codes.max() + 1
    for reach in range(1, _CONTEXT + 1):
        beside = np.where(room >= reach, np.roll(codes, step * reach), edge)
        context = _renumbered(context * (edge + 1) + beside)
        seen, tries = _tally(context * edge + codes) - 1, np.bincount(context)[context] - 1
        likelier = (seen + _CONTEXT_SMOOTHING * chance) / (tries + _CONTEXT_SMOOTHING)
        chance = np.where(room >= reach - 1, likelier, chance)
    surprisal: Floats = -np.log(chance)
    return surprisal
