"""The whole job of `cog rank`: from a session's words to a stored ranking."""

import itertools
import logging
from collections.abc import Iterable

from cogsuite.scoring.ranking import Ranking, rank
from cogsuite.scoring.scoring import Scoring
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.rankings import MOST_PAIRS, save_ranking

log = logging.getLogger(__name__)


def rank_words(
    session: Session,
    scoring: Scoring,
    top: int | None = None,
    min_score: float | None = None,
) -> Iterable[Ranking]:
    """Rank the pairs. The session keeps them, unless they are too many to hold."""
    batches = rank(session.wordlist, scoring, top, min_score)
    held, pairs = [], 0
    for batch in batches:
        held.append(batch)
        pairs += len(batch)
        if pairs > MOST_PAIRS:
            log.info(f"This ranking has over {MOST_PAIRS:,} pairs: it is printed, but not stored.")
            return itertools.chain(held, batches)
    provenance = session.provenance({"top": top, "min_score": min_score}, [scoring])
    session.keep(save_ranking, session.wordlist, held, provenance)
    return held
