"""Whether a link fits the correspondences that the sure loans show.

Two sets of a family are of one class, such as a tone class, as far as their languages give them the
same tone. If sets of that class are linked to sets of some class in the other family, then so
should this one be. That pools all the languages, where any two alone share too few loans.
"""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Flags, Floats, Ints, Wordlist, numbered, sounds_of
from cogsuite_plugins.contact.links import Links

_SURE, _MOST_SURE, _LINKS_AT_ONCE = 0.5, 1_000, 2_000
# What chance would give counts for as much as this many sure links of the same class.
_PRIOR_LINKS = 2.0


class Slots(NamedTuple):
    """A morpheme's first tone, its sounds from the first vowel on, and its final consonant."""

    tone: str
    rhyme: str
    coda: str


def regularity(links: Links, wanted: Flags, chances: Floats) -> list[Floats]:
    """For each of the `Slots`, the log likelihood ratio of the `wanted` links."""
    either = np.flatnonzero((chances > _SURE) & (links.source < links.taker))
    sure = either[np.argsort(-chances[either], kind="stable")[: _MOST_SURE // 2]]
    sure, rows, found = np.append(sure, links.reverse[sure]), np.flatnonzero(wanted), []
    for sounds in zip(*_slots(links.words), strict=True):
        classes, ratios = _Classes(links, sounds), np.zeros(len(chances))
        for start in range(0, len(rows) if len(sure) and any(sounds) else 0, _LINKS_AT_ONCE):
            some = rows[start : start + _LINKS_AT_ONCE]
            ratios[some] = _log_ratios(links, classes, some, sure, chances[sure])
        found.append(links.both_ways(ratios))
    return found


class _Classes:
    def __init__(self, links: Links, sounds: tuple[str, ...]) -> None:
        from scipy.sparse import csr_array

        language, known = links.words.language, np.array(list(map(bool, sounds)), np.float32)
        cell = numbered(zip(language.tolist(), sounds, strict=True))[1]
        self._tables = [csr_array((known, (links.sets, each))) for each in (cell, language)]

    def compared(self, rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
        """How surely each two sets are of one class, and how far their languages can tell."""
        rows, places = np.unique(rows, return_inverse=True)
        same, shared = ((own[rows] @ own[columns].T).toarray() for own in self._tables)
        return np.square(same / np.maximum(shared, 1))[places], (shared / (shared + 1))[places]


def _log_ratios(links: Links, classes: _Classes, rows: Ints, sure: Ints, chances: Floats) -> Floats:
    (sources, seen), (takers, heard) = (
        classes.compared(side[rows], side[sure]) for side in (links.source, links.taker)
    )
    meaning = links.meaning[links.source]
    weights = seen * heard * chances * np.not_equal.outer(meaning[rows], meaning[sure])
    expected = ((weights * takers).sum(axis=1) + 0.1) / (weights.sum(axis=1) + 1)
    weights *= sources
    total = weights.sum(axis=1)
    prior = _PRIOR_LINKS * (weights * sources).sum(axis=1) / (total + 1e-9) + 1e-3
    observed = ((weights * takers).sum(axis=1) + prior * expected) / (total + prior)
    ratios: Floats = np.log(observed / expected)
    return ratios


def _slots(words: Wordlist) -> list[Slots]:
    """A tone that is not written is unknown, whereas a missing rhyme or coda is "-"."""
    kind = {each: sounds_of(each, words.notation)[0].kind for each in words.tokens[0]}
    found = []
    for segments in map(str.split, words.segments.tolist()):
        tones = [each for each in segments if kind[each] == "tone"]
        sounds = [each for each in segments if kind[each] in ("vowel", "consonant")]
        vowels = [place for place, each in enumerate(sounds) if kind[each] == "vowel"]
        coda = sounds[-1] if sounds and kind[sounds[-1]] == "consonant" else "-"
        rhyme = " ".join(sounds[vowels[0] :]) if vowels else "-"
        found.append(Slots(tones[0] if tones else "", rhyme, coda))
    return found
