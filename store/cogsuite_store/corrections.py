"""Store the user's corrections."""

from collections.abc import Callable, Sequence

from cogsuite.cognates.corrections import Correction, Verdict, WordKey
from cogsuite_store.results import now
from cogsuite_store.store import Connection, Store, insert_row

Revision = Callable[[list[Correction]], Sequence[Correction]]


def load_corrections(store: Store, datasets: Sequence[str]) -> list[Correction]:
    with store.reading() as connection:
        return _read(connection, datasets)


def revise_corrections(store: Store, dataset: str, revise: Revision) -> list[Correction]:
    """Replace a dataset's corrections by `revise` of them, where new ones have the number 0.

    It all happens under the lock, so two commands cannot each add half of a contradiction.
    """
    with store.writing() as connection:
        before = _read(connection, [dataset])
        after, unchanged = revise(list(before)), set(before)
        gone = list({old.number for old in before} - {kept.number for kept in after})
        connection.execute("DELETE FROM cog_private.corrections WHERE number IN ?::INT[]", [gone])
        for new in (each for each in after if each not in unchanged):
            words = {"word": list(new.word), "other": new.other and list(new.other)}
            if new.number:
                sql = "UPDATE cog_private.corrections SET word = ?, other = ? WHERE number = ?"
                connection.execute(sql, [*words.values(), new.number])
            else:
                about = {"dataset": dataset, "verdict": new.verdict.value, "created": now()}
                insert_row(connection, "corrections", **about, **words)
        return _read(connection, [dataset])


def _read(connection: Connection, datasets: Sequence[str]) -> list[Correction]:
    rows = connection.execute(
        """SELECT verdict, word, other, number FROM cog_private.corrections
        WHERE dataset IN ? ORDER BY number""",
        [list(datasets)],
    ).fetchall()
    return [
        Correction(Verdict(verdict), WordKey(*word), other and WordKey(*other), number)
        for verdict, word, other, number in rows
    ]
