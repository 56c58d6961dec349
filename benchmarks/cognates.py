"""Every figure on cognate sets, each from a model that never saw the list's family.

python -m benchmarks.cognates              # everything
python -m benchmarks.cognates more review  # some parts

The models are trained on the way, in about three minutes; `$COG_MODELS` may name a folder that
keeps them. The parts on morphemes need the `training` extra.
"""

import functools
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import morphemes
from benchmarks.accuracy import LARGE, SMALL, kessler, unrelated, with_means
from benchmarks.corpus import ABVD, DATA, TRAINING, held_out, sample_of, transcribed
from benchmarks.pretrain import model_without
from benchmarks.review import WAYS_TO_BE_RIGHT, reviewed
from benchmarks.tables import Row, print_parts
from benchmarks.timing import best_time
from cogsuite import Coding, CognateSets, Scoring, Wordlist, cluster, evaluate_sets, read_wordlist
from cogsuite.evaluation.bcubed import bcubed
from cogsuite.plugin import Flags, Ints
from cogsuite.scoring.scoring import ScorerMemory

TESTS = SMALL | LARGE
DECISIONS = 0, 100, 300, 1_000
# Each list takes turns with this many of its languages as the new one.
NEW_LANGUAGES = 2


def scoring_for(words: Wordlist, family: str) -> Scoring:
    """A model that never saw the family, which adapts to these words once for all their uses."""
    return replace(Scoring.of(model_without(family)), memory=ScorerMemory(words))


def inferred(words: Wordlist, scoring: Scoring, coded: Flags | None = None) -> CognateSets:
    """Cluster blindly, or building on the sets of the `coded` words alone."""
    given = words.uncoded()
    if coded is not None:
        given = replace(given, cognate_set=np.where(coded, words.cognate_set, None))
    sets = cluster(given, scoring, partial=False, keep_coded=coded is not None)
    return replace(sets, wordlist=words)


@functools.cache
def prepared(name: str) -> tuple[Wordlist, Scoring]:
    words = held_out(name)
    return words, scoring_for(words, TESTS[name][0])


@functools.cache
def blind(name: str) -> CognateSets:
    return inferred(*prepared(name))


def expert_sets(words: Wordlist) -> Ints:
    """As in `evaluate_sets`, a set's loans count as a set of their own."""
    return 2 * Coding(words).sets + words.loan


def eleven() -> Iterator[Row]:
    yield "B-cubed F on the eleven test lists", "cog", "LexStat"
    rows = {name: (evaluate_sets(blind(name)).f_score, peer) for name, (_, peer) in TESTS.items()}
    yield from with_means(rows, small=list(SMALL), large=list(LARGE))


def more() -> Iterator[Row]:
    yield "B-cubed on the lists of more/", "precision", "recall", "F"
    rows = {}
    for path in (path for path in TRAINING if path.startswith("more/")):
        words = transcribed(path)
        sets = inferred(words, scoring_for(words, TRAINING[path].family))
        rows[Path(path).stem] = evaluate_sets(sets)
    yield from with_means(rows)


def abvd() -> Iterator[Row]:
    yield "ABVD", "precision", "recall", "F", "sets", "CPU seconds"
    words, started = read_wordlist(DATA / ABVD), time.process_time()
    sets = inferred(words, scoring_for(words, "Austronesian"))
    spent = time.process_time() - started
    yield "inferred", *evaluate_sets(sets), len(set(sets.numbers)), spent
    yield "the experts'", "", "", "", len(set(Coding(words).sets))


def seconds() -> Iterator[Row]:
    """`benchmarks.release` times the whole command beside another version."""
    yield "Clustering in the library, with the shipped model", "words", "seconds"
    for name in LARGE:
        words = held_out(name)
        yield name, len(words), best_time(lambda words=words: cluster(replace(words)), tries=2)


def coded() -> Iterator[Row]:
    yield "F on half the meanings", "blind", "rest coded", "error falls"
    rows = {}
    for name in TESTS:
        words, scoring = prepared(name)
        known = words.meaning % 2 == 0
        scored, expert = ~known & Coding(words).coded, expert_sets(words)
        both = blind(name), inferred(words, scoring, known)
        before, after = (bcubed(sets.numbers[scored], expert[scored]).f_score for sets in both)
        rows[name] = before, after, (after - before) / (1 - before)
    yield from with_means(rows)


def placing() -> Iterator[Row]:
    yield "A new language's words", "rightly placed", "given .9", "of those right"
    rows = {}
    for name in TESTS:
        (words, scoring), right, confidence = prepared(name), [], []
        expert = Coding(words).sets
        for language in sample_of(words, NEW_LANGUAGES).languages:
            new = words.language_names == language
            sets, scored = inferred(words, scoring, ~new), new & Coding(words).coded
            has_kin, joined = (np.isin(each, each[~new]) for each in (expert, sets.numbers))
            right += [np.where(has_kin, sets.labels == words.cognate_set, ~joined)[scored]]
            confidence += [sets.confidence[scored]]
        rows[name] = _with_calibration(np.concatenate(right), np.concatenate(confidence))
    yield from with_means(rows)


def confidence() -> Iterator[Row]:
    for is_right in WAYS_TO_BE_RIGHT:
        columns = "right", "given .9", "of those right", "in least tenth"
        yield f"Confidence, by `{is_right.__name__}`", *columns
        rows = {}
        for name in TESTS:
            found, expert, sure = _judged(name)
            right, least = is_right(found, expert), np.argsort(sure)[: len(sure) // 10]
            rows[name] = *_with_calibration(right, sure), (~right[least]).sum() / (~right).sum()
        yield from with_means(rows)


def review() -> Iterator[Row]:
    yield "F after reviewing the least sure words", *(f"{count:,} words" for count in DECISIONS)
    rows = {}
    for name in TESTS:
        found, expert, sure = _judged(name)
        queue = np.argsort(sure, kind="stable")
        results = (reviewed(found, expert, queue[:count]) for count in DECISIONS)
        rows[name] = tuple(bcubed(sets, expert).f_score for sets in results)
    yield from with_means(rows)


def _judged(name: str) -> tuple[Ints, Ints, np.ndarray]:
    """The inferred set, the experts' set and the confidence of each word that they coded."""
    sets = blind(name)
    rows = Coding(sets.wordlist).coded
    return sets.numbers[rows], expert_sets(sets.wordlist)[rows], sets.confidence[rows]


def _with_calibration(right: Flags, confidence: np.ndarray) -> tuple[float, ...]:
    """The shares of right words, of words given .85 to .95, and of right words among those."""
    band = np.abs(confidence - 0.9) <= 0.05
    return right.mean(), band.mean(), right[band].mean()


if __name__ == "__main__":
    print_parts(
        *(eleven, more, abvd, kessler, coded, placing, confidence, review, unrelated),
        *(*morphemes.PARTS, seconds),
    )
