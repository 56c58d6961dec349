"""Lay a network out in the plane, by the equal-angle method (Dress and Huson 2004)."""

from dataclasses import dataclass

import numpy as np

from cogsuite.arrays import Floats, Ints
from cogsuite.networks.network import Network


@dataclass(frozen=True, eq=False)
class Layout:
    """`tips` has each language's x and y, and `edges` the two ends of each line.

    `splits` has the number of each line's split, and `angles` the direction, in radians, in which
    each language points away from the rest.
    """

    tips: Floats
    angles: Floats
    edges: Floats
    splits: Ints


def lay_out(network: Network) -> Layout:
    """Walk round the circle, keeping the path of splits from the first language to here.

    Each split is a step in the direction of the middle of its stretch. It joins the path where its
    stretch starts. Where that ends it is drawn back out of the path, and it leaves a box with each
    later split that it has to cross.
    """
    size = len(network.languages)
    middles = np.pi * (network.starts + network.stops - 1) / size
    steps = network.weights[:, None] * np.column_stack([np.cos(middles), np.sin(middles)])
    widest_first = np.argsort(-network.stops, kind="stable")
    path, splits = list[int](), list[int]()
    tips, edges = np.zeros((size, 2)), [np.empty((0, 2, 2))]
    for place in range(1, size + 1):
        for split in [each for each in reversed(path) if network.stops[each] == place]:
            at = path.index(split)
            near = _points(steps[path])[at + 1 :]
            far = near - steps[split]
            edges += np.stack([near[1:], far[1:]], 1), np.stack([far[:-1], far[1:]], 1)
            splits += [split] * len(path[at + 1 :]) + path[at + 1 :]
            del path[at]
        known = len(path)
        path += widest_first[network.starts[widest_first] == place].tolist()
        points = _points(steps[path])[known:]
        edges.append(np.stack([points[:-1], points[1:]], 1))
        splits += path[known:]
        tips[place % size] = points[-1]
    angles = 2 * np.pi * np.arange(size) / size
    return Layout(tips, angles, np.concatenate(edges), np.array(splits, int))


def _points(steps: Floats) -> Floats:
    return np.vstack([np.zeros(2), steps.cumsum(axis=0)])
