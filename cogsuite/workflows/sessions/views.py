"""Keep the SQL views `analysis` and `clusters` up to date with the user's edits."""

from collections import defaultdict
from typing import TYPE_CHECKING

from cogsuite_store.layers import EditedRows, save_edited_words, save_layers
from cogsuite_store.sets import CLUSTERING

if TYPE_CHECKING:
    from cogsuite.workflows.sessions.session import Session

# The edited rows, by the numbers of the results to which they belong.
SavedRows = dict[tuple[int | None, ...], EditedRows]


def save_views(session: "Session", stored: SavedRows | None = None) -> SavedRows:
    """Store the rows in which the edits change the dataset, and each of its clusterings.

    `stored` is what the last call returned, if nothing else has written to the store since.
    """
    proposals, whole, results = session.proposals, session.whole, defaultdict(list)
    if len(session.datasets.sources) == 1:
        filling = proposals.stored_filling()
        dataset = save_layers(session.store, whole.name, filling.result if filling else None)
        results[session.layers(filling, None), frozenset(whole.languages)].append(dataset)
    for made in proposals.made if session.datasets.entries else ():
        if made.kind == CLUSTERING and made.current and proposals.of(made):
            covered = frozenset(proposals.covered(made))
            results[session.layers(made, "inferred"), covered].append(made.result)
    saved: SavedRows = {}
    for (layers, languages), own in results.items() if session.datasets.entries else ():
        saved[key := tuple(own)] = layers.edited_rows(session.datasets, languages)
        save_edited_words(session.store, key, saved[key], (stored or {}).get(key))
    return saved
