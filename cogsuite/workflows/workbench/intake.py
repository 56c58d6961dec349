"""The store's datasets, and files that are dropped on the page to become one."""

import dataclasses
import secrets
import tempfile
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from cogsuite.errors import CogError, counted
from cogsuite.io.sources import MAX_FILE_SIZE
from cogsuite.methods.method import OptionValue
from cogsuite.methods.registry import registry
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.names import free_names
from cogsuite.workflows.files.ingest import Ingested, read
from cogsuite.workflows.files.sources import ReadingOptions
from cogsuite.workflows.sessions.editions import store_edition
from cogsuite_datasets.catalogue import DEMO
from cogsuite_store.contents import dataset_sizes
from cogsuite_store.store import Store

_WORDS_SHOWN, _LANGUAGES_SHOWN = 12, 40
_FILES_KEPT = 4
_LONGEST_NAME = 60


class Intake:
    """A dropped file waits in a private folder, under a token, until the workbench stops."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._files: dict[str, tuple[tempfile.TemporaryDirectory[str], Path]] = {}

    def datasets(self) -> dict[str, object]:
        sizes = [each._asdict() for each in dataset_sizes(self._store)]
        return {"datasets": sizes, "store": str(self._store.path.resolve()), "limit": MAX_FILE_SIZE}

    def demo(self) -> str:
        return self._stored(read(DEMO), self._free(DEMO))

    def receive(self, name: str, content: bytes) -> str:
        """Keep a file, and return its token. Of its name, only the last part counts."""
        own = "".join(c for c in PureWindowsPath(name).name if c.isprintable())[-_LONGEST_NAME:]
        folder, token = tempfile.TemporaryDirectory(), secrets.token_hex(8)
        path = Path(folder.name, own if own.strip(". ") else "wordlist")
        path.write_bytes(content)
        self._files[token] = folder, path
        for old in list(self._files)[:-_FILES_KEPT]:
            self._files.pop(old)[0].cleanup()
        return token

    def preview(self, file: str, chosen: dict[str, OptionValue]) -> dict[str, object]:
        """How a file is read with some choices, and all the choices that there are."""
        try:
            ingested = self._read(file, chosen)
        except CogError as error:
            nothing = {"name": "", "summary": "", "account": [], "languages": [], "words": []}
            return {
                **nothing,
                "problem": str(error),
                "choices": _choices(chosen.get("reader") or "table"),
            }
        words, folder = ingested.wordlist, f"{self._path(file).parent}/"
        sizes = map(counted, (len(words), len(words.languages), len(words.meanings)), _NOUNS)
        # A misreading seldom shows in the first few words, which are all of one kind.
        rows = np.unique(np.linspace(0, len(words) - 1, _WORDS_SHOWN).round().astype(int))
        shown = words.take(rows).words()
        return {
            "name": self._free(ingested.name),
            "summary": "{} in {}, for {}".format(*sizes)
            + f", written in {_WRITINGS.get(words.notation, words.notation)}.",
            "account": [sentence.replace(folder, "") for sentence in ingested.account],
            "languages": words.languages[:_LANGUAGES_SHOWN],
            "words": [(w.language, w.meaning, w.form, w.segments, w.cognate_set) for w in shown],
            "problem": None,
            "choices": _choices(ingested.provenance.methods[0].name),
        }

    def ingest(self, file: str, chosen: dict[str, OptionValue], name: str) -> str:
        if name != self._free(name):
            raise CogError(f'there is a dataset "{name}" already. Choose another name.')
        return self._stored(self._read(file, chosen), name)

    def _stored(self, given: Ingested, name: str) -> str:
        store_edition(self._store, name, given.wordlist, given.provenance)
        return name

    def _read(self, file: str, chosen: dict[str, OptionValue]) -> Ingested:
        path, options = self._path(file), {k: v for k, v in chosen.items() if v is not None}
        encoding, notation, reader = (options.pop(name, None) for name in _GENERAL)
        coding = None if options.pop("coding", True) else False
        if notation not in (None, *Notation):
            raise CogError(f'there is no notation "{notation}".')
        asked = ReadingOptions(
            str(encoding) if encoding else None,
            Notation(str(notation)) if notation else None,
            str(reader) if reader else None,
            options,
            coding=coding,
        )
        try:
            ingested = read(str(path), asked)
        except CogError as error:
            raise CogError(str(error).replace(f"{path.parent}/", "")) from None
        how = {**ingested.provenance.options, "source": path.name, "path": None}
        return dataclasses.replace(
            ingested, provenance=dataclasses.replace(ingested.provenance, options=how)
        )

    def _path(self, file: str) -> Path:
        if file not in self._files:
            raise CogError("the file is no longer here. Drop it again.")
        return self._files[file][1]

    def _free(self, name: str) -> str:
        taken = [each.name for each in dataset_sizes(self._store)]
        return next(free_names(f"{name}-", taken, start=2)) if name in taken else name


_GENERAL = ("encoding", "notation", "reader")
_NOUNS = ("word", "language", "meaning")
_WRITINGS = {Notation.IPA: "IPA", Notation.ASJP: "ASJP’s code"}


def _choices(reader: object) -> list[dict[str, Any]]:
    readers = registry().methods("reader")
    own = readers[reader].options.values() if reader in readers else ()
    return [
        _choice("notation", "How the forms are written.", choices=list(Notation)),
        _choice("coding", "Keep the file's cognate sets, loans and alignments.", True),
        _choice("encoding", "Such as cp1252 or utf-16.", "utf-8"),
        _choice("reader", "The file's format.", choices=list(readers)),
        *(_choice(each.name, each.help, each.default, flag=each.type is bool) for each in own),
    ]


def _choice(
    name: str,
    help: str,
    default: OptionValue = None,
    choices: list[Any] | None = None,
    flag: bool = False,
) -> dict[str, Any]:
    return {
        "name": name,
        "help": help,
        "default": default,
        "choices": choices,
        "flag": flag or default is True,
    }
