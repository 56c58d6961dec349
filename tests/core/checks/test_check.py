from cogsuite import Word, Wordlist, check, read_wordlist
from tests.files import INPUTS
from tests.support import one_meaning


def found(wordlist, kind):
    return {each.subject: each for each in check(wordlist) if each.kind == kind}


def test_clean_words_have_only_their_coverage(demo):
    assert [(each.kind, each.count) for each in check(demo)] == [("coverage", 1200)]


def test_symbols_come_with_examples():
    words = one_meaning("paQ", "taQ", "ka☃", "ˈt͡ʃaː.ŋ⁵⁵", "pa$a", "ça", notation="ipa")
    unknown = found(words, "unknown symbol")
    assert set(unknown) == {"Q", "☃"}
    assert unknown["Q"].examples == ("L0 paQ ‘thing’ (1)", "L1 taQ ‘thing’ (2)")
    assert set(found(words, "ignored symbol")) == {"$"}
    assert set(found(one_meaning("pAs", "p9s", "pw~a*", notation="asjp"), "unknown symbol")) == {
        "A"
    }


def test_overlap_and_coverage():
    words = read_wordlist(INPUTS / "cp1252_no_overlap.csv", "cp1252")
    assert {s: f.count for s, f in found(words, "little overlap").items()} == {
        "Français and Português": 0
    }
    sparse = Wordlist.of(
        Word(n, str(m), n * m) for n in "abc" for m in range(1, 3 if n == "c" else 9)
    )
    assert {s: f.count for s, f in found(sparse, "low coverage").items()} == {"c": 2}


def test_names_that_are_nearly_the_same():
    pairs = set(found(read_wordlist(INPUTS / "awkward_names.tsv"), "similar names"))
    assert pairs == {'"Naro" and "NARO"', '"Sesfontein Damara" and "Sesfontein_Damara"'}
    names = [
        "Portuguese",
        "Portugese",
        "Tocharian A",
        "Tocharian B",
        "Kala1",
        "Kala2",
        "Lari",
        "Lare",
    ]
    words = [Word(name, meaning, name) for name in names for meaning in ("hand", "sand")]
    pairs = set(found(Wordlist.of([*words, Word("Lrai", "dog", "x")]), "similar names"))
    assert pairs == {'"Portuguese" and "Portugese"', '"Lari" and "Lrai"'}


def test_duplicates():
    words = [Word("A", "dog", "pa", cognate_set=n) for n in "12"] + [Word("B", "dog", "pa")]
    assert "different cognate sets" in found(Wordlist.of(words), "duplicate")["A pa"].detail
    assert set(found(Wordlist.of(words), "duplicate list")) == {"A and B"}


def test_odd_forms_and_notations():
    words = one_meaning("pa, ko", "001", "vodа", "a" * 31, "ʃɛ̃", "вода")
    assert set(found(words, "odd form")) == {"several forms", "no letter", "mixed scripts", "long"}
    assert set(found(words, "notation")) == {"L4", "L5"}


def test_coding_at_odds_with_the_words():
    words = [
        Word("A", "dog", "pa", cognate_set="1", morpheme_sets="1 2", alignment="p a -"),
        Word("B", "dog", "ko", cognate_set="1", alignment="k o"),
        Word("C", "dog", "ti"),
    ]
    counts = {s: f.count for s, f in found(Wordlist.of(words), "coding").items()}
    assert counts == {"uncoded": 1, "morphemes": 1, "alignments": 2}


def test_two_forms_with_or_between_them():
    assert set(found(one_meaning("kutya or eb", "or"), "odd form")) == {"several forms"}


def test_placeholders_are_a_problem():
    forms = ["[Form not found]", "NA", "pata", *["tiada"] * 6]
    words = Wordlist.of(Word("A", f"meaning {n}", form) for n, form in enumerate(forms))
    assert set(found(words, "placeholder")) == {"[Form not found]", "NA", "tiada"}


def test_digits_that_are_unlikely_tones_are_a_problem():
    lists = {"Given": ["7 a", "m a", "t a"], "Initial": ["7 a 55"], "Tonal": ["m a 55", "k a 7"]}
    words = [Word(n, s, s.replace(" ", ""), segments=s) for n, own in lists.items() for s in own]
    words += [Word("Numbered", form, form) for form in ("pata1", "ka", "mu")]
    assert set(found(Wordlist.of(words, "ipa"), "digits")) == {"Given", "Initial", "Numbered"}


def test_punctuation_is_suspect_as_a_sound_that_its_language_hardly_has():
    plain = [Word("A", f"m{n}", "pata") for n in range(100)]
    signs = [Word("A", "wind", "mat|aŋi", segments="m a t ǀ a ŋ i"), Word("A", "go", "haere!")]
    sounds = [Word("B", "wind", "!ao"), Word("B", "go", "ta?a"), Word("B", "see", "pa?")]
    odd = found(
        Wordlist.of([*plain, *signs, Word("A", "eye", "mata?"), *sounds], "ipa"), "odd form"
    )
    assert {sign: odd[sign].rows for sign in "|!?"} == {"|": (100,), "!": (101,), "?": (102,)}
