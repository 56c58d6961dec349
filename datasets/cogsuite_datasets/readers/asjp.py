"""The text format of the Automated Similarity Judgment Program (Brown et al. 2008)."""

import re
from itertools import pairwise

from cogsuite.plugin import Notation, Reading, Source, Word, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import Cutter
from cogsuite_datasets.readers.delimited import lines_of

_LIST = re.compile(r"(?! *\d+\.?\s)([^{\t]+)\{(?:[^|{}]*\|.*|[^{}]*\})")
_ITEM = re.compile(r" *(\d+)\.?\s+(\S[^\t]*?)(?: *\t| {2,}| (?=\S[^\t]*//))\s*(.*)")
_TABBED = re.compile(r" *(\d+)\.? +(\S[^\t]*?) *\t\s*(.*)")
_EMPTY = re.compile(r" *(\d+)\.? +(\S+)\s*()")
# A list's place and number of speakers, and its codes: unlike a gloss, those follow numbers.
_PROPERTIES = re.compile(r"\s*[-\d.,]+(?:(?:\s+[-\d.,]+)+(?:\s+\w{2,3}){0,2}|(?: {9,}\w+){0,2})\s*")
_COMMENT = re.compile(r"\s*//|(?<![, ])  ")
# A spreadsheet puts quotation marks round a cell that holds a comma.
_QUOTED = re.compile(r'"(?<![^\t\r\n]")((?:[^"\t\r\n]|"")*)"(?![^\t\r\n])')
_CUTTER = Cutter(",;")


def asjp(source: Source) -> Reading | None:
    """ASJP's text lists, with or without the header that its programs need."""
    if not source.is_text or "{" not in source.text[:200_000]:
        return None
    if not _has_a_list(
        [line[:400] for line in _lines(source.text[:200_000])[:1000] if line.strip()]
    ):
        return None
    account, words = Account(source), list[Word]()
    meanings: dict[int, str] = {}
    starts: dict[str, int] = {}
    language = ""
    for number, line in enumerate(_lines(source.text), 1):
        if match := _LIST.fullmatch(line.rstrip()):
            language = tidy(match[1])
            if (first := starts.setdefault(language, number)) != number:
                raise source.error(
                    f"{language} is also the list of line {first}. Rename one.", number
                )
        elif not (language and line.strip()) or _PROPERTIES.fullmatch(line):
            continue
        elif match := _TABBED.fullmatch(line) or _ITEM.fullmatch(line) or _EMPTY.fullmatch(line):
            # The number is what counts: lists spell a gloss in more than one way.
            meaning = meanings.get(int(match[1])) or _new_meaning(meanings, int(match[1]), match[2])
            found = _words(language, meaning, match[3])
            words += found
            account.missing += not found
        else:
            cause = "expected a list's name, or a number, a meaning, a tab and the forms."
            raise source.error(cause, number)
    account.note("Read as ASJP lists.")
    return account.reading(words, Notation.ASJP)


def _lines(text: str) -> list[str]:
    return lines_of(_QUOTED.sub(lambda cell: cell[1].replace('""', '"'), text))


def _has_a_list(lines: list[str]) -> bool:
    """A name with its classification, perhaps a line of properties, and then a word."""
    starts = (
        place
        for place, (line, following) in enumerate(pairwise(lines))
        if _LIST.fullmatch(line) and ("|" in line or _PROPERTIES.fullmatch(following))
    )
    return any(_ITEM.fullmatch(line) for place in starts for line in lines[place + 1 : place + 3])


def _new_meaning(meanings: dict[int, str], number: int, gloss: str) -> str:
    gloss = tidy(gloss)
    meanings[number] = f"{gloss} ({number})" if gloss in meanings.values() else gloss
    return meanings[number]


def _words(language: str, meaning: str, text: str) -> list[Word]:
    cell, comment, *_ = *_COMMENT.split(text, maxsplit=1), ""
    remark = tidy(comment).removeprefix("//").strip() or None
    return [
        Word(language, meaning, form, cell=cell, comment=remark or own, loan=loan)
        for form, own, _, loan in _CUTTER.forms(cell.rstrip("/ "))
    ]
