"""The store that `--db` names. The lightest commands need nothing else."""

import typer

from cogsuite_store.store import Store


def store_of(context: typer.Context) -> Store:
    return Store.at(context.obj)
