"""Follow a word's morphemes when its boundaries or its sounds change."""

import itertools
from difflib import SequenceMatcher

from cogsuite.sounds.phones import BOUNDARY
from cogsuite.wordlist.fields import MORPHEME_ROLES
from cogsuite.wordlist.morphemes import split_morphemes

# Among the sets of a word's morphemes, this label stands for one that is in none.
NO_SET = "0"
ROOT, AFFIX, LOAN = MORPHEME_ROLES


def aligned_cells(row: str) -> list[str]:
    """Return the cells of an aligned row, less EDICTOR's brackets round columns to be ignored."""
    return [cell for cell in row.split() if cell not in ("(", ")")]


def without_boundaries(segments: str) -> str:
    return " ".join(split_morphemes(segments))


def has_boundaries(segments: str) -> bool:
    return len(split_morphemes(segments)) > 1


def with_boundaries_of(old: str, new: str) -> str:
    """Return the segments `new`, with boundaries where the like segments `old` have them.

    >>> with_boundaries_of("m a n + o", "m a i n a")
    'm a i n + a'
    """
    former, sounds = without_boundaries(old).split(), without_boundaries(new).split()
    places: list[int] = []
    for _, a, end, b, stop in SequenceMatcher(None, former, sounds).get_opcodes():
        places += [max(min(b + n, stop - 1), b) for n in range(end - a)]
    ends = itertools.accumulate(part.count(" ") + 1 for part in split_morphemes(old)[:-1])
    starts = {places[end] for end in ends} - {0}
    return " ".join(f"{BOUNDARY} {own}" if n in starts else own for n, own in enumerate(sounds))


def morpheme_now(place: int, then: str, now: str) -> int:
    """The place in the segments `now` of the morpheme that had a place in the segments `then`."""
    if then == now:
        return place
    overlaps = _overlaps(then, now)[place]
    return overlaps.index(max(overlaps))


def carried_over(items: str | None, then: str, now: str, filler: str) -> str | None:
    """Move a word's sets or roles, one for each morpheme, from the segments `then` to `now`.

    Each goes to the morpheme that overlaps its own most, and any morpheme left gets the `filler`.

    >>> carried_over("7 8", "m a t a + h a r i", "m a + t a + h a r i", "0")
    '7 0 8'
    """
    if not items or then == now:
        return items
    old, overlaps = items.split(), _overlaps(then, now)
    new, used = [filler] * len(overlaps[0]), set()
    ranked = sorted(
        (-overlap, a, b) for a, row in enumerate(overlaps) for b, overlap in enumerate(row)
    )
    for overlap, a, b in ranked:
        if overlap < 0 and a < len(old) and a not in used and new[b] == filler:
            new[b] = old[a]
            used.add(a)
    return " ".join(new)


def role_at(roles: str | None, place: int) -> str:
    """Return the role of one of a word's morphemes. One that has none written is a root."""
    return (*(roles or "").split()[place:], ROOT)[0]


def has_loan(roles: str | None) -> bool:
    """Whether any of a word's morphemes is marked as borrowed."""
    return LOAN in (roles or "").split()


def with_item(items: str | None, segments: str, place: int, item: str, filler: str) -> str:
    """A word's sets or roles, with another for one morpheme."""
    own = (items or "").split()
    own += [filler] * (len(split_morphemes(segments)) - len(own))
    own[place] = item
    return " ".join(own)


def _overlaps(then: str, now: str) -> list[list[float]]:
    """The share of the word that each old morpheme has in common with each new one."""
    old, new = _spans(then), _spans(now)
    if len(old) == len(new):
        return [[float(a == b) for b in range(len(new))] for a in range(len(old))]
    return [[round(min(a[1], b[1]) - max(a[0], b[0]), 9) for b in new] for a in old]


def _spans(segments: str) -> list[tuple[float, float]]:
    ends = list(itertools.accumulate(part.count(" ") + 1 for part in split_morphemes(segments)))
    return list(itertools.pairwise(end / ends[-1] for end in [0, *ends]))
