from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.aligned import aligned_lines
from cogsuite.cli.output import Format, FormatOption, Row, print_rows, printable
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.cognates.sets import CognateSets
from cogsuite.correspondences.citations import cite_sets
from cogsuite.correspondences.explanation import Column, explain
from cogsuite.methods.method import require_known_options
from cogsuite.wordlist.lookup import cite_word, find_word
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.session import SCORING_KINDS
from cogsuite.workflows.steps.correspondences import ComparedLanguages

_PROBABILISTIC = "adaptive"
_COLUMNS = [
    "segment_a",
    "segment_b",
    "position",
    "position_b",
    "score",
    "count",
    "strength",
    "verdict",
]


@with_plugin_options(*SCORING_KINDS)
def command(
    context: typer.Context,
    dataset: shared.Dataset,
    first: Annotated[str, shared.WORD],
    second: Annotated[str, shared.WORD],
    sets: shared.Sets = None,
    model: shared.ModelName = None,
    aligner: shared.AlignerName = None,
    similarity: shared.SimilarityName = None,
    measure: shared.MeasureName = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """A column's count and examples come from the cognate sets of the other meanings.

    The second word may be just a language.

    Example: cog explain demo English:father Italian
    """
    session = session_of(context, dataset, languages, exclude)
    scoring = session.scoring(model, aligner, similarity, measure, options)
    require_known_options(options, scoring.methods)
    words = session.wordlist
    a = find_word(words, first)
    b = find_word(words, second, a)
    compared = ComparedLanguages(session, session.analysis(sets), words.languages)
    found = explain(compared.aligned, a, b, scoring)
    session.commit()
    name = "probability" if scoring.methods[0].name == _PROBABILISTIC else "similarity"
    most = 3 if style is Format.TABLE else None
    rows = [_row(column, words, most) for column in found.columns]
    if style is not Format.TABLE:
        names = ["word_id_a", "word_id_b", name, *_COLUMNS, "examples"]
        print_rows(names, [(*words.id[[a, b]], found.score, *row) for row in rows], style)
        return
    labels = [(words.id[row], cite_word(words, row)) for row in (a, b)]
    typer.echo("\n".join(aligned_lines(labels, found.rows, words.notation)) + "\n")
    print_rows([*_COLUMNS, "examples"], rows, style)
    print(f"\n{name.capitalize()}: {found.score:.3f} ({printable(scoring.label)})")
    print(printable(_membership(compared.sets, a, b)))


def _row(column: Column, words: Wordlist, most: int | None) -> Row:
    support, shown = column.support, column.broken or column.support
    count = (support.count if support else 0) if column.position else None
    figures = column.score, count, support and round(support.strength, 6)
    examples = cite_sets(words, shown.examples, most) if shown else ""
    positions = column.position, column.position_b
    return *column.segments, *positions, *figures, _verdict(column), examples


def _verdict(column: Column) -> str:
    if column.broken:
        return f"breaks {' : '.join(map(str, column.broken.sounds))} ({column.broken.count})"
    if not column.position:
        return "not counted"
    return "regular" if column.regular else "weak" if column.support else "unattested"


def _membership(sets: CognateSets, a: int, b: int) -> str:
    together = sets.set_numbers[a] == sets.set_numbers[b] >= 0
    edited = ", with your edits," if sets.corrected[[a, b]].any() else ""
    loans = "".join(
        f" {sets.wordlist.form[w]} is marked as a loan." for w in (a, b) if sets.loan[w]
    )
    return f"The {sets.source} sets{edited} {'join' if together else 'do not join'} the two.{loans}"
