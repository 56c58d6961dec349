"""What a source says about its languages, its meanings, its cognate sets and itself."""

import dataclasses
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

# The fields of a `Language` that the user can set, and that an export has a column for.
LANGUAGE_DETAILS = ("family", "glottocode", "latitude", "longitude", "ancestor")


@dataclass(frozen=True)
class Language:
    """The details of a language. An `ancestor` is a proto-language, and so is no tip of a tree.

    `columns` has whatever else the source says of it, by the source's own headings.
    """

    family: str | None = None
    glottocode: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    ancestor: bool = False
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Meaning:
    """The details of a meaning. `columns` has whatever else the source says of it."""

    concepticon_id: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class SetDetails:
    """What is said of a cognate set as a whole.

    `proto_language` is the language that the source gives the proto-form for, if it says.
    """

    proto_form: str | None = None
    note: str | None = None
    proto_language: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Metadata:
    """Details of a wordlist's languages and meanings by name, and of its sets by id.

    Only those of which something is known are listed. `sets` are of whole words, and
    `morpheme_sets` stand apart, as the two kinds may be numbered alike. `archives` holds each CLDF
    dataset that the words were read from, compressed. Only the CLDF writer opens them, to give
    back the tables, columns and sources that a wordlist has no field for.
    """

    languages: Mapping[str, Language] = field(default_factory=dict)
    meanings: Mapping[str, Meaning] = field(default_factory=dict)
    sets: Mapping[str, SetDetails] = field(default_factory=dict)
    title: str | None = None
    licence: str | None = None
    citation: str | None = None
    archives: tuple[bytes, ...] = field(default=(), repr=False)
    morpheme_sets: Mapping[str, SetDetails] = field(default_factory=dict)

    def language(self, name: str) -> Language:
        """The details of a language, which are empty if nothing is known of it."""
        return self.languages.get(name, Language())

    def meaning(self, name: str) -> Meaning:
        """The details of a meaning, which are empty if nothing is known of it."""
        return self.meanings.get(name, Meaning())

    def renamed(
        self,
        languages: Mapping[str, str] | None = None,
        meanings: Mapping[str, str] | None = None,
        sets: Mapping[str, str] | None = None,
        morpheme_sets: Mapping[str, str] | None = None,
    ) -> "Metadata":
        """The same details under new names. Each mapping leads from an old name to its new one.

        Where two names become one, the details of the one that keeps its name come first.

        >>> Metadata({"Dutch": Language("IE")}).renamed({"Dutch": "nld"}).language("nld").family
        'IE'
        """
        return dataclasses.replace(
            self,
            languages=_renamed(self.languages, languages or {}),
            meanings=_renamed(self.meanings, meanings or {}),
            sets=_renamed(self.sets, sets or {}),
            morpheme_sets=_renamed(self.morpheme_sets, morpheme_sets or {}),
        )

    def merged(self, other: "Metadata") -> "Metadata":
        """The details of two sources together, as when one is appended to the other.

        Where both speak of one thing, `other` only fills the gaps. Both licences and both
        citations are kept, a line for each.
        """
        return Metadata(
            _gathered([*self.languages.items(), *other.languages.items()]),
            _gathered([*self.meanings.items(), *other.meanings.items()]),
            _gathered([*self.sets.items(), *other.sets.items()]),
            self.title or other.title,
            _lines(self.licence, other.licence),
            _lines(self.citation, other.citation),
            tuple(dict.fromkeys((*self.archives, *other.archives))),
            _gathered([*self.morpheme_sets.items(), *other.morpheme_sets.items()]),
        )

    def to_json(self) -> str:
        """Everything but the archives, which are not text."""
        return json.dumps(dataclasses.replace(self, archives=()), ensure_ascii=False, default=_said)

    @classmethod
    def from_json(cls, text: str, archives: tuple[bytes, ...] = ()) -> "Metadata":
        content = json.loads(text)
        kinds: dict[str, type] = {"languages": Language, "meanings": Meaning}
        kinds |= dict.fromkeys(("sets", "morpheme_sets"), SetDetails)
        for name, kind in kinds.items():
            content[name] = {key: kind(**each) for key, each in content.get(name, {}).items()}
        return cls(**content, archives=archives)


Details = TypeVar("Details", Language, Meaning, SetDetails)


def with_gaps_filled(own: Details, other: Details) -> Details:
    """Return some details, with those of `other` wherever they have none."""
    return dataclasses.replace(other, **_said(own))


def _said(details: object) -> dict[str, Any]:
    """The fields that are not blank. A latitude of 0 is no blank."""
    fields = vars(details).items()
    return {name: value for name, value in fields if value or (value == 0 and value is not False)}


def _renamed(details: Mapping[str, Details], names: Mapping[str, str]) -> dict[str, Details]:
    order = sorted(details, key=lambda name: names.get(name, name) != name)
    return _gathered([(names.get(name, name), details[name]) for name in order])


def _gathered(pairs: list[tuple[str, Details]]) -> dict[str, Details]:
    """Gather details by name. Later ones fill the gaps in earlier ones."""
    found: dict[str, Details] = {}
    for name, each in pairs:
        found[name] = with_gaps_filled(found[name], each) if name in found else each
    return found


def _lines(*texts: str | None) -> str | None:
    lines = (line for text in texts if text for line in text.splitlines())
    return "\n".join(dict.fromkeys(lines)) or None
