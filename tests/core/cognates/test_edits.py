from hypothesis import given
from hypothesis import strategies as st

from cogsuite import CognateSets, Word, Wordlist
from cogsuite.cognates.corrections import apply_corrections, require_consistent
from cogsuite.cognates.edits import corrections_from
from tests.support import grouped

codes = st.tuples(st.sampled_from("abcd"), st.booleans())


def coded(column):
    return Wordlist.of(
        Word(f"L{n}", "x", "pa", cognate_set=label, loan=loan)
        for n, (label, loan) in enumerate(column)
    )


@given(st.lists(st.tuples(codes, codes), min_size=1, max_size=9))
def test_the_corrections_read_from_an_edit_reproduce_it(rows):
    before, edited = (CognateSets.expert(coded(column)) for column in zip(*rows, strict=True))
    corrections = corrections_from(before, edited.wordlist)
    for count, correction in enumerate(corrections):
        require_consistent(before.wordlist, corrections[:count], correction)
    after = apply_corrections(before, corrections)
    assert grouped(after.labels) == grouped(edited.labels)
    assert list(after.loan) == list(edited.loan)


def test_renaming_sets_is_no_correction():
    before, edited = (
        coded([("a", False)] * 2 + [("b", False)]),
        coded([("b", False)] * 2 + [("z", False)]),
    )
    assert corrections_from(CognateSets.expert(before), edited) == []
