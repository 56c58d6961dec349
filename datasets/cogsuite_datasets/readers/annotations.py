"""What further columns say of a word: the roles of its morphemes, and the source of a loan."""

import re
from collections.abc import Mapping, Sequence

from cogsuite.plugin import MORPHEME_ROLES, Word, parse_number, split_morphemes, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import is_missing, mapped
from cogsuite_datasets.readers.codes import is_yes
from cogsuite_datasets.readers.headings import Role

_ROLES = {role: role for role in MORPHEME_ROLES} | {"stem": "root", "borrowed": "loan"}
_ROLES |= dict.fromkeys(("prefix", "suffix", "infix", "clitic"), "affix")
# EDICTOR starts the gloss of a morpheme that is no root with _, and others hang it on a hyphen.
_AFFIX_GLOSS = re.compile(r"[_=-].+|.+[=-]")
# The steps of the World Loanword Database (Haspelmath and Tadmor 2009).
_CERTAINTY = {"clear": 1, "certain": 1, "sure": 1, "high": 1, "probabl": 0.75, "likely": 0.75}
_CERTAINTY |= {"perhaps": 0.5, "possibl": 0.5, "maybe": 0.5, "medium": 0.5, "uncertain": 0.5}
_CERTAINTY |= {"very little": 0.25, "low": 0.25, "unlikely": 0.25, "no evidence": 0}
_NO_DONOR = {"0", "na", "nan", "null", "none", "no", "false", "inherited", "native"}

ANNOTATIONS = (Role.ROLES, Role.GLOSSES, Role.DONOR, Role.DONOR_FORM, Role.CERTAINTY)


def annotated(
    words: Sequence[Word],
    columns: Mapping[Role, Sequence[str]],
    lines: Sequence[int],
    account: Account,
    exported: bool = False,
) -> list[Word]:
    """The words with what the `columns` say, which have a cell for each word.

    A word with a donor is a loan, unless its cell in the column of loans says otherwise. In an
    `exported` file only the loan mark decides, so that taking it away is enough.
    """
    found = list(words)
    tidied = [
        mapped(tidy, columns.get(role) or [""] * len(found)) for role in (*ANNOTATIONS, Role.LOAN)
    ]
    for row, (roles, glosses, donor, source, score, mark) in enumerate(zip(*tidied, strict=True)):
        word, line = found[row], lines[row]
        if roles or glosses:
            word = word._replace(morpheme_roles=_roles(word, roles, glosses, line, account))
        if donor or source or score:
            if not exported:
                donor = "" if is_missing(donor) or donor.lower() in _NO_DONOR else donor
                source = "" if is_missing(source) or source == "NA" else source
            certainty = _certainty(score, line, account)
            implied = certainty != 0 if donor or source else (certainty or 0) > 0.5
            if implied and not (word.loan or exported or (mark and not is_yes(mark))):
                account.notice("Words read as loans for their donor or their certainty", line)
                word = word._replace(loan=True)
            word = word._replace(donor=donor or None, donor_form=source or None)
            if certainty is not None and (word.loan or donor or source):
                word = word._replace(loan_certainty=certainty)
        found[row] = word
    return found


def _roles(word: Word, roles: str, glosses: str, line: int, account: Account) -> str | None:
    if roles and roles != "NA" and not is_missing(roles):
        found = [_ROLES.get(part, "") for part in re.findall(r"[^\s+,;]+", roles.lower())]
        if not all(found):
            cause = f'"{roles}" are no morpheme roles. Give root, affix or loan for each morpheme.'
            raise account.error(cause, line)
    else:
        parts = [part for part in glosses.split() if part != "+"]
        found = ["affix" if _AFFIX_GLOSS.fullmatch(part) else "root" for part in parts]
        if "affix" not in found:
            return None
        account.notice("Words with an affix, as a gloss such as _PL or -PL shows", line)
    if word.segments and len(found) != len(split_morphemes(word.segments)):
        account.skip("morpheme roles or glosses that do not match the morphemes in number", line)
        return None
    return " ".join(found)


def _certainty(cell: str, line: int, account: Account) -> float | None:
    if is_missing(cell) or cell == "NA":
        return None
    if (certainty := parse_certainty(cell)) is None:
        account.skip("certainties of loans that are not from 0 to 1", line)
    return certainty


def parse_certainty(cell: str) -> float | None:
    """Read how sure a loan is from a share, a percentage or a word such as "probable"."""
    if (number := parse_number(cell.removesuffix("%").strip())) is not None:
        share = number / 100 if cell.endswith("%") else number
        return share if 0 <= share <= 1 else None
    text = re.sub(r"^\d\. ", "", cell.lower())
    return next((step for word, step in _CERTAINTY.items() if text.startswith(word)), None)
