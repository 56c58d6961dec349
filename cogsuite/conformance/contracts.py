"""A contract for each hook. It raises at a fault, and returns what a second run must repeat."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from cogsuite.cognates.alignment import align_sets, align_words
from cogsuite.cognates.clustering import cluster
from cogsuite.cognates.sets import CognateSets
from cogsuite.conformance import contact, morphemes, networks, reconstruction, scorers
from cogsuite.conformance.laws import law_finder, sample_dictionary, state_finder
from cogsuite.conformance.samples import BRANCH, Samples, sample_wordlist
from cogsuite.errors import CogError
from cogsuite.io.exports import Content, content_of, write
from cogsuite.io.sources import Source, require_well_formed
from cogsuite.laws.dictionary import Dictionary
from cogsuite.methods.method import Method
from cogsuite.methods.registry import registry
from cogsuite.scoring.model import Model
from cogsuite.scoring.scoring import Scoring, builtin_model
from cogsuite.surveys.similarity import SimilarityTable, lexical_similarity
from cogsuite.trees.distances import LEAST_SIMILARITY, Distances
from cogsuite.trees.inference import infer_tree
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.words import Wordlist

_FOREIGN = {"notes.txt": b"Not a wordlist\n", "paper.pdf": b"%PDF-1.7\n\xe2\xe3\xcf\xd3\n"}


def reader(method: Method, samples: Samples) -> object:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in _FOREIGN.items():
            Path(folder, name).write_bytes(content)
        for path in [*Path(folder).iterdir(), Path(folder)]:
            if _claims(method, path):
                raise method.fault("claims what is not its kind of file. Return None for that.")
    if not samples.files:
        raise method.fault("needs files of its kind to be checked with. Pass check() some.")
    found = []
    for path in samples.files:
        reading = method(Source(path))
        if reading is None:
            raise method.fault(f"does not recognise {path}.")
        require_well_formed(method, reading)
        found.append(method.guarded(reading.wordlist).words())
    return found


def _claims(method: Method, path: Path) -> bool:
    """Whether a reader takes a file for its own.

    Only the last reader may raise an error instead.
    """
    try:
        return method(Source(path)) is not None
    except CogError:
        if method.name != registry().offered("reader")[-1].name:
            raise
        return False


def writer(method: Method, samples: Samples) -> object:
    words = samples.wordlist
    contents: dict[type, Callable[[], Content]] = {
        Wordlist: lambda: words,
        CognateSets: lambda: CognateSets.expert(words),
        Distances: lambda: infer_tree(words, Coding(words).sets).distances,
        Tree: lambda: infer_tree(words, Coding(words).sets).tree,
        SimilarityTable: lambda: lexical_similarity(words, CognateSets.expert(words)),
        Model: lambda: builtin_model("identity", words.notation),
        Dictionary: lambda: sample_dictionary(words),
    }
    name = samples.files[0].name if samples.files else f"sample.{method.name}"
    with tempfile.TemporaryDirectory() as folder:
        files = write(contents[content_of(method)](), Path(folder, name), method)
        if not any(file.stat().st_size for file in files):
            raise method.fault("wrote nothing but empty files.")
        return {file.name: file.read_bytes() for file in files}


def set_aligner(method: Method, samples: Samples) -> object:
    rows = align_sets(samples.wordlist, Coding(samples.wordlist).sets, method).rows()
    if align_words(["pata", "pata"], aligner=method) != ["p a t a"] * 2:
        raise method.fault("does not put two identical words in the same columns.")
    return rows.tolist()


def clusterer(method: Method, samples: Samples) -> object:
    def together(table: list[list[float]]) -> list[list[bool]]:
        labels = method.expect_numbers(method(np.array(table, np.float32), 0.5), (len(table),))
        return list(np.equal.outer(labels, labels).tolist())

    together([[1]])
    if together([[1, 0, 0.9], [0, 1, 0], [0.9, 0, 1]]) != [[1, 0, 1], [0, 1, 0], [1, 0, 1]]:
        raise method.fault("does not join just the two words that score above the threshold.")
    if together([[1, 0.9, -np.inf], [0.9, 1, 0.8], [-np.inf, 0.8, 1]])[0][2]:
        raise method.fault("joins two words whose score is minus infinity.")
    return cluster(samples.wordlist, Scoring.of(measure="nedit"), method).labels.tolist()


def distance(method: Method, samples: Samples) -> object:
    similarities = np.linspace(1, LEAST_SIMILARITY, 20, dtype=np.float32).reshape(4, 5)
    distances = method.expect_numbers(method(similarities), (4, 5)).ravel()
    if distances[0] < 0 or (np.diff(distances) < 0).any() or distances[-1] <= distances[0]:
        raise method.fault("must give distances from 0 up, which grow as the similarity falls.")
    return distances.tolist()


def tree_method(method: Method, samples: Samples) -> object:
    family = sample_wordlist()
    few = (family.select(family.languages[:size]) for size in (2, 3))
    trees = [
        infer_tree(words, Coding(words).sets, method).tree
        for words in (family, *few, samples.wordlist)
    ]
    sides = {BRANCH, frozenset(family.languages) - BRANCH}
    if sides.isdisjoint(map(trees[0].clade, range(len(trees[0])))):
        raise method.fault("does not find the two plain branches of the sample family.")
    return [(tree.languages, tree.parents.tolist(), tree.lengths.tolist()) for tree in trees]


CONTRACTS: dict[str, Callable[[Method, Samples], object]] = {
    "reader": reader,
    "writer": writer,
    "learner": scorers.learner,
    "model": scorers.model,
    "scorer": scorers.scorer,
    "aligner": scorers.aligner,
    "set aligner": set_aligner,
    "similarity": scorers.similarity,
    "measure": scorers.measure,
    "clusterer": clusterer,
    "segmenter": morphemes.segmenter,
    "linker": morphemes.linker,
    "distance": distance,
    "tree method": tree_method,
    "law finder": law_finder,
    "state finder": state_finder,
    "network method": networks.network_method,
    "kinship test": contact.kinship_test,
    "loan finder": contact.loan_finder,
    "predictor": reconstruction.predictor,
    "reconstructor": reconstruction.reconstructor,
}
