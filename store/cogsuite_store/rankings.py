"""Store rankings."""

from collections.abc import Sequence

import numpy as np

from cogsuite.provenance import Provenance
from cogsuite.scoring.ranking import Ranking
from cogsuite.wordlist import Wordlist
from cogsuite_store.results import record, record_words
from cogsuite_store.store import Store, insert

MOST_PAIRS = 5_000_000


def save_ranking(
    store: Store, wordlist: Wordlist, batches: Sequence[Ranking], provenance: Provenance
) -> str:
    fields = {"first": "first", "second": "second", "score": "scores", "rank": "ranks"}
    columns = {
        column: np.concatenate([getattr(batch, field) for batch in batches])
        for column, field in fields.items()
    }
    with store.writing() as connection:
        result, name = record(connection, "ranking", provenance)
        record_words(connection, result, wordlist, columns["first"], columns["second"])
        insert(connection, "rankings", columns, result=result)
    return name
