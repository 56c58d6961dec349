"""Tell a regular change that a later layer of words escaped from one that is merely sporadic.

Spanish voiced Latin's stops between vowels, and then borrowed more words from Latin than it had
inherited. Those keep their stops, and are nearer to Latin in their other sounds too.
"""

from dataclasses import replace

import numpy as np

from cogsuite.plugin import Floats, History, Law

# The two groups of words must differ by so many standard errors.
_LEAST_Z = 3.0
_LEAST_WORDS = 8


def with_layers(history: History) -> list[Law]:
    """Mark the sporadic laws whose exceptions have changed less than their examples otherwise."""
    rows = np.array([each.word for each in history.evidence.descent.reflexes])
    laws = list(history.laws)
    for number, law in enumerate(laws):
        if law.sporadic:
            own = [each for each in history.tallies if each.number == number + 1]
            shown = np.isin(rows, [row for each in own for row in each.examples])
            escaped = np.isin(rows, [row for each in own for row in each.exceptions]) & ~shown
            wear = _wear(history, law)
            laws[number] = replace(law, layered=_differ(wear[shown], wear[escaped]))
    return laws


def _wear(history: History, law: Law) -> Floats:
    """How many more of each word's sounds have changed than is usual, besides the law's own."""
    evidence, sounds = history.evidence, history.evidence.proto.sounds
    codes, attested = evidence.proto.codes, evidence.attested[::2]
    own = [sounds.codes[sound] for change in law.changes for sound in change.source]
    places = np.flatnonzero((attested > 0) & ~np.isin(codes, own))
    same = {outcome: number for number, outcome in enumerate(evidence.outcomes)}
    kept = np.array([same.get((name,), -1) for name in sounds.names])
    codes, changed = codes[places], attested[places] != kept[codes[places]]
    usual = np.bincount(codes, changed) / np.bincount(codes).clip(1)
    words = evidence.words_at(2 * places)
    return np.bincount(words, changed - usual[codes], len(evidence.descent.reflexes)).astype(float)


def _differ(older: Floats, newer: Floats) -> bool:
    """Welch's test that the first have the greater mean."""
    if min(len(older), len(newer)) < _LEAST_WORDS:
        return False
    error = np.sqrt(older.var() / len(older) + newer.var() / len(newer))
    return bool(older.mean() - newer.mean() > _LEAST_Z * error)
