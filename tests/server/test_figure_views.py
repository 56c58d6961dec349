"""The views of networks, surveys, maps and dates."""

from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from tests.browsers import texts


def test_the_network_has_the_commands_scores_and_splits(cog_small, server, visit):
    page = visit(server.address)
    page.set_viewport_size({"width": 240, "height": 700})
    page.goto(f"{server.address}#network?groups=2")
    expect(page.locator("figcaption")).to_contain_text("mean delta score")
    page.get_by_role("button", name="Whole figure").click()
    assert page.locator("figure img").bounding_box()["width"] <= 240
    first = cog_small.rows("network", "small")[0]
    assert texts(page, "tbody td")[:2] == [first["language"], f"{float(first['delta']):.3f}"]
    with page.expect_download() as saved:
        page.get_by_role("button", name="NEXUS").click()
    assert "BEGIN SPLITS" in saved.value.path().read_text()


def test_similarity_by_blairs_criteria_downloads_as_a_spreadsheet(cog_small, server, visit):
    page = visit(f"{server.address}#similarity?by=blair")
    with page.expect_download() as saved:
        page.get_by_role("button", name="spreadsheet").click()
    saved.value.save_as("table.xlsx")
    _, *rows = openpyxl.load_workbook("table.xlsx")["Pairs"].values
    expected = cog_small.rows("similarity", "small", "--measure", "blair")
    assert [row[3] for row in rows] == [int(row["shared"]) for row in expected]


def test_a_place_that_is_typed_reaches_the_map_and_the_store(cog_small, server, visit):
    page = visit(f"{server.address}#map")
    expect(page.locator("main")).to_contain_text("no coordinates")
    page.get_by_label("Edit the place of Dutch").click()
    page.fill("[name=latitude]", "52.4")
    page.fill("[name=longitude]", "4.9")
    page.keyboard.press("Enter")
    expect(page.locator("figure img")).to_be_visible()
    page.select_option("#choose-meaning", "two")
    expect(page.locator("figcaption")).to_contain_text("‘two’")
    assert [tuple(row.values()) for row in cog_small.rows("map", "small")] == [
        ("Dutch", "52.4", "4.9", "")
    ]


def test_dates_show_once_a_summary_tree_is_read(cog_small, server, visit):
    page = visit(f"{server.address}#dates")
    expect(page.locator("main")).to_contain_text("No dated tree")
    Path("tree").write_text("(English:1500,Dutch:1500)[&height_95%_HPD={1200,1900}];")
    cog_small("dates", "small", "tree")
    page.reload()
    expect(page.locator("tbody td")).to_have_text(["1500", "1200", "1900", "", "Dutch; English"])
