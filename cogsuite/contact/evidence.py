"""What a loan finder is asked, what it may go by, and what it answers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Ints
from cogsuite.cognates.alignment import align_sets
from cogsuite.cognates.clustering import DEFAULT_CLUSTERER, cluster
from cogsuite.cognates.partial import Morphemes, rich_in_morphemes
from cogsuite.cognates.partition import partition
from cogsuite.cognates.segmentation import usual_segmenter
from cogsuite.cognates.surroundings import InWords
from cogsuite.laws.history import Derivation
from cogsuite.laws.search import find_laws
from cogsuite.methods.registry import find
from cogsuite.reconstruction.ancestors import reconstruct
from cogsuite.scoring.matrix import Matrix
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import DEFAULT_MODEL, Scoring, builtin_model
from cogsuite.trees.inference import infer_tree
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.words import Wordlist

# A loan must not be lumped with a native word like it. Its source joins close sets again.
_CLOSE_COGNATES = 0.55


class Loan(NamedTuple):
    """A borrowed `word` and its likely `source`, as rows. The list may well lack the source.

    `cognates` are the source's relatives in its own family, any of which might have been the model.
    """

    word: int
    probability: float
    source: int | None = None
    evidence: str = ""
    cognates: tuple[int, ...] = ()


class Parts(NamedTuple):
    """Each morpheme as a word, with the row of its `owner` and the number of meanings that use it.

    `cognacy` gives the chance that two of one meaning have one origin. `sets` has their cognate
    sets, none of which reaches beyond a family.
    """

    morphemes: Wordlist
    owner: Ints
    uses: Ints
    cognacy: Scorer
    sets: Ints


@dataclass(frozen=True, eq=False)
class Contact:
    """One search for loans that are at least as likely as `threshold`, in words with no coding.

    `families` numbers the languages. If `within` is true they are all of one family, and otherwise
    the loans sought are between families. If any languages are `donors`, only loans from those
    are. The rest is worked out when a finder first asks for it.
    """

    wordlist: Wordlist
    families: Ints
    donors: Flags
    within: bool
    threshold: float
    scoring: Scoring
    given_sets: Ints | None = None

    @cached_property
    def matrix(self) -> Matrix:
        """How alike any two sounds are."""
        return (self.scoring.model or builtin_model(DEFAULT_MODEL, self.wordlist.notation)).matrix

    @cached_property
    def cognacy(self) -> Scorer:
        """The chance that two words of one meaning have one origin, by descent or by borrowing."""
        return self.scoring.prepare(self.wordlist)

    @cached_property
    def parts(self) -> Parts:
        """The morphemes, where the list marks many or has tones, and else the whole words."""
        words, scorer = self.wordlist, self.cognacy
        found = Morphemes.found_in(words, usual_segmenter(None), keep_coded=False)
        owner: Ints = np.arange(len(words))
        uses: Ints = np.ones(len(words), np.int64)
        if rich_in_morphemes(found.words):
            words, owner, uses = found.parts, found.owner, found.uses
            scorer = InWords.of(self.scoring.prepare(words), scorer, owner, uses)
        clusterer = find("clusterer", DEFAULT_CLUSTERER)
        sets, _ = partition(words, scorer, clusterer, _CLOSE_COGNATES, None, owner, self.families)
        return Parts(words, owner, uses, scorer, sets)

    @cached_property
    def sets(self) -> Ints:
        """Each word's set within its meaning: the user's if they asked, and else the machine's."""
        if self.given_sets is not None:
            return self.given_sets
        return cluster(self.wordlist, self.scoring, assume_related=True).numbers

    @cached_property
    def tree(self) -> Tree:
        """The tree that the sets give."""
        return infer_tree(self.wordlist, self.sets, assume_related=True).tree

    @cached_property
    def derivations(self) -> dict[int, Derivation]:
        """By row, what the sound laws make of the proto-form of each word."""
        histories = find_laws(reconstruct(align_sets(self.wordlist, self.sets)))
        return {each.word: each for history in histories for each in history.derivations}
