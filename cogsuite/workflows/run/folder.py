"""A folder of results that can be written again without loss of the user's own work."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from cogsuite.errors import CogError
from cogsuite.io.files import drafted

MANIFEST = ".cog-run.json"
# In the manifest, this has the dataset and its number of edits. No file can be named so.
_ABOUT = "."


class ResultsFolder:
    """The folder of a run, with a manifest of the hashes of the files that were written there.

    A file is replaced only while it still has such a hash, so the user's changes are never lost.
    """

    def __init__(self, path: Path, protected: Collection[Path] = ()) -> None:
        self.path, self._protected = path, {each.resolve() for each in protected}
        self._current: set[str] = set()
        with self._explaining():
            nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
            if not nearest.is_dir():
                raise CogError(f"{nearest} is a file. Name a folder with --out.")
            self._hashes = self._read_manifest()
        self._about = self._hashes.pop(_ABOUT, [])

    @property
    def dataset(self) -> str | None:
        """The name of the dataset whose results the folder has."""
        return self._about[0] if self._about else None

    def is_source(self, name: str) -> bool:
        """Whether this is the file or folder that the dataset was read from."""
        return (self.path / name).resolve() in self._protected

    def is_users(self, name: str) -> bool:
        """Whether something is there that we did not write, or that was changed since."""
        file = self.path / name
        if file.is_symlink():
            return True
        if file.is_file():
            protected = self._protected & {file.resolve(), file.resolve().parent}
            return bool(protected) or _hash(file) not in self._hashes.get(name, ())
        return file.exists() or any(folder.is_file() for folder in file.parents)

    def require_free(self, name: str) -> None:
        with self._explaining():
            if self.is_users(name):
                raise CogError(
                    f"{self.path / name} is not as `cog run` left it, and so is not overwritten. "
                    "Move it, or choose another --out."
                )

    def require_no_loss(self, dataset: str, edits: int) -> None:
        """Refuse to replace results that show the user's edits with ones that lack them."""
        name, count, *_ = [*self._about, "", ""]
        if count not in ("", "0") and (name != dataset or not edits):
            raise CogError(
                f'{self.path} has the results of the dataset "{name}" with your edits, which these '
                "would lack, so they are not overwritten. Run that dataset, in the store that has "
                "it, or choose another --out."
            )

    def create(self, dataset: str, edits: int) -> None:
        self._about = [dataset, str(edits)]
        with self._explaining():
            self.path.mkdir(parents=True, exist_ok=True)
            self._write_manifest()

    def put(self, name: str, write: Callable[[Path], object]) -> bool:
        """Move in the files that `write` makes at or beside a path, unless one is the user's."""
        with self._explaining(), drafted(self.path, name, write) as files:
            self._current.update(files)
            if any(map(self.is_users, files)):
                return False
            # Both hashes are noted first, so that an interruption leaves no file unaccounted for.
            for own, file in files.items():
                old = [_hash(self.path / own)] if (self.path / own).exists() else []
                self._hashes[own] = [*old, _hash(file)]
            self._write_manifest()
            for own, file in files.items():
                (self.path / own).parent.mkdir(exist_ok=True)
                file.replace(self.path / own)
                self._hashes[own] = self._hashes[own][-1:]
        return True

    def finish(self) -> None:
        """Remove what an earlier run wrote and this one did not."""
        with self._explaining():
            for name in self._hashes.keys() - self._current:
                inside = (self.path / name).resolve().is_relative_to(self.path.resolve())
                if inside and not self.is_users(name):
                    (self.path / name).unlink(missing_ok=True)
                del self._hashes[name]
            self._write_manifest()

    def _read_manifest(self) -> dict[str, list[str]]:
        if not (self.path / MANIFEST).exists():
            return {}
        try:
            listed = json.loads((self.path / MANIFEST).read_bytes())
            return {name: list(hashes) for name, hashes in listed.items()}
        except (ValueError, AttributeError, TypeError):
            raise CogError(f"{self.path / MANIFEST} is damaged. Choose another --out.") from None

    def _write_manifest(self) -> None:
        listed = json.dumps({_ABOUT: self._about, **self._hashes}, indent=1, sort_keys=True)
        with drafted(self.path, MANIFEST, lambda draft: draft.write_text(listed)) as files:
            files[MANIFEST].replace(self.path / MANIFEST)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CogError(f"cannot write in {self.path}: {error.strerror}. See --out.") from None


def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
