"""How good the default cognate sets, rankings and trees are, and what they cost beside LingPy.

python -m benchmarks.accuracy              # everything; in about half an hour
python -m benchmarks.accuracy trees small  # some parts

`benchmarks.cognates` has the main figures on cognate sets.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.corpus import ABVD, DATA, DYEN, KESSLER, TRAINING, held_out, sample_of, transcribed
from benchmarks.lexstat import lexstat_infomap
from benchmarks.pretrain import model_without
from benchmarks.tables import Row, print_parts
from benchmarks.timing import best_time, scratch
from cogsuite import (
    Coding,
    CognateSets,
    Scoring,
    Source,
    Wordlist,
    cluster,
    evaluate_ranking,
    evaluate_sets,
    infer_tree,
    learn,
    parse_tree,
    quartet_distance,
    rank,
    read_source,
    read_wordlist,
)
from cogsuite.plugin import pairs_within

# Each test set's family, and the B-cubed F of LexStat-Infomap's published predictions
# (List, Greenhill and Gray 2017; Rama, List, Wahle and Jäger 2018).
SMALL = {
    "bahnaric": ("Austroasiatic", 0.884),
    "chinese": ("Sino-Tibetan", 0.840),
    "huon": ("Trans-New Guinea", 0.879),
    "romance": ("Indo-European", 0.917),
    "tujia": ("Sino-Tibetan", 0.911),
    "uralic": ("Uralic", 0.901),
}
LARGE = {
    "austroasiatic": ("Austroasiatic", 0.761),
    "austronesian": ("Austronesian", 0.835),
    "indoeuropean": ("Indo-European", 0.827),
    "pamanyungan": ("Pama-Nyungan", 0.790),
    "sinotibetan": ("Sino-Tibetan", 0.593),
}
FIVE = ["English", "German", "French", "Latin", "Albanian"]
UNRELATED = ["Hawaiian", "Navajo", "Turkish"]


def f_score(wordlist: Wordlist, family: str) -> float:
    """B-cubed F by a model that never saw the family."""
    scoring = Scoring.of(model_without(family))
    return evaluate_sets(cluster(wordlist, scoring, partial=False)).f_score


def with_means(rows: dict[str, tuple[float, ...]], **groups: list[str]) -> Iterator[Row]:
    yield from ((name, *figures) for name, figures in rows.items())
    for name, members in (groups | {"all": list(rows)}).items():
        yield f"mean of {name}", *np.mean([rows[member] for member in members], axis=0)


def families() -> Iterator[Row]:
    yield "Training sets to 25 languages, family left out", "cog", "LexStat"
    rows: dict[str, tuple[float, ...]] = {}
    for path, dataset in TRAINING.items():
        words = sample_of(transcribed(path), 25)
        rows[path] = f_score(words, dataset.family), evaluate_sets(lexstat_infomap(words)).f_score
    yield from with_means(rows)


def kessler() -> Iterator[Row]:
    yield "Kessler's spellings, trained on 76 of Dyen's lists", "precision"
    dyen, five = read_wordlist(DATA / DYEN), read_wordlist(DATA / KESSLER).select(FIVE)
    tested = [name for name in dyen.languages if name.startswith("Albanian")]
    training = dyen.select(exclude=["English ST", "German ST", "French", *tested])
    for learner in ("adaptive", "pam"):
        pairs = evaluate_ranking(five, rank(five, Scoring.of(learn(training, learner))))
        yield learner, np.mean([pair.average for pair in pairs])


def trees() -> Iterator[Row]:
    yield "Quartet distance to Glottolog", "default", "inferred sets", "expert sets"
    rows = {}
    for name, (family, _) in LARGE.items():
        words, scoring = held_out(name), Scoring.of(model_without(family))
        reference = parse_tree((DATA / "trees" / f"{name}.nwk").read_text("utf-8"))
        kinship = replace(Scoring.of(measure="kinship"), cognacy=scoring)
        evidence = kinship, cluster(words, scoring).inherited, CognateSets.expert(words).inherited
        rows[name] = tuple(quartet_distance(infer_tree(words, e).tree, reference) for e in evidence)
    yield from with_means(rows)


def small() -> Iterator[Row]:
    yield "B-cubed F on parts of the test sets", "2 languages", "20 meanings"
    rng, rows = np.random.default_rng(0), {}
    for name, (family, _) in (SMALL | LARGE).items():
        words = held_out(name)
        parts = [
            [
                words.take(np.isin(column, rng.permutation(column.max() + 1)[:size]))
                for _ in range(5)
            ]
            for column, size in ((words.language, 2), (words.meaning, 20))
        ]
        rows[name] = tuple(np.mean([f_score(part, family) for part in each]) for each in parts)
    yield from with_means(rows)


def unrelated() -> Iterator[Row]:
    yield "Non-cognate pairs of Hawaiian, Navajo or Turkish", "false sets", "of pairs", "percent"
    for phonetic in (False, True):
        reading, _ = read_source(Source(DATA / KESSLER), options={"phonetic": phonetic})
        for languages, company in ((UNRELATED, "alone"), ([], "among all eight")):
            words = reading.wordlist().select(languages)
            first, second = pairs_within(words.meaning)
            foreign = np.isin(words.language_names, UNRELATED)
            strangers = (foreign[first] | foreign[second]) & ~Coding(words).judge(first, second)[1]
            # The shipped models have seen the families of Hawaiian and of the five others.
            found = cluster(words).numbers
            wrong = (found[first] == found[second])[strangers]
            yield f"{words.notation}, {company}", int(wrong.sum()), len(wrong), 100 * wrong.mean()


def clustering() -> Iterator[Row]:
    yield "The whole `cog cluster`, and LingPy in process", "seconds", "MB", "LingPy", "ratio"
    with scratch() as cog:
        for name in ("indoeuropean", "austroasiatic", "pamanyungan"):
            path = f"test/{name}.tsv"
            cog("ingest", DATA / path, "--name", "words", "--replace")
            own, words = cog.warm("cluster", "words", "--format", "csv"), read_wordlist(DATA / path)
            peer = best_time(lambda words=words: lexstat_infomap(words), tries=1)
            yield path, own.seconds, round(own.megabytes), peer, peer / own.seconds
        cog("ingest", DATA / ABVD)
        own = cog.warm("cluster", "abvd", "--format", "csv")
        yield ABVD, own.seconds, round(own.megabytes)


if __name__ == "__main__":
    print_parts(kessler, trees, small, unrelated, clustering, families)
