"""What the languages of each branch of the tree share."""

from collections.abc import Sequence
from itertools import groupby

from cogsuite.reconstruction.units import word_rows
from cogsuite.workflows.steps.innovations import subgrouping
from cogsuite.workflows.steps.laws import laws_of
from cogsuite.workflows.workbench.snapshot import Snapshot


def answer(
    snapshot: Snapshot, sets: bool = False, outgroup: Sequence[str] = ()
) -> list[dict[str, object]]:
    """The arguments are those of the tree."""
    if snapshot.results:
        found = snapshot.results.innovations
    elif len(snapshot.proto.daughters) < 3:
        found = ()
    else:
        laws = snapshot.kept("laws", lambda: laws_of(snapshot.proto))
        found = subgrouping(laws, snapshot.phylogeny(sets, outgroup).tree).innovations
    return [
        {
            "languages": branch,
            "shared": [
                {
                    "status": each.status.value,
                    "change": each.change,
                    "example": snapshot.refer(
                        word_rows(snapshot.proto.analysis, each.examples[:1])
                    ),
                    "shownBy": len(each.shown_by),
                    "alsoIn": each.also_in[:3],
                    "others": len(each.also_in),
                }
                for each in own
            ],
        }
        for branch, own in groupby(found, lambda each: each.branch)
        if branch
    ]
