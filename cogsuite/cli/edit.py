import sys
import threading
import webbrowser
from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import printable
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.store import store_of
from cogsuite.errors import CogError
from cogsuite.server.serving import Server
from cogsuite.workflows.files.sources import ReadingOptions
from cogsuite.workflows.precompilation import compiling_ahead
from cogsuite.workflows.run.dataset import dataset_for, refresh_dataset
from cogsuite.workflows.workbench.bench import Workbench

# An edit gives way to a slow view hundreds of times, and by default waits 5 ms for each turn.
_SWITCH_INTERVAL = 0.0002


@with_plugin_options("reader")
def command(
    context: typer.Context,
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SOURCE]", help="A file or folder, catalogue name or stored dataset."
        ),
    ] = None,
    port: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, max=65535, help="The port to listen on. 0 takes a free one."
        ),
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the address in your browser.")] = True,
    name: shared.DatasetName = None,
    encoding: shared.Encoding = None,
    notation: shared.NotationName = None,
    profile: shared.Profile = None,
    reader: shared.ReaderName = None,
    coding: shared.Coded = None,
    *,
    options: PluginOptions,
) -> None:
    """Without SOURCE, it lists the store's datasets and takes a dropped file. Each edit is stored
    as you make it. Only this machine can connect, and only with the printed address.

    Example: cog edit demo
    """
    store = store_of(context)
    asked, words = ReadingOptions(encoding, notation, reader, options, profile, coding), None
    if source is not None:
        name, words = dataset_for(store, source, asked, name)
    elif name or asked:
        raise CogError("the options for reading a file need a SOURCE.")
    workbench = Workbench(store)
    with Server(workbench, port, name) as server, compiling_ahead():
        if name and words:
            for sentence in words.account:
                note(printable(sentence))
            refresh_dataset(store, name, words)
        if name:
            workbench.begin(name)
        print(server.address, flush=True)
        note("The workbench is at that address. Press Ctrl-C here when you have finished.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        server.run()
