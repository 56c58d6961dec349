"""The report, in a real browser. It has the workbench's views, so these test those too."""

import shlex
import shutil
import time

import pytest
from playwright.sync_api import expect

from cogsuite.workflows.report.page import render_report
from cogsuite.workflows.results import RunRequest, analyse
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.workbench.bench import Workbench
from cogsuite.workflows.workbench.replies import Later
from tests.browsers import texts, until
from tests.conftest import Cog
from tests.files import saved, write_small_list

FORM = "</script><script>document.title='x'</script>"
LANGUAGE = "<img src=x onerror=alert(1)> of a village with a name of over sixty characters"
MEANING = "<b>&amp;$data"


@pytest.fixture(scope="module")
def made(tmp_path_factory, demo):
    """A store with a list that has markup for names, and a report after two edits."""
    folder = tmp_path_factory.mktemp("report")
    source, cog = write_small_list(folder / "<i>.tsv", demo), Cog(folder / "cog.duckdb")
    text = source.read_text("utf-8").replace("Dutch", LANGUAGE).replace("\tVater\t", f"\t{FORM}\t")
    text = text.replace("\twho\twho", "\twho\tWHO").replace("\twho\t", f"\t{MEANING}\t")
    text = text.replace("f aː t ə r", "f aː t ə ☃")
    source.write_text(text.replace("\tuno\t", "\tʻuno\t"), "utf-8")
    cog("ingest", source)
    cog("judge", "<i>", "194", "--apart")
    cog("judge", "<i>", "139", "--loan")
    cog("run", "<i>", "--out", folder / "results", "--bootstrap", 10, "--seed", 3)
    cog.report = shutil.copy(folder / "results/report.html", folder / "alone.html")
    return cog


@pytest.fixture
def page(visit, made):
    return visit(made.report.as_uri())


def show(page, view):
    page.locator("nav").get_by_role("link", name=view, exact=True).click()
    until(page, "title", f": {view}")


def found(page, query):
    page.fill("#search", query)
    return texts(page, "#results .what")


def test_search_ranks_meanings_and_whole_words_first(page):
    assert [each.split()[0] for each in found(page, "man")[:2]] == ["man", "English"]
    for query, expected in [
        ("MADRE", "madre"),
        ("german fish", "Fisch"),
        ("211", "padre"),
        ("funf", "fünf"),
        ("’uno", "ʻuno"),
        ("uno", "ʻuno"),
        ("set 52", "‘fish’"),
    ]:
        assert expected in found(page, query)[0], query
    assert found(page, "nonesuch") == []
    found(page, "padre")
    page.keyboard.press("Enter")
    expect(page.locator("tr.current .written")).to_have_text("padre")


def test_meanings_are_in_order_and_keys_lead_through_them(page):
    show(page, "Sets")
    assert texts(page, ".meanings a")[1:5] == ["all", "big", "bird", "father"]
    page.keyboard.type("..")
    expect(page.locator("main h1")).to_have_text("big")
    assert texts(page, ".borrowed .written") == ["grande"]
    page.go_back()
    expect(page.locator("main h1")).to_have_text("all")


def test_nothing_can_be_edited(page):
    show(page, "Sets")
    expect(page.locator("#sets")).to_contain_text("Proto-form")  # These are drawn after the words.
    before = page.inner_text("#sets")
    page.keyboard.type("slmec")
    assert page.inner_text("#sets") == before
    assert page.locator("dialog, button.edits").count() == 0


def test_markup_in_the_wordlist_is_shown_as_text_in_every_view(page):
    assert found(page, "<script>") == [f"German {FORM} ‘father’"]
    page.keyboard.press("Escape")
    for view in texts(page, "nav a"):
        show(page, view)
        assert page.locator("img[src=x], main script").count() == 0
        if view in ("Sets", "Words", "Tree", "Distances"):
            assert LANGUAGE in page.text_content("main")
    assert page.title().startswith("<i>:")


def test_the_users_and_the_sources_decisions_are_told_apart(page):
    page.goto(page.url.partition("#")[0] + "#sets?word=194")
    expect(page.locator("tr.current .by")).to_have_text("you")
    assert texts(page, "#sets .by.source") == ["source"] * 3


def test_the_report_marks_the_cells_that_the_workbench_does(page, made):
    answer = Workbench(made.store).opened("<i>").answer
    while isinstance(found := answer("irregular", {"morphemes": False}, None), Later):
        time.sleep(0.05)
    key, marks = next(iter(found.items()))
    page.goto(page.url.partition("#")[0] + f"#sets?word={key[1:]}")
    expect(page.locator("tr.current .irregular")).to_have_count(len(marks["cells"]))


def test_an_example_opens_its_set_marked_and_back_restores_the_table(page):
    show(page, "Correspondences")
    page.select_option("#language-0", "German")
    page.select_option("#language-1", "English")
    expect(page.locator("th").nth(1)).to_have_text("English")
    line = page.locator("tbody tr", has=page.locator(".more")).first
    number, count = int(line.locator(".more").first.inner_text()), line.locator("a").count()
    handle = line.element_handle()
    line.locator(".more").first.click()
    assert len(handle.query_selector_all("a")) == count + number
    page.get_by_role("link", name="Fisch : fish").first.click()
    expect(page.locator("tr.marked .written")).to_have_count(2)
    assert sorted(texts(page, "tr.marked .written")) == ["Fisch", "fish"]
    page.go_back()
    expect(page.locator("main th").nth(1)).to_have_text("English")
    assert [page.input_value(f"#language-{n}") for n in (0, 1)] == ["German", "English"]


def test_an_example_points_at_the_column_of_its_correspondence(page):
    page.goto(
        page.url.partition("#")[0] + "#correspondences?language=German&language=English&sound=n"
    )
    page.get_by_role("link", name="Mann : man").click()
    until(page, "tr.marked .cell.current", "n")


def test_search_finds_the_sources_label_and_shows_it_however_far_one_has_scrolled(page):
    show(page, "Words")
    page.evaluate("document.querySelector('main').scrollTop = 2000")
    assert "‘<b>&amp;$data’" in found(page, "WHO")[0]
    expect(page.locator("#results li").first).to_be_in_viewport()


def test_disagreements_with_the_source_are_marked_and_ranked(page):
    show(page, "Queue")
    doubts = [int(each.rstrip("%")) for each in texts(page, "tbody td:first-child")]
    assert doubts == sorted(doubts, reverse=True)
    page.locator("tbody td:nth-child(2) a").first.click()
    until(page, "tr.current .differs", "machine: ")


def test_names_in_the_figures_are_whole_and_of_a_size_to_read(page):
    for view, names in [("Tree", ".tip"), ("Distances", ".down span")]:
        show(page, view)
        name = page.locator(names, has_text="over sixty characters")
        assert name.text_content() == LANGUAGE and name.bounding_box()["height"] >= 12
    assert name.evaluate("name => name.scrollWidth == name.clientWidth")


def test_long_answers_are_deflated_and_read_back(visit, made, monkeypatch, tmp_path):
    monkeypatch.setattr("cogsuite.workflows.report.page._LONGEST_PLAIN", 0)
    text = render_report(analyse(Session(made.store, "<i>"), RunRequest(bootstrap=0)))
    assert "We analysed" not in text
    page = visit(saved(tmp_path, text, "report.html").as_uri())
    assert "We analysed 80 words" in page.inner_text("#methods")


def test_the_tree_is_searched_rerooted_and_downloaded(page):
    show(page, "Tree")
    page.fill("#find-language", "engl")
    assert texts(page, ".tree .match") == ["English"]
    page.get_by_role("button", name="Root here").click()
    expect(page.get_by_role("button", name="First root")).to_be_visible()
    tips = sorted(page.locator(".tip").all(), key=lambda tip: tip.bounding_box()["y"])
    assert [tip.text_content() for tip in tips[:2]] == ["English", "Italian"]
    with page.expect_download() as download:
        page.get_by_role("button", name="Download SVG").click()
    assert ">Italian</text>" in download.value.path().read_text("utf-8")


def test_the_heat_map_gives_a_cells_value(page, made):
    show(page, "Distances")
    page.locator(".frame").press("ArrowRight")
    first, second = texts(page, ".heat-map .down span")[:2]
    query = "SELECT distance FROM distances WHERE language_a IN {0} AND language_b IN {0}"
    distance = max(made.sql(query.format((first, second))))[0]
    assert page.inner_text(".readout") == f"{first} and {second}: {distance:.2f}"


def test_a_finding_leads_to_its_word(page):
    show(page, "Check")
    page.locator("main a", has_text=FORM).first.click()
    expect(page.locator("tr.current .written")).to_have_text(FORM)


def test_printing_lays_out_every_word(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(page.locator("#paper .set tbody tr:visible")).to_have_count(80)
    expect(page.locator("#paper #methods")).to_be_visible()
    assert {"Sound laws", "Family tree", "History"} <= set(texts(page, "#paper h1"))


def test_a_phone_scrolls_only_within_a_view_and_keeps_the_names(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for view in texts(page, "nav a"):
        show(page, view)
        assert page.evaluate("document.querySelector('main').scrollWidth") == 360, view
    page.goto(page.url.partition("#")[0] + "#sets?word=115")
    name = page.locator("tr.current th")
    left = name.bounding_box()["x"]
    assert name.evaluate("th => th.closest('.scroll').scrollLeft = 150") == 150
    assert name.bounding_box()["x"] == left


def test_the_methods_claim_only_the_corrections_of_the_selected_languages(page, made, visit):
    assert "2 manual edits" in page.inner_text("#methods")
    out = made.report.parent / "part"
    made("run", "<i>", "--out", out, "-x", "Italian", "--bootstrap", 0)
    methods = visit((out / "report.html").as_uri()).inner_text("#methods")
    assert "1 manual edit." in methods and "loan" not in methods


def test_the_suggested_commands_give_the_pages_numbers(page, made):
    lines = {line.split()[1]: shlex.split(line)[1:] for line in texts(page, "#commands code")}
    score = texts(page, ".prose > .scroll tbody td")[3]
    assert score in made(*lines["evaluate"]).stdout
    tree = made(*lines["tree"], "--format", "newick").stdout
    assert tree.strip() == (made.report.parent / "results/tree.nwk").read_text("utf-8").strip()
    assert len(made.rows(*lines["align"])) >= 60
    made(*lines["check"])
    rows = made.rows(*lines["correspondences"])
    show(page, "Correspondences")
    assert [each["count"] for each in rows] == texts(page, "tbody td:nth-child(3)")


def test_among_many_languages_each_is_offered_with_its_nearest(visit, cog_small, monkeypatch):
    monkeypatch.setattr("cogsuite.workflows.workbench.views.neighbours.MOST_LANGUAGE_PAIRS", 4)
    cog_small("run", "small", "--out", "results", "--bootstrap", 0)
    page = visit((cog_small.store.path.parent / "results/report.html").as_uri())
    show(page, "Correspondences")
    page.select_option("#language-0", "Italian")
    expect(page.locator("#language-1 option")).to_have_count(1)


def test_a_list_that_the_model_was_trained_on_is_not_called_blind(visit, cog, tmp_path):
    from cogsuite import read_wordlist
    from tests.support import shared

    words = read_wordlist(shared("data/cldf/walworthpolynesian"))
    rows = [(*w[:3], w.segments, w.cognate_set) for w in words.take(words.language < 3).words()]
    lines = ["DOCULECT\tCONCEPT\tFORM\tTOKENS\tCOGID", *("\t".join(r) for r in rows if r[-1])]
    cog("run", saved(tmp_path, "\n".join(lines), "three.tsv"), "--out", "out", "--bootstrap", 0)
    text = visit((tmp_path / "out/report.html").as_uri()).inner_text("main")
    assert text.count("not a blind test") == 2 and "hidden from" not in text
