"""Find the sound laws that lead from an ancestor to each of its daughters."""

from collections.abc import Collection, Sequence

import numpy as np

from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.inventory import sound_name
from cogsuite.correspondences.witnesses import witnesses
from cogsuite.errors import CogError, require_type
from cogsuite.laws.classes import EDGE
from cogsuite.laws.history import History
from cogsuite.laws.law import Change, Law
from cogsuite.laws.reflexes import Descent, Row, descents, rows_of
from cogsuite.laws.stress import stressed_columns
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.ancestors import Reconstruction
from cogsuite.reconstruction.forms import InferredForm
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.phones import BOUNDARY
from cogsuite.sounds.segments import Notation

DEFAULT_LAW_FINDER = "ordered"


def find_laws(
    source: Reconstruction | SetAlignments,
    ancestor: str | None = None,
    languages: Sequence[str] = (),
    method: Method | str = DEFAULT_LAW_FINDER,
    settled: Collection[int] = (),
) -> list[History]:
    """Find the ordered sound laws of each language, and try them on its words.

    The proto-forms are those of a reconstruction, or else the words of the list named `ancestor`
    in some aligned sets. Without `languages`, all its daughters are taken. Leave loans and affixes
    out of the sets. A word is aligned anew with its proto-form where the other words of its
    language call for that, unless its row is among the `settled`.

    >>> (english,) = find_laws(aligned, ancestor="Italian", languages=["English"])
    >>> [str(law) for law in english.laws if "*p" in str(law)]
    ['*p, *k > f, h']
    """
    method, given = find("law finder", method), _descents(source, ancestor, languages, settled)
    found = method.expect(method(given), list)
    if len(found) != len(given) or not all(isinstance(laws, list) for laws in found):
        raise method.fault("returned another shape than a list of laws for each language.")
    for law in (law for laws in found for law in laws):
        if not isinstance(law, Law):
            raise method.fault(f"returned {law!r:.40} in place of a Law.")
        if not _well_formed(law):
            raise method.fault("returned a law with no change, or one that changes a word's edge.")
    return [History.of(descent, laws) for descent, laws in zip(given, found, strict=True)]


def _descents(
    source: Reconstruction | SetAlignments,
    ancestor: str | None,
    languages: Sequence[str],
    settled: Collection[int],
) -> list[Descent]:
    if isinstance(source, Reconstruction):
        aligned, daughters, protos = source.aligned, source.languages, _reconstructed(source)
    else:
        require_type(source, SetAlignments)
        if ancestor is None:
            raise CogError("sound laws need proto-forms. Name an ancestor, or reconstruct one.")
        aligned, ancestor = source, source.wordlist.language_named(ancestor)
        daughters = tuple(name for name in aligned.wordlist.languages if name != ancestor)
        protos = _listed(aligned, ancestor)
    named = [languages] if isinstance(languages, str) else languages
    wanted = [name for name in map(aligned.wordlist.language_named, named) if name in daughters]
    if not (chosen := list(dict.fromkeys(wanted if named else daughters))):
        raise CogError("sound laws need a language besides the ancestor. Add one, or select more.")
    return descents(aligned, protos, chosen, set(settled), stressed_columns(aligned, ancestor))


def _listed(aligned: SetAlignments, ancestor: str) -> dict[int, Row]:
    words = witnesses(aligned, np.array(aligned.wordlist.languages) == ancestor).tolist()
    return dict(zip(aligned.sets[words].tolist(), rows_of(aligned, words), strict=True))


def _reconstructed(proto: Reconstruction) -> dict[int, Row]:
    notation = proto.aligned.wordlist.notation
    return {number: _row(form, notation) for number, form in proto.witnessed.items()}


def _row(form: InferredForm, notation: Notation) -> Row:
    """Sounds that share a slot stand just after its column, where no word has any.

    A root ends in a boundary.
    """
    columns = [-1, *form.columns, max(form.columns, default=0) + 0.5]
    slots = [[s for s in slot[0].segments.split(" ") if s != GAP] for slot in form.slots]
    slots[-1] += [BOUNDARY] * form.root
    return [
        (column + step / (2 * len(sounds)), sound_name(sound, notation))
        for column, sounds in zip(columns, slots, strict=True)
        for step, sound in enumerate(sounds)
    ]


def _well_formed(law: Law) -> bool:
    return bool(law.changes) and all(
        isinstance(change, Change) and EDGE not in (*change.source, *change.target)
        for change in law.changes
    )
