"""Mistakes that a user can put right, and the wording that helps them to."""

import difflib
from collections.abc import Iterable

_WHERE_FROM = {
    "Wordlist": "read_wordlist() reads one from a file.",
    "CognateSets": "cluster() and CognateSets.expert() give them.",
    "SetAlignments": "align_sets() gives them.",
    "Model": "builtin_model(), read_model() and learn() give one.",
    "Scoring": "Scoring.of() makes one of a model or a measure.",
    "Tree": "A Phylogeny has one as .tree, and parse_tree() reads one.",
}


class CogError(Exception):
    """A mistake that the user can put right. Its message names the cause and the way out."""


class TooLargeError(CogError):
    """The job is past a method's stated limit."""


class PluginError(CogError):
    """A plugin failed or broke its contract."""


def unknown_name(
    kind: str,
    name: str,
    known: Iterable[str],
    place: str = "",
    offered: Iterable[str] | None = None,
) -> CogError:
    """The error for a name that is not among `known`, suggesting the nearest that is.

    If none is near it lists them, or just those `offered`.
    """
    by_folded = {option.casefold(): option for option in known}
    folded = name.casefold()
    near = difflib.get_close_matches(folded, by_folded, n=1) or [
        option for option in by_folded if folded and folded in option
    ]
    message = f'no {kind} "{name}"{" in " + place if place else ""}.'
    if near:
        return CogError(f'{message} Did you mean "{by_folded[near[0]]}"?')
    if choices := listed(by_folded.values() if offered is None else offered, most=20):
        return CogError(f"{message} Choose from {choices}.")
    return CogError(message)


def require_type(value: object, kind: type) -> None:
    """Raise a `TypeError` that says how to get a `kind`, unless the value is one.

    It is for arguments in whose place a caller may well pass a path, a name, or another result.
    """
    if not isinstance(value, kind):
        advice = _WHERE_FROM.get(kind.__name__, "")
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}. {advice}".strip())


def listed(names: Iterable[str], most: int = 6) -> str:
    """Names for a message, cut short where there are many."""
    names = list(names)
    shown = ", ".join(names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def counted(number: int, noun: str) -> str:
    """A number with its noun, as in "1 word" and "2,000 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
