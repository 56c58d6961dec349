"""For each two languages, the share of the meanings for which their words are alike."""

from dataclasses import dataclass

import numpy as np

from cogsuite.arrays import Floats, Ints, texts
from cogsuite.cognates.sets import CognateSets
from cogsuite.errors import CogError, TooLargeError, listed, require_type
from cogsuite.io.tables import Table
from cogsuite.methods.registry import find
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring
from cogsuite.trees.characters import SameSet
from cogsuite.trees.distances import mean_similarities, to_distances
from cogsuite.trees.inference import DEFAULT_DISTANCE, DEFAULT_METHOD
from cogsuite.trees.roots import root_at_balance
from cogsuite.trees.taxa import as_languages_of
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.words import Wordlist

# A spreadsheet has about a million rows, and the list of pairs must fit in one.
MOST_LANGUAGES = 1400
# A scoring calls two words alike from this score up.
_ALIKE = 0.5
# The normal quantile for a 95% interval.
_Z = 1.959964


@dataclass(frozen=True, eq=False)
class SimilarityTable:
    """Square tables of the meanings that two languages both have, and of those that are alike.

    The languages are in the order of a tree, so that close relatives lie side by side.
    """

    languages: tuple[str, ...]
    shared: Ints
    compared: Ints

    @property
    def percent(self) -> Floats:
        """It is NaN where two languages have no meaning in common."""
        percent: Floats = 100 * self.shared / np.where(self.compared, self.compared, np.nan)
        return percent

    @property
    def interval(self) -> tuple[Floats, Floats]:
        """The ends of the 95% confidence interval of each percentage (Wilson 1927)."""
        share, weight = self.percent / 100, _Z**2 / np.maximum(self.compared, 1)
        half = np.sqrt(share * (1 - share) * weight + weight**2 / 4)
        low, high = (100 * (share + weight / 2 + each) / (1 + weight) for each in (-half, half))
        return np.clip(low, 0, self.percent), np.clip(high, self.percent, 100)

    @property
    def precision(self) -> str:
        """A sentence on the numbers of items and the widths of the intervals."""
        pairs = self.pairs_table()
        least, most = pairs["compared"].min(), pairs["compared"].max()
        margins = np.fmax(pairs["high"] - pairs["percent"], pairs["percent"] - pairs["low"])
        items = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        widest = np.ceil(np.nan_to_num(margins).max())
        return f"Items compared: {items}. The 95% intervals are within ±{widest:.0f} points."

    def pairs_table(self) -> Table:
        """A row for each two languages."""
        pairs, (low, high) = np.triu_indices(len(self.languages), 1), self.interval
        return {
            "language_a": texts(self.languages)[pairs[0]],
            "language_b": texts(self.languages)[pairs[1]],
            "percent": self.percent[pairs],
            "shared": self.shared[pairs],
            "compared": self.compared[pairs],
            "low": low[pairs],
            "high": high[pairs],
        }


def lexical_similarity(
    wordlist: Wordlist,
    evidence: CognateSets | Scoring,
    tree: Tree | None = None,
    loans: bool = False,
) -> SimilarityTable:
    """Count, for each two languages, the meanings for which their words are alike.

    Words are alike if they are in one cognate set, or if a scoring such as Blair's criteria gives
    them 0.5 or more. Any one pair of synonyms is enough. Uncoded words are left out, and so are
    loans unless `loans` is true. The order is that of `tree`, or else of the table's own tree.

    >>> from cogsuite import Word
    >>> words = Wordlist.of([Word("A", "dog", "asu"), Word("B", "dog", "aso")], "ipa")
    >>> lexical_similarity(words, Scoring.of(measure="blair")).percent.tolist()
    [[100.0, 100.0], [100.0, 100.0]]
    """
    require_type(wordlist, Wordlist)
    require_table_size(wordlist)
    words, scorer = _comparable(wordlist, evidence, loans)
    present = (words.coverage > 0).astype(np.float32)
    compared = present @ present.T
    (shares,) = mean_similarities(words, scorer, np.ones((1, len(words.meanings))))
    counts = (np.rint(np.nan_to_num(each)).astype(int) for each in (shares * compared, compared))
    order = _ordered(wordlist, tree or _tree_of(words.languages, shares.copy()))
    # A language that has no word to compare takes the row of zeros that is added at the end.
    places = {name: place for place, name in enumerate(words.languages)}
    rows = [places.get(name, -1) for name in order]
    return SimilarityTable(order, *(np.pad(each, (0, 1))[np.ix_(rows, rows)] for each in counts))


def require_table_size(wordlist: Wordlist) -> None:
    wordlist.require_languages(2, "a similarity table")
    if len(wordlist.languages) > MOST_LANGUAGES:
        raise TooLargeError(
            f"a similarity table takes up to {MOST_LANGUAGES:,} languages, and {wordlist.name} has "
            f"{len(wordlist.languages):,}. Select some of them."
        )


@dataclass(frozen=True, eq=False)
class _Verdicts(Scorer):
    scorer: Scorer

    def pairs(self, first: Ints, second: Ints) -> Floats:
        return (self.scorer.pairs(first, second) >= _ALIKE).astype(np.float32)

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        return (self.scorer.grid(rows, columns) >= _ALIKE).astype(np.float32)


def _comparable(
    wordlist: Wordlist, evidence: CognateSets | Scoring, loans: bool
) -> tuple[Wordlist, Scorer]:
    if isinstance(evidence, CognateSets):
        sets = evidence.restricted_to(wordlist)
        numbers = sets.numbers if loans else sets.inherited
        kept = numbers != UNCODED
    else:
        require_type(evidence, Scoring)
        kept = ~wordlist.loan | loans
    words = wordlist.take(kept)
    if len(words.languages) < 2:
        lacking = listed(name for name in wordlist.languages if name not in words.languages)
        raise CogError(
            f"there is nothing to compare: every word of {lacking} is uncoded or a loan."
        )
    if isinstance(evidence, CognateSets):
        return words, SameSet(numbers[kept])
    return words, _Verdicts(evidence.prepare(words))


def _tree_of(languages: tuple[str, ...], shares: Floats) -> Tree:
    """It only orders the table, so languages with nothing to compare are simply far apart."""
    distances = to_distances(languages, np.nan_to_num(shares), find("distance", DEFAULT_DISTANCE))
    tree: Tree = find("tree method", DEFAULT_METHOD)(distances)
    return root_at_balance(tree)


def _ordered(wordlist: Wordlist, tree: Tree) -> tuple[str, ...]:
    """Languages that the tree lacks come last."""
    names = as_languages_of(wordlist, tree.languages)
    if set(names).isdisjoint(wordlist.languages):
        raise CogError(
            f"the tree has none of the selected languages of {wordlist.name}, so it cannot order "
            "them. Name another tree, or none."
        )
    places = {names[tip]: place for place, tip in enumerate(tree.tip_order)}
    return tuple(sorted(wordlist.languages, key=lambda name: places.get(name, len(places))))
