"""Give each word its code from the columns that hold the expert coding."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cogsuite.plugin import listed
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import Form, mapped
from cogsuite_datasets.readers.codes import (
    Code,
    codes_in,
    exported_code,
    is_yes,
    partial_code,
    within,
)
from cogsuite_datasets.readers.headings import Role
from cogsuite_datasets.readers.scopes import restart_in_each_meaning

_MARKS = {"x": "", "l": "loan"}
# Columns headed Cognate or Class may hold verdicts or parts of speech.
_OTHER_WORDS = """yes no y n true false maybe ? noun verb adjective adverb pronoun numeral particle
    preposition conjunction other v adj adv pron num n. v. adj. adv."""
_NO_CLASSES = frozenset(_OTHER_WORDS.split())


class Conventions(NamedTuple):
    """How to read the codes. `local` is None where the labels themselves must show it.

    For `starling`, a negative number names no set. `literal` labels are identifiers.
    """

    local: bool | None = None
    starling: bool = False
    literal: bool = False


class Coded(NamedTuple):
    """The coding of all the words, with a value for each word in every field."""

    labels: list[str | None]
    morpheme_sets: list[str | None]
    loan: list[bool]
    doubt: list[bool]


def code_words(
    columns: Mapping[Role, Sequence[str]],
    lines: Sequence[int],
    cells: Sequence[Sequence[Form]],
    conventions: Conventions,
    account: Account,
) -> Coded:
    """Read the coding of each word from the `columns`. `cells` has the forms of each row."""
    sizes = list(map(len, cells))
    rows = np.repeat(np.arange(len(sizes)), sizes).tolist()

    def each(role: Role) -> list[str]:
        return list(map(columns[role].__getitem__, rows)) if role in columns else [""] * len(rows)

    words = each(Role.LANGUAGE), each(Role.MEANING), [form for forms in cells for form in forms]
    exported = Role.EXPORTED in columns
    if conventions.literal or Role.COGNATE not in columns:
        whole = mapped(lambda label: Code(label or None), each(Role.COGNATE))
    elif exported:
        whole = mapped(exported_code, each(Role.COGNATE))
    else:
        whole = list(_matched(_classes(columns[Role.COGNATE], account), sizes, lines, account))
    parts, roots = (
        mapped(lambda cell: partial_code(cell, exported), each(role))
        for role in (Role.PARTIAL, Role.ROOTS)
    )
    if not exported:
        whole = _scoped(_with_loans_read(whole, conventions, account), words, conventions, account)
    if any(code.label for code in set(roots)):
        parts = _across_meanings(roots, parts, words[1], account)
    elif not exported:
        parts = _scoped(parts, words, conventions, account, "morpheme classes")
    if not any(code.label for code in set(whole)):
        whole = [b if b.label else a for a, b in zip(whole, parts, strict=True)]
    loans, doubts = mapped(is_yes, each(Role.LOAN)), mapped(_is_doubt, each(Role.DOUBT))
    return Coded(
        [code.label for code in whole],
        [
            " ".join(labels) if (labels := b.morphemes or a.morphemes) else None
            for a, b in zip(whole, parts, strict=True)
        ],
        [code.loan or marked for code, marked in zip(whole, loans, strict=True)],
        [code.doubt or marked for code, marked in zip(whole, doubts, strict=True)],
    )


def _classes(cells: Sequence[str], account: Account) -> Sequence[str]:
    """Blank or translate the cells that, as the whole column shows, are not labels of classes."""
    values = {cell.strip().casefold() for cell in set(cells)} - {""}
    if values and values <= _NO_CLASSES and len(values - {"?"}) > 1:
        account.note(f"The column of classes is not read, as it holds {listed(sorted(values))}.")
        return [""] * len(cells)
    letters = {value for value in values if any(map(str.isalpha, value))}
    if letters and letters <= _MARKS.keys() and letters != values:
        account.note("Among numbered classes, x marks an uncoded word and L a loan.")
        return [_MARKS.get(cell.strip().casefold(), cell) for cell in cells]
    return cells


def _matched(
    cells: Sequence[str], sizes: list[int], lines: Sequence[int], account: Account
) -> Iterator[Code]:
    """Pair the codes of a cell with its forms, in order."""
    parse = functools.cache(codes_in)
    for cell, size, line in zip(cells, sizes, lines, strict=True):
        codes = parse(cell, size)
        if len(codes) == size or not size:
            yield from codes[:size]
        elif size == 1:
            account.notice("Words with several classes, put in the first", line)
            yield next((code for code in codes if code.label), codes[0])
        elif len(codes) == 1:
            if codes[0].label:
                account.notice("Cells of synonyms with one class, given to them all", line)
            yield from codes * size
        else:
            account.skip("classes that do not match their cell's forms in number", line)
            yield from [Code()] * size


def _with_loans_read(codes: list[Code], conventions: Conventions, account: Account) -> list[Code]:
    """Read negative labels as LingPy or as Starling does, and say which."""
    if not any(code.loan and code.label for code in set(codes)):
        return codes
    if conventions.starling:
        account.note("A negative class is a loan in no set, as in Starling. If not: --no-starling.")
        return [Code(loan=True) if code.loan else code for code in codes]
    account.note("A class such as -4 is a loan within set 4, as in LingPy. If not: --starling.")
    return codes


def _scoped(
    codes: list[Code],
    words: tuple[list[str], list[str], list[Form]],
    conventions: Conventions,
    account: Account,
    what: str = "cognate classes",
) -> list[Code]:
    """Make the labels unique within the dataset. `words` has languages, meanings and forms."""
    if conventions.literal or not any(code.label for code in set(codes)):
        return codes
    local, meanings = conventions.local, words[1]
    if not (restart_in_each_meaning(*words, codes) if local is None else local):
        account.note(f"The {what} are taken to be global. If not: --classes local.")
        return codes
    account.note(f"The {what} are taken to restart in each meaning. If not: --classes global.")
    return mapped(lambda pair: within(*pair), list(zip(meanings, codes, strict=True)))


def _across_meanings(
    roots: list[Code], parts: list[Code], meanings: list[str], account: Account
) -> list[Code]:
    """The sets that reach across meanings. A word in none keeps those within its meaning."""
    account.note("The morpheme sets are those that reach across meanings.")
    return [
        root if root.label else within(meaning, part)
        for root, part, meaning in zip(roots, parts, meanings, strict=True)
    ]


def _is_doubt(cell: str) -> bool:
    return cell.strip() == "?" or is_yes(cell)
