"""The morphemes of a wordlist as members of their sets, ready to be compared across meanings."""

from functools import cached_property

import numpy as np

from cogsuite.plugin import (
    Flags,
    Floats,
    Ints,
    KernelAligner,
    Matrix,
    Wordlist,
    group_sizes,
    morphemes_of,
    offsets_of,
    pairs_within,
    phones,
    ranges,
)
from cogsuite_plugins.morphology.leftovers import class_matrix
from cogsuite_plugins.morphology.sites import Sites

# How many pairs of cognates show which sounds correspond.
_SAMPLE = 8_000


class Members:
    """Arrays have a row for each morpheme. `sets` are numbered from 0, with none left out."""

    def __init__(self, wordlist: Wordlist, sets: Ints) -> None:
        self.morphemes, self.owner = morphemes_of(wordlist)
        self.sets = np.unique(sets, return_inverse=True)[1]
        self.sites = Sites.of(self.morphemes)
        self.form = np.unique(self.morphemes.segments.astype(str), return_inverse=True)[1]
        everyone = np.arange(len(sets))
        self._aligner = KernelAligner(self.sites.words, self._sound_scores())
        self._selves = self._aligner.pairs(everyone, everyone)
        # Each set has one morpheme from each of its languages.
        self._keys, self._rows = np.unique(self._key(self.sets, everyone), return_index=True)
        self.sizes = np.bincount(self.sets[self._rows])

    def _sound_scores(self) -> Matrix:
        """Scores by sound class, raised for the sounds that correspond in this list's sets."""
        words = self.sites.words
        matrix, (first, second) = class_matrix(words.alphabet), pairs_within(self.sets, 2)
        step = len(first) // _SAMPLE + 1
        counts = (
            KernelAligner(words, matrix).align(first[::step], second[::step]).counts()[:-1, :-1]
        )
        # Most sounds stay as they are, so changes are measured against each other.
        np.fill_diagonal(counts, 0)
        totals = counts.sum(axis=0)
        expected = np.outer(totals, totals) / (totals.sum() + 1)
        learned = np.minimum(np.log((counts + 3) / (expected + 3)), 1.4)
        return Matrix(
            words.alphabet,
            np.where(learned > 0.5, np.maximum(matrix.scores, learned), matrix.scores),
            matrix.gaps,
        )

    def similarity(self, first: Ints, second: Ints) -> Floats:
        """1 for morphemes that sound the same, and 0 for those that are nothing alike."""
        scores = 2 * self._aligner.pairs(first, second)
        return np.maximum(scores / (self._selves[first] + self._selves[second]), 0)

    def mean_by_set(self, values: Floats | Flags) -> Floats:
        means: Floats = np.bincount(self.sets, values) / np.bincount(self.sets)
        return means

    def some_of(self, sets: Ints, most: int) -> tuple[Ints, Ints]:
        """Up to `most` members of each of the sets, evenly spread: whose each is, and its row."""
        taken = np.minimum(self.sizes[sets], most)
        whose, turn = np.repeat(np.arange(len(sets)), taken), ranges(0 * taken, taken)
        places = (
            offsets_of(self.sizes)[sets[whose]] + turn * self.sizes[sets[whose]] // taken[whose]
        )
        return whose, self._rows[places]

    def counterparts(self, sets: Ints, rows: Ints) -> Ints:
        """For each row, its language's member of the given set, or -1."""
        wanted = self._key(sets, rows)
        places = np.minimum(np.searchsorted(self._keys, wanted), len(self._keys) - 1)
        return np.where(self._keys[places] == wanted, self._rows[places], -1)

    def _key(self, sets: Ints, rows: Ints) -> Ints:
        keys: Ints = sets * len(self.morphemes.languages) + self.morphemes.language[rows]
        return keys

    @cached_property
    def skeletons(self) -> Ints:
        """The classes of each morpheme's consonants, which sound change seldom alters."""
        chart = {p.asjp: p.dolgopolsky for p in phones().values() if p.kind == "consonant"}
        symbols = enumerate(self.sites.words.alphabet.symbols, 33)
        table = {code: chart.get(symbol, "") for code, symbol in symbols}
        skeletons = [each.translate(table) for each in self.sites.words.strings]
        return np.unique(skeletons, return_inverse=True)[1]

    @cached_property
    def rarity(self) -> Floats:
        """Minus the log of how many of its language's morphemes should sound the same by chance."""
        words, language = self.sites.words, self.morphemes.language
        own, size = language[self.sites.word], len(words.alphabet) + 1
        context = own * size + words.previous + 1
        share = group_sizes(own * size + words.codes) / group_sizes(own)
        likely = (group_sizes(context * size + words.codes) + 5 * share) / (
            group_sizes(context) + 5
        )
        rarity: Floats = np.add.reduceat(-np.log(likely), words.offsets[:-1])
        return rarity - np.log(group_sizes(language))

    @cached_property
    def lexeme(self) -> Ints:
        """A number that morphemes share if they have the same form in the same language."""
        keys = self.morphemes.language * len(self.form) + self.form
        return np.unique(keys, return_inverse=True)[1]

    @cached_property
    def bound(self) -> Flags:
        """Which morphemes are never a whole word in their language."""
        return ~np.isin(self.lexeme, self.lexeme[group_sizes(self.owner) == 1])

    @cached_property
    def homonyms(self) -> Ints:
        """How many morphemes of its language have just the same form as each."""
        return group_sizes(self.lexeme)

    @cached_property
    def prefixes(self) -> Flags:
        """Which sets are short and never end a word, so that likeness of form shows nothing."""
        final = np.diff(self.owner, append=len(self.owner)) > 0
        ending = self.mean_by_set(~self.bound | final)
        return (ending < 0.3) & (self.mean_by_set(self.rarity) < -1)

    @cached_property
    def kinship(self) -> Floats:
        """For each two languages, the share of their sets that they have in common."""
        from scipy.sparse import csr_array

        cells = self.morphemes.language[self._rows], self.sets[self._rows]
        having = csr_array((np.ones(len(self._rows)), cells))
        shared = (having @ having.T).toarray()
        kinship: Floats = shared / np.minimum.outer(shared.diagonal(), shared.diagonal())
        return kinship
