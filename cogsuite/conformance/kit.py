"""What every method owes, whatever its hook."""

import dataclasses
import functools
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np

from cogsuite.conformance.contracts import CONTRACTS
from cogsuite.conformance.samples import Samples, sample_wordlist
from cogsuite.errors import PluginError
from cogsuite.methods.method import Method
from cogsuite.methods.registry import registry
from cogsuite.scoring.model import Model
from cogsuite.wordlist.words import Wordlist

# These are given arrays of their own.
_MAY_OVERWRITE = ("clusterer", "distance")


def methods_of(package: str) -> list[Method]:
    """Return all the methods of an installed package. Raises if any fails to load, or clashes."""
    methods = registry().provided_by(package)
    if failures := registry().failures(package):
        raise PluginError("\n".join(failures))
    if not methods:
        raise PluginError(
            f"the package {package} provides nothing. Is it installed, with an entry point in the "
            'group "cogsuite"?'
        )
    return [registry().find(method.kind, method.name) for method in methods]


def check(
    method: Method,
    wordlist: Wordlist | None = None,
    files: Sequence[Path | str] = (),
    model: Model | None = None,
) -> None:
    """Raise a `PluginError` that says how the method breaks its hook's contract, if it does.

    `wordlist` is a coded one to use in place of the sample. A reader needs `files` of its kind,
    and a writer takes the first as the name to write to. A scorer needs a `model`, unless a
    learner or model of the same name makes one. `method.using(...)` checks other options.
    """
    if not method.summary:
        raise method.fault("has no docstring, whose first line `cog plugins` shows.")
    for option in method.options.values():
        if not option.help:
            raise method.fault(f"has no help for {option.flag}. Write Annotated[type, 'Help.'].")
    samples = Samples(wordlist or sample_wordlist(), [Path(file) for file in files], model)
    watched = method if method.kind in _MAY_OVERWRITE else _watched(method)
    with redirect_stdout(io.StringIO()) as printed:
        first, second = (CONTRACTS[method.kind](watched, samples) for _ in range(2))
    if printed.getvalue():
        raise method.fault("prints to standard output, which is for results. Use logging.")
    if first != second:
        raise method.fault("gives different results for the same input. Seed its random choices.")


def _watched(method: Method) -> Method:
    @functools.wraps(method.function)
    def function(*arguments: Any, **options: Any) -> Any:
        before = [(array, array.tobytes()) for array in _arrays_in(arguments)]
        result = method.function(*arguments, **options)
        if any(array.tobytes() != content for array, content in before):
            raise method.fault("changes an array that it was given. Work on a copy.")
        return result

    return dataclasses.replace(method, function=function)


def _arrays_in(value: object) -> Iterator[np.ndarray]:
    if isinstance(value, np.ndarray):
        yield value
    elif dataclasses.is_dataclass(value):
        yield from _arrays_in(vars(value))
    elif isinstance(value, Mapping | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _arrays_in(part)
