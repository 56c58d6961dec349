"""The fields of words, made right where a table library has given NaN or a number for text."""

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from cogsuite.arrays import Flags, Floats, Texts, texts
from cogsuite.errors import CogError
from cogsuite.wordlist.names import composed

MORPHEME_ROLES = ("root", "affix", "loan")

_SPACED = ("segments", "morpheme_sets", "alignment", "morpheme_roles")


def is_empty(value: Any) -> bool:
    """Whether a value is None, NaN, or the NA or NaT of pandas."""
    try:
        return value is None or (not isinstance(value, np.ndarray) and bool(value != value))
    except TypeError:  # NA is neither true nor false.
        return True


def as_text(value: object) -> str:
    """A cell as a table shows it: nothing for NaN, 4 for 4.0, and a list with spaces between."""
    if isinstance(value, list | tuple | np.ndarray):
        return " ".join(map(as_text, value))
    if is_empty(value):
        return ""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def required_texts(name: str, values: Sequence[Any]) -> Sequence[str]:
    """Check a column of languages, meanings or forms. Only a name may be a number."""
    if all(issubclass(kind, str) for kind in set(map(type, values))):
        return _composed(values)
    for place, value in enumerate(values):
        if is_empty(value):
            raise _fault(place, name, value, "text. Leave out the words that are missing")
        if not (isinstance(value, str) or (name != "form" and _is_number(value))):
            raise _fault(place, name, value, "text")
    return _composed(list(map(as_text, values)))


def optional_texts(name: str, values: Sequence[Any]) -> Texts:
    """Check a column of optional text, and return it with None for whatever is empty."""
    if set(map(type, values)) <= {str, type(None)} and "" not in values:
        return texts(values)
    for place, value in enumerate(values):
        listed = name in _SPACED and isinstance(value, list | tuple | np.ndarray)
        if not (listed or isinstance(value, str) or is_empty(value) or _is_number(value)):
            raise _fault(place, name, value, "text or None")
    return texts(as_text(value) or None for value in values)


def flags(name: str, values: Sequence[Any]) -> Flags:
    """Check a column of true and false, in which an empty value counts as false."""
    return numbers_within(name, values, 0, (0, 1), "True or False", whole=True).astype(bool)


def numbers_within(
    name: str,
    values: Sequence[Any],
    default: float,
    limits: tuple[float, float],
    expected: str,
    whole: bool = False,
) -> Floats:
    """Check a column of numbers against its `limits`, and put the `default` for empty cells."""
    if not set(map(type, values)) <= {bool, int, float}:
        values = [default if is_empty(value) else value for value in values]
        for place, value in enumerate(values):
            if not isinstance(value, numbers.Real | np.bool_):
                raise _fault(place, name, value, expected)
    found: Floats = np.array(values, float)
    found[np.isnan(found)] = default
    wrong = (found < limits[0]) | (found > limits[1]) | (whole & (found != np.round(found)))
    if wrong.any():
        raise _fault(int(wrong.argmax()), name, values[wrong.argmax()], expected)
    return found


def require_roles(roles: Texts) -> None:
    for text in set(roles) - {None}:
        if not set(text.split()) <= set(MORPHEME_ROLES):
            raise CogError(f'"{text}" are no morpheme roles. Each is root, affix or loan.')


def _composed(values: Sequence[str]) -> Sequence[str]:
    """Compose any accents, as readers do, so that typed names and logs find the words."""
    whole = "\n".join(values)
    return values if composed(whole) == whole else list(map(composed, values))


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _fault(place: int, name: str, value: object, expected: str) -> TypeError:
    return TypeError(
        f"word {place + 1:,} has the {name} {value!r}. Every {name} must be {expected}."
    )
