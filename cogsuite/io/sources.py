"""From a file to a wordlist, by whichever reader plugin recognises it."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import webencodings

from cogsuite.errors import CogError, PluginError
from cogsuite.methods.method import Method, OptionValue, require_known_options
from cogsuite.methods.registry import find, registry
from cogsuite.runtime.garbage import without_collection
from cogsuite.sounds.habits import digits_read
from cogsuite.sounds.notations import guess_notation
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.metadata import Metadata
from cogsuite.wordlist.names import Alias
from cogsuite.wordlist.words import Judgement, Relationship, Word, Wordlist

log = logging.getLogger(__name__)

MAX_FILE_SIZE = 256 << 20

# Zip, and so xlsx and ods; the older Office formats; gzip; PDF.
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF-")
_EXPECTED = "A table needs a header and two columns or more, and a folder must hold CLDF."


@dataclass(frozen=True)
class Source:
    """A file or folder to be read. `unpacked` stands for the content of a file in an archive."""

    path: Path
    encoding: str = "utf-8"
    unpacked: bytes | None = field(default=None, repr=False)

    @cached_property
    def content(self) -> bytes:
        try:
            content = self.unpacked
            if content is None and self.path.stat().st_size <= MAX_FILE_SIZE:
                with self.path.open("rb") as file:
                    content = file.read(MAX_FILE_SIZE + 1)
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror}.") from None
        if content is None or len(content) > MAX_FILE_SIZE:
            limit = f"{MAX_FILE_SIZE >> 20} MB"
            raise self.error(f"it is over the limit of {limit}. Divide it, and append the parts.")
        return content

    @property
    def is_text(self) -> bool:
        """False for a folder, a workbook or an archive."""
        return not self.path.is_dir() and not self.content.startswith(_BINARY)

    @cached_property
    def text(self) -> str:
        """The file's text. A byte-order mark outranks the encoding."""
        try:
            text: str = webencodings.decode(self.content, self.encoding, "strict")[0]
        except LookupError:
            raise CogError(f'no encoding "{self.encoding}". Try cp1252 or utf-16.') from None
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            cause = f"this is not {self.encoding.upper()} text. Save it as UTF-8. For a wordlist,"
            remedy = "you can instead set the encoding option to its own, such as cp1252."
            raise self.error(f"{cause} {remedy}", line) from None
        return text

    def error(self, cause: str, line: int | None = None) -> CogError:
        return CogError(f"{self.path}{f', line {line}' if line else ''}: {cause}")


@dataclass(frozen=True)
class Reading:
    """What a reader found, with an account of what it left out and what it assumed.

    `notation` is None unless the format settles it. `skipped` counts things by reason.
    `export_marks` has one for each word, if the file is an export of ours. `export_cells` then
    has each word's own cell in the columns that no field of `Word` keeps, by their names, and
    `absent_columns` has the names of those that the table lacks. `unread_columns` has the headings
    of a long table that the reader had no use for.
    """

    words: Sequence[Word]
    notation: Notation | None = None
    languages: Sequence[str] = ()
    judgements: Sequence[Judgement] = ()
    relationships: Sequence[Relationship] = ()
    missing: int = 0
    skipped: Mapping[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()
    aliases: Sequence[Alias] = ()
    export_marks: Sequence[str | None] = ()
    metadata: Metadata = field(default_factory=Metadata)
    export_cells: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    absent_columns: frozenset[str] = frozenset()
    unread_columns: Sequence[str] = ()

    def untranscribed(self) -> list[Word]:
        """The words without their segments, or anything that depends on those."""
        return [
            w._replace(segments=None, alignment=None, morpheme_sets=None, morpheme_roles=None)
            for w in self.words
        ]

    def uncoded(self) -> "Reading":
        """Return the reading without its cognate coding, loans and alignments."""
        words = [
            Word(w.language, w.meaning, w.form, w.id, w.segments, w.cell, w.comment)
            for w in self.words
        ]
        metadata = replace(self.metadata, sets={}, morpheme_sets={})
        return replace(self, words=words, judgements=(), relationships=(), metadata=metadata)

    @cached_property
    def digits_read(self) -> dict[int, str]:
        """New segments, by row, for the words in whose given segments 7 or 9 is a consonant."""
        if any(self.export_marks):
            return {}
        segments = [w.segments if isinstance(w.segments, str) else "" for w in self.words]
        return digits_read(segments, [word.language for word in self.words])

    def wordlist(self, notation: Notation | None = None) -> Wordlist:
        """Make a wordlist of the words, in this `notation` or else the one that they seem to have.

        Asking for spelling sets aside any transcription that came with the written forms.
        """
        spelled = notation is Notation.SPELLING and self.notation is not Notation.SPELLING
        words = self.untranscribed() if spelled else self.words
        notation = notation or self.notation or guess_notation([word.form for word in words])
        if notation is Notation.IPA and (changed := self.digits_read):
            words = [
                w._replace(segments=changed[n]) if n in changed else w for n, w in enumerate(words)
            ]
        return replace(
            Wordlist.of(words, notation, self.languages),
            judgements=tuple(self.judgements),
            relationships=tuple(self.relationships),
            aliases=tuple(self.aliases),
            metadata=self.metadata,
        )


def read_source(
    source: Source, reader: str | None = None, options: Mapping[str, OptionValue] | None = None
) -> tuple[Reading, Method]:
    """Read a source, and return what was found with the reader that found it.

    Unlike `read_wordlist`, this gives the account of what was skipped and assumed. Without a
    `reader`, the first that recognises the file is used.

    >>> from pathlib import Path
    >>> reading, reader = read_source(Source(Path("words.tsv")))
    >>> reader.name
    'table'
    """
    if source.unpacked is None and not source.path.exists():
        raise source.error("there is no such file.")
    if not source.path.is_dir() and not source.content.strip():
        raise source.error("the file is empty.")
    options = options or {}
    method = find("reader", reader) if reader else None
    found = _read(source, method, options) if method else _read_with_any(source, options)
    if found is None:
        wanted = f"the {reader} reader knows" if reader else "any reader knows"
        raise source.error(f"this is not a wordlist in a format that {wanted}. {_EXPECTED}")
    reading, method = found
    require_known_options(options, [method])
    if not reading.words:
        skipped = "".join(f" Skipped {what}: {n:,}." for what, n in reading.skipped.items())
        raise source.error(f"there are no words in it.{skipped}")
    return found


def _read_with_any(
    source: Source, options: Mapping[str, OptionValue]
) -> tuple[Reading, Method] | None:
    """Offer the source to each reader in turn.

    A third party's reader that breaks is passed over.
    """
    registry().warn("reader")
    for method in registry().offered("reader"):
        try:
            if found := _read(source, method, options):
                return found
        except CogError as error:
            if method.built_in:
                raise
            # Its own complaint about a text means that the file is its kind, and faulty.
            if isinstance(error.__cause__, CogError) and source.is_text:
                raise PluginError(f"{error} Choose another with the reader option.") from error
            log.warning(f"Warning: trying other readers, as {error}")
    return None


def _read(
    source: Source, method: Method, options: Mapping[str, OptionValue]
) -> tuple[Reading, Method] | None:
    method = method.taking(options)
    if (reading := method(source)) is None:
        return None
    if not method.built_in:  # Looking at every field of every word would slow a large ingest.
        require_well_formed(method, reading)
    return reading, method


def require_well_formed(reader: Method, reading: object) -> None:
    """Refuse a plugin's reading if a word has a field of the wrong type, such as NaN for a text."""
    for word in reader.expect(reader.expect(reading, Reading).words, Sequence):  # type: ignore[type-abstract]
        reader.expect(word, Word)
        for (name, kind), value in zip(Word.__annotations__.items(), word, strict=True):
            plain = value.item() if isinstance(value, np.generic) else value
            if not isinstance(plain, kind) or (kind is str and not plain.strip()):
                raise reader.fault(f"returned a word whose {name} is {value!r}.")


@without_collection()
def read_wordlist(
    path: Path | str,
    encoding: str = "utf-8",
    notation: Notation | str | None = None,
    reader: str | None = None,
    **options: OptionValue,
) -> Wordlist:
    """Read a spreadsheet, a LingPy or ASJP file or a CLDF folder, and return its words.

    The layout and the notation are recognised unless they are given. `options` are those of the
    reader, such as `sheet="Forms"` or `cognate_column="Class"`.

    >>> read_wordlist("words.tsv", notation="ipa")
    """
    reading, _ = read_source(Source(Path(path), encoding), reader, options)
    return reading.wordlist(Notation(notation) if notation else None)
