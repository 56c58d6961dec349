import csv
import io
import json

import pytest

from cogsuite import CogError, Edit, Source, format_log
from cogsuite.edits.logs import is_log, parse_log
from cogsuite.io.numbers import parse_degrees
from cogsuite.io.side_tables import parse_rows
from cogsuite_datasets.readers.workbooks import table_text
from tests.files import workbook


@pytest.mark.parametrize(
    "text",
    [
        "name,age\nMāori,17.5",
        "sep=;\r\nAge;Name\r\n17,5;Māori\r\n;\r\n",
        "Ages, by name\n\nname\tage\n Ma\u0304ori \t17.5\n",
        '"name", "age"\r"Māori", "17.5"',
    ],
)
def test_a_table_is_read_however_it_was_saved(text):
    (row,) = parse_rows(text, "ages", ["name", "age"])
    assert (row["name"], row.number("age")) == ("Māori", 17.5)


def test_a_workbook_is_a_table_too(tmp_path):
    path = workbook(tmp_path / "ages.xlsx", empty=[], ages=[["name", "age"], ["A, B", 1500]])
    (row,) = parse_rows(table_text(Source(path)), "ages", ["name", "age"])
    assert (row["name"], row.number("age")) == ("A, B", 1500)


@pytest.mark.parametrize("age", ["1,500", "1.500"])
def test_a_number_that_can_be_read_in_two_ways_is_refused(age):
    (row,) = parse_rows(f"Title\nname;age\nA;{age}", "ages", ["name", "age"])
    with pytest.raises(CogError, match=r"line 3: .* thousands or a fraction"):
        row.number("age")


@pytest.mark.parametrize(
    ("text", "degrees"),
    [
        *((text, -21.5) for text in ("−21,5", "21.5 S", "S 21.5°", "21°30′S", "-21° 30'")),
        ("21°30'36\"N", 21.51),
        ("-0°30'", -0.5),
        *((text, None) for text in ("21°W", "-21 S", "21°75'", "nan", "1e999", "")),
    ],
)
def test_latitudes(text, degrees):
    assert parse_degrees(text, "latitude") == degrees


def _reversed_columns(log):
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(row[::-1] for row in csv.reader(io.StringIO(log)))
    return text.getvalue()


@pytest.mark.parametrize(
    "resave",
    [
        lambda log: f"My edits\n\n{log}",
        lambda log: f"sep=,\n{log}  \n",
        lambda log: log.replace("number", "Number").replace("verdict", "VERDICT "),
        _reversed_columns,
        lambda log: json.dumps(list(csv.DictReader(io.StringIO(log))), indent=2, sort_keys=True),
    ],
)
def test_a_log_is_still_a_log_when_it_is_saved_otherwise(demo, resave):
    edit = Edit.of(demo, "Swedish:who", "with", "English")
    text = resave(format_log([edit]))
    assert is_log(text)
    assert parse_log(text) == [edit]


def test_a_wordlist_with_the_meaning_verdict_is_no_log():
    assert not is_log("number,language,meaning,form\n1,German,verdict,Urteil\n")
