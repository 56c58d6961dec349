"""Maximum parsimony and maximum compatibility: one search, with two costs for a meaning.

Synonyms are polymorphism: a language has whichever of its cognate sets suits the tree best.
"""

import logging
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from cogsuite import Characters, CogError, Flags, Floats, Ints, Tree, counted, offsets_of
from cogsuite_plugins.tree_methods import regrafting
from cogsuite_plugins.tree_methods.nj import nj

log = logging.getLogger(__name__)

Ratchets = Annotated[int, "How often the search restarts, after a spell with other weights."]
Seed = Annotated[int, "Seed for the ratchet's weights."]

# What a meaning's first needless change costs in compatibility: more than all further ones.
_INCOMPATIBLE = 2**20


def parsimony(characters: Characters, *, ratchets: Ratchets = 10, seed: Seed = 0) -> Tree:
    """The tree that needs the fewest changes of cognate set."""
    return _search(characters, 0, ratchets, seed)


def compatibility(characters: Characters, *, ratchets: Ratchets = 10, seed: Seed = 0) -> Tree:
    """The tree on which the most meanings have no set arise twice. Parsimony breaks ties."""
    return _search(characters, _INCOMPATIBLE, ratchets, seed)


def changes(tree: Tree, characters: Characters) -> tuple[Ints, Ints]:
    """For each meaning, the fewest changes on this binary tree, and the fewest on any tree."""
    states = _States.of(characters)
    steps = regrafting.steps(_neighbours(tree, characters.languages), states.bits)
    return steps + states.certain, states.fewest() + states.certain


def _search(characters: Characters, penalty: int, ratchets: int, seed: int) -> Tree:
    """Climb from the neighbour-joining tree, with Nixon's (1999) ratchet to leave local optima."""
    if ratchets < 0:
        raise CogError("--ratchets must be 0 or more.")
    start = nj(characters.distances)
    if len(characters.languages) < 3:
        return start
    states, weights = _States.of(characters), characters.weights.astype(np.float64)
    fewest = states.fewest()
    telling = (weights > 0) & (states.shared > 1)
    bits, chance = np.ascontiguousarray(states.bits[:, :, telling]), np.random.default_rng(seed)

    def climb(neighbours: Ints, factors: Floats | float = 1.0) -> int:
        whole = np.rint(1000 * weights[telling] * factors).astype(np.int64)
        return regrafting.climb(neighbours, bits, whole, fewest[telling], penalty)

    best = _neighbours(start, characters.languages)
    least, trial = climb(best), best.copy()
    for _ in range(ratchets):
        climb(trial, chance.exponential(size=telling.sum()))
        if (cost := climb(trial)) < least:
            best, least = trial.copy(), cost
    if (weights == 1).all():  # Not a bootstrap's resample.
        steps = regrafting.steps(best, states.bits)
        log.info(
            f"The tree needs {counted((steps + states.certain).sum(), 'change')} of cognate set, "
            f"and is compatible with {(steps == fewest).sum():,} of "
            f"{counted(len(steps), 'meaning')}."
        )
    return _tree(best, states, characters)


@dataclass(frozen=True, eq=False)
class _States:
    """`bits[language, word, meaning]` has a bit for each of a language's shared sets, 64 a word.

    A language whose sets are all its own costs one change on any tree. It is marked `alone`,
    and has every bit, as a language without the meaning does. `shared` counts the shared sets.
    """

    bits: Ints
    shared: Ints
    alone: Flags
    members: Ints

    @classmethod
    def of(cls, characters: Characters) -> "_States":
        shape = len(characters.languages), len(characters.weights)
        words = characters.meaning, characters.cognate_set, characters.language
        meaning, label, language = np.unique(np.stack(words), axis=1)
        state = np.unique(meaning * (label.max() + 1) + label, return_inverse=True)[1]
        common = np.bincount(state)[state] > 1
        alone = np.zeros(shape, bool)
        alone[language, meaning] = True
        meaning, language = meaning[common], language[common]
        alone[language, meaning] = False
        _, firsts, state = np.unique(state[common], return_index=True, return_inverse=True)
        shared = np.bincount(meaning[firsts], minlength=shape[1])
        word, bit = np.divmod(state - offsets_of(shared)[meaning], 64)
        bits = np.zeros((shape[0], word.max(initial=0) + 1, shape[1]), np.int64)
        np.bitwise_or.at(bits, (language, word, meaning), 1 << bit)
        bits = np.where(bits.any(axis=1, keepdims=True), bits, -1)
        return cls(bits, shared, alone, np.stack([meaning, language, state]))

    @property
    def certain(self) -> Ints:
        """Each meaning's changes that do not depend on the tree."""
        certain: Ints = np.maximum(self.alone.sum(axis=0) - (self.shared == 0), 0)
        return certain

    def fewest(self) -> Ints:
        """One change fewer than the least number of shared sets that covers every language."""
        meaning, language, state = self.members
        cell = np.unique(meaning * len(self.bits) + language, return_inverse=True)[1]
        needed = np.zeros(self.shared.sum(), bool)
        needed[state[np.bincount(cell)[cell] == 1]] = True
        uncovered = ~np.isin(cell, cell[needed[state]])
        if uncovered.any():
            needed[_least_cover(cell[uncovered], state[uncovered])] = True
        owner = np.repeat(np.arange(len(self.shared)), self.shared)
        fewest: Ints = np.maximum(np.bincount(owner[needed], minlength=len(self.shared)) - 1, 0)
        return fewest


def _least_cover(cells: Ints, states: Ints) -> Ints:
    from scipy.optimize import LinearConstraint, milp
    from scipy.sparse import coo_array

    names, columns = np.unique(states, return_inverse=True)
    rows, ones = np.unique(cells, return_inverse=True)[1], np.ones(len(names))
    covered = LinearConstraint(coo_array((np.ones(len(rows)), (rows, columns))), lb=1)
    solution = milp(ones, integrality=ones, constraints=covered, options={"mip_rel_gap": 0})
    chosen: Ints = names[solution.x > 0.5]
    return chosen


def _neighbours(tree: Tree, languages: tuple[str, ...]) -> Ints:
    """A binary tree without its root, as each node's three neighbours. A language has one."""
    places = {name: place for place, name in enumerate(languages)}
    number = [*(places[name] for name in tree.languages), *range(len(languages), len(tree))]
    links = [(number[node], parent) for node, parent in enumerate(tree.parents[:-1].tolist())]
    if len(tree.children[-1]) == 2:
        a, b = (number[child] for child in tree.children[-1])
        links = [*(link for link in links if link[1] != tree.root), (a, b)]
    if len(links) != 2 * len(languages) - 3:
        raise CogError("changes are counted only on a binary tree.")
    neighbours = np.full((len(links) + 1, 3), -1)
    for a, b in links:
        neighbours[a, np.argmin(neighbours[a])], neighbours[b, np.argmin(neighbours[b])] = b, a
    return neighbours


def _tree(neighbours: Ints, states: _States, characters: Characters) -> Tree:
    """A branch's length is its changes per meaning, in one most parsimonious history."""
    parents, changed = regrafting.history(neighbours, states.bits)
    changed[: len(states.alone)] |= states.alone & (states.certain > 0)
    lengths = (changed * characters.weights).sum(axis=1) / characters.weights.sum()
    return Tree.from_parents(characters.languages, parents.tolist(), lengths.tolist(), rooted=False)
