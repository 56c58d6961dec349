"""Clusterers: from the scores among one meaning's words to cognate sets."""

import numpy as np

from cogsuite.plugin import Floats, Ints, Methods, compiled, connected, hookimpl
from cogsuite_plugins.linkage import average_linkage


@hookimpl
def cog_clusterers() -> Methods:
    return {"bcubed": bcubed, "average": average, "connected": components}


def bcubed(scores: Floats, threshold: float) -> Ints:
    """Join sets while that raises the B-cubed score to be expected, reading scores as chances."""
    chances, size = np.clip(scores, 0, 1, dtype=np.float32), len(scores)
    np.fill_diagonal(chances, 1)
    # Recall is weighed so that two lone words join just when their chance passes the threshold.
    cut = min(max(threshold, 1e-6), 1)
    shares = (1 - cut * cut) / (2 * cut) / chances.sum(axis=1)
    recall = chances * np.add.outer(shares, shares)
    chances[scores == -np.inf] = -np.inf
    joined_to, work = np.arange(size), np.ones((4, size))
    work[_BOUND] = np.inf
    # In a large set, no two lone words may gain enough recall by joining, so it would never start
    # to form. Sets whose mean chance is well above the threshold therefore join in any case.
    sure = (1 + cut) / 2
    _join_greedily(chances, recall, work, np.arange(size), joined_to, sure)
    return connected(size, np.arange(size), joined_to)


_BOUND, _OWN, _MEMBERS, _MEAN = range(4)


@compiled
def _join_greedily(
    chances: Floats, recall: Floats, work: Floats, active: Ints, joined_to: Ints, sure: float
) -> None:
    """Both tables hold sums over the pairs of two sets.

    A set's expected precision is its own sum of chances over its size. Each set keeps an upper
    bound on what it can gain by a join, and looks for its partner only when that is the highest.
    """
    left, a, just_joined = len(active), 0, False
    while True:
        b, most, rival, runner_up = a, -np.inf, a, -np.inf
        for place in range(left):
            other = np.uint64(active[place])
            if active[place] == a:
                continue
            own = work[_OWN, a] + work[_OWN, other] + 2 * chances[a, other]
            precision = own / (work[_MEMBERS, a] + work[_MEMBERS, other])
            gain = precision - (work[_MEAN, a] + work[_MEAN, other]) + recall[a, other]
            excess = chances[a, other] / (work[_MEMBERS, a] * work[_MEMBERS, other]) - sure
            if gain <= 0 < excess:
                gain = 1e-9 * excess
            if gain > most:
                b, most = active[place], gain
            if just_joined and gain > work[_BOUND, other]:
                work[_BOUND, other] = gain
            if work[_BOUND, other] > runner_up:
                rival, runner_up = active[place], work[_BOUND, other]
        work[_BOUND, a], just_joined = most, most > 0 and most >= runner_up
        if not just_joined:
            if runner_up <= 0:
                return
            a = rival
            continue
        work[_OWN, a] += work[_OWN, b] + 2 * chances[a, b]
        work[_MEMBERS, a] += work[_MEMBERS, b]
        work[_MEAN, a], joined_to[b], kept = work[_OWN, a] / work[_MEMBERS, a], a, 0
        for place in range(left):
            c = active[kept] = active[place]
            chances[a, c] = chances[c, a] = chances[a, c] + chances[b, c]
            recall[a, c] = recall[c, a] = recall[a, c] + recall[b, c]
            kept += c != b
        left = kept


def average(scores: Floats, threshold: float) -> Ints:
    """Join sets while the mean score between them is above the threshold."""
    parents, heights = average_linkage(-scores)
    joined = np.flatnonzero(-heights[parents[:-1]] > threshold)
    return connected(len(parents), joined, parents[joined])[: len(scores)]


def components(scores: Floats, threshold: float) -> Ints:
    """Join any two words that score above the threshold, and so whole chains of them."""
    first, second = np.nonzero(np.triu(scores > threshold, 1))
    apart, labels = np.isneginf(scores), np.arange(len(scores))
    if not apart.any():
        return connected(len(scores), first, second)
    # A chain breaks at its weakest link, rather than join two words that must stay apart.
    for link in np.argsort(-scores[first, second], kind="stable"):
        a, b = labels[first[link]], labels[second[link]]
        if a != b and not apart[a, b]:
            labels[labels == b] = a
            apart[a] = apart[:, a] = apart[a] | apart[b]
    return labels
