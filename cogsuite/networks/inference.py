"""From the distances between languages to a network, with measures of how unlike a tree it is."""

from dataclasses import dataclass

import numpy as np

from cogsuite.arrays import Flags, Floats, texts
from cogsuite.errors import CogError, TooLargeError, counted, require_type
from cogsuite.io.tables import Table
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.networks.network import Network
from cogsuite.networks.treeness import treeness
from cogsuite.trees.distances import Distances, completed
from cogsuite.trees.inference import Phylogeny

DEFAULT_NETWORK_METHOD = "neighbornet"
# The scores take every four languages, so twice as many languages take sixteen times as long.
MOST_LANGUAGES = 800


@dataclass(frozen=True, eq=False)
class FittedNetwork:
    """A network, with the distances that it was fitted to and each language's scores.

    All are in the order of the network's circle. `unrelated` has any groups of languages between
    which no kinship is shown.
    """

    network: Network
    distances: Distances
    delta: Floats
    q_residual: Floats
    unrelated: tuple[frozenset[str], ...] = ()

    @property
    def between_strangers(self) -> Flags:
        """Flag the splits that rest on distances between unrelated groups.

        The other splits have, on one of their sides, only some of the languages of one group.
        """
        network, places = self.network, np.arange(len(self.network.languages))
        inside = (network.starts[:, None] <= places) & (places < network.stops[:, None])
        between = np.full(len(network), bool(self.unrelated))
        for group in self.unrelated:
            own = np.isin(network.languages, list(group))
            for side in (inside, ~inside):
                between &= side[:, ~own].any(axis=1) | side[:, own].all(axis=1)
        return between

    @property
    def fit(self) -> float:
        """The percentage of the squared distances that the network's paths account for."""
        values = self.distances.values.astype(np.float64)
        missed = ((values - self.network.paths()) ** 2).sum()
        return float(100 * (1 - missed / ((values**2).sum() or 1)))

    @property
    def summary(self) -> str:
        """The figures that a paper reports, in a sentence or two."""
        splits = counted(len(self.network), "split")
        shape = f"The network has {splits}, and fits {self.fit:.2f}% of the distances."
        if np.isnan(self.delta).any():
            return f"{shape} Delta scores and Q-residuals need four languages."
        scores = f"{self.delta.mean():.3f}, and the mean Q-residual {self.q_residual.mean():.4f}"
        return f"{shape} The mean delta score is {scores}."

    def scores_table(self) -> Table:
        """A row for each language, in the order of the circle."""
        languages = texts(self.network.languages)
        return {"language": languages, "delta": self.delta, "q_residual": self.q_residual}

    def splits_table(self) -> Table:
        """A row for each split, heaviest first, with the languages on its smaller side."""
        order = np.argsort(-self.network.weights, kind="stable")
        sides = [self.network.side(split) for split in order]
        return {
            "split": np.arange(1, len(order) + 1),
            "weight": self.network.weights[order],
            "size": np.array([len(side) for side in sides], int),
            "languages": texts("; ".join(side) for side in sides),
        }


def infer_network(
    distances: Distances | Phylogeny, method: Method | str = DEFAULT_NETWORK_METHOD
) -> FittedNetwork:
    """Fit a split network to the distances between languages, and score how tree-like they are.

    A distance that is unknown is first estimated through a third language, as for a tree. Give
    the whole result of `infer_tree` to have its groups with no shown kinship marked.

    >>> found = infer_network(infer_tree(words, sets))
    >>> len(found.delta)
    12
    """
    unrelated: tuple[frozenset[str], ...] = ()
    if isinstance(distances, Phylogeny):
        tree, distances = distances.tree, distances.distances
        unrelated = tuple(map(tree.clade, tree.children[-1])) if tree.forest else ()
    require_type(distances, Distances)
    require_network_size(len(distances.languages))
    method, none = find("network method", method), np.empty(0, int)
    whole = completed(distances, (none, none))
    network = method.expect(method(whole), Network)
    if sorted(network.languages) != sorted(whole.languages):
        raise method.fault("returned a network of other languages than it was given.")
    ordered = whole.of(network.languages)
    return FittedNetwork(network, ordered, *treeness(ordered.values), unrelated)


def require_network_size(languages: int) -> None:
    if languages < 2:
        raise CogError("a network needs at least 2 languages.")
    if languages > MOST_LANGUAGES:
        raise TooLargeError(
            f"a network takes up to {MOST_LANGUAGES} languages, and there are {languages:,}. "
            "Select one branch of the family."
        )
