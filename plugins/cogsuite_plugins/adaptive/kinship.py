"""How close each two languages are: the share of their words that are likely to be cognate."""

import numpy as np

from cogsuite.plugin import Floats, Ints, in_parallel
from cogsuite_plugins.adaptive.pairs import Pairs

# What is believed of two languages before any of their words are seen, worth one pair of words.
_PRIOR_KINSHIP = 0.3
_CHUNK = 5_000


def kinship_of(pairs: Pairs, chances: Floats, sets: Ints) -> Floats:
    """Return a value for each column of `pairs.languages`, with 1 for a language and itself.

    The provisional `sets` stand in for the pairs of words that were not scored.
    """
    (a, b), size = pairs.languages, pairs.languages.shape[1]
    scored, cognates = pairs.per_language_pair, np.bincount(pairs.language_pair, chances, size)
    if not pairs.witness.all():
        shared, same = _in_same_set(pairs, sets)
        cognates = np.where(scored < shared, np.maximum(cognates, same), cognates)
        scored = np.maximum(scored, shared)
    return np.where(a == b, 1, (cognates + _PRIOR_KINSHIP) / (scored + 1)).astype(np.float32)


def kinship_within(part: Pairs, whole: Pairs, kinship: Floats) -> Floats:
    """Look up the languages of `part` by name in the `kinship` of the `whole` list.

    Two languages that were never compared get the mean.
    """
    known = {name: place for place, name in enumerate(whole.wordlist.languages)}
    places, size = np.array([known.get(name, -1) for name in part.wordlist.languages]), len(known)
    a, b = np.sort(places[part.languages], axis=0)
    keys = np.append(whole.languages[0].astype(np.int64) * size + whole.languages[1], size**2)
    found = np.searchsorted(keys, a * size + b)
    usual = kinship.mean() if len(kinship) else _PRIOR_KINSHIP
    values = np.append(kinship, usual)[np.where(keys[found] == a * size + b, found, -1)]
    return np.where(np.equal(*part.languages), 1, values).astype(np.float32)


def _in_same_set(pairs: Pairs, sets: Ints) -> Ints:
    """For each pair of languages, how many meanings they share, above in how many they agree."""
    words = pairs.wordlist
    table = np.full(words.coverage.shape, np.nan, np.float32)
    table[words.language, words.meaning] = sets
    present = np.packbits(words.coverage > 0, axis=1)

    def count(start: int) -> Ints:
        a, b = pairs.languages[:, start : start + _CHUNK]
        flags = present[a] & present[b], np.packbits(table[a] == table[b], axis=1)
        return np.array([np.bitwise_count(each).sum(axis=1, dtype=np.int32) for each in flags])

    return np.hstack(list(in_parallel(count, range(0, pairs.languages.shape[1], _CHUNK))))
