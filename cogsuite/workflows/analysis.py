"""What most analyses start from: some stored words, and a way of scoring them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cogsuite.cognates.corrections import Correction
from cogsuite.cognates.sets import CognateSets
from cogsuite.combining import combine
from cogsuite.method import Method, OptionValue
from cogsuite.provenance import Provenance
from cogsuite.scoring.scoring import DEFAULT_MODEL, Scoring
from cogsuite.wordlist import Wordlist
from cogsuite.workflows.models import resolve_model
from cogsuite_store.corrections import load_corrections
from cogsuite_store.store import Store
from cogsuite_store.wordlists import load_wordlist

SCORING_KINDS = ("aligner", "similarity", "measure", "scorer")


@dataclass(frozen=True)
class Selection:
    """The chosen languages, as `wordlist`, of the `whole` of some stored datasets."""

    store: Store
    whole: Wordlist
    wordlist: Wordlist
    languages: Sequence[str] = ()
    exclude: Sequence[str] = ()

    @classmethod
    def load(
        cls,
        store: Store,
        datasets: str | Sequence[str],
        languages: Sequence[str] | None = None,
        exclude: Sequence[str] | None = None,
    ) -> "Selection":
        names = [datasets] if isinstance(datasets, str) else dict.fromkeys(datasets)
        whole = combine([load_wordlist(store, name) for name in names])
        return cls.of(store, whole, languages, exclude)

    @classmethod
    def of(
        cls,
        store: Store,
        whole: Wordlist,
        languages: Sequence[str] | None = None,
        exclude: Sequence[str] | None = None,
    ) -> "Selection":
        """Languages go by their own names, so that a result is the same however they were typed."""
        languages, exclude = (
            sorted(set(map(whole.language_named, names or ()))) for names in (languages, exclude)
        )
        return cls(store, whole, whole.select(languages, exclude), languages, exclude)

    @cached_property
    def corrections(self) -> list[Correction]:
        return load_corrections(self.store, [origin.name for origin in self.whole.origins])

    def scoring(
        self,
        model: str | None = None,
        aligner: str | None = None,
        similarity: str | None = None,
        measure: str | None = None,
        options: Mapping[str, OptionValue] | None = None,
    ) -> Scoring:
        name = model or (None if measure else DEFAULT_MODEL)
        resolved = resolve_model(self.store, name, self.wordlist.notation) if name else None
        return Scoring.of(resolved, aligner, similarity, measure).taking(options or {})

    def provenance(
        self,
        options: Mapping[str, object],
        scorings: Sequence[Scoring] = (),
        methods: Sequence[Method] = (),
        sets: CognateSets | None = None,
    ) -> Provenance:
        """Name the `sets` that a result used, so that it goes stale when they are corrected."""
        chosen = {"languages": self.languages, "exclude": self.exclude}
        scored = {"scoring": [scoring.label for scoring in scorings]}
        used = [*(method for scoring in scorings for method in scoring.methods), *methods]
        whose = {"sets": sets and sets.source}
        heeded = None if sets is None else [each.number for each in self.corrections]
        models = {scoring.model.name: scoring.model for scoring in scorings if scoring.model}
        fingerprints = {name: model.fingerprint() for name, model in models.items()}
        used += [model.provider for model in models.values() if model.provider]
        how = {**chosen, **scored, **whose, **options}
        return Provenance(self.whole.origins, how, used, heeded, fingerprints)
