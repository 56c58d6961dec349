"""What `cog sql` prints, and what it cannot do."""

import csv
import io
import json
import socket
from pathlib import Path

import pytest

from cogsuite import CogError
from cogsuite_store.query import query

REFUSED = [
    "DELETE FROM cog_private.words",
    "CREATE TEMP TABLE mine AS SELECT 1",
    "SELECT 1; DROP VIEW words",
    "SELECT nextval('cog_private.result_ids')",
    "COPY words TO 'out.csv'",
    "COPY (PIVOT languages ON language) TO 'out.csv'",
    "EXPLAIN ANALYZE COPY words TO 'cog.duckdb.wal'",
    "EXPORT DATABASE 'out'",
    "ATTACH 'other.duckdb'",
    "INSTALL '{url}/mine.duckdb_extension'",
    "LOAD './mine.duckdb_extension'",
    "SET enable_external_access = true",
    "FROM enable_logging(storage = 'file', storage_path = 'log')",
    "FROM 'small.tsv'",
    "FROM read_text('small.tsv')",
    "FROM read_blob('{store}')",
    "FROM glob('*')",
    "FROM query('FROM read_csv(''small.tsv'')')",
    "FROM read_csv('{url}/words.csv')",
]


def test_sql_cannot_write_open_files_or_connect(cog_small):
    def files():
        return {file: file.is_file() and file.read_bytes() for file in Path().iterdir()}

    before = files()
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        for sql in REFUSED:
            with (
                pytest.raises(CogError),
                query(cog_small.store, sql.format(url=url, store=cog_small.store.path)),
            ):
                pytest.fail(f"{sql} was run")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert files() == before


def test_every_type_prints_in_every_format(cog_small):
    def printed(style):
        return cog_small("sql", "FROM test_all_types()", "--format", style).stdout

    assert len(printed("table").splitlines()) == 2 + 3
    assert len(list(csv.reader(io.StringIO(printed("csv"))))) == 1 + 3
    assert len(json.loads(printed("json"), parse_constant=pytest.fail)) == 3


def test_values_are_written_as_duckdb_writes_them(cog_small):
    sql = """SELECT 'é;' AS a, [1, NULL] AS b, {'c': ['nan'::DOUBLE]} AS c, '\\xAA'::BLOB AS d,
        INTERVAL 3 MONTH AS e, 0.10 AS f, 'inf'::DOUBLE AS g, 1 AS a; -- The end;"""
    assert cog_small("sql", sql, "--format", "csv").stdout.splitlines() == [
        "a,b,c,d,e,f,g,a",
        "é;,\"[1, NULL]\",{'c': [nan]},\\xAA,3 months,0.10,inf,1",
    ]
    assert json.loads(cog_small("sql", sql, "--format", "json").stdout) == [
        {"a": "é;", "b": [1, None], "c": {"c": [None]}, "d": "\\xAA", "e": "3 months"}
        | {"f": 0.1, "g": None, "a_1": 1}
    ]


def test_flags_are_spelled_alike_for_programs(cog_small):
    sql = "SELECT true AS a, false AS b, [true] AS c, 'True' AS d"
    assert cog_small("sql", sql, "--format", "csv").stdout == "a,b,c,d\ntrue,false,[true],True\n"


def test_an_order_survives_the_conversion(cog_small):
    rows = cog_small.rows("sql", "SELECT [n] AS n FROM range(4) t(n) ORDER BY n DESC")
    assert [row["n"] for row in rows] == ["[3]", "[2]", "[1]", "[0]"]


@pytest.mark.parametrize(
    "sql",
    [
        "SHOW TABLES",
        "DESCRIBE words",
        "SUMMARIZE languages",
        "EXPLAIN FROM words",
        "PIVOT words ON language USING first(form) GROUP BY meaning",
    ],
)
def test_other_ways_of_reading(cog_small, sql):
    assert len(cog_small.rows("sql", sql)) > 1


def test_rows_that_wait_to_be_read_lock_no_writer_out(cog_small, monkeypatch):
    monkeypatch.setenv("COG_LOCK_TIMEOUT", "0.1")
    with query(cog_small.store, "FROM words") as (_, batches):
        cog_small("drop", "small")
        assert sum(map(len, batches)) == 80


def test_a_long_answer_comes_whole(cog_small, monkeypatch):
    monkeypatch.setattr("cogsuite_store.query._BATCH", 3)
    assert len(cog_small.rows("sql", "FROM words")) == 80
