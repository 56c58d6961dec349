"""One language's sound laws, with the derivation of each of its inherited words."""

from itertools import groupby

from cogsuite.errors import CogError
from cogsuite.laws.history import History
from cogsuite.laws.tables import spelled_out, steps_of
from cogsuite.reconstruction.units import word_rows
from cogsuite.workflows.steps.laws import Laws, laws_of
from cogsuite.workflows.workbench.snapshot import Snapshot


def answer(snapshot: Snapshot, language: str | None = None) -> dict[str, object]:
    """With no language, this lists those that have laws. Examples are places in "words"."""
    if snapshot.results and not snapshot.results.laws:
        raise CogError(snapshot.results.no_laws)
    if language is None:
        return {"languages": snapshot.proto.daughters}
    laws = snapshot.results and snapshot.results.laws
    laws = laws or snapshot.kept(("laws", language), lambda: laws_of(snapshot.proto, [language]))
    history = _history(laws, snapshot.wordlist.language_named(language))
    places = {each.word: place for place, each in enumerate(history.derivations)}
    listed = [
        {
            "law": str(law),
            "examples": [places[row] for each in own for row in each.examples],
            "exceptions": [places[row] for each in own for row in each.exceptions],
        }
        for (_, law), tallies in groupby(history.tallies, lambda tally: tally[:2])
        for own in [list(tallies)]
    ]
    words = [
        (word, spelled_out(each.proto), steps_of(each), ", ".join(map(str, each.mismatches)))
        for word, each in zip(
            snapshot.refer(word_rows(laws.analysis, places)), history.derivations, strict=True
        )
    ]
    return {"basis": laws.basis, "laws": listed, "words": words}


def held(snapshot: Snapshot) -> list[dict[str, str]]:
    laws = snapshot.results and snapshot.results.laws
    return [{}, *({"language": each.language} for each in (laws.histories if laws else ()))]


def _history(laws: Laws, language: str) -> History:
    return next(each for each in laws.histories if each.language == language)
