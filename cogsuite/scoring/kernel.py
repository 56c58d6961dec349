"""The alignment kernel: Needleman-Wunsch and Smith-Waterman on `LANES` pairs of words at once.

Scores are integers, so sums that are equal on paper are equal here. `scores` and `gaps` end with
a padding symbol that matches nothing and costs nothing to skip: it carries a short word's result
unchanged to the corner of its block's table. No word is longer than `longest`. Words go into blocks
in the given `order`, which should keep those of one length together, so that no lane lies idle.
"""

from typing import Any

import numpy as np
from numba import njit

from cogsuite.arrays import Floats, Ints
from cogsuite.runtime.compiler import compiled
from cogsuite.scoring.lanes import LANES, add, if_equal, larger, load, repeated, store

NEVER = -(2**30)
DIAGONAL, LEFT, UP = 1, 2, 4
TRACEBACK_ORDERS = (
    (DIAGONAL, LEFT, UP),
    (DIAGONAL, UP, LEFT),
    (LEFT, DIAGONAL, UP),
    (LEFT, UP, DIAGONAL),
    (UP, LEFT, DIAGONAL),
    (UP, DIAGONAL, LEFT),
)
# The move that each order takes, for each sum of equally good moves.
_PREFERRED = np.array(
    [
        [next((move for move in order if move & best), 0) for best in range(8)]
        for order in TRACEBACK_ORDERS
    ]
)


@njit(inline="always")
def _fill_first_row(table: Ints, column_gaps: Ints, width: int, local: bool) -> None:
    cell = repeated(0)
    store(table, 0, cell)
    for j in range(width):
        cell = cell if local else add(cell, load(column_gaps, j))
        store(table, j + 1, cell)


@njit(inline="always")
def _fill_row(
    table: Ints,
    row: int,
    width: int,
    matches: Ints,
    start: int,
    row_gap: Any,
    column_gaps: Ints,
    local: bool,
    best: Any,
) -> Any:
    """The recurrence. Returns the score of the alignments so far."""
    above, here = row * (width + 1), (row + 1) * (width + 1)
    floor = repeated(0 if local else NEVER)
    diagonal = load(table, above)
    cell = floor if local else add(diagonal, row_gap)
    store(table, here, cell)
    for j in range(width):
        up = load(table, above + j + 1)
        from_above = larger(add(diagonal, load(matches, start + j)), add(up, row_gap))
        cell = larger(larger(from_above, floor), add(cell, load(column_gaps, j)))
        store(table, here + j + 1, cell)
        best = larger(best, cell)
        diagonal = up
    return best if local else cell


@njit(inline="always")
def _mark_moves(
    moves: Ints, table: Ints, row: int, width: int, matches: Ints, row_gap: Any, column_gaps: Ints
) -> None:
    """For each cell of a filled row, the sum of the moves that lead to its score."""
    above, here = row * (width + 1), (row + 1) * (width + 1)
    store(moves, here, repeated(UP))
    for j in range(width):
        cell = load(table, here + j + 1)
        diagonal = if_equal(add(load(table, above + j), load(matches, j)), cell, repeated(DIAGONAL))
        left = if_equal(add(load(table, here + j), load(column_gaps, j)), cell, repeated(LEFT))
        up = if_equal(add(load(table, above + j + 1), row_gap), cell, repeated(UP))
        store(moves, here + j + 1, add(add(diagonal, left), up))


@compiled
def _vectors(count: int) -> Ints:
    """Room for `count` vectors, starting on a cache line."""
    room = np.empty(count * LANES + 16, np.int32)
    return room[(-np.int64(room.ctypes.data) // 4) % 16 :]


@compiled
def _lay_out(
    codes: Ints, offsets: Ints, words: Ints, block: Ints, gaps: Ints, laid: Ints, laid_gaps: Ints
) -> int:
    """Put the symbols and gap scores of `words[block]` in lanes. Returns the longest's length."""
    width = 0
    for place in block:
        width = max(width, offsets[words[place] + 1] - offsets[words[place]])
    for cell in range(width * LANES):
        laid[cell], laid_gaps[cell] = len(gaps) - 1, 0
    for lane in range(len(block)):
        start, end = offsets[words[block[lane]]], offsets[words[block[lane]] + 1]
        for j in range(end - start):
            laid[j * LANES + lane] = codes[start + j]
            laid_gaps[j * LANES + lane] = gaps[codes[start + j]]
    return width


@compiled
def score_grid(
    codes: Ints,
    offsets: Ints,
    scores: Ints,
    gaps: Ints,
    local: bool,
    longest: int,
    rows: Ints,
    columns: Ints,
    order: Ints,
    unit: float,
) -> Floats:
    """Score every row word against every column word, and multiply by `unit`."""
    table, blocks = _vectors((longest + 1) * (longest + 1)), (len(columns) + LANES - 1) // LANES
    laid, column_gaps = _vectors(longest), _vectors(longest)
    # A symbol's scores against the whole block are looked up once, on its first use.
    profile, profiled_for = _vectors(len(gaps) * longest), np.zeros(len(gaps), np.int64)
    results = _vectors(len(rows) * blocks)
    for block in range(blocks):
        members = order[block * LANES : (block + 1) * LANES]
        width = _lay_out(codes, offsets, columns, members, gaps, laid, column_gaps)
        _fill_first_row(table, column_gaps, width, local)
        for row in range(len(rows)):
            best, start = repeated(0), offsets[rows[row]]
            for i in range(offsets[rows[row] + 1] - start):
                symbol = np.int64(codes[start + i])
                at = symbol * width
                if profiled_for[symbol] <= block:
                    profiled_for[symbol] = block + 1
                    for cell in range(width * LANES):
                        profile[np.uint64(at * LANES + cell)] = scores[
                            symbol, np.uint32(laid[cell])
                        ]
                gap = repeated(gaps[symbol])
                best = _fill_row(table, i, width, profile, at, gap, column_gaps, local, best)
            store(results, row * blocks + block, best)
    places = np.zeros(len(columns), np.int64)
    for place in range(len(columns)):
        places[order[place]] = place
    grid = np.empty((len(rows), len(columns)), np.float32)
    for row in range(len(rows)):
        sorted_row = results[row * blocks * LANES :]
        for column in range(len(columns)):
            grid[row, column] = sorted_row[np.uint64(places[column])] * unit
    return grid


@compiled
def score_pairs(
    codes: Ints,
    offsets: Ints,
    scores: Ints,
    gaps: Ints,
    local: bool,
    longest: int,
    first: Ints,
    second: Ints,
    order: Ints,
    tracebacks: Ints,
) -> tuple[Ints, Ints, Ints]:
    """Score each pair, and trace it back too if `tracebacks` has a traceback order for each.

    Returns the scores, the columns as pairs of places in `codes` or -1 for a gap, and where each
    pair's columns start.
    """
    cells, traced = (longest + 1) * (longest + 1), len(tracebacks)
    table, moves = _vectors(cells), _vectors(cells)
    matches, result = _vectors(longest), _vectors(longest + 1)
    down, row_gaps = _vectors(longest), _vectors(longest)
    across, column_gaps = _vectors(longest), _vectors(longest)
    totals = np.empty(len(first), np.int32)
    starts, ends = np.zeros(traced + 1, np.int64), np.zeros(traced + 1, np.int64)
    for pair in range(traced):
        a, b = first[pair], second[pair]
        ends[pair + 1] = ends[pair] + offsets[a + 1] - offsets[a] + offsets[b + 1] - offsets[b]
    columns = np.empty((ends[-1], 2), np.int32)
    for block in range(0, len(first), LANES):
        members = order[block : block + LANES]
        height = _lay_out(codes, offsets, first, members, gaps, down, row_gaps)
        width = _lay_out(codes, offsets, second, members, gaps, across, column_gaps)
        _fill_first_row(table, column_gaps, width, local)
        for j in range(width + 1):
            store(moves, j, repeated(LEFT if j else 0))
        best = repeated(0)
        for i in range(height):
            for lane in range(LANES):
                symbol = np.uint32(down[i * LANES + lane])
                for j in range(width):
                    cell = np.uint64(j * LANES + lane)
                    matches[cell] = scores[symbol, np.uint32(across[cell])]
            gap = load(row_gaps, i)
            best = _fill_row(table, i, width, matches, 0, gap, column_gaps, local, best)
            if traced:
                _mark_moves(moves, table, i, width, matches, gap, column_gaps)
        store(result, 0, best)
        for lane in range(len(members)):
            pair = members[lane]
            totals[pair] = result[lane]
            if traced:
                a, b = first[pair], second[pair]
                words = offsets[a], offsets[a + 1], offsets[b], offsets[b + 1]
                filled = lane, width + 1, totals[pair], local
                starts[pair + 1] = _trace_back(
                    table, moves, filled, words, tracebacks[pair], columns, ends[pair + 1]
                )
    for pair in range(traced):
        size = ends[pair + 1] - starts[pair + 1]
        source, target = np.uint64(starts[pair + 1]), np.uint64(starts[pair])
        for k in range(np.uint64(size)):
            for side in range(2):
                columns[target + k, side] = columns[source + k, side]
        starts[pair + 1] = starts[pair] + size
    return totals, columns[: starts[-1]], starts


@njit(inline="always")
def _trace_back(
    table: Ints,
    moves: Ints,
    filled: tuple[int, int, int, bool],
    words: tuple[int, int, int, int],
    order: int,
    columns: Ints,
    end: int,
) -> int:
    """Write one lane's columns backwards from `end`. Returns where they start."""
    lane, stride, total, local = filled
    a, a_end, b, b_end = words
    i, j = a_end - a, b_end - b
    if local:
        height, width, i, j = i, j, 0, 0
        while table[(i * stride + j) * LANES + lane] != total and i <= height:
            i, j = (i, j + 1) if j < width else (i + 1, 0)
    while i > 0 or j > 0:
        cell = np.uint64((i * stride + j) * LANES + lane)
        if local and table[cell] == 0:
            break
        move = _PREFERRED[np.uint64(order), np.uint32(moves[cell])]
        up, left = int(move != LEFT), int(move != UP)
        i, j, end = i - up, j - left, end - 1
        # The place, or -1 for a gap, without a branch that could not be predicted.
        columns[np.uint64(end), 0] = (a + i) | (up - 1)
        columns[np.uint64(end), 1] = (b + j) | (left - 1)
    return end
