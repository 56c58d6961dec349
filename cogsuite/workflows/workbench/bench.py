"""The workbench without its web server: datasets that are open, to be asked and edited."""

import dataclasses
import itertools
import secrets
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import nullcontext, suppress
from typing import Any, NamedTuple

from cogsuite.edits.edit import Action, Edit
from cogsuite.errors import CogError, unknown_name
from cogsuite.workflows.sessions.proposals import ClusterRequest
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.workbench.downloads import Download, download
from cogsuite.workflows.workbench.editing import Requests
from cogsuite.workflows.workbench.intake import Intake
from cogsuite.workflows.workbench.memory import Memory
from cogsuite.workflows.workbench.replies import Later, called, to_json
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.updates import update
from cogsuite.workflows.workbench.views import all_views
from cogsuite_store.store import Store

# A tab that is further behind than this gets all the words again.
_SNAPSHOTS_KEPT = 4
# One edit hardly changes the correspondences, so they are counted again after so many. That would
# slow an edit, and so waits for a pause of some seconds.
_EDITS_PER_COUNT, _PAUSE = 25, 3
# A browser has six connections, and slow answers must leave some free for edits.
_PATIENCE = 0.3
_NEEDING_A_SET = (Action.ADD, Action.FORM, Action.SEGMENTS, Action.LANGUAGE, Action.MEANING)


class Workbench:
    """A store's datasets, each opened when it is first asked for."""

    def __init__(self, store: Store) -> None:
        self.store, self.intake, self._opened = store, Intake(store), Memory()

    def begin(self, dataset: str) -> Future["OpenDataset"]:
        """Start to open a dataset, as can be done while the browser starts."""

        def open_dataset() -> OpenDataset:
            opened = OpenDataset(Session(self.store, dataset))
            Memory().begun("warming", opened.warm_up)
            return opened

        return self._opened.begun(dataset, open_dataset)

    def opened(self, dataset: str) -> "OpenDataset":
        return self._opened.delivered(dataset, self.begin(dataset))


class _Shown(NamedTuple):
    snapshot: Snapshot
    answers: Memory


class OpenDataset:
    """A session that several tabs share. Edits take turns, and answers never hold one up.

    The page names the `version` of the analysis that it has, and gets what has changed since.
    """

    _latest: _Shown
    _changed: float

    def __init__(self, session: Session) -> None:
        self._session, self._turn = session, threading.Lock()
        self._name, self._numbers = secrets.token_hex(4), itertools.count()
        self._lasting, self._shown, self._basis = Memory(), dict[str, _Shown](), object()
        self._lanes: dict[str, threading.Lock] = {}
        self._placing, self._uncounted = False, 0
        self._take_snapshot()

    def update(self, version: str | None) -> dict[str, object] | None:
        """Catch up with the store, and return what the page lacks, if anything."""
        with self._turn:
            self._refresh()
            if self._uncounted > _EDITS_PER_COUNT and time.monotonic() > self._changed + _PAUSE:
                self._uncounted = 0
                self._lasting.renew("regularities", self._latest.snapshot.count_regularities)
            return self._update(version)

    def answer(self, name: str, arguments: Mapping[str, Any], version: str | None) -> object:
        """A view's answer, or `Later` while it is being worked out."""
        if name not in all_views():
            raise unknown_name("view", name, all_views())
        snapshot, answers = self._shown.get(version or "", self._latest)
        key = name, to_json(arguments)

        def work() -> object:
            with self._lanes.setdefault(name, threading.Lock()):
                # Slow answers must not pile up behind quick edits. The page will ask again.
                if snapshot is not self._latest.snapshot:
                    return Later()
                return called(all_views()[name].answer, arguments, snapshot)

        patience = 0 if key in answers else _PATIENCE
        future = answers.begun(key, work)
        wait([future], patience)
        return answers.delivered(key, future) if future.done() else Later()

    def edit(
        self, name: str, arguments: Mapping[str, Any], version: str | None
    ) -> dict[str, object] | None:
        """Make an edit, or undo or redo some. It is in the store when this returns."""
        with self._turn:
            with self._session.store.turn():
                self._refresh()
                if name in ("undo", "redo"):
                    called(self._step, arguments, name == "undo", version)
                elif edits := self._edits(name, arguments):
                    self._apply(edits)
                else:
                    return self._update(version)
            self._take_snapshot()
            return self._update(version)

    def find_morphemes(self, version: str | None) -> dict[str, object] | None:
        """Cluster again as `cog cluster --partial` does, with the other options as they were."""
        with self._turn:
            self._refresh()
            request = ClusterRequest.of(self._session.proposals.latest())
            self._session.cluster(dataclasses.replace(request, partial=True))
            self._take_snapshot()
            return self._update(version)

    def add_rows(self, update: dict[str, Any], meaning: str, morphemes: bool) -> None:
        """Add the alignments that the page would ask for next, which saves it a request."""
        with suppress(CogError):  # The edit is made all the same, and the page will ask.
            rows = self.answer(
                "sets", {"meaning": meaning, "morphemes": morphemes}, update["version"]
            )
            if not isinstance(rows, Later):
                update["rows"] = rows

    def warm_up(self) -> None:
        """Load what the first page needs, as can be done while the browser starts."""
        snapshot = self._latest.snapshot
        snapshot.language_order  # noqa: B018
        self.answer("sets", {"meaning": snapshot.wordlist.meanings[0], "morphemes": False}, None)

    def download(self, format: str) -> Download:
        return download(self._latest.snapshot, format)

    def _edits(self, name: str, arguments: Mapping[str, Any]) -> list[Edit]:
        snapshot = self._latest.snapshot
        known = {
            n: own
            for view in all_views().values()
            for n, own in vars(view).get("EDITS", {}).items()
        }
        if name in known:
            return list(called(known[name], arguments, snapshot))
        if name.startswith("_") or name not in vars(Requests):
            raise CogError(f'there is no edit "{name}".')
        requests = Requests(self._session.editor(compute=not self._placing))
        return list(called(getattr(requests, name), arguments))

    def _apply(self, edits: list[Edit]) -> None:
        """A new or changed word gets its set in the same transaction, if that is quick.

        If not, the edit is shown first, and the machine places the word when it is ready.
        """
        session, waiting = self._session, False
        with session.editing():
            session.apply(edits)
            if not self._placing and any(edit.action in _NEEDING_A_SET for edit in edits):
                made = session.clustering(compute=False)
                proposal = session.proposals.of(made) if made else None
                if proposal and self._latest.snapshot.has("model"):
                    session.analysis()
                elif proposal:
                    waiting = bool(proposal.unplaced(session.whole))
                else:
                    waiting = session.wordlist.coded_share < 1 < len(session.wordlist.languages)
        if waiting:
            self._placing = True
            Memory().begun("placing", self._place_words)

    def _place_words(self) -> None:
        with self._turn:  # By then the edit has its snapshot.
            snapshot = self._latest.snapshot
        try:
            snapshot.adapted()
            with snapshot.session() as session:
                session.analysis()
        finally:  # After a failure the next request tries again, and so reports the cause.
            with self._turn:
                self._placing, self._behind = False, True

    def _step(self, back: bool, version: str | None, /, steps: int = 1) -> None:
        seen, now = self._shown.get(version or ""), self._latest.snapshot
        if not seen or (seen.snapshot.steps, seen.snapshot.undone) != (now.steps, now.undone):
            raise CogError(
                "there was another edit a moment ago, from elsewhere. Look, and try again."
            )
        with self._session.editing() if steps > 1 else nullcontext():
            for _ in range(steps):
                self._session.undo() if back else self._session.redo()

    def _refresh(self) -> None:
        if self._session.refresh() or self._behind:
            self._take_snapshot()

    def _take_snapshot(self) -> None:
        self._behind = True  # Until this succeeds, the page must not be told that all is well.
        session, number = self._session, next(self._numbers)
        session.analysis(compute=not self._placing)
        session.commit()
        basis = session.whole.origins, ClusterRequest.of(session.proposals.latest())
        if basis != self._basis:
            self._basis, self._lasting = basis, Memory()
        snapshot = Snapshot(session, f"{self._name}-{number}", self._lasting, placing=self._placing)
        self._uncounted, self._changed = self._uncounted + 1, time.monotonic()
        self._latest, self._behind = _Shown(snapshot, Memory()), False
        recent = list(self._shown.items())[1 - _SNAPSHOTS_KEPT :]
        self._shown = {**dict(recent), snapshot.version: self._latest}

    def _update(self, version: str | None) -> dict[str, object] | None:
        now, seen = self._latest.snapshot, self._shown.get(version or "")
        return None if version == now.version else update(now, seen.snapshot if seen else None)
