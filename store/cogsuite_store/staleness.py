"""Whether what made a result has changed, in the store or outside it."""

import json

from cogsuite.errors import CogError
from cogsuite.registry import registry
from cogsuite.scoring.model import read_model
from cogsuite_store.store import Connection


def is_stale(connection: Connection, result: int) -> bool:
    """By what the store itself holds: the words, corrections and stored models."""
    return bool(connection.execute("FROM results WHERE result = ? AND stale", [result]).fetchone())


def outside_changes(connection: Connection, result: int | None = None) -> dict[int, str]:
    """The results, or the one, whose plugin or model file has changed, each with what did."""
    sql = """SELECT result, model, fingerprint FROM cog_private.used_models
        WHERE NOT stored AND result = coalesce(?, result)"""
    used = connection.execute(sql, [result]).fetchall()
    files = {name for _, name, _ in used if name not in registry().methods("model")}
    now = {name: _fingerprint(name) for name in files}
    changes = {
        number: f"The model {name} has changed" if now[name] else f"The model {name} has gone"
        for number, name, then in used
        if now.get(name, then) != then
    }
    sql = """SELECT result, methods FROM cog_private.results
        WHERE kind != 'dataset' AND result = coalesce(?, result)"""
    made = connection.execute(sql, [result]).fetchall()
    return changes | {n: change for n, methods in made if (change := plugin_change(methods))}


def plugin_change(methods: str) -> str | None:
    """`methods` is a result's JSON. What a plugin made stays good once it is uninstalled."""
    for then in json.loads(methods):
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
