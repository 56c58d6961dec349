"""The whole job of `cog rank`: from a selection to a stored ranking."""

import itertools
import logging
from collections.abc import Iterable

from cogsuite.errors import TooLargeError
from cogsuite.scoring.ranking import Ranking, rank
from cogsuite.scoring.scoring import Scoring
from cogsuite.workflows.analysis import Selection
from cogsuite_store.rankings import MOST_PAIRS, save_ranking

log = logging.getLogger(__name__)


def rank_selection(
    selection: Selection,
    scoring: Scoring,
    top: int | None = None,
    min_score: float | None = None,
    fall_back: bool = False,
) -> Iterable[Ranking]:
    """Rank the pairs, and store them unless they are too many to hold.

    With `fall_back`, a list that is too large for the scoring is ranked by the default matrix.
    """
    try:
        batches = rank(selection.wordlist, scoring, top, min_score)
    except TooLargeError:
        if not fall_back:
            raise
        log.info(
            "There are too many pairs for probabilities, so the scores are those of --aligner sw."
        )
        return rank_selection(selection, selection.scoring(aligner="sw"), top, min_score)
    held, pairs = [], 0
    for batch in batches:
        held.append(batch)
        pairs += len(batch)
        if pairs > MOST_PAIRS:
            log.info(f"This ranking has over {MOST_PAIRS:,} pairs: it is printed, but not stored.")
            return itertools.chain(held, batches)
    provenance = selection.provenance({"top": top, "min_score": min_score}, [scoring])
    save_ranking(selection.store, selection.wordlist, held, provenance)
    return held
