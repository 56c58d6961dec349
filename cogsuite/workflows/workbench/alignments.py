"""Keep the alignments of the inherited words through edits that cannot have changed them."""

from cogsuite.cognates.alignment import SetAlignments
from cogsuite.edits.analysis import Analysis


class LastAlignments:
    """A cache of the last alignments, so that an edit such as a proto-form need not redo them."""

    def __init__(self) -> None:
        self._last: tuple[object, SetAlignments] | None = None

    def inherited(self, analysis: Analysis) -> SetAlignments:
        """Return `analysis.inherited`, from the cache if nothing that it rests on has changed."""
        basis, last = _basis(analysis), self._last
        if not last or last[0] != basis:
            self._last = last = basis, analysis.inherited
        return last[1]


def _basis(analysis: Analysis) -> object:
    words, sets = analysis.wordlist, analysis.sets
    columns = words.id, words.language_names, words.meaning_names, words.form, words.segments
    lists = [each.tolist() for each in (*columns, words.morpheme_roles, sets.labels, sets.loan)]
    return lists, analysis.decisions.aligned, words.metadata.languages
