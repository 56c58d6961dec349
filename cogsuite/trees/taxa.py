"""The names of languages as tree programs accept them, and the way back from those."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from anyascii import anyascii

from cogsuite.trees.tree import Tree
from cogsuite.wordlist.words import Wordlist

# MrBayes cuts names at 99 characters.
LONGEST_NAME = 90
# NEXUS readers take these for the end of a matrix or for a set of taxa.
_RESERVED = {"end", "endblock", "all", "matrix", "begin"}


def plain_name(name: str) -> str:
    """A name in ASCII letters, digits and _, which every tree program accepts unquoted."""
    plain = re.sub(r"[^A-Za-z0-9_]+", "_", anyascii(name)).strip("_")
    # A number would be read as a taxon's place.
    return plain if plain[:1].isalpha() and plain.lower() not in _RESERVED else f"x{plain}"


def plain_names(names: Sequence[str], longest: int = LONGEST_NAME) -> list[str]:
    """Spell names plainly, and number those that would then match another in any case.

    A name that is plain already is kept if possible. The order of the names makes no difference,
    so a tree and a matrix of the same languages name them alike.

    >>> plain_names(["Old English", "Ñandú", "Nandu"])
    ['Old_English', 'Nandu_2', 'Nandu']
    """
    wanted = [plain_name(name)[:longest] for name in names]
    order = sorted(range(len(names)), key=lambda at: (wanted[at] != names[at], names[at]))
    owners: dict[str, int] = {}
    for place in order:
        owners.setdefault(wanted[place].lower(), place)
    for place in order:
        name, number = wanted[place], 1
        while owners.setdefault(wanted[place].lower(), place) != place:
            number += 1
            wanted[place] = f"{name[: longest - len(str(number)) - 1]}_{number}"
    return wanted


def as_named_in(known: Sequence[str], names: Sequence[str]) -> tuple[str, ...]:
    """Respell the names that differ from known ones only as tree files make them differ.

    Either side may be the one that came from a file. A name that could be two stays as it is.
    """
    matched = {name: name for name in set(known) & set(names)}
    for spelling in _SPELLINGS:
        ours = _by_key(known, spelling(known), set(matched.values()))
        theirs = _by_key(names, spelling(names), set(matched))
        matched |= {theirs[key]: ours[key] for key in ours.keys() & theirs.keys()}
    return tuple(matched.get(name, name) for name in names)


def as_languages_of(wordlist: Wordlist, tips: Sequence[str]) -> tuple[str, ...]:
    """Give the tips of a tree the names that their languages have now.

    A tip may be spelled as in a tree file, or have an alias, such as the name before a renaming.
    """
    known = (*wordlist.languages, *wordlist.left_out)
    names = as_named_in(known, tips)
    free, owners = set(known) - set(names), defaultdict[str, set[str]](set)
    for alias, language in wordlist.aliases:
        owners[alias].add(language)
    meant = {alias: min(own) for alias, own in owners.items() if len(own) == 1 and own <= free}
    strangers = [name for name in names if name not in known]
    aliases = zip(strangers, as_named_in(list(meant), strangers), strict=True)
    found = {tip: meant[alias] for tip, alias in aliases if alias in meant}
    # Two lists that were merged since have two tips, and those cannot share a name.
    counts = Counter(found.values())
    return tuple(found[n] if n in found and counts[found[n]] == 1 else n for n in names)


def with_present_names(tree: Tree, wordlist: Wordlist) -> Tree:
    """Return a tree whose tips have the names that their languages have now in a wordlist."""
    return replace(tree, languages=as_languages_of(wordlist, tree.languages))


def _by_key(names: Sequence[str], keys: list[str], taken: set[str]) -> dict[str, str]:
    free = [(key, name) for key, name in zip(keys, names, strict=True) if name not in taken]
    counts = Counter(key for key, _ in free)
    return {key: name for key, name in free if counts[key] == 1}


# From the closest likeness to the loosest. Most tree programs ignore case, and read _ as a space.
_SPELLINGS: list[Callable[[Sequence[str]], list[str]]] = [
    lambda names: [unicodedata.normalize("NFC", n).casefold().replace("_", " ") for n in names],
    lambda names: [name.lower() for name in plain_names(names)],
    lambda names: [plain_name(name).lower() for name in names],
]
