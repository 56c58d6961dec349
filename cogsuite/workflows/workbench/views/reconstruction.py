"""The proto-language as a whole: its forms, its sounds and its correspondence patterns."""

import numpy as np

from cogsuite.errors import CogError
from cogsuite.reconstruction.patterns import PatternSound
from cogsuite.reconstruction.units import unit_of
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.views.proto import described

_MOST_EXAMPLES = 4


def answer(snapshot: Snapshot) -> dict[str, object]:
    """A pattern is listed if it recurs, or is the user's."""
    if snapshot.results and not snapshot.results.proto_forms:
        raise CogError(
            "this run made no proto-forms. `cog reconstruct` makes them, or says why not."
        )
    proto = snapshot.proto
    found, names, given = proto.reconstruction, proto.names, proto.analysis.decisions.proto_sounds
    morphemes = unit_of(proto.analysis) == "morpheme"
    sizes = np.bincount(found.aligned.sets + 1)[1:]
    forms = [
        {
            "set": names.labels[number],
            "meaning": names.meanings[number],
            "morphemes": morphemes,
            "words": sizes[number],
            **described(proto, number, form),
            "doubts": form.doubts if form.doubts != form.segments else "",
        }
        for number, form in found.forms.items()
    ]
    patterns = [
        {
            "pattern": pattern,
            "sound": sound,
            "count": len(sets),
            "examples": [
                (names.labels[n], names.meanings[n])
                for n in [*dict.fromkeys(sets)][:_MOST_EXAMPLES]
            ],
            "yours": yours,
            "morphemes": morphemes,
        }
        for pattern, sound, sets in found.patterns()
        if (yours := bool(given.get(PatternSound(pattern, sound).text))) or sets[1:]
    ]
    whole = {"languages": found.languages, "ancestor": proto.known_list}
    return {**whole, "forms": forms, "inventory": found.inventory(), "patterns": patterns}
