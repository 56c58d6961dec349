"""The manual's examples run, its links lead somewhere, and it names every command and option."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from cogsuite.cli.main import COMMANDS, app
from cogsuite.methods.registry import KINDS, registry
from tests.support import ROOT, require, shared

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
# These would start the tests again, or change the environment that they run in.
NOT_RUN = re.compile(r"pytest|pip install|cog edit")


def examples(page):
    return [block for block in BLOCK.findall(PAGES[page]) if block[0] in ("sh", "python", "sql")]


def run_line(cog, line):
    """A plain `cog` command runs in this process, which saves loading the kernels again.

    Returns what such a command printed.
    """
    line = line.removeprefix("uv run ")
    words = shlex.split(line, comments=True)
    if not words or NOT_RUN.search(line):
        return ""
    if words[0] == "cog" and not {"|", "&&", "<"} & set(words) and "$" not in line:
        if words[-2:-1] != [">"]:
            return cog(*words[1:]).output
        Path(words[-1]).write_text(cog(*words[1:-2]).stdout, "utf-8")
        return ""
    for program in {"bash", *({"iqtree2", "mb", "awk"} & set(words))}:
        require(shutil.which(program), program)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(
        ["bash", "-eo", "pipefail", "-c", line], env={**os.environ, "PATH": path}, check=True
    )
    return ""


def run_page(cog, page):
    """A page's examples share a folder and their Python names."""
    if page != "README.md":
        cog("ingest", "demo")
    names = {"__name__": "example"}
    for language, code in examples(page):
        if re.search(r"ingest (dyen|kessler|iecor)|COG_DATA", code):
            shared("data")
        if language == "python":
            exec(compile(code, page, "exec"), names)
        elif language == "sql":
            cog("sql", code)
        else:
            for line in code.replace("\\\n", " ").splitlines():
                run_line(cog, line)


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p) and "tutorial" not in p])
def test_the_examples_run(cog, page):
    run_page(cog, page)


def not_printed(shown, printed):
    """The lines of an abridged output that are not in the real one, in that order."""
    remaining = iter(" ".join(line.split()) for line in printed.splitlines())
    wanted = [" ".join(line.split()) for line in shown.splitlines() if line]
    patterns = [".*".join(re.escape(part.strip()) for part in line.split("…")) for line in wanted]
    return [
        line
        for line, pattern in zip(wanted, patterns, strict=True)
        if not any(re.fullmatch(pattern, each) for each in remaining)
    ]


def test_the_tutorial_prints_what_it_shows_and_keeps_its_edits(cog):
    shutil.copytree(
        shared("data/cldf/walworthpolynesian"),
        "walworthpolynesian/cldf",
        copy_function=shutil.copyfile,
    )
    printed, wrong = None, []
    for language, code in BLOCK.findall(PAGES["docs/tutorial.md"]):
        if language == "sh":
            printed = "".join(run_line(cog, line) for line in code.splitlines())
        elif printed is not None and not_printed(code, printed):
            wrong.append(f"The page has\n{code}but the command prints\n{printed}")
    assert not wrong, "\n".join(wrong)

    # No coding of the experts' has come along with the words.
    sql = "SELECT count(cognate_set), bool_or(loan) FROM words WHERE dataset = 'poly'"
    assert cog.sql(sql) == [(0, False)]
    with Path("results/words.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    sets = {(row["DOCULECT"], row["FORM"], row["CONCEPT"]): row["COGID"] for row in rows}
    assert sets["Tahitian", "miti", "sea"] == sets["Tahitian", "miti", "salt"]
    assert sets["Samoan", "mutia", "grass"] == sets["Tahitian", "matie", "grass"]
    assert {row["FORM"] for row in rows if row["DONOR"] == "English"} == {"kaukani", "tauatini"}
    assert "Polynesian" not in Path("results/tree.nwk").read_text("utf-8")
    assert Path("tree.pdf").read_bytes().startswith(b"%PDF")
    for name in ["report.html", "dictionary.html", "tree.svg", "laws.csv", "proto-forms.csv"]:
        assert Path("results", name).stat().st_size


def options_of(name=None):
    """Each option's spellings."""
    command = typer.main.get_command(app)
    if name:
        command = command.resolve_command(typer.Context(command), [name])[1]
    spellings = ({*each.opts, *each.secondary_opts} for each in command.params)
    return [each for each in spellings if any(flag.startswith("--") for flag in each)]


def test_every_command_and_option_is_documented():
    common, *sections = PAGES["docs/commands.md"].split("\n## cog ")
    sections = {section.split()[0]: section for section in sections}
    assert sections.keys() == COMMANDS.keys()
    methods = [method for kind in KINDS for method in registry().methods(kind).values()]
    of_plugins = {option.flag for method in methods for option in method.options.values()}
    anywhere = set(FLAG.findall(" ".join(PAGES.values())))
    for name in [None, *COMMANDS]:
        text = (
            common
            + sections.get(name, "")
            + (sections["ingest"] if name in ("run", "edit") else "")
        )
        known = set(FLAG.findall(text)) | (of_plugins & anywhere)
        assert [each for each in options_of(name) if not each & known] == [], name


def test_the_reference_names_no_option_that_its_command_lacks():
    for section in PAGES["docs/commands.md"].split("\n## cog ")[1:]:
        name = section.split()[0]
        assert set(FLAG.findall(section)) <= set().union(*options_of(name)), name


def test_every_built_in_method_is_documented():
    named = set(re.findall(r"(?<=`)[\w-]+(?=`)", " ".join(PAGES.values())))
    methods = [method for kind in KINDS for method in registry().methods(kind).values()]
    assert {method.name for method in methods if method.plugin == "cogsuite"} - named == set()


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', BLOCK.sub("", PAGES[page])):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert link.startswith("https://") or target.exists(), link
        if anchor and not link.startswith("https://"):
            headings = re.findall(r"^#+ (.*)", BLOCK.sub("", target.read_text("utf-8")), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"]] == ["README.md"]
