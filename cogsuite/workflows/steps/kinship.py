"""The whole job of `cog related`: from a session's words to stored tests of kinship."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from cogsuite.errors import CogError, counted, listed
from cogsuite.kinship.likeness import (
    DEFAULT_KINSHIP_TEST,
    DEFAULT_PERMUTATIONS,
    Likeness,
    find_likeness,
)
from cogsuite.kinship.tables import likeness_table
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.wordlist.vocabulary import motivated
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.tables import save_table

log = logging.getLogger(__name__)

MAY_BE_CONTACT = (
    "Likeness beyond chance shows a shared history, which may be contact as well as descent. "
    "A large p-value does not show that languages are unrelated."
)


@dataclass(frozen=True)
class KinshipRequest:
    """The options of `cog related`. Marked loans are left out, unless `loans` is true."""

    groups: Mapping[str, Sequence[str]] | None = None
    permutations: int = DEFAULT_PERMUTATIONS
    seed: int = 0
    method: Method | str = DEFAULT_KINSHIP_TEST
    loans: bool = False
    model: str | None = None
    pairs: Sequence[tuple[str, str]] | None = None
    all_meanings: bool = False


def likeness_of(session: Session, request: KinshipRequest) -> tuple[list[Likeness], Wordlist]:
    """Make the tests, and have the session keep them. Returns the words that they refer to too."""
    words, method = session.wordlist, find("kinship test", request.method)
    if not request.loans and words.loan.any():
        log.info(f"Left out {counted(int(words.loan.sum()), 'marked loan')}.")
        words = words.take(~words.loan)
    if lost := [name for name in session.wordlist.languages if name not in words.languages]:
        raise CogError(f"every word of {listed(lost)} is a loan. Leave it out, or count the loans.")
    left_out = [f'"{name}"' for name in compress(words.meanings, motivated(words))]
    if left_out and not request.all_meanings:
        log.info(f"Left out the meanings whose words are alike everywhere: {listed(left_out)}.")
    scoring = session.scoring(request.model)
    how = request.groups, request.permutations, request.seed, method, scoring.model
    found = find_likeness(words, *how, request.pairs, request.all_meanings)
    options = {**vars(request), "method": method.name}
    provenance = session.provenance(options, [scoring], [method])
    session.keep(save_table, "likeness", likeness_table(found, words), provenance)
    return found, words


def members_of(words: Wordlist, groups: Mapping[str, str]) -> dict[str, list[str]]:
    """The languages of each group, given their groups. One that is in none is tested by itself."""
    members: dict[str, list[str]] = {}
    for language in words.languages:
        members.setdefault(groups.get(language, language), []).append(language)
    return members
