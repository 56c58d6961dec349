"""Three views of a sweep: by language pair, by system, and by pair of systems."""

import itertools
import math
from collections.abc import Iterator

from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, Row, print_batches, print_rows
from cogsuite.evaluation.significance import Summary, TTest, paired_t_test
from cogsuite.evaluation.sweeps import Sweep
from cogsuite.scoring.scoring import Scoring

_PAIR = ["language_a", "language_b", "pairs", "cognates"]
_PARTS = ("aligner", "similarity", "measure")


def print_pairs(sweep: Sweep, style: Format) -> None:
    """The summary follows each system's pairs, with its name in place of the languages."""
    counts = zip(sweep.language_pairs, sweep.pairs.tolist(), sweep.cognates.tolist(), strict=True)
    heads: list[Row] = [(*names, pairs, cognates) for names, pairs, cognates in counts]
    heads += [(name, None, None, None) for name in Summary._fields]
    labels = [scoring.label for scoring in sweep.scorings]
    columns = (
        [*row.tolist(), *summary]
        for row, summary in zip(sweep.precisions, sweep.summaries, strict=True)
    )
    if style is Format.TABLE:
        rows = ((*head, *values) for head, *values in zip(heads, *columns, strict=True))
        print_rows([*_PAIR, *(labels if labels[1:] else ["average_precision"])], rows, style)
        return
    batches = (
        [(*head, value, label) for head, value in zip(heads, _known(values), strict=True)]
        for label, values in zip(labels, columns, strict=True)
    )
    print_batches([*_PAIR, "average_precision", "system"], batches, style)


def print_systems(sweep: Sweep, style: Format) -> None:
    """`p_value` is that of the test that the best system is better than this one."""
    best = sweep.best_first[0]
    if style is Format.TABLE and len({_parts(s)[1] for s in sweep.scorings} - {None}) > 2:
        _print_grid(sweep)
    else:
        parts = [] if style is Format.TABLE else ["model", "level", *_PARTS]
        rows = _system_rows(sweep, bool(parts))
        print_rows(["system", *parts, *Summary._fields, "p_value"], rows, style)
    note(f"Best: {sweep.scorings[best].label}, with a mean of {sweep.summaries[best].mean:.3f}.")


def print_tests(sweep: Sweep, style: Format) -> None:
    """Each system against every one with a lower mean."""
    labels, figures = [scoring.label for scoring in sweep.scorings], sweep.precisions
    rows = (
        (labels[a], labels[b], *_known(paired_t_test(figures[a], figures[b])))
        for a, b in itertools.combinations(sweep.best_first, 2)
    )
    print_rows(["system_a", "system_b", *TTest._fields], rows, style)


def _system_rows(sweep: Sweep, with_parts: bool) -> Iterator[Row]:
    best = sweep.precisions[sweep.best_first[0]]
    for scoring, summary, row in zip(
        sweep.scorings, sweep.summaries, sweep.precisions, strict=True
    ):
        model = scoring.model
        level = model.level if model and len(model.matrices) > 1 else None
        parts = (model and model.name, level, *_parts(scoring)) if with_parts else ()
        yield scoring.label, *parts, *_known([*summary, paired_t_test(best, row).p_value])


def _print_grid(sweep: Sweep) -> None:
    """The means with a column per similarity, as the thesis lays them out."""
    grid: dict[tuple[str, str], dict[str, float]] = {}
    for scoring, summary in zip(sweep.scorings, sweep.summaries, strict=True):
        aligner, similarity, _ = _parts(scoring)
        system = scoring.model.label if scoring.model else scoring.label
        grid.setdefault((aligner or "", system), {})[similarity or "mean"] = summary.mean
    columns = list(dict.fromkeys(name for cells in grid.values() for name in cells))
    keys = sorted(grid, key=lambda key: (not key[0], key[0]))
    rows = [(system, aligner, *map(grid[aligner, system].get, columns)) for aligner, system in keys]
    print_rows(["system", "aligner", *columns], rows, Format.TABLE)


def _parts(scoring: Scoring) -> list[str | None]:
    names = {method.kind: method.name for method in scoring.methods}
    return [names.get(kind) for kind in _PARTS]


def _known(values: Row) -> list[float | None]:
    """NaN is an empty cell."""
    return [None if math.isnan(value) else value for value in values]
