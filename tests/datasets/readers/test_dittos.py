"""A ditto mark repeats another cell or is refused, and is never a word."""

import pytest

from tests.datasets.readers.polynesian import CODED
from tests.files import partition, reading_of, refusal, saved


@pytest.mark.parametrize("mark", ['"', '""""', "〃", " ” ", "ditto"])
@pytest.mark.parametrize("row", ["dog,kulī,{0},{0}", "dog,{0},maile,{0}", "dog,kulī,maile,{0}"])
@pytest.mark.parametrize("separator", ",\t")
def test_a_ditto_mark_among_languages_in_columns_is_refused(mark, row, separator, tmp_path):
    text = f"Meaning,Tongan,Samoan,Tahitian\ntwo,ua,lua,piti\n{row.format(mark)}\n"
    message = refusal(saved(tmp_path, text.replace(",", separator)))
    assert "line 3: it is unclear which cell the ditto mark" in message


def test_nor_is_a_ditto_mark_a_class_or_a_reason_to_pass_over_a_language(tmp_path):
    text = "Meaning,Tongan,Cog,Samoan,Cog,Tahitian,Cog\n" + CODED.replace("lua,1", "lua,〃")
    assert "Write the cognate class out" in refusal(saved(tmp_path, text))
    text = "Meaning,A,B\n" + "".join(f"m{n},pa{n},〃\n" for n in range(20))
    assert "ditto mark" in refusal(saved(tmp_path, text))


@pytest.mark.parametrize(
    "text",
    [
        'Meaning,Language,Form,Cog\nwater,Tongan,vai,1\n",Samoan,","\n',
        "Meaning,Language,Form,Cog\nwater,Tongan,vai,1\nditto,Samoan,〃,〃\n",
        "Language,water,water cog\nTongan,vai,1\nSamoan,”,”\n",
        "Meaning,Tongan,Cog,Samoan,Cog\nwater,vai,1,,\n〃,,,vai,1\n",
    ],
)
def test_a_ditto_mark_repeats_the_cell_above_where_that_is_plain(text, tmp_path):
    reading = reading_of(saved(tmp_path, text))
    assert partition(reading.words) == [[("Samoan", "water", "vai"), ("Tongan", "water", "vai")]]
    assert any(note.startswith("Ditto marks") for note in reading.notes)


def test_ditto_is_a_word_only_where_the_file_shows_it(tmp_path):
    head = "Language,Meaning,Form,Segments\nItalian,finger,dito,\nRoman,finger,"
    assert "or [ditto] if that is the word" in refusal(saved(tmp_path, head + "ditto,\n"))
    for rest in ("[ditto],\n", "ditto,d i tː o\n"):
        assert reading_of(saved(tmp_path, head + rest)).words[1].form == "ditto"
    assert "line 3" in refusal(saved(tmp_path, head.replace("dito", "") + "〃,\n"))


def test_bare_ditto_marks_beside_other_quotation_marks(tmp_path):
    text = 'Language\tdog\ttwo\twater\nA\tkulī "hound"\tua\tvai\nB\t"\tlua\t"\n'
    forms = [word.form for word in reading_of(saved(tmp_path, text)).words]
    assert forms == ["kulī", "ua", "vai", "kulī", "lua", "vai"]
