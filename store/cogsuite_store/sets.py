"""Store and load the machine's cognate sets, and the ids that they have had."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from cogsuite.arrays import same_items, texts
from cogsuite.cognates.ids import SetIds
from cogsuite.cognates.proposal import Proposal
from cogsuite.cognates.sets import CognateSets
from cogsuite.methods.provenance import Provenance
from cogsuite.wordlist.words import Wordlist
from cogsuite_store.results import record, record_words
from cogsuite_store.store import Store, insert, insert_row

# What `cog cluster` makes, and what fills the gaps in the source's and the user's coding.
CLUSTERING, COMPLETION = "clustering", "completion"


@dataclass(eq=False)
class Clustering:
    """How some sets were made. `result` is None until they are stored.

    `current` says whether the source's words are still as they were then. `models` has the
    fingerprint of any model that scored them, by name, and `methods` the plugin methods.
    """

    kind: str
    options: dict[str, Any]
    methods: list[dict[str, Any]]
    models: dict[str, str]
    current: bool = True
    name: str = ""
    result: int | None = None


def save_sets(store: Store, made: Clustering, found: CognateSets, provenance: Provenance) -> None:
    """Store a clustering, and give it its name and number. A dataset has just one completion."""
    words, rows = found.wordlist, np.arange(len(found.wordlist))
    columns = {
        "position": rows,
        "found": found.labels,
        "found_loan": found.loan,
        "found_confidence": found.confidence,
        "morpheme_sets": found.morpheme_sets,
        "segments": words.segments,
        **({} if found.morphemes is None else {"morphemes": found.morphemes}),
    }
    name = f"{words.name.replace(' + ', '+')}-{COMPLETION}" if made.kind == COMPLETION else None
    with store.writing() as connection:
        result, name = record(connection, made.kind, provenance, name, overwrite=True)
        record_words(connection, result, words, rows)
        insert(connection, "sets", columns, result=result)
    made.result, made.name = result, name


def save_placement(
    store: Store, made: Clustering, word: tuple[str, str], placed: tuple[str, float]
) -> None:
    """Add the set and confidence of one word, which is known by its id and its sounds."""
    row = dict(zip(("id", "sounds", "label", "confidence"), (*word, *placed), strict=True))
    with store.writing() as connection:
        insert_row(connection, "placements", result=made.result, **row)


def stored_clusterings(store: Store, source: Wordlist) -> list[Clustering]:
    """The clusterings and the completion of a wordlist's datasets, newest first."""
    with store.reading() as connection:
        rows = connection.execute(
            """SELECT kind, options, methods, any_value(m.model), any_value(m.fingerprint),
                list(o.fingerprint), name, result
            FROM cog_private.results r JOIN cog_private.origins o USING (result)
            LEFT JOIN cog_private.used_models m USING (result)
            WHERE kind IN ? AND r.dataset = ? GROUP BY ALL ORDER BY result DESC""",
            [[CLUSTERING, COMPLETION], source.name],
        ).fetchall()
    now = {origin.fingerprint for origin in source.origins}
    return [
        Clustering(
            kind, json.loads(how), json.loads(methods), {model: digest} if model else {},
            set(then) == now, name, result,
        )
        for kind, how, methods, model, digest, then, name, result in rows
    ]  # fmt: skip


def load_proposal(store: Store, made: Clustering, source: Wordlist) -> Proposal | None:
    """The sets of a clustering, unless another command has dropped or replaced it."""
    with store.reading() as connection:
        rows = connection.execute(
            """SELECT id, segments, morphemes, found, morpheme_sets, found_confidence
            FROM cog_private.sets JOIN cog_private.result_words USING (result, position)
            WHERE result = ? ORDER BY position""",
            [made.result],
        ).fetchall()
        sql = "SELECT id, sounds, label, confidence FROM cog_private.placements WHERE result = ?"
        placed = {row[:2]: row[2:] for row in connection.execute(sql, [made.result]).fetchall()}
    if not rows:
        return None
    ids, seen, morphemes, labels, parts, confidence = map(texts, zip(*rows, strict=True))
    if not seen.all():  # A store of schema 1 did not keep them, as no edit could change them.
        seen = np.append(source.segments, "")[[source.places.get(word, -1) for word in ids]]
    # Arrays that are the source's own are far quicker to compare with it after each edit.
    if same_items(ids, source.id):
        ids, seen = source.id, np.where(seen == source.segments, source.segments, seen)
    morphemes = np.where(morphemes.astype(bool), morphemes, seen)
    return Proposal(ids, seen, morphemes, labels, parts, confidence.astype(float), placed)


def load_set_ids(store: Store, dataset: str) -> SetIds:
    ids = SetIds()
    with store.reading() as connection:
        sql = "SELECT series, members FROM cog_private.set_ids WHERE dataset = ?"
        for series, members in connection.execute(sql, [dataset]).fetchall():
            ids.series[series].members |= {
                int(number): frozenset(map(tuple, items))
                for number, items in json.loads(members).items()
            }
    return ids


def save_set_ids(store: Store, dataset: str, ids: SetIds) -> None:
    with store.writing() as connection:
        connection.execute("DELETE FROM cog_private.set_ids WHERE dataset = ?", [dataset])
        add_set_ids(store, dataset, ids)


def add_set_ids(store: Store, dataset: str, ids: SetIds) -> None:
    """Store some new ids, beside those that the dataset has."""
    with store.writing() as connection:
        for series, own in ids.series.items():
            members = json.dumps(own.members, separators=(",", ":"), default=sorted)
            insert_row(connection, "set_ids", dataset=dataset, series=series, members=members)
