"""Decide whether class labels restart in each meaning, or name one set wherever they stand."""

import itertools
from collections import Counter
from collections.abc import Sequence

from cogsuite.plugin import NO_SET, split_morphemes
from cogsuite_datasets.readers.cells import Form
from cogsuite_datasets.readers.codes import Code

# Unrelated words of one language seldom share this much; one morpheme in two words mostly does.
_ALIKE = 0.6
_ROWS_COMPARED = 20_000
_FIRST_LABELS = ("1", "A", "a", "I", "i")


def restart_in_each_meaning(
    languages: Sequence[str], meanings: Sequence[str], forms: Sequence[Form], codes: Sequence[Code]
) -> bool:
    """Judge the labels of a column, given with each word's language, meaning and form.

    A label that really recurs, as that of an affix does, stands for like forms in its several
    meanings, and one that restarts does not. Where no language shows which, labels are taken to
    restart if they are found in meaning after meaning. Loans are no evidence, as a word is often
    borrowed with another meaning.
    """
    uses = {
        (meaning, label)
        for meaning, code in set(zip(meanings, codes, strict=True))
        for label in _labels(code)
        if label != NO_SET and not code.loan
    }
    spread = Counter(label for _, label in uses)
    shared = sum(count for count in spread.values() if count > 1)
    widespread = 3 * max(spread.values(), default=0) >= len({meaning for meaning, _ in uses})
    # A few labels that recur are meant to, or are slips that restarting would not explain.
    if 3 * shared <= len(uses):
        return False
    # Labels that restart do so from the first, so a second use of 7 alone is no sign of that.
    if shared == 2 and spread.most_common(1)[0][0] not in _FIRST_LABELS:
        return False
    often = widespread or 3 * len(spread) <= len(uses)
    if alike := _likenesses(languages, meanings, forms, codes):
        return sum(alike) / len(alike) < (0.5 if often else 0.25)
    return often


def _labels(code: Code) -> tuple[str, ...]:
    return code.morphemes or ((code.label,) if code.label else ())


def _likenesses(
    languages: Sequence[str], meanings: Sequence[str], forms: Sequence[Form], codes: Sequence[Code]
) -> list[bool]:
    """For each label that a language repeats in another meaning, say if the forms are alike."""
    from rapidfuzz.distance import Indel

    last: dict[tuple[str, str], tuple[str, str]] = {}
    alike = []
    chosen = set(list(dict.fromkeys(languages))[:: len(languages) // _ROWS_COMPARED + 1])
    words = zip(languages, meanings, forms, codes, strict=True)
    for language, meaning, form, code in itertools.compress(
        words, map(chosen.__contains__, languages)
    ):
        labels, whole = _labels(code), form.segments or " ".join(form.text)
        parts = split_morphemes(whole) if code.morphemes else [whole]
        for label, part in zip(labels, parts if len(parts) == len(labels) else [], strict=False):
            before, earlier = last.get((language, label), (meaning, ""))
            if before != meaning and label != NO_SET:
                alike.append(Indel.normalized_similarity(part.split(), earlier.split()) >= _ALIKE)
            last[language, label] = meaning, part
    return alike
