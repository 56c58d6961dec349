"""Data augmentation: many small coded wordlists from a few real ones, so that every kind is met.

Users bring two languages or sixty, twenty meanings or three hundred, with or without tones and
morpheme marks, with affixes on most words, and sometimes languages that are not related at all.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Word, Wordlist, sounds_of
from cogsuite_plugins.adaptive.candidates import Budget

# With few datasets, each is sampled several times, to give at least this many samples of a shape.
_LEAST_TURNS = 8
# The languages, meanings and training pairs of the smaller samples.
_SHAPES = (12, 100, 3_000), (6, 250, 3_000), (4, 250, 1_000), (2, 250, 500), (10, 20, 500)
_LEAST_FOR_LARGE, _MOST_LANGUAGES = 20, 100
# The share of each language's sounds that an artificial history changes.
_CHANGED_SHARE = 0.15
# The shares of invented affixes that are irregular and that are lost, and of meanings with none.
_IRREGULAR_SHARE, _LOST_SHARE, _BARE_SHARE = 0.25, 0.15, 0.3


class Sample(NamedTuple):
    """A wordlist, how many of its pairs to train on, and the number of the dataset it is from."""

    wordlist: Wordlist
    examples: int
    dataset: int
    budget: Budget | None = None


def samples_of(datasets: Sequence[Wordlist], rng: np.random.Generator) -> Iterator[Sample]:
    """Draw samples of many shapes. All datasets count alike, whatever their size."""
    for number, whole in enumerate(datasets):
        yield Sample(_part(whole, rng, 30, 200), 9_000, number)
        # No training list is as large as the largest that users bring, so a smaller budget of
        # pairs stands in for a larger list.
        if (size := min(len(whole.languages), _MOST_LANGUAGES)) >= _LEAST_FOR_LARGE:
            for words_per_witness in (3, 8):
                witnesses = max(4, size // words_per_witness)
                budget = Budget(witnesses, witnesses, 2 + witnesses // 3)
                yield Sample(_part(whole, rng, size, 70), 3_000, number, budget)
        yield Sample(_unmarked(_part(whole, rng, 14, 200)), 4_000, number)
        yield Sample(_with_affixes(_unmarked(_part(whole, rng, 16, 150)), rng), 5_000, number)
        for _ in range(max(1, _LEAST_TURNS // len(datasets))):
            for languages, meanings, examples in _SHAPES:
                yield Sample(_part(whole, rng, languages, meanings), examples, number)
            few = _part(whole, rng, int(rng.choice([3, 8, 16])), 200)
            yield Sample(_with_sound_changes(few, rng), 4_000, number)
        for _ in range(max(3, _LEAST_TURNS // len(datasets))):
            family = _part(whole, rng, int(rng.choice([1, 1, 2, 4, 6])), 200)
            yield Sample(_with_strangers(family, datasets, rng), 1_000, number)


def _with_sound_changes(words: Wordlist, rng: np.random.Generator) -> Wordlist:
    """Replace some of each language's sounds by others, regularly, as if it had grown older."""
    inventory, tokens, offsets = words.tokens
    kinds = np.array([sounds_of(each, words.notation)[0].kind for each in inventory])
    reflexes = np.tile(np.arange(len(inventory)), (len(words.languages), 1))
    for kind in ("consonant", "vowel"):
        if len(pool := tokens[kinds[tokens] == kind]):
            changed = (kinds == kind) & (rng.random(reflexes.shape) < _CHANGED_SHARE)
            reflexes[changed] = rng.choice(pool, changed.sum())
    language = np.repeat(words.language, np.diff(offsets))
    sounds = np.array(inventory, object)[reflexes[language, tokens]]
    segments = [" ".join(sounds[start:end]) for start, end in itertools.pairwise(offsets)]
    return replace(words, segments=np.array(segments, object))


def _with_affixes(words: Wordlist, rng: np.random.Generator) -> Wordlist:
    """Give most words one of a few unmarked prefixes or suffixes, like the noun classes of Bantu.

    A meaning has its usual affix, whether or not its words are cognate. Some languages have changed
    or lost an affix, and some words have taken another.
    """
    classes, before = int(rng.integers(2, 9)), rng.random() < 0.5
    drawn = rng.choice(words.segments, (len(words.languages) + 1) * classes)
    ends = [" ".join(each.split()[:2] if before else each.split()[-2:]) for each in drawn]
    table = np.array(ends, object).reshape(-1, classes)
    affixes = np.where(rng.random(table[1:].shape) < _IRREGULAR_SHARE, table[1:], table[0])
    affixes[rng.random(affixes.shape) < _LOST_SHARE] = ""
    usual = rng.integers(classes, size=len(words.meanings))[words.meaning]
    other = rng.integers(classes, size=len(words))
    own = affixes[words.language, np.where(rng.random(len(words)) < _IRREGULAR_SHARE, other, usual)]
    own[(rng.random(len(words.meanings)) < _BARE_SHARE)[words.meaning]] = ""
    affixed = own + " " + words.segments if before else words.segments + " " + own
    return replace(words, segments=np.array([each.strip() for each in affixed], object))


def _part(whole: Wordlist, rng: np.random.Generator, languages: int, meanings: int) -> Wordlist:
    # Fragmentary lists would crowd out the ordinary ones.
    sizes = np.bincount(whole.language).astype(float)
    chosen = rng.choice(
        len(sizes), min(languages, len(sizes)), replace=False, p=sizes / sizes.sum()
    )
    part = whole.take(np.isin(whole.language, chosen))
    return part.take(np.isin(part.meaning, rng.permutation(len(part.meanings))[:meanings]))


def _unmarked(words: Wordlist) -> Wordlist:
    """Without tones and morpheme boundaries."""
    kinds = {each: sounds_of(each, words.notation)[0].kind for each in words.tokens.inventory}
    kept = [
        " ".join(s for s in segments.split() if kinds[s] not in ("tone", "boundary")) or segments
        for segments in words.segments
    ]
    return replace(words, segments=np.array(kept, object))


def _with_strangers(
    family: Wordlist, datasets: Sequence[Wordlist], rng: np.random.Generator
) -> Wordlist:
    """Add a few languages from anywhere, with meanings shuffled so that they have no kin."""
    words = [word._replace(id=None) for word in family.words()]
    for number in range(rng.integers(1, 5)):
        stranger = _part(datasets[int(rng.integers(len(datasets)))], rng, 1, len(family.meanings))
        name, meanings = f"\0{number}", rng.permutation(family.meanings)[stranger.meaning].tolist()
        words += [
            Word(name, meaning, form, segments=segments, cognate_set=name + form)
            for meaning, form, segments in zip(
                meanings, stranger.form, stranger.segments, strict=True
            )
        ]
    return replace(Wordlist.of(words, family.notation), relationships=family.relationships)
