"""Tell the user of all that was taken out of the cells of forms, or read as no word."""

import re
from collections import Counter
from collections.abc import Sequence

from cogsuite.plugin import PROGRAM_MARKS, counted, is_spreadsheet_error, listed, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import Form

_BRACKET = re.compile(r"[(\[]")


def account_for_cells(
    written: Sequence[str],
    cells: Sequence[tuple[Form, ...]],
    lines: Sequence[int],
    account: Account,
    lead: str = "",
) -> None:
    """Compare each cell as `written` with the forms that were read from it.

    `lead` starts each line of the account, where the cells are not those of the forms.
    """
    marks: Counter[str] = Counter()
    for cell, forms, line in zip(written, cells, lines, strict=True):
        if len(forms) == 1 and cell == forms[0].text and cell.isalnum():
            continue
        if forms:
            for change in _changes(cell, forms):
                account.notice(lead + change, line)
        elif is_spreadsheet_error(text := tidy(cell)):
            account.skip("forms that a spreadsheet has turned into errors", line)
        elif text:
            marks[text] += 1
            if text[0] in "({":
                account.skip("cells that hold only a comment in brackets", line)
    if marks:
        shown = (f'"{text[:40]}" ({count:,})' for text, count in marks.most_common())
        way_out = " If one is a word: --not-missing FORM." * any(map(str.isalpha, "".join(marks)))
        account.note(f"{lead}Read as missing: {listed(shown, 20)}.{way_out}")
    kept = Counter(form.text for forms in cells for form in forms if form.text in PROGRAM_MARKS)
    for form, count in () if lead else kept.items():
        account.note(
            f"{form} is read as a form ({counted(count, 'time')}). "
            f"If it marks a missing word, add --missing {form}."
        )


def _changes(cell: str, forms: tuple[Form, ...]) -> list[str]:
    changes = {
        "Cells cut into synonyms, at the marks that --separators sets": len(forms) > 1,
        "Cells with a comment, which is kept apart from the form": any(f.comment for f in forms),
        "Cells that mark a loan": any(form.loan for form in forms),
    }
    if (
        not any(changes.values())
        and cell != forms[0].text
        and tidy(cell) not in ("", forms[0].text)
    ):
        changes["Forms read without the marks around them"] = True
    changes["Forms with sounds in brackets, read as part of the word"] = any(
        not form.segments and _BRACKET.search(form.text) for form in forms
    )
    return [change for change, made in changes.items() if made]
