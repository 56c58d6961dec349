"""Several wordlists as one, for an analysis that spans datasets."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from cogsuite.errors import CogError, require_type
from cogsuite.wordlist.meanings import match_meanings
from cogsuite.wordlist.metadata import Metadata
from cogsuite.wordlist.names import Alias
from cogsuite.wordlist.spans import NO_SET
from cogsuite.wordlist.words import Judgement, Relationship, Word, Wordlist


def combine(wordlists: Sequence[Wordlist]) -> Wordlist:
    """Join several wordlists into one, for an analysis that spans them.

    Meanings are matched by name or by gist, as "TO BURN (INTRANSITIVE)" is with "burn". Word ids
    and cognate sets are prefixed with their dataset's name, and so stay apart. A language that is
    in several datasets becomes "French (kessler)" in the later ones.

    >>> combine([words.select(["English"]), words.select(["German"])]).languages
    ('English', 'German')
    """
    if not wordlists:
        raise CogError("there are no wordlists to combine.")
    for wordlist in wordlists:
        require_type(wordlist, Wordlist)
    if len(wordlists) == 1:
        return wordlists[0]
    if len({wordlist.notation for wordlist in wordlists}) > 1:
        written = ", ".join(f"{wordlist.name} in {wordlist.notation}" for wordlist in wordlists)
        raise CogError(
            f"the datasets are written differently: {written}. If they are alike, read them again "
            "with the notation option."
        )
    words: list[Word] = []
    judgements: list[Judgement] = []
    languages: list[str] = []
    relationships: list[Relationship] = []
    meanings: list[str] = []
    aliases: list[Alias] = []
    metadata = Metadata()
    for number, wordlist in enumerate(wordlists, 1):
        tag = wordlist.name if wordlist.origins else str(number)
        renamed = {n: f"{n} ({tag})" if n in languages else n for n in wordlist.languages}
        languages += renamed.values()
        aliases += [Alias(name, renamed[own]) for name, own in wordlist.aliases if own in renamed]
        matched = match_meanings(wordlist.meanings, meanings)
        meanings += [name for name in wordlist.meanings if name not in matched]
        words += [
            word._replace(
                language=renamed[word.language],
                meaning=matched.get(word.meaning, word.meaning),
                id=joined_id(tag, word.id),
                cognate_set=word.cognate_set and joined_id(tag, word.cognate_set),
                morpheme_sets=word.morpheme_sets and _joined_labels(tag, word.morpheme_sets),
                donor=word.donor and renamed.get(word.donor, word.donor),
            )
            for word in wordlist.words()
        ]
        said = wordlist.metadata
        sets = {label: joined_id(tag, label) for label in (*said.sets, *said.morpheme_sets)}
        metadata = metadata.merged(said.renamed(renamed, matched, sets, sets))
        judgements += [
            Judgement(joined_id(tag, a), joined_id(tag, b), doubt)
            for a, b, doubt in wordlist.judgements
        ]
        relationships += [
            line._replace(meaning=matched.get(line.meaning, line.meaning))
            for line in wordlist.relationships
        ]
    return dataclasses.replace(
        Wordlist.of(words, wordlists[0].notation, languages),
        judgements=tuple(judgements),
        relationships=tuple(relationships),
        origins=tuple(origin for each in wordlists for origin in each.origins),
        aliases=tuple(aliases),
        metadata=dataclasses.replace(metadata, archives=()),  # Their word ids no longer hold.
    )


def _joined_labels(dataset: str, labels: str) -> str:
    """Put a dataset's name before each of a word's morpheme sets, except for 0."""
    tag = dataset.replace(" ", "_")
    return " ".join(label if label == NO_SET else joined_id(tag, label) for label in labels.split())


def joined_id(dataset: str, own: str | None) -> str:
    """What a word's id, or a cognate set, is called once its dataset is joined with others."""
    return f"{dataset}:{own}"


def separate(wordlist: Wordlist) -> list[Wordlist]:
    """The stored datasets that a wordlist was combined from, as far as it still has them."""
    if len(wordlist.origins) < 2:
        return [wordlist]
    prefixes = (joined_id(origin.name, "") for origin in wordlist.origins)
    owned = ([i.startswith(prefix) for i in wordlist.id] for prefix in prefixes)
    return [wordlist.take(np.array(own)) for own in owned if any(own)]
