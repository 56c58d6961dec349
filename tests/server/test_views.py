"""What the views do with a server behind them. The report's tests cover the rest."""

from playwright.sync_api import expect

from tests.browsers import row, texts


def test_an_irregular_cell_is_marked_and_explained(at):
    tab = at(182)  # German Mann, whose n is that of English and Dutch.
    tab.press("e")
    tab.page.fill("[name=segments]", "m a ŋ")
    tab.press("Enter")
    expect(row(tab.page, 182).locator(".irregular")).to_have_text("ŋ")
    expect(tab.page.locator(".facts")).to_contain_text("Expected [n]")
    assert tab.page.locator("#sets .irregular").count() == 1


def test_any_number_of_languages_are_compared_as_the_command_does(server, visit, cog_small):
    page = visit(f"{server.address}#correspondences?language=German&language=Dutch")
    page.get_by_role("button", name="Add a language").click()
    expect(page.locator("th").nth(2)).to_have_text("English")
    rows = cog_small.rows(
        "correspondences", "small", "-l", "German", "-l", "Dutch", "-l", "English"
    )
    assert rows and [each["count"] for each in rows] == texts(page, "tbody td:nth-child(4)")


def test_the_tree_is_rooted_anew_with_its_support(server, visit, cog_small):
    page = visit(f"{server.address}#tree")
    page.locator(".tip", has_text="Dutch").click()
    page.get_by_role("button", name="Root here").click()
    expect(page.get_by_role("button", name="First root")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download Newick").click()
    line = "tree", "small", "--outgroup", "Dutch", "--bootstrap", 100, "--format", "newick"
    assert download.value.path().read_text("utf-8").strip() == cog_small(*line).stdout.strip()


def test_every_view_opens_after_an_edit(at):
    tab = at(133)
    tab.press("s", "l")
    tab.said("as a loan")
    for view in texts(tab.page, "nav a"):
        tab.page.locator("nav").get_by_role("link", name=view, exact=True).click()
        expect(tab.page).to_have_title(f"small: {view}")
        assert "terminal" not in " ".join(texts(tab.page, "main .error")), view
