"""The regular correspondences of two languages, or of a group."""

from collections.abc import Sequence

import numpy as np

from cogsuite.arrays import Flags
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.correspondence import Correspondence, Position
from cogsuite.correspondences.inventory import Inventory
from cogsuite.correspondences.pairs import PairTable
from cogsuite.correspondences.patterns import patterns
from cogsuite.correspondences.suspects import Suspect, suspects
from cogsuite.errors import CogError, require_type
from cogsuite.wordlist.words import Wordlist


def find_correspondences(
    aligned: SetAlignments,
    languages: Sequence[str],
    alphabet: str = "segments",
    position: Position | None = None,
    sound: str | None = None,
) -> list[Correspondence]:
    """Find the regular sound correspondences among `languages`, the strongest first.

    A correspondence is regular if it occurs twice or more, and more often than the sounds'
    frequencies predict. Its position is that of the sound in its own word, in the first of the
    languages that has a sound there, or that has the given `sound`.

    >>> found = find_correspondences(aligned, ["Italian", "English"], position="initial")
    >>> ("p", "f") in [each.sounds for each in found]
    True
    """
    require_type(aligned, SetAlignments)
    _require_several(languages)
    wordlist = aligned.wordlist
    places, inventory = (
        list(map(wordlist.language_place, languages)),
        Inventory.of(wordlist, alphabet),
    )
    if len(places) != 2:
        return patterns(aligned, places, inventory, position, sound)
    compared = compared_among(wordlist, languages)
    return PairTable.count(aligned, compared, inventory, position, sound).between(*places)


def find_suspects(
    aligned: SetAlignments, languages: Sequence[str], alphabet: str = "segments"
) -> list[Suspect]:
    """Find the words that look alike but break the correspondences of two of the `languages`.

    Such words may be loans or errors. Each `Suspect` has the rows of two words, the sounds that
    they have, and the sounds that would be regular.

    >>> find_suspects(aligned, ["English", "German"])
    """
    require_type(aligned, SetAlignments)
    _require_several(languages)
    compared = compared_among(aligned.wordlist, languages)
    table = PairTable.count(aligned, compared, Inventory.of(aligned.wordlist, alphabet))
    return suspects(table, compared)


def compared_among(wordlist: Wordlist, languages: Sequence[str]) -> Flags:
    """Each of the languages with each later one, as `PairTable` takes them."""
    places = list(map(wordlist.language_place, languages))
    compared = np.zeros((len(wordlist.languages),) * 2, bool)
    compared[np.ix_(places, places)] = ~np.tri(len(places), dtype=bool)
    return compared


def _require_several(languages: Sequence[str]) -> None:
    if isinstance(languages, str) or len(languages) < 2:
        raise CogError(f"comparing needs a list of two languages or more, not {languages!r}.")
