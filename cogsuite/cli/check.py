from collections import Counter

import typer

from cogsuite.checks.check import check
from cogsuite.cli import options as shared
from cogsuite.cli.messages import note, with_flags
from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.session import session_of
from cogsuite.errors import counted

_SHOWN = 15


def command(
    context: typer.Context,
    dataset: shared.Dataset,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """It looks for stray symbols, thin coverage, duplicates and the like, and changes nothing.

    Example: cog check demo
    """
    session = session_of(context, dataset, languages, exclude)
    findings = check(session.wordlist, session.analysis(compute=False).decisions.placed_words)
    seen: Counter[str] = Counter()
    rows = []
    for finding in findings:
        seen[finding.kind] += 1
        if style is not Format.TABLE or seen[finding.kind] <= _SHOWN:
            detail, examples = with_flags(finding.detail), "; ".join(finding.examples)
            rows.append((finding.kind, finding.subject, finding.count, detail, examples))
    print_rows(["kind", "subject", "count", "detail", "examples"], rows, style)
    problems = sum(finding.is_problem for finding in findings)
    note(f"Found {counted(problems, 'thing')} to look at." if problems else "Found no problem.")
    if len(rows) < len(findings):
        note(f"The table has the first {_SHOWN} of each kind. --format csv lists them all.")
