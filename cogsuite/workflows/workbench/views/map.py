"""The languages, or one meaning's words, on a map."""

import cogsuite
from cogsuite.maps.places import grouping_columns
from cogsuite.maps.points import language_map, meaning_map
from cogsuite.workflows.steps.groups import chosen_groups
from cogsuite.workflows.steps.maps import KEPT_DETAILS
from cogsuite.workflows.workbench.snapshot import Snapshot


def answer(
    snapshot: Snapshot, meaning: str | None = None, groups: str | None = None
) -> dict[str, object]:
    words, drawing = snapshot.wordlist, None
    details = {name: words.metadata.language(name) for name in words.languages}
    shown = set(words.language_names[words.of_meanings([meaning] if meaning else [])])
    if any(None not in (details[name].latitude, details[name].longitude) for name in shown):
        if meaning:
            found = meaning_map(snapshot.analysis.sets, meaning)
        else:
            found = language_map(words, chosen_groups(words, groups, snapshot.phylogeny) or None)
        drawing = cogsuite.figure_bytes(cogsuite.map_figure(found)).decode()
    places = [
        {"language": name, **{detail: getattr(each, detail) for detail in KEPT_DETAILS}}
        for name, each in details.items()
    ]
    return {"drawing": drawing, "places": places, "columns": grouping_columns(words)}


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    return []
