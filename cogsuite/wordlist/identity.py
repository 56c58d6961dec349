"""Recognise a word again, in a later edition of its file, an edited export or another store."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from cogsuite.wordlist.words import Wordlist

# A name counts as changed, and not as gone, if a new name has this share of its forms.
_LEAST_FORMS_KEPT = 0.8
# A form counts as mended, and not as replaced, if it keeps this share of its letters.
_LEAST_LIKENESS = 0.5


class WordKey(NamedTuple):
    """What a word is known by."""

    id: str
    language: str
    meaning: str
    form: str

    @classmethod
    def of(cls, wordlist: Wordlist, row: int) -> "WordKey":
        language, meaning = wordlist.language[row], wordlist.meaning[row]
        names = wordlist.languages[language], wordlist.meanings[meaning]
        return cls(wordlist.id[row], *names, wordlist.form[row])

    @classmethod
    def all_of(cls, wordlist: Wordlist) -> list["WordKey"]:
        columns = wordlist.id, wordlist.language_names, wordlist.meaning_names, wordlist.form
        return list(map(cls, *columns))

    def renamed(self, languages: Mapping[str, str], meanings: Mapping[str, str]) -> "WordKey":
        """Return the key with any new name for its language and for its meaning."""
        language, meaning = self.language, self.meaning
        return self._replace(
            language=languages.get(language, language), meaning=meanings.get(meaning, meaning)
        )

    def __str__(self) -> str:
        return f"{self.language} {self.form} ({self.id})"


NO_WORD = WordKey("", "", "", "")


class Matches(NamedTuple):
    """For each old word that was found, its place among the new ones; and the changed names."""

    places: dict[int, int]
    languages: dict[str, str]
    meanings: dict[str, str]


def match_words(
    old: Sequence[WordKey], new: Sequence[WordKey], complete: bool = True, same_ids: bool = False
) -> Matches:
    """Pair each of the `old` words with the one of the `new` that is the same word, if any.

    Rows may have moved and ids changed, so a word is known first by its language, meaning and
    form. If `old` is a `complete` list, renamed languages and meanings and mended forms are
    recognised too. With `same_ids`, ids tell twins apart, and follow a word to another
    language or meaning.
    """
    languages = _renamed(old, new, "language") if complete else {}
    meanings = _renamed(old, new, "meaning") if complete else {}
    if languages or meanings:
        old = [key.renamed(languages, meanings) for key in old]
    pairing = _Pairing(old, new)
    if same_ids:
        pairing.join(lambda key: key)
    pairing.join(lambda key: key[1:])
    if same_ids:
        pairing.join(lambda key: (key.id, key.language, key.form))
        pairing.join(lambda key: (key.id, key.meaning, key.form))
    if complete:
        pairing.join(lambda key: key[1:3], _alike)
    return Matches(pairing.places, languages, meanings)


class _Pairing:
    def __init__(self, old: Sequence[WordKey], new: Sequence[WordKey]) -> None:
        self.places: dict[int, int] = {}
        self._old, self._new = dict(enumerate(old)), dict(enumerate(new))

    def join(
        self,
        shared: Callable[[WordKey], Hashable],
        fits: Callable[[WordKey, WordKey], bool] | None = None,
    ) -> None:
        """Pair the words still single that have something `shared`. A test must fit just one."""
        waiting = defaultdict(list)
        for place, key in self._new.items() if self._old else ():
            waiting[shared(key)].append(place)
        for own, key in list(self._old.items()):
            rivals = waiting.get(shared(key), [])
            found = [p for p in rivals if fits(key, self._new[p])] if fits else rivals[:1]
            if len(found) == 1:
                self.places[own] = found[0]
                rivals.remove(found[0])
                del self._old[own], self._new[found[0]]


def _alike(one: WordKey, other: WordKey) -> bool:
    return SequenceMatcher(None, one.form, other.form).ratio() >= _LEAST_LIKENESS


def _renamed(old: Sequence[WordKey], new: Sequence[WordKey], field: str) -> dict[str, str]:
    """Each name that has gone, with the one new name that has nearly all of its forms."""
    place = WordKey._fields.index(field)
    known, present = ({key[place] for key in keys} for keys in (old, new))
    newcomers, lost = defaultdict(set), defaultdict(list)
    for key in new:
        if key[place] not in known:
            newcomers[key.form].add(key[place])
    for key in old:
        if key[place] not in present:
            lost[key[place]].append(key.form)
    renamed = {}
    for name, forms in lost.items():
        votes = Counter(newcomer for form in forms for newcomer in newcomers[form])
        (best, most), (_, next_most), *_ = [*votes.most_common(2), ("", 0), ("", 0)]
        if most >= _LEAST_FORMS_KEPT * len(forms) and most > next_most:
            renamed[name] = best
    return renamed
