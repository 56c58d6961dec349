"""Seeded wordlists, evolved down a known tree by word replacement and regular sound change."""

from dataclasses import dataclass

import numpy as np

from cogsuite import Tree, Word, Wordlist

CONSONANTS = [
    "p",
    "b",
    "f",
    "v",
    "m",
    "w",
    "t",
    "d",
    "s",
    "z",
    "ts",
    "n",
    "r",
    "l",
    "ʃ",
    "tʃ",
    "j",
    "ɲ",
    "k",
    "ɡ",
    "x",
    "ŋ",
    "q",
    "h",
    "ʔ",
]
VOWELS = ["i", "e", "ɛ", "a", "ɔ", "o", "u", "ə"]
MARKS = ["", "ː", "ʰ", "ʲ", "ʷ", "ˤ", "ʼ", "̃", "̥", "̰", "̤", "̪", "̟", "̠", "̝", "̞"]

_CHANGES_PER_AGE = 40


@dataclass(frozen=True)
class Shape:
    """By default like ASJP's lists: five sounds to a word, and 1.3 words to a cell."""

    languages: int
    meanings: int
    length: int = 5
    marks: int = 1
    missing: float = 0.08
    synonyms: float = 0.4


def simulate(shape: Shape, seed: int = 0) -> tuple[Wordlist, Tree]:
    rng = np.random.default_rng(seed)
    tree = _random_tree(shape.languages, rng)
    inventory = [base + mark for mark in MARKS[: shape.marks] for base in CONSONANTS + VOWELS]
    rates = np.repeat(rng.gamma(3, 0.7, shape.meanings), 2)
    states = {tree.root: (_coined(shape, len(rates), rng), np.arange(len(rates)))}
    words, labels_used = [], len(rates)
    for node in tree.preorder[1:]:
        forms, labels = (array.copy() for array in states[tree.parents[node]])
        replaced = np.flatnonzero(rng.random(len(rates)) < 1 - np.exp(-rates * tree.lengths[node]))
        forms[replaced] = _coined(shape, len(replaced), rng)
        labels[replaced] = labels_used + np.arange(len(replaced))
        labels_used += len(replaced)
        for _ in range(rng.poisson(_CHANGES_PER_AGE * tree.lengths[node])):
            _change_a_sound(forms, rng)
        if node >= shape.languages:
            states[node] = forms, labels
            continue
        cells = np.repeat(rng.random(shape.meanings) >= shape.missing, 2)
        cells[1::2] &= rng.random(shape.meanings) < shape.synonyms
        for slot in np.flatnonzero(cells).tolist():
            sounds = [inventory[code] for code in forms[slot].tolist() if code >= 0]
            about = {"segments": " ".join(sounds), "cognate_set": str(labels[slot] + 1)}
            words.append(Word(tree.languages[node], f"m{slot // 2}", "".join(sounds), **about))
    return Wordlist.of(words, "ipa"), tree


def _random_tree(size: int, rng: np.random.Generator) -> Tree:
    """Lineages split at a steady rate over an age of 1, and change at uneven rates."""
    parents, ages, living = np.full(2 * size - 1, -1), np.zeros(2 * size - 1), list(range(size))
    for node in range(size, 2 * size - 1):
        ages[node] = ages[node - 1] + rng.exponential(1 / len(living))
        for _ in range(2):
            parents[living.pop(rng.integers(len(living)))] = node
        living.append(node)
    lengths = (ages[parents] - ages) / ages[-1] * rng.lognormal(0, 0.25, len(ages))
    return Tree(tuple(f"L{number}" for number in range(size)), parents, lengths)


def _coined(shape: Shape, count: int, rng: np.random.Generator) -> np.ndarray:
    """Words of alternating consonants and vowels, padded with -1."""
    size = count, 2 * shape.length
    consonants = rng.integers(len(CONSONANTS), size=size)
    vowels = len(CONSONANTS) + rng.integers(len(VOWELS), size=size)
    forms = np.where(np.arange(size[1]) % 2, vowels, consonants)
    forms += len(CONSONANTS + VOWELS) * rng.integers(shape.marks, size=size)
    lengths = 2 + rng.binomial(size[1] - 2, (shape.length - 2) / (size[1] - 2), count)
    return np.where(np.arange(size[1]) < lengths[:, None], forms, -1).astype(np.int16)


def _change_a_sound(forms: np.ndarray, rng: np.random.Generator) -> None:
    """One sound becomes a neighbour in the lists above or is lost, at the start or elsewhere."""
    bases = len(CONSONANTS + VOWELS)
    old, initial = rng.integers(bases), rng.random() < 0.3
    low, high = (0, len(CONSONANTS)) if old < len(CONSONANTS) else (len(CONSONANTS), bases)
    new = low + (old - low + rng.choice([-2, -1, 1, 2])) % (high - low)
    part = forms[:, :1] if initial else forms[:, 1:]
    affected = (part >= 0) & (part % bases == old)
    part[affected] = -1 if not initial and rng.random() < 0.05 else part[affected] + new - old
