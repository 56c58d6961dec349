"""Mend a store whose writer died in the middle of a block.

DuckDB writes new data to free blocks, but it adds metadata to blocks that are in use, by writing
them again whole. If a kill cuts such a write short, the part in use is intact, being the same in
both versions. The checksum then fits neither, though, and DuckDB refuses the file. So a writer
notes which blocks those are, and whoever finds its note left behind gives them their checksums.
Other damage to those few blocks, between the crash and the next command, would go unnoticed.
"""

import os
import re
from pathlib import Path
from typing import BinaryIO

import duckdb

# DuckDB's layout: three headers and then the blocks, each led by the checksum of its remainder.
_HEADER, _HEADERS, _CHECKSUM = 4096, 3, 8


def note_of(path: Path) -> Path:
    return Path(f"{path.resolve()}.writing")


def note_blocks_at_risk(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    blocks = connection.execute(
        """SELECT block_id, block_size FROM pragma_metadata_info('store'), pragma_database_size()
        WHERE database_name = 'store'"""
    ).fetchall()
    lines = (f"{_HEADERS * _HEADER + block * size} {size}\n" for block, size in blocks)
    with note_of(path).open("wb") as note:
        _write_for_good(note, "".join(lines).encode())


def mend(path: Path) -> None:
    """Nobody may be writing. A whole block is left alone, so an outdated note does no harm."""
    note = note_of(path)
    blocks = re.findall(rb"(?m)^(\d+) (\d+)\n", note.read_bytes())
    # The header shows whether this file's checksums are the kind that we know.
    if not _missing_checksum(path, 0, _HEADER):
        for start, size in (map(int, block) for block in blocks):
            if checksum := _missing_checksum(path, start, size):
                with path.open("r+b") as file:
                    file.seek(start)
                    _write_for_good(file, checksum)
    note.unlink()


def _missing_checksum(path: Path, start: int, size: int) -> bytes | None:
    """What should lead the block, if that is not what does."""
    import numpy as np

    with path.open("rb") as file:
        file.seek(start)
        block = file.read(size)
    if len(block) < size:
        return None
    words = np.frombuffer(block, "<u8", offset=_CHECKSUM) * np.uint64(0xBF58476D1CE4E5B9)
    checksum = (5381 ^ int(np.bitwise_xor.reduce(words))).to_bytes(_CHECKSUM, "little")
    return None if block.startswith(checksum) else checksum


def _write_for_good(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())
