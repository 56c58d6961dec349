"""Remove a stored thing, and what rests on it."""

from cogsuite.errors import CogError, counted, listed, unknown_name
from cogsuite.wordlist.names import composed
from cogsuite_store.results import delete
from cogsuite_store.store import Connection, Store
from cogsuite_store.wordlists import delete_words


def drop(
    store: Store, name: str, kind: str | None = None, with_edits: bool = False
) -> list[tuple[str, str]]:
    """Remove a stored thing, and return the kind and name of all that went.

    A dataset takes its results with it, but not the models that were learned from it.
    """
    if not store.exists:
        raise unknown_name(kind or "stored thing", name, [], str(store.path))
    with store.writing() as connection:
        sql = "SELECT result, kind, name FROM results WHERE kind = coalesce(?, kind)"
        everything = connection.execute(sql, [kind]).fetchall()
        going = [row for row in everything if composed(row[2]) == composed(name)]
        if not going:
            names = [row[2] for row in everything]
            raise unknown_name(kind or "stored thing", name, names, str(store.path))
        if len(going) > 1:
            kinds = listed(row[1] for row in going)
            raise CogError(f'several things are named "{name}". Choose with --kind: {kinds}.')
        if going[0][1] == "dataset":
            name = going[0][2]
            _drop_edits(connection, name, with_edits)
            delete_words(connection, name)
            going += connection.execute(
                """SELECT result, kind, name FROM results SEMI JOIN
                    (SELECT result FROM cog_private.origins WHERE dataset = ?) USING (result)
                WHERE kind NOT IN ('dataset', 'model')""",
                [name],
            ).fetchall()
        for result, _, _ in going:
            delete(connection, result)
    return [(kind, name) for _, kind, name in going]


def _drop_edits(connection: Connection, dataset: str, allowed: bool) -> None:
    for table in ("set_ids", "files_read"):
        connection.execute(f"DELETE FROM cog_private.{table} WHERE dataset = ?", [dataset])
    sql = "DELETE FROM cog_private.edits WHERE dataset = ? RETURNING undone IS NULL"
    count = sum(standing for (standing,) in connection.execute(sql, [dataset]).fetchall())
    if count and not allowed:
        raise CogError(
            f"{dataset} has {counted(count, 'edit')} of yours, so nothing was dropped. Add "
            "--with-edits to drop them too. `cog ingest --replace` keeps them."
        )
