"""Expert coding as people type it: class labels, loans, doubt and partial cognates."""

import re
import unicodedata
from typing import NamedTuple

from cogsuite.plugin import NO_SET, label_prefixes, tidy
from cogsuite_datasets.readers.cells import is_missing

_NUMBER = re.compile(r"([-−–]?)0*(\d+?)(?:\.0+)?")
_PLAIN_NUMBER = re.compile(r"([-−]?)([1-9]\d*)(?:\.0)?( ?\?)?")
_SHORT = r"\(?\??[-−–]?(?:\d+[a-z]?|[A-Z]{1,2}\d*|[a-z]\d*)? ?\??\)?"
_LIST = re.compile(rf"(?>{_SHORT})(?> ?[,;/] ?{_SHORT})+")
_CODES = re.compile(r"(?:[-−?(), ;/.]*(?:\d+[a-c]?|[IVX]{2,4}|[A-Z]\d*|[a-z])\b)++[?), ;/]*", re.A)
_SEQUENCE = re.compile(r"-?\d+(?:(?: | ?\+ ?)-?\d+)+")
_NEGATIVE_LETTER = re.compile(r"-[A-Za-z]{1,2}")
_LOAN = re.compile(
    r"""(?ix) (?: ^ | (?<=\s) | (?=\() ) \(? (?: loan(?:word)? | borrow(?:ed|ing) )
    (?: [?)]* | \s (?: from\b | [(<] ) [^:]* ) $"""
)
_UNCODED = {NO_SET, "NA", "NaN", "nan", "NULL", "null", "None", "none", "unknown", "unclear"}
_NO = re.compile(
    r"(?i)(f|n|na|nan|null|none|false|falsch|faux|falso|onwaar|nein|nee|não|нет|ложь)$"
    r"|(inherited|native|certain)$"
    r"|(\d\. )?(no|not|non|very little|perhaps|unknown|unclear)\b"
)


class Code(NamedTuple):
    """What a cell of coding says of a word.

    `label` names its cognate set. `morphemes` has a label for each morpheme, if those are coded.
    """

    label: str | None = None
    loan: bool = False
    doubt: bool = False
    morphemes: tuple[str, ...] = ()


def codes_in(cell: str, forms: int = 1) -> tuple[Code, ...]:
    """Read the codes in a cell that stands beside so many `forms`. A label may hold a comma."""
    text = tidy(cell.strip().replace("\n", ",") if forms > 1 else cell)
    if is_missing(text):
        return (Code(),)
    if forms > 1 and len(text.split()) == forms and _LIST.fullmatch(text.replace(" ", ",")):
        text = text if re.search("[,;/]", text) else text.replace(" ", ",")
    parts = re.split("[,;/]", text)
    if _LIST.fullmatch(text) or len(parts) == forms:
        return tuple(_code(part.strip()) for part in parts)
    return (_code(text),)


def exported_code(cell: str) -> Code:
    """Read a label of one of our exports. As in LingPy, 0 is no set and a minus marks a loan."""
    text = tidy(cell)
    if number := _PLAIN_NUMBER.fullmatch(text):
        return Code(number[2], bool(number[1]), bool(number[3]))
    return Code(None if text in ("", NO_SET) else text)


def partial_code(cell: str, exported: bool = False) -> Code:
    """Read a cell with a label for each morpheme. Words with the same labels share a set."""
    parts = [
        (exported_code if exported else _code)(part) for part in tidy(cell).split() if part != "+"
    ]
    labels = tuple(part.label or NO_SET for part in parts)
    if not any(part.label for part in parts):
        return Code()
    loan, doubt = any(part.loan for part in parts), any(part.doubt for part in parts)
    return Code("+".join(labels), loan, doubt, labels)


def _code(text: str) -> Code:
    if _SEQUENCE.fullmatch(text):
        return partial_code(text.replace("+", " "))
    label = _LOAN.sub("", text).strip()
    loan = label != text
    bare = re.sub(r"^\(([^()]*)\)$", r"\1", label.removesuffix("(?)")).strip("? ")
    doubt, label = bare != label, bare
    if number := _NUMBER.fullmatch(label):
        loan, label = loan or bool(number[1]), unicodedata.normalize("NFKC", number[2])
    elif _NEGATIVE_LETTER.fullmatch(label):
        loan, label = True, label[1:]
    if label in _UNCODED or is_missing(label):
        return Code(loan=loan)
    return Code(label, loan, doubt)


def looks_like_code(cell: str) -> bool:
    """Whether a cell is like 1, 2a, IV, B or B2, which a form hardly ever is."""
    return bool(_CODES.fullmatch(cell.strip()))


def is_yes(cell: str) -> bool:
    """Whether a cell of loans or doubts says yes, by a mark, a score or the name of a donor."""
    text = tidy(cell)
    if re.fullmatch(r"-?\d*[.,]?\d+", text):
        return abs(float(text.replace(",", "."))) > 0.5
    return text in ("+", "*") or not (is_missing(text) or _NO.match(text))


def within(meaning: str, code: Code) -> Code:
    """Put the meaning in front of a code's labels, so that no other meaning has them."""
    if not code.label:
        return code
    of_word, of_part = label_prefixes(meaning)
    morphemes = tuple(label if label == NO_SET else of_part + label for label in code.morphemes)
    return code._replace(label=of_word + code.label, morphemes=morphemes)
