"""The edits that a file makes to words: their names, forms, segments, loans, notes and affixes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from cogsuite.edits.edit import ADDED, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.exports.file import EditedFile
from cogsuite.edits.exports.marks import Cell, Decision, plain
from cogsuite.wordlist import spans
from cogsuite.wordlist.names import free_names


def names_and_forms(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    words = editor.words
    for kind in ("language", "meaning"):
        yield from _renamings(file, editor, kind)
    for line, row in file.rows(editor.analysis).items():
        word = file.words[line]
        recut = word.segments != words.segments[row] and file.speaks(line, Cell.SEGMENTS)
        if word.form != words.form[row] and file.speaks(line, Cell.FORM):
            foreign = file.is_foreign(line, Decision.WORD)
            given = f"{word.segments} " if recut or foreign else None
            yield from file.attempt(line, "form", editor.form, row, word.form, given)
        elif recut and (file.marks[line] or spans.has_boundaries(word.segments or "")):
            yield from file.attempt(line, "segments", editor.segments, row, f"{word.segments} ")
        else:
            continue
        file.reshaped.add(line)
    yield from _additions(file, editor)


def details(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    words, lists_loans = editor.words, bool(file.wordlist.loan.any())
    for line, row in file.rows(editor.analysis).items():
        word = file.words[line]
        yield from _loan(file, editor, line, row, lists_loans)
        if file.speaks(line, Cell.NOTE) and plain(word.comment) != plain(words.comment[row]):
            yield from file.attempt(line, "note", editor.note, row, word.comment or "")
        roles = file.cells[Cell.ROLES][line][0]
        if file.speaks(line, Cell.ROLES) and roles != words.morpheme_roles[row]:
            yield from _roles(file, editor, line, row)


def _loan(file: EditedFile, editor: Editor, line: int, row: int, listed: bool) -> Iterator[Edit]:
    """Make the edit that a line asks for its loan mark, donor and certainty.

    A new donor marks a loan. A table without marks unmarks a loan only if it has `listed` others.
    """
    word, mark, words = file.words[line], file.marks[line], editor.words
    flipped = word.loan != mark.loan if mark else listed
    source = word.donor or "", word.donor_form or "", word.loan_certainty
    known = words.donor[row] or "", words.donor_form[row] or "", words.loan_certainty[row]
    sourced = file.speaks(line, Cell.DONOR) and source != known
    loan = word.loan if flipped or file.is_foreign(line, Decision.WORD) else words.loan[row]
    in_part = spans.has_loan(word.morpheme_roles)
    loan |= sourced and bool(word.donor) and not flipped and not in_part
    if isinstance(file.typed["CERTAINTY"][line] if "CERTAINTY" in file.typed else None, str):
        file.object_to(line, "loan certainty", "give a number from 0 to 1")
        source = *source[:2], known[2]
        sourced = sourced and source != known
    if loan and (sourced or not words.loan[row]):
        yield from file.attempt(line, "loan", editor.loan, row, *source)
    elif words.loan[row] and not loan:
        yield from file.attempt(line, "loan", editor.inherited, row)
    if sourced and in_part and not loan:
        # A morpheme that the file newly marks gets its donor with its role.
        old, new = ((own or "").split() for own in (words.morpheme_roles[row], word.morpheme_roles))
        for place, roles in enumerate(zip(old, new, strict=False)):
            if set(roles) == {spans.LOAN}:
                yield from file.attempt(line, "loan", editor.loan, (row, place), *source)


def _renamings(file: EditedFile, editor: Editor, kind: str) -> Iterator[Edit]:
    """Rename a name that the file no longer has, if most of its words now have one other name.

    Otherwise it is the words that change their language or meaning.
    """
    names = getattr(editor.words, f"{kind}_names")
    changes, sizes = defaultdict(list), Counter(names.tolist())
    for line, row in file.rows(editor.analysis).items():
        if (new := getattr(file.keys[line], kind)) == names[row]:
            continue
        if file.speaks(line, Cell.NAMES):
            changes[names[row], new].append((line, row))
        else:
            file.object_to(line, kind, "it has been renamed since the export")
    for (old, new), words in changes.items():
        if 2 * len(words) > sizes[old] and old not in getattr(file.wordlist, f"{kind}s"):
            yield from file.attempt(words[0][0], kind, editor.rename, kind, old, new)
            continue
        for line, row in words:
            yield from file.attempt(line, kind, editor.reassign, row, kind, new)


def _additions(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    taken = editor.taken_ids()
    for line, key in enumerate(file.keys):
        if line in file.ids:
            continue
        if not file.marked:
            file.object_to(line, "row", "the dataset has no such word")
        elif not file.speaks(line, Cell.NAMES) and not file.speaks(line, Cell.FORM):
            file.object_to(line, "row", "the word has left the dataset since the export")
        else:
            word_id = next(free_names(ADDED, taken)) if key.id in taken else key.id
            # A row that was copied and given another form still has the segments of the first.
            copied = file.changed(line, Cell.FORM) and not file.changed(line, Cell.SEGMENTS)
            segments = None if copied else f"{file.words[line].segments} "
            for edit in file.attempt(line, "row", editor.add, *key[1:], segments, word_id):
                file.ids[line], file.marks[line] = word_id, None
                taken.add(word_id)
                yield edit


def _roles(file: EditedFile, editor: Editor, line: int, row: int) -> Iterator[Edit]:
    if file.cells[Cell.ROLES][line][0] and not file.words[line].morpheme_roles:
        cause = f'there must be one for each of "{editor.words.segments[row]}"'
        file.object_to(line, "morpheme roles", cause)
        return
    word = file.words[line]
    old, new = editor.words.morpheme_roles[row] or "", word.morpheme_roles or ""
    loan, mark = partial(editor.loan, overrule=True), partial(editor.affix, overrule=True)
    source = word.donor or "", word.donor_form or "", word.loan_certainty or 1
    for place in range(max(len(old.split()), len(new.split()))):
        was, role = spans.role_at(old, place), spans.role_at(new, place)
        if role == was:
            continue
        if role == spans.LOAN:
            yield from file.attempt(line, "morpheme roles", loan, (row, place), *source)
            continue
        if was == spans.LOAN and not spans.has_loan(new):  # The donor goes with the last loan.
            yield from file.attempt(line, "morpheme roles", editor.inherited, (row, place))
            if role == spans.ROOT:
                continue
        yield from file.attempt(line, "morpheme roles", mark, (row, place), role == spans.AFFIX)
