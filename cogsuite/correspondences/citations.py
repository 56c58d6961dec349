"""Write words as a linguist cites them."""

from cogsuite.arrays import Ints
from cogsuite.wordlist.lookup import cite_word
from cogsuite.wordlist.words import Wordlist

_MOST_FORMS = 4


def cite_sets(wordlist: Wordlist, sets: Ints, most: int | None = None) -> str:
    """Cite some cognate sets in running text, as in "kai : tai ‘sea’; kū : tū ‘stand’ (+3)".

    `sets` has a line for each set, with the row of each language's word, or -1 where it has none.
    The `examples` of a correspondence are in that form. Only the first `most` sets are spelled out.

    >>> first = find_correspondences(aligned, ["English", "Italian"])[0]
    >>> cite_sets(words, first.examples, most=2)
    """
    cited = "; ".join(_cite_set(wordlist, words[words >= 0]) for words in sets[:most])
    more = len(sets) - len(sets[:most])
    return f"{cited} (+{more})".strip() if more else cited


def _cite_set(wordlist: Wordlist, words: Ints) -> str:
    if len(words) == 1:
        return cite_word(wordlist, words[0])
    forms = wordlist.form[words].tolist()
    if len(forms) > _MOST_FORMS:
        forms = [*list(dict.fromkeys(forms))[: _MOST_FORMS - 1], "…"]
    meanings = list(dict.fromkeys(wordlist.meaning_names[words]))[:_MOST_FORMS]
    return f"{' : '.join(forms)} ‘{', '.join(meanings)}’"
