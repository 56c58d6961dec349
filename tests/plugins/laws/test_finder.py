import random
import re

import numpy as np
import pytest

from benchmarks.laws import recovery
from cogsuite import (
    CogError,
    CognateSets,
    Word,
    Wordlist,
    align_sets,
    find_laws,
    read_wordlist,
    reconstruct,
)
from tests.support import shared


def roots(count=150, seed=0, shapes=("CVCV", "CVCVC", "CVCVCV")):
    chance, sounds = random.Random(seed), {"C": "ptkbdmnslr", "V": "aeiou", "T": "¹²"}
    return [
        "".join(chance.choice(sounds.get(kind, kind)) for kind in chance.choice(shapes))
        for _ in range(count)
    ]


def aligned(notation="ipa", **lists):
    words = [
        Word(language, f"m{n}", form, segments=" ".join(form))
        for language, forms in lists.items()
        for n, form in enumerate(forms)
    ]
    wordlist = Wordlist.of(words, notation)
    return align_sets(wordlist, wordlist.meaning)


def changed(forms, *rules):
    for pattern, new in rules:
        forms = [re.sub(pattern, new, form) for form in forms]
    return forms


def laws(protos, *rules):
    (history,) = find_laws(aligned(Proto=protos, A=changed(protos, *rules)), "Proto")
    assert all(each.regular for each in history.derivations)
    return list(map(str, history.laws))


def test_a_chain_shift_is_ordered_so_that_it_does_not_feed_itself():
    assert laws(roots(), ("k", "ʔ"), ("t", "k")) == ["*k > ʔ", "*t > k"]


def test_sounds_that_trade_places_change_at_once():
    assert laws(roots(), ("[lr]", lambda m: "lr"[m[0] == "l"])) == ["*l, *r > r, l"]


def test_a_series_is_one_law():
    rules = [(f"(?<=[aeiou]){old}(?=[aeiou])", new) for old, new in ("pb", "td", "kg")]
    assert laws(roots(), *rules) == ["*p, *t, *k > b, d, g / V _ V"]


def test_a_condition_that_was_later_lost_is_found():
    assert laws(roots(), ("k(?=[ie])", "ʃ"), ("e", "a")) == ["*k > ʃ / _ [front]", "*e > a"]


def test_a_law_that_another_feeds_comes_after_it():
    assert laws(roots(), ("[ei]$", ""), ("d$", "t")) == ["*e, *i > ∅ / _ #", "*d > t / _ #"]


def test_clusters_fuse_and_take_a_vowel():
    protos = roots(shapes=("CVCV", "CVCVC", "CVCV", "stVCV", "spVCV", "CVktV"))
    assert set(laws(protos, ("^(?=s[pt])", "e"), ("kt", "ʃ"))) == {"∅ > e / # _ C C", "*kt > ʃ"}


def test_a_tone_splits_by_the_voicing_of_the_onset():
    protos = roots(shapes=("CVT", "CVnT"))
    found = laws(protos, ("^([bdmnlr].*)¹", r"\1³"), ("b", "p"), ("d", "t"))
    assert found == ["*¹ > ³ / [voiced] … _", "*b, *d > p, t"]


def test_an_affix_is_no_sound_change():
    assert laws(roots(), ("$", "mika")) == []


def test_unrelated_words_give_no_laws():
    (history,) = find_laws(aligned(Proto=roots(), A=roots(seed=1)), "Proto")
    assert history.laws == ()


def test_spelling_gives_laws_of_letters():
    (history,) = find_laws(
        aligned("spelling", Old=roots(), New=changed(roots(), ("p", "f"))), "Old"
    )
    assert list(map(str, history.laws)) == ["*p > f"]


def test_laws_come_from_a_reconstruction_too():
    sets = aligned(A=roots(), B=roots(), C=changed(roots(), ("k(?=[ie])", "ʃ")))
    found = {each.language: list(map(str, each.laws)) for each in find_laws(reconstruct(sets))}
    assert found == {"A": [], "B": [], "C": ["*k > ʃ / _ [front]"]}


def test_sets_of_one_word_are_no_evidence():
    words = aligned(A=roots(20), B=roots(20, seed=1)).wordlist
    alone = align_sets(words, np.arange(len(words)))
    for history in (*find_laws(reconstruct(alone)), *find_laws(alone, "A")):
        assert (history.laws, history.tallies, history.derivations) == ((), [], [])


def test_laws_need_an_ancestor_and_a_daughter():
    with pytest.raises(CogError, match="Name an ancestor"):
        find_laws(aligned(A=roots(5), B=roots(5)))
    with pytest.raises(CogError, match="besides the ancestor"):
        find_laws(aligned(A=roots(5)), "A")


def test_nine_in_ten_planted_laws_are_found_and_nine_in_ten_listed_are_true():
    assert min(recovery(range(100, 103), per_sound=True)) >= 0.9


def real_laws(path, ancestor, languages):
    words = read_wordlist(shared(path)).select([ancestor, *languages])
    found = find_laws(align_sets(words, CognateSets.expert(words).inherited), ancestor, languages)
    assert all(len(history.laws) < 50 for history in found)
    return [[(*each.change, each.law.where) for each in history.tallies] for history in found]


def test_hawaiian_has_its_chain_shift():
    (hawaiian,) = real_laws("data/cldf/walworthpolynesian", "Polynesian", ["Hawaiian"])
    assert hawaiian.index((("k",), ("ʔ",), "")) < hawaiian.index((("t",), ("k",), ""))


def test_italian_palatalises_and_spanish_voices():
    italian, spanish = real_laws("data/proto/romance.tsv", "Proto", ["Italian", "Spanish"])
    assert (("k",), ("tʃ",), "_ [front]") in italian
    assert {((old,), (new,), "V _ V") for old, new in ("pβ", "tð", "kɣ")} <= set(spanish)


def test_a_change_that_later_loans_escaped_is_a_law_of_the_older_layer():
    protos = roots(400)
    voicing = [(f"(?<=[aeiou]){old}(?=[aeiou])", new) for old, new in ("pb", "td", "kg")]

    def found(inherited):
        words = changed(protos, *voicing)
        words = [own if n % 3 == 0 else protos[n] for n, own in enumerate(words)]
        words = [own.replace("u", "o") if inherited(n) else own for n, own in enumerate(words)]
        (history,) = find_laws(aligned(Proto=protos, A=words), "Proto")
        return list(map(str, history.laws))

    assert "*p, *t, *k > b, d, g / V _ V (in the older layer)" in found(lambda n: n % 3 == 0)
    assert "*p, *t, *k > b, d, g / V _ V (sporadic)" in found(lambda n: n % 4 == 0)


@pytest.mark.parametrize("marking", ["Proto", "A"])
def test_stress_is_read_in_the_ancestor_or_else_in_the_daughters(marking):
    chance = random.Random(0)
    protos = [f"{root[:n]}ˈ{root[n:]}" for root in roots() for n in [chance.choice((0, 2))]]
    lists = {"Proto": protos, "A": changed(protos, ("(?<=ˈ.)e", "i"))}
    words = [
        Word(language, f"m{n}", form if language == marking else form.replace("ˈ", ""))
        for language, forms in lists.items()
        for n, form in enumerate(forms)
    ]
    wordlist = Wordlist.of(words, "ipa")
    (history,) = find_laws(align_sets(wordlist, wordlist.meaning), "Proto")
    assert list(map(str, history.laws)) == ["*e > i / when stressed"]


def test_what_follows_a_root_is_no_insertion():
    protos = roots(60, shapes=("CVC",))
    sets = aligned(A=[f"{root}o" for root in protos], B=[f"{root}a" for root in protos])
    for mark, count in (("-", 0), ("", 1)):
        known = {n: f"*{root}{mark}" for n, root in enumerate(protos)}
        assert len(find_laws(reconstruct(sets, known=known))[0].laws) == count
