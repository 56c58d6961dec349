"""Align the cognate sets of an analysis, and score the aligner against the experts."""

import logging

import numpy as np

from cogsuite.arrays import Texts
from cogsuite.cognates.alignment import DEFAULT_SET_ALIGNER, SetAlignments, align_sets, columns_of
from cogsuite.cognates.sets import SetSource
from cogsuite.edits.analysis import Analysis
from cogsuite.errors import CogError, counted
from cogsuite.evaluation.column_score import AlignmentScores, column_scores
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.alignments import save_alignments

log = logging.getLogger(__name__)


def align(session: Session, analysis: Analysis, aligner: Method | None = None) -> SetAlignments:
    """The alignment of every set, which the session keeps.

    The user's and the source's rows stand, unless an `aligner` is named to compute them all.
    """
    words, sets = analysis.wordlist, analysis.sets
    aligned = align_sets(words, sets.set_numbers, aligner) if aligner else analysis.alignments
    own = not aligner and sets.source == SetSource.EXPERT and words.alignment.any()
    if own and (unusable := _unusable(words.alignment, words.segments)):
        log.info(
            f"Aligned {counted(unusable, 'word')} of {words.name} afresh, as the file's alignment "
            "differs from the segments."
        )
    options = {"kept": "the file's alignments" if own else None}
    method = aligner or find("set aligner", DEFAULT_SET_ALIGNER)
    provenance = session.provenance(options, [], [method], analysis)
    session.keep(save_alignments, sets, aligned.rows(), provenance)
    return aligned


def evaluate_alignments(
    wordlist: Wordlist, aligner: Method | str = DEFAULT_SET_ALIGNER
) -> AlignmentScores:
    """Align the experts' sets afresh, and score that against the experts' own alignments."""
    expected = SetAlignments.parse(wordlist, Coding(wordlist).sets, wordlist.alignment)
    scores = column_scores(align_sets(wordlist, expected.sets, aligner), expected)
    if not len(scores):
        raise CogError(
            f"evaluating alignments needs cognate sets that experts aligned, and {wordlist.name} "
            "has none. Ingest a file with an ALIGNMENT column, or .msa files."
        )
    return AlignmentScores.of(scores)


def _unusable(rows: Texts, segments: Texts) -> int:
    given = np.flatnonzero(rows.astype(bool)).tolist()
    return sum(not columns_of(rows[row], segments[row]) for row in given)
