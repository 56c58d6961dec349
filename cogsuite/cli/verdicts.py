"""Turn the options of `cog judge` into edits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cogsuite.edits.edit import WHOLE, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.finder import Named
from cogsuite.errors import CogError
from cogsuite.wordlist.names import composed, matches
from cogsuite.wordlist.spans import LOAN, has_loan


@dataclass(frozen=True)
class Verdicts:
    """What is said of some words. An option that was not given is None, false or empty."""

    linked: Sequence[str]
    parted: Sequence[str]
    apart: bool
    to: str | None
    merge: str | None
    confirm: bool
    alignment: Sequence[str]
    proto_form: str | None
    set_note: str | None
    loan: bool | None
    donor: str | None
    donor_form: str | None
    certainty: float | None
    affix: bool | None
    form: str | None
    segments: str | None
    note: str | None
    remove: bool

    def __bool__(self) -> bool:
        denied = self.loan is False or self.affix is False
        return denied or any(
            own is not None and own is not False and own != () for own in vars(self).values()
        )

    @property
    def need_sets(self) -> bool:
        """Whether the verdicts speak of whole sets, which the machine may first have to propose."""
        texts = self.to, self.merge, self.proto_form, self.set_note
        return self.confirm or bool(self.alignment) or any(text is not None for text in texts)

    def of_words(self, editor: Editor, names: Sequence[str]) -> Iterator[Edit]:
        """The edits to words' own forms and segments, which the other verdicts then build on."""
        if self.form is None and self.segments is None:
            return
        if len(names) > 1:
            raise CogError("--form and --segments change one word at a time.")
        word = _split(editor, names[0])[0]
        if self.form is None:
            yield editor.segments(word, self.segments or "")
        else:
            yield editor.form(word, self.form, self.segments)

    def of_sets(self, editor: Editor, words: Sequence[Named]) -> Iterator[Edit]:
        """The edits to who is in which set."""
        if sum(map(bool, (self.linked, self.apart, self.to, self.merge))) > 1:
            raise CogError("give only one of --with, --to, --merge and --apart.")
        if self.apart:
            yield editor.split(words)
        if self.to:
            yield editor.move(words, _member(editor, self.to, words))
        if self.merge:
            other = _member(editor, self.merge, words)
            yield from (editor.merge(word, other) for word in _one_of_each_set(editor, words))
        for word in words:
            yield from (editor.link(word, named(editor, each)) for each in self.linked)
            yield from (editor.link(word, named(editor, each), False) for each in self.parted)

    def of_the_rest(self, editor: Editor, words: Sequence[Named]) -> Iterator[Edit]:
        """The edits that bear on the words, and on their sets, as those have now become."""
        if self.alignment:
            if len(self.alignment) != len(words):
                raise CogError("give one --alignment for each word, in the same order.")
            yield editor.align(
                _with_other_rows(editor, dict(zip(words, self.alignment, strict=True)))
            )
        for word in _one_of_each_set(editor, words):
            if self.proto_form is not None:
                yield editor.proto_form(word, self.proto_form)
            if self.set_note is not None:
                yield editor.set_note(word, self.set_note)
        for word in words:
            yield from self._of_word(editor, word)

    def _of_word(self, editor: Editor, word: Named) -> Iterator[Edit]:
        source = self.donor or self.donor_form or self.certainty is not None
        if self.loan is False and source:
            raise CogError("a word that is no loan has no donor. Leave out --no-loan.")
        borrowed = self.loan or source
        if borrowed and self.affix:
            raise CogError("a morpheme has only one role. Make it either a loan or an affix.")
        if borrowed:
            yield self._loan(editor, word)
        elif self.loan is False:
            yield editor.inherited(word)
        # A borrowed morpheme is no affix as it is, and to make it a root would unmark the loan.
        role = editor.role(word)
        stays_loan = role is not None and (borrowed or role == LOAN)
        if self.affix or (self.affix is False and not stays_loan):
            yield editor.affix(word, self.affix, overrule=self.loan is False)
        if self.note is not None:
            yield editor.note(word, self.note)
        if self.confirm:
            yield editor.confirm(word)
        if self.remove:
            yield editor.remove(word)

    def _loan(self, editor: Editor, word: Named) -> Edit:
        """Mark a loan, and keep any of its details that no option gives.

        The donor's form is dropped if the donor changes.
        """
        words, row = editor.words, editor.unit(word)[0]
        donor = words.donor[row] or ""
        same = self.donor is None or not donor or matches(self.donor, [donor])
        form = (words.donor_form[row] or "") if same else ""
        # A source may give a certainty of 0 to a word that it takes for no loan.
        marked = words.loan[row] or has_loan(words.morpheme_roles[row])
        certainty = float(words.loan_certainty[row]) if marked else 1
        return editor.loan(
            word,
            donor if self.donor is None else self.donor,
            form if self.donor_form is None else self.donor_form,
            certainty if self.certainty is None else self.certainty,
            overrule=self.affix is False,
        )


def named(editor: Editor, text: str) -> Named:
    """A word as `find_word` takes it, or with `@2` after that its second morpheme."""
    word, place = _split(editor, text)
    return word if place == WHOLE else (word, place)


def _split(editor: Editor, text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+)@([1-9]\d*)", text)
    if not found or text in editor.words.places or text in editor.words.form:
        return text, WHOLE
    return found[1], int(found[2]) - 1


def _member(editor: Editor, text: str, words: Sequence[Named]) -> Named:
    """A member of the set that has this id, or else the word of this name."""
    own = set(map(editor.unit, words))
    members = editor.members_of(composed(text), next(iter(own))[1] != WHOLE)
    return (
        next((each for each in members if each not in own), members[0])
        if members
        else named(editor, text)
    )


def _one_of_each_set(editor: Editor, words: Sequence[Named]) -> list[Named]:
    first: dict[object, Named] = {}
    for word in words:
        unit = editor.unit(word)
        first.setdefault((editor.label(unit) or unit, unit[1] == WHOLE), word)
    return list(first.values())


def _with_other_rows(editor: Editor, given: dict[Named, str]) -> dict[Named, str]:
    """Add the present rows of the set's other members to the rows that were typed."""
    units = {editor.unit(word): row for word, row in given.items()}
    return {**editor.rows_of(next(iter(units))), **units}  # type: ignore[dict-item]
