"""The whole job of `cog similarity`."""

import logging
from dataclasses import replace

from cogsuite.errors import CogError, counted
from cogsuite.scoring.scoring import Scoring
from cogsuite.surveys.similarity import SimilarityTable, lexical_similarity, require_table_size
from cogsuite.trees.tree import Tree
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.tables import save_table

log = logging.getLogger(__name__)


def keep_similarity(
    session: Session,
    sets: str | None = None,
    scoring: Scoring | None = None,
    tree: Tree | None = None,
    loans: bool = False,
) -> SimilarityTable:
    """Count the items that are in one set, or alike by a scoring, for the session to store."""
    if sets and scoring:
        raise CogError("give either --sets or --measure, as a measure goes by the sounds alone.")
    words = session.wordlist
    require_table_size(words)
    analysis = None if scoring else session.analysis(sets)
    evidence = scoring or replace(session.analysis(sets).sets, loan=words.loan)
    table = lexical_similarity(words, evidence, tree, loans)
    if words.loan.any() and not loans:
        log.info(f"Left out {counted(int(words.loan.sum()), 'marked loan')}. --loans counts them.")
    made = session.provenance({"loans": loans}, [scoring] if scoring else [], (), analysis)
    session.keep(save_table, "similarity", table.pairs_table(), made)
    return table
