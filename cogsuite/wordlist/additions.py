"""Add words to a wordlist, leaving those that it has as they are."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from cogsuite.errors import CogError, counted, listed
from cogsuite.wordlist.coding import label_prefixes
from cogsuite.wordlist.meanings import match_meanings
from cogsuite.wordlist.spans import NO_SET
from cogsuite.wordlist.words import Judgement, Word, Wordlist

Use = tuple[str, str]


class Appended(NamedTuple):
    """The whole wordlist, how many of its words are new, and what the user should know."""

    wordlist: Wordlist
    added: int
    notes: list[str]


class Changes(NamedTuple):
    """What the user has changed in a wordlist, and a later file may therefore have too.

    `languages` and `meanings` lead from each new name to the wordlist's own. `words` are those
    that were changed or added, as they are now.
    """

    languages: Mapping[str, str] = {}
    meanings: Mapping[str, str] = {}
    words: Sequence[Word] = ()

    def undone(self, word: Word) -> Word:
        """The word under the wordlist's own names."""
        word = word._replace(language=self.languages.get(word.language, word.language))
        return _with_meaning(word, self.meanings.get(word.meaning, word.meaning))


def append(
    old: Wordlist,
    new: Wordlist,
    own_ids: Collection[str | None] = (),
    changes: Changes | None = None,
) -> Appended:
    """Add the words of `new` that `old` lacks, with what is known of their languages and sets.

    Meanings match as they do in `combine`. `own_ids` are the ids that the new words' file gave
    them, which stay if they are free.

    >>> old, new = ([Word("Dutch", "drink", "drinken")], [Word("Danish", "Drink (v.)", "drikke")])
    >>> append(Wordlist.of(old), Wordlist.of(new)).wordlist.meanings
    ('drink',)
    """
    if new.notation is not old.notation:
        raise CogError(
            f"{old.name} is written as {old.notation}, and the new words as {new.notation}. If "
            f"they are written alike, set the notation option to {old.notation}."
        )
    notes: list[str] = []
    changes = changes or Changes()
    meanings = _matched_meanings(old, new, changes, notes)
    offered = [changes.undone(_with_meaning(word, meanings[word.meaning])) for word in new.words()]
    meanings = {name: changes.meanings.get(now, now) for name, now in meanings.items()}
    free = set(own_ids) - set(old.id)
    before = old.words()
    words = _with_matched_sets(before, offered, notes)
    renamed = _new_labels(new.words(), words)
    edited = [
        word for word in map(changes.undone, changes.words) if (word.id, *word[:3]) not in old.keys
    ]
    words = _unknown([*before, *edited], words, free, notes)
    if taken := sum(word.id in own_ids and word.id not in free for word in words):
        notes.append(f"Gave new ids to {counted(taken, 'word')} whose own were taken.")
    numbered = (word if word.id in free else word._replace(id=None) for word in words)
    whole = Wordlist.of([*before, *numbered], old.notation, old.languages)
    ids = dict(zip((word.id for word in words), whole.id[len(old) :], strict=True))
    judged = [
        Judgement(ids[a], ids[b], doubt) for a, b, doubt in new.judgements if {a, b} <= ids.keys()
    ]
    for noun, names, known in (
        ("languages", whole.languages, {*old.languages, *(word.language for word in edited)}),
        ("meanings", whole.meanings, {*old.meanings, *(word.meaning for word in edited)}),
    ):
        if fresh := [name for name in names if name not in known]:
            notes.append(f"New {noun}: {listed(fresh)}.")
    related = (r._replace(meaning=meanings.get(r.meaning, r.meaning)) for r in new.relationships)
    whole = dataclasses.replace(
        whole,
        judgements=(*old.judgements, *judged),
        relationships=tuple(dict.fromkeys((*old.relationships, *related))),
        aliases=tuple(dict.fromkeys((*old.aliases, *new.aliases))),
        metadata=old.metadata.merged(new.metadata.renamed(changes.languages, meanings, *renamed)),
    )
    return Appended(whole, len(words), notes)


def _matched_meanings(
    old: Wordlist, new: Wordlist, changes: Changes, notes: list[str]
) -> dict[str, str]:
    """Return the wordlist's name for each new meaning.

    Variants such as "go" and "walk" are matched only for new languages. Further words of the same
    languages are likely to be for further meanings.
    """
    others = {*old.languages, *changes.languages}.isdisjoint(new.languages)
    known = [*old.meanings, *changes.meanings, *(word.meaning for word in changes.words)]
    matched = match_meanings(new.meanings, list(dict.fromkeys(known)), variants=others)
    changed = [pair for pair in matched.items() if pair[0] != pair[1]]
    # Those that differ in more than case come first, as they are the ones to look over.
    changed.sort(key=lambda pair: pair[0].casefold() == pair[1].casefold())
    if changed:
        notes.append(f"Read the meanings {listed((f'{a} as {b}' for a, b in changed), 20)}.")
    return {name: matched.get(name, name) for name in new.meanings}


def _with_meaning(word: Word, meaning: str) -> Word:
    """Give a word another meaning, also in any labels that start with the meaning's name."""
    if meaning == word.meaning:
        return word
    (was, joined_was), (now, joined_now) = label_prefixes(word.meaning), label_prefixes(meaning)
    label, parts = word.cognate_set, word.morpheme_sets
    return word._replace(
        meaning=meaning,
        cognate_set=now + label[len(was) :] if label and label.startswith(was) else label,
        morpheme_sets=parts and f" {parts}".replace(f" {joined_was}", f" {joined_now}")[1:],
    )


def _new_labels(before: list[Word], after: list[Word]) -> tuple[dict[str, str], dict[str, str]]:
    """The label that each set of words, and each set of morphemes, has been given."""
    whole, parts = dict[str, str](), dict[str, str]()
    for was, now in zip(before, after, strict=True):
        whole[was.cognate_set or ""] = now.cognate_set or ""
        labels = ((word.morpheme_sets or "").split() for word in (was, now))
        parts.update(zip(*labels, strict=True))
    return whole, parts


def _unknown(
    old: list[Word], new: list[Word], free: Collection[str | None], notes: list[str]
) -> list[Word]:
    """The words that are not there yet, so that a file that has grown can be appended again."""
    known: dict[tuple[str, ...], list[Word]] = {}
    for word in old:
        known.setdefault(word[:3], []).append(word)
    words, recoded = [], 0
    for word in new:
        if word.id in free or not known.get(word[:3]):
            words.append(word)
        else:
            recoded += word.cognate_set not in (known[word[:3]].pop(0).cognate_set, None)
    if len(words) < len(new):
        notes.append(f"Skipped words that the dataset has already: {len(new) - len(words):,}.")
    if recoded:
        notes.append(
            f"Of those, the file codes {recoded:,} differently, and the dataset's coding stands. "
            "To take the file's, use `cog judge DATASET --from FILE`."
        )
    return words


def _with_matched_sets(old: list[Word], new: list[Word], notes: list[str]) -> list[Word]:
    def sets(words: list[Word]) -> list[Use]:
        return [(word.meaning, word.cognate_set) for word in words if word.cognate_set]

    def morphemes(words: list[Word]) -> list[Use]:
        labels = ((w.meaning, label) for w in words for label in (w.morpheme_sets or "").split())
        return [use for use in labels if use[1] != NO_SET]

    whole, parts = _matched(sets(old), sets(new)), _matched(morphemes(old), morphemes(new))
    if whole and sets(old):
        joined = len({(meaning, label) for (meaning, _), label in whole.items()} & set(sets(old)))
        notes.append(
            f"Of the file's {counted(len(whole), 'cognate set')}, {joined:,} continue a set of the "
            "dataset that has the same meaning and label. The rest are new."
        )
    return [
        word._replace(
            cognate_set=word.cognate_set and whole[word.meaning, word.cognate_set],
            morpheme_sets=word.morpheme_sets
            and " ".join(parts.get((word.meaning, p), p) for p in word.morpheme_sets.split()),
        )
        for word in new
    ]


def _matched(old: Iterable[Use], new: Iterable[Use]) -> dict[Use, str]:
    """The label that each meaning and label of the new words is to have.

    A file whose labels mostly stand for other meanings than in the dataset was numbered on its
    own, and then the few that agree do so by chance.
    """
    known, uses = set(old), list(dict.fromkeys(new))
    labels = {label for _, label in known}
    same = {use: label for use in uses for label in _spellings(*use) if (use[0], label) in known}
    clashes = sum(use not in same and not labels.isdisjoint(_spellings(*use)) for use in uses)
    if clashes <= len(same):
        # If the dataset's labels restart, so do those of a file that is too small to show it.
        restart = bool(known) and all(
            label.startswith(label_prefixes(name)) for name, label in known
        )
        return {use: same.get(use) or (_scoped(*use) if restart else use[1]) for use in uses}
    taken, suffix = labels | {label for _, label in uses}, 2
    while any(f"{label}_{suffix}" in taken for _, label in uses):
        suffix += 1
    return {use: f"{use[1]}_{suffix}" if use[1] in labels else use[1] for use in uses}


def _scoped(meaning: str, label: str) -> str:
    prefixes = label_prefixes(meaning)
    return label if label.startswith(prefixes) else prefixes[1] + label


def _spellings(meaning: str, label: str) -> list[str]:
    """Return a label with and without its meaning's name in front.

    Labels that restart in each meaning have that name, but a small file may not show that they
    restart.
    """
    prefixes = label_prefixes(meaning)
    return [*(p + label for p in prefixes), *(label.removeprefix(p) for p in prefixes), label]
