"""Infer cognate sets: score the words of each meaning against each other, and cluster them."""

import numpy as np

from cogsuite.cognates.across import joined_across_meanings
from cogsuite.cognates.compounds import CompoundScorer
from cogsuite.cognates.labels import labels_for
from cogsuite.cognates.links import DEFAULT_LINKER
from cogsuite.cognates.partial import Morphemes, rich_in_morphemes
from cogsuite.cognates.partition import partition
from cogsuite.cognates.segmentation import usual_segmenter
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.errors import CogError, require_type
from cogsuite.kinship.groups import unrelated_groups
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.scoring.scoring import Scoring
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.morphemes import joined, without_affixes
from cogsuite.wordlist.words import Wordlist

DEFAULT_CLUSTERER = "bcubed"
DEFAULT_THRESHOLD = 0.45
_IF_UNRELATED = "Their look-alikes are not offered as cognates."


def cluster(
    wordlist: Wordlist,
    scoring: Scoring | None = None,
    clusterer: Method | str = DEFAULT_CLUSTERER,
    threshold: float = DEFAULT_THRESHOLD,
    partial: bool | None = None,
    keep_coded: bool = False,
    across_meanings: bool = False,
    segmenter: Method | str | None = None,
    linker: Method | str = DEFAULT_LINKER,
    assume_related: bool = False,
) -> CognateSets:
    """Divide the words of each meaning into cognate sets, and say how sure each word's place is.

    The wordlist's own coding is not read. With `keep_coded`, its sets are kept, the model learns
    from them, and only the uncoded words are placed. A higher `threshold` gives smaller sets.

    With `partial`, morphemes get sets too. That is the default if a tenth of the words have a
    marked boundary. The `segmenter` finds unmarked boundaries: by default from all evidence if
    `partial` is true, and otherwise from tones alone. With `across_meanings`, the `linker` joins
    sets of different meanings. No set is proposed between groups of languages that show no
    kinship, unless you `assume_related`.

    >>> sets = cluster(words)
    >>> sets.labels[0], sets.confidence[0]
    """
    require_type(wordlist, Wordlist)
    wordlist.require_languages(2, "clustering")
    if not np.isfinite(threshold):
        raise CogError(f"the threshold option takes a number such as 0.45, not {threshold}.")
    scoring, clusterer = scoring or Scoring.default(wordlist.notation), find("clusterer", clusterer)
    require_type(scoring, Scoring)
    if keep_coded:
        Coding(wordlist).require("the keep_coded option")
    fixed = Coding(wordlist).sets if keep_coded else None
    kin = None if assume_related else unrelated_groups(wordlist, fixed, _IF_UNRELATED)
    segmenter = segmenter or usual_segmenter(partial)
    morphemes = Morphemes.found_in(wordlist, segmenter, keep_coded, kin)
    if partial is None:
        partial = rich_in_morphemes(wordlist) or morphemes.coded is not None
    # Only a model's own scorer gives chances, which the morphemes' evidence can be weighed with.
    chances = scoring.methods[0].kind == "scorer"
    compounds = chances and rich_in_morphemes(morphemes.words)
    stems = without_affixes(wordlist)
    scorer = scoring.prepare(stems)
    if partial or compounds:
        parts = morphemes.clustered(scoring, scorer if chances else None, clusterer, threshold)
        scorer = CompoundScorer.of(scorer, morphemes, parts, fixed) if compounds else scorer
    numbers, confidence = partition(wordlist, scorer, clusterer, threshold, fixed=fixed, kin=kin)
    given, linker = wordlist.cognate_set if keep_coded else None, find("linker", linker)
    if across_meanings:
        numbers = joined_across_meanings(joined(stems), numbers, linker, given, kin)
    no, nothing = np.zeros(len(wordlist), bool), np.full(len(wordlist), None, object)
    labels, loan = labels_for(numbers, given), wordlist.loan
    sets = CognateSets(wordlist, SetSource.INFERRED, labels, nothing, confidence, loan, no)
    return morphemes.added_to(sets, parts, linker if across_meanings else None) if partial else sets
