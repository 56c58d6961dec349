"""Are two languages, or two groups, more alike than chance?"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cogsuite.arrays import Floats, Ints, groups_of
from cogsuite.errors import CogError, TooLargeError, require_type
from cogsuite.kinship.permutations import Sides, shuffled
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.scoring.model import Model
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import DEFAULT_MODEL, CheckedScorer, builtin_model
from cogsuite.wordlist.morphemes import without_affixes
from cogsuite.wordlist.order import in_content_order
from cogsuite.wordlist.vocabulary import motivated
from cogsuite.wordlist.words import Wordlist

DEFAULT_KINSHIP_TEST = "resemblance"
DEFAULT_PERMUTATIONS = 10_000
SIGNIFICANCE = 0.05
MOST_PERMUTATIONS = 1_000_000
MOST_COMPARISONS = 50_000
# A larger group is represented by its fullest lists, which keeps a table of scores to 150 MB.
MOST_WORDS_IN_A_GROUP = 6_000


@dataclass(frozen=True, eq=False)
class Likeness:
    """How alike two languages or groups are, over the `meanings` that both have.

    `p_value` is the chance of so much likeness without a shared history, be that descent or
    contact. `adjusted_p` is the chance of it in any of the comparisons that were made together.
    `effect` is the likeness in standard deviations above chance. `words` has the rows of the two
    most alike words of each meaning, and `weights` that meaning's part of the effect, largest
    first.
    """

    first: str
    second: str
    meanings: int
    p_value: float
    adjusted_p: float
    effect: float
    words: Ints
    weights: Floats

    @property
    def shown(self) -> bool:
        """Whether the likeness is more than chance, once the other comparisons are allowed for."""
        return self.adjusted_p < SIGNIFICANCE


def find_likeness(
    wordlist: Wordlist,
    groups: Mapping[str, Sequence[str]] | None = None,
    permutations: int = DEFAULT_PERMUTATIONS,
    seed: int = 0,
    method: Method | str = DEFAULT_KINSHIP_TEST,
    model: Model | None = None,
    pairs: Sequence[tuple[str, str]] | None = None,
    all_meanings: bool = False,
) -> list[Likeness]:
    """Test each two languages, or each two of the named `groups`, by shuffling their meanings.

    `pairs` names the comparisons to make, if not all. The `model` gives the sound scores. No
    coding is read, so take out any loans that should not count. Nursery words, imitations of sounds
    and pronouns are alike everywhere, and are left out unless you ask for `all_meanings`.

    >>> (found,) = find_likeness(words.select(["English", "Dutch"]))
    >>> found.p_value < 0.001
    True
    """
    require_type(wordlist, Wordlist)
    wordlist.require_languages(2, "a test of kinship")
    groups = groups if groups is not None else {name: [name] for name in wordlist.languages}
    _require_tractable(len(pairs or ()) or len(groups) * (len(groups) - 1) // 2, permutations)
    words, given = in_content_order(without_affixes(wordlist).uncoded())
    rows = _rows_of(words, groups)
    pairs = list(itertools.combinations(groups, 2)) if pairs is None else pairs
    # The list with the earlier words comes first, so that the order of the names changes nothing.
    turned = [words.language[rows[a][0]] > words.language[rows[b][0]] for a, b in pairs]
    counted = (all_meanings | ~motivated(wordlist))[wordlist.meaning[given]]
    rows = {name: own[counted[own]] for name, own in rows.items()}
    sides = [
        Sides.of(words.meaning, *(rows[name] for name in pair[:: -1 if turn else 1]))
        for pair, turn in zip(pairs, turned, strict=True)
    ]
    scorer = prepared_test(find("kinship test", method), words, model)
    outcomes, adjusted = shuffled(sides, words.meaning, scorer, permutations, seed)
    found = []
    for pair, turn, own, corrected in zip(pairs, turned, outcomes, adjusted.tolist(), strict=True):
        order = np.argsort(-own.shares, kind="stable")
        best = given[own.words[order, :: -1 if turn else 1]]
        figures = len(order), own.p_value, corrected, own.effect
        found.append(Likeness(*pair, *figures, best, own.shares[order]))
    return found


def prepared_test(method: Method, words: Wordlist, model: Model | None = None) -> Scorer:
    """The scorer of a kinship test, with its results checked."""
    matrix = (model or builtin_model(DEFAULT_MODEL, words.notation)).matrix
    return CheckedScorer(method(words, matrix), method)


def _rows_of(words: Wordlist, groups: Mapping[str, Sequence[str]]) -> dict[str, Ints]:
    if len(groups) < 2:
        raise CogError("a test of kinship needs at least two groups. Name another.")
    of_language, owner, rows = groups_of(words.language), dict[int, str](), {}
    for group, names in groups.items():
        places = sorted({words.language_place(name) for name in names})
        if not places:
            raise CogError(f'the group "{group}" has no languages. Name some, or leave it out.')
        for place in places:
            if owner.setdefault(place, group) != group:
                raise CogError(
                    f'{words.languages[place]} is both in "{owner[place]}" and in "{group}". '
                    "Keep it in one of them."
                )
        lists = sorted((of_language[place] for place in places), key=len, reverse=True)
        fitting = np.cumsum(list(map(len, lists))) <= MOST_WORDS_IN_A_GROUP
        rows[group] = np.concatenate(lists[: max(1, fitting.sum())])
    return rows


def _require_tractable(comparisons: int, permutations: int) -> None:
    if not 1 <= permutations <= MOST_PERMUTATIONS:
        raise CogError(
            f"a test takes from 1 to {MOST_PERMUTATIONS:,} permutations, not {permutations:,}."
        )
    if comparisons > MOST_COMPARISONS:
        raise TooLargeError(
            f"that would be {comparisons:,} comparisons, and the limit is {MOST_COMPARISONS:,}. "
            "Select fewer languages, or compare groups of them."
        )
