"""Every stored thing has a row in `results`, with its name and provenance."""

import json
import re
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

import numpy as np

from cogsuite.arrays import Ints
from cogsuite.errors import CogError
from cogsuite.methods.provenance import Provenance
from cogsuite.wordlist.names import composed, free_names
from cogsuite.wordlist.words import Wordlist
from cogsuite_store.store import Connection, Store, insert, insert_row


def record(
    connection: Connection,
    kind: str,
    provenance: Provenance,
    name: str | None = None,
    overwrite: bool = False,
) -> tuple[int, str]:
    """Make room for a result, and return its number and name.

    A result without a name takes the place, and the name, of an unnamed one made the same way.
    """
    made = {
        "dataset": " + ".join(origin.name for origin in provenance.origins),
        "options": _json(provenance.settings),
        "methods": _json(provenance.records),
    }
    if name is None:
        name = _automatic_name(connection, kind, made)
    else:
        _require_usable(connection, kind, name, overwrite)
    if (earlier := find_result(connection, kind, name)) is not None:
        delete(connection, earlier)
    ((result,),) = connection.execute("SELECT nextval('cog_private.result_ids')").fetchall()
    in_force = None if provenance.edits is None else sorted(provenance.edits)
    stamp: dict[str, object] = {
        "corrections": in_force,
        "heeds_sets": provenance.uses_sets,
        "created": now(),
    }
    stamp["version"] = version("cogsuite")
    insert_row(connection, "results", result=result, kind=kind, name=name, **made, **stamp)
    for dataset, fingerprint in provenance.origins:
        insert_row(connection, "origins", result=result, dataset=dataset, fingerprint=fingerprint)
    _record_models(connection, result, provenance)
    return result, name


def methods_of(connection: Connection, result: int) -> str:
    """The JSON of the plugin methods behind a result. One that was dropped has none."""
    sql = "SELECT methods FROM cog_private.results WHERE result = ?"
    row = connection.execute(sql, [result]).fetchone()
    return row[0] if row else "[]"


def _record_models(connection: Connection, result: int, provenance: Provenance) -> None:
    stored = names_of(connection, "model") if provenance.models else []
    for model, fingerprint in provenance.models.items():
        used = {"model": model, "fingerprint": fingerprint, "stored": model in stored}
        insert_row(connection, "used_models", result=result, **used)


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def record_words(connection: Connection, result: int, wordlist: Wordlist, *used: Ints) -> None:
    """Keep the words that a result refers to by row."""
    rows = np.flatnonzero(np.bincount(np.concatenate(used)))
    columns = {
        "position": rows,
        "id": wordlist.id[rows],
        "language": wordlist.language_names[rows],
        "meaning": wordlist.meaning_names[rows],
        "form": wordlist.form[rows],
    }
    insert(connection, "result_words", columns, result=result)


def names_of(connection: Connection, kind: str) -> list[str]:
    sql = "SELECT name FROM cog_private.results WHERE kind = ? ORDER BY result"
    return [name for (name,) in connection.execute(sql, [kind]).fetchall()]


def dataset_named(store: Store, name: str) -> str:
    """Return a dataset's name as it is stored, or as it would be.

    A name that comes from a file's may have its accents apart from their letters, as on macOS.
    """
    if name.isascii():
        return name
    with store.reading() as connection:
        stored = names_of(connection, "dataset")
    return next((own for own in stored if composed(own) == composed(name)), composed(name))


def find_result(connection: Connection, kind: str, name: str) -> int | None:
    sql = "SELECT result FROM cog_private.results WHERE kind = ? AND nfc_normalize(name) = ?"
    row = connection.execute(sql, [kind, composed(name)]).fetchone()
    return row[0] if row else None


def how_made(connection: Connection, kind: str, name: str) -> dict[str, Any]:
    """A stored thing's options, with its plugin methods under "methods"."""
    sql = "SELECT options, methods FROM cog_private.results WHERE kind = ? AND name = ?"
    ((options, methods),) = connection.execute(sql, [kind, name]).fetchall()
    return {**json.loads(options), "methods": json.loads(methods)}


def _require_usable(connection: Connection, kind: str, name: str, overwrite: bool) -> None:
    if not name.strip():
        raise CogError(f"a {kind} needs a name that is not blank.")
    if not overwrite and find_result(connection, kind, name) is not None:
        raise CogError(
            f'there is already a {kind} named "{name}". Choose another --name, or use --replace.'
        )


def check_name(store: Store, kind: str, name: str, overwrite: bool) -> None:
    """Refuse a blank or taken name before the work starts. Storing the result checks it again."""
    with store.reading() as connection:
        _require_usable(connection, kind, name, overwrite)


def delete(connection: Connection, result: int) -> None:
    """Remove a result from every table that has the column `result`."""
    tables = connection.execute(
        """SELECT table_name FROM duckdb_columns()
        WHERE schema_name = 'cog_private' AND column_name = 'result'"""
    ).fetchall()
    for (table,) in tables:
        connection.execute(f"DELETE FROM cog_private.{table} WHERE result = {result:d}")


def _automatic_name(connection: Connection, kind: str, made: dict[str, str]) -> str:
    prefix = f"{made['dataset'].replace(' + ', '+')}-{kind}-".lstrip("-")
    alike = connection.execute(
        """SELECT name FROM cog_private.results
        WHERE kind = $kind AND dataset = $dataset AND options = $options AND methods = $methods""",
        {"kind": kind, **made},
    ).fetchall()
    for (name,) in alike:
        if re.fullmatch(rf"{re.escape(prefix)}\d+", name):
            return str(name)
    return next(free_names(prefix, names_of(connection, kind)))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, default=str)
