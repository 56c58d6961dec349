"""Keep the SQL views `analysis` and `clusters` up to date with the user's edits."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from cogsuite_store.layers import EditedRows, save_edited_words, save_layers
from cogsuite_store.sets import CLUSTERING

if TYPE_CHECKING:
    from cogsuite.workflows.sessions.session import Session


@dataclass(frozen=True)
class SavedViews:
    """What the store has: the numbers of the `dataset` and of the sets `filling` its gaps, and
    the edited `rows` by the numbers of the results to which they belong.
    """

    dataset: int | None = None
    filling: int | None = None
    rows: dict[tuple[int | None, ...], EditedRows] = field(default_factory=dict)


def save_views(session: "Session", stored: SavedViews | None = None) -> SavedViews:
    """Store the rows in which the edits change the dataset, and each of its clusterings.

    `stored` is what the last call returned, if no other program has written to the store since.
    """
    proposals, whole, results = session.proposals, session.whole, defaultdict(list)
    saved, stored = SavedViews(), stored or SavedViews()
    if len(session.datasets.sources) == 1:
        filling = proposals.stored_filling()
        saved = SavedViews(stored.dataset, filling.result if filling else None)
        if not saved.dataset or saved.filling != stored.filling:
            saved = replace(saved, dataset=save_layers(session.store, whole.name, saved.filling))
        results[session.layers(filling, None), frozenset(whole.languages)].append(saved.dataset)
    if not session.datasets.entries:
        return saved
    for made in proposals.made:
        if made.kind == CLUSTERING and made.current and proposals.of(made):
            covered = frozenset(proposals.covered(made))
            results[session.layers(made, "inferred"), covered].append(made.result)
    for (layers, languages), own in results.items():
        rows = saved.rows[key := tuple(own)] = layers.edited_rows(session.datasets, languages)
        save_edited_words(session.store, key, rows, stored.rows.get(key))
    return saved
