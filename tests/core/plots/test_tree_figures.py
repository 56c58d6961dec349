import functools
from xml.etree import ElementTree

import numpy as np
import pytest

from cogsuite import Distances, Tree, distance_figure, figure_bytes, parse_tree, tree_figure

NAMES = ("$x^2$", r"$\bad{$", "<b>&amp;", "Nǁng Ελληνικά and a long tail to the name")
TREE = Tree.from_parents(
    NAMES, [4, 4, 5, 5, 5, -1], [1, 2, 1, 3, 1, 0], [np.nan] * 4 + [0.87, np.nan]
)
DISTANCES = Distances(NAMES, np.abs(np.subtract.outer(*[np.array([0, 0.1, 0.5, 0.9])] * 2)))


def texts_in(figure):
    svg = ElementTree.fromstring(figure_bytes(figure))
    return [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("draw", [tree_figure, lambda tree: distance_figure(DISTANCES, tree)])
def test_names_stay_text_and_fit_the_page(draw):
    figure = draw(TREE)
    assert set(NAMES) <= set(texts_in(figure))
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert 0 <= drawn.x0 < drawn.x1 <= width + 1e-9
    assert 0 <= drawn.y0 < drawn.y1 <= height + 1e-9


def test_support_is_shown_and_a_scale_only_with_lengths():
    assert set(texts_in(tree_figure(TREE))) - set(NAMES) == {"87", "0.5"}
    assert sorted(texts_in(tree_figure(parse_tree("((A,B),C);")))) == ["A", "B", "C"]


def test_the_heat_map_follows_the_tree():
    (image,) = distance_figure(DISTANCES, TREE).axes[0].images
    assert image.get_array()[0].tolist() == pytest.approx([0, 0.4, 0.5, 0.4])


@pytest.mark.parametrize(("kind", "magic"), [("png", b"PNG"), ("svg", b"xml"), ("pdf", b"PDF")])
def test_a_figure_has_the_same_bytes_each_time(kind, magic):
    first, second = (figure_bytes(tree_figure(TREE), kind) for _ in range(2))
    assert first == second
    assert magic in first[:6]


def test_a_tall_tree_goes_on_in_a_second_column_and_fits_a_page():
    names = [f"Language {number}" for number in range(160)]
    newick = functools.reduce(lambda rest, name: f"({rest},'{name}':1):0.01", names[1:], "A:1")
    figure = tree_figure(parse_tree(newick + ";"))
    assert max(figure.get_size_inches()) < 11.7
    assert sorted(text for text in texts_in(figure) if " " in text) == sorted(names[1:])
