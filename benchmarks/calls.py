"""Time one library call in a process of its own: `python -m benchmarks.calls STORE NAME`."""

import logging
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import cogsuite as cog
from benchmarks.timing import best_time
from cogsuite.methods.registry import registry
from cogsuite.plugin import groups_of
from cogsuite_store.store import Store
from cogsuite_store.wordlists import load_wordlist

# A call takes the wordlist and a scratch folder, prepares, and returns the work to be timed.
Call = Callable[[cog.Wordlist, Path], Callable[[], object]]

_MEASURED_PAIRS = 1_000_000


def plain(words: cog.Wordlist) -> cog.Scoring:
    return cog.Scoring.of(cog.builtin_model("pretrained", words.notation), "sw")


def reader(name: str, file: str) -> Call:
    def prepare(words: cog.Wordlist, folder: Path) -> Callable[[], object]:
        cog.write(words, folder / file, name, replace=True)
        return partial(cog.read_wordlist, folder / file)

    return prepare


def measure(name: str) -> Call:
    """Prepare the measure, and score about a million same-meaning pairs with it."""

    def work(words: cog.Wordlist) -> None:
        scorer, left = cog.Scoring.of(measure=name).prepare(words), _MEASURED_PAIRS
        for rows in groups_of(words.meaning):
            if (left := left - scorer.grid(rows[:1000], rows[:1000]).size) <= 0:
                break

    return lambda words, _: partial(work, words)


def tree_method(name: str) -> Call:
    return lambda words, _: partial(cog.infer_tree, words, cog.Coding(words).sets, name)


def learner(name: str) -> Call:
    return lambda words, _: partial(cog.learn, words, name)


def clusterer(name: str) -> Call:
    return lambda words, _: partial(cog.cluster, words, plain(words), name)


def _correspondences(words: cog.Wordlist, _: Path) -> Callable[[], object]:
    two = words.select(words.languages[:2])
    return partial(
        cog.find_correspondences, cog.align_sets(two, cog.Coding(two).sets), two.languages
    )


def _comparison(words: cog.Wordlist, _: Path) -> Callable[[], object]:
    trees = (cog.infer_tree(words, cog.Coding(words).sets, name).tree for name in ("nj", "upgma"))
    return partial(cog.compare_trees, *trees)


def _sets_scored(words: cog.Wordlist, _: Path) -> Callable[[], object]:
    sets = cog.CognateSets.expert(words)
    return partial(cog.evaluate_sets, replace(sets, labels=np.roll(sets.labels, 1)))


def on_alignments(work: Callable[[cog.SetAlignments], object]) -> Call:
    return lambda words, _: partial(work, cog.align_sets(words, cog.CognateSets.expert(words)))


def on_tree(work: Callable[[cog.Tree, cog.CognateSets], object]) -> Call:
    def prepare(words: cog.Wordlist, _: Path) -> Callable[[], object]:
        sets = cog.CognateSets.expert(words)
        return partial(work, cog.infer_tree(words, sets).tree, sets)

    return prepare


def _first(aligned: cog.SetAlignments, count: int = 1) -> tuple[str, ...]:
    return aligned.wordlist.languages[:count]


def _conditions(aligned: cog.SetAlignments) -> object:
    two = _first(aligned, 2)
    return cog.find_conditions(aligned, two, cog.find_correspondences(aligned, two))


def _edits(words: cog.Wordlist, _: Path) -> Callable[[], object]:
    sets = cog.CognateSets.expert(words)
    editor = cog.Editor(cog.apply_edits(sets, []))
    edits = [editor.move([row], row + 1) for row in range(0, len(words) - 1, len(words) // 100 + 1)]
    return partial(cog.apply_edits, sets, edits)


def calls() -> dict[str, Call]:
    files = {"lingpy": "out.tsv", "csv": "out.csv", "cldf": "out", "xlsx": "out.xlsx"}
    found: dict[str, Call] = {f"read {name}": reader(name, file) for name, file in files.items()}
    found |= {
        "check": lambda words, _: partial(cog.check, words),
        "rank, top 10, a matrix": lambda words, _: (
            lambda: deque(cog.rank(words, plain(words), 10), 0)
        ),
        "cluster": lambda words, _: partial(cog.cluster, words),
        "evaluate_sets": _sets_scored,
        "align_sets": lambda words, _: partial(cog.align_sets, words, cog.Coding(words).sets),
        "find_correspondences": _correspondences,
        "infer_tree": lambda words, _: partial(cog.infer_tree, words),
        "infer_network": lambda words, _: partial(
            cog.infer_network, cog.infer_tree(words, cog.CognateSets.expert(words)).distances
        ),
        "lexical_similarity": lambda words, _: partial(
            cog.lexical_similarity, words, cog.CognateSets.expert(words)
        ),
        "apply_edits, 100 moves": _edits,
        "find_morphemes": lambda words, _: partial(cog.find_morphemes, words),
        "find_relatives": lambda words, _: partial(
            cog.find_relatives, cog.CognateSets.expert(words), words.id[0]
        ),
        "reconstruct": on_alignments(cog.reconstruct),
        "predict, one language": on_alignments(lambda a: cog.predict(a, _first(a))),
        "nearest_words": on_alignments(
            lambda a: cog.nearest_words(cog.predict(a, _first(a)), a.wordlist)
        ),
        "irregular_words": on_alignments(
            lambda a: cog.irregular_words(cog.predict_attested(a, _first(a)), a)
        ),
        "find_conditions": on_alignments(_conditions),
        "find_innovations": on_tree(cog.find_innovations),
        "tree_figure": on_tree(lambda tree, _: cog.figure_bytes(cog.tree_figure(tree))),
        "reconstruct and find_laws": on_alignments(lambda a: cog.find_laws(cog.reconstruct(a))),
        "find_loans": lambda words, _: partial(cog.find_loans, words),
        "kin_groups": lambda words, _: partial(cog.kin_groups, words),
        "find_likeness": lambda words, _: partial(cog.find_likeness, words),
        "compare_trees": _comparison,
        "write": lambda words, folder: partial(cog.write, words, folder / "out.tsv", replace=True),
    }
    kinds = {
        "learner": learner,
        "measure": measure,
        "clusterer": clusterer,
        "tree method": tree_method,
    }
    for kind, call in kinds.items():
        found |= {f"{kind} {name}": call(name) for name in registry().methods(kind)}
    return found


def main(store: Store, name: str) -> None:
    logging.disable(logging.WARNING)
    call = calls()[name]
    try:
        call(load_wordlist(store, "demo"), store.path.parent)()
        work = call(load_wordlist(store, "lists"), store.path.parent)
        print(best_time(work, 1), file=sys.stderr)
    except cog.CogError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main(Store(Path(sys.argv[1])), sys.argv[2])
