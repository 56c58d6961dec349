"""Loans and kinship, in Chromium."""

from playwright.sync_api import expect

from tests.browsers import served
from tests.cli.test_contact import area  # noqa: F401


def test_loans_are_accepted_and_refused_and_then_no_longer_show_kinship(area, visit):  # noqa: F811
    with served(area.store, "area") as server:
        page = visit(f"{server.address}#kinship?language=A0")
        pair = page.locator("tbody tr", has_text="B0")
        expect(pair).to_contain_text("yes", timeout=30_000)
        page.goto(f"{server.address}#loans?donor=A0")
        expect(page.get_by_role("button", name="Refuse")).to_have_count(12, timeout=30_000)
        page.get_by_role("button", name="Refuse").first.click()
        page.get_by_role("button", name="Accept the 11 loans").click()
        expect(page.get_by_role("cell", name="marked")).to_have_count(11)
        page.goto(f"{server.address}#kinship?of=families")
        expect(page.get_by_role("cell", name="not shown")).to_have_count(3, timeout=30_000)
    assert area.sql("SELECT count(*), min(donor) FROM analysis WHERE loan") == [(11, "A0")]


def test_the_tree_says_where_no_kinship_is_shown(area, visit):  # noqa: F811
    with served(area.store, "area") as server:
        page = visit(f"{server.address}#tree")
        expect(page.locator("main")).to_contain_text("No kinship is shown", timeout=30_000)
        expect(page.locator('path[stroke-dasharray="4 4"]')).to_have_count(2)


def test_a_report_holds_the_loans_and_the_tests_of_kinship(area, visit, tmp_path):  # noqa: F811
    area("run", "area", "--out", str(tmp_path / "out"), "--bootstrap", "0")
    address = (tmp_path / "out/report.html").as_uri()
    page = visit(f"{address}#loans")
    expect(page.locator("tbody tr", has_text="B0")).to_have_count(12)
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)
    page.goto(f"{address}#kinship")
    expect(page.locator("tbody tr", has_text="C0").first).to_contain_text("not shown")
    page.goto(f"{address}#overview")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#paper")).to_contain_text("Beyond chance")
    expect(page.locator("#paper")).to_contain_text("in its own")
