from dataclasses import replace

import numpy as np

from cogsuite import CognateSets, Scoring, Word, Wordlist, align_sets
from cogsuite.arrays import texts
from cogsuite.edits.analysis import Analysis
from cogsuite.review.candidates import in_other_meanings, likeliest_sets
from cogsuite.review.consequences import followers, revisions
from cogsuite.review.doubts import disagreements, morpheme_confidence, review_queue
from cogsuite.review.irregular import Regularities
from cogsuite.review.neighbours import chained_order, nearest_pairs, rough_distances
from cogsuite.review.rivals import nearest_rivals
from cogsuite.review.tiers import Tier

NAN = np.nan


def sets_of(forms, labels):
    """One meaning, with a language for each form."""
    rows = enumerate(zip(forms.split(), labels, strict=True))
    words = [Word(f"L{n}", "thing", form, cognate_set=label) for n, (form, label) in rows]
    return CognateSets.expert(Wordlist.of(words, "ipa"))


def flags(size, *rows):
    return np.isin(np.arange(size), rows)


def test_only_the_words_that_another_opinion_moves_are_marked():
    sets = sets_of("a b c d e f g", "1111223")
    assert disagreements(sets, texts("xxxxyyz")) == {}
    assert disagreements(sets, texts("xxxyyyz")) == {3: "2"}
    assert disagreements(sets, texts("xxxwyyy")) == {3: None, 6: "2"}
    assert disagreements(sets, texts([*"xxx", None, *"yyz"])) == {}


def test_the_queue_has_each_set_once_by_its_most_doubtful_word():
    sure = np.array([0.9, 0.4, 0.6, 0.1, 0.99, NAN, NAN, 0.2])
    sets = replace(sets_of("a b c d e f g h", "11123456"), confidence=sure)
    queue = review_queue(sets, flags(8, 7), flags(8, 5), np.full(8, 0.7))
    assert [(word, round(doubt, 2)) for word, doubt in queue] == [(3, 0.9), (5, 0.7), (1, 0.6)]


def test_words_follow_one_that_was_moved_unless_they_are_settled():
    sets = sets_of("kai kai kai moana moana moana", "211111")
    (found,) = followers(sets, flags(6, 0), flags(6, 0, 2), texts("111111"))
    assert found == ((1,), "2", 0)


def test_a_word_of_another_set_follows_only_if_it_is_alone_and_sounds_the_same():
    sets = sets_of("kai tahi kai kai moana moana moana", "2234444")
    (found,) = followers(sets, flags(7, 0), flags(7, 0), texts("1234444"))
    assert found == ((2,), "2", 0)


def test_a_word_that_a_split_left_alone_is_not_sent_after_it():
    assert followers(sets_of("kai kai", "21"), flags(2, 0), flags(2, 0), texts("11")) == []


def test_revisions_keep_together_the_words_of_a_new_set_and_spare_the_settled():
    sets, revised = sets_of("a b c d e f", "111112"), sets_of("a b c d e f", "xxxyyx")
    sets, revised = (
        replace(sets, confidence=np.full(6, 0.6)),
        replace(revised, confidence=np.ones(6)),
    )
    assert revisions(sets, revised, flags(6, 5)) == [((3, 4), None, None)]
    assert revisions(sets, replace(revised, confidence=np.full(6, 0.65)), flags(6, 5)) == []


def test_a_rival_in_a_close_relative_comes_before_a_more_alike_one_in_a_distant_language():
    sets, distances = sets_of("mata mato matan xyz", "1234"), np.zeros((4, 4))
    assert nearest_rivals(sets, [0], distances) == [1]
    distances[0, 1] = 0.8
    assert nearest_rivals(sets, [0], distances) == [2]


def polynesian(*more):
    """Hawaiian has k for the t of the others, and l for their r."""
    roots = "tai toru fitu mata tapu rima rua ate tini motu rangi ara pito roto"
    words = [
        Word(language, root, root.translate(changes), cognate_set=root)
        for root in roots.split()
        for language, changes in [
            ("Hawaiian", str.maketrans("tr", "kl")),
            ("Maori", {}),
            ("Tahitian", {}),
        ]
    ]
    wordlist = Wordlist.of([*words, *more], "ipa")
    return align_sets(wordlist, CognateSets.expert(wordlist))


def test_the_one_word_that_breaks_a_correspondence_is_marked():
    odd = [Word(each, "x", "pata", cognate_set="x") for each in ("Hawaiian", "Maori", "Tahitian")]
    regular, aligned = polynesian(), polynesian(*odd)
    rules = Regularities.count(regular, ~np.eye(3, dtype=bool))
    assert rules.irregular(regular) == []
    (cell,) = rules.irregular(aligned)
    assert aligned.wordlist.language_names[cell.word] == "Hawaiian"
    assert (cell.column, cell.expected, cell.sound, cell.count) == (2, "k", "t", 10)


def test_a_sound_or_language_that_was_not_counted_is_not_judged():
    rules = Regularities.count(polynesian(), ~np.eye(3, dtype=bool))
    new = [
        Word("Maori", "x", "paʃa", cognate_set="x"),
        Word("Tongan", "x", "pasa", cognate_set="x"),
    ]
    assert rules.irregular(polynesian(*new, Word("Hawaiian", "x", "paka", cognate_set="x"))) == []


def test_support_counts_the_other_meanings():
    aligned = polynesian()
    rules = Regularities.count(aligned, ~np.eye(3, dtype=bool))
    support = rules.support(("Hawaiian", "Maori"), aligned.take(np.array([0, 1])), ["tai"])
    assert support[0] == 9


def test_likely_sets_are_those_of_the_meaning_that_score_best():
    sets, scoring = sets_of("tahi tahi tai moana tafi", "11234"), Scoring.of(measure="nedit")
    for adapted in (scoring.prepare(sets.wordlist), None):
        found = likeliest_sets(Tier(Analysis(sets)), 0, scoring, adapted)
        assert [(round(each.score, 2), each.row) for each in found] == [
            (0.75, 2),
            (0.75, 4),
            (0.2, 3),
        ]


def compounds(*rows):
    """The morphemes of some words for one meaning, which are given as segments and sets."""
    words = [Word(f"L{n}", "eye", s, segments=s, morpheme_sets=m) for n, (s, m) in enumerate(rows)]
    return Tier(Analysis(CognateSets.expert(Wordlist.of(words, "ipa"))), morphemes=True)


def test_a_morpheme_is_offered_the_sets_of_morphemes():
    tier = compounds(("m a t a + k u", "1 2"), ("p o + k u", "3 4"))
    assert likeliest_sets(tier, 1, Scoring.of(measure="nedit")) == [(1, 1, 1)]


def test_the_least_sure_morpheme_is_the_one_that_is_more_like_another_set():
    tier = compounds(*[("m a t a + k u", "1 2")] * 3, ("p o + k u", "3 1"))
    confidence = morpheme_confidence(tier)
    assert confidence.argmin() == 7 and confidence[7] < 0.5 < confidence[:6].min()


def test_a_word_is_offered_its_twin_in_another_meaning(demo):
    english, wanted = demo.places["181"], demo.cognate_set[demo.places["181"]]
    twins = [
        word._replace(id=f"twin {word.id}", meaning="husband", cognate_set="new")
        for word in demo.take(demo.cognate_set == wanted).words()
    ]
    words = Wordlist.of([*demo.words(), *twins], "ipa")
    found = in_other_meanings(CognateSets.expert(words), english)
    assert words.cognate_set[found[0].row] == "new"


def test_close_relatives_stand_together_and_are_paired(demo):
    distances = rough_distances(CognateSets.expert(demo))
    order = [demo.languages[place] for place in chained_order(distances)]
    slavic = sorted(map(order.index, ("Russian", "Polish", "Czech")))
    assert slavic[-1] - slavic[0] == 2
    pairs = nearest_pairs(distances, 12)
    assert pairs[demo.language_place("German"), demo.language_place("Dutch")]
    assert not pairs[demo.language_place("German"), demo.language_place("Czech")]
    assert nearest_pairs(distances, 66).sum() == 12 * 11
