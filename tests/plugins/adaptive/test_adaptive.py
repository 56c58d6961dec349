import dataclasses
import json
import lzma
from pathlib import Path

import numpy as np
import pytest

from cogsuite import (
    Coding,
    CogError,
    Model,
    Scoring,
    Word,
    Wordlist,
    cluster,
    learn,
)
from cogsuite.plugin import pairs_within
from cogsuite_plugins.adaptive.network import Features, Network
from cogsuite_plugins.adaptive.regularity import SoundStatistics, describe_regularity


def chances_of(wordlist):
    first, second = pairs_within(wordlist.meaning)
    return Scoring.default(wordlist.notation).prepare(wordlist).pairs(first, second)


@pytest.mark.parametrize("units", [0, 24])
def test_the_networks_gradients_are_those_of_its_loss(units):
    rng = np.random.default_rng(0)

    def numbers(*shape):
        return rng.normal(0, 0.3, shape).astype(np.float32)

    features = Features(
        numbers(9, 3), rng.integers(0, 4, (9, 2)), np.array([0, 2, 6, 9]), numbers(3, 2)
    )
    layers = numbers(3, units), numbers(4, units), numbers(2 * units + 3, 5), numbers(6, 1)
    network, cognate = Network(*layers), np.array([1, 0, 1], np.float32)

    def loss():
        return -np.log(np.abs(1 - cognate - network(features).astype(float))).mean()

    for layer, gradient in zip(layers, network.gradients(features, cognate), strict=True):
        step = 1e-3 * numbers(*layer.shape)
        layer += step
        above = loss()
        layer -= 2 * step
        below = loss()
        layer += step
        assert (above - below) / 2 == pytest.approx((gradient * step).sum(), rel=0.05)


def test_regularity_counts_the_same_two_languages_in_other_meanings():
    rng, gap = np.random.default_rng(0), 4
    sounds = np.vstack([rng.integers(gap, size=(50, 2)), (gap, gap)], dtype=np.int32)
    frequencies = rng.uniform(0.05, 0.3, (51, 2)).astype(np.float32)
    odds, weights = rng.uniform(0.2, 3, (5, 5)), rng.uniform(0.1, 1, 40).astype(np.float32)
    columns, pair = rng.integers(-1, 50, (120, 2), np.int32), np.arange(120) // 3
    languages, meaning = np.arange(40) // 20, np.arange(40) % 20 // 2
    statistics = SoundStatistics(sounds, gap + 1, frequencies, odds)
    offsets, groups = np.arange(0, 121, 3), np.array([languages, meaning])
    found = describe_regularity(columns, offsets, statistics, weights, groups)[0].T

    for k, (i, j) in enumerate(columns):
        counted = (languages == languages[pair[k]]) & (meaning != meaning[pair[k]])
        witnesses, ratio = (weights * counted)[pair], odds[sounds[i, 0], sounds[j, 0]]
        for level in range(2):
            left, right = (sounds[columns, level] == sounds[[i, j], level]).T
            seen, chance = witnesses @ (left & right), frequencies[[i, j], level].prod()
            expected = np.sqrt((witnesses @ left) * (witnesses @ right) * chance)
            ratio = (seen + 3 * chance**0.5 * ratio) / (expected + 3 * chance**0.5)
            halved = np.log([ratio + 0.01, 1 + seen]) / 2
            assert found[k, [1 + level, 3 + level]] == pytest.approx(halved, abs=0.001)


def test_a_regular_correspondence_is_learned_without_labels():
    rng = np.random.default_rng(0)
    slots = "pksnt", "aiueo", "pksnt", "aiueo"
    forms = ["".join(rng.choice(list(slot)) for slot in slots) for _ in range(200)]

    def chance_of_the_probe(reflexes):
        """The second language keeps every other word, with p, k and s changed."""
        kept = [form if n % 2 else forms[n - 1] for n, form in enumerate(forms)]
        changed = [form.translate(str.maketrans("pks", reflexes)) for form in kept]
        pairs = enumerate([("paku", "lamu"), *zip(forms, changed, strict=True)])
        words = [Word("AB"[side], f"m{n}", pair[side]) for n, pair in pairs for side in (0, 1)]
        return chances_of(Wordlist.of(words, "ipa"))[0]

    assert chance_of_the_probe("lmg") > max(0.5, chance_of_the_probe("fhr") + 0.1)


def test_chances_are_calibrated(demo):
    chances, (_, cognate) = chances_of(demo), Coding(demo).judge(*pairs_within(demo.meaning))
    assert cognate[chances > 0.9].mean() > 0.9
    assert cognate[chances < 0.1].mean() < 0.15


def test_the_expert_coding_changes_nothing(demo):
    shuffled = dataclasses.replace(demo, cognate_set=demo.cognate_set[::-1], loan=~demo.loan)
    assert list(cluster(demo).labels) == list(cluster(shuffled).labels)


def test_the_thread_count_changes_nothing(demo, monkeypatch):
    monkeypatch.setattr("cogsuite_plugins.adaptive.pairs.BATCH_PAIRS", 500)
    results = []
    for threads in "13":
        monkeypatch.setenv("COG_THREADS", threads)
        results.append(chances_of(demo))
    assert np.array_equal(*results)


@pytest.mark.parametrize("notation", ["ipa", "spelling", "asjp"])
@pytest.mark.parametrize(
    "cells",
    [
        [("A", "x", "hand"), ("B", "x", "hand")],
        [("A", "x", "a"), ("B", "y", "b")],
        [("A", "x", "?"), ("A", "x", "55"), ("B", "x", "水"), ("B", "y", "pa" * 100)],
    ],
)
def test_the_smallest_and_oddest_lists(cells, notation):
    sets = cluster(Wordlist.of([Word(*cell) for cell in cells], notation), partial=True)
    assert ((sets.confidence >= 0) & (sets.confidence <= 1)).all()
    if cells[0][2] == "hand":
        assert list(sets.labels) == ["1", "1"]


def test_unrelated_languages_get_next_to_no_cognates(demo):
    words = demo.select(["English", "Italian", "Polish"])
    strangers = dataclasses.replace(words, meaning=(words.meaning + 7 * words.language) % 100)
    assert len(set(cluster(strangers).labels)) >= 0.98 * len(strangers)


def test_learning_needs_words_that_are_not_cognate():
    words = [Word("A", "x", "pa", cognate_set="1"), Word("B", "x", "ba", cognate_set="1")]
    with pytest.raises(CogError, match="not cognate"):
        learn(Wordlist.of(words), "adaptive")


def test_a_model_learned_by_the_first_release_gives_the_chances_that_it_gave_then(demo):
    kept = json.loads(lzma.decompress(Path(__file__).with_name("released.json.xz").read_bytes()))
    *ids, expected = zip(*kept["pairs"], strict=True)
    first, second = (np.array([demo.places[word] for word in side]) for side in ids)
    found = Scoring.of(Model.from_json(kept["model"])).prepare(demo).pairs(first, second)
    assert np.abs(found - expected).mean() < 0.01


def test_a_model_that_never_met_a_tone_passes_over_them(demo, monkeypatch):
    monkeypatch.setattr("cogsuite_plugins.adaptive.learner._LEAST_STEPS", 20)
    monkeypatch.setattr("cogsuite_plugins.adaptive.augmentation._LEAST_TURNS", 1)
    words = demo.select(["English", "German", "Italian"])
    scoring, pairs = Scoring.of(learn(words, "adaptive")), pairs_within(words.meaning)
    tonal = dataclasses.replace(words, segments=words.segments + " ⁵⁵")
    plain, toned = (scoring.prepare(each).pairs(*pairs) for each in (words, tonal))
    assert np.abs(plain - toned).mean() < 0.02
