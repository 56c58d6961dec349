"""Real lists of unrelated, tonal families, with loans planted where their source is known.

The models are the words of donor languages that are then left out of the list, so that no loan is
a plain copy. Each borrower has its own regular way with foreign sounds and tones, one for an old
layer of loans and one for a new, and may keep a morpheme of the word that it gave up. A loan, which
may be a compound, spreads over a run of neighbours in the family's list.
"""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from benchmarks.corpus import transcribed
from cogsuite import Language, Metadata, Word, Wordlist, infer_tree, tree_groups
from cogsuite.arrays import numbered
from cogsuite.plugin import split_morphemes
from cogsuite.scoring.scoring import DEFAULT_MODEL, builtin_model
from cogsuite_plugins.contact.adaptation import Sounds

DONOR = "partial/train/liusinitic.tsv"
BORROWERS = "more/starostinhmongmien.tsv", "partial/train/mannburmish.tsv"
_MEANINGS, _MODELS, _BORROWED, _LAYERS = 100, 4, 0.35, 2
# The chances of a native morpheme that stays, of a lost last consonant, and of an irregular sound.
_HYBRID, _OPEN_SYLLABLES, _IRREGULAR = 0.15, 0.3, 0.1
# Tonal families with compounds, and the number of branches into which `split` cuts each.
SPLIT = {
    "more/starostinhmongmien.tsv": 2,
    "more/houchinese.tsv": 3,
    "more/gaotb.tsv": 4,
    "more/starostinkaren.tsv": 2,
}
_SHARED_MEANINGS = 48
_TONES = "⁰¹²³⁴⁵"


def planted(seed: int) -> tuple[Wordlist, dict[str, str]]:
    """A wordlist, and by word id the loan set of each loan and of each of its source's cognates."""
    chance = np.random.default_rng(seed)
    lists = donor, *borrowers = [_renumbered(path, chance) for path in (DONOR, *BORROWERS)]
    words = {word.id: word for own in lists for word in own.words()}
    matrix = builtin_model(DEFAULT_MODEL, donor.notation).matrix
    sounds, truth = Sounds.of(Wordlist.of(list(words.values()), "ipa"), matrix), {}
    hidden = np.isin(donor.language, chance.choice(len(donor.languages), _MODELS, replace=False))
    models, kept = (list(donor.take(own).words()) for own in (hidden, ~hidden))
    roots = _roots(list(donor.words()))
    for family in borrowers:
        layers = [
            {n: _Accent(family.select([n]), sounds, chance) for n in family.languages}
            for _ in range(_LAYERS)
        ]
        for meaning in np.array(family.meanings)[chance.random(len(family.meanings)) < _BORROWED]:
            if not (offered := [word for word in models if word.meaning == meaning]):
                continue
            model = offered[chance.integers(len(offered))]
            root, accents = roots[model.id], layers[chance.integers(_LAYERS)]
            kin = [w.id for w in kept if w.meaning == meaning and roots[w.id] == root]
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


def split(path: str, branches: int) -> tuple[Wordlist, dict[str, str]]:
    """A real family whose branches pass for families, and whose shared sets pass for loans.

    So the likenesses are real ones. Most meanings are mismatched between the branches, which makes
    the shared sets about as rare as loans are.
    """
    words = transcribed(path)
    sets = numbered(zip(words.meaning, words.cognate_set, strict=True))[1]
    branch = tree_groups(infer_tree(words, sets, assume_related=True).tree, branches)
    order, cut = np.random.default_rng(0).permutation(words.meanings)[:120], _SHARED_MEANINGS
    renamed = {
        name: dict(zip(order, [*order[:cut], *np.roll(order[cut:], place)], strict=True))
        for place, name in enumerate(sorted(set(branch.values())))
    }
    kept, members = [], defaultdict(list)
    for word in words.take(np.isin(words.meaning_names, order)).words():
        kept.append(word._replace(meaning=renamed[branch[word.language]][word.meaning]))
        members[f"{kept[-1].meaning}:{word.meaning}:{word.cognate_set}"].append(word)
    shared = {k: own for k, own in members.items() if len({branch[w.language] for w in own}) > 1}
    families = Metadata({name: Language(own) for name, own in branch.items()})
    truth = {word.id: label for label, own in shared.items() for word in own}
    return replace(Wordlist.of(kept, "ipa"), metadata=families), truth


def _roots(words: list[Word]) -> dict[str, str]:
    """By word id, the set of the morpheme that is most bound to the word's meaning."""
    counts = Counter((w.meaning, part) for w in words for part in w.morpheme_sets.split())
    uses = Counter(part for _, part in counts)
    return {
        w.id: max(w.morpheme_sets.split(), key=lambda part: counts[w.meaning, part] / uses[part])
        for w in words
    }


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
