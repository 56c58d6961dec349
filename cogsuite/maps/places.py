"""The coordinates and groups of languages."""

import logging
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Floats
from cogsuite.errors import CogError, counted, listed, unknown_name
from cogsuite.io.numbers import parse_degrees
from cogsuite.io.side_tables import Row, parse_rows
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.metadata import Language, Metadata
from cogsuite.wordlist.names import folded, matches
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

_SYNONYMS = dict.fromkeys(("doculect", "name", "variety", "id", "glottocode"), "language")
_SYNONYMS |= {"lat": "latitude", "lon": "longitude", "long": "longitude", "lng": "longitude"}
_OWN_COLUMNS = ("language", "latitude", "longitude", "family")


def with_places(wordlist: Wordlist, text: str, source: str = "the text") -> Wordlist:
    """Add the details in a table of languages to a wordlist, over any that it has.

    The table has the columns `language`, `latitude` and `longitude`. It may
    have `family`, further columns to group the languages by, and rows for other languages.
    """
    rows = parse_rows(text, source, ["language", "latitude", "longitude"], _SYNONYMS)
    known, strangers = (*wordlist.languages, *wordlist.left_out), []
    found: dict[str, Language] = {}
    for row in rows:
        names = matches(row["language"], known, wordlist.aliases)
        if not names:
            strangers.append(row["language"])
        for name in names:
            if found.setdefault(name, details := _details(row)) != details:
                raise row.error(f"{name} has an earlier row that says otherwise. Keep one.")
    if not found:
        raise CogError(f"{source} names no language of {wordlist.name}, such as {known[0]}.")
    if strangers:
        log.info(f"{source} has {counted(len(strangers), 'other language')}: {listed(strangers)}.")
    return replace(wordlist, metadata=Metadata(found).merged(wordlist.metadata))


def _details(row: Row) -> Language:
    """The place and groups that a row of text gives a language."""
    latitude, longitude = _degrees(row, "latitude"), _degrees(row, "longitude")
    if (latitude is None) != (longitude is None):
        raise row.error("a place needs both a latitude and a longitude.")
    if latitude is not None and longitude is not None and not is_on_earth(latitude, longitude):
        raise row.error(
            f"no place has the latitude {latitude:g} and the longitude {longitude:g}. Are the "
            "two swapped?"
        )
    others = {name: row[name] for name in row.cells if row[name] and name not in _OWN_COLUMNS}
    if longitude is not None and longitude > 180:
        longitude = round(longitude - 360, 9)
    return Language(row["family"] or None, None, latitude, longitude, columns=others)


def _degrees(row: Row, axis: str) -> float | None:
    if (degrees := parse_degrees(row[axis], axis)) is None and row[axis]:
        raise row.error(f'"{row[axis]}" is not a {axis}, such as -17.5 or 17°30′.')
    return degrees


def is_on_earth(latitude: float, longitude: float) -> bool:
    """Longitudes may run from -180 to 180, or from 0 to 360."""
    return abs(latitude) <= 90 and -180 <= longitude <= 360


def unbroken_longitudes(longitudes: Floats) -> Floats:
    """Longitudes that span as little as they can, running on past 180° where that is shorter."""
    usual = (longitudes + 180) % 360 - 180
    ordered = np.sort(usual)
    west = ordered[np.argmax(np.diff(ordered, prepend=ordered[-1] - 360))]
    return np.where(usual < west, usual + 360, usual)


def grouping_columns(wordlist: Wordlist) -> list[str]:
    """The details that divide the languages into groups: no name is its own group."""
    headings = (name for each in wordlist.languages for name in _cells(wordlist, each))
    sizes = {name: len(set(groups_by(wordlist, name).values())) for name in dict.fromkeys(headings)}
    return [name for name, size in sizes.items() if 1 < size <= len(wordlist.languages) / 2]


def groups_by(wordlist: Wordlist, column: str) -> dict[str, str]:
    """Each language's family, or its cell in another column of the source's table of languages."""
    cells = {name: _cells(wordlist, name) for name in wordlist.languages}
    wanted = folded(column)
    found = {n: cell for n, row in cells.items() for k, cell in row.items() if folded(k) == wanted}
    if found:
        return found
    if wanted == "family":
        raise CogError(
            f"no language of {wordlist.name} has a family. Give the wordlist a FAMILY column, or "
            "give a table with the columns group and language."
        )
    headings = dict.fromkeys(heading for row in cells.values() for heading in row)
    raise unknown_name("file or column", column, headings, f"the languages of {wordlist.name}")


def _cells(wordlist: Wordlist, language: str) -> dict[str, str]:
    details = wordlist.metadata.language(language)
    return {**details.columns, **({"family": details.family} if details.family else {})}


def tree_groups(tree: Tree, count: int) -> dict[str, str]:
    """Cut a tree into at least `count` groups, always dividing the one that is deepest.

    >>> tree_groups(tree, 3)["English"]
    """
    if not 1 <= count <= len(tree.languages):
        raise CogError(f"{len(tree.languages):,} languages cannot make {counted(count, 'group')}.")
    heights = np.where(tree.sizes > 1, 0.0, -1)
    for node, parent in enumerate(tree.parents[:-1]):
        heights[parent] = max(heights[parent], max(heights[node], 0) + tree.lengths[node])
    tops = [tree.root]
    while len(tops) < count:
        deepest = int(np.argmax(heights[tops]))
        tops[deepest : deepest + 1] = tree.children[tops[deepest]]
    clades = (sorted(tree.clade(node)) for node in tops)
    return {name: listed(clade, 2 if clade[3:] else 3) for clade in clades for name in clade}
