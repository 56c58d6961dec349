"""What each sound of each witness says of the target's, whatever its context."""

from dataclasses import dataclass

import numpy as np

from cogsuite.plugin import EDGE_CODE, Floats, Ints
from cogsuite_plugins.comparative.counts import crossed, smoothed
from cogsuite_plugins.comparative.symbols import KINDS, Symbols
from cogsuite_plugins.comparative.witnesses import Cells

# A rate counts for as much as its prior after so many trials.
_PRIOR_TRIALS = 6


@dataclass(frozen=True, eq=False)
class Correspondences:
    """Tables with a row for each of `keys`, a language's sound, and an item for each symbol.

    `prior` is the chance of the target's sound by analogy with other sounds and languages, and
    `counts` says how often it was seen. `copying` is the chance that the target has the very
    same sound, and `weights` says how well each language predicts the target.
    """

    keys: Ints
    counts: Floats
    prior: Floats
    chances: Floats
    likelihoods: Floats
    copying: Floats
    weights: Floats

    @classmethod
    def of(
        cls, cells: Cells, labels: Ints, symbols: Symbols, frequencies: Floats, languages: int
    ) -> "Correspondences":
        keys, firsts, ids = np.unique(cells.key, return_index=True, return_inverse=True)
        language = cells.language[firsts]
        same = cells.copied[firsts]
        known = labels[cells.row] >= 0
        ids, seen = ids[known], labels[cells.row[known]]
        counts = crossed(ids, seen, (len(keys), len(symbols)))
        totals, copies = counts.sum(axis=1), counts[np.arange(len(keys)), same]

        by_language = _rate(copies, totals, language, 0.6, languages)
        kinds = language * len(KINDS) + symbols.kind[cells.sound[firsts]]
        copying = _rate(copies, totals, kinds, by_language[language])[kinds]
        analogy = np.tile(frequencies**0.3, (len(keys), 1)) * (symbols.likeness[same] + 0.2)
        for view in (symbols.place, symbols.manner):
            analogy *= _by_view(ids, seen, language, same, view)
        analogy /= analogy.sum(axis=1, keepdims=True) + 1e-12
        sounds = np.unique(keys % (len(symbols) + 2), return_inverse=True)[1]
        elsewhere = crossed(sounds[ids], seen, (sounds.max() + 1, len(symbols)))[sounds] - counts
        prior = 0.5 * analogy + 0.5 * smoothed(elsewhere, analogy, 3)
        prior *= 1 - 0.6 * copying[:, None]
        prior[np.arange(len(keys)), same] += 0.6 * copying

        own = (counts[ids, seen] - 1 + prior[ids, seen]) / totals[ids]
        heard = cells.sound[known] != EDGE_CODE
        right = _rate(own[heard], np.ones(heard.sum()), language[ids[heard]], 0.5, languages)
        weights = (right / (1.03 - right)) ** 2
        of_target = crossed(language[ids], seen, (languages, len(symbols)))[language]
        likelihoods = (counts + 0.3 * symbols.likeness[same] ** 3) / (of_target + 1)
        chances = smoothed(counts, prior, 1.5)
        return cls(keys, counts, prior, chances, likelihoods, copying, weights)


def _rate(
    hits: Floats, trials: Floats, groups: Ints, prior: Floats | float, size: int = 0
) -> Floats:
    """Each group's share of hits, drawn towards the prior of its members."""
    size = max(size, groups.max(initial=0) + 1)
    priors = np.full(size, prior if isinstance(prior, float) else 0.0)
    priors[groups] = prior
    found = np.bincount(groups, hits, size) + _PRIOR_TRIALS * priors
    rates: Floats = found / (np.bincount(groups, trials, size) + _PRIOR_TRIALS)
    return rates


def _by_view(ids: Ints, seen: Ints, language: Ints, same: Ints, view: Ints) -> Floats:
    """The chance of each symbol's place or manner, given that of a language's sound."""
    size = view.max() + 1
    groups = np.unique(language * size + view[same], return_inverse=True)[1]
    counts = crossed(groups[ids], view[seen], (groups.max() + 1, size))[groups]
    chances: Floats = smoothed(counts, 0.01 + 0.7 * np.eye(size)[view[same]], 2)[:, view]
    return chances
