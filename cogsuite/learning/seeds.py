"""The matrix that aligns the training pairs before anything has been learned."""

import numpy as np

from cogsuite.methods.registry import find
from cogsuite.scoring.matrix import Matrix
from cogsuite.scoring.model import Model
from cogsuite.sounds.alphabets import Alphabet
from cogsuite.sounds.notations import sounds_of
from cogsuite.sounds.phones import Phone, phones
from cogsuite.sounds.segments import Notation

# Groups of SCA sound classes whose members often change into each other.
_COMMON_CHANGES = ("PBW", "TDSC", "KGHC", "SHG", "BH", "MN", "LRN", "TRL", "JIC", "WY", "JL")


def seed_matrix(alphabet: Alphabet, notation: Notation) -> Matrix:
    """The thesis's linguistic-inspired matrix, or its like for other alphabets.

    A symbol scores 2 with itself, 0 with one that it might well change into, and else -3.
    """
    if alphabet.name == "latin":
        return Model.of(find("model", "lim")(notation)).matrix
    if alphabet.name == "segments":
        members = [[s.phone for s in sounds_of(symbol, notation)] for symbol in alphabet.symbols]
    else:
        chart = phones().values()
        members = [[p for p in chart if getattr(p, alphabet.name) == s] for s in alphabet.symbols]
    kin = [{trait for phone in each[:1] for trait in _traits(phone)} for each in members]
    scores = np.array([[0.0 if a & b else -3.0 for b in kin] for a in kin])
    np.fill_diagonal(scores, 2)
    return Matrix.of(alphabet, scores)


def _traits(phone: Phone) -> set[str]:
    shared = {group for group in _COMMON_CHANGES if phone.sca and phone.sca in group}
    return shared | {phone.dolgopolsky or phone.kind}
