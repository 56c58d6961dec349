import pytest

from cogsuite import CogError, read_wordlist
from tests.support import shared

HAND = 'Germanic\n"hand"\nEnglish.\th\tæ\tn\td\nDanish..\th\tɔ\tn\t-\nLOCAL...\t*\t*\t*\t.\n'


def read(tmp_path, text):
    (tmp_path / "hand.msa").write_text(text, "utf-8")
    return read_wordlist(tmp_path / "hand.msa")


def test_a_file_is_one_aligned_set(tmp_path):
    english, danish = read(tmp_path, HAND).words()
    assert (danish.language, danish.meaning, danish.form) == ("Danish", "hand", "hɔn")
    assert (danish.segments, danish.alignment) == ("h ɔ n", "h ɔ n -")
    assert english.cognate_set == danish.cognate_set == "hand"


def test_rows_may_start_with_an_id(tmp_path):
    words = read(tmp_path, "Germanic\nhand\n0\tCOLUMNID\t1\t2\n7\tDutch\th\ta\n9\tDanish\th\t-\n")
    assert words.languages == ("Dutch", "Danish")
    assert words.alignment.tolist() == ["h a", "h -"]


def test_brackets_round_columns_are_no_segments(tmp_path):
    (word,) = read(tmp_path, "Tukano\nhouse\n1\tA\tw\ti\t(\tr\t-\t)\n").words()
    assert (word.language, word.segments, word.alignment) == ("A", "w i r", "w i ( r - )")


def test_a_short_row_is_refused_with_its_line(tmp_path):
    with pytest.raises(CogError, match="line 4: every row needs"):
        read(tmp_path, HAND.replace("n\t-", "n"))


def test_the_bdpa_folder_has_a_set_for_each_file():
    assert len(set(read_wordlist(shared("data/bdpa")).cognate_set)) == 375


def test_accents_are_composed_as_in_other_formats(tmp_path):
    words = read(tmp_path, "Bai\nfish\nE\u0301ga\to\u0303\n")
    assert (words.languages, words.segments[0]) == (("Éga",), "õ")
