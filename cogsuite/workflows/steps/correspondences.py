"""Find the correspondences of some stored languages, and explain pairs of words by them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cogsuite.cognates.alignment import SetAlignments
from cogsuite.cognates.sets import CognateSets
from cogsuite.correspondences.correspondence import Correspondence, Position
from cogsuite.correspondences.search import find_correspondences, find_suspects
from cogsuite.correspondences.suspects import Suspect
from cogsuite.edits.analysis import Analysis
from cogsuite.errors import CogError
from cogsuite.methods.provenance import Provenance
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.correspondences import save_correspondences, save_suspects

MOST_WORDS_IN_CONTEXT = 100_000
MOST_LANGUAGES_FOR_SUSPECTS = 200


@dataclass(frozen=True)
class ComparedLanguages:
    """Some languages in order, with the cognate sets of the dataset that they are from."""

    session: Session
    analysis: Analysis
    languages: Sequence[str]

    @classmethod
    def of(
        cls, session: Session, sets: str | None = None, order: Sequence[str] = ()
    ) -> "ComparedLanguages":
        """Prepare to compare a session's languages, with those in `order` first.

        The dataset's other languages help to find and align the sets, so the session is widened to
        take them in. Only those that the user excluded stay out.
        """
        words, whole = session.wordlist, session.whole
        words.require_languages(2, "comparing")
        if len(whole) <= MOST_WORDS_IN_CONTEXT:
            session.select((), session.exclude)
        named = map(whole.language_named, order)
        languages = [
            name for name in dict.fromkeys([*named, *words.languages]) if name in words.languages
        ]
        return cls(session, session.analysis(sets), languages)

    @property
    def sets(self) -> CognateSets:
        return self.analysis.sets

    @property
    def aligned(self) -> SetAlignments:
        """The alignments without loans and affixes, which follow rules of their own."""
        return self.analysis.inherited

    def correspondences(
        self, alphabet: str = "segments", position: Position | None = None, sound: str | None = None
    ) -> list[Correspondence]:
        found = find_correspondences(self.aligned, self.languages, alphabet, position, sound)
        provenance = self._provenance(alphabet, position, sound)
        self.session.keep(save_correspondences, self.languages, found, provenance)
        return found

    def suspects(self, alphabet: str = "segments") -> list[Suspect]:
        if len(self.languages) > MOST_LANGUAGES_FOR_SUSPECTS:
            raise CogError(
                f"--suspects compares every two languages, and so takes at most "
                f"{MOST_LANGUAGES_FOR_SUSPECTS}, not {len(self.languages):,}. Choose some with -l."
            )
        wordlist = self.session.wordlist
        found = find_suspects(self.aligned, self.languages, alphabet)
        self.session.keep(save_suspects, wordlist, found, self._provenance(alphabet, None))
        return found

    def _provenance(
        self, alphabet: str, position: Position | None, sound: str | None = None
    ) -> Provenance:
        options = {"languages": list(self.languages), "alphabet": alphabet, "position": position}
        return self.session.provenance(
            options | ({"sound": sound} if sound else {}), analysis=self.analysis
        )
