"""In every figure, each name is whole, large enough, on the page, and clear of all other text."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path

import cogsuite
from cogsuite.maps.points import Point
from tests.support import random_tree

LONG = "A language with a name that goes on and on, well past the sixtieth letter, $x^2$"


def figure_of(kind, size):
    chance, names = np.random.default_rng(size), (LONG, *(f"Language {n}" for n in range(1, size)))
    tree = random_tree(size, size)
    lengths, shares = chance.exponential(size=len(tree)) ** 2, chance.random(len(tree))
    support = np.where((tree.sizes > 1) & (tree.parents >= 0), shares, np.nan)
    tree = replace(tree, languages=names, lengths=lengths, support=support)
    spots = chance.normal(size=(size, 2)).round(1) * 5
    distances = cogsuite.Distances(names, np.abs(spots[:, None] - spots).sum(axis=2))
    groups = {name: f"Group {place % 9}" for place, name in enumerate(names)}
    if kind == "tree":
        return cogsuite.tree_figure(tree), names
    if kind == "dates":
        ages = tree.depths.max() - tree.depths
        return cogsuite.dated_figure(cogsuite.DatedTree(tree, 0.9 * ages, 1.1 * ages)), names
    if kind == "distances":
        return cogsuite.distance_figure(distances, tree), names
    if kind == "network":
        return cogsuite.network_figure(cogsuite.infer_network(distances), groups), names
    if kind == "similarity":
        counts = 100 - distances.values.astype(int), np.full((size, size), 100)
        return cogsuite.similarity_figure(cogsuite.SimilarityTable(names, *counts)), names
    points = (Point(n, y, 180 + x, groups[n]) for n, (x, y) in zip(names, spots, strict=True))
    return cogsuite.map_figure(cogsuite.Map(tuple(points))), names


def outline(text, renderer):
    """The box of a text, turned as the text is, and without the room for accents."""
    angle, anchor = text.get_rotation(), text.get_transform().transform(text.get_position())
    text.set_rotation(0)
    corners = text.get_window_extent(renderer).padded(-4).corners()[[0, 1, 3, 2, 0]]
    turned = ((corners - anchor) @ [1, 1j]) * np.exp(1j * np.radians(angle))
    return Path(anchor + np.column_stack([turned.real, turned.imag]))


@pytest.mark.parametrize("size", [3, 14, 65])
@pytest.mark.parametrize("kind", ["tree", "dates", "distances", "network", "similarity", "map"])
def test_labels(kind, size):
    figure, names = figure_of(kind, size)
    renderer, texts = FigureCanvasAgg(figure).get_renderer(), figure.axes[0].texts
    labels = [label for text in texts for label in text.get_text().split(" | ")]
    assert all(any(label.endswith(name) for label in labels) for name in names)
    assert min(text.get_fontsize() for text in texts) >= 7
    outlines = [outline(text, renderer) for text in texts]
    low, high = (np.array([end(o.vertices, axis=0) for o in outlines]) for end in (np.min, np.max))
    assert (low >= 0).all() and (high <= figure.bbox.size).all()
    near = ((low[:, None] < high) & (high[:, None] > low)).all(axis=2)
    for a, b in np.argwhere(np.triu(near, 1)):
        assert not outlines[a].intersects_path(outlines[b]), (texts[a], texts[b])
