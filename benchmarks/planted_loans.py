"""Real lists of unrelated, tonal families, with loans planted where their source is known.

The models are the words of donor languages that are then left out of the list, so that no loan is
a plain copy. Each borrower has its own regular way with foreign sounds and tones, and may keep a
morpheme of the word that it gave up. A loan spreads over a run of neighbours in the family's list.
"""

from dataclasses import replace

import numpy as np

from benchmarks.corpus import transcribed
from cogsuite import Language, Metadata, Word, Wordlist
from cogsuite.plugin import split_morphemes
from cogsuite.scoring.scoring import DEFAULT_MODEL, builtin_model
from cogsuite_plugins.contact.adaptation import Sounds

DONOR = "partial/train/liusinitic.tsv"
BORROWERS = "more/starostinhmongmien.tsv", "partial/train/mannburmish.tsv"
_MEANINGS, _MODELS, _BORROWED = 100, 4, 0.35
# The chances of a native morpheme that stays, of a lost last consonant, and of an irregular sound.
_HYBRID, _OPEN_SYLLABLES, _IRREGULAR = 0.15, 0.3, 0.1
_TONES = "⁰¹²³⁴⁵"


def planted(seed: int) -> tuple[Wordlist, dict[str, str]]:
    """A wordlist, and by word id the loan set of each loan and of each of its source's cognates."""
    chance = np.random.default_rng(seed)
    lists = donor, *borrowers = [_renumbered(path, chance) for path in (DONOR, *BORROWERS)]
    words = {word.id: word for own in lists for word in own.words()}
    matrix = builtin_model(DEFAULT_MODEL, donor.notation).matrix
    sounds, truth = Sounds.of(Wordlist.of(list(words.values()), "ipa"), matrix), {}
    hidden = np.isin(donor.language, chance.choice(len(donor.languages), _MODELS, replace=False))
    models = [word for word in donor.take(hidden).words() if "+" not in word.segments]
    kept = list(donor.take(~hidden).words())
    for family in borrowers:
        accents = {n: _Accent(family.select([n]), sounds, chance) for n in family.languages}
        for meaning in np.array(family.meanings)[chance.random(len(family.meanings)) < _BORROWED]:
            if not (offered := [word for word in models if word.meaning == meaning]):
                continue
            model = offered[chance.integers(len(offered))]
            root = model.morpheme_sets
            kin = [w.id for w in kept if w.meaning == meaning and root in w.morpheme_sets.split()]
            for word in _takers(family, meaning, chance) if kin else ():
                segments = accents[word.language].said(model.segments, word.segments)
                words[word.id] = word._replace(form=segments.replace(" ", ""), segments=segments)
                truth |= dict.fromkeys([word.id, *kin], f"{meaning}:{root}")
    gone = set(donor.id[hidden])
    uncoded = [
        Word(*w[:3], id=w.id, segments=w.segments) for w in words.values() if w.id not in gone
    ]
    families = {word.language: Language(word.language.partition(":")[0]) for word in uncoded}
    return replace(Wordlist.of(uncoded, "ipa"), metadata=Metadata(families)), truth


def _takers(family: Wordlist, meaning: str, chance: np.random.Generator) -> list[Word]:
    """The words that a loan replaces: as often those of one or two languages as of most."""
    size = len(family.languages)
    takers = np.roll(family.languages, chance.integers(size))[: round(size ** chance.random())]
    rows = (family.meaning_names == meaning) & np.isin(family.language_names, takers)
    return list(family.take(rows).words())


def _renumbered(path: str, chance: np.random.Generator) -> Wordlist:
    """The families are unrelated, so it does not matter which of their meanings are paired."""
    words = transcribed(path)
    words = words.take(~words.loan)
    numbers = dict(zip(chance.permutation(words.meanings), range(_MEANINGS), strict=False))
    kept = [
        w._replace(
            language=f"{path}: {w.language}", meaning=f"m{numbers[w.meaning]}", id=f"{path}: {w.id}"
        )
        for w in words.words()
        if w.meaning in numbers
    ]
    return Wordlist.of(kept, "ipa")


class _Accent:
    """How one language says foreign words."""

    def __init__(self, own: Wordlist, sounds: Sounds, chance: np.random.Generator) -> None:
        symbols, used = sounds.words.alphabet.symbols, " ".join(own.segments).split()
        counts = np.array([used.count(symbol) for symbol in symbols])
        tone = np.array([symbol[0] in _TONES for symbol in symbols])
        likeness = np.exp(sounds.matrix.scores * np.where(tone, 0, 1.5)[:, None])
        weights = np.sqrt(counts) * likeness * np.equal.outer(tone, tone)
        self._chance, self._symbols = chance, symbols
        self._weights = {s: w / w.sum() for s, w in zip(symbols, weights, strict=True) if w.any()}
        self._usual = {symbol: self._drawn(symbol) for symbol in self._weights}
        self._lost = {"p", "t", "k", "m", "n", "ʔ"} if chance.random() < _OPEN_SYLLABLES else set()

    def said(self, model: str, native: str) -> str:
        parts = [self._syllable(part.split()) for part in split_morphemes(model)]
        hybrid = self._chance.random() < _HYBRID
        return " + ".join([*split_morphemes(native)[:hybrid], *parts])

    def _syllable(self, sounds: list[str]) -> str:
        kept = [
            s for n, s in enumerate(sounds) if s in self._usual and (n < 2 or s not in self._lost)
        ]
        odd = self._chance.random(len(kept)) < _IRREGULAR
        said = (self._drawn(s) if o else self._usual[s] for s, o in zip(kept, odd, strict=True))
        return " ".join(said) or " ".join(sounds)

    def _drawn(self, sound: str) -> str:
        return str(self._chance.choice(self._symbols, p=self._weights[sound]))
