"""The report: the workbench's page, holding every answer that it would ask a server for."""

import base64
import functools
import zlib
from collections.abc import Sequence
from types import ModuleType
from typing import Literal, NamedTuple

from cogsuite.workflows.results import Results
from cogsuite.workflows.workbench.page import page
from cogsuite.workflows.workbench.replies import replied, to_json
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.updates import update
from cogsuite.workflows.workbench.views import all_views

_LONGEST_PLAIN = 20_000
# From 1 to 9. More takes several times as long, to save a tenth.
_EFFORT = 4


class Output(NamedTuple):
    """A file or folder of a run's results."""

    name: str
    content: str
    status: Literal["written", "kept yours", "left out"]


def render_report(
    results: Results, outputs: Sequence[Output] = (), account: Sequence[str] = ()
) -> str:
    """The HTML of a run's report. `account` tells how the source was read."""
    snapshot = Snapshot(results.session, results=results, outputs=outputs, account=account)
    answers = {name: _answers(view, snapshot) for name, view in all_views().items()}
    return page(snapshot.wordlist.name, {"update": update(snapshot), "answers": answers})


def _answers(view: ModuleType, snapshot: Snapshot) -> object:
    """A view's replies by their arguments. Long ones are deflated, and written in base 64."""
    replies = {
        to_json(dict(sorted(arguments.items()))): replied(
            functools.partial(view.answer, snapshot, **arguments)
        )
        for arguments in (view.held(snapshot) if hasattr(view, "held") else [{}])
    }
    if len(text := to_json(replies)) <= _LONGEST_PLAIN:
        return replies
    return base64.b64encode(zlib.compress(text.encode(), _EFFORT)).decode()
