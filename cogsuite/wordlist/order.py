"""An order for words that depends on their sounds alone.

Samples and ties follow some order. With this one, sorting a file's rows or renaming its languages
changes no result.
"""

import zlib
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Ints
from cogsuite.wordlist.words import Wordlist


def in_content_order(wordlist: Wordlist) -> tuple[Wordlist, Ints]:
    """Sort the words by their sounds alone. Returns them, and the row that each had before."""
    own = np.array([zlib.crc32(segments.encode()) for segments in wordlist.segments])
    languages, language = _renumbered(wordlist.languages, wordlist.language, own)
    meanings, meaning = _renumbered(wordlist.meanings, wordlist.meaning, own)
    rows = np.lexsort((own, language, meaning))
    renumbered = replace(
        wordlist, languages=languages, language=language, meanings=meanings, meaning=meaning
    )
    return renumbered.take(rows), rows


def _renumbered(names: tuple[str, ...], places: Ints, hashes: Ints) -> tuple[tuple[str, ...], Ints]:
    order = np.lexsort((np.array(names), np.bincount(places, hashes, len(names))))
    return tuple(names[place] for place in order), np.argsort(order)[places]
