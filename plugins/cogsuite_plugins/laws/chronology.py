"""Put laws in an order in which each changes just the sounds that it is meant to."""

from dataclasses import replace

import numpy as np

from cogsuite.plugin import (
    Change,
    Descent,
    Environments,
    Evidence,
    Floats,
    History,
    Law,
    Stage,
    surroundings,
)
from cogsuite_plugins.laws.splits import Draft

# A law is given a new environment if it misses or oversteps this share of its sites.
_MOST_ASTRAY = 0.1
_MOST_ROUNDS = 10


def in_order(drafts: list[Draft], evidence: Evidence) -> list[Draft]:
    """Order the drafts so that each feeds those that need it, and spoils as few as may be.

    Hawaiian *k > ʔ comes before *t > k, or the new k would change again. Laws that do not affect
    each other keep their order.
    """
    if len(drafts) < 2:
        return drafts
    gained = _feeding(drafts, evidence)
    # How much better it is to have the row's law before the column's than after it.
    preference, order = gained - gained.T, list(range(len(drafts)))
    for _ in range(_MOST_ROUNDS):
        before = list(order)
        for law in before:
            place = order.index(law)
            order.remove(law)
            worth = np.append(0, np.cumsum(preference[order, law]))
            best = (worth == worth.max()).nonzero()[0]
            order.insert(best[np.abs(best - place).argmin()], law)
        if order == before:
            break
    return [drafts[law] for law in order]


def _feeding(drafts: list[Draft], evidence: Evidence) -> Floats:
    """How many more of its own sites the column's law reaches, less others', after the row's."""
    proto = evidence.proto
    stages = [proto, *(proto.after(law, evidence.applying(proto, law)) for law, _ in drafts)]
    # All those stages are searched as one.
    owner = np.repeat(np.arange(len(stages)), [len(stage.codes) for stage in stages])
    codes, slots = (
        np.concatenate([getattr(s, name) for s in stages]) for name in ("codes", "slots")
    )
    every, scores = Stage(proto.sounds, codes, slots, proto.stress), []
    for draft in drafts:
        sites, _ = every.matches(draft.law)
        meant = np.full(2 * len(proto.codes), 0 if draft.law.sporadic else -1)
        meant[draft.slots] = 1
        scores.append(np.bincount(owner[sites.starts], meant[every.slots_of(sites)], len(stages)))
    table = np.array(scores).T
    gained: Floats = table[1:] - table[0]
    return gained


def tested(
    drafts: list[Draft], evidence: Evidence, environments: Environments, least: int
) -> list[Law]:
    """Apply the drafts in turn, and keep those that derive `least` more sounds than they spoil.

    Where earlier laws have changed a draft's surroundings, its environment is found anew.
    """
    stage, laws = evidence.proto, []
    for draft in drafts:
        law = draft.law
        reached = stage.slots_of(evidence.applying(stage, law).sites)
        astray = len(np.setxor1d(reached, draft.slots))
        if not law.sporadic and astray > _MOST_ASTRAY * len(draft.slots):
            rivals = [law, _refitted(draft, stage, evidence, environments)]
            law = max(rivals, key=lambda each: _gains(each, stage, evidence).clip(0).sum())
        paying = _gains(law, stage, evidence) >= least
        if paying.any():
            changes = tuple(each for each, pays in zip(law.changes, paying, strict=True) if pays)
            laws.append(replace(law, changes=changes))
            stage = stage.after(laws[-1], evidence.applying(stage, laws[-1]))
    return laws


def confirmed(laws: list[Law], descent: Descent, least: int) -> History:
    """Drop the changes that later laws undo, until all that are left show in the attested words."""
    while True:
        kept: dict[int, list[Change]] = {}
        history = History.of(descent, laws)
        for number, law, change, examples, exceptions in history.tallies:
            enough = max(least, 0 if law.sporadic else len(exceptions))
            if len(examples) >= enough and len(set(examples)) >= min(least, 2):
                kept.setdefault(number - 1, []).append(change)
        if sum(map(len, kept.values())) == len(history.tallies):
            return history
        laws = [replace(laws[place], changes=tuple(own)) for place, own in kept.items()]


def _gains(law: Law, stage: Stage, evidence: Evidence) -> Floats:
    """For each change, the sounds that it makes right, less those that were right before it.

    A change that fails more often than not gains nothing.
    """
    sites, changes = evidence.applying(stage, law)
    counts = np.zeros((3, len(law.changes)))
    for number, result in zip(changes.tolist(), evidence.results(stage, sites), strict=True):
        if result is not None:
            source, target = law.changes[number]
            counts[0 if result == target else 1 if result == source else 2, number] += 1
    right, spoiled, other = counts
    return np.where(right >= spoiled + other, right - spoiled, 0)


def _refitted(draft: Draft, stage: Stage, evidence: Evidence, environments: Environments) -> Law:
    views, wanted = [], []
    for source, _ in draft.law.changes:
        sites = stage.sites(source)
        sites = sites.take(np.array([r is not None for r in evidence.results(stage, sites)], bool))
        views.append(surroundings(stage, sites))
        wanted.append(np.isin(stage.slots_of(sites), draft.slots))
    splits = environments.best(np.hstack(views), np.hstack(wanted), 2)
    return Law(draft.law.changes, splits[0].environment) if splits else draft.law
