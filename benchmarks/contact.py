"""Loans and tests of kinship: `python -m benchmarks.contact [PART]`.

With `--train`, it fits the weights for loans within a family, and writes them into the package.
"""

import csv
import functools
import itertools
import json
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np

from benchmarks.corpus import DATA, KESSLER, TRAINING, family_of, transcribed
from benchmarks.planted_loans import DONOR, SPLIT, planted, split
from benchmarks.pretrain import model_without
from benchmarks.tables import Row, print_parts
from cogsuite import (
    Loans,
    Metadata,
    Scoring,
    Word,
    Wordlist,
    find_likeness,
    find_loans,
    kin_groups,
    read_wordlist,
)
from cogsuite.arrays import Flags, Floats, group_sizes, numbered
from cogsuite.contact.evidence import Contact
from cogsuite.contact.search import WITHIN_A_FAMILY
from cogsuite.wordlist.order import in_content_order
from cogsuite_plugins.contact.distribution import Distribution
from cogsuite_plugins.contact.regression import fitted
from cogsuite_plugins.contact.relatives import describe, weighed

MARKED = ("cldf/iecor", "cldf/walworthpolynesian", "cldf/sagartst", "cldf/dravlex")
DONORS = {
    "cldf/iecor": ("French", "Persian: Tehran", "Russian", "Latin"),
    "cldf/walworthpolynesian": ("Lea Fakatonga", "Reo Tahiti"),
    "cldf/sagartst": ("Sinitic_Beijing", "Tibetan_Lhasa"),
    "cldf/dravlex": ("Tamil", "Kannada", "Telugu"),
}
# A list of each training family, by the parts of the world within which they may have had contact.
REGIONS = (
    (
        "cldf/constenlachibchan",
        "cldf/utoaztecan",
        "more/blumpanotacana.tsv",
        "more/chaconbaniwa.tsv",
        "more/crossandean.tsv",
    ),
    ("cldf/dravlex", "more/dunnielex.tsv", "more/zhivlovobugrian.tsv"),
    ("cldf/felekesemitic",),
    (
        "cldf/sagartst",
        "more/blustaustronesian.tsv",
        "more/leeainu.tsv",
        "more/leejaponic.tsv",
        "more/starostinhmongmien.tsv",
    ),
)
INDO_EUROPEAN = {"Albanian", "English", "French", "German", "Latin"}
_SIMULATIONS = 8
# Each list counts as this many words, beside a penalty of this size on each squared weight.
_WORDS_PER_LIST, _FIRMNESS = 5_000, 300.0
# Every feature is a sign of borrowing, so its weight is drawn towards this and not towards 0.
_USUAL_WEIGHT = 0.15


def precision_and_recall(found: Flags, marked: Flags) -> tuple[float, float, float]:
    """Precision, recall and F over words."""
    right = (found & marked).sum()
    return right / found.sum(), right / marked.sum(), 2 * right / (found.sum() + marked.sum())


def borrowed(loans: Loans) -> Flags:
    return np.isin(np.arange(len(loans.wordlist)), [loan.word for loan in loans.found])


def donor() -> Iterator[Row]:
    yield "Spanish loans in contact/sabor", "precision", "recall", "F", "CPU s"
    words = read_wordlist(DATA / "contact/sabor.tsv")
    scoring = Scoring.of(model_without("Indo-European"))
    for label, donors in (("given the donor", ["Spanish"]), ("given only the families", [])):
        start = time.process_time()
        found = borrowed(find_loans(words, donors, scoring=scoring))
        yield label, *precision_and_recall(found, words.loan), time.process_time() - start


def families() -> Iterator[Row]:
    yield "Loan sets in contact/seabor", "precision", "recall", "F", "B-cubed F"
    path = DATA / "contact/seabor.tsv"
    with path.open(encoding="utf-8") as file:
        labels = {row["ID"]: row["LOAN_SET"] for row in csv.DictReader(file, delimiter="\t")}
    words = read_wordlist(path)
    unseen = Scoring.of(model_without("Sino-Tibetan"))
    for label, scoring in (("a model without Sino-Tibetan", unseen), ("the shipped model", None)):
        yield label, *_of_loan_sets(find_loans(words, scoring=scoring), labels)


def simulated() -> Iterator[Row]:
    yield "Planted loans", "precision", "recall", "F", "B-cubed F", "right way"
    rows, scoring = [], Scoring.of(model_without("Sino-Tibetan"))
    for words, labels in map(planted, range(_SIMULATIONS)):
        loans = find_loans(words, scoring=scoring)
        right = [loan.word for loan in loans.found if words.id[loan.word] in labels]
        into = np.mean([not name.startswith(DONOR) for name in words.language_names[right]])
        rows.append([*_of_loan_sets(loans, labels), into])
    yield f"the mean of {_SIMULATIONS} lists", *np.mean(rows, axis=0).tolist()
    for path, branches in SPLIT.items():
        words, labels = split(path, branches)
        loans = find_loans(words, scoring=Scoring.of(model_without(family_of(path))))
        yield f"the branches of {path}", *_of_loan_sets(loans, labels), None


def _of_loan_sets(loans: Loans, labels: dict[str, str]) -> tuple[float, ...]:
    """Precision, recall and F over words, and B-cubed F with every other word alone."""
    ids = loans.wordlist.id
    theirs, ours = numbered(labels.get(own) or (own,) for own in ids)[1], -1 - np.arange(len(ids))
    ours[loans.rows] = loans.table()["loan_set"]
    both = group_sizes(ours * len(ids) + theirs)
    precision, recall = ((both / group_sizes(each)).mean() for each in (ours, theirs))
    marked = np.array([bool(labels.get(own)) for own in ids])
    return *precision_and_recall(ours > 0, marked), 2 * precision * recall / (precision + recall)


def relatives() -> Iterator[Row]:
    yield "Marked loans, with the family left out", "base rate", "precision", "recall", "F"
    for path in MARKED:
        features, words = _described(path)
        weights = _weights([other for other in MARKED if other != path])
        chances, marked = weighed(features, weights, words.language), words.loan
        yield path, marked.mean(), *precision_and_recall(chances >= WITHIN_A_FAMILY, marked)


def related_donors() -> Iterator[Row]:
    yield "From a named donor of the same family", "base rate", "proposed", "marked"
    for path, donors in DONORS.items():
        words, scoring = transcribed(path), Scoring.of(model_without(family_of(path)))
        for name in donors:
            found = borrowed(find_loans(words, name, within=True, scoring=scoring))
            yield name, words.loan.mean(), int(found.sum()), int((found & words.loan).sum())


def kessler() -> Iterator[Row]:
    yield "Kessler's lists, by a model without Indo-European", "pairs", "p < .05", "adjusted"
    words = read_wordlist(DATA / KESSLER, phonetic=True)
    found = find_likeness(words.take(~words.loan), model=model_without("Indo-European"))
    for label, related in (("Indo-European", True), ("the others", False)):
        own = [each for each in found if ({each.first, each.second} <= INDO_EUROPEAN) == related]
        yield label, len(own), sum(e.p_value < 0.05 for e in own), sum(e.shown for e in own)


def shuffled() -> Iterator[Row]:
    from scipy.stats import kstest

    yield "With each language's meanings shuffled", "tests", "p < .05", "p < .01", "KS test p"
    words, chance = transcribed("cldf/sagartst"), np.random.default_rng(0)
    orders = np.array([chance.permutation(len(words.meanings)) for _ in words.languages])
    mixed = replace(words, meaning=orders[words.language, words.meaning])
    values = np.array([each.p_value for each in find_likeness(mixed, permutations=1_000)])
    shares = (values < 0.05).mean(), (values < 0.01).mean()
    yield "cldf/sagartst", len(values), *shares, kstest(values, "uniform").pvalue


def strangers() -> Iterator[Row]:
    yield "Four languages from each training family", "tests", "p < .05", "p < .01"
    chosen = [
        Word(f"{path}: {word.language}", _gloss(word.meaning), word.form, segments=word.segments)
        for path in itertools.chain(*REGIONS)
        for words in [transcribed(path)]
        for word in words.take(~words.loan).select(_typical(words)).words()
    ]
    words = Wordlist.of(chosen, "ipa")
    path_of = {name: name.partition(":")[0] for name in words.languages}
    region = {path: number for number, own in enumerate(REGIONS) for path in own}
    pairs = [(a, b) for a, b in itertools.combinations(path_of, 2) if path_of[a] != path_of[b]]
    for label, everything in (("", False), (", with all meanings", True)):
        found = find_likeness(words, permutations=1_000, pairs=pairs, all_meanings=everything)
        found = [each for each in found if each.meanings >= 60]
        near = np.array([region[path_of[e.first]] == region[path_of[e.second]] for e in found])
        values = np.array([each.p_value for each in found])
        for where, own in (("different regions", values[~near]), ("one region", values[near])):
            yield where + label, len(own), (own < 0.05).mean(), (own < 0.01).mean()


def _gloss(meaning: str) -> str:
    return re.sub(r"^(to|the) |\s*\(.*", "", meaning.lower())


def _typical(words: Wordlist) -> list[str]:
    """Four languages that are not among a list's outsiders."""
    own = [words.metadata.language(name).family for name in words.languages]
    usual = max(own, key=own.count)
    names = [name for name, family in zip(words.languages, own, strict=True) if family == usual]
    return names[:: -(-len(names) // 4)]


def groups() -> Iterator[Row]:
    yield "Languages set apart, with the families hidden", "apart", "of the family", "CPU s"
    for path in TRAINING:
        words, start = transcribed(path), time.process_time()
        apart = kin_groups(replace(words, metadata=Metadata())) > 0
        seconds = time.process_time() - start
        own = [words.metadata.language(name).family for name in words.languages]
        wrongly = list(itertools.compress(own, apart)).count(max(own, key=own.count))
        yield path, int(apart.sum()), wrongly, seconds


def speed() -> Iterator[Row]:
    yield "10,000 permutations for all pairs of 30 languages", "s", "CPU s"
    for path in ("cldf/walworthpolynesian", "cldf/sagartst"):
        words = transcribed(path)
        find_likeness(words.select(words.languages[:2]))
        starts = time.perf_counter(), time.process_time()
        find_likeness(words.select(words.languages[:30]))
        yield path, time.perf_counter() - starts[0], time.process_time() - starts[1]


@functools.cache
def _described(path: str) -> tuple[dict[str, Floats], Wordlist]:
    """Each word's features, by a model that never saw the family, and the words."""
    words: Wordlist = in_content_order(transcribed(path))[0]
    nobody = np.zeros(len(words.languages), bool)
    scoring = Scoring.of(model_without(family_of(path)))
    contact = Contact(words.uncoded(), nobody * 0, nobody, True, WITHIN_A_FAMILY, scoring)
    return describe(contact, Distribution.of(contact)), words


def _weights(paths: list[str]) -> dict[str, float]:
    tables, lists = zip(*map(_described, paths), strict=True)
    marks = [words.loan for words in lists]
    features = np.vstack([np.column_stack(list(table.values())) for table in tables])
    shares = np.concatenate([np.full(len(own), _WORDS_PER_LIST / len(own)) for own in marks])
    usual = np.array([-3.5 if name == "constant" else _USUAL_WEIGHT for name in tables[0]])
    weights = fitted(features, np.concatenate(marks) * 1.0, usual, _FIRMNESS, shares)
    return dict(zip(tables[0], weights.round(3).tolist(), strict=True))


if __name__ == "__main__":
    if sys.argv[1:] == ["--train"]:
        target = Path(str(files("cogsuite_plugins.contact").joinpath("relatives.json")))
        target.write_text(json.dumps(_weights(list(MARKED)), indent=2) + "\n", "utf-8")
    else:
        of_loans = donor, families, simulated, relatives, related_donors
        print_parts(*of_loans, kessler, shuffled, strangers, groups, speed)
