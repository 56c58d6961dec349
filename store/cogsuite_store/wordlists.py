"""Store and load wordlists."""

import hashlib
import json
import shlex
from dataclasses import replace
from typing import Any

import numpy as np

from cogsuite.arrays import texts
from cogsuite.errors import CogError, unknown_name
from cogsuite.methods.provenance import Provenance
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.metadata import Metadata
from cogsuite.wordlist.names import Alias
from cogsuite.wordlist.words import Judgement, Origin, Relationship, Word, Wordlist
from cogsuite_store.results import names_of, record
from cogsuite_store.store import Connection, Store, insert, insert_row


def save_wordlist(
    store: Store, name: str, wordlist: Wordlist, provenance: Provenance, overwrite: bool = False
) -> Wordlist:
    """Store a dataset, and return it marked with its origin."""
    with store.writing() as connection:
        return _write(connection, name, wordlist, provenance, overwrite)


def load_wordlist(store: Store, name: str) -> Wordlist:
    with store.reading() as connection:
        return _read(connection, name)


def stored_fingerprint(store: Store, name: str) -> str | None:
    """The hash of a dataset's words, or None if there is no such dataset."""
    if not store.exists:
        return None
    with store.reading() as connection:
        sql = "SELECT fingerprint FROM cog_private.datasets WHERE name = ?"
        return next((own for (own,) in connection.execute(sql, [name]).fetchall()), None)


def _write(
    connection: Connection, name: str, wordlist: Wordlist, provenance: Provenance, overwrite: bool
) -> Wordlist:
    if not overwrite and name in names_of(connection, "dataset"):
        raise CogError(
            f'there is already a dataset named "{name}". Choose another --name, or use --replace, '
            f"or add the words to it with --append. If the file is an export whose cognate sets "
            f"you edited, use `cog judge {shlex.quote(name)} --from FILE`."
        )
    origin = Origin(name, fingerprint(wordlist))
    record(connection, "dataset", replace(provenance, origins=[origin]), name, overwrite)
    delete_words(connection, name)
    insert_row(
        connection,
        "datasets",
        name=name,
        notation=wordlist.notation.value,
        fingerprint=origin.fingerprint,
        languages=list(wordlist.languages),
        meanings=list(wordlist.meanings),
        metadata=wordlist.metadata.to_json(),
        licence=wordlist.metadata.licence,
        citation=wordlist.metadata.citation,
        title=wordlist.metadata.title,
    )
    _write_details(connection, name, wordlist.metadata)
    columns = {field: getattr(wordlist, field) for field in Word._fields}
    insert(connection, "words", {"position": np.arange(len(wordlist)), **columns}, dataset=name)
    for table, rows in (
        ("judgements", wordlist.judgements),
        ("relationships", wordlist.relationships),
        ("aliases", wordlist.aliases),
    ):
        if rows:
            fields = zip(rows[0]._fields, np.array(rows, object).T.copy(), strict=True)
            insert(connection, table, dict(fields), dataset=name)
    return replace(wordlist, origins=(origin,))


def _write_details(connection: Connection, name: str, metadata: Metadata) -> None:
    """Store the details of languages and meanings as tables, and the source's archives.

    The views read these tables, as a client may lack DuckDB's extension for JSON.
    """
    for table, details in (("languages", metadata.languages), ("meanings", metadata.meanings)):
        rows = [
            {**vars(each), "name": own, "columns": json.dumps(each.columns, ensure_ascii=False)}
            for own, each in details.items()
        ]
        if rows:
            # DuckDB cannot tell the type of an array of objects, so it gets text to cast.
            cells = {key: texts(_text(row[key]) for row in rows) for key in rows[0]}
            insert(connection, f"details_of_{table}", cells, dataset=name)
    for position, content in enumerate(metadata.archives):
        insert_row(connection, "archives", dataset=name, position=position, content=content)


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _read(connection: Connection, name: str) -> Wordlist:
    def rows(table: str) -> Any:
        sql = f"SELECT * EXCLUDE dataset FROM cog_private.{table} WHERE dataset = ?"
        return connection.execute(sql, [name])

    found = connection.execute("FROM cog_private.datasets WHERE name = ?", [name]).fetchone()
    if not found:
        error = unknown_name("dataset", name, names_of(connection, "dataset"), "the store")
        raise CogError(f"{error} `cog ingest` adds one.")
    _, notation, digest, languages, meanings, metadata, *_ = found
    archives = tuple(content for _, content in sorted(rows("archives").fetchall()))
    columns = rows("words").fetchnumpy()
    order = np.argsort(columns.pop("position"))
    return Wordlist(
        tuple(languages),
        tuple(meanings),
        Notation(notation),
        **{field: _plain(column)[order] for field, column in columns.items()},
        judgements=tuple(map(Judgement._make, rows("judgements").fetchall())),
        relationships=tuple(map(Relationship._make, rows("relationships").fetchall())),
        origins=(Origin(name, digest),),
        aliases=tuple(map(Alias._make, rows("aliases").fetchall())),
        metadata=Metadata.from_json(metadata, archives),
    )


def fingerprint(wordlist: Wordlist) -> str:
    """A hash that changes whenever anything about the words does, or what their source says."""
    whole = wordlist.notation.value, wordlist.languages, wordlist.meanings
    digest = hashlib.sha256(repr((whole, wordlist.judgements, wordlist.relationships)).encode())
    for field in Word._fields:
        column = getattr(wordlist, field)
        if column.dtype == object:
            digest.update("\0".join([text or "" for text in column]).encode())
        else:
            digest.update(column.astype("<f8").tobytes())
    for said in (wordlist.metadata.to_json().encode(), *wordlist.metadata.archives):
        digest.update(said)
    return digest.hexdigest()


def _plain(column: Any) -> Any:
    """Return a column as a wordlist has it, with None wherever DuckDB masks a NULL."""
    if np.ma.isMaskedArray(column):
        return np.where(column.mask, np.array(None), column.data)
    return column.astype(np.int64) if column.dtype.kind == "i" else column


def delete_words(connection: Connection, dataset: str) -> None:
    connection.execute("DELETE FROM cog_private.datasets WHERE name = ?", [dataset])
    details = "details_of_languages", "details_of_meanings", "archives"
    for table in ("words", "judgements", "relationships", "aliases", *details):
        connection.execute(f"DELETE FROM cog_private.{table} WHERE dataset = ?", [dataset])
