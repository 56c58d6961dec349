"""Carry edits over to a later edition of the source, in which some words have been mended."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cogsuite.edits.edit import Action, Edit, Member
from cogsuite.wordlist import spans
from cogsuite.wordlist.identity import Matches, WordKey, match_words

# A word's segments in the old edition and in the new one, by its key in the new.
Mended = Mapping[WordKey, tuple[str, str]]


def match_editions(
    old: Sequence[WordKey], new: Sequence[WordKey], log: Sequence[Edit], same_ids: bool
) -> Matches:
    """Pair the words of two editions. A word is also known by the form that an edit gave it."""
    found = match_words(old, new, same_ids=same_ids)
    forms = {edit.words[0].word: edit.values[0] for edit in log if edit.action == Action.FORM}
    lost = [place for place, key in enumerate(old) if key in forms and place not in found.places]
    free = sorted(set(range(len(new))) - set(found.places.values())) if lost else []
    edited = [
        old[place].renamed(found.languages, found.meanings)._replace(form=forms[old[place]])
        for place in lost
    ]
    more = match_words(edited, [new[place] for place in free], complete=False).places
    return found._replace(places=found.places | {lost[a]: free[b] for a, b in more.items()})


def with_mended_sounds(edit: Edit, mended: Mended) -> Edit:
    """Return an edit with its morpheme boundaries moved to the new sounds of mended words.

    If the edit saw other sounds than those of the old edition, it stays as it is.
    """

    def followed(word: WordKey, seen: str) -> str:
        old, new = mended.get(word, ("", ""))
        if not seen or spans.without_boundaries(seen) != spans.without_boundaries(old):
            return seen
        return new if seen == old else spans.with_boundaries_of(seen, new)

    def member(own: Member) -> Member:
        now = followed(own.word, own.segments)
        if now == own.segments:
            return own
        return Member(own.word, spans.morpheme_now(own.morpheme, own.segments, now), now)

    values = edit.values
    if edit.action == Action.SEGMENTS:
        values = (followed(edit.words[0].word, values[0]),)
    words, others = (tuple(map(member, side)) for side in (edit.words, edit.others))
    return replace(edit, words=words, others=others, values=values)


def hides_mended_word(edit: Edit, mended: Mended) -> bool:
    """Whether an edit gives a word other sounds than those that the source has just given it."""
    if edit.action not in (Action.FORM, Action.SEGMENTS) or edit.words[0].word not in mended:
        return False
    new = mended[edit.words[0].word][1]
    return spans.without_boundaries(edit.values[-1]) != spans.without_boundaries(new)
