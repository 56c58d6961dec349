"""How each dataset's source was read, so that later words are read in the same way."""

import dataclasses
import functools
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cogsuite.edits.typed import Transcriber
from cogsuite.methods.method import OptionValue
from cogsuite.methods.registry import registry
from cogsuite.sounds.segments import Notation
from cogsuite.workflows.flags import as_flags
from cogsuite_datasets.profiles import read_profile
from cogsuite_store.results import how_made, names_of
from cogsuite_store.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReadingOptions:
    """How a source is to be read. None leaves a choice open. `options` are the reader's own."""

    encoding: str | None = None
    notation: Notation | None = None
    reader: str | None = None
    options: Mapping[str, OptionValue] = dataclasses.field(default_factory=dict)
    profile: Path | None = None
    coding: bool | None = None

    def __bool__(self) -> bool:
        return self != ReadingOptions()

    @classmethod
    def of(cls, how: Mapping[str, Any]) -> "ReadingOptions":
        """The options with which a stored dataset was read."""
        options = how.get("reader_options", {})
        for made in how["methods"] if "reader_options" not in how else ():
            if reader := registry().methods("reader").get(made["name"]):
                usual = reader.settings
                options = {k: v for k, v in made["options"].items() if v != usual.get(k, v)}
        return cls(
            None if how.get("encoding") == "utf-8" else how.get("encoding"),
            Notation(how["notation"]) if "notation" in how else None,
            how.get("reader"),
            options,
            _moved(Path(how["profile"])) if "profile" in how else None,
            False if "coding" in how else None,
        )

    def over(self, earlier: "ReadingOptions") -> "ReadingOptions":
        """These options, and the earlier ones wherever these leave the choice open."""
        kept = {k: v for k, v in vars(earlier).items() if v is not None and vars(self)[k] is None}
        options = {k: v for k, v in earlier.options.items() if k not in self.options}
        if flags := as_flags(kept | options):
            log.info(f"Reading it as before, with {flags}.")
        return dataclasses.replace(self, **kept, options={**options, **self.options})


def _moved(profile: Path) -> Path:
    """Return a profile's path, or the like one here if the project's folder has moved."""
    beside = Path(profile.name)
    return beside if beside.exists() and not profile.exists() else profile


def stored_sources(store: Store) -> dict[str, dict[str, Any]]:
    """Each dataset's name, with how it was read. Words that were appended do not change that."""
    if not store.exists:
        return {}
    with store.reading() as connection:
        made = {
            name: how_made(connection, "dataset", name) for name in names_of(connection, "dataset")
        }
    for name, how in made.items():
        first = how
        while isinstance(first.get("appended_to"), dict):
            first = first["appended_to"]
        made[name] = first | {key: how[key] for key in ("own_words", "appended_to") if key in how}
    return made


def transcriber(store: Store, dataset: str) -> Transcriber:
    """Return a function that segments a typed form by the dataset's profile, if it has one."""

    @functools.cache
    def profile() -> Path | None:
        return ReadingOptions.of(stored_sources(store)[dataset]).profile

    def transcribe(form: str, language: str) -> str | None:
        path = profile()
        return read_profile(path).segment(form, language)[0] if path else None

    return transcribe
