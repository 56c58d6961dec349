"""Print a benchmark's parts as they finish."""

import logging
import sys
from collections.abc import Callable, Iterator

Row = tuple[object, ...]


def print_parts(*parts: Callable[[], Iterator[Row]]) -> None:
    """Run the parts named on the command line, or all. Each yields a heading, then rows."""
    logging.disable(logging.WARNING)
    by_name = {part.__name__: part for part in parts}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"No part {min(unknown)}. Choose from {', '.join(by_name)}.")
    for name in sys.argv[1:] or by_name:
        for label, *figures in by_name[name]():
            print(f"{label:<56}{''.join(f'{_shown(f):>15}' for f in figures)}", flush=True)
        print()


def _shown(figure: object) -> str:
    if isinstance(figure, float):
        return f"{figure:,.{3 if figure < 10 else 1}f}"
    return f"{figure:,}" if isinstance(figure, int) else str(figure)
