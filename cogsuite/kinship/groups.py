"""The groups of languages between which no kinship is shown.

Nearly every wordlist is one family, and a count of like consonants settles that in an instant.
Only what it leaves apart is put to the permutation test.
"""

import itertools
import logging
from collections import Counter

import numpy as np

from cogsuite.arrays import Flags, Ints, connected, groups_of, numbered, pairs_within
from cogsuite.errors import listed, require_type
from cogsuite.kinship.likeness import Likeness, find_likeness
from cogsuite.sounds.alphabets import Alphabet
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.vocabulary import motivated
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

# The adjusted p-values that show kinship. Two whole groups are compared with so much power that the
# sounds which meanings favour everywhere begin to tell. A lone language or a short list gets the
# benefit of the doubt.
_STRICT, _LENIENT = 0.01, 0.05
# To fail the test says nothing on fewer meanings, or on not so many more for a lone language.
_LEAST_MEANINGS, _MORE_FOR_A_LANGUAGE = 30, 20
# The count of consonants links two unrelated languages in fewer than one wordlist in so many.
_ODDS_AGAINST_A_FALSE_LINK = 100
_LEAST_SHARED_SETS = 5
_PERMUTATIONS, _REPRESENTATIVES = 2_000, 12
# A first glance, through a few lists, draws most branches of a family to its largest group.
_GLANCE_PERMUTATIONS, _GLANCE_REPRESENTATIVES, _AT_A_GLANCE = 500, 4, 0.005
# Where there would be more comparisons, each group is compared only with the largest ones.
_MOST_COMPARISONS = 600
_NO_WORD = -1


def kin_groups(wordlist: Wordlist, sets: Ints | None = None) -> Ints:
    """Number each language by its group, from 0 for the largest. Most lists are one group.

    Languages are together if they are said to be of one family, or if a chain of more than chance
    likeness links them. A list that is too short to show anything stays with its likeliest kin.
    No coding is read. Any `sets` number the words that are known to be cognate, and groups that
    share several of those are together too.

    >>> kin_groups(words.select(["English", "Dutch", "Polish"])).tolist()
    [0, 0, 0]
    """
    require_type(wordlist, Wordlist)
    families = [wordlist.metadata.language(name).family for name in wordlist.languages]
    undeclared = not any(families) and len(wordlist.meanings) < _meanings_needed(wordlist)
    if undeclared or (all(families) and len(set(families)) == 1):
        return np.zeros(len(families), np.int64)
    groups = _plainly_linked(wordlist, families)
    if sets is not None and groups.any():
        groups = _joined(groups, _sharing(groups[wordlist.language], sets))
    # If the longer lists make one group, then the scraps belong to it and need no test.
    scraps = _scraps(wordlist, groups, families)
    if scraps.any() and not _by_tests(wordlist, _by_size(groups * ~scraps), families).any():
        return np.zeros(len(families), np.int64)
    return _by_tests(wordlist, groups, families)


def _scraps(wordlist: Wordlist, groups: Ints, families: list[str | None]) -> Flags:
    """The languages of no declared family whose groups are too short ever to be parted."""
    scraps, needed = np.zeros(len(groups), bool), _meanings_needed(wordlist)
    for own in groups_of(groups)[1:]:
        meanings = wordlist.coverage[own].any(axis=0).sum() - _MORE_FOR_A_LANGUAGE * (len(own) == 1)
        scraps[own] = meanings < needed and not any(families[place] for place in own)
    return scraps


def _by_tests(wordlist: Wordlist, groups: Ints, families: list[str | None]) -> Ints:
    """Join the groups that the permutation test links, or cannot tell apart."""
    if groups.any():
        found = _tested(wordlist, groups, glance=True)
        groups = _joined(groups, [_ends(each) for each in found if each.adjusted_p < _AT_A_GLANCE])
    needed = _meanings_needed(wordlist)
    while groups.any():
        found = _tested(wordlist, groups)
        shown = [_ends(each) for each in found if _shows_kinship(each, groups, needed)]
        if not (links := shown or _untestable(wordlist, groups, families, found)):
            break
        groups = _joined(groups, links)
    return groups


def unrelated_groups(wordlist: Wordlist, sets: Ints | None, consequence: str) -> Ints | None:
    """Return `kin_groups` if there are several, and tell the user of them and the `consequence`."""
    if not (groups := kin_groups(wordlist, sets)).any():
        return None
    log.warning(f"{describe_groups(wordlist.languages, groups)} {consequence}")
    return groups


def describe_groups(languages: tuple[str, ...], groups: Ints) -> str:
    """A sentence that names the groups, for a note to the user."""
    names = [f"({listed((languages[n] for n in own), most=3)})" for own in groups_of(groups)]
    both = listed(names) if len(names) > 2 else " and ".join(names)
    return f"No kinship is shown between these {len(names):,} groups: {both}."


def _meanings_needed(wordlist: Wordlist) -> float:
    """How many meanings it takes before a failed test says anything.

    The more languages there are, the stronger a link must be to stand out among all the possible
    ones. Its strength grows with the meanings, and the strength needed with the logarithm.
    """
    odds = np.log(_ODDS_AGAINST_A_FALSE_LINK * np.array([len(wordlist.languages), 2]))
    return float(_LEAST_MEANINGS * odds[0] / odds[1])


def _plainly_linked(wordlist: Wordlist, families: list[str | None]) -> Ints:
    """Link languages in which far more words begin alike than chance allows."""
    keys, size = _beginnings(wordlist), len(families)
    known = keys != _NO_WORD
    shares = np.array([np.bincount(own + 1, minlength=keys.max() + 2)[1:] for own in keys], "f4")
    shares /= shares.sum(axis=1, keepdims=True)
    family = numbered(name or place for place, name in enumerate(families))[1]
    needed = np.log(_ODDS_AGAINST_A_FALSE_LINK * size**2 / 2)
    groups, rest, waiting = np.zeros(size, np.int64), np.arange(size), list[int]()
    while len(rest):
        if not waiting:
            waiting, groups[rest[0]], rest = [rest[0]], rest[0], rest[1:]
        own = waiting.pop()
        alike = ((keys[rest] == keys[own]) & known[own]).sum(axis=1)
        expected = (known[rest] & known[own]).sum(axis=1) * (shares[rest] * shares[own]).sum(1)
        ratio = np.maximum(alike / (expected + 1e-9), 1)
        # Chernoff's bound on the tail of a Poisson count, as a negative logarithm.
        surprise = expected * (ratio * np.log(ratio) - ratio + 1)
        linked = (surprise > needed) | (family[rest] == family[own])
        groups[rest[linked]] = groups[own]
        waiting += rest[linked].tolist()
        rest = rest[~linked]
    return _by_size(groups)


def _beginnings(wordlist: Wordlist) -> Ints:
    """Languages by meanings: the classes of a word's first two consonants (Turchin et al. 2010)."""
    words = Alphabet.named("dolgopolsky").encode(wordlist)
    size, starts = len(words.alphabet) + 1, words.offsets[:-1]
    counts = ~np.isin(words.alphabet.symbols, ["V", "1"])[words.codes]
    counts[starts] = True
    places = np.append(np.flatnonzero(counts), len(counts))
    second = places[np.searchsorted(places, starts) + 1]
    codes = np.where(second < words.offsets[1:], words.codes_and_gap[second], size - 1)
    keys = np.full(wordlist.coverage.shape, _NO_WORD, np.int32)
    numbers = np.unique(words.codes[starts] * size + codes, return_inverse=True)[1]
    np.maximum.at(keys, (wordlist.language, wordlist.meaning), numbers.astype(np.int32))
    return keys


def _sharing(group: Ints, sets: Ints) -> list[tuple[int, int]]:
    """The groups that have several sets in common, given each word's group and set."""
    members = np.unique(np.column_stack([sets, group])[sets != UNCODED], axis=0)
    first, second = (members[side, 1].tolist() for side in pairs_within(members[:, 0]))
    counts = Counter(zip(first, second, strict=True))
    return [link for link, count in counts.items() if count >= _LEAST_SHARED_SETS]


def _tested(wordlist: Wordlist, groups: Ints, glance: bool = False) -> list[Likeness]:
    """Compare the groups, which go by their numbers, through their fullest lists."""
    fullness = dict(zip(wordlist.languages, (wordlist.coverage > 0).sum(axis=1), strict=True))
    chosen = {}
    for number, own in enumerate(groups_of(groups)):
        names = sorted((wordlist.languages[n] for n in own), key=lambda n: (-fullness[n], n))
        chosen[str(number)] = names[: _GLANCE_REPRESENTATIVES if glance else _REPRESENTATIVES]
    most = max(0 if glance else _MOST_COMPARISONS, len(chosen) - 1)
    pairs = list(itertools.islice(itertools.combinations(chosen, 2), most))
    words = wordlist.select(list(itertools.chain(*chosen.values())))
    return find_likeness(
        words, chosen, _GLANCE_PERMUTATIONS if glance else _PERMUTATIONS, pairs=pairs
    )


def _ends(found: Likeness) -> tuple[int, int]:
    return int(found.first), int(found.second)


def _is_lone(found: Likeness, groups: Ints) -> bool:
    return any((groups == end).sum() == 1 for end in _ends(found))


def _shows_kinship(found: Likeness, groups: Ints, needed: float) -> bool:
    weak = _is_lone(found, groups) or found.meanings < 2 * needed
    return found.adjusted_p < (_LENIENT if weak else _STRICT)


def _untestable(
    wordlist: Wordlist, groups: Ints, families: list[str | None], found: list[Likeness]
) -> list[tuple[int, int]]:
    """Link a group whose list is too short to show anything to the likeliest fuller one.

    It gets one link only, so that a scrap of a list cannot join two families. A long list gets
    none, however few of its meanings the others have.
    """
    members, coverage = groups_of(groups), wordlist.coverage[:, ~motivated(wordlist)]
    fullness = [int(coverage[own].any(axis=0).sum()) for own in members]
    declared = [any(families[place] for place in own) for own in members]
    links, tested, needed = dict[int, int](), set[int](), _meanings_needed(wordlist)
    for each in sorted(found, key=lambda each: -each.effect):
        fuller, other = sorted(_ends(each), key=lambda n: -fullness[n])
        if fullness[other] >= needed + _MORE_FOR_A_LANGUAGE * _is_lone(each, groups):
            tested.add(other)
        elif not (declared[fuller] and declared[other]):
            links.setdefault(other, fuller)
    return [(other, fuller) for other, fuller in links.items() if other not in tested]


def _joined(groups: Ints, links: list[tuple[int, int]]) -> Ints:
    first, second = np.array(links, np.int64).reshape(-1, 2).T
    return _by_size(connected(int(groups.max()) + 1, first, second)[groups])


def _by_size(groups: Ints) -> Ints:
    _, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[places]
