"""Kinds of meaning that behave alike in all languages, known by their English names.

A meaning is recognised by its Concepticon gloss if the source gives one, or else by its own name.
"""

import re

import numpy as np

from cogsuite.arrays import Flags
from cogsuite.wordlist.meanings import gist
from cogsuite.wordlist.names import folded
from cogsuite.wordlist.words import Wordlist

# Nursery words, imitations of sounds, and the short words that point or ask. They sound alike all
# over the world, so a test of kinship must do without them (Kessler 2001).
_MOTIVATED = """
    mother, father, breast, blow (of wind), blow (with mouth), suck, breathe, spit, vomit, laugh,
    cough, sneeze, snore, yawn, cry, lick, drink, bite, I, thou, you, ye, we (inclusive),
    we (exclusive), he or she or it, he or she, they, this, that, here, there, who, what, no or not
"""
# The Leipzig-Jakarta list (Tadmor 2009), and the rest of Swadesh's hundred meanings.
_BASIC = """
    fire, nose, go, water, mouth, tongue, blood, bone, thou, root, come, breast,
    rain (precipitation), I, name, louse, wing, flesh or meat, arm or hand, fly (insect), night,
    ear, neck, far, do or make, house, stone or rock, bitter, say, tooth, hair, big, one, who,
    he or she or it, he or she, hit or beat, foot or leg, horn (anatomy), this, fish, yesterday,
    drink, black, navel, stand, bite, back, wind, smoke (exhaust), what, child (descendant), egg,
    give, new, burn, no or not, good, know (something), knee, sand, laugh, hear, earth (soil), leaf,
    red, liver, hide (conceal), skin, suck, carry, ant, heavy, take, old (aged), eat, thigh, thick,
    long, blow (of wind), blow (with mouth), wood, run, fall, eye, ash, ashes, tail, dog, cry, tie,
    see, sweet, rope, shade or shadow, bird, salt, small, wide, star, in, hard, grind or crush,
    you, we, that, all, many, two, woman, man, person, tree, seed, bark, fat (organic substance),
    feather, head, claw, belly, heart, sleep, die, kill, swim, fly (move through air), walk,
    lie (rest), sit, sun, moon, cloud, path or road, mountain, green, yellow, white, hot, cold,
    full, round, dry
"""


def motivated(wordlist: Wordlist) -> Flags:
    """For each meaning, whether its words are alike in unrelated languages, as for "mother"."""
    return _among(wordlist, _MOTIVATED)


def basic(wordlist: Wordlist) -> Flags:
    """For each meaning, whether it is of the basic vocabulary, which is seldom borrowed."""
    return _among(wordlist, _BASIC)


def _among(wordlist: Wordlist, glosses: str) -> Flags:
    known = {key for gloss in glosses.split(",") for key in _keys(gloss.strip())}
    found = np.zeros(len(wordlist.meanings), bool)
    for place, name in enumerate(wordlist.meanings):
        columns = wordlist.metadata.meaning(name).columns
        gloss = next((v for k, v in columns.items() if k.lower() == "concepticon_gloss"), None)
        found[place] = not known.isdisjoint(_keys(gloss or name))
    return found


def _keys(name: str) -> set[str]:
    """The whole name, and the gist of each alternative in one such as "leg/foot"."""
    alternatives = re.split(r" or |[/,;]", re.sub(r"\(.*?\)", "", name.casefold()))
    return {folded(name), *(gist(each.strip()) for each in alternatives)} - {""}
