"""An analysis at one moment, with all that the views derive from it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from cogsuite.arrays import Floats
from cogsuite.edits.analysis import Analysis
from cogsuite.errors import CogError
from cogsuite.reconstruction.units import Unit, units_of, usual_unit
from cogsuite.review.irregular import Regularities
from cogsuite.review.neighbours import chained_order, nearest_pairs, rough_distances
from cogsuite.review.tiers import Tier
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring
from cogsuite.trees.inference import Phylogeny
from cogsuite.workflows.results import DEFAULT_BOOTSTRAP, Results
from cogsuite.workflows.sessions.proposals import ClusterRequest
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.reconstruction import ProtoLanguage
from cogsuite.workflows.steps.trees import TreeRequest, phylogeny_of
from cogsuite.workflows.workbench.alignments import LastAlignments
from cogsuite.workflows.workbench.memory import Memory
from cogsuite.workflows.workbench.steps import steps_of, undone_steps
from cogsuite.workflows.workbench.updates import word_columns

if TYPE_CHECKING:
    from cogsuite.workflows.report.page import Output

Result = TypeVar("Result")

# Cells are judged by so many pairs of languages, which takes about half a second to count.
_MOST_PAIRS_COUNTED = 2000
# With more languages than this, resampling would keep the user waiting for the tree.
_MOST_LANGUAGES_RESAMPLED = 200


class Snapshot:
    """What a view answers from. It never changes, so any thread may use it.

    `analysis` has the words in their sets, and `wordlist` the words. `session()` gives a session
    for work that needs one; what that computes is stored only if it is committed. `live` is false
    in a report, which has the `results` of its run. While it is `placing`, the machine has yet to
    find the set of a word that was added or changed.
    """

    def __init__(
        self,
        session: Session,
        version: str = "",
        lasting: Memory | None = None,
        results: Results | None = None,
        outputs: Sequence["Output"] = (),
        account: Sequence[str] = (),
        placing: bool = False,
    ) -> None:
        self.version, self.results, self.outputs, self.account = version, results, outputs, account
        self.live, self.placing = results is None, placing
        self.analysis = results.analysis if results else session.analysis(compute=not placing)
        self.wordlist = self.analysis.wordlist
        self.steps, self.undone = steps_of(session.log), undone_steps(session.datasets.entries)
        self._session = session if results else session.twin()
        self._memory, self._lasting = Memory(), lasting or Memory()

    def session(self) -> Session:
        return self._session.twin() if self.live else self._session

    def kept(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Work something out once for this snapshot."""
        return self._memory.kept(key, work)

    def lasting(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Work something out once, and keep it through edits. It must not go by the words' rows."""
        return self._lasting.kept(key, work)

    def refer(self, rows: Iterable[int]) -> list[str] | list[int]:
        """Words as the page's `wordOf` and `wordLink` take them."""
        return [self.wordlist.id[row] for row in rows] if self.live else list(map(int, rows))

    def part(self, meaning: str | None) -> Analysis | None:
        """A meaning's words, with all that share a set with them. None if it has gone.

        Without a meaning it is the whole analysis, as a report asks about all meanings at once.
        """
        if meaning is None:
            return self.analysis
        if meaning not in self.wordlist.meanings:
            return None
        own = self.wordlist.meaning == self.wordlist.meanings.index(meaning)
        return self.kept(("part", meaning), lambda: self.analysis.take(self.analysis.around(own)))

    def tier(self, meaning: str | None, morphemes: bool) -> Tier | None:
        """The words of the same `part`, or their morphemes."""
        if not (part := self.part(meaning)):
            return None
        return self.kept(("tier", meaning, morphemes), lambda: Tier(part, morphemes))

    def phylogeny(self, sets: bool = False, outgroup: Sequence[str] = ()) -> Phylogeny:
        """The tree and its distances, from the words' likeness or else from their `sets`."""
        if self.results:
            if not self.results.phylogeny:
                raise CogError(self.results.no_tree)
            return self.results.phylogeny
        request = self.tree_request(sets, outgroup)
        return self.kept(
            ("tree", sets, *outgroup), lambda: phylogeny_of(self.session(), request)[0]
        )

    def tree_request(self, sets: bool = False, outgroup: Sequence[str] = ()) -> TreeRequest:
        if self.results:
            return self.results.request.tree
        few = len(self.wordlist.languages) <= _MOST_LANGUAGES_RESAMPLED
        whose = self.analysis.sets.source.value if sets else None
        return TreeRequest(sets=whose, outgroup=outgroup, bootstrap=DEFAULT_BOOTSTRAP * few)

    @property
    def proto(self) -> ProtoLanguage:
        """The ancestor of the languages, which is reconstructed when it is first asked for."""
        if self.results:
            return self.results.proto
        return self.proto_by(self.kept("unit", lambda: usual_unit(self.analysis)))

    def proto_by(self, unit: Unit) -> ProtoLanguage:
        """Return the ancestor as reconstructed from the sets of words, or of morphemes."""

        def made() -> ProtoLanguage:
            units = units_of(self.analysis, unit)
            aligned = self.lasting(("alignments", unit), LastAlignments).inherited(units)
            return ProtoLanguage(units, self._session.languages, aligned=aligned)

        return self.kept(("proto", unit), made)

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        return word_columns(self.analysis)

    @property
    def rough_distances(self) -> Floats:
        key = "distances", self.wordlist.languages
        return self.lasting(key, lambda: rough_distances(self.analysis.sets))

    @property
    def language_order(self) -> list[str]:
        """The languages, with close relatives together. Edits keep it, so rows do not jump."""
        names, drawn = self.wordlist.languages, self.results and self.results.phylogeny
        if drawn:
            tips = [drawn.tree.languages[tip] for tip in drawn.tree.tip_order]
            return [*(name for name in names if name not in tips), *tips]
        order = self.lasting(("order", names), lambda: chained_order(self.rough_distances))
        return [names[place] for place in order]

    @property
    def regularities(self) -> Regularities:
        """The counts of sound correspondences, which may lag some edits behind."""
        return self.lasting("regularities", self.count_regularities)

    def count_regularities(self) -> Regularities:
        pairs = nearest_pairs(self.rough_distances, _MOST_PAIRS_COUNTED)
        return Regularities.count(self.analysis.inherited, pairs)

    @property
    def scoring(self) -> Scoring:
        """The scoring that the sets were inferred by."""

        def find() -> Scoring:
            proposals = self.session().proposals
            return proposals.scoring(ClusterRequest.of(proposals.latest()))

        return self.lasting("scoring", find)

    def adapted(self) -> Scorer:
        """Return the `scoring` as adapted to the list, which takes seconds the first time."""
        return self.lasting("model", lambda: self.session().adapted(self.scoring))

    def has(self, key: Hashable) -> bool:
        """Whether a `lasting` result, such as the "model", is there without a wait."""
        return self._lasting.is_ready(key)
