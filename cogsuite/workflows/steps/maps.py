"""The whole job of `cog map`."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path

from cogsuite.edits.editor import Editor
from cogsuite.errors import CogError, counted
from cogsuite.io.sources import Source
from cogsuite.maps.places import with_places
from cogsuite.maps.points import Map, language_map, meaning_map, places_of
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.groups import groups_of
from cogsuite_datasets.readers.workbooks import table_text

log = logging.getLogger(__name__)

KEPT_DETAILS = ("latitude", "longitude", "family")


@dataclass(frozen=True)
class MapRequest:
    """The options of `cog map`."""

    meaning: str | None = None
    groups: str | None = None
    coordinates: Path | None = None
    sets: str | None = None


def keep_map(session: Session, request: MapRequest) -> Map:
    """Make a map for the session to store. A table's coordinates and families become edits."""
    if request.meaning and request.groups:
        raise CogError("give either -m or --groups, as a meaning is coloured by its cognate sets.")
    if request.sets and not request.meaning:
        raise CogError("--sets colours the words of a meaning. Name one with -m.")
    whole = session.whole
    if request.coordinates:
        whole = with_places(
            whole, table_text(Source(request.coordinates)), str(request.coordinates)
        )
    words = replace(session.wordlist, metadata=whole.metadata)
    places_of(words, words.languages, warn=False)  # This refuses before any slow work.
    if request.meaning:
        meaning = words.meaning_named(request.meaning)
        found = meaning_map(replace(session.analysis(request.sets).sets, wordlist=words), meaning)
    else:
        found = language_map(words, groups_of(session, words, request.groups) or None)
    if request.coordinates:
        _keep_places(session, whole)
    analysis = session.analysis(request.sets) if request.meaning else None
    options = {"meaning": found.meaning, "groups": request.groups}
    session.keep_table("map", found.table(), options, (), analysis)
    return found


def _keep_places(session: Session, placed: Wordlist) -> None:
    """The table may have languages that are not selected, and those are kept too."""
    old, new = session.whole.metadata.language, placed.metadata.language
    selected = session.languages, session.exclude
    session.select()
    editor = Editor(session.analysis(compute=False))
    changes = [
        (name, detail, getattr(new(name), detail))
        for name in placed.languages
        for detail in KEPT_DETAILS
        if getattr(new(name), detail) != getattr(old(name), detail)
    ]
    if changes:
        session.apply(editor.describe(*change) for change in changes)
        languages = counted(len({name for name, _, _ in changes}), "language")
        log.info(f"Kept the places of {languages} as your edits, so the table is needed no more.")
    session.select(*selected)
