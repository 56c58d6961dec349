"""Proto-forms as linguists write them, with stars, queries, alternatives and indices."""

import regex

from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.phones import BOUNDARY, BOUNDARY_MARKS
from cogsuite.sounds.segments import Notation, segment

_MARKS = "*?†#! "
# What follows the first form: another one, its source, or a gloss.
_REST = regex.compile(r"(?:[,;<>←→=]|\s+(?:or|[/~])\s|(?<=\S)/|\s+[(\[]?[*?‘“\"]).*", regex.S)
# The laryngeal h₂ and the like. After a vowel or at the end, such a digit is a tone.
_INDEX = regex.compile(r"(?<=[hH])[₁-₉ₓ](?![₀-₉])|(?<=[^\W\daeiouɛɔəɨ₀-₉]\p{M}*)[₁-₉](?=\p{L})")
# A mark that stands for each index while the form is cut into segments.
_HELD = "\u0333"


def proto_segments(form: str, notation: Notation) -> str:
    """The segments of a proto-form. Of several alternatives, the first is taken.

    Spaces part the segments, unless they plainly part words.

    >>> proto_segments("?*h₂e(n)gʷ- or *ongʷ-", Notation.IPA)
    'h₂ e n ɡʷ'
    """
    bare = first_form(form)
    pieces = [each for each in bare.split() if each != GAP]
    single = sum(" " not in _cut(each, notation) for each in pieces)
    if " " in bare and 2 * single >= len(pieces):
        return " ".join(pieces)
    return _cut(bare, notation) if bare.strip(GAP) else ""


def first_form(form: str) -> str:
    """A proto-form without its star, and without any alternatives or gloss after it."""
    return _REST.sub("", form.lstrip(_MARKS)).strip().rstrip("?")


def is_root(form: str) -> bool:
    """Whether a proto-form ends in a hyphen, and so leaves open what follows."""
    bare = first_form(form)
    return bare[-1:] in BOUNDARY_MARKS and not bare[-2:-1].isspace()


def typed_form(segments: str, notation: Notation) -> str:
    """The reverse: spaces are kept only if the segments could not be found again without them."""
    joined = segments.replace(" ", "").replace(BOUNDARY, "-")
    return joined if proto_segments(joined, notation) == segments else segments


def _cut(form: str, notation: Notation) -> str:
    indices = _INDEX.findall(form)
    segments = segment(_INDEX.sub(_HELD, form), notation)
    for index in indices:
        segments = segments.replace(_HELD, index, 1)
    return segments
