from dataclasses import replace

import pytest

from cogsuite import (
    CogError,
    TooLargeError,
    Word,
    Wordlist,
    irregular_words,
    nearest_words,
    predict,
    predict_attested,
)
from cogsuite.reconstruction import reflexes
from cogsuite_plugins.comparative import ranking
from tests.core.reconstruction.families import CHANGES, ROOTS, aligned, family, plain, reflex


@pytest.mark.parametrize("target", CHANGES)
def test_missing_words_follow_the_conditioned_changes(target):
    found = predict(aligned(family(lambda own, n: own == target and n >= 100)), [target])
    assert {each.set: plain(each.form) for each in found} == {
        n: reflex(ROOTS[n], target) for n in range(100, 120)
    }


def test_a_merger_leaves_both_sources_as_alternatives():
    words = family(lambda own, n: own == "West" and n >= 100).select(["East", "West"])
    found = [p.form for p in predict(aligned(words), ["West"])]
    doubtful = [form for form in found if {"t", "k"} & set(form.segments)]
    assert all("t|k" in form.doubts or "k|t" in form.doubts for form in doubtful)
    # Either source is as likely as the other.
    assert sum(form.confidence for form in doubtful) / len(doubtful) < 0.65
    assert all(form.alternatives()[0].segments != form.segments for form in doubtful)


def test_a_correspondence_is_counted_in_the_known_words():
    words = family(lambda own, n: own == "East" and n >= 100).select(["East", "North"])
    supports = {s for p in predict(aligned(words), ["East"]) for s in p.support}
    count = "".join(ROOTS[:100]).count("t")
    assert ("k", "North", "t", count, count) in supports


def test_the_sets_of_another_list_are_filled_each_on_its_own():
    known = aligned(family(numbers=range(30)))

    def filled(numbers):
        return predict(known, ["North"], aligned(family(lambda own, _: own == "North", numbers)))

    together, (alone,) = filled(range(100, 120)), filled([105])
    assert [each.set for each in together] == list(range(20))
    assert together[5].form.segments == alone.form.segments
    assert together[5].form.chances == pytest.approx(alone.form.chances, abs=1e-4)


def test_the_nearest_word_may_have_another_meaning():
    shifted = Word("North", "other", reflex(ROOTS[7], "North"))
    words = family(lambda own, n: (own, n) == ("North", 7), more=[shifted])
    found = predict(aligned(words), ["North"])
    assert nearest_words(found, words) == [(len(words) - 1, 0)]


def test_a_borrowed_word_is_the_furthest_from_its_prediction():
    number = next(n for n, root in enumerate(ROOTS) if root.count("p") == 2)
    loan = Word("North", f"meaning {number}", ROOTS[number])
    sets = aligned(family(lambda own, n: (own, n) == ("North", number), more=[loan]))
    (prediction, word), *_ = irregular_words(predict_attested(sets, ["North"]), sets)
    assert word == (len(sets.wordlist) - 1, pytest.approx(2 / len(ROOTS[number])))
    assert plain(prediction.form) == reflex(ROOTS[number], "North")


def test_with_no_shared_set_a_word_is_copied_and_in_doubt():
    words = Wordlist.of([Word("A", "one", "tasi"), Word("B", "two", "lua")], "ipa")
    found = predict(aligned(words))
    assert [(p.language, plain(p.form)) for p in found] == [("A", "lua"), ("B", "tasi")]
    assert max(p.form.confidence for p in found) < 0.5


def test_a_list_of_other_languages_is_refused():
    sets = aligned(family(numbers=range(5)))
    other = replace(sets, wordlist=replace(sets.wordlist, languages=tuple("ABCD")))
    with pytest.raises(CogError, match="none of the languages"):
        predict(sets, other=other)


def test_too_many_words_are_refused(monkeypatch):
    monkeypatch.setattr(reflexes, "MAX_PREDICTIONS", 10)
    with pytest.raises(TooLargeError, match="target"):
        predict(aligned(family(numbers=range(5))))


def test_another_list_is_filled_for_a_language_that_shares_no_set():
    lone = Wordlist.of([Word("A", "one", "tasi"), Word("B", "two", "lua")], "ipa")
    known = aligned(lone).without(lone.language == 1)
    other = aligned(Wordlist.of([Word("A", "three", "tolu")], "ipa"))
    assert [plain(each.form) for each in predict(known, ["B"], other)] == ["tolu"]


def test_a_long_list_is_predicted_in_turns_with_the_same_result(monkeypatch):
    sets = aligned(family(lambda own, n: own == "North" and n % 6 == 0))
    whole = [each.form.segments for each in predict(sets, ["North"])]
    monkeypatch.setattr(ranking, "_ROWS_AT_ONCE", 50)
    assert [each.form.segments for each in predict(sets, ["North"])] == whole
