"""The papers' data. It comes from the catalogue, so that nothing in a store can change it."""

import logging
from dataclasses import dataclass, replace

from cogsuite.errors import CogError
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.words import Origin, Wordlist
from cogsuite.workflows.files.ingest import read
from cogsuite.workflows.files.sources import ReadingOptions
from cogsuite_store.wordlists import fingerprint

log = logging.getLogger(__name__)

SIX = ("Italian", "Portuguese ST", "Spanish", "Dutch List", "Danish", "Swedish List")
TESTED = ("Albanian", "English", "French", "German", "Latin")
_TESTED_IN_DYEN = ("English ST", "German ST", "French")


@dataclass(frozen=True)
class Corpora:
    """`iecor` lacks the tested languages, and is None where it could not be had."""

    dyen: Wordlist
    kessler: Wordlist
    kessler_ipa: Wordlist
    iecor: Wordlist | None

    @classmethod
    def fetch(cls) -> "Corpora":
        dyen, kessler, ipa = map(_read, ("dyen", "kessler", "kessler-ipa"))
        try:
            iecor = _read("iecor", Notation.SPELLING)
        except CogError as error:
            log.warning(f"Training on IE-CoR is left out: {error}")
            return cls(dyen, kessler, ipa, None)
        tested = [name for name in iecor.languages if name.partition(":")[0] in TESTED]
        return cls(dyen, kessler, ipa, iecor.select(exclude=tested))

    @property
    def training(self) -> dict[str, Wordlist]:
        """The two training lists, by their numbers of languages."""
        albanian = [name for name in self.dyen.languages if name.startswith("Albanian")]
        rest = self.dyen.select(exclude=[*_TESTED_IN_DYEN, *albanian])
        return {"6": self.dyen.select(SIX), "76": rest}


def _read(name: str, notation: Notation | None = None) -> Wordlist:
    words = read(name, ReadingOptions(notation=notation)).wordlist
    return replace(words, origins=(Origin(name, fingerprint(words)),))
