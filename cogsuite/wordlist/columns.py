"""Make a wordlist's columns from its words' fields, adding any missing ids and segments."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from cogsuite.arrays import Ints, Texts, numbered, texts
from cogsuite.errors import CogError
from cogsuite.sounds.habits import segment_forms
from cogsuite.sounds.phones import BOUNDARY
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist import fields

MAX_SEGMENTS = 200
NO_CCN = -1


def checked(columns: dict[str, Sequence[Any]]) -> dict[str, Any]:
    """An array for each field of `Word` from the form on."""
    ccn, certainty = columns.pop("ccn"), columns.pop("loan_certainty")
    arrays: dict[str, Any] = {
        "form": texts(fields.required_texts("form", columns.pop("form"))),
        "loan": fields.flags("loan", columns.pop("loan")),
        "doubt": fields.flags("doubt", columns.pop("doubt")),
        "ccn": fields.numbers_within("ccn", ccn, NO_CCN, (NO_CCN, 999), "a class number", True),
        "loan_certainty": fields.numbers_within(
            "loan_certainty", certainty, 1, (0, 1), "a number from 0 to 1"
        ),
    }
    arrays |= {name: fields.optional_texts(name, values) for name, values in columns.items()}
    fields.require_roles(arrays["morpheme_roles"])
    return arrays | {"id": _with_ids(arrays["id"]), "ccn": arrays["ccn"].astype(np.int64)}


def _with_ids(ids: Texts) -> Texts:
    missing = np.flatnonzero(np.equal(ids, np.array(None)))
    taken = set(ids) - {None}
    if len(taken) + len(missing) < len(ids):
        distinct, places = numbered(filter(None, ids))
        repeated = distinct[int(np.argmax(np.bincount(places)))]
        raise CogError(f'two words have the id "{repeated}". Give each word its own.')
    start = 1 + max((int(i) for i in taken if i.isdecimal()), default=0) if len(missing) else 0
    ids[missing] = texts(map(str, range(start, start + len(missing))))
    return ids


def with_segments(given: Texts, forms: Texts, language: Ints, notation: Notation) -> Texts:
    """The `given` segments, and where there are none, those that the form is cut into."""
    bare = ~given.astype(bool)
    cut = iter(segment_forms(forms[bare].tolist(), language[bare].tolist(), notation))
    filled = texts(
        (_without_hyphens(own) if "-" in own else own) if own else next(cut) for own in given
    )
    for form, segments in zip(forms, filled, strict=True):
        if len(segments) > MAX_SEGMENTS and segments.count(" ") >= MAX_SEGMENTS:
            raise CogError(
                f'the form "{form[:40]}…" has more than {MAX_SEGMENTS} segments, which is the '
                "limit. Is it a comment in the wrong column?"
            )
    return filled


def _without_hyphens(segments: str) -> str:
    """Turn hyphens within a word into morpheme boundaries, since `-` is kept for gaps."""
    inner = re.sub(r"^(- )+|( -)+$", "", segments)
    return " ".join(BOUNDARY if each == "-" else each for each in inner.split(" "))
