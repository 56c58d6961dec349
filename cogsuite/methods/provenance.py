"""What made a result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cogsuite.methods.method import Method
from cogsuite.wordlist.words import Origin


@dataclass(frozen=True)
class Provenance:
    """The data, the options and the plugin methods behind a result.

    `edits` numbers the user's edits that were in force: all of them if the result `uses_sets`,
    and else those to words. `models` has the fingerprint of each model that was used, by name.
    `inherited` has the methods behind any inferred sets that were used, as `records` gave them.
    """

    origins: Sequence[Origin]
    options: Mapping[str, object]
    methods: Sequence[Method] = ()
    edits: Sequence[int] | None = None
    uses_sets: bool = False
    models: Mapping[str, str] = field(default_factory=dict)
    inherited: Sequence[Mapping[str, Any]] = ()

    @property
    def records(self) -> list[dict[str, Any]]:
        """Each method as plain data: its kind, name, plugin, version and options."""
        own = [
            {"kind": m.kind, "name": m.name, "plugin": m.plugin, "version": m.version}
            | {"options": m.settings}
            for m in self.methods
        ]
        return [*own, *(dict(each) for each in self.inherited if each not in own)]

    @property
    def settings(self) -> dict[str, Any]:
        """The options that were set."""
        return {name: value for name, value in self.options.items() if value not in (None, [], ())}
