"""Give a command the options that the installed plugins declare."""

import functools
import inspect
from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Any, NamedTuple

import typer

from cogsuite.methods.method import Method, Option, OptionValue
from cogsuite.methods.registry import registry

PluginOptions = dict[str, OptionValue]
Command = Callable[..., None]


class _Use(NamedTuple):
    method: Method
    option: Option


def with_plugin_options(*kinds: str, shared: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command the options that the methods of these `kinds` declare.

    The command's parameter `options` receives those that were given. `shared` names the command's
    own options that it passes on to the methods itself. Any other option whose flag is taken is
    offered as `--plugin-NAME`.
    """

    def decorate(command: Command) -> Command:
        signature = inspect.signature(command)
        own = [parameter for name, parameter in signature.parameters.items() if name != "options"]
        declared = _declared(kinds, shared)

        @functools.wraps(command)
        def run(**values: Any) -> None:
            given = [(uses[0].option.name, values.pop(key)) for key, uses in declared.items()]
            command(**values, options={name: value for name, value in given if value is not None})

        taken = _flags_of(_signed(run, own))
        added = [_parameter(key, uses, taken) for key, uses in declared.items()]
        return _signed(run, [*own, *added])

    return decorate


def _declared(kinds: Sequence[str], shared: Collection[str]) -> dict[str, list[_Use]]:
    """Group the methods' options by flag.

    Those of one name share it, unless only some are switches.
    """
    methods = [method for kind in kinds for method in registry().offered(kind)]
    declared: dict[str, list[_Use]] = {}
    for method in sorted(methods, key=lambda method: not method.built_in):
        for name, option in method.options.items():
            if name not in shared:
                key = f"plugin_{'switch' if option.type is bool else 'value'}_{name}"
                declared.setdefault(key, []).append(_Use(method, option))
    return declared


def _signed(run: Command, parameters: list[inspect.Parameter]) -> Command:
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flags_of(command: Command) -> set[str]:
    single = typer.Typer(add_completion=False)
    single.command()(command)
    parameters = typer.main.get_command(single).params
    return {"--help", *(flag for each in parameters for flag in (*each.opts, *each.secondary_opts))}


def _parameter(key: str, uses: list[_Use], taken: set[str]) -> inspect.Parameter:
    """Values stay text until the method in use converts them, as two may differ in type."""
    option = uses[0].option
    flags = "/".join(_claim(option, taken))
    # The thesis's measures have a score of options between them, which `cog plugins NAME` shows.
    shown: dict[str, Any] = {
        "help": _help(uses),
        "hidden": all(m.built_in and m.kind == "measure" for m, _ in uses),
    }
    annotation: Any
    if option.type is bool:
        annotation = Annotated[bool | None, typer.Option(flags, **shown)]
    else:
        metavar = "TEXT" if any(use.option.type is str for use in uses) else "NUMBER"
        annotation = Annotated[str | None, typer.Option(flags, **shown, metavar=metavar)]
    return inspect.Parameter(
        key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _claim(option: Option, taken: set[str]) -> list[str]:
    name = option.flag.removeprefix("--")
    while True:
        flags = [f"--{name}", f"--no-{name}"] if option.type is bool else [f"--{name}"]
        if taken.isdisjoint(flags):
            taken.update(flags)
            return flags
        name = f"plugin-{name}"


def _help(uses: list[_Use]) -> str:
    """Each description, with the methods that give it and their defaults."""
    by_text: dict[str, list[str]] = {}
    for method, option in uses:
        default = (
            "" if option.default in (None, "") or option.default is False else f": {option.default}"
        )
        by_text.setdefault(option.help, []).append(method.name + default)
    return " ".join(f"{text} [{', '.join(users)}]" for text, users in by_text.items()).strip()
