"""Words cut at their morpheme boundaries."""

import itertools
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Ints, Texts, offsets_of, texts
from cogsuite.sounds.phones import BOUNDARY, BOUNDARY_MARKS
from cogsuite.wordlist.words import Wordlist


def split_morphemes(segments: str) -> list[str]:
    """Cut a word's segments at its boundaries. A word has at least one morpheme."""
    runs = itertools.groupby(segments.split(" "), BOUNDARY_MARKS.__contains__)
    return [" ".join(run) for boundary, run in runs if not boundary] or [segments]


def morphemes_of(wordlist: Wordlist) -> tuple[Wordlist, Ints]:
    """Return a wordlist with every morpheme as a word, and the row that each came from."""
    parts = [split_morphemes(segments) for segments in wordlist.segments]
    owner = np.repeat(np.arange(len(parts)), [len(each) for each in parts])
    segments = texts(itertools.chain(*parts))
    morphemes = replace(
        wordlist.uncoded().take(owner),
        id=texts(map(str, range(1, len(owner) + 1))),
        form=texts(each.replace(" ", "") for each in segments),
        segments=segments,
        morpheme_roles=np.full(len(owner), None, object),
    )
    return morphemes, owner


def morpheme_counts(wordlist: Wordlist) -> Ints:
    """Count the morphemes of each word."""
    inventory, codes, offsets = wordlist.tokens
    sound = ~np.isin(inventory, list(BOUNDARY_MARKS))[codes]
    follows = np.roll(sound, 1)
    follows[offsets[:-1]] = False
    counts: Ints = np.maximum(np.add.reduceat(sound & ~follows, offsets[:-1], dtype=int), 1)
    return counts


def by_morpheme(items: Texts, counts: Ints) -> Texts:
    """Spread each word's sets or roles over its morphemes.

    A morpheme gets None if its item is 0, or if its word has not just one item for each.
    """
    split = ((own or "").split() for own in items)
    fitted = (own if len(own) == n else "0" * n for own, n in zip(split, counts, strict=True))
    return texts(None if item == "0" else item for own in fitted for item in own)


def by_word(items: Texts, owner: Ints) -> Texts:
    """Gather the items of each word's morphemes, with spaces between them."""
    flat, bounds = items.tolist(), offsets_of(np.bincount(owner)).tolist()
    return texts(" ".join(flat[start:end]) for start, end in itertools.pairwise(bounds))


def joined(wordlist: Wordlist) -> Wordlist:
    """The same words without their boundaries."""
    return replace(
        wordlist, segments=texts(" ".join(split_morphemes(s)) for s in wordlist.segments)
    )


def without_affixes(wordlist: Wordlist) -> Wordlist:
    """The words less the morphemes that the user calls affixes, unless nothing would be left."""
    if not len(rows := np.flatnonzero(wordlist.morpheme_roles.astype(bool))):
        return wordlist
    segments, roles = wordlist.segments.copy(), wordlist.morpheme_roles.copy()
    for row in rows.tolist():
        parts, own = split_morphemes(segments[row]), roles[row].split()
        if len(parts) == len(own) and (kept := [k for k in range(len(own)) if own[k] != "affix"]):
            segments[row] = f" {BOUNDARY} ".join(parts[k] for k in kept)
            roles[row] = " ".join(own[k] for k in kept)
    return replace(wordlist, segments=segments, morpheme_roles=roles)
