from collections import defaultdict

import numpy as np
import pytest

from cogsuite import (
    Coding,
    CogError,
    PatternSound,
    SetAlignments,
    Word,
    Wordlist,
    align_sets,
    find_laws,
    reconstruct,
)
from tests.core.reconstruction.families import ROOTS, aligned, family, plain

TABLE = {
    "Tongan": "tapu taŋata tahi manu kutu",
    "Maori": "tapu taŋata tai manu kutu",
    "Hawaiian": "kapu kanaka kai manu ʔuku",
}


def aligned_sets(table):
    """The words in one place of every row are cognate, and ? is a missing word."""
    words = [
        Word(language, f"meaning {n}", form, cognate_set=f"{n:03}")
        for language, forms in table.items()
        for n, form in enumerate(forms.split())
        if form != "?"
    ]
    wordlist = Wordlist.of(words, "ipa")
    return aligned(wordlist)


def test_a_known_form_keeps_the_columns_of_its_set():
    form = reconstruct(aligned_sets(TABLE), known={2: "*tasik"}, method="majority").forms[2]
    assert (form.known, form.segments) == (True, "t a s i k")
    assert form.cells == ("t", "a", "s", "i k")


def test_a_subgroup_has_only_its_own_columns():
    found = reconstruct(aligned_sets(TABLE), ["Maori", "Hawaiian"], method="majority")
    assert found.forms[2].cells[1:] == ("a", "i")
    assert found.forms[2].columns == (0, 1, 3)


def test_a_pattern_gets_the_users_sound_wherever_it_occurs():
    pattern = PatternSound({"Tongan": "t", "Maori": "t", "Hawaiian": "k"}, "*c")
    forms = reconstruct(aligned_sets(TABLE), patterns=[pattern], method="majority").forms
    assert [forms[n].segments for n in (1, 4)] == ["c a ŋ a c a", "k u c u"]


def test_one_language_is_refused():
    with pytest.raises(CogError, match="at least 2 languages"):
        reconstruct(aligned_sets(TABLE), ["Maori"])


def test_with_nothing_known_mergers_and_losses_are_undone():
    forms = reconstruct(aligned(family())).forms
    assert [plain(forms[n]) for n in range(len(ROOTS))] == ROOTS


def test_of_two_languages_the_one_that_keeps_a_contrast_is_followed():
    forms = reconstruct(aligned(family()), ["East", "South"]).forms
    with_t = [n for n, root in enumerate(ROOTS) if "t" in root]
    assert all(plain(forms[n]).count("t") == ROOTS[n].count("t") for n in with_t)


def test_known_forms_teach_a_sound_and_an_ending_that_no_daughter_has():
    old = [root.replace("n", "ŋ") + "m" for root in ROOTS]
    forms = reconstruct(aligned(family()), known=dict(enumerate(old[:30]))).forms
    assert [plain(forms[n]) for n in range(len(old))] == old
    assert [forms[n].known for n in (29, 30)] == [True, False]


def test_one_known_form_is_enough_to_change_others():
    number = next(n for n, root in enumerate(ROOTS) if root.count("n") == 2)
    forms = reconstruct(aligned(family()), known={number: ROOTS[number].replace("n", "ŋ")}).forms
    assert sum("ŋ" in form.segments for form in forms.values()) > 10


def test_an_ancestors_list_teaches_as_typed_forms_do():
    old = [Word("Old", f"meaning {n}", ROOTS[n].replace("n", "ŋ")) for n in range(30)]
    found = reconstruct(aligned(family(more=old)), ancestor="old")
    assert "Old" not in found.languages
    assert dict(found.inventory())["ŋ"] == "".join(ROOTS).count("n")


def test_a_pattern_in_one_environment_has_one_proto_sound(demo):
    found = reconstruct(align_sets(demo, Coding(demo).sets), ["Spanish", "Italian"])
    rows, sounds = found.aligned.rows(), defaultdict(set)
    for number, form in found.forms.items():
        words = np.flatnonzero(found.aligned.sets == number)
        columns = zip(
            *([(demo.language[w], c) for c in rows[w].split()] for w in words), strict=True
        )
        chosen = [slot[0].segments for slot in form.slots]
        for place, column in enumerate(columns, 1):
            before, after = (
                [s for s in side if s != "-"] for side in (chosen[:place], chosen[place + 1 :])
            )
            sounds[frozenset(column), *before[-1:], "_", *after[:1]].add(chosen[place])
    assert max(map(len, sounds.values())) == 1


def test_a_pattern_does_not_claim_a_column_that_lacks_its_telling_sound():
    table = {"A": "ta ta ?", "B": "ta ta ta", "C": "ka ? ka"}
    pattern = PatternSound({"A": "t", "B": "t", "C": "k"}, "q")
    forms = reconstruct(aligned_sets(table), patterns=[pattern], method="majority").forms
    assert [forms[n].segments for n in range(3)] == ["q a", "t a", "q a"]


def test_patterns_are_listed_with_their_columns():
    first, second, *_ = reconstruct(aligned_sets(TABLE), method="majority").patterns()
    assert (set(first.pattern.values()), first.sound, len(first.sets)) == ({"a"}, "a", 6)
    assert second == ({"Tongan": "t", "Maori": "t", "Hawaiian": "k"}, "t", (0, 1, 1, 2, 4))


def test_of_synonyms_the_one_like_the_sisters_is_taken():
    words = [Word(*each) for each in [("A", "", "pulo"), ("A", "", "tama"), ("B", "", "tama")]]
    assert plain(reconstruct(aligned(Wordlist.of(words, "ipa"))).forms[0]) == "tama"


def test_a_set_of_one_word_gives_that_word():
    forms = reconstruct(aligned_sets({"A": "tasi ?", "B": "? lua"})).forms
    assert [plain(form) for form in forms.values()] == ["tasi", "lua"]


@pytest.mark.parametrize("form", ["a", "ta", "⁵⁵"])
def test_a_list_of_one_short_word_gives_that_word(form):
    assert plain(reconstruct(aligned_sets({"A": form, "B": form})).forms[0]) == form


@pytest.mark.parametrize("known", [{}, {0: "ŋaka"}])
def test_a_few_sets_alone_come_out_as_among_all(known):
    sets = aligned(family())
    whole, few = (reconstruct(sets, known=known, only=only).forms for only in (None, [3, 50]))
    assert {n: form.segments for n, form in few.items()} == {n: whole[n].segments for n in (3, 50)}


def test_what_one_daughter_has_added_is_not_reconstructed():
    table = TABLE | {
        "Rapanui": "tapu taŋata tai manu kutu",
        "Samoan": "tapusaŋa taŋata tai manu ʔutu",
    }
    assert reconstruct(aligned_sets(table)).forms[0].segments == "t a p u"


def test_a_pattern_teaches_a_like_pattern():
    """All three have n in most sets, but in the last ten West has ɲ."""
    table = {name: " ".join(ROOTS[:60]) for name in ("North", "East")}
    table["West"] = " ".join([*ROOTS[:50], *(root.replace("n", "ɲ") for root in ROOTS[50:60])])
    pattern = PatternSound({"North": "n", "East": "n", "West": "n"}, "ŋ")
    forms = reconstruct(aligned_sets(table), patterns=[pattern]).forms
    assert any("ŋ" in forms[n].doubts for n in range(50, 60))
    assert [plain(forms[n]) for n in range(50)] == [r.replace("n", "ŋ") for r in ROOTS[:50]]


def test_the_forms_of_a_later_language_are_kept_but_teach_nothing():
    old = {n: ROOTS[n].replace("n", "ŋ") for n in range(30)}
    found = reconstruct(aligned(family()), known=old, later=range(30))
    assert [plain(found.forms[n]) for n in range(len(ROOTS))] == [*old.values(), *ROOTS[30:]]
    assert "ŋ" not in dict(found.inventory())


def test_the_affixes_of_single_daughters_hardly_lower_a_forms_confidence():
    table = {f"L{n}": " ".join(["tau", *ROOTS[:30]]) for n in range(12)}
    bare = reconstruct(aligned_sets(table)).forms[0]
    for language, word in {"L0": "tausaŋa", "L1": "fakatau", "L2": "tauli"}.items():
        table[language] = table[language].replace("tau", word, 1)
    form = reconstruct(aligned_sets(table)).forms[0]
    assert plain(form) == "tau"
    assert form.confidence > 0.5 * bare.confidence > 0.3


def test_a_sound_of_one_languages_own_word_is_not_in_the_inventory():
    found = reconstruct(aligned_sets({"A": "tasi ʃoʃo", "B": "tasi ?"}))
    assert dict(found.inventory()) == dict.fromkeys("tasi", 1)


def test_a_form_is_not_pieced_together_from_sounds_that_no_daughter_has_together():
    """Each last vowel has a column of its own, in which the other languages have a gap."""
    words = aligned_sets({"A": "budi", "B": "budi", "C": "buda", "D": "buda"}).wordlist
    rows = np.array(["b u d i -"] * 2 + ["b u d - a"] * 2, object)
    (form,) = reconstruct(SetAlignments.parse(words, words.meaning, rows)).forms.values()
    assert plain(form) in ("budi", "buda")


def test_the_index_of_a_laryngeal_is_no_tone_in_a_law():
    table = {name: " ".join(ROOTS[:30]) for name in "AB"}
    proto = reconstruct(aligned_sets(table), known={n: f"*h₂{ROOTS[n]}" for n in range(30)})
    assert [law.changes[0].source for law in find_laws(proto)[0].laws] == [("h₂",)]
