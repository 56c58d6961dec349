"""What a check finds."""

from dataclasses import dataclass, field
from enum import StrEnum

from cogsuite.arrays import Ints
from cogsuite.wordlist.lookup import cite_word
from cogsuite.wordlist.words import Wordlist

EXAMPLES = 3


class Kind(StrEnum):
    COVERAGE = "coverage"
    LOW_COVERAGE = "low coverage"
    RARE_MEANING = "rare meaning"
    OVERLAP = "little overlap"
    UNKNOWN_SYMBOL = "unknown symbol"
    IGNORED_SYMBOL = "ignored symbol"
    NOTATION = "notation"
    PLACEHOLDER = "placeholder"
    DIGITS = "digits"
    ODD_FORM = "odd form"
    DUPLICATE = "duplicate"
    DUPLICATE_LIST = "duplicate list"
    SIMILAR_NAMES = "similar names"
    CODING = "coding"


@dataclass(frozen=True)
class Finding:
    """Something about a wordlist that deserves a look.

    Its `subject` is a symbol, a language, a meaning or a pair of them, and `count` says how many
    things it concerns. If it is about words, `rows` has all of those.
    """

    kind: Kind
    subject: str
    count: int
    detail: str
    examples: tuple[str, ...] = ()
    rows: tuple[int, ...] = field(default=(), repr=False)

    @property
    def is_problem(self) -> bool:
        """The summary of coverage is always given, and asks for nothing."""
        return self.kind is not Kind.COVERAGE


def about_words(
    kind: Kind, subject: str, detail: str, words: Wordlist, rows: Ints | list[int]
) -> Finding:
    """Make a finding about some rows of a wordlist, with the first few as its examples."""
    examples = tuple(f"{cite_word(words, row)} ({words.id[row]})" for row in rows[:EXAMPLES])
    return Finding(kind, subject, len(rows), detail, examples, tuple(map(int, rows)))
