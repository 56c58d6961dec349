"""Misuse of the library is refused with its cause, and never misread."""

import pytest

import cogsuite
from cogsuite import (
    CogError,
    CognateSets,
    Scoring,
    Word,
    Wordlist,
    align_sets,
    evaluate_ranking,
    infer_tree,
    rank,
    ranking_table,
)


@pytest.mark.parametrize("use", [ranking_table, evaluate_ranking])
def test_a_ranking_of_other_words(demo, use):
    ranked = rank(demo.select(["Polish", "Czech"]), Scoring.of(measure="nedit"))
    with pytest.raises(CogError, match="other words"):
        use(demo, ranked)


@pytest.mark.parametrize("use", [infer_tree, align_sets])
def test_sets_of_other_words(demo, use):
    with pytest.raises(CogError, match="other words"):
        use(demo, CognateSets.expert(demo.select(exclude="Czech")))


@pytest.mark.parametrize(
    ("name", "rest", "wanted"),
    [
        ("check", [], "Wordlist"),
        ("learn", [], "Wordlist"),
        ("rank", [], "Wordlist"),
        ("cluster", [], "Wordlist"),
        ("infer_tree", [], "Wordlist"),
        ("ranking_table", [[]], "Wordlist"),
        ("evaluate_ranking", [[]], "Wordlist"),
        ("align_sets", [None], "Wordlist"),
        ("find_word", ["dog"], "Wordlist"),
        ("combine", [], "Wordlist"),
        ("evaluate_sets", [], "CognateSets"),
        ("sets_table", [], "CognateSets"),
        ("apply_corrections", [[]], "CognateSets"),
        ("find_correspondences", [["A", "B"]], "SetAlignments"),
        ("find_suspects", [["A", "B"]], "SetAlignments"),
        ("explain", [0, 1], "SetAlignments"),
        ("draw_tree", [], "Tree"),
        ("format_tree", [], "Tree"),
        ("compare_trees", [{}], "Tree"),
        ("quartet_distance", [None], "Tree"),
        ("align_words", [], "a list of forms"),
    ],
)
def test_a_path_in_place_of_what_it_holds(name, rest, wanted):
    with pytest.raises(TypeError, match=f"expected {wanted}"):
        getattr(cogsuite, name)("words.csv", *rest)


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda words: rank(words, "nedit"), "expected Scoring, not str"),
        (lambda words: cogsuite.cluster(words, "nedit"), "expected Scoring, not str"),
        (lambda words: cogsuite.infer_tree(words, "nedit"), "expected Scoring, not str"),
        (lambda words: cogsuite.infer_tree(words, bootstrap=-1), "0 or more"),
        (lambda words: Scoring.of("lim"), "builtin_model"),
        (lambda words: cogsuite.find_suspects(align_sets(words, words.ccn), "Czech"), "a list"),
        (lambda words: Wordlist.of([("A", "dog", "kuri")]), "list of Word, not of tuple"),
        (lambda words: Wordlist.of([Word("A", "dog", float("nan"))]), "must be text"),
        (lambda words: Wordlist.of(words.words(), "IPA"), 'Did you mean "ipa"'),
        (lambda words: cogsuite.Correction.of(words, "1", "lone"), 'Did you mean "loan"'),
        (lambda words: cogsuite.find("lerner", "pam"), 'Did you mean "learner"'),
        (lambda words: cogsuite.find("reader", "table").using(missing=["NA"]), "not a list"),
        (lambda words: cogsuite.builtin_model("lim", "ipa").matrix.score("ж", "A"), "no symbol"),
    ],
)
def test_other_slips_are_named(demo, misuse, cause):
    with pytest.raises((CogError, TypeError), match=cause):
        misuse(demo)


def test_plain_values_stand_for_what_they_name(demo):
    assert cogsuite.builtin_model("pretrained", "spelling").alphabet.name == "latin"
    assert cogsuite.find("reader", "table").using(form_column=3).chosen == {"form_column": "3"}
    assert demo.of_meanings("dog").sum() == 12
