"""Store what the user's edits change, so that the SQL views can show an analysis as it stands."""

from dataclasses import dataclass

import numpy as np

from cogsuite.arrays import Flags, Ints, Texts, differing_rows
from cogsuite_store.results import find_result
from cogsuite_store.store import Store, insert, insert_row


@dataclass(frozen=True, eq=False)
class EditedRows:
    """The `table` of the words that edits have changed, their `rows` in the wordlist, and the ids
    of the words that edits have `removed`.
    """

    rows: Ints
    table: dict[str, np.ndarray]
    removed: Texts

    def differing(self, other: "EditedRows") -> tuple[Flags, Flags]:
        """The rows of this table that the other does not have, and those of the other."""
        _, own, theirs = np.intersect1d(self.rows, other.rows, True, return_indices=True)
        same = ~differing_rows(
            {name: column[own] for name, column in self.table.items()},
            {name: column[theirs] for name, column in other.table.items()},
        )
        flags = np.ones(len(self.rows), bool), np.ones(len(other.rows), bool)
        flags[0][own[same]] = flags[1][theirs[same]] = False
        return flags


def save_edited_words(
    store: Store, results: tuple[int | None, ...], edited: EditedRows, stored: EditedRows | None
) -> None:
    """Store the rows in which an analysis differs from some stored clusterings or datasets.

    Where it is known which are `stored` already, only the others are written.
    """
    changed, numbers = edited.table, ", ".join(f"{result:d}" for result in results)
    delete = f"DELETE FROM cog_private.edited_words WHERE result IN ({numbers})"
    with store.writing() as connection:
        if stored:
            new, outdated = edited.differing(stored)
            changed = {name: column[new] for name, column in changed.items()}
            if len(ids := np.concatenate([stored.table["word_id"][outdated], stored.removed])):
                connection.register("outdated", {"word_id": ids})
                connection.execute(f"{delete} AND word_id IN (FROM outdated)")
        else:
            connection.execute(delete)
        for columns, gone in ((changed, False), ({"word_id": edited.removed}, True)):
            rows = {name: np.tile(column, len(results)) for name, column in columns.items()}
            rows["result"] = np.repeat(np.array(results), len(columns["word_id"]))
            insert(connection, "edited_words", rows, removed=gone)


def save_layers(store: Store, dataset: str, proposal: int | None) -> int | None:
    """Note which sets lie under a dataset's own coding. Returns the dataset's number."""
    with store.writing() as connection:
        result = find_result(connection, "dataset", dataset)
        sql = "SELECT proposal FROM cog_private.layers WHERE result = ?"
        if connection.execute(sql, [result]).fetchall() != [(proposal,)]:
            connection.execute("DELETE FROM cog_private.layers WHERE result = ?", [result])
            insert_row(connection, "layers", result=result, proposal=proposal)
    return result
