"""Alphabets, and words encoded in them as arrays of numbers."""

import dataclasses
import string
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from anyascii import anyascii

from cogsuite.arrays import Ints, offsets_of, ranges
from cogsuite.errors import CogError, unknown_name
from cogsuite.sounds.notations import intended, sounds_of
from cogsuite.sounds.phones import Sound, phones
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.columns import MAX_SEGMENTS
from cogsuite.wordlist.words import Wordlist

ALPHABETS = ("latin", "asjp", "sca", "dolgopolsky", "segments")
GAP = "-"
BIGRAMS = "-bigrams"
MAX_SYMBOLS = 2 * MAX_SEGMENTS

_START, _JOINT = "^", "·"

# IPA letters that the usual transliterations would turn into punctuation or the wrong letter.
_AS_LATIN = str.maketrans("ʃʒɕʑʂʐŋɲəɣχθðʔʕɾʁɹɯɨʊɪɥʋβɸɦʌɤ", "szszsznnegxtd''rrruiuiyvvfhao")


@dataclass(frozen=True)
class Alphabet:
    """A way of mapping segments to symbols, by `name`, and the symbols that it knows.

    In an alphabet such as "latin-bigrams", each letter of a word is one symbol together with the
    letter before it: CAT is `^·C`, `C·A`, `A·T`. So a word is as long as in the plain alphabet.
    """

    name: str
    symbols: tuple[str, ...]

    @classmethod
    def named(cls, name: str) -> Self:
        """Return one of the `ALPHABETS`, or the alphabet of its bigrams."""
        if name.removesuffix(BIGRAMS) not in ALPHABETS:
            raise unknown_name("alphabet", name, ALPHABETS)
        if name.endswith(BIGRAMS):
            return cls(name, ())
        if name in ("latin", "segments"):
            return cls(name, tuple(string.ascii_uppercase) if name == "latin" else ())
        return cls(name, tuple(sorted({getattr(phone, name) for phone in phones().values()})))

    @classmethod
    def suited_to(cls, notation: Notation) -> Self:
        return cls.named("latin" if notation is Notation.SPELLING else "asjp")

    def __len__(self) -> int:
        return len(self.symbols)

    @cached_property
    def places(self) -> dict[str, int]:
        return {symbol: place for place, symbol in enumerate(self.symbols)}

    @property
    def base(self) -> str:
        """The name of the plain alphabet, which for one of bigrams is that of their letters."""
        return self.name.removesuffix(BIGRAMS)

    @property
    def of_bigrams(self) -> bool:
        return self.name != self.base

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The plain symbol that each symbol stands for, which is a bigram's second."""
        if not self.of_bigrams:
            return self.symbols
        return tuple(symbol.partition(_JOINT)[2] for symbol in self.symbols)

    def bigrams(self, pairs: Iterable[tuple[int, int]]) -> Self:
        """An alphabet of bigrams, each given by its two codes. A word's start has the code -1."""
        before = [*(symbol.replace(_JOINT, ".") for symbol in self.symbols), _START]
        symbols = tuple(before[first] + _JOINT + self.symbols[second] for first, second in pairs)
        return dataclasses.replace(self, name=self.name + BIGRAMS, symbols=symbols)

    def extended(self, symbols: Iterable[str]) -> Self:
        new = sorted(set(symbols) - set(self.symbols))
        return dataclasses.replace(self, symbols=(*self.symbols, *new))

    def symbols_of(self, segment: str, notation: Notation) -> tuple[str, ...]:
        """Return a segment's symbols.

        Most have one, a boundary has none, and ß has two in Latin.
        """
        sounds = [s for s in sounds_of(segment, notation) if s.kind not in ("boundary", "silent")]
        if notation is Notation.SPELLING and self.base == "latin":
            return _latin_letters(intended(segment))
        if notation is Notation.SPELLING and self.base == "segments":
            return (intended(segment),) if sounds else ()
        return tuple(symbol for sound in sounds for symbol in self._symbols_of_sound(sound))

    def _symbols_of_sound(self, sound: Sound) -> tuple[str, ...]:
        if self.base == "segments":
            return (sound.text,)
        if self.base == "latin":
            letters = sound.phone.letters + (sound.second.letters if sound.second else "")
            return _latin_letters(letters.translate(_AS_LATIN))
        symbol = getattr(sound.phone, self.base)
        if sound.kind == "unknown":
            return (sound.phone.letters,)
        return (symbol,) if symbol else ()

    def encode(self, wordlist: Wordlist) -> "Sequences":
        """Map the words to this alphabet, extended by any symbols that it did not know."""
        if self.of_bigrams:
            return self._paired(Alphabet.named(self.base).encode(wordlist))
        inventory, tokens, token_offsets = wordlist.tokens
        spelled = [self.symbols_of(segment, wordlist.notation) for segment in inventory]
        sizes = np.array([len(symbols) for symbols in spelled], np.int64)
        # A word with no symbol at all, such as "001" in Latin letters, stands for itself.
        starts = token_offsets[:-1]
        empty = np.diff(offsets_of(sizes[tokens])[token_offsets]) == 0
        if empty.any():
            tokens = tokens.copy()
            tokens[starts[empty]] = len(spelled) + np.arange(empty.sum())
            spelled += [(f"<{form}>".replace(" ", "_"),) for form in wordlist.form[empty]]
            sizes = np.append(sizes, np.ones(empty.sum(), np.int64))
        flat = [symbol for symbols in spelled for symbol in symbols]
        alphabet = self.extended(flat)
        table = np.array([alphabet.places[symbol] for symbol in flat], np.int32)
        codes = table[ranges(offsets_of(sizes)[tokens], sizes[tokens])]
        offsets = offsets_of(sizes[tokens])[token_offsets]
        sources = np.repeat(np.arange(len(tokens)), sizes[tokens])
        return Sequences(alphabet, codes, offsets, sources)

    def _paired(self, words: "Sequences") -> "Sequences":
        size = len(words.alphabet)
        keys, codes = np.unique(words.previous * size + words.codes, return_inverse=True)
        found = words.alphabet.bigrams(divmod(key, size) for key in keys.tolist()).symbols
        alphabet = self.extended(found)
        table = np.array([alphabet.places[symbol] for symbol in found], np.int32)
        return dataclasses.replace(words, alphabet=alphabet, codes=table[codes])


@dataclass(frozen=True, eq=False)
class Sequences:
    """Encoded words, end to end: word `w` is `codes[offsets[w]:offsets[w + 1]]`, never empty.

    `sources` gives, for each code, the place in `Wordlist.tokens` of the segment it came from.
    """

    alphabet: Alphabet
    codes: Ints
    offsets: Ints
    sources: Ints

    def __post_init__(self) -> None:
        if len(self) and not 1 <= self.lengths.min() <= self.lengths.max() <= MAX_SYMBOLS:
            raise CogError(f"a word must have 1 to {MAX_SYMBOLS} {self.alphabet.name} symbols.")

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def codes_and_gap(self) -> Ints:
        """The codes, and at place -1 the gap's, which is the size of the alphabet."""
        return np.append(self.codes, len(self.alphabet))

    @cached_property
    def previous(self) -> Ints:
        """The code before each code, or -1 at the start of a word."""
        previous = np.roll(self.codes, 1).astype(np.int64)
        previous[self.offsets[:-1]] = -1
        return previous

    @cached_property
    def strings(self) -> list[str]:
        """Each word as a string of one character per symbol, for string libraries."""
        text = "".join(map(chr, (self.codes + 33).tolist()))
        return [text[a:b] for a, b in zip(self.offsets[:-1], self.offsets[1:], strict=True)]

    def symbols(self, word: int) -> list[str]:
        codes = self.codes[self.offsets[word] : self.offsets[word + 1]]
        return [self.alphabet.symbols[code] for code in codes]


def _latin_letters(text: str) -> tuple[str, ...]:
    plain = "".join(c for c in text if unicodedata.category(c) != "Lm")
    return tuple(letter for letter in anyascii(plain).upper() if letter.isalpha())
