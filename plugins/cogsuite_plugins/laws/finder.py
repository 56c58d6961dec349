"""Ordered sound laws by minimum description length (Rissanen 1978)."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from cogsuite.plugin import (
    Change,
    CogError,
    Descent,
    Environment,
    Environments,
    Evidence,
    Law,
    Notation,
    cost_scale,
    track,
)
from cogsuite_plugins.laws.chronology import confirmed, in_order, tested
from cogsuite_plugins.laws.grouping import chart_order, grouped, in_series, likenesses
from cogsuite_plugins.laws.layers import with_layers
from cogsuite_plugins.laws.sources import later_view, sources
from cogsuite_plugins.laws.splits import Draft, Reflexes, Splitter

# In a short list, a law must derive so many more sounds than it spoils.
_LEAST_COST = 2
# Among real cognates, up to about this share of the sounds lack their commonest reflex.
_USUAL_VARIETY = 0.35


def ordered(
    descents: list[Descent],
    *,
    law_cost: Annotated[
        int, "How many more sounds a law must derive than it spoils. 0 goes by the list's size."
    ] = 0,
) -> list[list[Law]]:
    """Ordered laws with natural classes, each of which explains more than it costs."""
    if law_cost < 0:
        raise CogError("the cost of a law must be 0 or more.")
    return [_laws(each, law_cost) for each in track(descents, "Finding laws", len(descents))]


def _laws(descent: Descent, law_cost: int) -> list[Law]:
    """A first pass reads environments in the proto-forms.

    The second may also read them in the forms that the first derives, which finds the laws that
    others feed. It favours the environments of the other sounds' laws, which finds whole series.
    """
    if not descent.reflexes:
        return []
    evidence = Evidence.of(descent)
    least = law_cost or _suited_cost(evidence)
    environments = Environments(evidence.proto.sounds, max(1, least / _LEAST_COST))
    changing = sources(evidence, least)
    first = [draft for each in changing for draft in Splitter(environments, least).drafts(each)]
    later = evidence.proto
    for law, _ in _arranged(first, evidence):
        later = later.after(law, evidence.applying(later, law))
    splitter = Splitter(environments, least, _familiar(changing, first, descent.notation))
    drafts = [
        draft
        for each in changing
        for draft in splitter.drafts(replace(each, views=[*each.views, later_view(each, later)]))
    ]
    laws = tested(_arranged(drafts, evidence), evidence, environments, least)
    return with_layers(confirmed(laws, descent, least))


def _suited_cost(evidence: Evidence) -> int:
    """Accidents recur more in a long list, and in one whose words are hardly cognate."""
    counts = np.zeros((len(evidence.proto.sounds.names), len(evidence.outcomes)))
    np.add.at(counts, (evidence.proto.codes, evidence.attested[::2]), 1)
    # The first outcome is the unknown one.
    variety = 1 - counts[:, 1:].max(axis=1).sum() / counts[:, 1:].sum()
    scale = cost_scale(len(evidence.descent.reflexes)) * max(1, variety / _USUAL_VARIETY)
    return int(_LEAST_COST * scale)


def _familiar(
    changing: list[Reflexes], drafts: list[Draft], notation: Notation
) -> dict[Change, list[Environment]]:
    """For each attested change, the environments in which other sounds undergo a like one."""
    laws = [(law, likenesses(law.changes[0], notation)) for law, _ in drafts if law.where]
    changes = (each.change(n) for each in changing for n in range(1, len(each.outcomes)))
    return {
        change: [
            law.environment
            for law, keys in laws
            if law.changes[0].source != change.source and keys & likenesses(change, notation)
        ]
        for change in changes
    }


def _arranged(drafts: list[Draft], evidence: Evidence) -> list[Draft]:
    notation = evidence.descent.notation
    joined = grouped(in_series(drafts, evidence.proto), notation)
    joined.sort(key=lambda draft: chart_order(draft.law.changes[0], notation))
    return in_order(joined, evidence)
