"""Natural classes of sounds, such as front vowels and voiceless stops."""

import functools
from dataclasses import dataclass

from cogsuite.sounds.notations import sounds_of
from cogsuite.sounds.phones import Phone
from cogsuite.sounds.segments import Notation

# The edge of a word. No sound has this name, as segments read it as a boundary.
EDGE = "#"
# What a vowel has at `Place.STRESS`. They are numbered like sounds, but stand in no word.
STRESSED, UNSTRESSED = "stressed", "unstressed"

_SHORTHAND = {"vowel": "V", "consonant": "C", "edge": EDGE}
_HEIGHTS = {"close": "high", "near-close": "high", "near-open": "low", "open": "low"}
_PLACES = {
    "labial": ("bilabial", "labiodental", "labiovelar"),
    "coronal": ("dental", "alveolar", "postalveolar", "retroflex"),
    "palatal": ("postalveolar", "alveolopalatal", "palatal"),
    "retroflex": ("retroflex",),
    "velar": ("velar",),
    "uvular": ("uvular",),
    "guttural": ("pharyngeal", "glottal"),
}
_MANNERS = {
    "stop": ("stop", "implosive"),
    "affricate": ("affricate", "lateral-affricate"),
    "fricative": ("fricative", "lateral-fricative"),
    "nasal": ("nasal",),
    "liquid": ("trill", "tap", "lateral"),
    "glide": ("approximant",),
}


@dataclass(frozen=True)
class SoundClass:
    """The sounds that have all of `features`, or else just those that `sounds` lists.

    >>> str(SoundClass(("voiceless", "stop"))), str(SoundClass(sounds=("l", "r")))
    ('[voiceless stop]', '{l, r}')
    """

    features: tuple[str, ...] = ()
    sounds: tuple[str, ...] = ()

    def has(self, sound: str, notation: Notation) -> bool:
        if self.features:
            return features_of(sound, notation).issuperset(self.features)
        return sound in self.sounds

    def __str__(self) -> str:
        if self.features:
            name = " ".join(self.features)
            return _SHORTHAND.get(name, f"[{name}]")
        # In ASJP's notation C is a sound, which must not be read as any consonant.
        plain = len(self.sounds) == 1 and self.sounds[0] not in _SHORTHAND.values()
        return self.sounds[0] if plain else f"{{{', '.join(self.sounds)}}}"


@functools.lru_cache(maxsize=1 << 14)
def features_of(sound: str, notation: Notation) -> frozenset[str]:
    """The features by which a `SoundClass` picks a sound out.

    Only vowels are front, back, high, low or round, and only consonants are voiced or nasal.

    >>> sorted(features_of("p", Notation.IPA))
    ['consonant', 'labial', 'obstruent', 'stop', 'voiceless']
    """
    if sound == EDGE:
        return frozenset({"edge"})
    if sound in (STRESSED, UNSTRESSED):
        return frozenset({"stress"})
    heard = sounds_of(sound, notation)[0]
    if heard.kind == "vowel":
        marks = {"nasalised" if mark == "nasal" else mark for mark in heard.marks}
        length = set() if "long" in marks or heard.second else {"short"}
        return frozenset(_vowel_features(heard.phone) | marks | length)
    if heard.kind == "consonant":
        voiced = heard.phone.voiced and "devoiced" not in heard.marks
        marks = {"geminate" if mark == "long" else mark for mark in heard.marks}
        return frozenset(
            {"voiced" if voiced else "voiceless", *_consonant_features(heard.phone), *marks}
        )
    return frozenset({heard.kind})


def _vowel_features(phone: Phone) -> set[str]:
    own = {"vowel", phone.place, _HEIGHTS.get(phone.manner, "mid")}
    lacking = {f"non-{name}" for name in ("front", "back", "high", "low") if name not in own}
    return own | lacking | {"round" if phone.rounded else "unrounded"}


def _consonant_features(phone: Phone) -> set[str]:
    own = {name for name, places in _PLACES.items() if phone.place in places}
    own |= {name for name, manners in _MANNERS.items() if phone.manner in manners}
    return own | {"consonant", "sonorant" if own & {"nasal", "liquid", "glide"} else "obstruent"}
