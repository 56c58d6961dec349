from dataclasses import replace

import numpy as np
import pytest

from cogsuite import CogError, Language, Metadata, Word, Wordlist, find_loans, read_wordlist
from tests.strangers import declared, families, lent
from tests.support import shared

BORROWED = range(0, 60, 5)
PLANTED = {f"B0-{number}" for number in BORROWED}


@pytest.fixture(scope="module")
def words():
    return lent(declared(families(A=3, B=3)), "A0", "B0", BORROWED)


def sources(loans):
    ids = loans.wordlist.id
    return {
        ids[loan.word]: None if loan.source is None else ids[loan.source] for loan in loans.found
    }


def test_loans_between_families_go_from_where_the_word_is_widespread(words):
    loans = find_loans(words)
    assert set(sources(loans)) == PLANTED
    table = loans.table()
    first = table["loan_set"] == 1
    assert sorted(zip(table["word_id"][first], table["role"][first], strict=True)) == [
        *((f"A{number}-0", "source") for number in range(3)),
        ("B0-0", "loan"),
    ]
    assert "in 3 languages of that family, and 1 of 3 in its own" in table["evidence"][3]


def test_the_direction_is_doubted_where_both_families_have_the_word_throughout(words):
    for borrower in ("B1", "B2"):
        words = lent(words, "A0", borrower, [0])
    doubted = {loan.word for loan in find_loans(words).found if "the other way" in loan.evidence}
    assert set(words.meaning_names[list(doubted)]) == {"meaning 0"}


def test_a_named_donor_gives_its_own_words_and_not_its_relatives_cognates(words):
    loans = find_loans(words, "A0")
    assert sources(loans) == {word: word.replace("B0", "A0") for word in PLANTED}
    routes = loans.by_language()
    assert [own.tolist() for own in routes.values()][:4] == [["A0"], ["B0"], [12], [20.0]]
    assert set(loans.by_meaning()["meaning"]) == {f"meaning {number}" for number in BORROWED}


def test_a_source_may_have_another_meaning(words):
    moved = Word("B0", "a new thing", words.form[words.places["A0-1"]], "moved")
    more = replace(Wordlist.of([*words.words(), moved], "ipa"), metadata=words.metadata)
    assert sources(find_loans(more, "A0"))["moved"] == "A0-1"


def test_one_odd_word_like_a_donors_word_of_another_meaning_shows_no_contact():
    odd = Word("A0", "hen", "zɔxɔʒɔ"), Word("B0", "this", "zɔxɔʒɔ")
    words = declared(Wordlist.of([*families(A=1, B=1).words(), *odd], "ipa"))
    assert not find_loans(words, "A0").found


def test_strangers_that_never_met_have_no_loans():
    strangers = declared(families(A=2, B=1))
    for donors in ([], ["B0"]):
        loans = find_loans(strangers, donors)
        assert not loans.found
        for table in (loans.table(), loans.by_language(), loans.by_meaning()):
            assert not any(map(len, table.values()))


def test_marks_and_coding_and_the_order_of_rows_change_nothing(words):
    chance = np.random.default_rng(0)
    marked = [
        word._replace(loan=chance.random() < 0.3, cognate_set=str(chance.integers(3)), donor="A1")
        for word in reversed(words.words())
    ]
    other = replace(Wordlist.of(marked, "ipa"), metadata=words.metadata)
    for options in ({}, {"donors": ["A0"]}, {"within": True, "threshold": 0.01}):
        plain, coded = (
            {own.id[loan.word]: loan.probability for loan in find_loans(own, **options).found}
            for own in (words, other)
        )
        assert plain and plain == coded


def test_missing_families_are_guessed_aloud(words, caplog):
    some = Metadata({name: Language(name[0]) for name in ("A0", "A1", "B0", "B1")})
    assert set(sources(find_loans(replace(words, metadata=some)))) == PLANTED
    assert "placed by likeness: " in caplog.text and "B2 (B)" in caplog.text
    assert set(sources(find_loans(replace(words, metadata=Metadata()), "A0"))) == PLANTED
    assert "the donor's relatives are A" in caplog.text


def test_a_word_from_across_the_tree_that_escaped_a_sound_law_is_the_likeliest_loan():
    def form(language, meaning):
        own = "B" if language >= 3 and meaning % 2 else "A"
        root = roots.form[roots.places[f"{own}0-{meaning}"]]
        return root.translate(str.maketrans("ptki", "fshe")) if language >= 3 else root

    roots = families(A=1, B=1)
    listed = [
        Word(f"A{n}", f"meaning {m}", form(0 if (n, m) == (5, 7) else n, m), f"{n}-{m}")
        for n in range(6)
        for m in range(60)
    ]
    loans = find_loans(declared(Wordlist.of(listed, "ipa")))
    likeliest = max(loans.found, key=lambda loan: loan.probability)
    assert loans.wordlist.id[likeliest.word] == "5-7"
    assert loans.donor(likeliest) in ("A0", "A1", "A2")
    assert likeliest.probability < 0.5


def test_lists_that_share_no_meaning_have_no_loans():
    words = declared(Wordlist.of([Word("A", "dog", "hund"), Word("B", "cat", "gato")]))
    assert not find_loans(words).found
    assert not find_loans(words, "A").found


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"donors": ["A00"]}, 'no language "A00".*Did you mean "A0"'),
        ({"donors": ["A0", "A1"]}, "every language is a donor"),
        ({}, "needs at least 3"),
        ({"threshold": 0}, "a probability above 0"),
    ],
)
def test_a_search_that_cannot_be_made_is_refused(options, message):
    with pytest.raises(CogError, match=message):
        find_loans(declared(families(A=2)), **options)


def test_spanish_loans_are_found_better_than_by_the_published_closest_match():
    words = read_wordlist(shared("data/contact/sabor.tsv"))
    found = [loan.word for loan in find_loans(words, "Spanish").found]
    assert 2 * words.loan[found].sum() / (len(found) + words.loan.sum()) > 0.787


def test_an_ancestor_neither_lends_nor_borrows_unless_it_is_named(words):
    known = {**words.metadata.languages, "A0": Language("A", ancestor=True)}
    marked = replace(words, metadata=Metadata(known))
    loans = find_loans(marked)
    assert set(sources(loans)) == PLANTED
    assert "A0" not in loans.table()["language"]
    assert set(sources(find_loans(marked, "A0"))) == PLANTED
