"""Let the model adapt to the list. The page asks for this once it has drawn the first meaning."""

from cogsuite.workflows.workbench.snapshot import Snapshot


def answer(snapshot: Snapshot) -> bool:
    snapshot.adapted()
    return True


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    """A report has no model to ask."""
    return []
