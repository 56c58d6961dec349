"""What decides between rival correspondences, such as k : k and k : tʃ."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Ints, ranges
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.correspondence import Correspondence
from cogsuite.correspondences.inventory import NOTHING, Inventory
from cogsuite.correspondences.witnesses import NO_WORD
from cogsuite.errors import require_type
from cogsuite.laws.environments import Environments, cost_scale, entropy, surroundings
from cogsuite.laws.law import Environment
from cogsuite.laws.stages import EDGE_CODE, Sites, Sounds, Stage

# An environment must hold for this many sites of a correspondence, and for this share of them.
_LEAST_SITES, _LEAST_SHARE = 3, 0.6
# Of the sites in the environment, this share must be the correspondence's own.
_LEAST_PURITY = 0.7
# It must remove this share of the doubt about which correspondence a site has.
_LEAST_EXPLAINED = 0.45
# In a large group, only so many languages are searched for the condition.
_MOST_LANGUAGES = 6


class Conditioning(NamedTuple):
    """The `rivals` of a correspondence, as places in its list, and what tells it from them.

    Rivals have the same sound in `language`, in whose words the `environment` is read. That is
    None if no condition was found, and empty if the correspondence is the one found elsewhere.
    """

    rivals: tuple[int, ...] = ()
    language: str | None = None
    environment: Environment | None = None

    def __str__(self) -> str:
        if self.environment is None:
            return "none found" if self.rivals else ""
        return f"{self.language}: {str(self.environment) or 'elsewhere'}"


def find_conditions(
    aligned: SetAlignments,
    languages: Sequence[str],
    found: Sequence[Correspondence],
    alphabet: str = "segments",
) -> list[Conditioning]:
    """Say what conditions each of the correspondences that were `found` among `languages`.

    Two are rivals if they share a sound in half of the languages or more, and differ in another.

    >>> found = find_correspondences(aligned, ["English", "German"])
    >>> conditions = find_conditions(aligned, ["English", "German"], found)
    >>> {each.sounds: str(why) for each, why in zip(found, conditions)}["s", "ʃ"]
    'English: _ C'
    """
    require_type(aligned, SetAlignments)
    search = _Search(aligned, found, Inventory.of(aligned.wordlist, alphabet))
    names = list(map(aligned.wordlist.language_named, languages))
    own = [search.conditioning(number, names) for number in range(len(found))]
    counts = np.array([each.count for each in found])
    return [_or_elsewhere(number, own, counts) for number in range(len(found))]


def _or_elsewhere(number: int, own: list[tuple[float, Conditioning]], counts: Ints) -> Conditioning:
    """A correspondence is the one found elsewhere if most rivals have better conditions.

    One that is rarer than a rival keeps any condition of its own.
    """
    saving, conditioning = own[number]
    if conditioning.environment and counts[number] < counts[list(conditioning.rivals)].max():
        return conditioning
    better = [
        other
        for other, (bits, each) in enumerate(own)
        if number in each.rivals and (bits, -other) > (saving, -number) and each.environment
    ]
    for other in sorted(better, key=lambda other: -counts[other]):
        rivals, language, _ = own[other][1]
        others = sorted({other, *rivals} - {number})
        explained = [n for n in others if n in better and own[n][1].language == language]
        rest = counts[others].sum() - counts[explained].sum()
        if rest < min(counts[explained].sum(), counts[number]):
            return Conditioning(tuple(others), language, Environment())
    return conditioning


class _Search:
    """All words as one stage, and the place there of each correspondence's sounds."""

    def __init__(
        self, aligned: SetAlignments, found: Sequence[Correspondence], counted: Inventory
    ) -> None:
        wordlist, (cells, starts) = aligned.wordlist, aligned.cells
        inventory = Inventory.of(wordlist)
        sounds = Sounds.of(inventory.names[1:], wordlist.notation)
        heard = inventory.of_cell[cells]
        owner = np.repeat(np.arange(len(wordlist)), np.diff(starts))
        self._places = np.cumsum(heard != NOTHING) + owner
        codes = np.full(self._places[-1] + 2, EDGE_CODE)
        table = np.array([sounds.codes.get(name, EDGE_CODE) for name in inventory.names])
        codes[self._places[heard != NOTHING]] = table[heard[heard != NOTHING]]
        self._stage = Stage(sounds, codes, 2 * np.arange(len(codes)))
        self._environments = Environments(sounds, cost_scale(len(np.unique(aligned.sets))))
        numbers = {name: code for code, name in enumerate(counted.names)} | {None: NO_WORD}
        self._patterns = np.array([[numbers[s] for s in each.sounds] for each in found], int)
        named = counted.of_cell[cells]
        self._cells = [
            _cells_of(each.examples, pattern, named, starts)
            for each, pattern in zip(found, self._patterns, strict=True)
        ]

    def conditioning(self, number: int, languages: Sequence[str]) -> tuple[float, Conditioning]:
        """The best condition of a correspondence, after the bits that it saves."""
        own, patterns = self._patterns[number], self._patterns
        both = (patterns != NO_WORD) & (own != NO_WORD)
        same = both & (patterns == own)
        rival = (2 * same.sum(axis=1) >= both.sum(axis=1)) & (same != both).any(axis=1)
        shared = same & rival[:, None] & (own != NOTHING)
        options = [
            (saving, Conditioning(tuple(rivals), languages[language], environment))
            for language in shared.any(axis=0).nonzero()[0][:_MOST_LANGUAGES]
            for rivals in [shared[:, language].nonzero()[0].tolist()]
            for saving, environment in self._splits(number, rivals, language)
        ]
        unexplained = Conditioning(tuple(shared.any(axis=1).nonzero()[0].tolist()))
        return max(options, key=lambda option: option[0], default=(0, unexplained))

    def _splits(
        self, number: int, rivals: list[int], language: int
    ) -> Iterator[tuple[float, Environment]]:
        columns = [self._cells[each][:, language] for each in (number, *rivals)]
        places = [self._places[each[each != NO_WORD]] for each in columns]
        starts = np.concatenate(places)
        around = surroundings(self._stage, Sites(starts, starts + 1))
        wanted = np.arange(len(starts)) < len(places[0])
        least = max(_LEAST_SITES, int(_LEAST_SHARE * wanted.sum()))
        for split in self._environments.best(around, wanted, least, [_LEAST_PURITY]):
            if split.saving + split.cost >= _LEAST_EXPLAINED * entropy(np.bincount(wanted)):
                yield split.saving, split.environment


def _cells_of(examples: Ints, pattern: Ints, sounds: Ints, starts: Ints) -> Ints:
    """For each column of the examples that has the pattern, each language's cell or `NO_WORD`."""
    widths = np.diff(starts)[examples.max(axis=1)]
    words = np.repeat(examples, widths, axis=0)
    cells = np.where(words == NO_WORD, NO_WORD, starts[words] + ranges(0 * widths, widths)[:, None])
    fitting = (cells == NO_WORD) | (pattern == NO_WORD) | (sounds[cells] == pattern)
    return np.asarray(cells[fitting.all(axis=1)])
