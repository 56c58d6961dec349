"""Loans between families are judged by the other loans."""

import random

from cogsuite import Word, Wordlist, find_loans
from tests.strangers import declared

TONES = ["⁵⁵", "²¹", "³⁵", "⁴²"]


def tonal(odd):
    """B took its first 40 words from A with each tone moved on by one, or by two if it is `odd`."""
    chance, words = random.Random(0), []
    for meaning in range(100):
        roots = [[chance.choice(own) for own in ("ptkmnslh", "aiueo", "nmkt")] for _ in "AB"]
        tones = [chance.randrange(4), chance.randrange(4)]
        if meaning < 40:
            roots[1], tones[1] = roots[0], tones[0] + 1 + (meaning in odd)
        for family, root, tone in zip("AB", roots, tones, strict=True):
            segments = " ".join([*root, TONES[tone % 4]])
            for name in (f"{family}{number}" for number in range(3)):
                about = {"id": f"{name}-{meaning}", "segments": segments}
                words.append(Word(name, f"m{meaning}", segments.replace(" ", ""), **about))
    return declared(Wordlist.of(words, "ipa"))


def doubt(words, word):
    table = find_loans(words, threshold=0.01).table()
    return 1 - table["probability"][table["word_id"] == word][0]


def test_a_tone_that_breaks_the_correspondence_makes_a_loan_less_likely():
    assert doubt(tonal(odd=[7]), "B0-7") > 2 * doubt(tonal(odd=[]), "B0-7")
