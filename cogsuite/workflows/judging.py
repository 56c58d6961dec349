"""Record the user's corrections, one at a time or from an edited file."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from cogsuite.coding import Coding
from cogsuite.cognates.corrections import (
    Correction,
    Verdict,
    contradictions,
    place,
    require_consistent,
)
from cogsuite.cognates.edits import all_corrections_from, matching_rows
from cogsuite.cognates.sets import CognateSets
from cogsuite.errors import CogError, counted
from cogsuite.method import Method
from cogsuite.wordlist import Wordlist
from cogsuite.workflows.analysis import Selection
from cogsuite.workflows.sets import CLUSTERING, corrected, has_sets, sets_of
from cogsuite_store.corrections import Revision, revise_corrections
from cogsuite_store.sets import load_sets, save_sets, stored_sets, update_sets

log = logging.getLogger(__name__)

EXPORT = "export"


def judge(
    selection: Selection, word: str, verdicts: Sequence[tuple[Verdict, str | None]]
) -> list[Correction]:
    """Record some verdicts on a word, each with the other word if it needs one."""
    whole = selection.whole
    wanted = [Correction.of(whole, word, verdict, other) for verdict, other in verdicts]

    def revise(corrections: list[Correction]) -> list[Correction]:
        for new in wanted:
            require_consistent(whole, corrections, new)
            _add(corrections, new)
        return corrections

    return [each for each in _revise(selection, revise) if replace(each, number=0) in wanted]


def undo(selection: Selection, numbers: Sequence[int]) -> list[Correction]:
    """Take corrections back, and return them."""
    undone = [each for each in selection.corrections if each.number in numbers]
    if unknown := set(numbers) - {each.number for each in undone}:
        raise CogError(f"{selection.whole.name} has no correction {min(unknown)}. See --list.")
    _revise(selection, lambda before: [each for each in before if each not in undone])
    return undone


def remember_export(
    selection: Selection, sets: CognateSets, file: str, writers: Sequence[Method] = ()
) -> None:
    """Keep the sets as exported, so that an edited copy can be told from later changes."""
    provenance = selection.provenance({"file": file}, methods=writers, sets=sets)
    save_sets(selection.store, sets, sets, provenance, EXPORT)


def judge_from(selection: Selection, edited: Wordlist) -> list[Correction]:
    """Record what was changed in an exported file. It overrules earlier corrections."""
    whole = selection.whole
    if has_sets(selection):
        Coding(edited).require("reading corrections")
    matched = len(set(matching_rows(whole, edited).tolist()) - {-1})
    if not matched:
        raise CogError(f"none of the file's words are in {whole.name}.")
    if matched < len(edited):
        new_words = counted(len(edited) - matched, "word")
        log.warning(f"Passed over {new_words} that {whole.name} lacks. See `cog ingest --append`.")
    exports = [
        load_sets(selection.store, s, whole) for s in stored_sets(selection.store, whole, EXPORT)
    ]
    baselines = [sets for sets in exports if sets] or [sets_of(selection)]
    wanted = min((all_corrections_from(sets, edited) for sets in baselines), key=len)

    def revise(corrections: list[Correction]) -> list[Correction]:
        for old in _overruled(whole, corrections, wanted):
            log.info(f"The file overrules correction {old.number}: {old}.")
            corrections.remove(old)
        for new in wanted:
            _add(corrections, new)
        return corrections

    return [each for each in _revise(selection, revise) if replace(each, number=0) in wanted]


def _overruled(
    whole: Wordlist, earlier: list[Correction], wanted: list[Correction]
) -> list[Correction]:
    """Earlier links of the words that moved, and then whatever else stands in the way."""
    moved = {each.word for each in place(whole, wanted) if not each.correction.verdict.about_loan}
    open_to_doubt = [old for old in earlier if replace(old, number=0) not in wanted]
    overruled = [
        old
        for old, word, other in place(whole, open_to_doubt)
        if old.verdict is Verdict.WITH and {word, other} & moved
    ]
    standing = [old for old in earlier if old not in overruled]
    for new in wanted:
        clashing = [old for old in contradictions(whole, standing, new) if old in open_to_doubt]
        overruled += clashing
        standing = [*(old for old in standing if old not in clashing), new]
    return overruled


def _add(corrections: list[Correction], new: Correction) -> None:
    if all(replace(old, number=0) != new for old in corrections):
        corrections.append(new)


def _revise(selection: Selection, revise: Revision) -> list[Correction]:
    """Change the corrections, and carry them into the latest stored clustering."""
    store, whole = selection.store, selection.whole
    with store.writing():
        corrections = revise_corrections(store, whole.name, revise)
        for stored in stored_sets(store, whole, CLUSTERING)[:1]:
            if stored.current and (found := load_sets(store, stored, whole)):
                covered = Selection(store, whole, found.wordlist)
                heeded = [each.number for each in covered.corrections]
                update_sets(store, stored, corrected(covered, found), heeded)
    return corrections
