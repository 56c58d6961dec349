"""The machine's layer of an analysis: the clusterings that are stored, and those still to be."""

import copy
import dataclasses
import functools
import itertools
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cogsuite.cognates.clustering import DEFAULT_CLUSTERER, DEFAULT_THRESHOLD, cluster
from cogsuite.cognates.ids import SetIds, prefix_for
from cogsuite.cognates.links import DEFAULT_LINKER
from cogsuite.cognates.placement import likeliest_set
from cogsuite.cognates.proposal import Proposal
from cogsuite.cognates.segmentation import usual_segmenter
from cogsuite.edits.edit import MEMBERSHIP, Action
from cogsuite.errors import CogError
from cogsuite.methods.method import Method, OptionValue, require_known_options
from cogsuite.methods.registry import find
from cogsuite.scoring.scoring import Scoring
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.spans import without_boundaries
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.flags import as_flags
from cogsuite.workflows.models import resolve_model
from cogsuite.workflows.sessions.settled import (
    confirmations,
    has_learned_from,
    learned_from,
    settled_coding,
)
from cogsuite_store import sets as stored
from cogsuite_store.sets import CLUSTERING, COMPLETION, Clustering
from cogsuite_store.staleness import plugin_change

if TYPE_CHECKING:
    from cogsuite.workflows.sessions.session import Session

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ClusterRequest:
    """The options of `cog cluster`. They are stored, and hold whenever sets are inferred again."""

    model: str | None = None
    aligner: str | None = None
    similarity: str | None = None
    measure: str | None = None
    clusterer: str = DEFAULT_CLUSTERER
    threshold: float = DEFAULT_THRESHOLD
    partial: bool | None = None
    keep_coded: bool = False
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    across_meanings: bool = False
    segmenter: str | None = None
    linker: str | None = None
    assume_related: bool = False

    @classmethod
    def of(cls, made: Clustering | None) -> "ClusterRequest":
        names = {each.name for each in dataclasses.fields(cls)}
        return cls(**{k: v for k, v in made.options.items() if k in names}) if made else cls()

    def methods(self) -> list[Method]:
        """The clusterer, the segmenter and the linker, with their options."""
        names = {
            "clusterer": self.clusterer,
            "segmenter": self.segmenter or usual_segmenter(self.partial),
            "linker": self.linker or DEFAULT_LINKER,
        }
        return [find(kind, name).taking(self.options) for kind, name in names.items()]

    def __str__(self) -> str:
        """The options that are not the defaults, as they would be typed."""
        usual = vars(ClusterRequest())
        own = {k: v for k, v in vars(self).items() if v != usual[k] and k != "options"}
        return as_flags({**own, **self.options})


class Proposals:
    """A session's clusterings, newest first. New ones are stored when the session commits."""

    def __init__(self, session: "Session") -> None:
        self._session, self._store = session, session.store
        self.made = stored.stored_clusterings(self._store, session.whole)
        self._loaded: dict[Clustering, Proposal | None] = {}
        self._usable: dict[Clustering, bool] = {}
        self._placed: dict[Clustering, Wordlist] = {}

    def copied_for(self, session: "Session") -> "Proposals":
        twin = copy.copy(self)
        twin._session, twin._usable, twin._placed = session, dict(self._usable), {}
        twin._loaded = {
            made: own and dataclasses.replace(own, placements=dict(own.placements))
            for made, own in list(self._loaded.items())
        }
        vars(twin).pop("_ids", None)
        return twin

    def latest(self, *kinds: str) -> Clustering | None:
        """Return the latest clustering of these kinds that has all the selected languages."""
        wanted = set(self._session.wordlist.languages)
        fitting = (made for made in self.made if made.kind in (kinds or [CLUSTERING]))
        return next((made for made in fitting if wanted <= self.covered(made)), None)

    def covered(self, made: Clustering) -> set[str]:
        """The languages that a clustering was of, by their present names."""
        whole = self._session.whole
        now = dict(whole.aliases) | {name: name for name in whole.languages}
        named, excluded = (
            {now.get(name, name) for name in made.options.get(option, ())}
            for option in ("languages", "exclude")
        )
        return (named or set(whole.languages)) - excluded

    def of(self, made: Clustering) -> Proposal | None:
        if made not in self._loaded:
            source = self._session.datasets.words.source
            self._loaded[made] = stored.load_proposal(self._store, made, source)
        return self._loaded[made]

    def inferred(self) -> Clustering:
        """The latest clustering, made now or made again if its words, model or plugins changed."""
        made = self.latest()
        self._announce(ClusterRequest.of(made))
        if made and self._is_usable(made):
            return made
        try:
            return self.cluster(ClusterRequest.of(made))
        except CogError as error:
            if not made:
                raise
            raise CogError(f"{error} `cog cluster` replaces the options of {made.name}.") from error

    def stored_filling(self) -> Clustering | None:
        """The sets that fill the gaps in the source's coding, if any are at hand."""
        latest, completion = self.latest(), self.latest(COMPLETION)
        request = ClusterRequest.of(latest)
        suits = latest and (request.keep_coded or not self._session.whole.coded_share)
        newer = latest and completion and self.made.index(latest) < self.made.index(completion)
        made = latest if suits else None
        if completion and not (suits and newer) and self._stands(completion, request):
            made = completion
        return made if made and made.current and self.of(made) else None

    def filling(self, relearn: bool = False) -> Clustering:
        """Return the sets that fill the gaps in the coding, and make them if there are none.

        With `relearn`, they are made again if the user has confirmed sets since.
        """
        made, request = self.stored_filling(), ClusterRequest.of(self.latest())
        outdated = (
            relearn and made and not has_learned_from(made.options, confirmations(self._session))
        )
        if made and not outdated and made.kind == CLUSTERING:
            return self.inferred()
        self._announce(request)
        if made and not outdated and self._is_usable(made):
            return made
        if settled_coding(self._session):
            return self.cluster(self._completing(request), COMPLETION)
        return made if made and self._is_usable(made) else self.inferred()

    def cluster(self, request: ClusterRequest, kind: str = CLUSTERING) -> Clustering:
        """Infer sets for the selected words, and give them their lasting ids."""
        session, scoring = self._session, self.scoring(request)
        clusterer, segmenter, linker = request.methods()
        used = [clusterer, segmenter, *([linker] if request.across_meanings else [])]
        require_known_options(request.options, [*scoring.methods, *used])
        given = settled_coding(session) if request.keep_coded else None
        words = given or session.wordlist
        rest = request.threshold, request.partial, request.keep_coded, request.across_meanings
        found = cluster(words, scoring, clusterer, *rest, segmenter, linker, request.assume_related)
        found = self._ids.assign(found, session.whole, given)

        how = {"sets": found.source.value, **dataclasses.asdict(request)}
        how["across_meanings"] = request.across_meanings or None
        how["assume_related"] = request.assume_related or None
        how |= learned_from(confirmations(session) if given else [])
        if len(words) > len(session.wordlist):
            how |= {"languages": None, "exclude": None}
        provenance = session.provenance(how, [scoring], used, uses_sets=True)
        if len(session.datasets.sources) == 1:
            provenance = dataclasses.replace(provenance, edits=None)
        made = Clustering(kind, provenance.settings, provenance.records, dict(provenance.models))
        self.made = [made, *(old for old in self.made if not _is_replaced(old, made))]
        self._loaded[made], self._usable[made] = Proposal.of(found), True
        session.keep(stored.save_sets, made, found, provenance)
        session.keep(stored.save_set_ids, session.whole.name, self._ids)
        return made

    def place_changed_words(self, made: Clustering) -> None:
        """Find a set for each word that was added or changed since a clustering, and no other."""
        session, proposal, words = self._session, self.of(made), self._session.whole
        assert proposal, "a clustering in use is loaded"
        if self._placed.get(made) is words:
            return
        request, covered = ClusterRequest.of(made), self.covered(made)
        for row in proposal.unplaced(words):
            if words.language_names[row] not in covered:
                continue
            if request.keep_coded and words.cognate_set[row]:
                continue
            labels, scoring = proposal.sets_for(words).labels, self.scoring(request)
            if labels[row] and _is_relied_on(session, row):
                label, score = labels[row], max(request.threshold, 0.5)
            else:
                label, score = likeliest_set(words, labels, row, scoring, session.adapted(scoring))
            if not label or score < request.threshold:
                alone = labels[row] and (labels == labels[row]).sum() == 1
                label, score = labels[row] if alone else self._fresh_id(row, request), 1 - score
            word = words.id[row], without_boundaries(words.segments[row])
            proposal.placements[word] = label, round(min(max(score, 0), 1), 4)
            session.keep(stored.save_placement, made, word, proposal.placements[word])
        self._placed[made] = words

    def scoring(self, request: ClusterRequest) -> Scoring:
        names = request.model, request.aligner, request.similarity, request.measure
        return self._session.scoring(*names, request.options)

    @functools.cached_property
    def _ids(self) -> SetIds:
        return stored.load_set_ids(self._store, self._session.whole.name)

    def _fresh_id(self, row: int, request: ClusterRequest) -> str:
        words = self._session.whole
        label, added = self._ids.fresh(words.id[row], prefix_for(words, request.keep_coded))
        self._session.keep(stored.add_set_ids, words.name, added)
        return label

    def _announce(self, request: ClusterRequest) -> None:
        if options := str(request):
            log.info(f"The inferred sets go by your last `cog cluster`, with {options}.")

    def _stands(self, completion: Clustering, request: ClusterRequest) -> bool:
        """Whether its options are still the user's, and no confirmation behind it was undone."""
        last = completion.options.get("last_confirmation", 0)
        behind = [number for number in confirmations(self._session) if number <= last]
        alike = ClusterRequest.of(completion) == self._completing(request)
        return alike and has_learned_from(completion.options, behind)

    def _completing(self, request: ClusterRequest) -> ClusterRequest:
        """Return the options for filling the gaps in the coding.

        If the source codes only whole words, no morphemes are sought, as only the gaps would get
        any.
        """
        whole = self._session.whole
        by_word = whole.coded_share > 0 and not whole.morpheme_sets.any()
        partial = False if by_word and not request.partial else request.partial
        return dataclasses.replace(request, keep_coded=True, partial=partial)

    def _is_usable(self, made: Clustering) -> bool:
        if made not in self._usable:
            if change := self._change_since(made):
                log.info(f"{change} since {made.name}, so the words are clustered again as then.")
            self._usable[made] = not change and bool(self.of(made))
        return self._usable[made]

    def _change_since(self, made: Clustering) -> str | None:
        if not made.current:
            return "The source has changed"
        if change := plugin_change(made.methods):
            return change
        for name, then in made.models.items():
            try:
                model = resolve_model(self._store, name, self._session.whole.notation)
            except CogError:
                log.warning(f"Using {made.name}, though its model {name} is gone.")
                continue
            if model.fingerprint() != then:
                return f"The model {name} has changed"
        return None


def _is_relied_on(session: "Session", row: int) -> bool:
    """Whether an edit has placed a word, or has it alone stand for a set.

    Were such a word to change its proposed set, those edits would come to move other words.
    """
    edits = [edit for edit in session.datasets.edits if edit.action in MEMBERSHIP]
    few = (edit.others for edit in edits if len(edit.others) <= 2 and edit.action != Action.CONFIRM)
    named = itertools.chain(*(edit.words for edit in edits), *few)
    key = session.datasets.words.logged_key(WordKey.of(session.whole, row))
    return any(member.word == key for member in named)


def _is_replaced(old: Clustering, new: Clustering) -> bool:
    """Whether a new clustering takes the place of an old one, as it will in the store."""
    alike = (old.options, old.methods) == (new.options, new.methods)
    return old.kind == new.kind and (alike or new.kind == COMPLETION)
