"""The family of each language, as far as the search for loans needs it."""

import logging

import numpy as np

from cogsuite.arrays import Flags, Ints, connected, numbered, pairs_within
from cogsuite.errors import listed
from cogsuite.kinship.groups import kin_groups
from cogsuite.kinship.likeness import find_likeness
from cogsuite.scoring.scoring import Scoring
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

_ADVICE = "Give the wordlist a FAMILY column if that is wrong."
_PERMUTATIONS = 2_000
# In contact with Spanish or Aymara, at most so many words are like the donor's, and their mean edit
# similarity is at least so high. Relatives in three families nearly all pass one of these bounds.
_MOST_BORROWED, _FAINTEST_LOANS = 1 / 3, 0.55


def families_of(wordlist: Wordlist, donors: Flags, scoring: Scoring) -> Ints:
    """Number the languages by the families that their source gives.

    Sounds alone cannot tell heavy borrowing from kinship, so any guess is told to the user.
    """
    names = {name: wordlist.metadata.language(name).family for name in wordlist.languages}
    if any(names.values()):
        names |= _likeliest(wordlist, names)
        return numbered(family or place for place, family in enumerate(names.values()))[1]
    missing = f"No language of {wordlist.name} has a family"
    groups = kin_groups(wordlist)
    if donors.any():
        first, second = pairs_within(wordlist.meaning)
        alike = scoring.prepare(wordlist).pairs(first, second) > 0.5
        first, second = first[alike], second[alike]
        relatives = _relatives(wordlist, donors, first, second) & np.isin(groups, groups[donors])
        named = listed(np.array(wordlist.languages)[relatives & ~donors]) or "none"
        log.warning(f"{missing}. By their likeness, the donor's relatives are {named}. {_ADVICE}")
        return np.where(relatives | donors, 0, 1 + _close_kin(wordlist, first, second))
    taken = f"{groups.max() + 1:,} families" if groups.any() else "one family"
    log.warning(
        f"{missing}. By their likeness, which may itself be borrowed, they are taken for {taken}. "
        f"{_ADVICE}"
    )
    return groups


def _relatives(wordlist: Wordlist, donors: Flags, first: Ints, second: Ints) -> Flags:
    """The languages whose words are like a donor's too often, or too faintly, to be loans.

    `first` and `second` are the pairs of words that are alike.
    """
    lent = donors[wordlist.language]
    first, second = (side[lent[first] != lent[second]] for side in (first, second))
    word, size = np.where(lent[first], second, first), len(donors)
    likeness = Scoring.of(measure="nedit").prepare(wordlist).pairs(first, second)
    offered = np.flatnonzero(np.isin(wordlist.meaning, wordlist.meaning[lent]))
    compared, matched, pairs = (
        np.bincount(wordlist.language[rows], minlength=size)
        for rows in (offered, np.unique(word), word)
    )
    faint = np.bincount(wordlist.language[word], likeness, size) < _FAINTEST_LOANS * pairs
    relatives: Flags = faint | (matched > _MOST_BORROWED * compared)
    return relatives


def _close_kin(wordlist: Wordlist, first: Ints, second: Ints) -> Ints:
    """Number the groups that share too many words to have borrowed them all from a donor.

    An inherited word must not pass for a loan that several families have taken.
    """
    present, language = (wordlist.coverage > 0).astype(np.float32), wordlist.language
    alike = np.zeros((len(present), len(present)))
    np.add.at(alike, (language[first], language[second]), 1)
    close = alike + alike.T > _MOST_BORROWED * (present @ present.T)
    return connected(len(present), *np.nonzero(close))


def _likeliest(wordlist: Wordlist, names: dict[str, str | None]) -> dict[str, str | None]:
    """Put each language that has no family in the one that it is most plainly like, if any."""
    if not (lacking := [name for name, family in names.items() if not family]):
        return {}
    families = list(dict.fromkeys(filter(None, names.values())))
    groups = {f"family {f}": [name for name in names if names[name] == f] for f in families}
    pairs = [(f"language {name}", group) for name in lacking for group in groups]
    groups |= {f"language {name}": [name] for name in lacking}
    found = find_likeness(wordlist, groups, _PERMUTATIONS, pairs=pairs)
    chosen: dict[str, str | None] = dict.fromkeys(lacking)
    for each in sorted(found, key=lambda each: each.effect):
        if each.shown:
            chosen[groups[each.first][0]] = names[groups[each.second][0]]
    guesses = listed(f"{name} ({family or 'by itself'})" for name, family in chosen.items())
    log.warning(f"Some languages have no family, and are placed by likeness: {guesses}. {_ADVICE}")
    return chosen
