"""Expert coding that is incomplete, or at odds with the words."""

from collections.abc import Collection, Iterator

import numpy as np

from cogsuite.arrays import among
from cogsuite.checks.findings import Finding, Kind, about_words
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.morphemes import split_morphemes
from cogsuite.wordlist.words import Wordlist


def faulty_coding(words: Wordlist, placed: Collection[str]) -> Iterator[Finding]:
    """Find uncoded words, and morpheme sets or alignments that do not fit their words."""
    coding = Coding(words)
    if not coding.coded.any():
        return
    usable = SetAlignments.parse(words, coding.sets, words.alignment).aligned
    miscounted = [
        bool(labels) and len(labels.split()) != len(split_morphemes(segments))
        for labels, segments in zip(words.morpheme_sets, words.segments, strict=True)
    ]
    faults = {
        ("uncoded", "in no cognate set, so not used in learning or evaluation"): (
            ~coding.coded & ~words.loan & ~words.doubt & ~among(words.id, set(placed))
        ),
        ("morphemes", "the partial cognate sets and the morphemes differ in number"): miscounted,
        ("alignments", "the set's alignment lacks a word, or does not fit its segments"): (
            words.alignment.astype(bool) & coding.coded & ~usable
        ),
    }
    for (subject, detail), flags in faults.items():
        if len(rows := np.flatnonzero(flags)):
            yield about_words(Kind.CODING, subject, detail, words, rows)
