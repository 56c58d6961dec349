"""The page without a dataset."""

from playwright.sync_api import expect

from tests.browsers import served, texts, until
from tests.files import saved


def drop(page, *files):
    """As the system does when files are dragged from a folder, and let go on the window."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 900, "y": 500, "data": data})
    session.detach()


def test_a_dropped_file_is_shown_as_read_and_can_be_read_otherwise(cog_small, visit, tmp_path):
    text = "Meaning;French;Spanish;Italian\nhead;tête;cabeza;testa\nhand;main;mano;mano\n"
    file = saved(tmp_path, text.encode("utf-16-le"), "small.csv")
    with served(cog_small.store) as server:
        page = visit(server.address)
        assert texts(page, "tbody td") == ["small", "4", "20", "80"]
        drop(page, tmp_path)
        until(page, "#preview .error", "zip file of its folder")
        drop(page, file)
        expect(page.locator("#preview .error")).to_contain_text("small.csv")
        page.fill("#read-encoding", "utf-16le")
        page.keyboard.press("Enter")
        expect(page.locator("#preview")).to_contain_text("6 words in 3 languages, for 2 meanings")
        assert "tête" in texts(page, "#preview td")
        assert "French, Spanish, Italian" in texts(page, "#preview p")
        assert page.input_value("#dataset-name") == "small-2"
        page.get_by_role("button", name="Store and open").click()
        expect(page.locator("main h1")).to_have_text("hand")
        page.click("header .name")
        expect(page.locator("tbody a")).to_have_text(["small", "small-2"])
        page.set_input_files("#file", saved(tmp_path, text, "chosen.csv"))
        until(page, "#preview", "How chosen.csv was read")
        page.goto("about:blank")


def test_a_store_that_does_not_exist_yet_offers_the_demo(cog, visit):
    with served(cog.store) as server:
        page = visit(server.address)
        assert not cog.store.exists
        page.get_by_role("button", name="Try the demo").click()
        expect(page.locator("main h1")).to_have_text("all")
        page.goto("about:blank")
