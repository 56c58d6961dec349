"""What the data check finds."""

from cogsuite.checks.check import check
from cogsuite.workflows.workbench.snapshot import Snapshot

_MOST_WORDS = 500


def answer(snapshot: Snapshot) -> dict[str, object]:
    words, placed = snapshot.analysis.sets.wordlist, snapshot.analysis.decisions.placed_words
    findings = snapshot.results.findings if snapshot.results else check(words, placed)
    coverage = [f"Coverage: {each.detail}." for each in findings if not each.is_problem]
    problems = [
        {
            "kind": each.kind,
            "subject": each.subject,
            "count": each.count,
            "detail": each.detail,
            "examples": each.examples,
            "words": snapshot.refer(each.rows[:_MOST_WORDS]),
        }
        for each in findings
        if each.is_problem
    ]
    return {"account": [*snapshot.account, *coverage], "problems": problems}
