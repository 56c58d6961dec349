"""Run commands as real processes, forked from one that has done the slow imports."""

import itertools
import multiprocessing
import os
import signal
import sys
import threading
import time
from pathlib import Path

import duckdb
import pytest

from cogsuite.cli.main import COMMANDS, app
from cogsuite_store.store import Store

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and signals")


def start(store, line, before=None, *arguments):
    """Start a command, in the store's folder. `before(*arguments)` runs first in its process."""
    context = multiprocessing.get_context("forkserver")
    loaded = ["pytest", "filelock", "numba", *(f"cogsuite.cli.{name}" for name in COMMANDS)]
    context.set_forkserver_preload(loaded)
    process = context.Process(target=_command, args=(store.path, line, before, arguments))
    process.start()
    process.output = store.path.with_name(f"{process.pid}.txt")
    return process


def finish(process):
    """The exit status and all that was printed."""
    process.join()
    return process.exitcode, process.output.read_text("utf-8")


def run_together(store, lines):
    barrier = multiprocessing.get_context("forkserver").Barrier(len(lines))
    running = [start(store, line, wait_for, barrier) for line in lines]
    finished = [finish(process) for process in running]
    assert [status for status, _ in finished] == [0] * len(lines), finished
    return [output for _, output in finished]


def _command(path, line, before, arguments):
    os.chdir(path.parent)
    with Path(f"{os.getpid()}.txt").open("w", 1, "utf-8") as sys.stdout:
        sys.stderr = sys.stdout
        if before:
            before(*arguments)
        app(["--db", str(path), *line.split()])


def kill_after(seconds):
    """Die by SIGKILL this long after the first write begins, and print when that is."""
    writing = Store.writing

    def first_write(store, **options):
        Store.writing = writing
        print(time.monotonic())
        timer = threading.Timer(seconds, os.kill, (os.getpid(), signal.SIGKILL))
        timer.daemon = True
        timer.start()
        return writing(store, **options)

    Store.writing = first_write


def die_after_committing(sql):
    """Leave a change in the log, as cogsuite 0.1 or a DuckDB client does when it is killed."""
    with duckdb.connect("cog.duckdb") as connection:
        connection.execute(sql)
        os.kill(os.getpid(), signal.SIGKILL)


def die_at_step(step):
    """Die by SIGKILL just before the given one of the renamings and removals of a store's files."""
    steps = itertools.count(1)

    def watch(event, arguments):
        moves = event in ("os.rename", "os.remove") and ".duckdb" in str(arguments[0])
        if moves and Path(arguments[0]).exists() and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)


def limit_files_to(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def wait_for(barrier):
    barrier.wait()


def state_of(store):
    """Every row of every table, but for the clock and the numbers that a lost write uses up."""
    with store.reading() as connection:
        sql = """SELECT table_name, string_agg('t.' || column_name, ', ' ORDER BY column_index)
            FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)
            WHERE column_name NOT IN ('created', 'result', 'number') GROUP BY 1"""
        parts = [
            f"SELECT '{table}', count(*), sum(hash({columns})) FROM cog_private.{table} t"
            for table, columns in connection.execute(sql).fetchall()
        ]
        return sorted(connection.execute(" UNION ALL ".join(parts)).fetchall())
