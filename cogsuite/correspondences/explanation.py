"""The evidence that two words are cognate, column by column."""

from dataclasses import dataclass, replace

import numpy as np

from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.correspondence import POSITIONS, Correspondence, Position
from cogsuite.correspondences.pairs import UNSEEN, PairTable
from cogsuite.correspondences.suspects import align_pairs, broken_rules
from cogsuite.errors import require_type
from cogsuite.scoring.matrix import Matrix
from cogsuite.scoring.scoring import Scoring
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.lookup import find_word
from cogsuite.wordlist.words import Wordlist

# From this strength up, two sounds are not said to break another correspondence.
_SOME_SUPPORT = 1.5


@dataclass(frozen=True)
class Column:
    """One column in the alignment of two words, with the evidence for it.

    `score` is the model's. `support` is what other meanings show of the same two sounds. If they
    are not `regular`, `broken` is the correspondence that would be usual.

    `position` is that of the first word's sound in that word, and `position_b` that of the
    second's. A gap takes the position of the sound that it faces. A boundary or an affix has none.
    """

    segments: tuple[str, str]
    score: float | None
    position: Position | None = None
    support: Correspondence | None = None
    regular: bool = False
    broken: Correspondence | None = None
    position_b: Position | None = None


@dataclass(frozen=True)
class Explanation:
    """Two aligned words, the evidence of each column, and the score that the pair is ranked by."""

    rows: tuple[str, str]
    columns: list[Column]
    score: float


def explain(
    aligned: SetAlignments, first: int | str, second: int | str, scoring: Scoring | None = None
) -> Explanation:
    """Gather the evidence that two words, given by row or by name, are cognate.

    The result has their score, their alignment, and for each column how regular its correspondence
    is in the other meanings' sets. The second word may be just a language.

    >>> explain(aligned, "English:two", "Italian").score
    """
    require_type(aligned, SetAlignments)
    wordlist = aligned.wordlist
    first = find_word(wordlist, first) if isinstance(first, str) else first
    second = find_word(wordlist, second, first) if isinstance(second, str) else second
    words, scoring = np.array([[first, second]]), scoring or Scoring.default(wordlist.notation)
    require_type(scoring, Scoring)
    compared = np.zeros((len(wordlist.languages),) * 2, bool)
    compared[tuple(wordlist.language[words[0]])] = True
    own = np.isin(wordlist.meaning, wordlist.meaning[words])
    own |= np.isin(aligned.sets, aligned.sets[words])
    table = PairTable.count(aligned.without(own), compared)
    pair, looked_up = align_pairs(aligned, words, table.inventory)
    top, bottom = pair.rows()
    model = scoring.model
    # A model of bigrams has no score for a column by itself.
    matrix = model.matrix if model and not model.alphabet.of_bigrams else None
    columns = [
        Column(cells, _score(matrix, cells, wordlist.notation) if matrix else None)
        for cells in zip(top.split(" "), bottom.split(" "), strict=True)
    ]
    entries, rules = table.entries_of(words, looked_up), broken_rules(table, words, looked_up)
    # Sounds that go together elsewhere, if only once, may be a rule that the list is too short for.
    rules[np.append(table.strengths, 0)[entries] >= _SOME_SUPPORT] = UNSEEN
    for place, in_first, in_second, entry, rule in zip(
        looked_up.place, looked_up.position_a, looked_up.position_b, entries, rules, strict=True
    ):
        columns[place] = replace(
            columns[place],
            position=POSITIONS[in_first],
            position_b=POSITIONS[in_second],
            support=None if entry == UNSEEN else table.entry(entry),
            regular=bool(entry != UNSEEN and table.regular[entry]),
            broken=None if rule == UNSEEN else table.entry(rule),
        )
    score = scoring.prepare(_as_synonyms(wordlist, first, second)).pairs(*words.T)
    return Explanation((top, bottom), columns, float(score[0]))


def _as_synonyms(wordlist: Wordlist, first: int, second: int) -> Wordlist:
    """Give the second word the meaning of the first, since scorers compare words of one meaning."""
    meaning = wordlist.meaning.copy()
    meaning[second] = meaning[first]
    return replace(wordlist, meaning=meaning).take(np.arange(len(wordlist)))


def _score(matrix: Matrix, cells: tuple[str, str], notation: Notation) -> float | None:
    """Score a column by each segment's first symbol. Returns None if neither has one."""
    a, b = ((*matrix.alphabet.symbols_of(cell, notation), GAP)[0] for cell in cells)
    if a == b == GAP:
        return None
    return matrix.over(matrix.alphabet.extended({a, b} - {GAP})).score(a, b)
