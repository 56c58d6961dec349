"""What the user knows about ages, and a tree that agrees with all of it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from cogsuite.errors import CogError, listed
from cogsuite.io.side_tables import Row, parse_rows
from cogsuite.wordlist.names import matches
from cogsuite.wordlist.words import Wordlist

DISTRIBUTIONS = ("uniform", "normal")
_SYNONYMS = {"language": "languages", "taxa": "languages", "group": "name", "clade": "name"}
_SYNONYMS |= {"minimum": "min", "minage": "min", "maximum": "max", "maxage": "max"}


@dataclass(frozen=True)
class Calibration:
    """The age of an ancient language, or of the last common ancestor of a group, in years ago.

    A "uniform" age lies between `youngest` and `oldest`, and a "normal" one does with a chance of
    95%. A group without ages is only known to be a group.
    """

    name: str
    languages: frozenset[str]
    youngest: float = 0
    oldest: float = math.inf
    distribution: str = "uniform"

    def __post_init__(self) -> None:
        if self.distribution not in DISTRIBUTIONS:
            raise CogError(f'a distribution is uniform or normal, and not "{self.distribution}".')
        if min(self.youngest, self.oldest) < 0:
            raise CogError(f"{self.name} has an age below 0. Give years before the present.")
        if self.youngest > self.oldest:
            raise CogError(
                f"{self.name} cannot be at least {self.youngest:g} and at most {self.oldest:g} "
                "years old. Ages count backwards, so min is the smaller number."
            )
        if self.oldest == math.inf and (self.is_tip or self.distribution == "normal"):
            raise CogError(f"{self.name} needs a max as well as a min.")
        if self.youngest == self.oldest and not self.is_tip:
            raise CogError(f"the age of the group {self.name} needs a range, however narrow.")

    @property
    def is_tip(self) -> bool:
        return len(self.languages) == 1

    @property
    def ages(self) -> str:
        if self.oldest == math.inf:
            return f"at least {self.youngest:g} years old"
        if self.youngest == self.oldest:
            return f"{self.oldest:g} years old"
        return f"{self.youngest:g} to {self.oldest:g} years old"


def parse_calibrations(
    text: str, wordlist: Wordlist, source: str = "the text"
) -> list[Calibration]:
    """Read a table with the columns `languages`, `min` and `max`, and check it for contradictions.

    `languages` has one ancient language, or a group's languages with semicolons or commas between
    them, or "all" for the root. The columns `name` and `distribution` are optional.
    """
    rows = parse_rows(text, source, ["languages", "min", "max"], _SYNONYMS)
    calibrations = [_calibration(row, wordlist) for row in rows]
    try:
        _require_agreement(wordlist.languages, calibrations)
    except CogError as error:
        raise CogError(f"{source}: {error}") from None
    return calibrations


def _calibration(row: Row, wordlist: Wordlist) -> Calibration:
    cell, youngest, oldest = row["languages"], row.number("min"), row.number("max")
    parts = [cell] if cell in wordlist.languages else cell.split(";" if ";" in cell else ",")
    typed = [*filter(None, map(str.strip, parts))]
    if not typed:
        raise row.error("it names no language.")
    everything = cell.casefold() == "all" and cell not in wordlist.languages
    for name in typed:
        found = matches(name, (*wordlist.languages, *wordlist.left_out), wordlist.aliases)
        if len(found) == 1 and wordlist.metadata.language(found[0]).ancestor:
            raise row.error(
                f"{found[0]} is marked as an ancestor, and so is no tip of the tree. Give its age "
                "to the group of its daughters, or take the mark away with `cog judge "
                "--no-ancestor`."
            )
    try:
        names = list(wordlist.languages if everything else map(wordlist.language_named, typed))
        return Calibration(
            row["name"] or ("the root" if everything else listed(names, 3)),
            frozenset(names),
            youngest or 0,
            math.inf if oldest is None else oldest,
            row["distribution"].casefold() or "uniform",
        )
    except CogError as error:
        raise row.error(str(error)) from None


def _require_agreement(languages: Sequence[str], calibrations: Sequence[Calibration]) -> None:
    """Raise an error that names two calibrations, if any contradict each other."""
    by_size = sorted(calibrations, key=lambda each: len(each.languages))
    for inner, outer in itertools.combinations(by_size, 2):
        if inner.languages == outer.languages:
            raise CogError(f"{inner.name} is given twice ({inner.ages}; {outer.ages}). Keep one.")
        if inner.languages < outer.languages:
            if inner.youngest >= outer.oldest:
                raise CogError(
                    f"{inner.name} is {inner.ages}, but belongs to {outer.name}, which is "
                    f"{outer.ages}. A group must be older than anything in it."
                )
        elif both := inner.languages & outer.languages:
            raise CogError(
                f"no tree has both the group {inner.name} and the group {outer.name}. They share "
                f"{listed(sorted(both))}, but neither lies within the other."
            )
    if not any(0 < each.oldest < math.inf for each in calibrations):
        raise CogError(
            "nothing sets the clock. Give some group or ancient language a min and a max."
        )
    if sum(each.is_tip and each.oldest > 0 for each in calibrations) == len(languages):
        raise CogError(
            "every language is ancient, but BEAST counts from the youngest. Give that one the age "
            "0, and count the other ages from its time."
        )
