"""Results as named columns: what the commands print, and what `pandas.DataFrame` takes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogsuite.cognates.alignment import SetAlignments
from cogsuite.cognates.sets import CognateSets
from cogsuite.errors import require_type
from cogsuite.scoring.ranking import Ranking
from cogsuite.wordlist.words import Wordlist

Table = dict[str, NDArray[Any]]


def ranking_table(words: Wordlist, rankings: Iterable[Ranking]) -> Table:
    """Gather the batches that `rank` yields into named columns, with a row for each pair of words.

    `pandas.DataFrame` takes the result as it is.

    >>> ranking_table(words, rank(words, top=3))["score"]
    """
    require_type(words, Wordlist)
    none = np.empty(0, np.int64)
    own = (ranking.of(words) for ranking in rankings)
    parts = [(none, none, np.empty(0)), *((r.first, r.second, r.scores) for r in own)]
    a, b, scores = map(np.concatenate, zip(*parts, strict=True))
    return {
        "language_a": words.language_names[a],
        "language_b": words.language_names[b],
        "meaning": words.meaning_names[a],
        "form_a": words.form[a],
        "form_b": words.form[b],
        "score": scores,
        "word_id_a": words.id[a],
        "word_id_b": words.id[b],
    }


def sets_table(sets: CognateSets, aligned: SetAlignments | None = None) -> Table:
    """Lay cognate sets out as named columns, with a row for each word in the wordlist's order.

    With `aligned`, each word's alignment takes the place of its confidence. `pandas.DataFrame`
    takes the result as it is.

    >>> sets_table(sets)["cognate_set"]
    """
    require_type(sets, CognateSets)
    words = sets.wordlist
    morphemes = words.segments if sets.morphemes is None else sets.morphemes
    parts = {"morphemes": morphemes, "morpheme_sets": sets.morpheme_sets}
    return {
        "word_id": words.id,
        "cognate_set": sets.labels,
        **({} if aligned is None else {"alignment": aligned.rows()}),
        "meaning": words.meaning_names,
        "language": words.language_names,
        "form": words.form,
        **({"confidence": sets.confidence} if aligned is None else {}),
        **(parts if sets.morpheme_sets.any() else {}),
    }
