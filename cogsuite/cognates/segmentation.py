"""Find the morpheme boundaries that a wordlist leaves unmarked."""

import logging
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Flags, Texts
from cogsuite.errors import counted, require_type
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.sounds.phones import BOUNDARY, BOUNDARY_MARKS
from cogsuite.wordlist.columns import MAX_SEGMENTS
from cogsuite.wordlist.morphemes import joined, morpheme_counts
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

DEFAULT_SEGMENTER = "recurrence"

# Where the user has marked this share of the words that the segmenter would cut, the other words
# were left whole on purpose. A language's share is shrunk to the list's, as if by a few words.
_FULLY_MARKED, _PRIOR_WORDS = 2 / 3, 5
# In a list that is so marked as a whole, this share is enough. The segmenter makes mistakes too.
_IN_A_MARKED_LIST = 1 / 3


def usual_segmenter(partial: bool | None) -> str:
    """Unless morphemes were asked for, only tones are read, which takes no time."""
    return DEFAULT_SEGMENTER if partial else "tones"


def find_morphemes(
    wordlist: Wordlist, segmenter: Method | str = DEFAULT_SEGMENTER, whole: Flags | None = None
) -> Texts:
    """Each word's segments, with `+` at every boundary that is marked or found.

    The user's analysis wins. A word stays as it is if it has a boundary or a role, if it is
    flagged in `whole`, or if its language's boundaries are already marked throughout.

    >>> find_morphemes(Wordlist.of([Word("Beijing", "moon", "yɛ⁵¹ljɑŋ¹")], "ipa"))[0]
    'y ɛ ⁵¹ + l j ɑ ŋ ¹'
    """
    require_type(wordlist, Wordlist)
    method, words = find("segmenter", segmenter), wordlist.uncoded()
    if not (cuts := _cuts(words, method)).any():
        return words.segments
    offsets, marked = words.tokens.offsets, morpheme_counts(words) > 1
    added = np.add.reduceat(cuts, offsets[:-1], dtype=int)
    wanted = (added > 0) & (np.diff(offsets) + added <= MAX_SEGMENTS)
    wanted &= ~marked & ~words.morpheme_roles.astype(bool) & (True if whole is None else ~whole)
    if wanted.any() and marked.any():
        complete = _fully_marked(words, marked, method)
        if left := len(set(words.language[wanted & complete].tolist())):
            log.info(f"Added no boundaries in {counted(left, 'language')} marked throughout.")
        wanted &= ~complete
    segments = words.segments.copy()
    for row in np.flatnonzero(wanted).tolist():
        own = zip(segments[row].split(" "), cuts[offsets[row] : offsets[row + 1]], strict=True)
        segments[row] = " ".join(f"{BOUNDARY} {each}" if cut else each for each, cut in own)
    return segments


def _cuts(words: Wordlist, segmenter: Method) -> Flags:
    """Which of the words' tokens begin a morpheme, other than the first of a word."""
    inventory, codes, offsets = words.tokens
    cuts = segmenter.expect_numbers(segmenter(words), codes.shape) > 0.5
    mark = np.isin(inventory, list(BOUNDARY_MARKS))[codes]
    cuts[offsets[:-1]] = False
    return cuts & ~mark & ~np.roll(mark, 1)


def _fully_marked(words: Wordlist, marked: Flags, segmenter: Method) -> Flags:
    """Which words are of a language in which the user has marked nearly every boundary."""
    blind = replace(joined(words), morpheme_roles=np.full(len(words), None, object))
    cut = np.logical_or.reduceat(_cuts(blind, segmenter), blind.tokens.offsets[:-1])
    agreed, tried = np.bincount(words.language, cut & marked), np.bincount(words.language, cut)
    begun = np.bincount(words.language, marked) > 0
    overall = agreed.sum() / (tried[begun].sum() + _PRIOR_WORDS)
    shares = (agreed + _PRIOR_WORDS * overall) / (tried + _PRIOR_WORDS)
    whole_list = agreed.sum() / (tried.sum() + _PRIOR_WORDS)
    needed = np.interp(whole_list, (0, _FULLY_MARKED), (_FULLY_MARKED, _IN_A_MARKED_LIST))
    complete: Flags = (shares >= needed)[words.language]
    return complete
