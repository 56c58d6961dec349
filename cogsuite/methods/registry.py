"""Find the installed plugins and the methods that they provide."""

import functools
import logging
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import entry_points

import pluggy

from cogsuite.errors import CogError, PluginError, require_type, unknown_name
from cogsuite.methods import hooks
from cogsuite.methods.method import BUILT_IN, Method

log = logging.getLogger(__name__)

KINDS = {
    "reader": "cog_readers",
    "writer": "cog_writers",
    "learner": "cog_learners",
    "model": "cog_models",
    "scorer": "cog_scorers",
    "aligner": "cog_aligners",
    "set aligner": "cog_set_aligners",
    "similarity": "cog_similarities",
    "measure": "cog_measures",
    "clusterer": "cog_clusterers",
    "segmenter": "cog_segmenters",
    "linker": "cog_linkers",
    "distance": "cog_distances",
    "tree method": "cog_tree_methods",
    "law finder": "cog_law_finders",
    "state finder": "cog_state_finders",
    "network method": "cog_network_methods",
    "kinship test": "cog_kinship_tests",
    "loan finder": "cog_loan_finders",
    "predictor": "cog_predictors",
    "reconstructor": "cog_reconstructors",
}
DISABLE = "COG_DISABLE_PLUGINS"


class Registry:
    """The installed plugins and their methods.

    One broken plugin must not stop the rest, so its faults are kept and told only when they matter.
    """

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("cogsuite")
        self._manager.add_hookspecs(hooks)
        self._packages: dict[str, tuple[str, str]] = {}
        self._offered: dict[str, list[Method]] = {}
        self._failures: list[tuple[str, str]] = []

    def load_installed(self) -> None:
        """Import every package's entry points, but for those in `$COG_DISABLE_PLUGINS`."""
        disabled = set(map(_normalised, os.environ.get(DISABLE, "").split(",")))
        # Reading a package's name and version parses its whole README, so do it once for each.
        describe = functools.cache(lambda dist: (dist.name, dist.version))
        for point in sorted(entry_points(group="cogsuite"), key=lambda point: point.value):
            package, version = describe(point.dist)
            if _normalised(package) not in disabled:
                with self._blaming(package, f"to load {point.value}"):
                    self.add(point.load(), package, version)

    def add(self, plugin: object, package: str, version: str = "") -> None:
        name = f"{package}:{len(self._packages)}"
        self._packages[name] = package, version
        self._offered.clear()
        try:
            self._manager.register(plugin, name)
            self._manager.check_pending()
            if not self._manager.get_hookcallers(plugin):
                raise pluggy.PluginValidationError(plugin, "it has no function marked @hookimpl.")
        except pluggy.PluginValidationError:
            self._manager.unregister(name=name)
            raise

    def remove(self, plugin: object) -> None:
        self._manager.unregister(plugin)
        self._offered.clear()

    def offered(self, kind: str) -> list[Method]:
        """The methods of one kind in pluggy's calling order, with both sides of any clash."""
        if kind not in self._offered:
            self._offered[kind] = self._collect(kind)
        return self._offered[kind]

    def methods(self, kind: str) -> dict[str, Method]:
        """The methods of one kind by name. `find` also refuses a name that is in dispute."""
        return {method.name: method for method in self.offered(kind)}

    def find(self, kind: str, name: str) -> Method:
        """Find a method by its kind and its name, which may be in another case, as UPGMA is."""
        require_type(name, str)
        if kind not in KINDS:
            raise unknown_name("kind of method", kind, KINDS)
        same = [each for each in self.methods(kind) if each.casefold() == name.casefold()]
        name = same[0] if len(same) == 1 else name
        found = [method for method in self.offered(kind) if method.name == name]
        if found[1:]:
            raise PluginError(_clash(found))
        if not found:
            raise self.explaining(unknown_name(kind, name, self.methods(kind)))
        return found[0]

    def explaining(self, error: CogError) -> CogError:
        """Add to an error about a missing thing the broken plugins that might have provided it."""
        return CogError("".join([str(error), *(f"\nNote: {each}" for each in self.failures())]))

    def failures(self, package: str | None = None) -> list[str]:
        """What has failed to load so far, of one package or of all."""
        return [
            failure
            for own, failure in dict.fromkeys(self._failures)
            if package is None or _normalised(own) == _normalised(package)
        ]

    def clashes(self, kind: str) -> list[str]:
        offered = self.offered(kind)
        rivals = ([each for each in offered if each.name == name] for name in self.methods(kind))
        return [_clash(methods) for methods in rivals if methods[1:]]

    def provided_by(self, package: str) -> list[Method]:
        methods = (method for kind in KINDS for method in self.offered(kind))
        return [each for each in methods if _normalised(each.plugin) == _normalised(package)]

    def warn(self, *kinds: str) -> None:
        """Warn of broken plugins, and of clashes among the methods of these kinds.

        It is for a step that uses whatever methods there are, and so would not miss a lost one.
        """
        clashes = [clash for kind in kinds for clash in self.clashes(kind)]
        for problem in [*self.failures(), *clashes]:
            log.warning(f"Warning: {problem}")

    def _collect(self, kind: str) -> list[Method]:
        found: list[Method] = []
        replaced: set[str] = set()
        for hook in reversed(getattr(self._manager.hook, KINDS[kind]).get_hookimpls()):
            own = self._methods_of(hook, kind)
            found += [method for method in own if hook.tryfirst or method.name not in replaced]
            if hook.tryfirst:
                replaced.update(method.name for method in own)
        return found

    def _methods_of(self, hook: pluggy.HookImpl, kind: str) -> list[Method]:
        package, version = self._packages[hook.plugin_name]
        functions = {}
        with self._blaming(package, f"in {KINDS[kind]}"):
            if not isinstance(returned := hook.function(), Mapping):
                raise TypeError(f"it returned {type(returned).__name__}, not functions by name.")
            functions = dict(returned)
        methods = []
        for name, function in functions.items():
            with self._blaming(package, f'to declare the {kind} "{name}"'):
                methods.append(Method(kind, name, function, package, version).declared())
        return methods

    @contextmanager
    def _blaming(self, package: str, doing: str) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {str(error).rstrip('.')}"
            failure = f"the plugin {package} failed {doing}: {cause}. {way_round(package)}"
            self._failures.append((package, failure))


def way_round(package: str) -> str:
    if package == BUILT_IN:
        return "Reinstall cogsuite."
    return f"To do without it, uninstall it or set {DISABLE}={package}."


def _clash(rivals: list[Method]) -> str:
    other = next((each for each in rivals if not each.built_in), rivals[0])
    plugins = " and ".join(method.plugin for method in rivals)
    return (
        f'the plugins {plugins} each provide the {other.kind} "{other.name}". Uninstall one, or '
        f"leave one out, as with {DISABLE}={other.plugin}."
    )


def _normalised(package: str) -> str:
    """Return the one spelling of a package's name, without case or punctuation (PEP 503)."""
    return re.sub(r"[-_.]+", "-", package.strip()).lower()


@functools.cache
def registry() -> Registry:
    installed = Registry()
    installed.load_installed()
    return installed


def find(kind: str, method: Method | str) -> Method:
    """Find an installed method by its kind, such as "learner", and its name.

    Use it to set a method's options before you pass the method on.

    >>> find("learner", "pmi").using(pseudocount=1)
    """
    return method if isinstance(method, Method) else registry().find(kind, method)
