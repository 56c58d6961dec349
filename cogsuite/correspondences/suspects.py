"""Words that look alike, and yet break their languages' correspondences."""

from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Ints, texts
from cogsuite.cognates.alignment import SetAlignments, align_sets
from cogsuite.correspondences.columns import PairColumns
from cogsuite.correspondences.correspondence import POSITIONS
from cogsuite.correspondences.inventory import CONSONANT, NOTHING, Inventory
from cogsuite.correspondences.pairs import UNSEEN, PairTable, compared_pairs, involved
from cogsuite.sounds.alphabets import Alphabet
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.words import Wordlist

# Two words look alike if they share this much, by edit distance.
LEAST_LIKENESS = 0.6
# To break a rarer correspondence than this is nothing to remark on.
LEAST_RULE_COUNT = 3


class Suspect(NamedTuple):
    """Two words have the sounds `found` where `usual_count` cognates have `usual`."""

    first: int
    second: int
    found: tuple[str, str]
    usual: tuple[str, str]
    usual_count: int


def suspects(table: PairTable, compared: Flags) -> list[Suspect]:
    """Find the look-alikes that break a regular correspondence. No word is listed twice.

    Irregular consonants come first, and then those that break the strongest correspondences.
    """
    words = _lookalikes(table.aligned.wordlist, compared)
    if not len(words):
        return []
    _, columns = align_pairs(table.aligned, words, table.inventory)
    rules, inventory = broken_rules(table, words, columns), table.inventory
    columns, rules = columns.take(rules != UNSEEN), rules[rules != UNSEEN]
    found, usual = np.stack([columns.a, columns.b]), table.sounds[:, rules]
    marked = (inventory.classes[found] != inventory.classes[usual]).any(axis=0)
    consonant = (inventory.kinds[found] == CONSONANT).all(axis=0)
    heard = ((found != NOTHING) & (usual != NOTHING)).all(axis=0)
    worthy = marked & heard & (table.counts[rules] >= LEAST_RULE_COUNT)
    listed: list[Suspect] = []
    named: set[int] = set()
    for n in np.lexsort((-table.strengths[rules], ~consonant)):
        pair = words[columns.pair[n]].tolist()
        if worthy[n] and named.isdisjoint(pair):
            named.update(pair)
            sounds = tuple(inventory.names[found[:, n]]), tuple(inventory.names[usual[:, n]])
            listed.append(Suspect(*pair, *sounds, int(table.counts[rules[n]])))  # type: ignore[call-arg]
    return listed


def broken_rules(table: PairTable, words: Ints, columns: PairColumns) -> Ints:
    """Return the entry that each irregular column breaks, and `UNSEEN` for the other columns.

    If each of its two sounds has a usual correspondence, it is the commoner one.
    """
    counts, regular = np.append(table.counts, 0), np.append(table.regular, False)
    of_a, of_b = (table.usual(words, columns, side) for side in (0, 1))
    commoner = np.where(counts[of_a] >= counts[of_b], of_a, of_b)
    own = table.entries_of(words, columns)
    # German ʃ for Dutch s holds at the start of a word, so Hals : hals does not break it.
    there = np.vstack([table.by_position, np.zeros(len(POSITIONS), np.int64)])
    holds = there[commoner, columns.position_a] > there[own, columns.position_a]
    return np.where(holds & ~regular[own], commoner, UNSEEN)


def align_pairs(
    sets: SetAlignments, words: Ints, inventory: Inventory
) -> tuple[SetAlignments, PairColumns]:
    """Align each pair of `words`: as their set does, or by themselves if they share no set."""
    rows, (first, second) = np.arange(words.size), sets.sets[words].T
    given = sets.take(words.ravel())
    apart = np.repeat((first != second) | (first == UNCODED), 2)
    afresh = align_sets(given.wordlist, np.where(apart, rows // 2, UNCODED))
    columns = np.where(apart[given.words], afresh.columns, given.columns)
    aligned = SetAlignments(given.wordlist, rows // 2, columns)
    own = inventory.within(sets.wordlist, given.wordlist)
    return aligned, PairColumns.of(aligned, rows[::2], rows[1::2], own)


def _lookalikes(wordlist: Wordlist, compared: Flags) -> Ints:
    """Find the pairs of words with one meaning and three symbols or more, most of them the same."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cpdist

    encoded = Alphabet.suited_to(wordlist.notation).encode(wordlist)
    chosen = involved(compared)[wordlist.language]
    rows = np.flatnonzero(chosen & (encoded.lengths >= 3))
    pairs = compared_pairs(wordlist.language, rows, wordlist.meaning, compared)
    first, second = texts(encoded.strings)[pairs].T.tolist()
    likeness = cpdist(first, second, scorer=Levenshtein.normalized_similarity)
    alike = np.flatnonzero(likeness >= LEAST_LIKENESS)
    pairs = pairs[alike[np.argsort(-likeness[alike], stable=True)]]
    # Among synonyms, a word is compared only with the one that it is most like.
    keys = pairs * len(wordlist.languages) + wordlist.language[pairs[:, ::-1]]
    for_first, for_second = (np.unique(side, return_index=True)[1] for side in keys.T)
    return pairs.take(np.intersect1d(for_first, for_second), axis=0)
