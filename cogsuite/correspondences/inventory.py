"""The sounds that correspondences are counted in."""

import functools
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cogsuite.arrays import Flags, Ints, Texts, numbered, texts
from cogsuite.sounds.alphabets import GAP, Alphabet
from cogsuite.sounds.notations import intended, sounds_of
from cogsuite.sounds.phones import ipa_sound
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.words import Wordlist

NOTHING = 0
NO_KIND, CONSONANT, VOWEL, TONE = range(4)
_INDICES = "₁₂₃₄₅₆₇₈₉"
_LOWERED = str.maketrans("¹²³⁴⁵⁶⁷⁸⁹", _INDICES)


@dataclass(frozen=True, eq=False)
class Inventory:
    """The distinct sounds of a wordlist, with each one's name, kind and class.

    `of_cell` maps a code in `SetAlignments.cells` to its sound, and gaps and boundaries to
    `NOTHING`. Sounds of one class differ only in detail, as a and aː do.
    """

    names: Texts
    kinds: Ints
    classes: Ints
    of_cell: Ints

    @classmethod
    def of(cls, wordlist: Wordlist, alphabet: str = "segments") -> Self:
        segments, notation = [GAP, *wordlist.tokens.inventory], wordlist.notation
        symbols, broad = Alphabet.named(alphabet), Alphabet.suited_to(notation)
        names, codes = numbered(_name(segment, symbols, notation) for segment in segments)
        samples = [segments[place] for place in np.unique(codes, return_index=True)[1]]
        kinds = {"vowel": VOWEL, "tone": TONE, "boundary": NO_KIND}
        return cls(
            texts(names),
            np.array([kinds.get(sounds_of(s, notation)[0].kind, CONSONANT) for s in samples]),
            numbered(broad.symbols_of(s, notation) or s for s in samples)[1],
            np.roll(codes, -1),
        )

    def within(self, whole: Wordlist, part: Wordlist) -> Self:
        """The same sounds, for the cells of a part of the wordlist."""
        codes = {segment: code for code, segment in enumerate(whole.tokens.inventory)}
        return replace(self, of_cell=self.of_cell[[*(codes[s] for s in part.tokens.inventory), -1]])

    def named(self, sound: str | None) -> Flags:
        """Flag the sound that a user typed. None is flagged if there is no such sound."""
        return np.isin(self.names, spellings(sound) if sound else [])

    def __len__(self) -> int:
        return len(self.names)


def class_name(sound: str, wordlist: Wordlist, alphabet: str) -> str:
    """Return the name of a sound's class in an alphabet. A class's own name stays as it is."""
    if alphabet == "segments" or Inventory.of(wordlist, alphabet).named(sound).any():
        return sound
    name = _name(sound, Alphabet.named(alphabet), wordlist.notation)
    return sound if name == GAP else name


def spellings(sound: str) -> list[str]:
    """A sound as it was typed, and as an inventory would name it."""
    return [sound, ipa_sound(sound).text.replace("ɡ", "g")]


@functools.lru_cache(maxsize=1 << 14)
def sound_name(segment: str, notation: Notation) -> str:
    """One spelling for all ways of typing a segment, or `GAP` if it is no sound."""
    return _name(segment, Alphabet.named("segments"), notation)


def _name(segment: str, alphabet: Alphabet, notation: Notation) -> str:
    symbols = alphabet.symbols_of(segment, notation)
    if symbols and notation is Notation.ASJP and alphabet.name == "segments":
        return intended(segment)
    # ɡ and g look alike, and users type the second.
    name = "".join(symbols).replace("ɡ", "g") or GAP
    # A lowered digit on a consonant is an index, as in h₂, and no tone.
    indexed = segment[-1] in _INDICES and sounds_of(segment, notation)[0].kind == "consonant"
    return name.translate(_LOWERED) if indexed else name
