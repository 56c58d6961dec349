"""Proto-forms beside the words that continue them, sound by sound."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.columns import SHORTEST_AFFIX
from cogsuite.correspondences.inventory import Inventory
from cogsuite.laws.classes import EDGE, features_of
from cogsuite.laws.realignment import Pair, Realigner
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.segments import Notation

# A word's sounds, each with its column in the alignment. A boundary is `GAP`.
Row = Sequence[tuple[float, str]]
Outcome = tuple[str, ...] | None


class Reflex(NamedTuple):
    """The row of a `word`, and the `proto` form that it continues.

    `outcomes` has what the word shows for each slot of the proto-form. Slot 1 is its first sound,
    slot 3 its second, and so on, and the even slots are the spaces round them. An outcome is None
    where the word tells nothing, as it has an affix there or lacks one. In the proto-form, a
    boundary after a tone is an `EDGE`, since such morphemes change as words do. `stressed` is the
    place of the proto-form's stressed vowel, if that is known.
    """

    word: int
    proto: tuple[str, ...]
    outcomes: tuple[Outcome, ...]
    stressed: int | None = None


@dataclass(frozen=True)
class Descent:
    """The words that one language has inherited, each with its proto-form."""

    language: str
    notation: Notation
    reflexes: tuple[Reflex, ...]


def rows_of(aligned: SetAlignments, words: Sequence[int]) -> Iterator[Row]:
    """Lay out some aligned words, with their sounds named as in correspondences."""
    inventory = Inventory.of(aligned.wordlist)
    _, codes, offsets = aligned.wordlist.tokens
    names = inventory.names[inventory.of_cell[codes]]
    cells = list(zip(aligned.columns.tolist(), names.tolist(), strict=True))
    return (cells[offsets[word] : offsets[word + 1]] for word in words)


def descents(
    aligned: SetAlignments,
    protos: Mapping[int, Row],
    languages: Sequence[str],
    settled: Collection[int] = (),
    stress: Mapping[int, int] | None = None,
) -> list[Descent]:
    """Pair each language's words with the proto-forms of their sets, which go by set number.

    A language counts once in a set, with the word that is most like the proto-form. The same
    two forms count once, even if they are coded again under another meaning. A word keeps its
    alignment if its row is among the `settled`, and else unless another is clearly better.
    `stress` has the column of the stressed vowel of some sets.
    """
    wordlist, notation = aligned.wordlist, aligned.wordlist.notation
    wanted = np.isin(wordlist.languages, languages)[wordlist.language]
    words = np.flatnonzero(wanted & np.isin(aligned.sets, list(protos))).tolist()
    columns = (
        (n, list(_spoken(protos[n], notation)), c) for n, c in (stress or {}).items() if n in protos
    )
    stressed = {number: own.index(column) for number, own, column in columns if column in own}
    rivals: dict[tuple[str, int], list[Reflex]] = {}
    for word, row in zip(words, rows_of(aligned, words), strict=True):
        number = int(aligned.sets[word])
        reflex = Reflex(word, *_slots(protos[number], row, notation), stressed.get(number))
        rivals.setdefault((wordlist.language_names[word], number), []).append(reflex)
    found: dict[str, dict[object, Reflex]] = {language: {} for language in languages}
    for (language, _), reflexes in rivals.items():
        best = min(reflexes, key=_distance) if reflexes[1:] else reflexes[0]
        if any(best.outcomes[1::2]):
            found[language].setdefault((best.proto, wordlist.segments[best.word]), best)
    return [
        Descent(name, notation, tuple(_realigned(list(own.values()), notation, settled)))
        for name, own in found.items()
    ]


def _realigned(
    reflexes: list[Reflex], notation: Notation, settled: Collection[int]
) -> Iterator[Reflex]:
    given = list(map(_pairs, reflexes))
    realigner = Realigner(given, notation)
    for reflex, pairs in zip(reflexes, given, strict=True):
        fixed = reflex.word in settled or None in reflex.outcomes or all(map(all, pairs))
        if fixed or not (better := realigner.better(pairs)):
            yield reflex
            continue
        proto, word = (
            [(n, s) for n, s in enumerate(side) if s] for side in zip(*better, strict=True)
        )
        yield Reflex(reflex.word, *_slots(proto, word, notation), reflex.stressed)


def _pairs(reflex: Reflex) -> list[Pair]:
    """The columns of a reflex, less its affixes."""
    pairs: list[Pair] = []
    for slot, outcome in enumerate(reflex.outcomes):
        if outcome is not None and slot % 2:
            pairs.append((reflex.proto[slot // 2], outcome[0] if outcome else None))
        pairs += [(None, sound) for sound in (outcome or ())[slot % 2 :]]
    return pairs


def _distance(reflex: Reflex) -> int:
    kept = [each for sound in reflex.proto for each in ((), (sound,))]
    return sum(a != b for a, b in zip([*kept, ()], reflex.outcomes, strict=True))


def _slots(
    proto: Row, word: Row, notation: Notation
) -> tuple[tuple[str, ...], tuple[Outcome, ...]]:
    above, below = _spoken(proto, notation), {c: s for c, s in word if s != GAP}
    sounds: list[str] = []
    slots: list[Outcome] = [()]
    added = _added_morphemes(word, above)
    for column in sorted(above.keys() | below.keys()):
        own = (below[column],) if column in below else ()
        if column in above:
            sounds.append(above[column])
            slots += [None if above[column] == EDGE else own, ()]
        else:
            slots[-1] = None if slots[-1] is None or column in added else slots[-1] + own
    if proto and proto[-1][1] == GAP:  # What follows a root is an ending.
        slots[-1] = None
    _join_insertions(sounds, slots, notation)
    _hide_affixes(sounds, slots, notation)
    return tuple(sounds), tuple(slots)


def _spoken(proto: Row, notation: Notation) -> dict[float, str]:
    kept, after_tone = {}, False
    for column, sound in proto:
        if sound != GAP or (after_tone and column != proto[-1][0]):
            kept[column] = EDGE if sound == GAP else sound
        after_tone = "tone" in features_of(sound, notation)
    return kept


def _added_morphemes(word: Row, proto: Mapping[float, str]) -> set[float]:
    """The columns of the word's morphemes that face nothing in the proto-form."""
    morphemes: list[set[float]] = [set()]
    for column, sound in word:
        if sound == GAP:
            morphemes.append(set())
        else:
            morphemes[-1].add(column)
    return {column for each in morphemes if each.isdisjoint(proto) for column in each}


def _join_insertions(sounds: list[str], slots: list[Outcome], notation: Notation) -> None:
    """Give a new sound to a lost neighbour of its kind, or to a vowel that it makes a diphthong."""
    for slot in range(0, len(slots), 2):
        new = slots[slot]
        if not new or len(new) > 1:
            continue
        features = features_of(new[0], notation)
        for near in (n for n in (slot - 1, slot + 1) if 0 < n < len(slots)):
            old, own = features_of(sounds[near // 2], notation), slots[near]
            lost = own == () and bool(old & features & {"vowel", "consonant", "tone"})
            changed = bool(own) and own != (sounds[near // 2],)
            if lost or (changed and "vowel" in old and features & {"vowel", "glide"}):
                slots[near] = (*(own or ()), *new) if near < slot else (*new, *(own or ()))
                slots[slot] = ()
                break


def _hide_affixes(sounds: list[str], slots: list[Outcome], notation: Notation) -> None:
    """A long run that only one of the two forms has is an affix, as is a syllable with its tone."""
    run: list[int] = []
    for slot in range(1, len(slots) + 1, 2):
        if len(slots[slot - 1] or ()) >= SHORTEST_AFFIX:
            slots[slot - 1] = None
        if slot < len(slots) and slots[slot] == ():
            run.append(slot)
            continue
        syllable = run[1:] and {"vowel", "tone"} <= {
            feature for n in run for feature in features_of(sounds[n // 2], notation)
        }
        if len(run) >= SHORTEST_AFFIX or syllable:
            slots[run[0] : run[-1] + 1] = [None] * (run[-1] + 1 - run[0])
        run = []
