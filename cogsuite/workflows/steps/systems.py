"""Turn the models, aligners, similarities and measures that a user lists into scorings."""

import itertools
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cogsuite.errors import CogError, PluginError
from cogsuite.methods.method import OptionValue
from cogsuite.methods.registry import registry
from cogsuite.scoring.model import Model
from cogsuite.scoring.scoring import Scoring
from cogsuite.workflows.models import resolve_model
from cogsuite.workflows.sessions.session import Session

log = logging.getLogger(__name__)

ALL = "all"
_LEVELS = re.compile(r"(.+):(?:all|(\d+)-(\d+))")


@dataclass(frozen=True)
class Systems:
    """Every model with every aligner and similarity, and each measure by itself.

    A model may be `NAME:3-6` or `NAME:all`, and any of the others may be `all`.
    """

    models: Sequence[str] = ()
    aligners: Sequence[str] = ()
    similarities: Sequence[str] = ()
    measures: Sequence[str] = ()

    @classmethod
    def of(cls, *names: Sequence[str] | None) -> "Systems":
        return cls(*(tuple(each or ()) for each in names))

    def __bool__(self) -> bool:
        return bool(self.models or self.aligners or self.similarities or self.measures)

    def scorings(self, session: Session, options: Mapping[str, OptionValue]) -> list[Scoring]:
        """With nothing listed, this is the default scoring alone."""
        if self.measures and not self.models and (self.aligners or self.similarities):
            raise CogError("a measure works alone. Add a --model for the aligner or similarity.")
        models = [model for name in self.models for model in _models(session, name)]
        if not models and not self.measures:
            models = list(filter(None, [session.scoring().model]))
        choices = _named("aligner", self.aligners), _named("similarity", self.similarities)
        found = [Scoring.of(*chosen) for chosen in itertools.product(models, *choices)]
        found += [Scoring.of(measure=name) for name in _named("measure", self.measures) if name]
        distinct = {scoring.label: scoring.taking(options) for scoring in found}
        return [
            scoring
            for label, scoring in distinct.items()
            if scoring.model
            or ALL not in self.measures
            or label in self.measures
            or _suits(scoring, session)
        ]


def _named(kind: str, names: Sequence[str]) -> list[str | None]:
    if ALL in names:
        registry().warn()
    everything = list(registry().methods(kind))
    return [each for name in names for each in (everything if name == ALL else [name])] or [None]


def _models(session: Session, text: str) -> list[Model]:
    several = _LEVELS.fullmatch(text)
    name = several[1] if several else text
    model = resolve_model(session.store, name, session.wordlist.notation)
    if not several:
        return [model]
    levels = sorted(model.matrices)
    if several[2]:
        low, high = sorted(model.at(int(end)).level for end in several.group(2, 3))
        levels = [level for level in levels if low <= level <= high]
    return [model.at(level) for level in levels]


def _suits(scoring: Scoring, session: Session) -> bool:
    """`all` passes over the measures that refuse the data, which two languages will show."""
    try:
        scoring.prepare(session.wordlist.select(session.wordlist.languages[:2]))
    except PluginError:
        raise
    except CogError as error:
        log.warning(f"Left out: {error}")
        return False
    return True
