"""The alignments of an analysis: the user's rows, else the source's, else the aligner's."""

import itertools
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from cogsuite.arrays import Ints, Texts, groups_of, texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.cognates.given_alignments import GivenRow, align_around
from cogsuite.cognates.sets import SetSource, unchanged_sets
from cogsuite.edits.edit import WHOLE
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.phones import BOUNDARY, BOUNDARY_MARKS
from cogsuite.wordlist import spans
from cogsuite.wordlist.coding import UNCODED, label_numbers
from cogsuite.wordlist.morphemes import by_morpheme, morphemes_of, split_morphemes

if TYPE_CHECKING:
    from cogsuite.edits.analysis import Analysis

_BREAKS = BOUNDARY_MARKS - {GAP}


def of_words(analysis: "Analysis") -> SetAlignments:
    """Align the whole words in their sets, around the rows that the user or the source gave."""
    words = analysis.wordlist
    given = {row: GivenRow(text, words.cognate_set[row]) for row, text in _source_rows(analysis)}
    given |= {row: own for (row, place), own in _users_rows(analysis).items() if place == WHOLE}
    return align_around(words, analysis.sets.set_numbers, given)


def of_morphemes(analysis: "Analysis") -> tuple[SetAlignments, Ints]:
    """Align the morphemes in their sets. Also returns the row of each morpheme's word."""
    words = analysis.wordlist
    morphemes, owner = morphemes_of(words)
    starts, counts = np.searchsorted(owner, np.arange(len(words))), np.bincount(owner)
    labels = by_morpheme(analysis.sets.morpheme_sets, counts)
    coded = by_morpheme(words.morpheme_sets, counts)
    given: dict[int, GivenRow] = {}
    for row, text in _source_rows(analysis):
        if len(pieces := split_row(text)) == counts[row]:
            places = enumerate(pieces, starts[row])
            given |= {n: GivenRow(piece, coded[n]) for n, piece in places if coded[n]}
    for (row, place), own in _users_rows(analysis).items():
        if 0 <= place < counts[row]:
            given[starts[row] + place] = own
    return align_around(morphemes, label_numbers(labels), given), owner


def joined_rows(analysis: "Analysis") -> Texts:
    """Return each word's aligned row, joined from those of its morphemes if they have sets."""
    partial = analysis.sets.morpheme_sets.astype(bool)
    if not partial.any():
        return analysis.alignments.rows()
    aligned, owner = analysis.morpheme_alignments
    pieces = np.where(aligned.aligned, aligned.rows(), aligned.wordlist.segments)
    joined = texts(f" {BOUNDARY} ".join(pieces[rows]) for rows in groups_of(owner))
    return joined if partial.all() else np.where(partial, joined, analysis.alignments.rows())


def for_export(analysis: "Analysis") -> Texts:
    """Return the rows to export. A set that is as the source had it keeps the source's rows."""
    sets, words = analysis.sets, analysis.wordlist
    if sets.source != SetSource.EXPERT:
        return analysis.rows
    numbers, given, made = sets.set_numbers, words.alignment.astype(bool), analysis.decisions
    edited = made.reshaped | {word for word, _ in (*made.placed, *made.aligned)}
    touched = unchanged_sets(numbers, label_numbers(words.cognate_set)) != numbers
    touched |= [word in edited for word in words.id.tolist()]
    kept = given | np.isin(numbers, numbers[given & (numbers != UNCODED)])
    kept &= ~analysis.around(touched)
    return words.alignment if kept.all() else np.where(kept, words.alignment, analysis.rows)


def of_stems(aligned: SetAlignments) -> SetAlignments:
    """Take affixes and borrowed morphemes out. A word with nothing else is left unaligned."""
    words = aligned.wordlist
    marked = np.flatnonzero(words.morpheme_roles.astype(bool)).tolist()
    if not marked:
        return aligned
    offsets, segments = words.tokens.offsets, words.segments.copy()
    kept, bare = np.ones(offsets[-1], bool), np.zeros(len(words), bool)
    for row in marked:
        own = segments[row].split(" ")
        stem = _stem(own, words.morpheme_roles[row].split())
        if any(stem):
            kept[offsets[row] : offsets[row + 1]] = stem
            segments[row] = " ".join(itertools.compress(own, stem))
        bare[row] = not any(stem)
    stems = replace(words, segments=segments)
    return SetAlignments(stems, aligned.sets, aligned.columns[kept]).without(bare)


def split_row(row: str) -> list[str]:
    """The morphemes' rows in a row of an alignment. Unlike in segments, `-` is a gap here."""
    runs = itertools.groupby(row.split(), _BREAKS.__contains__)
    return [" ".join(run) for boundary, run in runs if not boundary]


def _stem(segments: list[str], roles: list[str]) -> list[bool]:
    """Which segments are in roots, or are boundaries between two roots."""
    roots = [role == spans.ROOT for role in roles]
    roots += [True] * (len(split_morphemes(" ".join(segments))) - len(roots))
    stem, place = [], 0
    for boundary, run in itertools.groupby(segments, BOUNDARY_MARKS.__contains__):
        inside = any(roots[:place]) and any(roots[place : place + 1]) if boundary else roots[place]
        stem += [inside] * len(list(run))
        place += not boundary
    return stem


def _source_rows(analysis: "Analysis") -> list[tuple[int, str]]:
    rows = analysis.wordlist.alignment.tolist() if analysis.sets.source == SetSource.EXPERT else []
    return [(row, text) for row, text in enumerate(rows) if text]


def _users_rows(analysis: "Analysis") -> dict[tuple[int, int], GivenRow]:
    return {
        (analysis.wordlist.places[word], place): GivenRow(text, edit.number, edit.number)
        for (word, place), (text, edit) in analysis.decisions.aligned.items()
        if word in analysis.wordlist.places
    }
