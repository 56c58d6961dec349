"""Take a reduplicated root once, so that Polynesian `matamata` is compared as `mata`."""

from dataclasses import replace

import numpy as np

from cogsuite.plugin import Wordlist, offsets_of, sounds_of

# The lengths of the roots, in segments. Two that repeat are often a root themselves, as in `tata`.
_ROOT_LENGTHS = range(3, 9)


def without_reduplication(wordlist: Wordlist) -> Wordlist:
    """Drop each word's first run of sounds that repeats the run before, with any boundary between.

    The copy would otherwise face only gaps, and count against a plain cognate.
    """
    inventory, codes, offsets = wordlist.tokens
    spoken = np.array([sounds_of(s, wordlist.notation)[0].kind != "boundary" for s in inventory])
    places = np.flatnonzero(spoken[codes])
    sounds, word = codes[places], np.repeat(np.arange(len(wordlist)), np.diff(offsets))[places]
    copies: dict[int, slice] = {}
    for size in _ROOT_LENGTHS:
        repeats = offsets_of((sounds[size:] == sounds[:-size]) & (word[size:] == word[:-size]))
        for start in np.flatnonzero(repeats[size:] - repeats[:-size] == size).tolist():
            ends = places[[start + size - 1, start + 2 * size - 1]] + 1 - offsets[word[start]]
            copies.setdefault(word[start], slice(*ends))
    if not copies:
        return wordlist
    segments = wordlist.segments.copy()
    for row, copy in copies.items():
        own = segments[row].split(" ")
        segments[row] = " ".join(own[: copy.start] + own[copy.stop :])
    return replace(wordlist, segments=segments)
