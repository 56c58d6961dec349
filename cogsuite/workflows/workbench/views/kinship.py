"""Whether the languages are more alike than chance, and the words that say so."""

from dataclasses import replace

from cogsuite.kinship.likeness import Likeness
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.steps.groups import chosen_groups
from cogsuite.workflows.steps.kinship import MAY_BE_CONTACT, KinshipRequest, likeness_of, members_of
from cogsuite.workflows.workbench.notes import notes_of
from cogsuite.workflows.workbench.snapshot import Snapshot

# All pairs of more languages would keep the user waiting, so one is compared with each other one.
_MOST_LANGUAGES = 40
_WORDS_SHOWN, _PERMUTATIONS_IN_A_REPORT = 5, 1_000


def answer(
    snapshot: Snapshot, language: str | None = None, families: bool = False
) -> dict[str, object]:
    words = snapshot.wordlist
    request = KinshipRequest()
    if families:
        request = KinshipRequest(
            members_of(words, chosen_groups(words, "family", snapshot.phylogeny))
        )
    elif language or len(words.languages) > _MOST_LANGUAGES:
        language = words.language_named(language or words.languages[0])
        request = KinshipRequest(pairs=[(language, n) for n in words.languages if n != language])
    if not snapshot.live:
        request = replace(request, permutations=_PERMUTATIONS_IN_A_REPORT)
    with notes_of(likeness_of.__module__) as notes:
        found, used = likeness_of(snapshot.session(), request)
    tests = [_described(each, used) for each in found]
    about = {"caveat": MAY_BE_CONTACT, "notes": notes, "permutations": request.permutations}
    return {"tests": tests, "language": None if families else language, **about}


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    return [{}] if len(snapshot.wordlist.languages) <= _MOST_LANGUAGES else []


def _described(found: Likeness, words: Wordlist) -> dict[str, object]:
    names = "first", "second", "meanings", "p_value", "adjusted_p", "effect", "shown"
    best = found.words[found.weights > 0][:_WORDS_SHOWN]
    return {name: getattr(found, name) for name in names} | {"words": words.id[best].tolist()}
