"""What only a workbook has: several sheets, and merged cells."""

import csv
from pathlib import Path

from tests.datasets.readers.polynesian import BODY, CODED, SETS, WORDS
from tests.files import partition, reading_of, refusal, triples, workbook


def test_a_workbook_may_have_a_sheet_for_each_language(tmp_path):
    sheets = {"About": [["Topic", "Note"], ["Source", "Field notes"]]}
    for language, meaning, form in WORDS:
        sheets.setdefault(language, [["Gloss", "Form"]]).append([meaning, form])
    reading = reading_of(workbook(tmp_path / "book.xlsx", **sheets))
    assert triples(reading.words) == sorted(WORDS)
    assert "not About" in reading.notes[0]


def test_the_older_excel_format_is_read():
    assert partition(reading_of(Path(__file__).with_name("classes.xls")).words) == SETS


def test_sheets_with_one_header_continue_each_other(tmp_path):
    header = ["Language", "Meaning", "Form"]
    path = workbook(
        tmp_path / "book.xlsx", Numbers=[header, *WORDS[:3]], Nouns=[header, *WORDS[3:]]
    )
    assert [word[:3] for word in reading_of(path).words] == WORDS


def test_a_copy_of_a_wide_sheet_may_hold_its_classes(tmp_path):
    header, rows = ["Meaning", "Tongan", "Samoan", "Tahitian"], list(csv.reader(CODED.splitlines()))
    forms, classes = [[row[0], *row[1::2]] for row in rows], [row[::2] for row in rows]
    path = workbook(tmp_path / "book.xlsx", Classes=[header, *classes], Forms=[header, *forms])
    assert partition(reading_of(path).words) == SETS


def test_a_form_merged_across_languages_belongs_to_each(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:D1", "Polynesian")
        for number, row in enumerate(
            csv.reader(f"Meaning,Tongan,Samoan,Tahitian\n{BODY}".splitlines()), 1
        ):
            sheet.write_row(number, 0, row)
        sheet.merge_range("B5:C5", "vai")
    assert triples(reading_of(tmp_path / "book.xlsx").words) == sorted(WORDS)


def test_the_wordlist_is_found_among_other_sheets(tmp_path):
    about = [["Language", "Source", "Collector"], *([f"L{n}", "a book", "me"] for n in range(20))]
    words = [["Language", "Meaning", "Form"], *WORDS]
    path = workbook(tmp_path / "book.xlsx", Languages=about, Words=words, Old=words[:3])
    assert triples(reading_of(path).words) == sorted(WORDS)
    assert len(reading_of(path, sheet="old").words) == 2
    assert 'Did you mean "Words"' in refusal(path, sheet="Word")
