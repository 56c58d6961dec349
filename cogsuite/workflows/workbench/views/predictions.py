"""The words that one language should have, or those that it has against expectation."""

from cogsuite.workflows.steps.prediction import Predictions
from cogsuite.workflows.workbench.snapshot import Snapshot


def answer(snapshot: Snapshot, language: str, irregular: bool) -> list[dict[str, object]]:
    """The rows that `cog predict` prints."""
    predictions = Predictions(snapshot.analysis, [language])
    table = predictions.irregular() if irregular else predictions.missing()
    rows = zip(*(column.tolist() for column in table.values()), strict=True)
    return [dict(zip(table, row, strict=True)) for row in rows]


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    return []
