"""What is stored, with a line about each thing."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cogsuite_store.store import Store


class Entry(NamedTuple):
    kind: str
    name: str
    dataset: str
    description: str
    created_utc: str
    stale: bool


_CONTENTS = """
    SELECT r.kind, r.name, r.dataset,
        coalesce(
            format('{:,} words, {:,} languages, {:,} meanings, {}',
                d.words, d.languages, d.meanings, d.notation),
            format('{:,} training pairs, {}', m.training_pairs, m.alphabet)
        ),
        r.options, r.methods, strftime(r.created, '%Y-%m-%d %H:%M'), r.stale
    FROM results r
    LEFT JOIN datasets d ON r.kind = 'dataset' AND d.dataset = r.name
    LEFT JOIN models m ON r.kind = 'model' AND m.model = r.name
    ORDER BY r.kind != 'dataset', r.kind, r.result
"""
# These say most about a result, so they come first.
_LEADING = ("what", "scoring", "tree", "reference", "file")


def contents(store: Store) -> list[Entry]:
    with store.reading() as connection:
        rows = connection.execute(_CONTENTS).fetchall()
    return [
        Entry(kind, name, dataset, _described(size, *map(json.loads, made)), created, stale)
        for kind, name, dataset, size, *made, created, stale in rows
    ]


def _described(size: str | None, options: dict[str, Any], methods: list[dict[str, Any]]) -> str:
    """Describe a result in a line: its main method, any third party's plugin, its options."""
    named = [
        each["name"] + ("" if each["plugin"] == "cogsuite" else f" ({each['plugin']})")
        for each in methods
        if each["kind"] in ("learner", "set aligner", "tree method")
    ]
    if size:
        return ", ".join([*named, size])
    ordered = {name: options[name] for name in _LEADING if name in options} | options
    return "; ".join([*named, *_settings(ordered)])


def _settings(options: Mapping[str, Any]) -> Iterator[str]:
    """Yield each option as text, but for those that are off or empty."""
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _settings(value)
        elif isinstance(value, list):
            yield f"{name}: {', '.join(map(str, value))}"
        elif value:
            yield name if value is True else f"{name}: {value}"


class Size(NamedTuple):
    name: str
    languages: int
    meanings: int
    words: int


def dataset_sizes(store: Store) -> list[Size]:
    with store.reading() as connection:
        query = "SELECT dataset, languages, meanings, words FROM datasets ORDER BY dataset"
        return [Size(*row) for row in connection.execute(query).fetchall()]
