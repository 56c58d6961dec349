"""Recognise the words that a model was trained on, since a score on those flatters it."""

from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Ints
from cogsuite.errors import counted, listed, require_type
from cogsuite.scoring.model import Model
from cogsuite.scoring.training_lists import UNSAMPLED, TrainingList, word_hashes
from cogsuite.wordlist.words import Wordlist

# A language is recognised if this share of its sampled words is in a training list. A copy has
# nearly all, even after some edits, and a related language seldom has half.
_LEAST_SHARE = 0.7
_LEAST_SAMPLED = 5


class Overlap(NamedTuple):
    """A training list of a model, and the languages of a wordlist whose words it holds."""

    source: TrainingList
    languages: tuple[str, ...]


def seen_in_training(model: Model, wordlist: Wordlist) -> list[Overlap]:
    """Find the training lists of `model` that hold languages of `wordlist`, largest overlap first.

    Languages are recognised by their words, so names, order and selection do not matter. Only the
    shipped models record their training lists; for any other the answer is empty.

    >>> model = builtin_model("pretrained", "ipa")
    >>> seen_in_training(model, words)[0].source.name  # It has many of the demo's words.
    'iecor'
    """
    require_type(model, Model)
    require_type(wordlist, Wordlist)
    if not model.training_lists:
        return []
    columns, overlaps = [word_hashes(wordlist.form), word_hashes(wordlist.segments)], []
    for source in model.training_lists:
        by_form, by_segments = (_recognised(wordlist, each, source.hashes) for each in columns)
        if seen := np.flatnonzero(by_form | by_segments).tolist():
            overlaps.append(Overlap(source, tuple(wordlist.languages[place] for place in seen)))
    return sorted(overlaps, key=lambda overlap: -len(overlap.languages))


def training_caveat(model: Model | None, wordlist: Wordlist) -> str | None:
    """Return what should be said beside any score of `model` on `wordlist`, or None if nothing.

    The sentence names the lists' authors, and says that the score is not a blind test.
    """
    if model is None or not (overlaps := seen_in_training(model, wordlist)):
        return None
    seen = len({language for overlap in overlaps for language in overlap.languages})
    total = len(wordlist.languages)
    which = "all of these languages" if seen == total else f"{seen} of {counted(total, 'language')}"
    credits = listed([overlap.source.credit for overlap in overlaps])
    return (
        f'The model "{model.name}" was trained on {which} ({credits}), so a score against '
        "their coding is not a blind test. Expect a lower one on new data."
    )


def _recognised(wordlist: Wordlist, hashes: Ints, known: Ints) -> Flags:
    """Say which languages have most of their sampled words among the `known` hashes."""
    sampled, size = hashes != UNSAMPLED, len(wordlist.languages)
    language = wordlist.language[sampled]
    tried = np.bincount(language, minlength=size)
    found = np.bincount(language, np.isin(hashes[sampled], known), size)
    # With only a few words of each language, the list is judged as a whole.
    whole = found.sum() >= _LEAST_SHARE * tried.sum() and tried.sum() >= _LEAST_SAMPLED
    recognised: Flags = (found >= _LEAST_SHARE * tried) & (whole | (tried >= _LEAST_SAMPLED))
    return recognised
