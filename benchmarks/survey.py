"""Every command, library function and method, on wordlists of many sizes and shapes."""

import sys
from collections.abc import Callable, Iterator

from benchmarks.calls import calls
from benchmarks.corpus import ABVD, DATA
from benchmarks.simulation import Shape, simulate
from benchmarks.tables import Row
from benchmarks.timing import Cog, Cost, cost_of, scratch
from cogsuite import write
from cogsuite_store.store import Store
from cogsuite_store.wordlists import load_wordlist

PATIENCE = 60

SOURCES: dict[str, Shape | str] = {
    "demo": "demo",
    "abvd": str(DATA / ABVD),
    "asjp": Shape(11_000, 40),
    "many-meanings": Shape(10, 5_000),
    "long-words": Shape(40, 200, length=30),
    "many-segments": Shape(40, 200, marks=16),
    "half-missing": Shape(200, 200, missing=0.5),
}


def survey_of(name: str) -> Callable[[], Iterator[Row]]:
    def part() -> Iterator[Row]:
        yield f"Survey: {name}", "seconds", "MB"
        with scratch() as cog:
            source = SOURCES[name]
            if isinstance(source, Shape):
                (source,) = write(simulate(source)[0], cog.folder / "lists.tsv")
            cog("ingest", "demo")
            yield _row("cog ingest", cog("ingest", source, "--name", "lists"))
            for label, line in _commands(cog):
                cost = cog.attempt(*line, patience=PATIENCE)
                if name == "demo" and not cost.status:
                    cost = cog.warm(*line)
                yield _row(f"cog {label}", cost)
            for call in calls():
                line = [sys.executable, "-m", "benchmarks.calls", str(cog.store), call]
                cost = cost_of(line, PATIENCE)
                yield _row(call, cost if cost.status else cost._replace(seconds=float(cost.said)))

    part.__name__ = name
    return part


def _commands(cog: Cog) -> Iterator[tuple[str, tuple[object, ...]]]:
    words = load_wordlist(Store(cog.store), "lists")
    two = "-l", words.languages[0], "-l", words.languages[1]
    pair = words.id[words.meaning == 0][[0, -1]]
    for command, *options in (
        ("check",),
        ("learn", "--name", "m", "--replace"),
        ("rank", "--top", 10, "--format", "csv"),
        ("cluster", "--format", "csv"),
        ("evaluate", "--what", "sets"),
        ("align", "--format", "csv"),
        ("correspondences", *two),
        ("explain", *pair),
        ("tree", "--measure", "kinship", "--name", "t", "--replace", "--format", "newick"),
        ("cluster", "--partial", "--across-meanings", "--format", "csv"),
        ("predict", "--target", words.languages[0], "--format", "csv"),
        ("reconstruct", "--format", "csv"),
        ("laws", "--format", "csv"),
        ("innovations", "--format", "csv"),
        ("loans", "--format", "csv"),
        ("related", "--format", "csv"),
        ("map", "--format", "csv"),
        ("network", "--format", "csv"),
        ("similarity", "--format", "csv"),
        ("export", cog.folder / "export.tsv", "--replace"),
        ("run", "--out", cog.folder / "run"),
        ("judge", pair[0], "--loan"),
        ("judge", "--from", cog.folder / "export.tsv"),
    ):
        yield (
            " ".join([command, *(["--partial"] if "--partial" in options else [])]),
            (command, "lists", *options),
        )
    yield "compare", ("compare", "t", "t")
    yield "sql", ("sql", "SELECT language, count(*) FROM words GROUP BY 1")
    yield "list", ("list",)
    yield "plugins", ("plugins",)


def _row(label: str, cost: Cost) -> Row:
    if cost.status < 0:
        return label, f"over {cost.seconds:.0f}", round(cost.megabytes)
    if cost.status:
        outcome = "refused" if cost.said.startswith("Error: ") else "FAILED"
        return label, cost.seconds, round(cost.megabytes), outcome, f"  {cost.said[:90]}"
    return label, cost.seconds, round(cost.megabytes)
