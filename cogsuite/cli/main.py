"""The `cog` program. A command's module is loaded only when that command is used."""

import atexit
import gc
import importlib
import io
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cogsuite.cli.interrupts import interrupts_undisguised, watch_for_interrupts
from cogsuite.cli.messages import messages_on_stderr, note, with_flags
from cogsuite.errors import CogError

# The commands by job, as `cog --help` lists them.
GROUPS = {
    "Start here": {
        "run": "Do everything, from a wordlist to a tree and a report.",
        "edit": "Review and correct a dataset in your browser.",
        "export": "Write words, sets, trees or models for other programs.",
    },
    "Words": {
        "ingest": "Read a wordlist into the store.",
        "check": "Look for problems in a dataset.",
        "judge": "Edit words and sets, or read, list and undo edits.",
    },
    "Cognates": {
        "cluster": "Infer cognate sets.",
        "align": "Align each cognate set, or words that you type.",
        "explain": "Show the evidence that two words are cognate.",
        "correspondences": "Find sound correspondences, and words that break them.",
    },
    "Reconstruction": {
        "reconstruct": "Reconstruct a proto-form for each cognate set.",
        "laws": "Find the sound laws from the ancestor to each language.",
        "predict": "Predict the words that a language lacks.",
        "innovations": "Show the shared changes that support each branch.",
    },
    "Trees, contact and figures": {
        "tree": "Infer the family tree.",
        "compare": "Compare a tree with another, or with a table of groups.",
        "related": "Test whether languages are more alike than chance.",
        "loans": "Find borrowed words, with their sources.",
        "network": "Fit a NeighborNet, and measure how unlike a tree the family is.",
        "similarity": "Make a survey's table of lexical similarity.",
        "map": "Map the languages, their groups, or one meaning's sets.",
        "dates": "Read a dated tree back from BEAST 2, and draw it.",
    },
    "Models and their evaluation": {
        "learn": "Learn a model of sound change from coded words.",
        "rank": "Rank same-meaning word pairs, likeliest cognates first.",
        "evaluate": "Score results against the expert coding.",
        "reproduce": "Rerun the thesis, beside its published figures.",
        "plugins": "Show the installed methods and their options.",
    },
    "The store": {
        "list": "Show what is stored.",
        "sql": "Query the store with read-only SQL.",
        "drop": "Remove a dataset, model or result from the store.",
    },
}
COMMANDS = {name: text for group in GROUPS.values() for name, text in group.items()}


class Commands(TyperGroup):
    """Holds a bare summary of each command, and swaps in the real one when it is named."""

    def __init__(self, **settings: Any) -> None:
        summaries = {name: TyperCommand(name, help=text) for name, text in COMMANDS.items()}
        settings["commands"] = summaries
        super().__init__(**settings)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, group in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in group.items()])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        self._load(args[0])
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            with messages_on_stderr(), interrupts_undisguised():
                return self._invoke(ctx)
        except CogError as error:
            message = with_flags(str(error))
        except MemoryError:
            message = "out of memory. Select fewer languages with -l or -x."
        except BrokenPipeError:  # The reader has had enough, and Typer leaves quietly.
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            message = f"{place}{error.strerror or error}."
        note(f"Error: {message}")
        raise typer.Exit(1)

    def _invoke(self, ctx: Any) -> None:
        try:
            super().invoke(ctx)
        except typer.TyperException:
            # An unknown option may be that of a plugin which failed to load.
            if plugins := sys.modules.get("cogsuite.methods.registry"):
                plugins.registry().warn()
            raise
        sys.stdout.flush()

    def _load(self, name: str) -> None:
        if name in COMMANDS:
            function = importlib.import_module(f"cogsuite.cli.{name}").command
            single = typer.Typer(add_completion=False, rich_markup_mode=None)
            single.command(name, help=f"{COMMANDS[name]}\n\n    {function.__doc__}")(function)
            self.add_command(typer.main.get_command(single), name)


app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"cogsuite {version('cogsuite')}")
        raise typer.Exit


@app.callback()
def cog(
    context: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The store, which keeps all your work. [default: $COG_DB, else ./cog.duckdb]",
        ),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """From a wordlist to cognates, proto-forms, sound laws and the family tree.

    To see it work: cog run demo --out results
    """
    context.obj = db


def main() -> None:
    # A command is short and makes few cycles. Looking for them, often and on exit, is slow.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    watch_for_interrupts()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # On Windows, Typer would otherwise read the * of a reconstructed form as a wildcard.
    app(windows_expand_args=False)
