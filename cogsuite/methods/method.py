"""A plugin's function, with its declared options and the blame for its faults."""

import inspect
import traceback
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, TypeVar

import numpy as np

from cogsuite.arrays import Floats
from cogsuite.errors import CogError, PluginError, listed
from cogsuite.runtime.progress import in_plugin

OptionValue = bool | int | float | str | None
Result = TypeVar("Result")

BUILT_IN = "cogsuite"


@dataclass(frozen=True)
class Option:
    """An option of a method, as its keyword-only parameter declares it."""

    name: str
    type: type
    default: OptionValue
    help: str

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


@dataclass(frozen=True)
class Method:
    """A learner, aligner or the like, as one plugin provides it."""

    kind: str
    name: str
    function: Callable[..., Any]
    plugin: str = ""
    version: str = ""
    chosen: Mapping[str, OptionValue] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    @property
    def built_in(self) -> bool:
        return self.plugin == BUILT_IN

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function, eval_str=True).parameters.values())

    @cached_property
    def options(self) -> dict[str, Option]:
        return {p.name: self._option(p) for p in self.parameters if p.kind is p.KEYWORD_ONLY}

    @property
    def settings(self) -> dict[str, OptionValue]:
        """The value of every option, chosen or not."""
        return {name: option.default for name, option in self.options.items()} | dict(self.chosen)

    def declared(self) -> "Method":
        """Return this method, or raise TypeError if its name or signature is unusable."""
        if not isinstance(self.name, str) or not self.name:
            raise TypeError("its name must be text.")
        if len(self.options) == len(self.parameters):
            raise TypeError("it takes no argument.")
        if self.kind == "model" and self.options:
            raise TypeError("a model takes no options. Give it levels, or several names.")
        return self

    def using(self, **values: OptionValue) -> "Method":
        """Return this method with some of its options set. An unknown option is refused."""
        require_known_options(values, [self])
        return self.taking(values)

    def taking(self, values: Mapping[str, OptionValue]) -> "Method":
        """Return this method with those of `values` set that it has options for.

        Text is converted.
        """
        own = {name: self._convert(name, values[name]) for name in values if name in self.options}
        return replace(self, chosen={**self.chosen, **own})

    def __call__(self, *arguments: Any) -> Any:
        return self.guarded(lambda: self.function(*arguments, **self.chosen))

    def guarded(self, work: Callable[[], Result]) -> Result:
        """Run some of the plugin's code, naming the plugin if that fails."""
        token = in_plugin.set(True)
        try:
            return work()
        except CogError as error:
            if self.built_in or isinstance(error, PluginError):
                raise
            raise self.fault(f"stopped: {error}") from error
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}{self._place_of(error)}: {error}"
            raise self.fault(f"raised {cause}") from error
        finally:
            in_plugin.reset(token)

    def expect(self, result: object, kind: type[Result]) -> Result:
        """Return the method's result, or blame the plugin if it is of another type."""
        if not isinstance(result, kind):
            raise self.fault(f"returned {type(result).__name__}, not {kind.__name__}.")
        return result

    def expect_numbers(self, result: object, shape: tuple[int, ...]) -> Floats:
        numbers: Floats = self.expect(result, np.ndarray)
        if numbers.dtype.kind not in "fiub":
            raise self.fault(f"returned an array of {numbers.dtype}, not of numbers.")
        if numbers.shape != shape:
            raise self.fault(f"returned an array of shape {numbers.shape}, not {shape}.")
        if not np.isfinite(numbers).all():
            raise self.fault("returned NaN or infinity.")
        return numbers if numbers.dtype.kind == "f" else numbers.astype(np.float64)

    def fault(self, what: str) -> PluginError:
        """Make the error that names this method and its plugin, followed by `what` it did wrong."""
        source = f" of the plugin {self.plugin} {self.version}".rstrip() if self.plugin else ""
        return PluginError(f'the {self.kind} "{self.name}"{source} {what}')

    def _place_of(self, error: BaseException) -> str:
        """The last line of the plugin's own package that the error passed through."""
        package = str(getattr(self.function, "__module__", "")).partition(".")[0]
        places = [
            f" at {Path(frame.f_code.co_filename).name}, line {line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__", "").partition(".")[0] == package
        ]
        return places[-1] if places else ""

    def _option(self, parameter: inspect.Parameter) -> Option:
        hint, notes = parameter.annotation, []
        if typing.get_origin(hint) is Annotated:
            hint, *notes = typing.get_args(hint)
        candidates = (*typing.get_args(hint), hint, type(parameter.default))
        kind = next((c for c in candidates if c in (bool, int, float, str)), None)
        if kind is None or parameter.default is parameter.empty:
            raise TypeError(f'the option "{parameter.name}" needs a default and a simple type.')
        return Option(parameter.name, kind, parameter.default, " ".join(map(str, notes)))

    def _convert(self, name: str, value: OptionValue) -> OptionValue:
        option = self.options[name]
        if isinstance(value, bool) and option.type is not bool:
            raise CogError(f"the {name} option needs a value for the {self}.")
        if isinstance(value, list | tuple | set):
            raise CogError(f"the {name} option takes one value, not a {type(value).__name__}.")
        if option.type is str and value is not None:
            return str(value)
        if not isinstance(value, str):
            return value
        try:
            number: OptionValue = {int: int, float: float}[option.type](value)
        except (ValueError, KeyError):
            number = None
        if number is None or not np.isfinite(number):
            wanted = {int: "a whole number", float: "a number"}.get(option.type, "no value")
            raise CogError(f'the {name} option takes {wanted}, not "{value}".')
        return number


def require_known_options(values: Iterable[str], methods: Iterable[Method]) -> None:
    """Refuse an option that none of the methods in use has."""
    methods = list(methods)
    for name in values:
        if not any(name in method.options for method in methods):
            known = [f"the {own} option" for method in methods for own in method.options]
            users = listed(dict.fromkeys(f"the {method}" for method in methods))
            others = f" There is {listed(dict.fromkeys(known), 12)}." if known else ""
            raise CogError(f"the {name} option is no option of {users}.{others}")
