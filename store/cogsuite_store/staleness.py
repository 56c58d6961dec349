"""Whether what made a result has changed, in the store or outside it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from cogsuite.errors import CogError
from cogsuite.methods.registry import registry
from cogsuite.scoring.model import read_model
from cogsuite_store.results import methods_of
from cogsuite_store.store import Connection


def is_stale(connection: Connection, result: int) -> bool:
    """Whether the words, edits or stored models behind a result have changed."""
    return bool(connection.execute("FROM results WHERE result = ? AND stale", [result]).fetchone())


def outside_change(connection: Connection, result: int) -> str | None:
    """How a model file or plugin behind the result has changed, if one has."""
    sql = "SELECT model, fingerprint FROM cog_private.used_models WHERE NOT stored AND result = ?"
    for name, then in connection.execute(sql, [result]).fetchall():
        if name not in registry().methods("model") and _fingerprint(name) != then:
            return f"The model file {name} has changed or moved"
    return plugin_change(json.loads(methods_of(connection, result)))


def plugin_change(methods: Sequence[Mapping[str, Any]]) -> str | None:
    """Say which of a result's `methods` now has another version, if any has.

    What a plugin made stays good once it is uninstalled.
    """
    for then in methods:
        now = registry().methods(then["kind"]).get(then["name"])
        if now and (now.plugin, now.version) != (then["plugin"], then["version"]):
            old, new = f"{then['plugin']} {then['version']}", f"{now.plugin} {now.version}"
            return f"The {now} has changed from {old} to {new}"
    return None


def _fingerprint(file: str) -> str | None:
    try:
        return read_model(file).fingerprint()
    except CogError:
        return None
