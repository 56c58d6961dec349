"""Give the machine's sets ids that last from one clustering to the next."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from cogsuite.arrays import Texts, texts
from cogsuite.cognates.sets import CognateSets
from cogsuite.wordlist.spans import NO_SET
from cogsuite.wordlist.words import Wordlist

# A word's id, and the place of a morpheme in it. A whole word has the place 0, in its own series.
Item = tuple[str, int]


@dataclass
class IdSeries:
    """Every number that was ever given to a set, with the members that the set had last."""

    members: dict[int, frozenset[Item]] = field(default_factory=dict)

    def numbered(
        self,
        sets: Mapping[str, Collection[Item]],
        hidden: Collection[str],
        taken: Collection[int],
        unmerged: "IdSeries",
    ) -> dict[str, int]:
        """A number for each set: that of a set most of whose members it has, or else a new one.

        The words whose ids are `hidden` exist, but took no part. The numbers `taken` are in use.
        `unmerged` keeps the members that a set had before it doubled in size, so that it gets its
        number back if what it was merged with is split off again.
        """
        home = {item: label for label, items in sets.items() for item in items}
        numbers: dict[str, int] = {}
        for series in (self, unmerged):
            for *_, number, label in series._claims(sets, home, {*taken, *numbers.values()}):
                numbers.setdefault(label, number)
        for label, number in numbers.items():
            if len(sets[label]) >= 2 * len(self.members.get(number, sets[label])):
                unmerged.members[number] = self.members[number]
        last = max([0, *self.members, *taken])
        for label, items in sets.items():
            if label not in numbers:
                numbers[label] = last = last + 1
            unseen = (item for item in self.members.get(numbers[label], ()) if item[0] in hidden)
            self.members[numbers[label]] = frozenset([*items, *unseen])
        return numbers

    def _claims(
        self, sets: Mapping[str, Collection[Item]], home: Mapping[Item, str], taken: set[int]
    ) -> list[tuple[float, int, int, str]]:
        """Each free number with the set that has most of its members, the best matches first."""
        claims, whole = [], {frozenset(items): label for label, items in sets.items()}
        for number, old in self.members.items():
            if number in taken:
                continue
            if old in whole:
                claims.append((-1.0, -len(old), number, whole[old]))
            else:
                votes = Counter(home[item] for item in old if item in home)
                for label, shared in votes.most_common(1):
                    union = votes.total() + len(sets[label]) - shared
                    if 2 * shared > votes.total():
                        claims.append((-shared / union, -shared, number, label))
        return sorted(claims)


@dataclass
class SetIds:
    """A dataset's series of ids, by name.

    Words and morphemes have a series each. So do the sets that fill the gaps in a source's
    coding, whose ids start with "new-" to stand apart from the source's own.
    """

    series: defaultdict[str, IdSeries] = field(default_factory=lambda: defaultdict(IdSeries))

    def assign(self, found: CognateSets, whole: Wordlist, given: Wordlist | None) -> CognateSets:
        """Rename the sets `found` in part of a `whole`, but for those that were `given`."""
        ids, prefix = found.wordlist.id.tolist(), prefix_for(whole, bool(given))
        hidden = whole.places.keys() - ids
        columns = {}
        for name in ("labels", "morpheme_sets"):
            rows = _labels_of(getattr(found, name), name)
            coded = vars(CognateSets.expert(given))[name] if given else texts([])
            kept = set[str]().union(*_labels_of(coded, name))
            sets = defaultdict(list)
            for word_id, labels in zip(ids, rows, strict=True):
                for place, label in enumerate(labels):
                    if label not in kept and (label != NO_SET or name == "labels"):
                        sets[label].append((word_id, place))
            numbers = (label.removeprefix(prefix) for label in kept if label.startswith(prefix))
            taken = {int(number) for number in numbers if number.isdecimal()}
            series, unmerged = self.series[prefix + name], self.series[f"{prefix}{name} unmerged"]
            new = series.numbered(sets, hidden, taken, unmerged)
            columns[name] = texts(
                " ".join(f"{prefix}{new[own]}" if own in new else own for own in labels) or None
                for labels in rows
            )
        return replace(found, labels=columns["labels"], morpheme_sets=columns["morpheme_sets"])

    def fresh(self, word_id: str, prefix: str) -> tuple[str, "SetIds"]:
        """The id of a new set of one word, and just what that adds to these series."""
        name, added = f"{prefix}labels", SetIds()
        number = max(self.series[name].members, default=0) + 1
        for ids in (self, added):
            ids.series[name].members[number] = frozenset([(word_id, 0)])
        return f"{prefix}{number}", added

    def follow(self, ids: Mapping[str, str]) -> None:
        """Take the words' new `ids`, and forget the words that have none."""
        for series in self.series.values():
            for number, items in series.members.items():
                series.members[number] = frozenset((ids[i], n) for i, n in items if i in ids)


def _labels_of(column: Texts, name: str) -> list[list[str]]:
    return [
        own.split() if name != "labels" else [own] if own else []
        for own in (each or "" for each in column)
    ]


def prefix_for(whole: Wordlist, on_coding: bool) -> str:
    return "new-" if on_coding and whole.cognate_set.any() else ""
