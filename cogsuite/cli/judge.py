import re
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import Annotated, Any

import numpy as np
import typer

from cogsuite.cli import options as shared
from cogsuite.cli.judge_options import option
from cogsuite.cli.logs import print_doubtful, print_edits, print_imported
from cogsuite.cli.output import Format, FormatOption
from cogsuite.cli.session import session_of
from cogsuite.cli.verdicts import Verdicts, named
from cogsuite.edits.edit import Edit
from cogsuite.edits.editor import Editor
from cogsuite.errors import CogError
from cogsuite.workflows.files.imports import import_edits
from cogsuite.workflows.sessions.session import Session

Texts = list[str] | None
Pair = tuple[str, str] | None
Stage = Callable[[Editor], Iterable[Edit]]


def command(
    context: typer.Context,
    dataset: shared.Dataset,
    words: Annotated[
        Texts,
        typer.Argument(
            metavar="WORD...",
            help="An id, a form, LANGUAGE:FORM or LANGUAGE:MEANING. WORD@2 is its second morpheme.",
        ),
    ] = None,
    to: Annotated[str | None, option("--to")] = None,
    linked: Annotated[Texts, option("--with")] = None,
    apart: Annotated[bool, option("--apart")] = False,
    parted: Annotated[Texts, option("--apart-from")] = None,
    merge: Annotated[str | None, option("--merge")] = None,
    confirm: Annotated[bool, option("--confirm")] = False,
    alignment: Annotated[Texts, option("--alignment")] = None,
    proto_form: Annotated[str | None, option("--proto-form")] = None,
    set_note: Annotated[str | None, option("--set-note")] = None,
    loan: Annotated[bool | None, option("--loan/--no-loan")] = None,
    donor: Annotated[str | None, option("--donor")] = None,
    donor_form: Annotated[str | None, option("--donor-form")] = None,
    certainty: Annotated[float | None, option("--certainty")] = None,
    affix: Annotated[bool | None, option("--affix/--no-affix")] = None,
    form: Annotated[str | None, option("--form")] = None,
    segments: Annotated[str | None, option("--segments")] = None,
    note: Annotated[str | None, option("--note")] = None,
    remove: Annotated[bool, option("--remove")] = False,
    add: Annotated[tuple[str, str, str] | None, option("--add")] = None,
    rename_language: Annotated[Pair, option("--rename-language")] = None,
    rename_meaning: Annotated[Pair, option("--rename-meaning")] = None,
    ancestor: Annotated[Texts, option("--ancestor")] = None,
    no_ancestor: Annotated[Texts, option("--no-ancestor")] = None,
    proto_sound: Annotated[Pair, option("--proto-sound")] = None,
    author: Annotated[str | None, option("--author")] = None,
    reason: Annotated[str | None, option("--reason")] = None,
    edited: Annotated[str | None, option("--from")] = None,
    remove_missing: Annotated[bool, option("--remove-missing")] = False,
    undo: Annotated[Texts, option("--undo")] = None,
    redo: Annotated[Texts, option("--redo")] = None,
    show: Annotated[bool, option("--list")] = False,
    doubtful: Annotated[bool, option("--doubtful")] = False,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many doubtful words to list.")
    ] = 30,
    sets: shared.Sets = None,
    meanings: shared.Meanings = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    encoding: shared.Encoding = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Your edits hold in every other command, and are kept when you run anything again. Where an
    option names a second word, its language is enough if it has the same meaning.

    Example: cog judge demo French:tooth --to English

    Example: cog judge demo English:egg --donor "Old Norse"
    """
    verdicts = Verdicts(**{each.name: context.params[each.name] for each in fields(Verdicts)})
    of_lists = _given(
        ("--add", add),
        ("--rename-language", rename_language),
        ("--rename-meaning", rename_meaning),
        ("--ancestor", ancestor),
        ("--no-ancestor", no_ancestor),
        ("--proto-sound", proto_sound),
    )
    of_meanings = confirm and meanings and not words
    # The edits to languages and meanings can be made together, and so count as one job.
    jobs = of_lists[:1] + _given(
        ("a WORD", words),
        ("-m with --confirm", of_meanings),
        ("--from", edited),
        ("--undo", undo),
        ("--redo", redo),
        ("--list", show),
        ("--doubtful", doubtful),
    )
    if len(jobs) > 1:
        raise CogError(f"{', '.join(jobs[:-1])} and {jobs[-1]} do not go together. Give only one.")
    if add:  # The other verdicts are on the new word.
        verdicts = replace(verdicts, segments=None)
    if (add and form is not None) or (of_meanings and replace(verdicts, confirm=False)):
        raise CogError("that edit needs a WORD. Make it with a command of its own.")
    if bool(words) != bool(verdicts) and not (of_meanings or add):
        raise CogError("name a WORD and an edit, such as --to, --with, --apart or --loan.")
    listing = not jobs or show or doubtful
    if not listing and (languages or exclude or (meanings and not of_meanings)):
        raise CogError("-m, -l and -x go with --doubtful or --list. Leave them out.")
    if remove_missing and not edited:
        raise CogError("--remove-missing goes with --from.")
    if "last" in (steps := undo or redo or []) and len(steps) > 1:
        raise CogError("give last alone, or else the numbers from --list.")

    session = session_of(context, dataset)
    session.author = author or session.author
    if listing:
        whole = session.whole
        chosen = whole.select(languages or (), exclude or ()).languages
        wanted = (
            whole.of_meanings(meanings or ()) & np.isin(whole.languages, chosen)[whole.language]
        )
        if doubtful:
            print_doubtful(session, sets, wanted, top, style)
        else:
            print_edits(session, _narrowed(session, set(whole.id[~wanted])), "Found", style)
    elif edited:
        imported = import_edits(session, edited, encoding or "utf-8", sets, remove_missing)
        print_imported(session, imported, style)
    elif undo or redo:
        numbers = [_span(text) for text in steps if text != "last"]
        changed = (session.undo if undo else session.redo)(*numbers)
        print_edits(session, changed, "Took back" if undo else "Put back", style)
    else:

        def of_the_dataset(editor: Editor) -> Iterable[Edit]:
            yield from [editor.rename("language", *rename_language)] if rename_language else ()
            yield from [editor.rename("meaning", *rename_meaning)] if rename_meaning else ()
            yield from (editor.describe(name, "ancestor", True) for name in ancestor or ())
            yield from (editor.describe(name, "ancestor", False) for name in no_ancestor or ())
            yield from [editor.proto_sound(*proto_sound)] if proto_sound else ()
            yield from map(editor.confirm_meaning, meanings or ())

        stages = _stages(verdicts, words) if words else [of_the_dataset]
        if add:
            stages = [*_addition(verdicts, *add, segments), *stages]
        recorded = session.apply_in_stages(stages, sets, verdicts.need_sets, reason)
        print_edits(session, recorded, "Recorded", style)


def _given(*options: tuple[str, object]) -> list[str]:
    """Return the names of those options that have a value."""
    return [name for name, value in options if value]


def _stages(verdicts: Verdicts, names: list[str]) -> list[Stage]:
    """Return the stages that apply verdicts: to the words, then to their sets, then the rest.

    The words are looked up in the first stage, since an old form would not find them afterwards.
    """
    found: list[Any] = []

    def first(editor: Editor) -> Iterable[Edit]:
        for name in names:
            word = named(editor, name)
            row = editor.unit(word[0] if isinstance(word, tuple) else word)[0]
            found.append((row, word[1]) if isinstance(word, tuple) else row)
        return verdicts.of_words(editor, names)

    return [first, lambda e: verdicts.of_sets(e, found), lambda e: verdicts.of_the_rest(e, found)]


def _addition(
    verdicts: Verdicts, language: str, meaning: str, form: str, segments: str | None
) -> list[Stage]:
    """Add a word, and then apply the verdicts to it."""
    names: list[str] = []

    def add(editor: Editor) -> Iterable[Edit]:
        edit = editor.add(language, meaning, form, segments)
        names.append(edit.words[0].word.id)
        return [edit]

    return [add, *_stages(verdicts, names)] if verdicts else [add]


def _narrowed(session: Session, hidden: set[str]) -> list[Edit]:
    id_of = session.datasets.words.id_of
    named_in = ((edit, (*edit.words, *edit.others[:1])) for edit in session.log)
    return [e for e, own in named_in if not own or any(id_of(m.word) not in hidden for m in own)]


def _span(text: str) -> range:
    if not (found := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise CogError(f'give a number from --list, a range such as 3-7, or last, not "{text}".')
    return range(int(found[1]), int(found[2] or found[1]) + 1)
