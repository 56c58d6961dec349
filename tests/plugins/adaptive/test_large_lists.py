"""The demo stands in for a large list here, by way of small limits."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage

from cogsuite import CogError, Scoring, Word, Wordlist, builtin_model, cluster, evaluate_sets
from cogsuite.plugin import groups_of, pairs_within
from cogsuite_plugins.adaptive import context
from cogsuite_plugins.adaptive.adaptation import Adaptation
from cogsuite_plugins.adaptive.candidates import BUDGET, Budget
from cogsuite_plugins.adaptive.hierarchy import Hierarchy

MODEL = builtin_model("pretrained", "ipa")


@pytest.fixture
def few_pairs(monkeypatch):
    monkeypatch.setattr("cogsuite_plugins.adaptive.candidates.BUDGET", Budget(4, 3, 3))


def test_with_all_pairs_the_hierarchy_is_scipys_average_linkage(demo):
    pairs = Adaptation(demo, MODEL.matrix).pairs
    chances = np.random.default_rng(0).beta(0.5, 0.7, len(pairs)).astype(np.float32)
    found = Hierarchy.of(pairs, chances).heights(pairs.first, pairs.second)
    for own in groups_of(pairs.wordlist.meaning[pairs.first]):
        expected = 1 - cophenet(linkage(1 - chances[own], "average"))
        assert found[own] == pytest.approx(expected, abs=1e-5)


def test_a_word_has_a_bounded_number_of_pairs_and_is_linked_to_its_twin():
    rng = np.random.default_rng(0)
    forms = ["".join(rng.choice(list("ptkmnslraiu"), 6)) for _ in range(1_500)]
    words = [Word(f"L{n}", "hand", form) for n, form in enumerate(forms * 2)]
    pairs = Adaptation(Wordlist.of(words, "ipa"), MODEL.matrix).pairs
    assert len(pairs) <= len(words) * (BUDGET.witnesses + BUDGET.neighbours + 1)
    twins = pairs.wordlist.form[pairs.first] == pairs.wordlist.form[pairs.second]
    assert len({*pairs.first[twins], *pairs.second[twins]}) == len(words)


def test_chosen_pairs_give_nearly_the_sets_that_all_pairs_give(demo, request):
    complete = cluster(demo)
    request.getfixturevalue("few_pairs")
    assert len(Adaptation(demo, MODEL.matrix).pairs) < 0.8 * 6_600
    assert evaluate_sets(cluster(replace(demo, cognate_set=complete.labels))).f_score > 0.95


def test_any_two_words_of_a_meaning_have_one_score_however_it_is_asked_for(demo, few_pairs):
    scorer = Scoring.of(MODEL).prepare(demo)
    for rows in groups_of(demo.meaning)[:20]:
        for down, across in ((rows, rows), (rows[:5], rows[:2:-1]), (rows, rows[[0, 0, 3]])):
            listed = scorer.pairs(np.repeat(down, len(across)), np.tile(across, len(down)))
            assert np.array_equal(scorer.grid(down, across).ravel(), listed)
        assert np.array_equal(scorer.grid(rows, rows), scorer.grid(rows, rows).T)
    with pytest.raises(CogError, match="one meaning"):
        scorer.grid(*groups_of(demo.meaning)[:2])


def test_both_ways_of_summing_over_witnesses_agree(demo, few_pairs, monkeypatch):
    pairs = pairs_within(demo.meaning)
    by_tables = Scoring.of(MODEL).prepare(demo).pairs(*pairs)
    monkeypatch.setattr(context, "_WHOLE_TABLES_UP_TO", 0)
    by_rows = Scoring.of(MODEL).prepare(demo).pairs(*pairs)
    assert np.abs(by_rows - by_tables).mean() < 1e-4


def test_twins_that_no_witness_resembles_still_speak_for_each_other():
    words = Wordlist.of([Word(f"L{n}", "hand", "lima") for n in range(6)], "ipa")
    pairs = Adaptation(words, MODEL.matrix, Budget(2, 2, 2)).pairs
    apart = ~pairs.witness[pairs.first] & ~pairs.witness[pairs.second]
    chances = np.where(apart, 0.99, 0).astype(np.float32)
    found = context.Estimates(chances, chances, chances / 2, np.ones((1, 6), int))
    between_cognates = context.describe_context(context.Stack(pairs, pairs.stacks[0]), found)[:, 2]
    assert apart.any() and (between_cognates[apart] > 0).all()
