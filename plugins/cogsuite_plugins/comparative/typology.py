"""What is usual in the world's languages: which sounds they have, and how those change."""

import functools

import numpy as np

from cogsuite.plugin import Floats, Ints, Notation, sounds_of
from cogsuite_plugins.comparative.symbols import KINDS, Symbols

# How common the change is, where it may happen, and the pairs that it affects. In an environment,
# V is a vowel, F a front one, B a rounded one, N a nasal, C a consonant, # an edge and . anything.
_ANYWHERE, _WEAK, _CODA = ".. .. .. V. #. .V", "VV VV V. ..", ".# .# .C VC"
CHANGES = [
    (4, _WEAK, "p>b t>d k>g"),
    (3, _WEAK, "b>β d>ð g>ɣ"),
    (2, "VV", "s>z f>v ʃ>ʒ"),
    (3, _ANYWHERE, "b>p d>t g>k dz>ts dʒ>tʃ dʑ>tɕ ɖ>ʈ ɖʐ>ʈʂ"),
    (1, _ANYWHERE, "b>pʰ d>tʰ g>kʰ dz>tsʰ dʒ>tʃʰ"),
    (2, ".# ..", "z>s v>f ʒ>ʃ ɣ>x ʑ>ɕ"),
    (1, ".#", "b>p d>t g>k"),
    (1, "#. ..", "p>pʰ t>tʰ k>kʰ"),
    (1, _ANYWHERE, "pʰ>p tʰ>t kʰ>k tsʰ>ts tʃʰ>tʃ"),
    (2, _ANYWHERE, "pʰ>f kʰ>x tsʰ>s"),
    (5, ".F", "k>tʃ|c|tɕ|ts|s|ʃ g>dʒ|ɟ|dʑ|dz|j|ʒ kʰ>tʃʰ|tɕʰ x>ç|ɕ h>ç"),
    (4, ".F", "t>tʃ|ts|s|tʲ d>dʒ|dz|dʲ"),
    (4, ".F", "s>ʃ|ɕ z>ʒ|ʑ ts>tʃ|tɕ tsʰ>tɕʰ dz>dʑ"),
    (2, ".F", "n>ɲ l>ʎ ŋ>ɲ"),
    (3, _CODA, "p>ʔ|- t>ʔ|- k>ʔ|-"),
    (3, _CODA, "m>n|ŋ|- n>ŋ|- ŋ>n|-"),
    (2, _CODA, "s>h|-|ʃ r>- l>w|-|j"),
    (7, _ANYWHERE + " VV .#", "h>- ʔ>- ɦ>- ʕ>-|ʔ ħ>h"),
    (3, "VV .. .F .B", "w>- j>- ɣ>- ð>- β>- g>-"),
    (2, "CV", "j>- w>- r>j|- l>j|-"),
    (2, ".C", "k>- p>- t>- s>- n>- m>-"),
    (3, _ANYWHERE, "pː>p tː>t kː>k lː>l mː>m nː>n sː>s rː>r"),
    (4, ".. .. .#", "aː>a eː>e iː>i oː>o uː>u ɛː>ɛ ɔː>ɔ"),
    (1, "..", "aː>ɔː|oː eː>iː|ie oː>uː|uo iː>ai uː>au"),
    (2, "..", "ã>a ẽ>e ĩ>i õ>o ũ>u ɛ̃>ɛ ɔ̃>ɔ"),
    (3, ".N N.", "a>ã e>ẽ i>ĩ o>õ u>ũ"),
    (1, ".C .# #.", "a>aː e>eː i>iː o>oː u>uː"),
    (3, "..", "ai>e|ɛ au>o|ɔ ei>e|i ou>o|u ui>y|i"),
    (4, "C#", "a>- e>- i>- o>- u>- ə>- ɨ>-"),
    (3, "CC #C", "i>- u>- ə>- ɨ>-"),
    (2, "C# CC", "a>ə|ɐ e>ə|i|ɨ o>u|ə i>ɪ|ə u>ʊ|ə"),
    (0.7, "#V", "->ʔ|h"),
    (0.5, "V# C#", "->ʔ|ə"),
]
_SINGLE = {
    _ANYWHERE + " VV": (
        "p>f|ɸ|h f>h|ɸ ɸ>h s>h|ʃ|θ k>ʔ|h|x q>k|ʔ|χ x>h χ>x|h t>ʔ|r|k d>r|l|ɾ r>l|ɾ r>ɾ|ɹ|ʁ|ɽ ɾ>r|l "
        "l>r|n|ɾ ŋ>n|g w>v|β|b v>w|β β>w|b|ɸ j>ʒ|dʒ|z ts>s|t|tʃ tʃ>ʃ|ts|s dz>z dʒ>ʒ|j|dz ʃ>s|ʂ|x "
        "ʂ>ʃ|s ʈʂ>ts|tʃ ɲ>n|j b>v|w|m kʷ>k|p ʈ>t θ>t|s|f ð>d|z z>r|j ɣ>g|w ɬ>l|h n>l c>tʃ|s"
    ),
    ".. .. .. .N .C .# F. .F": (
        "a>ɔ|o|ɑ a>e|ɛ|æ a>ə|ɐ|ʌ e>i e>ɛ|ə|ei i>e|ɪ i>ɨ|ə|ɪ o>u o>ɔ|ə|ou u>o|ʊ u>y|ɯ|ɨ ɨ>i|ə|u "
        "ɨ>i|e|ɯ ə>a|e|o ɛ>e|a|i ɔ>o|a|u æ>a|ɛ|e y>i|u ø>e|o ɯ>u|i|ɤ ɪ>i|e ʊ>u|o ɑ>a|ɔ"
    ),
}
CHANGES += [(1.3, where, pair) for where, pairs in _SINGLE.items() for pair in pairs.split()]

# The kinds of sound that each letter of an environment stands for.
_FITTING = {
    ".": KINDS,
    "#": ("edge", "boundary", "tone"),
    "V": ("front", "central", "back"),
    "C": ("stop", "fricative", "nasal", "liquid", "glide", "laryngeal"),
    "N": ("nasal",),
    "F": ("front", "glide"),
    "B": ("back",),
}
# The chance that a change of weight 1 happens in one language.
_RATE = 0.04

# Occurrences in 1,000 sounds, averaged over thirteen families of the training lists. None of the
# families on which proto-forms are measured is among them.
_FREQUENCIES = (
    "a 115, u 65, i 62, n 50, k 49, t 44, o 40, m 35, e 34, s 27, j 26, p 18, w 17, l 17, r 14, "
    "ŋ 10, h 10, aː 9, ʔ 9, ə 8, b 7, d 6, g 6, iː 4, ɨ 4, tʃ 4, ɲ 3, oː 2, eː 2, uː 2, ʃ 2, ɔ 2, "
    "q 2, x 1, ɾ 1, ts 1, z 1, dʒ 1, f 1, v 1, ɣ 1, ũ 1, ʒ 1"
)
# Sounds that are often a late variant of a plainer one, which comes first.
_VARIANTS = (
    "r ɾ ɹ ɽ ʁ, w ʋ v β, a ɑ ɐ, i ɿ ʅ ɪ, u ʊ, ə ɤ, f ɸ, h ɦ, ʃ ɕ ʂ, ʒ ʑ ʐ, tʃ tɕ ʈʂ, tʃʰ tɕʰ ʈʂʰ, "
    "dʒ dʑ ɖʐ"
)
_PLAIN = {own: each.split()[0] for each in _VARIANTS.split(", ") for own in each.split()[1:]}


def plain_sound(segment: str, notation: Notation) -> str:
    """A sound without its marks, or the plainer one that it may stem from: r for ɾ, and a for ã."""
    sound, *more = sounds_of(segment, notation)
    if more or notation is not Notation.IPA or sound.kind not in ("vowel", "consonant"):
        return segment
    letters = segment[0] if len(sound.phone.letters) == 1 and segment[0] in "gɡ" else None
    return _PLAIN.get(segment) or _PLAIN.get(sound.phone.letters, letters or sound.phone.letters)


def commonness(symbols: Symbols) -> Floats:
    """How common each symbol is in the world's languages, on a logarithmic scale from 0."""
    counts = dict(each.split() for each in _FREQUENCIES.split(", "))
    return np.log1p([int(counts.get(each[0], 0)) / 2 for each in symbols.spellings]) / 2


def ease_of_change(symbols: Symbols, old: Ints, new: Ints, before: Ints, after: Ints) -> Floats:
    """How readily one symbol becomes another between two more, on a logarithmic scale from 0."""
    places, ease = _ease()
    own = np.array([places.get(a, places.get(b, -1)) for a, b in symbols.spellings])
    found: Floats = ease[symbols.kind[before], symbols.kind[after], own[old], own[new]]
    return found


@functools.cache
def _ease() -> tuple[dict[str, int], Floats]:
    """By the kinds on either side, the old sound and the new. The last sound is any other."""
    sounds = " ".join(pairs for *_, pairs in CHANGES).replace(">", " ").replace("|", " ").split()
    places = {sound: place for place, sound in enumerate(dict.fromkeys(sounds))}
    fits = {letter: np.isin(KINDS, kinds) for letter, kinds in _FITTING.items()}
    rates = np.zeros((len(KINDS), len(KINDS), len(places) + 1, len(places) + 1), np.float32)
    for weight, where, pairs in CHANGES:
        share = np.mean([fits[own[0]][:, None] & fits[own[1]] for own in where.split()], axis=0)
        for old, *new in (pair.replace(">", "|").split("|") for pair in pairs.split()):
            for each in new:
                rates[:, :, places[old], places[each]] += _RATE * weight * share / len(new)
    # In one step or two.
    return places, np.log1p(100 * (rates + rates @ rates)) / 3
