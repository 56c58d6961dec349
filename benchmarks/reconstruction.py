"""Predicted words and proto-forms, through the command line: `python -m benchmarks.reconstruction`.

Each list is measured with networks that never saw its family. A held-out answer is in no file
that the command reads. The error is the edit distance on segments over the longer length.
"""

import csv
import io
import random
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.reconstruction_training.folds import weights_without
from benchmarks.reconstruction_training.lists import PROTO, PROTO_FORMS, REFLEXES, rows_of
from benchmarks.tables import Row, print_parts
from cogsuite.cli.main import app
from cogsuite.sounds.phones import ipa_sound

Rows = list[dict[str, str]]
Tasks = dict[str, tuple[Rows, dict[str, str]]]

_COLUMNS = ("ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID")
_SPLITS = [str(number) for number in range(1, 11)]


class Cog:
    """The command line, in this process, on a store in a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __call__(self, *arguments: object) -> Rows:
        line = ["--db", str(self.folder / "cog.duckdb"), *map(str, arguments), "--format", "csv"]
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
            if app(line, standalone_mode=False):
                raise RuntimeError(errors.getvalue())
        return list(csv.DictReader(io.StringIO(out.getvalue())))

    def ingest(self, name: str, rows: Iterable[dict[str, str]]) -> None:
        lines = [_COLUMNS, *([row[column] for column in _COLUMNS] for row in rows)]
        path = self.folder / f"{name}.tsv"
        path.write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
        self("ingest", path, "--replace")


@contextmanager
def _cog() -> Iterator[Cog]:
    with tempfile.TemporaryDirectory() as folder:
        yield Cog(Path(folder))


def error_of(found: str, right: str) -> float:
    return Levenshtein.normalized_distance(found.split(), right.split())


def split_of(name: str, held: tuple[str, ...]) -> tuple[Rows, Tasks]:
    """The training rows, and for each language the other languages' test rows and its answers."""
    rows = rows_of(f"reflexes/{name}.tsv")
    test, tasks = [row for row in rows if row["HELD_OUT"] in held], {}
    for language in dict.fromkeys(row["DOCULECT"] for row in test):
        right = {row["COGID"]: row["TOKENS"] for row in test if row["DOCULECT"] == language}
        tasks[language] = (
            [r for r in test if r["DOCULECT"] != language and r["COGID"] in right],
            right,
        )
    return [row for row in rows if row["HELD_OUT"] not in held], tasks


def _predicted(name: str, held: tuple[str, ...]) -> list[list[tuple[dict[str, str], str]]]:
    """For each language, each printed row with the right answer."""
    (training, tasks), found = split_of(name, held), []
    with _cog() as cog:
        cog.ingest("training", training)
        for language, (witnesses, right) in tasks.items():
            cog.ingest("test", witnesses)
            weights = "--weights", weights_without(REFLEXES[name])
            rows = cog("predict", "training", "--target", language, "--for", "test", *weights)
            by_set = {row["cognate_set"]: row for row in rows}
            found.append([(by_set[label], answer) for label, answer in right.items()])
    return found


def reflexes() -> Iterator[Row]:
    yield "Predicted words: error", "10% held out", "50% held out"
    errors, words = [], []
    for name in REFLEXES:
        found = [_predicted(name, held) for held in (("10",), ("10", "50"))]
        errors.append(
            [
                fmean(fmean(error_of(r["segments"], a) for r, a in own) for own in each)
                for each in found
            ]
        )
        words += [pair for own in found[1] for pair in own]
        yield name, *errors[-1]
    yield "mean", *map(float, np.mean(errors, axis=0))
    yield from _calibration(words)


def _calibration(words: list[tuple[dict[str, str], str]]) -> Iterator[Row]:
    """A sound is right if it lies in a matching stretch of the predicted and the attested word."""
    whole = [(float(row["confidence"]), row["segments"] == answer) for row, answer in words]
    sounds = []
    for row, answer in words:
        steps = Levenshtein.opcodes(row["segments"].split(), answer.split())
        right = {n for s in steps if s.tag == "equal" for n in range(s.src_start, s.src_end)}
        sounds += [(float(c), n in right) for n, c in enumerate(row["sound_confidence"].split())]
    yield "Confidence, and how often right", "words: stated", "right", "sounds: stated", "right"
    for low in range(0, 100, 20):
        bins = ([p for p in each if low < 100 * p[0] <= low + 20] for each in (whole, sounds))
        yield (
            f"{low} to {low + 20}%",
            *(fmean(side) for own in bins for side in zip(*own, strict=True)),
        )


def _answers(
    name: str, rows: Rows, known: Callable[[dict[str, str]], bool], *options: str
) -> list[tuple[dict[str, str], float]]:
    """The printed row and the error of each set whose proto-form is not `known` to the file."""
    given = [row for row in rows if row["DOCULECT"] == PROTO and known(row)]
    with _cog() as cog:
        cog.ingest("words", [row for row in rows if row["DOCULECT"] != PROTO or known(row)])
        options = options or ("--weights", str(weights_without(PROTO_FORMS[name])))
        printed = cog("reconstruct", "words", *options, *(["--ancestor", PROTO] if given else []))
    by_set = {row["cognate_set"]: row for row in printed}
    plain = (lambda text: text) if given else _without_tones
    hidden = (row for row in rows if row["DOCULECT"] == PROTO and not known(row))
    pairs = ((by_set[row["COGID"]], row["TOKENS"]) for row in hidden)
    return [(own, error_of(plain(own["segments"]), plain(right))) for own, right in pairs]


def _reconstructed(*arguments) -> float:
    return fmean(error for _, error in _answers(*arguments))


def _without_tones(text: str) -> str:
    return " ".join(s for s in text.split() if ipa_sound(s).kind not in ("tone", "boundary"))


def proto_forms() -> Iterator[Row]:
    yield "Proto-forms: error, by known forms", "training split", "30", "none", "none: majority"
    errors = []
    for name in PROTO_FORMS:
        rows = rows_of(f"proto/{name}.tsv")
        labels = [row["COGID"] for row in rows if row["DOCULECT"] == PROTO]
        draws = [set(random.Random(seed).sample(labels, 30)) for seed in range(5)]
        trained = (lambda row, s=s: s not in row["HELD_OUT"].split() for s in _SPLITS)
        errors.append(
            [
                fmean(_reconstructed(name, rows, known) for known in trained),
                fmean(_reconstructed(name, rows, lambda r, d=d: r["COGID"] in d) for d in draws),
                _reconstructed(name, rows, lambda _: False),
                _reconstructed(name, rows, lambda _: False, "--method", "majority"),
            ]
        )
        yield name, *errors[-1]
    yield "mean without panoan", *map(float, np.mean(errors[:-1], axis=0))
    yield "mean", *map(float, np.mean(errors, axis=0))


def unaided_confidence() -> Iterator[Row]:
    yield "With no known form", "mean confidence", "wholly right"
    for name in PROTO_FORMS:
        found = _answers(name, rows_of(f"proto/{name}.tsv"), lambda _: False)
        yield name, fmean(float(r["confidence"]) for r, _ in found), fmean(not e for _, e in found)


if __name__ == "__main__":
    print_parts(reflexes, proto_forms, unaided_confidence)
