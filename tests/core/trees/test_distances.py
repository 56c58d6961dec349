import itertools

import numpy as np
import pytest

from cogsuite import CogError, CognateSets, Scoring, Word, Wordlist, builtin_model, infer_tree
from cogsuite.trees.distances import mean_similarities


def by_identity(wordlist):
    return Scoring.of(builtin_model("identity", wordlist.notation))


def test_tiles_give_the_weighted_mean_of_the_best_synonyms(monkeypatch):
    monkeypatch.setattr("cogsuite.trees.distances._TILE_CELLS", 1)
    rng = np.random.default_rng(0)
    wordlist = Wordlist.of(
        Word(f"L{rng.integers(40)}", f"M{rng.integers(4)}", "".join(rng.choice(list("abc"), 4)))
        for _ in range(200)
    )
    scorer, weights = by_identity(wordlist).prepare(wordlist), np.array([1.0, 2, 0, 3])
    (table,) = mean_similarities(wordlist, scorer, weights[None])
    for a, b in itertools.combinations(range(len(wordlist.languages)), 2):
        best = {}
        for i, j in itertools.product(*(np.flatnonzero(wordlist.language == n) for n in (a, b))):
            if (meaning := wordlist.meaning[i]) == wordlist.meaning[j] and weights[meaning]:
                best[meaning] = max(best.get(meaning, 0), scorer.pairs([i], [j])[0])
        mean = np.average(list(best.values()), weights=weights[list(best)]) if best else np.nan
        assert [table[a, b], table[b, a]] == pytest.approx([mean, mean], abs=1e-6, nan_ok=True)


def test_languages_that_share_no_meaning_have_no_distance_but_get_a_place(caplog):
    cells = [("A", "x", "ab"), ("B", "x", "ab"), ("B", "y", "cd"), ("C", "y", "ce")]
    wordlist = Wordlist.of(Word(*cell) for cell in cells)
    phylogeny = infer_tree(wordlist, by_identity(wordlist), "upgma", "d1", bootstrap=10)
    assert phylogeny.distances.values[0].tolist() == pytest.approx([0, 0, np.nan], nan_ok=True)
    assert phylogeny.tree.clade(3) == {"A", "B"}
    assert "A and C" in caplog.text


def test_languages_that_nothing_links_are_named():
    cells = [("A", "x", "a"), ("B", "x", "a"), ("C", "y", "c")]
    with pytest.raises(CogError, match="links C to the other"):
        infer_tree(Wordlist.of(Word(*cell) for cell in cells))


@pytest.mark.parametrize(("name", "expected"), [("d1", 0.75), ("d2", np.log(4)), ("d3", 3)])
def test_distances_of_thesis_equation_4_13(name, expected):
    wordlist = Wordlist.of([Word("A", "x", "abcd"), Word("B", "x", "axyz"), Word("C", "x", "q")])
    values = infer_tree(wordlist, by_identity(wordlist), distance=name).distances.values
    assert values[0, 1] == pytest.approx(expected)
    assert np.isfinite(values).all()


def test_a_language_of_one_word_gets_no_support_for_its_place(demo):
    words = demo.take((demo.language_names != "Dutch") | (demo.meaning == 3))
    tree = infer_tree(words, CognateSets.expert(words), bootstrap=20, assume_related=True).tree
    assert np.isnan(tree.support[tree.parents[tree.languages.index("Dutch")]])
    assert tree.support[tree.parents[tree.languages.index("Spanish")]] > 0.5
