"""Training examples: a target's words are hidden in some sets, and known in some others."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.reconstruction_training.lists import PROTO
from cogsuite import UNCODED, Coding, SetAlignments, Wordlist, align_sets
from cogsuite.arrays import Texts
from cogsuite.reconstruction.columns import Columns, Layout, representatives
from cogsuite.reconstruction.patterns import PatternSound, pattern_sounds, patterns_in
from cogsuite.reconstruction.placement import place_forms, place_words

Episode = tuple[Columns, Texts]

_MOST_LANGUAGES, _MOST_SETS = 20, 1500


def episode(
    aligned: SetAlignments,
    target: str,
    known: int,
    hidden: int,
    rng: np.random.Generator,
    common: float = 0,
) -> Episode | None:
    """The columns, and the right sound for each row of `hidden` sets. The rest are None.

    The hidden sets are aligned without the target's word, as they are in use. They are drawn from
    the `common` share of the sets that have most words, if that is given, and the known ones from
    the rest. For the words to predict are often better attested than those to learn from.
    """
    wordlist = aligned.wordlist
    own = (wordlist.language_names == target) & aligned.aligned
    sets = rng.permutation(np.intersect1d(aligned.sets[own], aligned.sets[~own]))
    if common:
        sizes = np.bincount(aligned.sets[aligned.aligned])[sets]
        sets = sets[np.argsort(-sizes * rng.uniform(0.9, 1, len(sets)))]
        top, rest = np.split(sets, [int(common * len(sets))])
        sets = np.append(rng.permutation(top)[:hidden], rng.permutation(rest))
        hidden = min(hidden, len(top))
    hidden = min(hidden, max(len(sets) - known, len(sets) // 5))
    if hidden < 3:
        return None
    taught = np.isin(aligned.sets, sets[hidden : hidden + known])
    afresh = ~own & ~taught & aligned.aligned
    if target != PROTO:
        afresh &= np.isin(aligned.sets, sets[:hidden])
    again = align_sets(wordlist, np.where(afresh, aligned.sets, UNCODED))
    columns = np.where(afresh[aligned.words], again.columns, aligned.columns)
    mixed = replace(aligned, columns=columns).without(~(afresh | taught))
    witnesses = mixed.without(own)
    layout = Layout.of(witnesses)
    answers = representatives(aligned) & own & np.isin(aligned.sets, sets[:hidden])
    forms = dict(zip(aligned.sets[answers].tolist(), wordlist.segments[answers], strict=True))
    right = place_forms(layout, witnesses, forms)
    return replace(layout.columns, known=place_words(layout, mixed, own)), right


def of_sisters(wordlist: Wordlist, rounds: int, rng: np.random.Generator) -> Iterator[Episode]:
    """Each round takes some of the languages, and a few of those as targets."""
    for _ in range(rounds):
        most = min(len(wordlist.languages), _MOST_LANGUAGES)
        size = rng.choice([2, 3, 5, 8, 12, most], p=[0.04, 0.08, 0.14, 0.24, 0.2, 0.3])
        names = rng.permutation(wordlist.languages)[:size].tolist()
        part = wordlist.select(names)
        sets = Coding(part).sets
        dropped = rng.permutation(np.unique(sets))[_MOST_SETS:]
        aligned = align_sets(part, np.where(part.loan | np.isin(sets, dropped), UNCODED, sets))
        for target in names[:3]:
            known = rng.choice([3, 15, 40, 100, 2000], p=[0.03, 0.06, 0.09, 0.12, 0.7])
            common = rng.choice([0, 0.2, 0.5, 0.7], p=[0.25, 0.25, 0.25, 0.25])
            if found := episode(aligned, target, known, 50, rng, common):
                yield found


def of_ancestor(
    wordlist: Wordlist, known: list[int], hidden: int, rng: np.random.Generator
) -> Iterator[Episode]:
    """One episode for each number of known forms. Every other one has only some daughters."""
    daughters = [name for name in wordlist.languages if name != PROTO]
    for turn, count in enumerate(known):
        size = rng.integers(2, len(daughters) + 1) if turn % 2 else len(daughters)
        part = wordlist.select([PROTO, *rng.permutation(daughters)[:size].tolist()])
        sets = Coding(part).sets
        # Sets without a proto-form serve only for statistics, for which a few hundred will do.
        given = np.unique(sets[part.language_names == PROTO])
        given = rng.permutation(given)[: count + max(hidden, 200)]
        others = rng.permutation(np.setdiff1d(sets, given))[:250]
        sets = np.where(np.isin(sets, [*given, *others]), sets, UNCODED)
        if found := episode(align_sets(part, sets), PROTO, count, hidden, rng):
            yield found


def with_patterns(found: Episode, count: int, rng: np.random.Generator) -> Episode:
    """The same episode, in which the proto-sounds of so many recurring patterns are known too."""
    columns, right = found
    answered = columns.take(right.astype(bool))
    listed = patterns_in(answered, right[right.astype(bool)], np.arange(len(answered.offsets)))[:40]
    chosen = [PatternSound(*listed[n][:2]) for n in rng.permutation(len(listed))[:count]]
    known = np.where(columns.sought, pattern_sounds(columns, chosen), columns.known)
    return replace(columns, known=known), np.where(known.astype(bool), np.array(None), right)
