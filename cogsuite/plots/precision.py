"""How well some systems rank cognates."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from cogsuite.arrays import Floats
from cogsuite.evaluation.precision import RECALLS
from cogsuite.evaluation.sweeps import Sweep
from cogsuite.plots.canvas import INK, label_of, styled, widest
from cogsuite.scoring.scoring import Scoring

MOST_LINES = 10
_MARKERS = "os^vD<>PX*"


def sweep_figure(sweep: Sweep) -> Figure:
    """Precision by level if a model was swept over levels, and else by recall."""
    levels = {(s.model.name, s.model.level) for s in sweep.scorings if s.model}
    swept = len(levels) > len({name for name, _ in levels})
    return level_figure(sweep) if swept else recall_figure(sweep)


def recall_figure(sweep: Sweep) -> Figure:
    """The mean curves of the best systems. A lone system has its language pairs' curves too."""
    best = sweep.best_first[:MOST_LINES]
    if len(sweep.scorings) > 1:
        curves = {sweep.scorings[row].label: sweep.curves[row] for row in best}
        cut = len(best) < len(sweep.scorings)
        return curves_figure(curves, f"The best {len(best)} systems" if cut else "")
    names = (f"{a} – {b}" for a, b in sweep.language_pairs)
    few = 1 < len(sweep.language_pairs) <= MOST_LINES
    curves = dict(zip(names, sweep.pair_curves, strict=True)) if few else {}
    return curves_figure(curves, sweep.scorings[0].label, mean=sweep.curves[0])


def curves_figure(
    curves: Mapping[str, Floats], title: str = "", mean: Floats | None = None
) -> Figure:
    """Interpolated precision against recall, with each curve's average in the key."""
    ordered = sorted(curves.items(), key=lambda item: -item[1].mean())
    shown = ordered if mean is None else [*ordered, ("Mean", mean)]
    labels = [f"{curve.mean():.3f}  {label_of(name)}" for name, curve in shown]
    with styled([*labels, title]):
        figure = Figure((5.6 + widest(labels, 9), 3.8), layout="constrained")
        axes = figure.subplots()
        for number, (_, curve) in enumerate(ordered):
            axes.plot(RECALLS, curve, marker=_MARKERS[number % 10], markersize=3.5, linewidth=1)
        if mean is not None:
            axes.plot(RECALLS, mean, color=INK, linewidth=2.2)
        axes.set(xlabel="Recall", ylabel="Interpolated precision", ylim=(0, 1.02))
        axes.set_title(label_of(title), loc="left")
        axes.grid(alpha=0.25)
        figure.legend(axes.lines, labels, loc="outside right center")
    return figure


def level_figure(sweep: Sweep) -> Figure:
    """A panel per model and aligner, and a line per similarity, as in thesis figures 5.1-4.

    Systems without a model have no level, and are dashed lines across every panel.
    """
    panels: dict[str, dict[str, dict[int, float]]] = {}
    baselines = {}
    for scoring, summary in zip(sweep.scorings, sweep.summaries, strict=True):
        if scoring.model:
            panel, line = _place_of(scoring)
            panels.setdefault(panel, {}).setdefault(line, {})[scoring.model.level] = summary.mean
        else:
            baselines[scoring.label] = summary.mean
    names = list(dict.fromkeys(name for lines in panels.values() for name in lines))
    columns = min(len(panels), 2)
    rows, key = -(-len(panels) // columns), {}
    with styled([*panels, *names, *baselines]):
        figure = Figure((3.6 * columns + 1.6, 2.9 * rows + 0.3), layout="constrained")
        grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
        for axes, (title, lines) in zip(grid, panels.items(), strict=False):
            for name, points in lines.items():
                number, (x, y) = names.index(name) % 10, np.array(sorted(points.items())).T
                look = {"color": f"C{number}", "marker": _MARKERS[number], "markersize": 3.5}
                (key[name],) = axes.plot(x, y, linewidth=1, **look)
            for number, (name, value) in enumerate(baselines.items()):
                dashes = (0, (2 + 2 * number, 2))
                key[name] = axes.axhline(value, color=INK, linewidth=0.8, linestyle=dashes)
            axes.set(xlabel="Level", xticks=sorted({x for line in lines.values() for x in line}))
            axes.set_title(title, loc="left")
            axes.grid(alpha=0.25)
        for axes in grid[len(panels) :]:
            axes.remove()
        figure.supylabel("Mean average precision", size=9)
        figure.legend(key.values(), key, loc="outside right center")
    return figure


def _place_of(scoring: Scoring) -> tuple[str, str]:
    model = [label_of(scoring.model.name)] if scoring.model else []
    *before, last = (method.name for method in scoring.methods)
    return " ".join([*model, *before]), last
