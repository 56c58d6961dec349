import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogsuite import Alphabet, Notation, segment
from cogsuite.sounds.alphabets import ALPHABETS
from tests.support import one_meaning


@pytest.mark.parametrize(
    ("form", "segments"),
    [
        ("ˈwiᵑgu", "w i ᵑɡ u"),
        ("t͡sa:n", "t͡s aː n"),
        ("ˈdẽt͡ʃi", "d ẽ t͡ʃ i"),
        ("nɔt͜s", "n ɔ t͜s"),
        ("ˈnojtʃi", "n o j tʃ i"),
        ("ʦeːn", "ʦ eː n"),
        ("hat.ʃu", "h a t ʃ u"),
        ("ⁿdra:", "ⁿd r aː"),
        ("ŋjat⁵kwɔŋ44", "ŋ j a t ⁵ k w ɔ ŋ ⁴⁴"),
        ("ma˧˥", "m a ˧˥"),
        ("ben adam-", "b e n + a d a m"),
        ("'k'a?a", "kʼ a ʔ a"),
        ("hai̯s", "h ai̯ s"),
        ("ɡǃu", "ɡǃ u"),
        ("||a∫a", "ǁ a ʃ a"),
        ("ʿayn", "ʕ a y n"),
        ("ta·k", "t aː k"),
        ("pаk", "p a k"),
        ("ŋaː˦ˀ˥", "ŋ aː ˦ˀ˥"),
        ("ma3ʔ5", "m a ³ʔ⁵"),
        ("ma˨˩ˀ", "m a ˨˩ˀ"),
        ("ma⁵ˀda", "m a ⁵ ˀd a"),
        ("kaʰta", "k a ʰt a"),
        ("nøːʰt", "n øː ʰt"),
        ("a.ʰka", "a ʰk a"),
        ("aˀda", "a ˀd a"),
        ("huːˀs", "h uːˀ s"),
        ("atʰka", "a tʰ k a"),
        ("рука", "r u k a"),
    ],
)
def test_ipa(form, segments):
    assert segment(form, Notation.IPA) == segments


@pytest.mark.parametrize(
    ("form", "segments"),
    [("pw~aso*", "pw~ a s o*"), ("mbw$a", "mbw$ a"), ('c"q"ali', 'c" q" a l i'), ("Z3", "Z 3")],
)
def test_asjp(form, segments):
    assert segment(form, Notation.ASJP) == segments


def test_a_vowel_sign_stays_with_its_letter():
    assert segment("दाँत", Notation.SPELLING) == "दाँ त"


@given(st.text(max_size=12), st.sampled_from(Notation), st.sampled_from(ALPHABETS))
def test_any_text_has_segments_and_symbols(form, notation, alphabet):
    segments = segment(form, notation).split(" ")
    assert all(segments) and "-" not in segments
    assert Alphabet.named(alphabet).encode(one_meaning(form, notation=notation)).lengths[0] > 0


def test_a_conjunct_is_one_letter():
    """As Unicode has it since 15.1, which older releases of `regex` do not follow."""
    assert segment("रात्र", Notation.SPELLING) == "रा त्र"
