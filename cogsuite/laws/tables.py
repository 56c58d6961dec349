"""Laws, derivations and innovations as rows, which commands print and documents list."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cogsuite.innovations.search import Innovation
from cogsuite.laws.history import Derivation, History, Tally
from cogsuite.laws.law import written
from cogsuite.wordlist.lookup import cite_word
from cogsuite.wordlist.words import Wordlist


class LawRow(NamedTuple):
    """A law, or one of its changes. `count` and `exceptions` count sounds, and not words."""

    language: str
    number: int
    law: str
    source: str
    target: str
    environment: str
    count: int  # type: ignore[assignment]
    exceptions: int
    sporadic: bool
    examples: str
    exception_words: str


class DerivationRow(NamedTuple):
    """A word beside what the laws make of its proto-form. `unexplained` has the differences."""

    word_id: str
    language: str
    meaning: str
    form: str
    proto_form: str
    derived: str
    regular: bool
    unexplained: str
    steps: str


class InnovationRow(NamedTuple):
    """An `Innovation`, with its languages and examples written out."""

    branch: str
    kind: str
    status: str
    change: str
    count: int  # type: ignore[assignment]
    shown_by: str
    also_in: str
    examples: str


def law_rows(
    histories: Iterable[History], words: Wordlist, most: int | None = None, whole: bool = False
) -> Iterator[LawRow]:
    """List each change of each law, or each law as a `whole`, with at `most` so many examples.

    >>> next(law_rows(find_laws(aligned, "Dutch", ["German"]), words)).language
    'German'
    """
    for history in histories:
        protos = {each.word: each.proto for each in history.evidence.descent.reflexes}
        laws = (list(own) for _, own in groupby(history.tallies, lambda tally: tally.number))
        for tallies in laws if whole else ([tally] for tally in history.tallies):
            number, law, *_ = tallies[0]
            sources, targets = zip(*(map(written, each.change) for each in tallies), strict=True)
            sides = [_in_turn(tallies, name) for name in ("examples", "exceptions")]
            cited = [
                _listed([_descent(protos[row], words, row) for row in dict.fromkeys(rows)], most)
                for rows in sides
            ]
            changes = ", ".join(sources), ", ".join(targets), law.where
            counts = len(sides[0]), len(sides[1]), law.sporadic and not law.layered
            yield LawRow(history.language, number, str(law), *changes, *counts, *cited)


def derivation_rows(histories: Iterable[History], words: Wordlist) -> Iterator[DerivationRow]:
    """List each inherited word with its derivation, in which numbers stand for the laws.

    >>> next(derivation_rows(find_laws(aligned, "Dutch", ["German"]), words)).steps
    """
    for history in histories:
        for each in history.derivations:
            yield DerivationRow(
                words.id[each.word],
                history.language,
                words.meaning_names[each.word],
                words.form[each.word],
                each.proto,
                each.derived,
                each.regular,
                ", ".join(map(str, each.mismatches)),
                steps_of(each),
            )


def innovation_rows(
    innovations: Iterable[Innovation], words: Wordlist, most: int | None = None
) -> Iterator[InnovationRow]:
    """List what `find_innovations` found, with at `most` so many examples.

    >>> next(innovation_rows(find_innovations(tree, sets), words, most=2)).change
    """
    for each in innovations:
        branch, shown_by, also_in = map(", ".join, (each.branch, each.shown_by, each.also_in))
        examples = _listed([cite_word(words, row) for row in each.examples], most)
        what = each.kind.value, each.status.value, each.change, each.count
        yield InnovationRow(branch, *what, shown_by, also_in, examples)


def steps_of(derivation: Derivation) -> str:
    """A derivation on one line, as in "*taki > taʔi (1) > kaʔi (2)"."""
    steps = (f"{spelled_out(segments)} ({number})" for number, segments in derivation.steps)
    return " > ".join([f"*{spelled_out(derivation.proto)}", *steps])


def spelled_out(segments: str) -> str:
    """Space-separated segments, written as one word."""
    return written(tuple(segments.split())).replace(" ", "").replace("+", "-")


def _descent(proto: Sequence[str], words: Wordlist, row: int) -> str:
    form = "".join(proto).replace("#", "-")
    return f"*{form} > {words.form[row]} ‘{words.meaning_names[row]}’"


def _in_turn(tallies: Sequence[Tally], name: str) -> list[int]:
    """The words of several changes, with the best of each change first."""
    ranked = [pair for tally in tallies for pair in enumerate(getattr(tally, name))]
    return [row for _, row in sorted(ranked, key=lambda pair: pair[0])]


def _listed(items: Sequence[str], most: int | None) -> str:
    shown, more = "; ".join(items[:most]), len(items) - len(items[:most])
    return f"{shown} (+{more})".strip() if more else shown
