"""Invented families, whose ancestor is a real language and whose changes are the common ones.

Few real lists come with proto-forms. These teach what holds for all: that mergers cannot be
undone, that a regular loss differs from an affix, and which way sounds tend to go.
"""

import functools
import random
from collections.abc import Sequence

from benchmarks.reconstruction_training.lists import PROTO
from cogsuite import Notation, Word, Wordlist
from cogsuite.laws.classes import features_of
from cogsuite.sounds.phones import ipa_sound
from cogsuite_plugins.comparative.typology import CHANGES

Form = list[str]

# This share of the changes are none of the common ones, and turn a sound into any like one.
_UNUSUAL = 0.2


def family(roots: Sequence[str], seed: int) -> Wordlist:
    """Daughters of a language with the words `roots`, on a random tree, some changing faster."""
    chance = random.Random(seed)
    pace, noise = chance.uniform(1, 5), chance.uniform(0.005, 0.04)
    kept, affixing = chance.uniform(0.5, 1), chance.choice([0, 0.05, 0.15, 0.3])
    lists = [[root.replace("ɡ", "g").split(" ") for root in roots]]
    origin, words = lists[0], _words(PROTO, lists[0])
    for _ in range(chance.choice([1, 2, 2, 3, 4, 5, 7, 9, 13, 20])):
        parent = lists.pop(chance.randrange(len(lists)))
        for _ in range(2):
            forms = _evolved(parent, pace * chance.expovariate(1), chance)
            lists.append(_disturbed(forms, noise / 4, affixing * chance.expovariate(4), chance))
    # Related languages drift the same way, and changes spread among neighbours.
    drifts = [
        (_rule(origin, chance), chance.uniform(0.2, 0.85)) for _ in range(chance.randint(2, 24))
    ]
    for number, forms in enumerate(lists):
        haste = chance.lognormvariate(0, 0.7)
        for rule, reach in drifts:
            if chance.random() > (1 - reach) ** haste:
                forms = [_applied(form, *rule) for form in forms]
        forms = _evolved(forms, pace * chance.expovariate(1), chance)
        forms = _disturbed(forms, noise, affixing * chance.expovariate(1), chance)
        share = kept ** chance.uniform(0.3, 2)
        words += [w for w in _words(f"L{number}", forms) if chance.random() < share]
    return Wordlist.of(words, "ipa")


def _words(language: str, forms: list[Form]) -> list[Word]:
    texts = enumerate(map(" ".join, forms))
    return [Word(language, str(n), text, segments=text, cognate_set=str(n)) for n, text in texts]


def _evolved(forms: list[Form], changes: float, chance: random.Random) -> list[Form]:
    for _ in range(round(changes)):
        rule = _rule(forms, chance)
        forms = [_applied(form, *rule) for form in forms]
    return forms


def _rule(forms: list[Form], chance: random.Random) -> tuple[dict[str, str], str, str]:
    """A change that has some sound to work on, with what must stand before it and after it."""
    sounds = {"-", *(sound for form in forms for sound in form)}
    if chance.random() < _UNUSUAL:
        old, *others = chance.sample(sorted(sounds - {"-", "+"}), 6)
        new = max(others, key=lambda each: len(_features(old) & _features(each)))
        return {old: new}, *chance.choice(("..", "..", "..", "VV", ".F", ".#", "#."))
    while True:
        _, where, pairs = chance.choices(CHANGES, [change[0] for change in CHANGES])[0]
        pick = chance.random()
        rule = {
            old: (options := new.split("|"))[int(pick * len(options))]
            for old, new in (pair.split(">") for pair in pairs.split())
            if chance.random() < 0.85
        }
        if not sounds.isdisjoint(rule):
            before, after = chance.choice(where.split())
            return rule, before, after


def _features(sound: str) -> frozenset[str]:
    return features_of(sound, Notation.IPA)


def _applied(form: Form, rule: dict[str, str], before: str, after: str) -> Form:
    if "-" in rule:
        if before == "#":
            return [rule["-"], *form] if _fits(form[0], after) else form
        return [*form, rule["-"]] if _fits(form[-1], before) else form
    if rule.keys().isdisjoint(form):
        return form
    padded = ["#", *form, "#"]
    changed = [
        rule[own] if own in rule and _fits(left, before) and _fits(right, after) else own
        for left, own, right in zip(padded, form, padded[2:], strict=False)
    ]
    kept = [sound for sound in changed if sound != "-"]
    return kept if any(_fits(sound, "V") for sound in kept) else form


@functools.cache
def _fits(segment: str, wanted: str) -> bool:
    phone = ipa_sound(segment).phone
    return {
        ".": True,
        "#": phone.kind in ("boundary", "tone"),
        "V": phone.kind == "vowel",
        "C": phone.kind == "consonant",
        "N": phone.manner == "nasal",
        "F": segment == "j" or (phone.place == "front" and "open" not in phone.manner),
        "B": phone.rounded,
    }[wanted]


def _disturbed(
    forms: list[Form], noise: float, affixing: float, chance: random.Random
) -> list[Form]:
    """Add affixes, and changes that follow no rule."""
    sounds = [sound for form in forms for sound in form]
    affixes = [chance.choice(forms)[: chance.choice([2, 2, 3, 4])] for _ in range(5)]
    mark = ["+"] if chance.random() < 0.3 else []

    def slipped(sound: str) -> str:
        other = chance.choice(sounds)
        return other if ipa_sound(other).kind == ipa_sound(sound).kind else sound

    def disturbed(form: Form) -> Form:
        form = [slipped(sound) if chance.random() < 2 * noise else sound for sound in form]
        if chance.random() < noise and len(form) > 2:
            del form[chance.randrange(len(form))]
        if chance.random() < affixing:
            affix = chance.choice([*affixes, form[:2]])
            return [*form, *mark, *affix] if chance.random() < 0.75 else [*affix, *mark, *form]
        return form

    return [disturbed(form) for form in forms]
