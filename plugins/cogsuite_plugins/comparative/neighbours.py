"""Votes from the known columns that are most like a sought one, alone and in their context."""

import numpy as np

from cogsuite.plugin import ABSENT, Columns, Floats, Ints, compiled
from cogsuite_plugins.comparative.counts import CANDIDATES
from cogsuite_plugins.comparative.symbols import Symbols
from cogsuite_plugins.comparative.witnesses import Cells

# Each row is one kind of vote. It says how fast a vote falls with the distance between the two
# columns, those before them, those after them, those two steps away, and the whole words.
FALLS = np.array(
    [
        [14, 3, 3, 0.5, 0],
        [8, 0, 0, 0, 0],
        [28, 0.5, 0.5, 0, 0],
        [12, 8, 0.5, 0, 0],
        [12, 0.5, 8, 0, 0],
        [14, 7, 7, 3, 0],
        [8, 2, 2, 0, 20],
    ],
    np.float32,
)
# The work grows with the product of known and sought rows, and more of them add little.
_MOST_KNOWN_ROWS = 40_000
_MOST_LANGUAGES = 10


def vote(
    columns: Columns, symbols: Symbols, labels: Ints, cells: Cells, weights: Floats, rough: Floats
) -> tuple[Ints, Floats]:
    """Choose the candidates of each row of `cells`, by their `rough` chances and the first vote.

    `cells` are of whole sets, and `labels` has the target's symbol in each row that is known.
    Returns the candidates, best first, and the `FEATURES` of each.
    """
    taught = np.bincount(columns.sets, labels >= 0) > 0
    rows = np.flatnonzero(taught[columns.sets])[:_MOST_KNOWN_ROWS]
    known = columns.cells[rows][:, np.argsort(-weights, kind="stable")]
    best = known[np.arange(len(known)), np.argmax(known != ABSENT, axis=1)]
    # A language with no word is taken to have the best witness's sound, at some cost.
    filled = np.where(
        columns.cells[rows] == ABSENT, best[:, None] + len(symbols), columns.cells[rows]
    )
    costs = np.where(symbols.likeness < 1, 1 - 0.6 * symbols.likeness, 0)
    costs = np.hstack([costs, 0.3 + 0.6 * costs]).astype(np.float32)
    few = cells.best(weights, _MOST_LANGUAGES)
    sets = np.flatnonzero(np.diff(columns.sets[few.row[few.offsets[:-1]]], prepend=-1, append=-1))
    chosen = np.zeros((len(rough), CANDIDATES), np.int64)
    features = np.zeros((*chosen.shape, FEATURES), np.float32)
    witnesses = few.offsets, few.language, few.sound, few.shares(np.sqrt(weights)[few.language])
    examples = np.ascontiguousarray(filled.T, np.uint32), labels[rows]
    _vote(sets, *witnesses, *examples, costs, FALLS, rough, chosen, features)
    return chosen, features


FEATURES = 2 * len(FALLS) + 1


@compiled
def _vote(
    sets: Ints,
    offsets: Ints,
    language: Ints,
    sound: Ints,
    weight: Floats,
    known: Ints,
    labels: Ints,
    costs: Floats,
    falls: Floats,
    rough: Floats,
    chosen: Ints,
    features: Floats,
) -> None:
    size, kinds = len(labels), len(falls)
    for own in range(len(sets) - 1):
        start, width = sets[own], sets[own + 1] - sets[own]
        # With a margin of zeros, so that a column at an edge has neighbours too.
        apart = np.zeros((width + 4, size + 4), np.float32)
        whole = np.zeros(size + width, np.float32)
        for i in range(width):
            line, diagonal = apart[i + 2, 2:], whole[width - i :]
            for cell in range(offsets[start + i], offsets[start + i + 1]):
                cost, theirs, share = costs[sound[cell]], known[language[cell]], weight[cell]
                for j in range(size):
                    line[j] += share * cost[theirs[j]]
            for j in range(size):
                diagonal[j] += line[j] / np.float32(width)
        for i in range(width):
            votes = np.zeros((rough.shape[1], kinds + 1), np.float32)
            totals, least = np.zeros(kinds, np.float32), np.float32(0.5)
            for j in range(size):
                if labels[j] >= 0:
                    least = min(least, apart[i + 2, j + 2])
            for j in range(size):
                here = apart[i + 2, j + 2]
                if here > least + 0.4 or labels[j] < 0:
                    continue
                before = apart[i + 1, j + 1] if i else np.float32(0)
                after = apart[i + 3, j + 3]
                further = apart[i, j] + apart[i + 4, j + 4]
                votes[labels[j], kinds] = max(votes[labels[j], kinds], 1 - here)
                for k in range(kinds):
                    fall = falls[k, 0] * here + falls[k, 1] * before + falls[k, 2] * after
                    fall += falls[k, 3] * further + falls[k, 4] * whole[width - i + j]
                    if fall < 25:
                        strength = np.exp(-fall)
                        votes[labels[j], k] += strength
                        totals[k] += strength
            scores = rough[start + i]
            for symbol in range(len(scores)):
                scores[symbol] += votes[symbol, 0] / (totals[0] + np.float32(1e-3))
            for place in range(chosen.shape[1]):
                best = 0
                for symbol in range(len(scores)):
                    best = symbol if scores[symbol] > scores[best] else best
                # The gap's place is 0 and the edge's is 1, which pads a short list.
                best = best if scores[best] > 0 else 1
                chosen[start + i, place], scores[best] = best, 0
                found = features[start + i, place]
                for k in range(kinds):
                    found[k] = votes[best, k] / (totals[k] + 1e-9)
                    found[kinds + k] = np.log(votes[best, k] + 1e-7) / 8
                found[2 * kinds] = votes[best, kinds]
