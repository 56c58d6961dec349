"""Finding one's way through a long meaning, compounds, and the machine's help with both."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.views import queue
from tests.browsers import row, served, sets_on, texts, until
from tests.conftest import Cog
from tests.files import saved
from tests.server.conftest import Tab

LANGUAGES = [f"Village {number}" for number in range(1, 15)]
# Every other meaning ends in one suffix. The source has the last "mata" in the set of "lima".
ROOTS = {"eye": "m a t a", "hand": "l i m a", "ear": "t a l i ŋ a", "tooth": "n i p o"}
STRAY = "14"


@pytest.fixture(scope="module")
def compounds_store(tmp_path_factory):
    """Fourteen languages whose source codes morphemes, but not whole words."""
    lines, folder = ["DOCULECT\tCONCEPT\tTOKENS\tCOGIDS"], tmp_path_factory.mktemp("compounds")
    for number, (meaning, root) in enumerate(ROOTS.items(), 1):
        for language in LANGUAGES:
            own = 9 if (meaning, language) == ("eye", LANGUAGES[-1]) else number
            lines.append(f"{language}\t{meaning}\t{root} + k u\t{own} 8")
    cog = Cog(folder / "cog.duckdb")
    cog("ingest", saved(folder, "\n".join(lines), "compounds.tsv"), "--notation", "ipa")
    cog("cluster", "compounds")
    return cog.store.path


@pytest.fixture
def address(cog, compounds_store):
    shutil.copy(compounds_store, cog.store.path)
    with served(cog.store, "compounds") as server:
        yield server.address


@pytest.fixture
def tab(address, visit):
    return Tab(visit(f"{address}#sets?meaning=eye"))


def morpheme_sets(cog, *words):
    found = dict(cog.sql("SELECT word_id, morpheme_sets FROM analysis"))
    return [found[str(word)] for word in words]


def test_compounds_open_by_morpheme_with_other_meanings_folded_away(tab):
    page, suffix = tab.page, tab.page.locator('.set[data-set="8"]')
    assert texts(page, ".chip") == ["ku ×56", "mata ×13", "mata"]
    assert suffix.locator("tbody tr").count() == 14
    suffix.get_by_role("button", name="42 more, in ‘ear’, ‘hand’, ‘tooth’").click()
    expect(suffix.locator("tbody tr")).to_have_count(56)
    until(page, ".differs")
    tab.press("z")
    expect(suffix.locator("tbody tr")).to_have_count(14)
    tab.press("ArrowLeft")
    until(page, '.set:not([data-set="8"]) .cell.current', "a")
    page.click('.chip[data-set="1"]')
    tab.press("i")
    until(page, '.set[data-set="9"] tr.current')


def test_the_queue_ranks_morphemes_and_one_key_mends_the_first(tab, cog):
    tab.press("q")
    until(tab.page, ".guide", "Doubt 1 of 1The machine has it with 1")
    assert texts(tab.page, "tr.current :is(th, .differs)") == ["Village 14", "machine: with 1"]
    until(tab.page, '.likely .candidate[data-set="1"]')
    tab.press("y")
    tab.said("Moved morpheme 1 of Village 14")
    assert morpheme_sets(cog, STRAY) == ["1 8"]
    tab.press("q")
    tab.said("No doubt is left")


def test_a_language_is_found_and_words_are_dropped_on_the_outline(tab, cog):
    tab.press("f")
    tab.type("age 14\n")
    until(tab.page, '.set[data-set="8"] tr.current', "Village 14")
    tab.page.click('.chip[data-set="9"]')
    tab.page.locator('.set[data-set="9"] th').drag_to(tab.page.locator('.chip[data-set="1"]'))
    tab.said("Moved morpheme 1 of Village 14")
    tab.press("=", "s")
    tab.said("Nothing was changed")
    tab.press("Control+a", "l")
    tab.said("as a loan, with 13 more edits")
    assert morpheme_sets(cog, STRAY) == ["1 8"]


def test_morphemes_follow_one_that_was_moved(tab, cog):
    tab.page.click('[data-key="0:1"] th')
    tab.press("=", "m")
    tab.type("3\n")
    until(tab.page, ".follows", "Village 14 mata+ku is like what you moved")
    tab.press("y")
    tab.said("Accepted")
    assert morpheme_sets(cog, 1, STRAY) == ["3 8"] * 2


def test_a_set_of_morphemes_has_its_own_proto_form(tab, cog):
    tab.press("p")
    tab.type("*qu\n")
    tab.said("proto-form")
    assert texts(tab.page, '.set[data-set="8"] .set-details b') == ["*qu "]
    tab.page.fill("#search", "*qu")
    assert texts(tab.page, "#results li > .hint")[0] == "set of morphemes"


def test_the_machine_is_asked_for_the_morphemes_of_a_list_without_marks(cog, visit, tmp_path):
    words = {"moon": "ɥe⁵¹ljaŋ⁰", "month": "ɥe⁵¹", "bright": "ljaŋ⁰", "sun": "tʰai⁵¹jaŋ³⁵"}
    lines = [f"{name},{meaning},{form}" for name in "ABC" for meaning, form in words.items()]
    cog("ingest", saved(tmp_path, "\n".join(["Language,Meaning,Form", *lines]), "plain.csv"))
    with served(cog.store, "plain") as server:
        tab = Tab(visit(f"{server.address}#sets?meaning=moon&unit=morphemes"))
        tab.page.get_by_role("button", name="Find the morphemes").click()
        tab.said("The morphemes are in")
        assert texts(tab.page, "#sets b.morpheme") == ["ɥe⁵¹"] * 3 + ["ljaŋ⁰"] * 3
        tab.page.goto("about:blank")
    assert all(len(own.split()) == 2 for own in morpheme_sets(cog, 1, 5, 9))


def test_a_loan_that_the_source_keeps_apart_is_no_doubt(cog, tmp_path):
    rows = [
        f"{name},hand,mano,{number},{loan}" for name, number, loan in ["A1 ", "B1 ", "C2 ", "D31"]
    ]
    cog(
        "ingest", saved(tmp_path, "\n".join(["Language,Meaning,Form,COGID,LOAN", *rows]), "few.csv")
    )
    snapshot = Snapshot(Session(cog.store, "few"))
    assert [each["word"] for each in queue.answer(snapshot, False)["doubts"]] == ["3"]


def test_one_key_moves_all_the_words_that_the_machine_has_in_another_set(cog, visit, tmp_path):
    rows = [f"{name},toeat,kai,{number}" for name, number in zip("ABCDE", "11122", strict=True)]
    text = "\n".join(["Language,Meaning,Form,COGID", *rows])
    cog("ingest", saved(tmp_path, text, "few.csv"))
    with served(cog.store, "few") as server:
        tab = Tab(visit(server.address))
        tab.press("q")
        until(tab.page, ".guide", "Move these 2 there")
        tab.press("y")
        tab.said("and 1 more")
        tab.page.fill("#search", "to eat")
        assert texts(tab.page, "#results li > .hint")[0] == "meaning"
        tab.page.goto("about:blank")
    assert cog.sql("SELECT DISTINCT cognate_set FROM analysis") == [("1",)]


def test_a_large_tree_and_heat_map_can_be_seen_whole(cog, visit, tmp_path):
    rows = [
        f"L{n},m{m},{'ptk'[n % 3]}a{'ms'[n % 2]}i,{m}0{n % (m + 2)}"
        for n in range(60)
        for m in range(3)
    ]
    cog("ingest", saved(tmp_path, "\n".join(["Language,Meaning,Form,COGID", *rows]), "many.csv"))
    with served(cog.store, "many") as server:
        page = visit(f"{server.address}#tree?from=sets")
        assert page.locator(".tip").count() == 60
        page.get_by_role("button", name="Whole tree").click()
        expect(page.locator(".tip")).to_have_count(0)
        expect(page.locator("svg.tree")).to_be_in_viewport(ratio=1)
        page.goto(f"{server.address}#distances?from=sets")
        until(page, ".frame:focus .heat-map")
        page.get_by_role("button", name="Whole map").click()
        expect(page.locator(".cells")).to_be_in_viewport(ratio=1)
        page.get_by_label("Find a language").fill("l59")
        assert page.inner_text(".readout") == "L59 and L59: 0.00"
        page.goto("about:blank")


def test_a_set_of_another_meaning_is_offered(at, stored):
    tab = at(139)  # Italian grande ‘big’ becomes the twin of its lungo ‘long’.
    tab.press("e")
    tab.page.fill("[name=segments]", stored("segments", 151)[0])
    tab.press("Enter")
    until(tab.page, ".distant .candidate", "Italian ‘long’")
    tab.press("4")
    tab.said("Moved")
    assert stored("cognate_set", 139) == stored("cognate_set", 151)


def test_likely_sets_and_edits_do_not_wait_for_the_model(at, stored, monkeypatch):
    ready, adapt = threading.Event(), Snapshot.adapted
    monkeypatch.setattr(Snapshot, "adapted", lambda self: ready.wait() and adapt(self))
    try:
        tab = at(194)
        tab.press("s")
        until(tab.page, '.likely:has(.guess) [data-set="47"]')
        tab.press("w")
        tab.type("Frisian\tmudər\n")
        tab.said("Added Frisian")
        until(tab.page, "#saved", "placing")
        assert ["mudər"] in sets_on(tab.page)
    finally:
        ready.set()
    until(tab.page, '.set[data-set="47"]', "Frisian")
    until(tab.page, ".likely:not(:has(.guess)) h3")
    expect(row(tab.page, 194).locator(".by")).to_have_text("you")
    assert tab.page.inner_text("#saved") == "Saved"


def test_a_view_and_a_meaning_are_reached_by_name(at):
    tab = at(133)
    tab.page.click("main h1")
    tab.type("fis\n")
    until(tab.page, "main h1", "fish")
    tab.page.keyboard.type("/history\n")
    until(tab.page, "main h1", "History")
