"""Sort the columns of a wide table into groups: forms, and the columns that speak of them."""

import bisect
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, islice

from cogsuite.plugin import listed, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import is_missing
from cogsuite_datasets.readers.codes import looks_like_code
from cogsuite_datasets.readers.dittos import DITTO
from cogsuite_datasets.readers.headings import (
    FORM_ROLES,
    Role,
    basic_share,
    is_about,
    key,
    may_head_numbers,
    role_of,
)
from cogsuite_datasets.readers.layouts.grid import Table

_COMPANIONS = FORM_ROLES | {Role.COGNATE, Role.PARTIAL, Role.LOAN, Role.DOUBT, Role.COMMENT}
_QUANTITY = re.compile(r"[-+−]?(0|[1-9]\d*)([.,/:%° -]+\d*)*+")
_OF_SETS = ("protoform", "setnote")
_SAMPLE = 60
_EDGES = " _-.:()[]"


@dataclass
class Group:
    """The columns of one language, or of one meaning where the languages are in rows."""

    name: str
    places: dict[Role, int] = field(default_factory=dict)


def groups_in(
    table: Table,
    keys: int,
    of_meanings: bool,
    account: Account,
    classes: Mapping[Role, int] | None = None,
) -> list[Group]:
    """Group every column but `keys`, which names the rows. `classes` replace any that are found."""
    named: dict[str, list[Group]] = {}
    loose: list[tuple[Role, int]] = []
    unread: list[int] = []
    unexplained: list[int] = []
    headings, parts = Counter(table.header), Counter(map(split_heading, table.header))
    names = Counter(key(split_heading(heading)[0] or heading) for heading in table.header)
    glosses = [place for place, heading in enumerate(table.header) if basic_share([heading])]
    among_meanings = range(glosses[0], glosses[-1]) if of_meanings and glosses else range(0)
    has_sets = bool(classes) or parts["", Role.COGNATE] == 1
    for place, (heading, cells) in enumerate(zip(table.header, table.columns, strict=True)):
        filled = (cell for cell in map(tidy, cells) if not (is_missing(cell) or cell in DITTO))
        sample = list(islice(filled, _SAMPLE))
        if place in (keys, *(classes or {}).values()) or not (heading or sample):
            continue
        name, role = split_heading(heading)
        # Meanings such as "word" and "to set" head no columns of forms or of classes.
        repeats = names[key(name)] if name else parts[name, role]
        if of_meanings and repeats == 1 and (name or role is not Role.COMMENT):
            name, role = heading, None
        # Nor do the language codes mot and set.
        if repeats == 1 and not name and len(heading) == 3 and _are_words(role, sample):
            name, role = heading, None
        # Branch and Country are facts about languages only at the side of the meanings.
        is_meaning = place in among_meanings and heading.isalpha() and headings[heading] == 1
        if key(heading) in _OF_SETS and has_sets:
            unread.append(place)
        elif role and not name:
            loose.append((role, place))
        elif role:
            _join(named, name, role, place)
        elif is_about(heading, of_meanings) and not is_meaning:
            unread.append(place)
        elif named and _holds_codes(sample, bool(heading) and headings[heading] == 1):
            unexplained.append(place)
        elif _holds_no_words(heading, sample, of_meanings):
            unread.append(place)
        else:
            _join(named, name, Role.FORM, place)
    every = sorted(chain(*named.values()), key=lambda group: min(group.places.values()))
    groups = list(filter(_has_forms, every))
    unread += [place for group in every if not _has_forms(group) for place in group.places.values()]
    # Columns of numbers or letters are classes if there is about one for each group.
    if 2 * len(unexplained) >= len(groups) and len(unexplained) >= min(len(groups), 2):
        loose += [(Role.COGNATE, place) for place in unexplained]
    else:
        unread += unexplained
    unread += _attach(loose, groups)
    if classes is not None:
        for group in groups:
            unread += [
                group.places.pop(r) for r in (Role.COGNATE, Role.PARTIAL) if r in group.places
            ]
            group.places |= classes
    if unread := sorted(set(unread)):
        shown = (table.header[place] or f"column {place + 1}" for place in unread)
        account.note(f"Columns not read as words: {listed(shown, 12)}.")
    return groups


def split_heading(heading: str) -> tuple[str, Role | None]:
    """Split a heading such as "Tongan #" or "Tongan (IPA)" into its name and its role."""
    if heading.endswith("#") and key(heading):
        return heading[:-1].strip(), Role.COGNATE
    cuts = [match.start() for match in re.finditer(f"[{re.escape(_EDGES)}]", heading)]
    splits = [("", re.sub(r"[ ._]?\d+$", "", heading) if "(" not in heading else "")]
    splits += [(heading[:cut], heading[cut:]) for cut in cuts]
    splits += [(heading[cut:], heading[:cut]) for cut in reversed(cuts)]
    for name, rest in splits:
        role = role_of(rest.strip(_EDGES).replace("(", " "))
        # A cut within the brackets of a name such as "Shoshone (Gosiute)" leaves one unpaired.
        if role in _COMPANIONS and name.count("(") == name.count(")"):
            return re.sub(r"^\((.*)\)$", r"\1", name.strip(" _-.:")), role
    return heading, None


def _are_words(role: Role | None, sample: list[str]) -> bool:
    lettered = all(len(cell) > 1 and not any(map(str.isdigit, cell)) for cell in sample)
    return role is Role.FORM or (role is Role.COGNATE and bool(sample) and lettered)


def _holds_codes(sample: list[str], named: bool) -> bool:
    """Whether the cells are classes.

    Under a name of its own, a cell like a or 001 may be a word.
    """
    codes = [c for c in sample if looks_like_code(c) and not (named and re.match(r"[a-z]|0\d", c))]
    return 5 * len(codes) > 4 * len(sample) and (len(sample) > 2 or not named)


def _holds_no_words(heading: str, sample: list[str], of_meanings: bool) -> bool:
    if not heading or role_of(heading) is Role.MEANING:
        return True
    if may_head_numbers(heading):
        return 2 * sum(any(map(str.isdigit, cell)) for cell in sample) > len(sample)
    if sample and all(map(_QUANTITY.fullmatch, sample)):
        return True
    # No language has one word for meaning after meaning, but a column of categories does.
    return not of_meanings and len(sample) >= 12 and 4 * len(set(sample)) <= len(sample)


def _join(named: dict[str, list[Group]], name: str, role: Role, place: int) -> None:
    """Put a column in the group of its name. An exact match goes before one in another case."""
    alike = named.setdefault(key(name), [])
    free = [group for group in reversed(alike) if role not in group.places]
    matches = [group for group in free if group.name == name]
    if not (matches := matches or ([] if role in FORM_ROLES else free)):
        alike.append(Group(name))
    (matches or alike[-1:])[0].places[role] = place


def _has_forms(group: Group) -> bool:
    return bool(FORM_ROLES & group.places.keys())


def _attach(loose: list[tuple[Role, int]], groups: list[Group]) -> list[int]:
    """Give each column with a bare role to a group, and return those left over.

    If there is one for each group they pair off in order, and else each goes to its left. A lone
    column of classes holds for its whole row, as in a table with a row for each set.
    """
    left_over = []
    starts = [min(group.places.values()) for group in groups]
    for role in dict.fromkeys(role for role, _ in loose):
        places = sorted(place for own, place in loose if own is role)
        at_edge = bool(groups) and not starts[0] < places[0] < starts[-1]
        if len(places) == 1 and len(groups) > 1 and at_edge:
            for group in groups if role is Role.COGNATE else ():
                group.places.setdefault(role, places[0])
            left_over += [] if role is Role.COGNATE else places
            continue
        for order, place in enumerate(places):
            owner = order if len(places) == len(groups) else bisect.bisect(starts, place) - 1
            if owner < 0 or groups[owner].places.setdefault(role, place) != place:
                left_over.append(place)
    return left_over
