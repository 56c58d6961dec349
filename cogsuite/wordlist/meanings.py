"""Match meanings that are named differently, as "drink" and "Drink (v.)" are."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from cogsuite.wordlist.names import composed, folded

# Other names for meanings of the Swadesh lists, as thesis table A.1 pairs Kessler's with Dyen's.
_VARIANTS = {"grease": "fat", "human": "person", "path": "road", "go": "walk", "hot": "warm"}
_VARIANTS |= {"you": "ye", "right (correct)": "true"}
_VERB = re.compile(r"^to |\((to|v|vb|verb|vt|vi)\b")
_NOUN = re.compile(r"^the |\((n|noun)\b")


@functools.lru_cache(maxsize=1 << 14)
def gist(meaning: str) -> str:
    """Return the core of a meaning's name: "burn" for "TO BURN (INTRANSITIVE)" or "84. ‘burn’"."""
    bare = re.sub(r"^\d+[.)] +", "", meaning.casefold()).strip("‘’'“”\"")
    return folded(re.sub(r"\(.*?\)|^(to|the) |, to$", "", bare).strip() or bare)


def _swadesh(name: str) -> str:
    return _VARIANTS.get(name.casefold()) or _VARIANTS.get(gist(name)) or gist(name)


# From the strictest way of comparing two names to the loosest.
_KEYS: tuple[Callable[[str], str], ...] = (str, str.casefold, folded, gist, _swadesh)


def match_meanings(
    own: Sequence[str], known: Sequence[str], variants: bool = True
) -> dict[str, str]:
    """Find the meanings of one list that another has too, each with its name there.

    Meanings match by name, else by gist, else as `variants` in Swadesh's lists, such as "path"
    and "road". A match is made only where it is the one possible among the meanings still
    unmatched, on both sides.

    >>> match_meanings(["Drink (v.)", "the fly"], ["drink", "to fly"])
    {'Drink (v.)': 'drink'}
    """
    matched: dict[str, str] = {}
    for key in _KEYS if variants else _KEYS[:-1]:
        taken = set(matched.values())
        ours = _unambiguous([name for name in own if name not in matched], key)
        theirs = _unambiguous([name for name in known if name not in taken], key)
        matched |= {
            name: theirs[shared]
            for shared, name in ours.items()
            if shared in theirs and not _told_apart(name, theirs[shared])
        }
    return matched


def meanings_named(typed: str, known: Collection[str]) -> list[str]:
    """The meanings that a typed name fits best, compared as `match_meanings` compares them.

    >>> meanings_named("burn", ["TO BURN (INTRANSITIVE)", "ashes"])
    ['TO BURN (INTRANSITIVE)']
    """
    typed = composed(typed)
    for key in _KEYS:
        if found := [n for n in known if key(n) == key(typed) and not _told_apart(n, typed)]:
            return list(dict.fromkeys(found))
    return []


def _unambiguous(names: list[str], key: Callable[[str], str]) -> dict[str, str]:
    uses = Counter(map(key, names))
    return {key(name): name for name in names if uses[key(name)] == 1}


def _told_apart(first: str, second: str) -> bool:
    """Whether one is a noun and the other a verb, or their brackets say different things."""
    names = first.casefold(), second.casefold()
    if any(_VERB.search(a) and _NOUN.search(b) for a, b in (names, names[::-1])):
        return folded(first) != folded(second)
    one, other = map(_qualifiers, names)
    return bool(one and other) and one.isdisjoint(other)


def _qualifiers(name: str) -> set[str]:
    """The first letters of each word in brackets, so that "intr." agrees with "intransitive"."""
    words = re.findall(r"\w+", " ".join(re.findall(r"\((.*?)\)", name)))
    slight = {"of", "a", "an", "the", "to", "v", "vb", "verb", "n", "noun"}
    short = {"sg": "sin", "pl": "plu", "tr": "tra", "vt": "tra", "vi": "int"}
    return {short.get(word, word[:3]) for word in words if word not in slight}
