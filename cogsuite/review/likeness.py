"""How alike words are, by a measure that needs no model and so is ready at once."""

from cogsuite.arrays import Floats, Ints, texts
from cogsuite.sounds.alphabets import Alphabet
from cogsuite.wordlist.words import Wordlist


class Likeness:
    """One less the normalised edit distance, averaged over narrow and broad sound classes.

    >>> Likeness(words).between(np.array([0]), np.array([1, 2]))
    array([[0.875, 0.25]])
    """

    def __init__(self, words: Wordlist) -> None:
        alphabets = Alphabet.suited_to(words.notation), Alphabet.named("dolgopolsky")
        self._spellings = [texts(alphabet.encode(words).strings) for alphabet in alphabets]

    def between(self, rows: Ints, columns: Ints) -> Floats:
        """A table from 0 to 1, for the words in some `rows` with those in some `columns`."""
        from rapidfuzz.distance import Levenshtein
        from rapidfuzz.process import cdist

        narrow, broad = (
            cdist(
                own[rows].tolist(), own[columns].tolist(), scorer=Levenshtein.normalized_similarity
            )
            for own in self._spellings
        )
        likeness: Floats = (narrow + broad) / 2
        return likeness
