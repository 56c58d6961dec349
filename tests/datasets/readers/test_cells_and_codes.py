import pytest

from cogsuite_datasets.readers.cells import Cutter
from cogsuite_datasets.readers.codes import Code, codes_in, is_yes
from tests.files import reading_of, saved


@pytest.mark.parametrize(
    ("cell", "forms"),
    [
        ("perro, can (archaic, poetic)", ["perro", "can"]),
        ("a; b / c ~ d | e\nf", list("abcdef")),
        ("pelo (head (not body), beard)", ["pelo"]),
        ("perro (archaic, poetic", ["perro"]),
        ("perro [ˈpero]", ["perro"]),
        ("perro /ˈpero/, can", ["perro", "can"]),
        ("[ˈpero], [kan] (old)", ["ˈpero", "kan"]),
        ("[m.] perro", ["perro"]),
        ("/ˈpero/", ["ˈpero"]),
        ("kalb ‘hound, cur’", ["kalb"]),
        ("te ‘ava’e", ["te ‘ava’e"]),
        ("kalb 'hound, cur', jarw „Welpe, Junges“", ["kalb", "jarw"]),
        ("te 'ava'e", ["te 'ava'e"]),
        ("mesa < Sp. mesa, tʃa <cha>", ["mesa", "tʃa"]),
        ("1. perro 2. can", ["perro", "can"]),
        ("perro\vcan", ["perro", "can"]),
        ("狗／犬【古】", ["狗", "犬"]),
        ("狗，犬", ["狗", "犬"]),
        ("pw~aso*", ["pw~aso*"]),
        ("g|u", ["g|u"]),
        ("?ala", ["?ala"]),
        ("ala ?", ["ala"]),
        ("ala, -", ["ala"]),
        ("\u200bala\u00a0 ma ", ["ala ma"]),
        *((text, [text]) for text in ("NA", "null", "001", "=sa", "-sa", "nan", "x", "ø", "TRUE")),
        *((text, []) for text in ("", " - ", "—", "??", "XXX", "n/a", "#N/A", "…", "(no word)")),
    ],
)
def test_the_forms_in_a_cell(cell, forms):
    assert [form.text for form in Cutter().forms(cell)] == forms


@pytest.mark.parametrize(
    ("cell", "forms", "codes"),
    [
        ("4", 1, [Code("4")]),
        ("10", 1, [Code("10")]),
        ("−4", 1, [Code("4", loan=True)]),
        ("A (loan)", 1, [Code("A", loan=True)]),
        ("borrowed", 1, [Code(loan=True)]),
        ("4 (loan from Spanish)", 1, [Code("4", loan=True)]),
        *((text, 1, [Code(loan=True)]) for text in ("loan?", "loan (Spanish)", "Loan < Malay")),
        ("loan (money):1", 1, [Code("loan (money):1")]),
        ("４", 1, [Code("4")]),
        ("L", 1, [Code("L")]),
        ("I, me/7", 1, [Code("I, me/7")]),
        ("bark (of tree):A", 1, [Code("bark (of tree):A")]),
        ("B, A", 2, [Code("B"), Code("A")]),
        ("1 2", 2, [Code("1"), Code("2")]),
        ("?, 2", 2, [Code(), Code("2")]),
        ("1 2", 1, [Code("1+2", morphemes=("1", "2"))]),
        *((text, 1, [Code("2", doubt=True)]) for text in ("2?", "?2", "(2)", "2 (?)")),
        *((text, 1, [Code()]) for text in ("", "0", "0.0", "?", "-", "NA", "0 0", "unknown")),
    ],
)
def test_the_codes_in_a_cell(cell, forms, codes):
    assert list(codes_in(cell, forms)) == codes


def test_marks_of_a_loan():
    assert all(
        map(is_yes, ["1", "TRUE", "yes", "x", "L", "Spanish", "1. clearly borrowed", "0.75"])
    )
    assert not any(map(is_yes, ["", "0", "False", "no", "-", "NA", "5. no evidence for borrowing"]))


def test_a_comment_may_mark_a_loan():
    forms = Cutter().forms("pusi (loan from English), ngeru (not a loan), %poti")
    assert [form.loan for form in forms] == [True, False, True]


def test_a_row_with_an_id_is_one_word(tmp_path):
    text = 'ID,Language,Concept,Form\n7,A,dog,"pa, ko (old)"\n8,A,dog,"pa, ko"\n9,B,dog,-\n'
    reading = reading_of(saved(tmp_path, text))
    assert [(word.id, word.form) for word in reading.words] == [("7", "pa, ko"), ("8", "pa, ko")]
    assert reading.missing == 1


def test_given_segments_are_kept_but_for_hyphens(tmp_path):
    text = "ID,Language,Concept,Form,Segments\n1,A,dog,x,gh/ɣ a - g a: -\n2,B,dog,tʃa,\n"
    assert list(reading_of(saved(tmp_path, text)).wordlist().segments) == ["gh/ɣ a + g a:", "tʃ a"]


@pytest.mark.parametrize("segments", ["['ts', 'aː', 'n']", "ts,aː,n"])
def test_segments_may_come_as_a_list(segments, tmp_path):
    text = f'Language,Concept,Form,Segments\nGerman,tooth,Zahn,"{segments}"\n'
    assert [(w.form, w.segments) for w in reading_of(saved(tmp_path, text)).words] == [
        ("Zahn", "ts aː n")
    ]


def test_tone_numbers_are_not_taken_for_asjp(tmp_path):
    text = "Meaning,A,B\nhand,ma55,ma33\ndog,kou35,ku33\n"
    assert reading_of(saved(tmp_path, text)).wordlist().segments[0] == "m a ⁵⁵"


def test_an_alignment_alone_gives_the_segments(tmp_path):
    text = "Language,Concept,Form,Alignment\nA,dog,Hund,h u - n ( t )\n"
    (word,) = reading_of(saved(tmp_path, text)).words
    assert (word.segments, word.alignment) == ("h u n t", "h u - n ( t )")


def test_codes_that_do_not_match_their_forms_are_accounted_for(tmp_path):
    text = "Meaning,A,Cog,B,Cog\ndog,a/b/c,1/2,d,1\ntwo,e/f,3,g,4/3\n"
    reading = reading_of(saved(tmp_path, text))
    assert [word.cognate_set for word in reading.words] == [None, None, None, "1", "3", "3", "4"]
    assert "line 2" in next(iter(reading.skipped))
    assert sum("first at line 3" in note for note in reading.notes) == 2


def test_the_user_may_say_how_to_read_classes_marks_and_separators(tmp_path):
    path = saved(tmp_path, "Meaning,A,Cog,B,Cog,C\ndog,pa/o,1,NA,1,x\ntwo,du,1,do,1,y\n")
    reading = reading_of(path)
    assert {word.cognate_set for word in reading.words} == {"dog:1", "two:1", None}
    assert any("restart" in note for note in reading.notes)
    assert any("--missing NA" in note for note in reading.notes)
    told = reading_of(path, classes="global", missing="NA", separators=",", skip_columns="C")
    assert [(w.form, w.cognate_set) for w in told.words] == [
        ("pa/o", "1"),
        ("du", "1"),
        ("do", "1"),
    ]


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["yes", "no", "no"], [None] * 3),
        (["noun", "noun", "verb"], [None] * 3),
        (["1", "x", "x"], ["1", None, None]),
        (["a", "x", "x"], ["a", "x", "x"]),
    ],
)
def test_marks_in_a_column_of_classes_make_no_sets(cells, labels, tmp_path):
    rows = "".join(f"L{n},dog,pa,{cell}\n" for n, cell in enumerate(cells))
    words = reading_of(saved(tmp_path, "Language,Concept,Form,Class\n" + rows)).words
    assert [word.cognate_set for word in words] == labels
