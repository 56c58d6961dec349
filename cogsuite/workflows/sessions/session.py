"""The session, through which the command line, the library and the workbench all act."""

import copy
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import Action, Edit
from cogsuite.edits.editor import Editor
from cogsuite.errors import CogError, unknown_name
from cogsuite.methods.method import Method, OptionValue
from cogsuite.methods.provenance import Provenance
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import DEFAULT_MODEL, ScorerMemory, Scoring
from cogsuite.wordlist.coding import Coding
from cogsuite.workflows.files.sources import transcriber
from cogsuite.workflows.models import resolve_model
from cogsuite.workflows.sessions import history
from cogsuite.workflows.sessions.datasets import Datasets
from cogsuite.workflows.sessions.layers import Layers
from cogsuite.workflows.sessions.proposals import ClusterRequest, Proposals
from cogsuite.workflows.sessions.provenance import provenance_of
from cogsuite.workflows.sessions.views import SavedViews, save_views
from cogsuite_store.edits import Entry
from cogsuite_store.results import dataset_named
from cogsuite_store.sets import Clustering
from cogsuite_store.store import Store
from cogsuite_store.tables import save_table

SCORING_KINDS = ("aligner", "similarity", "measure", "scorer")
VIEWS = ("expert", "inferred")

Arguments = ParamSpec("Arguments")


class Session:
    """A stored dataset, or several joined, held in memory with its log and its adapted model.

    `whole` has all the words as the user has edited them, and `wordlist` those of the selected
    languages. An edit is stored at once. What the analyses compute is stored by `commit`, or on
    leaving a `with` block. A session is for one thread at a time.

    >>> with open_store("cog.duckdb").session("demo") as session:
    ...     session.apply(session.editor().loan("English:egg", donor="Old Norse"))
    ...     table = session.analysis().table()
    """

    def __init__(
        self,
        store: Store,
        datasets: str | Sequence[str],
        languages: Sequence[str] | None = None,
        exclude: Sequence[str] | None = None,
    ) -> None:
        self.store, self.author = store, history.default_author()
        names = [datasets] if isinstance(datasets, str) else datasets
        self._names = list(dict.fromkeys(dataset_named(store, name) for name in names))
        self._asked = [[n] if isinstance(n, str) else n or () for n in (languages, exclude)]
        self._pending: list[Callable[[], Any]] = []
        self._editing, self._saved = False, SavedViews()
        self._scorings: dict[object, Scoring] = {}
        self._load(None)
        self._memory = ScorerMemory(self.wordlist)

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None or kind is BrokenPipeError:
            self.commit()

    def __repr__(self) -> str:
        return f"<Session on {self.whole.name}, with {len(self.log):,} edits>"

    @property
    def log(self) -> list[Edit]:
        """The edits in force, oldest first."""
        return self.datasets.log

    def select(self, languages: Sequence[str] = (), exclude: Sequence[str] = ()) -> None:
        """Go on with other languages of the same datasets."""
        self._asked = [languages, exclude]
        self._adopt(self.datasets)

    def twin(self) -> "Session":
        """A second session on the analysis as it is now, for slow work on another thread.

        The two share the adapted model, and nothing that either will change.
        """
        twin = copy.copy(self)
        twin._pending, twin._layers, twin._views, twin._editing = [], {}, {}, False
        twin._scorings, twin.proposals = dict(self._scorings), self.proposals.copied_for(twin)
        return twin

    def refresh(self) -> bool:
        """Catch up with other programs' changes to the store, and say whether there were any."""
        if changed := self.store.stamp != self._stamp:
            self._load(self.datasets)
        return changed

    def analysis(self, sets: str | None = None, compute: bool = True) -> Analysis:
        """The selected words in their sets: the user's, else the source's, else the machine's.

        With `sets` as "expert" the machine is left out, and as "inferred" the source's coding.
        The machine proposes whatever is lacking, unless it may not `compute`.
        """
        if sets == "expert":
            Coding(self.wordlist).require("the view of the expert sets")
        made = self.clustering(sets, compute)
        if made and compute:
            self.proposals.place_changed_words(made)
        whole = replace(self.layers(made, sets).analysis(self.datasets), view=sets)
        if self._views.get(sets, (None,))[0] is not whole.sets:
            selected = self.wordlist is self.whole
            part = (
                whole if selected else replace(whole, sets=whole.sets.restricted_to(self.wordlist))
            )
            self._views[sets] = whole.sets, part
        return self._views[sets][1]

    def proposed(self) -> CognateSets:
        """The inferred sets as the machine made them, without any edit."""
        self.analysis("inferred")
        layers = self.layers(self.clustering("inferred"), "inferred")
        return layers.base(self.datasets).restricted_to(self.wordlist)

    def clustering(self, sets: str | None = None, compute: bool = True) -> Clustering | None:
        """How the machine's part of an analysis was made, if it has one."""
        if sets not in (None, *VIEWS):
            raise unknown_name("kind of sets", str(sets), VIEWS)
        words, proposals = self.wordlist, self.proposals
        if sets == "expert" or (sets is None and words.coded_share == 1):
            return None
        if not compute or (sets is None and len(self.whole.languages) < 2):
            made = proposals.latest() if sets else proposals.stored_filling()
            return made if made and made.current and proposals.of(made) else None
        return proposals.inferred() if sets else proposals.filling()

    def cluster(self, request: ClusterRequest | None = None, **options: Any) -> Analysis:
        """Infer sets afresh, with the options of `cog cluster`, and lay the edits over them."""
        self.proposals.cluster(request or ClusterRequest(**options))
        return self.analysis("inferred")

    def refine(self) -> Analysis:
        """Let the machine learn from all that is coded or confirmed, and propose the rest anew."""
        if self.wordlist.coded_share < 1:
            self.proposals.filling(relearn=True)
        return self.analysis()

    def editor(self, sets: str | None = None, compute: bool = True) -> Editor:
        """Return an `Editor`, which makes edits to the analysis as it is now."""
        return Editor(self.analysis(sets, compute), self._transcribe)

    def apply(self, *edits: Edit | Iterable[Edit], note: str | None = None) -> list[Edit]:
        """Record edits as one step of the log, for good, and return them with their numbers."""
        flat = [e for each in edits for e in ([each] if isinstance(each, Edit) else each)]
        signed = self._for_the_log(flat, note)
        with self.editing():
            return history.append(self, signed)

    def apply_in_stages(
        self,
        stages: Iterable[Callable[[Editor], Iterable[Edit]]],
        sets: str | None = None,
        compute: bool = True,
        note: str | None = None,
    ) -> list[Edit]:
        """Record one step, in which each stage edits the analysis that the last has made."""
        recorded: list[Edit] = []
        with self.editing():
            for stage in stages:
                edits = self._for_the_log(stage(self.editor(sets, compute)), note)
                recorded += history.append(self, edits, recorded[0].step if recorded else None)
        return recorded

    def undo(self, *numbers: int | range) -> list[Edit]:
        """Take back the edits with these numbers, or else the last step, and return them."""
        with self.editing():
            return history.undo(self, numbers)

    def redo(self, *numbers: int | range) -> list[Edit]:
        """Put back the edits with these numbers, or else the step that was undone last."""
        with self.editing():
            return history.redo(self, numbers)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Hold one transaction on the log, after catching up with other programs.

        If the block fails, nothing is changed.
        """
        if len(self._names) > 1:
            raise CogError("edits are made to one dataset at a time.")
        if self._editing:
            yield
            return
        with self.store.turn():
            self.refresh()
            before, self._editing = self.datasets, True
            try:
                with self.store.writing(small=True):
                    yield
                    self._save(self._saved)
            except BaseException:
                self._pending.clear()
                self._load(before)
                raise
            finally:
                self._editing = False
            self._stamp = self.store.stamp

    def revise_log(self, entries: Sequence[Entry]) -> None:
        """Go on with a log that has just been stored."""
        self._adopt(self.datasets.with_entries(entries))

    def keep(
        self,
        save: Callable[Concatenate[Store, Arguments], Any],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> None:
        """Have a function of the store save a result at the next commit."""
        self._pending.append(functools.partial(save, self.store, *arguments, **named))

    def keep_table(
        self,
        kind: str,
        columns: Mapping[str, Any],
        options: Mapping[str, object],
        methods: Sequence[Method] = (),
        analysis: Analysis | None = None,
    ) -> None:
        """Keep a result whose rows go in the table that is named like its kind."""
        self.keep(save_table, kind, columns, self.provenance(options, (), methods, analysis))

    def commit(self) -> list[Any]:
        """Store all that was kept, or nothing. Returns what each function of the store gave."""
        if not self._pending:
            return []
        with self.store.turn():
            current = self.store.stamp == self._stamp
            with self.store.writing():
                if not current:  # The edits that others have made since must show in the views.
                    self._adopt(Datasets.load(self.store, self._names, self.datasets))
                saved = self._save(SavedViews())
                self._saved = SavedViews()  # This transaction may yet fail.
            self._stamp = self.store.stamp if current else self._stamp
        return saved

    def scoring(
        self,
        model: str | None = None,
        aligner: str | None = None,
        similarity: str | None = None,
        measure: str | None = None,
        options: Mapping[str, OptionValue] | None = None,
    ) -> Scoring:
        """A scoring by the names of its parts. Its model adapts to the words only once."""
        key = model, aligner, similarity, measure
        if key not in self._scorings:
            name = model or (None if measure else DEFAULT_MODEL)
            resolved = resolve_model(self.store, name, self.wordlist.notation) if name else None
            self._scorings[key] = Scoring.of(resolved, aligner, similarity, measure)
        self._memory.wordlist = self.wordlist
        return replace(self._scorings[key].taking(options or {}), memory=self._memory)

    def adapted(self, scoring: Scoring | None = None) -> Scorer:
        """The model as it has adapted to these words, whose `applied_to` scores any few others.

        It is not adapted again for a changed word, so do not score by its rows.
        """
        scoring = scoring or self.proposals.scoring(ClusterRequest.of(self.proposals.latest()))
        return self._memory.scorer(scoring, self.wordlist, exact=False)

    def provenance(
        self,
        options: Mapping[str, object],
        scorings: Sequence[Scoring] = (),
        methods: Sequence[Method] = (),
        analysis: Analysis | None = None,
        uses_sets: bool = False,
    ) -> Provenance:
        """Record what a result is made from, so that it goes stale when any of that changes."""
        return provenance_of(self, options, scorings, methods, analysis, uses_sets)

    def layers(self, made: Clustering | None, sets: str | None) -> Layers:
        coding = sets != "inferred" and (not made or self.whole.coded_share > 0)
        if (key := (made, coding)) not in self._layers:
            kept = bool(made and made.options.get("keep_coded"))
            self._layers[key] = Layers(self.proposals.of(made) if made else None, coding, kept)
        return self._layers[key]

    def _for_the_log(self, edits: Iterable[Edit], note: str | None) -> list[Edit]:
        """Name the edits' words as the log does. A new word is never one that has its id."""
        known = self.datasets.words.logged_key
        named = (edit if edit.action == Action.ADD else edit.with_keys(known) for edit in edits)
        return [replace(edit, note=edit.note or note) for edit in named]

    def _load(self, known: Datasets | None) -> None:
        self._stamp = self.store.stamp
        self._layers: dict[tuple[Clustering | None, bool], Layers] = {}
        self._saved = SavedViews()
        self._scorings.clear()
        self._transcribe = transcriber(self.store, self._names[0])
        with self.store.reading():
            self._adopt(Datasets.load(self.store, self._names, known))
            self.proposals = Proposals(self)

    def _adopt(self, datasets: Datasets) -> None:
        """Take up these datasets, and select the languages again by their own names."""
        if not len(datasets.words.wordlist):
            raise CogError("your edits would leave no word. To be rid of the dataset, drop it.")
        self.datasets, self.whole = datasets, datasets.words.wordlist
        self.languages, self.exclude = (
            sorted(set(map(self.whole.language_named, names))) for names in self._asked
        )
        self.wordlist = self.whole.select(self.languages, self.exclude)
        self._views: dict[str | None, tuple[object, Analysis]] = {}

    def _save(self, stored: SavedViews) -> list[Any]:
        """The one place where a session stores its results."""
        saved = [save() for save in self._pending]
        self._pending.clear()
        self._saved = save_views(self, stored)
        return saved
