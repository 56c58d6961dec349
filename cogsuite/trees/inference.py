"""From a wordlist to a rooted tree with support."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints, groups_of
from cogsuite.cognates.sets import CognateSets
from cogsuite.errors import CogError, listed, require_type, unknown_name
from cogsuite.kinship.groups import unrelated_groups
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.runtime.progress import track
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring
from cogsuite.trees.characters import Characters, SameSet
from cogsuite.trees.consensus import consensus_tree, with_support
from cogsuite.trees.distances import (
    Distances,
    completed,
    mean_similarities,
    note_thin_pairs,
    thin_pairs,
    to_distances,
)
from cogsuite.trees.evidence import SomeRows, counted_in_tree
from cogsuite.trees.forest import as_forest, marked_as_forest
from cogsuite.trees.roots import require_outgroup_among, root_at_balance, root_at_outgroup
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

Consensus = Literal["average", "majority", "strict"]
# Tables of distances, and the weights of the meanings in them.
_Sample = tuple[list[Distances], Floats]

DEFAULT_MEASURE = "kinship"
DEFAULT_METHOD = "nj"
DEFAULT_DISTANCE = "d2"
_CELLS_AT_ONCE = 200_000_000
# Languages that are all nearer than this are the same, and their tree is one unresolved group.
_NO_DISTANCE = 1e-6
_IF_UNRELATED = "The dashed lines that hold them together claim nothing."


@dataclass(frozen=True, eq=False)
class Phylogeny:
    """An inferred tree, with the distances between languages that it was built from.

    A distance is NaN where two languages share no meaning.
    """

    tree: Tree
    distances: Distances


def needs_sets(method: Method) -> bool:
    return method.parameters[0].annotation is Characters


def infer_tree(
    wordlist: Wordlist,
    evidence: Scoring | Sequence[Scoring] | CognateSets | Ints | None = None,
    method: Method | str = DEFAULT_METHOD,
    distance: Method | str | Sequence[Method | str] = DEFAULT_DISTANCE,
    outgroup: Sequence[str] = (),
    bootstrap: int = 0,
    seed: int = 0,
    consensus: Consensus = "average",
    assume_related: bool = False,
    cognates: Ints | None = None,
) -> Phylogeny:
    """Infer the family tree, and return it with the distances between the languages.

    The `evidence` is a way of scoring words, or cognate sets. By default it is the measure
    "kinship", which reads no coding. Loans and uncoded words count as missing, and a language that
    is marked as an ancestor is no tip. The tree is rooted on the `outgroup`, if there is one.

    With `bootstrap`, each group's support is its share of so many resamples of the meanings.
    Several scorings or distances are averaged, and without a bootstrap their own trees give the
    support. A "majority" or "strict" `consensus` returns the consensus of the trees that give the
    support.

    Groups with no shown kinship make a `Tree.forest`, unless you `assume_related`. Shared sets show
    kinship too: those of the evidence, or else those that `cognates` numbers for each word.

    >>> infer_tree(words, sets, outgroup=["Italian"], bootstrap=10).tree
    """
    require_type(wordlist, Wordlist)
    if bootstrap < 0:
        raise CogError("the bootstrap option must be 0 or more.")
    loan = wordlist.loan
    if isinstance(evidence, CognateSets):
        own = evidence.restricted_to(wordlist)
        evidence, loan = own.numbers, own.loan
    method = find("tree method", method)
    several = [distance] if isinstance(distance, Method | str) else distance
    distances = [find("distance", each) for each in several]
    outgroup = list(
        map(wordlist.language_named, [outgroup] if isinstance(outgroup, str) else outgroup)
    )
    if consensus not in get_args(Consensus):
        raise unknown_name("consensus", consensus, get_args(Consensus))
    counted = counted_in_tree(wordlist, loan)
    wordlist, scorers = _prepared(wordlist, evidence, method, counted)
    require_outgroup_among(wordlist.languages, outgroup)
    if consensus != "average" and not bootstrap and len(scorers) * len(distances) == 1:
        raise CogError("a consensus needs the bootstrap option, or several scorings or distances.")
    sets = scorers[0].sets if isinstance(scorers[0], SameSet) else None
    known = cognates[counted] if sets is None and cognates is not None else sets
    groups = None if assume_related else unrelated_groups(wordlist, known, _IF_UNRELATED)
    builder = TreeBuilder(wordlist, method, outgroup, consensus, sets, groups)
    samples = _samples(wordlist, scorers, distances, bootstrap, seed)
    tables, _ = next(samples)
    return builder.phylogeny(tables, track(samples, "Bootstrap", bootstrap) if bootstrap else None)


def language_distances(
    wordlist: Wordlist, scorings: Sequence[Scoring], distances: Sequence[Method | str]
) -> list[list[Distances]]:
    """For each distance, a table from each scoring. A `TreeBuilder` makes trees of them."""
    scorers = [scoring.prepare(wordlist) for scoring in scorings]
    tables, _ = next(_samples(wordlist, scorers, [find("distance", d) for d in distances], 0, 0))
    return [tables[place :: len(distances)] for place in range(len(distances))]


@dataclass(frozen=True, eq=False)
class TreeBuilder:
    """Goes from distances to a rooted tree. `sets` are for a method that works on characters.

    If `groups` numbers the languages, each group gets a tree of its own.
    """

    wordlist: Wordlist
    method: Method
    outgroup: Sequence[str] = ()
    consensus: Consensus = "average"
    sets: Ints | None = None
    groups: Ints | None = None

    def phylogeny(
        self, tables: list[Distances], resamples: Iterable[_Sample] | None = None
    ) -> Phylogeny:
        thin, weights = thin_pairs(self.wordlist), np.ones(len(self.wordlist.meanings))
        note_thin_pairs(self.wordlist.languages, thin)
        measured = _average(tables)
        whole = completed(measured, thin)
        rivals: Iterable[Tree] = (self._rooted(completed(each, thin), weights) for each in tables)
        if resamples:
            rivals = (self._rooted(_patched(_average(d), whole, thin), w) for d, w in resamples)
        if self.consensus == "average":
            tree = self._rooted(whole, weights, warn=True).without_ties()
        else:
            rivals = list(rivals)
            tree = consensus_tree(rivals, strict=self.consensus == "strict", rooted=True)
        if resamples or tables[1:]:
            tree = _without_thin_support(with_support(tree, rivals), self.wordlist.languages, thin)
        if len(set(self.outgroup)) == 1:  # The rest are a group by decree, and not by evidence.
            fork = tree.parents[tree.languages.index(self.outgroup[0])]
            rest = (tree.parents == fork) & (tree.sizes == tree.sizes[fork] - 1)
            tree = replace(tree, support=np.where(rest, np.nan, tree.support))
        return Phylogeny(tree if self.groups is None else marked_as_forest(tree), measured)

    def _build(self, table: Distances, weights: Floats) -> Tree:
        given: Distances | Characters = table
        words, method = self.wordlist, self.method
        if self.sets is not None and needs_sets(method):
            places = {name: place for place, name in enumerate(table.languages)}
            language = np.array([places.get(name, -1) for name in words.languages])[words.language]
            columns = (
                language[language >= 0],
                words.meaning[language >= 0],
                self.sets[language >= 0],
            )
            given = Characters(table.languages, *columns, weights, table)
        if table.values.max() < _NO_DISTANCE:
            size = len(table.languages)
            return Tree(table.languages, np.array([size] * size + [-1]), np.zeros(size + 1))
        tree = method.expect(method(given), Tree)
        if sorted(tree.languages) != sorted(table.languages):
            raise method.fault("returned a tree of other languages than it was given.")
        return tree

    def _rooted(self, table: Distances, weights: Floats, warn: bool = False) -> Tree:
        if self.groups is None:
            return self._of_one_group(table, weights, warn)
        languages = self.wordlist.languages
        groups = [[languages[place] for place in own] for own in groups_of(self.groups)]
        if self.outgroup and not any(set(self.outgroup) < set(own) for own in groups):
            whole = self._of_one_group(table, weights, warn)
            return as_forest([whole.restricted_to(own) for own in groups], languages)
        # The distances to strangers are noise, which must not shape a group's own tree.
        parts = [self._of_one_group(table.of(own), weights, warn) for own in groups]
        return as_forest(parts, languages)

    def _of_one_group(self, table: Distances, weights: Floats, warn: bool) -> Tree:
        if len(table.languages) == 1:
            return Tree.from_parents(table.languages, [-1], [0])
        tree = self._build(table, weights)
        if self.outgroup and self.outgroup[0] in table.languages:
            return root_at_outgroup(tree, self.outgroup, warn)
        return tree if tree.rooted else root_at_balance(tree)


def _without_thin_support(tree: Tree, languages: Sequence[str], thin: tuple[Ints, Ints]) -> Tree:
    """Take the support from the group that holds a language of very few words.

    Such a language falls in one place in every resample, which shows nothing.
    """
    partners = np.bincount(np.concatenate(thin), minlength=len(languages))
    barely_known = {
        languages[place] for place in np.flatnonzero(2 * partners > len(languages)).tolist()
    }
    support = tree.support.copy()
    support[tree.parents[[n for n, name in enumerate(tree.languages) if name in barely_known]]] = (
        np.nan
    )
    return replace(tree, support=support)


def _prepared(
    wordlist: Wordlist,
    evidence: Scoring | Sequence[Scoring] | Ints | None,
    method: Method,
    counted: Flags,
) -> tuple[Wordlist, list[Scorer]]:
    words = wordlist if counted.all() else wordlist.take(counted)
    words.require_languages(2, "a tree")
    if not isinstance(evidence, np.ndarray):
        if needs_sets(method):
            raise CogError(f"{method.name} works on cognate sets. Give it some.")
        evidence = evidence or Scoring.of(measure=DEFAULT_MEASURE)
        scorings = evidence if isinstance(evidence, Sequence) else [evidence]
        for scoring in scorings:
            require_type(scoring, Scoring)
        scorers = [scoring.prepare(wordlist) for scoring in scorings]
        rows = np.flatnonzero(counted)
        return words, scorers if counted.all() else [SomeRows(each, rows) for each in scorers]
    evidence = evidence[counted]
    coded = words.take(evidence != UNCODED)
    if lost := [name for name in words.languages if name not in coded.languages]:
        raise CogError(f"no word of {listed(lost)} has a cognate set. Leave those out.")
    return coded, [SameSet(evidence[evidence != UNCODED])]


def _samples(
    wordlist: Wordlist, scorers: list[Scorer], distances: list[Method], bootstrap: int, seed: int
) -> Iterator[_Sample]:
    """Distances from all meanings, then from each resample. Many share one pass over the words."""
    size, meanings = wordlist.coverage.shape
    draws = np.random.default_rng(seed).multinomial(meanings, [1 / meanings] * meanings, bootstrap)
    weights = np.vstack([np.ones(meanings), draws])
    step = max(1, _CELLS_AT_ONCE // size**2 // len(scorers))
    for start in range(0, len(weights), step):
        batch = weights[start : start + step]
        similarities = [mean_similarities(wordlist, scorer, batch) for scorer in scorers]
        for tables in similarities if start == 0 else ():
            _check_scale(tables[0])
        for number, row in enumerate(batch):
            converted = [
                to_distances(wordlist.languages, np.array(t[number], copy=bool(distances[1:])), d)
                for t in similarities
                for d in distances
            ]
            yield converted, row


def _check_scale(similarities: Floats) -> None:
    """Distances are made from similarities of 0 to 1. Those beyond would all come out alike."""
    step = len(similarities) // 200 + 1
    sample = similarities[::step, ::step]
    apart = sample[np.triu(~np.isnan(sample), 1)]
    if len(apart) and np.median(apart) > 1.1:
        raise CogError("a tree needs scores from 0 to 1. Choose a similarity other than raw.")
    if (apart < 0).sum() > len(apart) / 10:
        log.warning(
            f"{(apart < 0).mean():.0%} of the language pairs score below 0 on average, and so are "
            "all equally distant. A scoring that stays above 0, as the aligner sw does, tells more."
        )


def _average(tables: list[Distances]) -> Distances:
    if len(tables) == 1:
        return tables[0]
    return replace(tables[0], values=np.mean([table.values for table in tables], axis=0))


def _patched(sample: Distances, whole: Distances, thin: tuple[Ints, Ints]) -> Distances:
    """A resample's distances, estimated where thin. It may have lost every link to a language."""
    try:
        return completed(sample, thin)
    except CogError:
        return replace(
            sample, values=np.where(np.isnan(sample.values), whole.values, sample.values)
        )
