"""The forms in a cell, apart from its comments and its marks for a missing word."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from cogsuite.plugin import GAP, aligned_cells, is_placeholder, is_spreadsheet_error, tidy

Value = TypeVar("Value", bound=Hashable)
Result = TypeVar("Result")

SEPARATORS = ",;/"
_ALSO = {",": "，、،", ";": "；؛", "/": "／"}

_MISSING = re.compile(
    r"[-‐‑‒–—―−?._*/…∅#+ ]*|[xX]{3,}|(?i:#?n/a|n\.[ad]\.|no (data|entry|word|form))"
)

_INNER = r"\([^()]*\)"
_BRACKETED = re.compile(
    rf"\((?:[^()]|{_INNER})*\)|\[[^\[\]]*\]|\{{[^{{}}]*\}}|（[^（）]*）|【[^【】]*】"
)
_REMARK = re.compile(
    r"""(?x) [(\[{].*                                           # a bracket that is never closed
    | (?<=\s) (?: ‘[^‘’]*’ | [“„][^“”]*[“”] | «[^«»]*» | "[^"]*" | [?\#] ) (?![^\s,;])
    | (?<=[^\s,;/]\s) (?: /[^\s/][^/,;]*/ | '[^']{2,}' ) (?![^\s,;])   # perro /ˈpero/ 'dog'
    | (?<=[^\s,;/]\s) [<⟨←] [^,;\n]*                            # a spelling or a source
    | (?<=.[\s,;]) pl\.\s [^,;\n]*                               # mtu, pl. watu"""
)
_TRANSCRIPTION = re.compile(r"(^|[,;/~\n])\s*(?:\[([^\[\]]*)\]|/([^\s/][^/,;]*)/(?![^\s,;]))")
_MARKUP = re.compile(r"(?i)</?(?:[biu]|em|strong|span|font|su[bp])(?: [^<>]*)?>")
_LOAN = re.compile(r"(?i)[(\[](loan(word)?|borrow(ed|ing))([)\]]| from )")
# Brackets that touch a word and hold only sounds, as in ka(ŋ)a. Those of pelo(head, body) do not.
_SOUNDS = r"(?!loan|borrow|[A-Z][a-z])[^\s()\[\].,;/?=<>0-68]{1,%d}"
_EDGE = r"[^\s()\[\],;/~%]"
_IN_BRACKETS = rf"(?:\({_SOUNDS % 12}\)|\[{_SOUNDS % 3}\])+"
_OPTIONAL = re.compile(rf"(?<={_EDGE}){_IN_BRACKETS}|{_IN_BRACKETS}(?={_EDGE})")
# Private characters stand for those brackets while the comments are taken out.
_STAND_INS = "\ufdd0\ufdd1\ufdd2\ufdd3"
_HIDE, _SHOW = str.maketrans("()[]", _STAND_INS), str.maketrans(_STAND_INS, "()[]")
_OR = re.compile(" (?:or|OR|oder|или) ")
_CHOICE = re.compile(rf" *\S{{2,}}(?: *{_OR.pattern} *\S{{2,}})+ *")
# After "or", the star of a reconstruction starts a new form, however long the one before it is.
_STARRED = rf"{_OR.pattern}(?=\*)"
_HELD = re.compile("\0(\\d+)\0")


class Form(NamedTuple):
    """One form of a cell, with the comment, segments and loan mark that go with it."""

    text: str
    comment: str | None = None
    segments: str | None = None
    loan: bool = False


def items_in(option: str | None) -> tuple[str, ...]:
    """The items of an option that has commas between them."""
    return tuple(filter(None, map(tidy, (option or "").split(","))))


def tidied(column: Sequence[str]) -> Sequence[str]:
    """`tidy` for every cell. Most columns need nothing, and that is quick to see."""
    whole = "|".join(["", *column, ""])
    spaced = any(pair in whole for pair in ("  ", "| ", " |"))
    if whole.isprintable() and not spaced and unicodedata.is_normalized("NFC", whole):
        return column
    return list(map(tidy, column))


def mapped(function: Callable[[Value], Result], column: Sequence[Value]) -> list[Result]:
    """Apply a function to each cell of a column, calling it once for each distinct value."""
    results = {value: function(value) for value in dict.fromkeys(column)}
    if len(results) == 1:
        return list(results.values()) * len(column)
    return list(map(results.__getitem__, column))


def either(first: Sequence[str], second: Sequence[str]) -> Sequence[str]:
    """Fill each empty cell of the first column from the second."""
    if all(first) or not any(second):
        return first
    return [a or b for a, b in zip(first, second, strict=True)]


def carried_on(names: Iterable[str]) -> list[str]:
    """Fill each empty name with the one before it."""
    last = ""
    return [last := name or last for name in names]


def is_missing(text: str) -> bool:
    """Whether the text is empty, or a sign for a missing word such as - or n/a."""
    return bool(_MISSING.fullmatch(text))


def unaligned(alignment: str) -> str:
    """Return the segments of an aligned row, without gaps and EDICTOR's brackets round columns."""
    return " ".join(cell for cell in aligned_cells(alignment) if cell != GAP)


def without_brackets(cell: str) -> tuple[str, str | None]:
    """Split a cell into the text outside its brackets and the comment inside them."""
    comment = " ".join(_BRACKETED.findall(cell))
    return " ".join(_BRACKETED.sub("", cell).split()), comment or None


@dataclass(frozen=True)
class Cutter:
    """Cuts a cell into its forms.

    Synonyms are parted at the `separators`. `marks` are the user's own marks for a missing word,
    and `words` are real words that look like such marks.
    """

    separators: str = SEPARATORS
    marks: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()

    def lacks_word(self, text: str) -> bool:
        if text in self.words:
            return False
        marked = text in self.marks or is_missing(text) or is_spreadsheet_error(text)
        return marked or (len(text) > 2 and is_placeholder(text))

    def forms(self, cell: str, whole: bool = False) -> tuple[Form, ...]:
        """Return the synonyms in a cell, each with its comment. With `whole`, it is one form."""
        text = tidy(cell)
        if self.lacks_word(text):
            return ()
        if text in self.words:
            return (Form(text),)
        if cell.isalnum() or not self._special.search(cell):
            return (Form(text),)
        cell = _MARKUP.sub("", cell) if "</" in cell else cell
        bare, comments = _hold_comments("\n".join(map(tidy, cell.splitlines())))
        forms: list[Form] = []
        for part in [bare] if whole or not self.separators else self._synonyms(bare):
            own = " ".join(comments[int(number)] for number in _HELD.findall(part))
            marked = " ".join(_HELD.sub("", part).split()).translate(_SHOW)
            if not self.lacks_word(form := marked.lstrip("% ")):  # ASJP marks a loan with %.
                loan = form != marked or bool(_LOAN.search(own))
                forms.append(Form(form, own or None, loan=loan))
            elif forms and (remark := f"{form if is_placeholder(form) else ''} {own}".strip()):
                comment = f"{forms[-1].comment or ''} {remark}".strip()
                forms[-1] = forms[-1]._replace(comment=comment)
        return tuple(forms)

    def _synonyms(self, cell: str) -> list[str]:
        """The word "or" parts single words. Within a longer phrase it may be a word itself."""
        parts = self._separator.split(cell)
        return [
            form
            for part in parts
            for form in (_OR.split(part) if _CHOICE.fullmatch(_HELD.sub("", part)) else [part])
        ]

    @cached_property
    def _marks(self) -> str:
        return re.escape("".join(mark + _ALSO.get(mark, "") for mark in self.separators))

    @cached_property
    def _separator(self) -> re.Pattern[str]:
        # Without spaces round them, ~ is ASJP's modifier and | is a click.
        return re.compile(rf"[{self._marks}\n]| [~|] |(?<!\S)[1-9][.)] |{_STARRED}")

    @cached_property
    def _special(self) -> re.Pattern[str]:
        """Most cells have none of these, and are one form as they stand."""
        return re.compile(
            rf"""[{self._marks}\0\r\n\v\u2028(\[{{（【/%]|\s[~|?#"'‘“„«<⟨←]|^1[.)]|\spl\.|{_OR.pattern}"""
        )


def _hold_comments(cell: str) -> tuple[str, list[str]]:
    """Put a number in each comment's place, so that the separators inside it are not seen."""
    comments: list[str] = []

    def hold(match: re.Match[str]) -> str:
        whole = _HELD.sub(lambda held: comments[int(held[1])], match[0])
        comments.append(" ".join(whole.split()).translate(_SHOW))
        return f"\0{len(comments) - 1}\0"

    def unwrap(match: re.Match[str]) -> str:
        """Square brackets or slashes with no other form beside them hold the form itself."""
        rest = _BRACKETED.sub("", cell[match.end() : match.end() + 500]).lstrip(" ")
        alone = not rest or rest[0] in ",;/~\n"
        return f"{match[1]} {match[2] or match[3] or ''}" if alone else match[0]

    cell = _OPTIONAL.sub(lambda sounds: sounds[0].translate(_HIDE), cell.replace("\0", ""))
    return _REMARK.sub(hold, _BRACKETED.sub(hold, _TRANSCRIPTION.sub(unwrap, cell))), comments
