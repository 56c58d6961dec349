"""What speaks for a proto-sound when no proto-form is known: the linguist's own criteria.

Branches count, and not languages. Mergers cannot be undone, so the sound that predicts the others
is older than one that they predict. A contrast that no environment explains is inherited. Sounds
change more often in one direction than in the other. And a sound that other daughters regularly
lack was lost by them, while a stretch that they lack was added by the few that have it.
"""

from collections.abc import Iterator

import numpy as np

from cogsuite.plugin import EDGE_CODE, GAP_CODE, Floats
from cogsuite_plugins.comparative.counts import crossed, numbers_of
from cogsuite_plugins.comparative.daughters import Daughters
from cogsuite_plugins.comparative.network import Feature, stacked
from cogsuite_plugins.comparative.symbols import KINDS, STOP, TONE
from cogsuite_plugins.comparative.typology import commonness, ease_of_change

# The features that say how well a candidate's supporters predict the others, and the reverse.
MERGER_FEATURES = slice(6, 17)
_KINDS_OF_LOSS = [KINDS.index(kind) for kind in ("glide", "laryngeal", "nasal", "boundary")]


def direction_features(daughters: Daughters) -> Floats:
    """The features of each candidate of each row."""
    gap = daughters.candidates == GAP_CODE
    parts = [*_votes(daughters), *_changes(daughters), *_inventories(daughters)]
    parts += [gap[..., None] * np.column_stack([*_stretches(daughters)]).astype("f4")[:, None]]
    return stacked(parts, gap.shape)


def _votes(daughters: Daughters) -> Iterator[Feature]:
    """How many have the candidate, and how well their sound predicts the others'."""
    cells, share = daughters.cells, daughters.support
    count = cells.total(daughters.supports, np.ones(len(cells.row)))
    yield from (share, share > 0, np.log(share + 0.03) / 2, np.log1p(count))
    yield from (daughters.of_sounds(daughters.supports), count / np.diff(cells.offsets)[:, None])
    late = cells.after_boundary & (cells.copied != GAP_CODE)
    yield daughters.of_supporters(np.column_stack([daughters.contrasts.figures, late]))


def _changes(daughters: Daughters) -> Iterator[Feature]:
    """How readily the candidate gives the daughters' sounds, and how readily they give it."""
    cells, symbols, shares = daughters.cells, daughters.symbols, daughters.shares
    own, rivals, other = cells.copied[:, None], daughters.of_cells, ~daughters.supports
    around = cells.before[:, None], cells.after[:, None]
    forward = ease_of_change(symbols, rivals, own, *around) * other
    backward = ease_of_change(symbols, own, rivals, *around) * other
    back, gap = cells.total(backward, daughters.heard), daughters.candidates == GAP_CODE
    yield from (cells.total(forward, daughters.heard), back * ~gap, back * gap)
    yield cells.total(forward, (shares - daughters.heard) * ~cells.in_affix)
    yield daughters.of_sounds(symbols.likeness[own, rivals])
    yield cells.total((daughters.plain[own] == rivals) & other, shares)
    yield daughters.plain[daughters.candidates] != daughters.candidates


def _inventories(daughters: Daughters) -> Iterator[Feature]:
    """How common the candidate is, here and in the world, and how rich its supporters' sounds."""
    cells, symbols, candidates = daughters.cells, daughters.symbols, daughters.candidates
    branches = daughters.contrasts.branches / daughters.contrasts.branches.sum()
    spoken, common = symbols.kind > TONE, commonness(symbols)
    counts = crossed(cells.language, cells.sound, (len(branches), len(symbols))) * spoken
    shares = counts / (counts.sum(axis=1, keepdims=True) + 1)
    for each in (common, branches @ (counts > 1), np.log1p(500 * branches @ shares) / 3):
        yield each[candidates]
    scores = [np.log1p(500 * shares[cells.language, cells.sound]) / 3]
    scores += [_standard(shares @ common)[cells.language]]
    for kind in (symbols.is_vowel, symbols.kind >= STOP):
        own = counts[:, kind] / (counts[:, kind].sum(axis=1, keepdims=True) + 1)
        variety = _standard(-(own * np.log(own + 1e-9)).sum(axis=1))
        scores += [variety[cells.language] * kind[cells.sound]]
    yield daughters.of_supporters(np.column_stack(scores))


def _standard(scores: Floats) -> Floats:
    standard: Floats = (scores - scores.mean()) / (scores.std() + 0.05)
    return standard


def _stretches(daughters: Daughters) -> Iterator[Feature]:
    """For each row, the signs that those who have a sound added it, and that the others lost it."""
    cells, columns, symbols = daughters.cells, daughters.columns, daughters.symbols
    filled, edge = daughters.filled, daughters.filled == 0
    here, lacking = filled[cells.row], daughters.shares * (cells.sound == GAP_CODE)
    yield from (np.ones(len(edge)), edge, filled, np.log(filled + 0.03) / 2 * ~edge)
    yield np.bincount(cells.row, cells.copied != GAP_CODE) == 1
    yield (1 - np.minimum(*(np.roll(filled + edge, step) for step in (1, -1)))) * ~edge
    yield cells.total(cells.in_affix, lacking)
    yield cells.total(cells.in_run, lacking)
    yield daughters.of_sounds(symbols.kind[cells.sound, None] == _KINDS_OF_LOSS)
    yield daughters.of_sounds(np.column_stack([cells.before, cells.after]) == EDGE_CODE)
    vowel = daughters.of_sounds(symbols.is_vowel[cells.sound])
    yield from (vowel, vowel * (1 - filled))

    # How full the columns of this language's sound usually are.
    ids = numbers_of(cells.key)
    usual = (np.bincount(ids, here)[ids] - here + 1.6) / (np.bincount(ids)[ids] + 1)
    yield daughters.of_sounds(usual) * (1 - filled)
    yield daughters.of_sounds(np.log(usual / (here + 0.03)).clip(0))
    # How much else the same word has that others lack.
    words = numbers_of(columns.sets[cells.row] * len(columns.languages) + cells.language)
    rare = (cells.copied != GAP_CODE) * (1 - here) ** 2
    yield daughters.of_sounds(np.log1p((np.bincount(words, rare)[words] - rare).clip(0)))
    # How prone to loss those are that lack it.
    lost = np.bincount(cells.language, (cells.sound == GAP_CODE) * here)
    losses = lost / np.bincount(cells.language, here + 1e-6)
    yield 3 * cells.total(losses[cells.language], lacking) / (1.01 - filled)
