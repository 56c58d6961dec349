"""Each kind of edit, in Chromium, through to the store and the exports."""

import csv
import io
import zipfile

from playwright.sync_api import expect

from tests.browsers import row, sets_on, texts, until

# The words for ‘big’, in three sets, and some others.
BIG, GROSS, GROOT, GRANDE = 133, 134, 135, 139
MOTHER, MUTTER, MOEDER, LONG, LUNGO = 193, 194, 195, 145, 151


def downloaded(tab, format):
    tab.page.get_by_role("link", name="Export").click()
    with tab.page.expect_download() as download:
        tab.page.click(f'[data-format="{format}"]')
    return download.value.path().read_bytes()


def exported(tab):
    """The rows of the CSV export, by word id and with headings in lower case."""
    rows = csv.DictReader(io.StringIO(downloaded(tab, "csv").decode("utf-8-sig")))
    rows = [{name.lower(): cell for name, cell in each.items()} for each in rows]
    return {each.get("id") or each["word_id"]: each for each in rows}


def cells(tab, word):
    return " ".join(texts(row(tab.page, word), ".cell"))


def test_moving_splitting_and_merging_by_keyboard(at, stored, cog_small):
    tab = at(GRANDE)
    tab.press("m")
    tab.type("groot")
    tab.press("Enter")
    tab.said("Moved Italian grande ‘big’")
    assert sets_on(tab.page) == [["big"], ["grande", "groot", "groß"]]
    assert texts(tab.page, "tr.current .by") == ["you"]
    assert stored("cognate_set", BIG, GROSS, GRANDE) == ["18", "19", "19"]
    tab.press("s")
    tab.said("Split off Italian grande")
    tab.press("g")
    tab.type("18")
    tab.press("Enter")
    tab.said("Merged the sets")
    assert sets_on(tab.page) == [["big", "grande"], ["groot", "groß"]]
    words = exported(tab)
    big, gross, grande = (words[str(word)]["cognate_set"] for word in (BIG, GROSS, GRANDE))
    assert big == grande != gross
    assert [each["verdict"] for each in cog_small.rows("judge", "small", "--list")] == [
        *("move", "apart", "merge")
    ]


def test_moving_splitting_and_merging_by_mouse(at, stored):
    tab = at(BIG)
    page = tab.page
    row(page, GRANDE).locator("th").drag_to(row(page, GROSS).locator("th"))
    tab.said("Moved Italian grande")
    row(page, GRANDE).click()
    row(page, GROOT).click(modifiers=["Control"])
    page.get_by_role("button", name="Split off").click()
    tab.said("and 1 more")
    assert sets_on(page) == [["big"], ["grande", "groot"], ["groß"]]
    page.locator('.set[data-set="18"] .set-name').drag_to(row(page, GROSS))
    tab.said("Merged")
    big, gross, groot, grande = stored("cognate_set", BIG, GROSS, GROOT, GRANDE)
    assert big == gross != groot == grande
    names = zipfile.ZipFile(io.BytesIO(downloaded(tab, "cldf"))).namelist()
    assert any(name.endswith("forms.csv") for name in names)


def test_a_set_can_reach_across_meanings(at, stored):
    tab = at(GRANDE)
    tab.press("m")
    tab.type("lungo")
    tab.press("Enter")
    tab.said("Moved")
    assert ["grande", "lang", "lang", "long", "lungo"] in sets_on(tab.page)
    assert texts(row(tab.page, LUNGO), ".elsewhere") == ["‘long’"]
    assert stored("cognate_set", GRANDE, LONG) == ["26", "26"]


def test_keys_typed_before_a_dialog_opens_go_into_it(at, stored):
    tab = at(BIG)
    tab.page.keyboard.type("lnsee x")
    expect(tab.page.locator("dialog input")).to_have_value("see x")
    tab.press("Enter")
    tab.page.keyboard.type("n slow")  # The first note is still being saved.
    expect(tab.page.locator("dialog input")).to_have_value("see x slow")
    assert stored("loan", BIG) + stored("note", BIG) == ["true", "see x"]


def test_gaps_shift_by_key_and_by_dragging(at):
    tab = at(GROOT)
    tab.press(*["ArrowRight"] * 3, "Shift+ArrowRight")
    tab.said("Realigned")
    assert (cells(tab, GROOT), cells(tab, GROSS)) == ("ɣ r oː - t", "ɡ r oː s -")
    own = row(tab.page, GROSS).locator(".cell")
    own.nth(3).drag_to(own.nth(4))
    expect(own).to_have_count(4)
    tab.press("Control+z")
    expect(own).to_have_count(5)
    assert exported(tab)[str(GROOT)]["alignment"] == "ɣ r oː - t"


def test_boundaries_affixes_and_morpheme_sets(at, stored):
    tab = at(MUTTER)
    for word in (MUTTER, MOEDER):
        row(tab.page, word).locator(".cell", has_text="ə").click()
        tab.press("+")
        tab.said(f"Segmented {'German' if word == MUTTER else 'Dutch'}")
    assert stored("segments", MUTTER, MOEDER) == ["m ʊ t + ə r", "m u d + ə r"]
    row(tab.page, MUTTER).locator(".cell", has_text="ə").click()
    tab.press("a")
    tab.said("morpheme 2 of German Mutter ‘mother’ as an affix")
    tab.press("v")
    tab.page.click(f'[data-key="1:{MUTTER}"]')
    tab.page.click(f'[data-key="1:{MOEDER}"]', modifiers=["Control"])
    tab.press("s")
    tab.said("Split off morpheme 2")
    german, dutch = (each.split() for each in stored("morpheme_sets", MUTTER, MOEDER))
    assert german[1] == dutch[1] != "0"
    tab.page.click(f'.set[data-set="{german[1]}"] .tick')
    tab.said("Confirmed the set of morpheme 2")
    assert texts(tab.page, ".set.confirmed .by") == ["you ✓"] * 2
    assert exported(tab)[str(MUTTER)]["morpheme_roles"] == "root affix"


def test_ipa_is_typed_by_key_and_by_mouse(at, stored):
    tab = at(BIG)
    tab.press("e")
    tab.type("")
    tab.press("Tab", "Control+a", "b", " ", "i", "ArrowDown", " ", "n", "ArrowDown", " ")
    tab.page.locator(".ipa:not(.relatives) button", has_text="ə").click()
    tab.press("Enter")
    tab.said("Segmented")
    assert stored("form", BIG) + stored("segments", BIG) == ["big", "b ɪ ŋ ə"]
    row(tab.page, BIG).dblclick()
    tab.page.fill("[name=form]", "ɡreɪt")
    tab.press("Enter")
    tab.said("Changed English big")
    word = exported(tab)[str(BIG)]
    assert (word["form"], word["segments"]) == ("ɡreɪt", "b ɪ ŋ ə")


def test_a_refused_edit_says_why_and_keeps_what_was_typed(at, cog_small):
    tab = at(BIG)
    tab.press("d")
    tab.type("Norse")
    tab.page.fill("[name=certainty]", "150")
    tab.press("Enter")
    expect(tab.page.locator("dialog .error")).to_contain_text("from 0 to 100")
    assert tab.page.input_value("[name=donor]") == "Norse"
    assert cog_small.rows("judge", "small", "--list") == []


def test_loans_notes_and_proto_forms(at):
    tab = at(BIG)
    for key, text, said in [
        ("d", "Old Norse\tbugge\t60", "as a loan"),
        ("n", "<b>late</b>", "Noted “<b>late</b>” on English"),
        ("p", "*bugjaz", "proto-form"),
        ("Shift+N", "obscure", "on the set"),
    ]:
        tab.press(key)
        tab.type(text + "\n")
        tab.said(said)
    assert texts(row(tab.page, BIG), ".tag.loan, .note") == [
        *("<b>late</b>", "loan < Old Norse bugge 60%")
    ]
    assert texts(tab.page, ".set-details:visible") == ["*bugjaz obscure"]
    word = exported(tab)[str(BIG)]
    wanted = {"Old Norse", "bugge", "0.6", "<b>late</b>", "*bugjaz", "obscure"}
    assert wanted <= set(word.values())


def test_confirming_leads_on_and_can_be_taken_back(at, stored):
    tab = at(GROSS)
    tab.press("c")
    tab.said("Confirmed the set")
    expect(tab.page.locator(".set:not(.confirmed) tr.current")).to_be_visible()
    assert stored("confirmed", GROSS, GROOT, BIG) == ["true", "true", "false"]
    tab.press("Shift+C")
    expect(tab.page.locator("main h1")).to_have_text("bird")
    assert texts(tab.page, ".meanings .done") == ["big"]
    tab.press(",")
    tab.page.click('.set[data-set="18"] .tick')
    tab.said("Reopened")
    assert stored("confirmed", GROSS, GRANDE, BIG) == ["true", "true", "false"]


def test_words_are_added_and_removed_and_names_changed(at):
    tab = at(BIG)
    tab.press("w")
    tab.type("Frisian\tɡrʊt\n")
    tab.said("Added Frisian ɡrʊt ‘big’")
    expect(tab.page.locator("tr.current th")).to_have_text("Frisian")
    tab.press("r")
    tab.type(" (adj.)\n")
    tab.said("Renamed the meaning")
    expect(tab.page.locator("main h1")).to_have_text("big (adj.)")
    tab.press("Shift+R")
    tab.page.fill("[name=name]", "Dutch")
    tab.press("Enter")
    tab.said("Renamed the language Frisian as Dutch")
    row(tab.page, GRANDE).click()
    tab.press("Delete")
    tab.said("Removed")
    own = [each for each in exported(tab).values() if each["meaning"] == "big (adj.)"]
    assert sorted((each["language"], each["form"]) for each in own) == [
        *(("Dutch", "groot"), ("Dutch", "ɡrʊt"), ("English", "big"), ("German", "groß"))
    ]


def test_a_word_changes_its_meaning_and_a_language_gets_its_details(at):
    tab = at(GRANDE)
    tab.press("Shift+R")
    tab.type("\tRomance\t\tnorth\n")
    expect(tab.page.locator("dialog .error")).to_contain_text("degrees")
    tab.page.fill("[name=latitude]", "43.5")
    tab.press("Enter")
    tab.said("Set the family of Italian")
    tab.press("e")
    tab.page.fill("[name=meaning]", "long")
    tab.press("Enter")
    tab.said("the meaning ‘long’")
    word = exported(tab)[str(GRANDE)]
    assert (word["meaning"], word["family"], word["latitude"]) == ("long", "Romance", "43.5")


def test_undo_redo_and_the_history(at, stored):
    tab = at(GROOT)
    tab.press("s", "l", "u", "u", "Shift+U")
    tab.said("Redone: Split off")
    assert stored("loan", GROOT) == ["false"]
    assert len(sets_on(tab.page)) == 4
    tab.page.get_by_role("link", name="History").click()
    expect(tab.page.locator("tbody s")).to_have_text("Marked Dutch groot ‘big’ as a loan")
    tab.page.locator("tbody").get_by_role("button", name="Undo").click()
    expect(tab.page.locator("tbody s")).to_have_count(2)
    tab.page.get_by_role("button", name="Redo to here").click()
    expect(tab.page.locator("tbody s")).to_have_count(0)
    assert stored("loan", GROOT) == ["true"]


def test_the_table_sorts_filters_and_edits(at, stored):
    tab = at(BIG)
    tab.page.get_by_role("link", name="Words").click()
    tab.page.select_option("#choose-language", "Italian")
    expect(tab.page.locator("tbody tr")).to_have_count(20)
    tab.page.get_by_role("button", name="Form", exact=True).click()
    assert texts(tab.page, "tbody .form")[:3] == ["chi", "cinque", "donna"]
    row(tab.page, GRANDE).locator(".form").click()
    tab.press("l")
    tab.said("as a loan")
    tab.page.select_option("#choose-only", "loans")
    expect(tab.page.locator("tbody .form")).to_have_text(["grande"])
    assert stored("loan", GRANDE) == ["true"]


def test_a_likely_set_is_explained_and_one_key_away(at, stored):
    tab = at(MUTTER)
    tab.press("s")
    tab.said("Split off")
    first = tab.page.locator(".likely:not([aria-busy]) .candidate").first
    expect(first).to_have_attribute("data-set", "47")
    assert "m" in texts(first, ".cell") and texts(first, ".support")[0] != "0"
    tab.press("1")
    tab.said("Moved")
    assert stored("cognate_set", MUTTER) == ["47"]


def test_what_follows_is_offered_and_moves_only_when_accepted(at, stored):
    german, dutch = 158, 159  # Both are klein ‘small’, in the set 29.
    tab = at(german)
    tab.press("m")
    tab.type("28\n")
    until(tab.page, ".follows", "Dutch klein is like what you moved")
    assert stored("cognate_set", dutch) == ["29"]
    tab.press("y")
    tab.said("Accepted 1 proposal")
    assert stored("cognate_set", dutch) == ["28"]
    tab.press("u")
    tab.said("Undone")
    tab.page.get_by_role("link", name="Queue").click()
    expect(tab.page.locator("#follows tbody tr")).to_contain_text(["klein"])
    assert stored("cognate_set", dutch) == ["29"]
    tab.page.get_by_role("button", name="Accept", exact=True).click()
    tab.said("Accepted")
    assert stored("cognate_set", dutch) == ["28"]


def test_the_queue_leads_from_doubt_to_doubt(at):
    tab = at(BIG)
    tab.page.get_by_role("link", name="Queue").click()
    expect(tab.page.locator("main h1")).to_have_text("Queue")
    doubts = [int(each.rstrip("%")) for each in texts(tab.page, "tbody td:first-child")]
    assert doubts == sorted(doubts, reverse=True)
    first, second, *_ = texts(tab.page, "tbody td:nth-child(2) .form")
    tab.press("q")
    expect(tab.page.locator("tr.current .written")).to_have_text(first)
    expect(tab.page.locator("tr.current .differs")).to_contain_text("machine: ")
    tab.press("c")
    expect(tab.page.locator("tr.current .written")).to_have_text(second)


def test_other_tabs_and_commands_are_followed(at, cog_small):
    one, other = at(GROOT), at(BIG)
    one.press("l")
    expect(row(other.page, GROOT)).to_contain_text("loan")
    cog_small("judge", "small", str(GRANDE), "--with", str(BIG))
    for tab in (one, other):
        expect(tab.page.locator("main .set")).to_have_count(2)


def test_marking_several_loans_keeps_the_donor_that_one_has(at, stored, cog_small):
    cog_small("judge", "small", str(GROOT), "--donor", "Norse")
    tab = at(GROOT)
    tab.press("Control+a", "l")
    tab.said("loan")
    assert stored("loan", GROOT, GROSS) == ["true", "true"]
    assert stored("donor", GROOT, GROSS) == ["Norse", None]


def test_an_open_dialog_takes_back_nothing_that_was_changed_elsewhere(at, stored, cog_small):
    tab = at(BIG)
    tab.press("e")
    tab.page.fill("[name=meaning]", "long")
    cog_small("judge", "small", "--rename-language", "English", "Anglic")
    cog_small("judge", "small", str(BIG), "--form", "bigg")
    expect(row(tab.page, BIG)).to_contain_text("bigg")
    tab.press("Enter")
    tab.said("long")
    found = [stored(column, BIG)[0] for column in ("language", "form", "meaning")]
    assert found == ["Anglic", "bigg", "long"]
