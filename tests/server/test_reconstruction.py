"""Proto-forms and predicted words in Chromium."""

import csv

from playwright.sync_api import expect

GROSS = 134


def above(tab):
    return tab.page.locator('[data-set="19"] thead tr')


def test_a_proto_form_is_accepted_and_retyped_above_its_set(at, stored):
    tab = at(GROSS)
    expect(above(tab)).to_contain_text("machine")
    proposed = above(tab).locator(".written").inner_text()
    expect(above(tab).get_by_role("button", name="Accept")).to_be_visible()
    tab.press("Shift+P")
    expect(above(tab).locator(".by")).to_have_text("you")
    assert stored("proto_form", GROSS) == [proposed.removeprefix("*")]
    above(tab).get_by_role("button", name="Retype…").click()
    tab.page.get_by_label("Proto-form", exact=True).fill("*grata")
    tab.press("Enter")
    expect(above(tab).locator(".cell")).to_have_text(["ɡ", "r", "a", "ta"])


def test_a_pattern_gets_its_proto_sound(server, visit, cog_small):
    page = visit(f"{server.address}#reconstruction?part=patterns")
    page.get_by_role("button", name="Change…").first.click()
    page.get_by_label("Proto-sound", exact=True).fill("ʘ")
    page.keyboard.press("Enter")
    expect(page.locator("table.data")).to_contain_text("*ʘ")
    assert sum("ʘ" in row["segments"] for row in cog_small.rows("reconstruct", "small")) > 1


def test_the_predicted_words_are_those_of_the_command(server, visit, cog_small):
    page = visit(f"{server.address}#predictions?language=English")
    rows = cog_small.rows("predict", "small", "--target", "English")
    shown = [row["segments"].replace(" ", "") for row in rows]
    expect(page.locator("table.data .segments")).to_have_text(shown)


def test_a_run_marks_its_proto_forms_as_the_machines(small_run, visit):
    with small_run.report.with_name("proto-forms.csv").open(encoding="utf-8-sig") as file:
        assert {row["decided_by"] for row in csv.DictReader(file)} == {"machine"}
    page = visit(f"{small_run.report.as_uri()}#sets?word={GROSS}")
    expect(page.locator('[data-set="19"] thead')).to_contain_text("machine")
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)
