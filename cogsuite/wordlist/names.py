"""Match a name as a user types it to one that a wordlist has, and make up new ones."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from cogsuite.errors import CogError, listed, unknown_name

Aliases = Sequence[tuple[str, str]]
# A terminal's colour codes, soft hyphens, and marks of direction or of no width.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


class Alias(NamedTuple):
    """Another name for a language, such as its CLDF id or its Glottocode."""

    name: str
    language: str


def composed(text: str) -> str:
    """Write each letter and its accents as one character where Unicode has one (NFC)."""
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """Give one spelling to texts that look the same: composed, single-spaced, nothing invisible."""
    visible = text if text.isprintable() else _INVISIBLE.sub("", text)
    return " ".join(composed(visible).split())


def folded(name: str) -> str:
    """Return a name without its case, accents, spaces and punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())
    return bare or name


def matches(typed: str, known: Collection[str], aliases: Aliases = ()) -> list[str]:
    """Find the `known` names that a typed one fits best.

    A name goes before an alias, and an exact match before one that ignores case or accents.
    """
    typed = composed(typed)
    if typed in known:
        return [typed]
    for pairs in ([(name, name) for name in known], aliases):
        for key in (str, str.casefold, folded):
            wanted = key(typed)
            if found := [own for name, own in pairs if key(name) == wanted]:
                return list(dict.fromkeys(found))
    return []


def resolve(
    kind: str, typed: str, known: Collection[str], place: str, aliases: Aliases = ()
) -> str:
    """Return the one known name that a typed one fits, or raise an error that suggests others."""
    return only_match(kind, typed, matches(typed, known, aliases), known, place, aliases)


def only_match(
    kind: str,
    typed: str,
    found: Sequence[str],
    known: Collection[str],
    place: str,
    aliases: Aliases = (),
) -> str:
    """The name that was `found` for a typed one, or an error if there is none or several."""
    if not found:
        names = [*known, *(name for name, _ in aliases)]
        raise unknown_name(kind, typed, names, place, offered=known)
    if found[1:]:
        choices = listed(f'"{name}"' for name in found)
        raise CogError(f'"{typed}" could be several {kind}s of {place}. Name one of {choices}.')
    return found[0]


def free_names(prefix: str, taken: Iterable[str], start: int = 1) -> Iterator[str]:
    """Yield the prefix with one number after another, passing over the names that are taken."""
    known = set(taken)
    return (name for n in itertools.count(start) if (name := f"{prefix}{n}") not in known)
