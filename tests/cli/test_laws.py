from pathlib import Path

import pycldf
import pytest

from tests.plugins.laws.test_finder import changed, roots

RULES = {
    "Proto": [],
    "A": [("k", "ʔ"), ("t", "k")],
    "B": [("k", "ʔ")],
    "C": [("(?<=[aeiou])s(?=[aeiou])", "h")],
    "D": [],
    "<b>E</b>": [],
}


@pytest.fixture
def family(cog):
    """A has a stray word, m0, and C a loan, m1. A and B have a new word for m2."""
    protos = ["taki", "kasa", "lima", *roots(70)]
    forms = {name: changed(protos, *rules) for name, rules in RULES.items()}
    forms["A"][0], forms["C"][1] = "taʔi", "kasa"
    forms["A"][2] = forms["B"][2] = "nuro"
    numbers = {("C", 1): -2, ("A", 2): 100, ("B", 2): 100}
    lines = [
        f"{name}\tm{n}\t{form}\t{' '.join(form)}\t{numbers.get((name, n), n + 1)}\n"
        for name, own in forms.items()
        for n, form in enumerate(own)
    ]
    Path("family.tsv").write_text(
        "DOCULECT\tCONCEPT\tFORM\tTOKENS\tCOGID\n" + "".join(lines), "utf-8"
    )
    Path("tree.nwk").write_text("((A,B),(C,D));")
    cog("ingest", "family.tsv")
    return cog


def changes(rows):
    return [(row["language"], row["source"], row["target"], row["environment"]) for row in rows]


EXPECTED = [("A", "k", "ʔ", ""), ("A", "t", "k", ""), ("B", "k", "ʔ", ""), ("C", "s", "h", "V _ V")]


def test_laws_are_listed_in_order_with_their_exceptions_and_stored(family):
    rows = family.rows("laws", "family", "--ancestor", "proto")
    assert changes(rows) == EXPECTED
    assert [row["exceptions"] for row in rows] == ["0", "1", "0", "0"]
    assert rows[1]["exception_words"] == "*taki > taʔi ‘m0’"
    assert family.sql("SELECT language, source, target, environment FROM laws") == EXPECTED
    assert family.sql("SELECT form, unexplained FROM derivations WHERE NOT regular") == [
        ("taʔi", "t for k")
    ]


def test_without_an_ancestor_the_laws_come_from_a_reconstruction(family):
    assert EXPECTED[1] in changes(family.rows("laws", "family", "-x", "Proto"))
    alone = family("laws", "family", "-l", "C", "-x", "Proto")
    assert "*s > h / V _ V" in alone.stdout and "machine's proto-forms" in alone.stderr


def test_an_ancestor_need_not_be_selected_nor_named_once_it_is_marked(family):
    assert changes(family.rows("laws", "family", "-l", "A", "--ancestor", "Proto")) == EXPECTED[:2]
    family("judge", "family", "--ancestor", "Proto")
    assert changes(family.rows("laws", "family", "-l", "B", "-l", "C")) == EXPECTED[2:]


def test_derivations_show_each_step_and_what_is_left(family):
    line = "laws", "family", "--ancestor", "Proto"
    shown = family(*line, "--target", "A", "--derive", "-m", "m0").stdout.split("\n")
    assert [each.split() for each in shown[1:5]] == [
        ["*taki"],
        ["taʔi", "1.", "*k", ">", "ʔ"],
        ["kaʔi", "2.", "*t", ">", "k"],
        ["Unexplained:", "t", "for", "k"],
    ]
    assert [row["form"] for row in family.rows(*line, "--unexplained")] == ["taʔi"]


def test_a_high_cost_leaves_no_law(family):
    assert family.rows("laws", "family", "--ancestor", "Proto", "--law-cost", 500) == []


def test_mistakes_are_named(family):
    assert "Did you mean" in family.error("laws", "family", "--ancestor", "Protto")
    assert "besides the ancestor" in family.error(
        "laws", "family", "--ancestor", "Proto", "-l", "Proto"
    )
    assert "3 languages" in family.error("innovations", "family", "-l", "A", "-l", "B")


def test_innovations_on_a_given_tree(family):
    line = "innovations", "family", "--ancestor", "Proto", "--tree", "tree.nwk"
    rows = family.rows(*line, "--branch", "A", "--branch", "B")
    expected = [("A, B", "innovation", "*k > ʔ"), ("A, B", "innovation", "‘m2’: nuro for *lima")]
    assert [(row["branch"], row["status"], row["change"]) for row in rows] == expected
    stored = "SELECT branch, status, change FROM innovations WHERE status = 'innovation'"
    assert family.sql(stored) == expected
    assert "C, D\n  No shared innovation" in family(*line).stdout


def test_the_dictionary_says_whose_each_form_is_and_keeps_text_as_text(family):
    family("export", "family", "d.html", "--ancestor", "Proto", "--tree", "tree.nwk")
    page = Path("d.html").read_text("utf-8")
    assert "&lt;b&gt;E&lt;/b&gt;" in page and "<b>E</b>" not in page
    assert "°<b>*nuro</b>" in page and "°<b>*lima</b>" not in page and "<b>*lima</b>" in page
    assert "taʔi</bdi></i> <small>(for kaʔi)" in page and "Borrowed: C" in page


def test_the_cldf_dictionary_is_valid_and_can_be_exported_again(family):
    how = "--as", "cldf-dictionary", "--ancestor", "Proto", "--tree", "tree.nwk"
    family("export", "family", "first", *how)
    family("ingest", "first", "--name", "again")
    family("export", "again", "second", *how)
    dataset = pycldf.Dataset.from_metadata("second/cldf-metadata.json")
    assert dataset.validate()
    assert [row["Law"] for row in dataset["sound_laws.csv"]][:2] == ["*k > ʔ", "*t > k"]
    made = {row["Etymon"]: row["Etymon_By"] for row in dataset["CognatesetTable"]}
    assert (made["l i m a"], made["n u r o"]) == ("source", "machine")


@pytest.mark.parametrize("name", ["Proto", "<b>E</b>"])
def test_a_language_that_is_on_no_branch_is_not_given_another_branch(family, name):
    line = "innovations", "family", "--ancestor", "Proto", "--tree", "tree.nwk"
    assert f"no branch has {name}." in family.error(*line, "--branch", name)


def test_a_subgroups_own_ancestor_is_not_overruled_by_the_familys_proto_form(family):
    def proto_forms(*more):
        rows = family.rows("laws", "family", "-m", "m1", "-l", "A", "-l", "B", *more)
        return {row["proto_form"] for row in rows}

    family("judge", "family", "A:m1", "--proto-form", "*baza")
    assert proto_forms("--ancestor", "Proto") == {"k a s a"}
    family("judge", "family", "--ancestor", "Proto")
    assert proto_forms("-l", "Proto") == {"k a s a"}
    assert proto_forms() == {"b a z a"}


def test_the_cldf_dictionary_can_do_without_alignments(family):
    how = "--as", "cldf-dictionary", "--ancestor", "Proto", "--tree", "tree.nwk"
    family("export", "family", "bare", *how, "--no-alignments")
    rows = list(pycldf.Dataset.from_metadata("bare/cldf-metadata.json")["CognateTable"])
    assert rows and not any(row.get("Alignment") for row in rows)


def test_a_renamed_language_keeps_its_place_in_an_older_tree(family):
    def order():
        rows = family.rows("similarity", "family", "--tree", "t")
        return [rows[0]["language_a"], *(row["language_b"] for row in rows[:5])]

    family("tree", "family", "--name", "t", "-x", "Proto")
    before = order()
    family("judge", "family", "--rename-language", "A", "New")
    assert order() == ["New" if name == "A" else name for name in before]
    rows = family.rows("innovations", "family", "--ancestor", "Proto", "--tree", "tree.nwk")
    assert ("B, New", "*k > ʔ") in [(row["branch"], row["change"]) for row in rows]
    Path("summary.tree").write_text("((A:1,B:1):2,C:3);")
    (row,) = family.rows("dates", "family", "summary.tree", "-l", "New", "-l", "B")
    assert (row["age"], row["languages"]) == ("1.0", "B; New")
    for file in ("t.nwk", "t.phy"):
        family("export", "family", file, "--tree", "t", "-l", "New", "-l", "B")
        assert "New" in Path(file).read_text()


def test_a_pattern_does_not_widen_when_its_telling_language_is_left_out(family):
    family("judge", "family", "--proto-sound", "B=s,C=h,D=s", "z")
    line = "reconstruct", "family", "-x", "Proto", "--inventory"
    assert "z" in [row["sound"] for row in family.rows(*line, "-x", "A")]
    assert "z" not in [row["sound"] for row in family.rows(*line, "-x", "C")]


def test_a_calibration_of_an_ancestor_is_refused_with_the_reason(family):
    family("judge", "family", "--ancestor", "Proto")
    Path("ages.csv").write_text("languages,min,max\nproto,1000,1200\n")
    said = family.error("export", "family", "dates.xml", "--calibrations", "ages.csv")
    assert "line 2: Proto is marked as an ancestor" in said


def starts(family, dataset, *more):
    """Return the proto-forms that the derivations of m0 and m1 in A start from."""
    rows = family.rows("laws", dataset, "-m", "m0", "-m", "m1", "--target", "A", *more)
    return [row["proto_form"] for row in rows]


def test_an_ancestors_list_outranks_the_sources_proto_forms_before_and_after_an_edit(family):
    head, *lines = Path("family.tsv").read_text("utf-8").splitlines()
    roots = {"1": "*dag", "100": "*nur"}
    lines = [line + "\t" + roots.get(line.split()[-1], "") for line in lines]
    Path("rooted.tsv").write_text("\n".join([f"{head}\tPROTO_FORM", *lines]), "utf-8")
    family("ingest", "rooted.tsv")
    family("judge", "rooted", "--ancestor", "Proto")
    assert starts(family, "rooted") == ["t a k i", "k a s a"]
    family("judge", "rooted", "A:m1", "--proto-form", "*kaza")
    assert starts(family, "rooted") == ["t a k i", "k a z a"]
    family("export", "rooted", "d.html", "--tree", "tree.nwk")
    page = Path("d.html").read_text("utf-8")
    assert all(f"<b>*{form}</b>" in page for form in ("taki", "kaza", "nur"))


def test_an_ancestor_with_one_daughter_has_your_proto_forms_and_a_dictionary(family):
    pair = "-x", "B", "-x", "C", "-x", "D", "-x", "<b>E</b>", "--ancestor", "Proto"
    family("judge", "family", "A:m1", "--proto-form", "*kaza")
    assert starts(family, "family", *pair) == ["t a k i", "k a z a"]
    family("export", "family", "d.html", *pair)
    assert "<b>*kaza</b>" in Path("d.html").read_text("utf-8")
    family("export", "family", "laws.csv", "--as", "laws", *pair)
    assert "*t > k" in Path("laws.csv").read_text("utf-8")
    assert "at least 2 languages" in family.error("reconstruct", "family", *pair)


def test_a_marked_ancestor_is_refused_as_an_outgroup_with_the_reason(family):
    family("judge", "family", "--ancestor", "Proto")
    for line in (["innovations", "family"], ["run", "family", "--out", "results"]):
        assert "leaves out ancestors" in family.error(*line, "--outgroup", "Proto")
    assert not Path("results").exists()


def test_trees_from_before_and_after_a_renaming_are_compared_in_full(family):
    family("tree", "family", "--name", "old")
    family("judge", "family", "--rename-language", "A", "New")
    family("tree", "family", "--name", "new")
    for pair in (("old", "new"), ("new", "old")):
        (row,) = family.rows("compare", *pair)
        assert (row["languages"], row["robinson_foulds"]) == ("6", "0")
    assert family.rows("compare", "new", "tree.nwk")[0]["languages"] == "4"
    for name in ("A", "New"):
        assert family.rows("compare", "old", "new", "-x", name)[0]["languages"] == "5"
    Path("groups.csv").write_text("group,language\nAB,A\nAB,B\n")
    (row,) = family.rows("compare", "new", "groups.csv", "--groups")
    assert (row["languages"], row["verdict"]) == ("2", "found")


def test_the_dictionary_of_one_language_starts_from_the_forms_that_its_laws_do(family):
    family("judge", "family", "A:m1", "--proto-form", "*kaza")
    how = "-l", "A", "--ancestor", "Proto"
    assert starts(family, "family", *how) == ["t a k i", "k a z a"]
    family("export", "family", "d.html", *how)
    assert "<b>*kaza</b>" in Path("d.html").read_text("utf-8")
