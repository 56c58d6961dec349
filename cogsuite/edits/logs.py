"""The log as plain text, to keep or to send to a colleague."""

import csv
import io
import json
import re
from collections.abc import Sequence
from datetime import datetime

from cogsuite.edits.edit import WHOLE, Action, Edit, Member
from cogsuite.errors import CogError
from cogsuite.io.side_tables import Row, find_header, parse_rows
from cogsuite.wordlist.identity import NO_WORD, WordKey
from cogsuite.wordlist.names import composed, folded

COLUMNS = (
    *("number", "meaning", "word_id", "language", "form", "verdict"),
    *("other_word_id", "other_language", "other_form"),
    *("morpheme", "value", "time", "author", "note", "step", "details"),
)
# A confirmation lists every word of a meaning, which is more than `csv` takes by default.
_LONGEST_CELL = 1 << 28
_JSON = re.compile(r"\s*\[\s*\{")
# How many words, others and values an edit has at least.
_LEAST = dict.fromkeys(Action, (1, 0, 1)) | {
    **dict.fromkeys((Action.WITH, Action.MOVE, Action.APART_FROM, Action.MERGE), (1, 1, 0)),
    **dict.fromkeys((Action.APART, Action.REOPEN, Action.REMOVE), (1, 0, 0)),
    **dict.fromkeys((Action.LOAN, Action.INHERITED, Action.AFFIX, Action.ROOT), (1, 0, 0)),
    **dict.fromkeys((Action.RENAME_LANGUAGE, Action.RENAME_MEANING, Action.PROTO_SOUND), (0, 0, 2)),
    Action.FORM: (1, 0, 2),
    Action.DESCRIBE: (0, 0, 3),
}


def log_row(edit: Edit) -> tuple[object, ...]:
    """Return an edit's cells for `COLUMNS`. Only `details` has more than its first word."""
    word, morpheme, _ = edit.words[0] if edit.words else Member(NO_WORD)
    other = edit.others[0].word if edit.others and edit.action != Action.CONFIRM else NO_WORD
    return (
        *(edit.number, word.meaning, word.id, word.language, word.form, edit.action.value),
        *(other.id, other.language, other.form, None if morpheme == WHOLE else morpheme + 1),
        *(edit.value, edit.time, edit.author, edit.note, edit.step, details_of(edit)),
    )


def details_of(edit: Edit) -> str:
    """An edit's words, others and values, in JSON."""
    words, others = (
        [m.word if m.morpheme == WHOLE else [*m.word, *m[1:]] for m in members]
        for members in (edit.words, edit.others)
    )
    return json.dumps([words, others, edit.values], ensure_ascii=False, separators=(",", ":"))


def from_details(text: str) -> tuple[tuple[Member, ...], tuple[Member, ...], tuple[str, ...]]:
    words, others, values = json.loads(text)
    members = (tuple(Member(WordKey(*m[:4]), *m[4:]) for m in side) for side in (words, others))
    return next(members), next(members), tuple(values)


def format_log(edits: Sequence[Edit]) -> str:
    """Write edits as CSV text, which any store of the same words can replay.

    >>> format_log([Edit.of(words, "English:who", "apart")])
    """
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *map(log_row, edits)])
    return text.getvalue()


def is_log(text: str) -> bool:
    """Whether a text is a log, and not a table of words."""
    if _JSON.match(text):
        return '"verdict"' in text
    columns = set(find_header(text, ["verdict"]).columns)
    return "verdict" in columns and not columns.isdisjoint({"details", "otherwordid"})


def parse_log(text: str, name: str = "the log") -> list[Edit]:
    """Read a log in CSV, with commas, semicolons or tabs, or in JSON.

    >>> parse_log(format_log([Edit.of(words, "English:who", "apart")]))
    """
    limit = csv.field_size_limit(_LONGEST_CELL)
    try:
        rows = _json_rows(text, name) if _JSON.match(text) else parse_rows(text, name, ["verdict"])
    finally:
        csv.field_size_limit(limit)
    return list(map(_edit, rows))


def _json_rows(text: str, name: str) -> list[Row]:
    try:
        return [
            Row(f"{name}, entry {place}", {folded(key): str(entry[key] or "") for key in entry})
            for place, entry in enumerate(json.loads(text), 1)
        ]
    except (ValueError, TypeError, RecursionError):
        raise CogError(f"{name} is not the JSON that was written. Nothing was recorded.") from None


def _edit(row: Row) -> Edit:
    try:
        time = row["time"] and datetime.fromisoformat(row["time"]).isoformat(" ", "microseconds")
    except ValueError:
        cause = f'the time "{row["time"]}" has been changed, as spreadsheets do. Use the log'
        raise row.error(f"{cause} as it was written. Nothing was recorded.") from None
    try:
        # A program that saves the log again may have split the accents from their letters.
        content = from_details(composed(row.cells["details"])) if row["details"] else _typed(row)
        about = time, row.cells.get("author") or None, row.cells.get("note") or None
        step = int(row.number("step") or 0)
        return require_whole(Edit(Action(row["verdict"]), *content, 0, step, *about))
    except (ValueError, TypeError, AttributeError, CogError):
        raise row.error("this is not as the log was written. Nothing was recorded.") from None


def _typed(row: Row) -> tuple[tuple[Member, ...], tuple[Member, ...], tuple[str, ...]]:
    """The words of a row that was typed, or that has only the columns for people."""
    word, other = (
        Member(WordKey(row[f"{p}wordid"], row[f"{p}language"], row["meaning"], row[f"{p}form"]))
        for p in ("", "other")
    )
    return (word,) if word.word.form else (), (other,) if other.word.form else (), ()


def require_whole(edit: Edit) -> Edit:
    """Refuse an edit that could not be replayed, before it gets into a log."""
    sides = edit.words, edit.others, edit.values
    members = (*edit.words, *edit.others)
    texts = [*edit.values, *(text for m in members for text in (*m.word, m.segments))]
    whole = all(len(side) >= least for side, least in zip(sides, _LEAST[edit.action], strict=True))
    whole &= edit.action not in (Action.ALIGN, Action.CONFIRM) or len(sides[0]) == len(sides[2])
    whole &= all(WHOLE <= m.morpheme <= m.segments.count(" ") for m in members)
    if not whole or not all(isinstance(text, str) for text in texts):
        raise CogError(f'this is no whole edit of the kind "{edit.action}". An Editor makes them.')
    return edit
