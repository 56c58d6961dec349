import pytest

from cogsuite import Notation
from cogsuite.reconstruction.citations import is_root, proto_segments


@pytest.mark.parametrize(
    ("written", "segments"),
    [
        ("*tasi", "t a s i"),
        ("*t a ŋ ⁵⁵", "t a ŋ ⁵⁵"),
        ("t aŋ ⁵⁵", "t aŋ ⁵⁵"),
        ("*susu or *huhu", "s u s u"),
        ("*susu, *huhu", "s u s u"),
        ("*susu ~ *huhu", "s u s u"),
        ("*susu ‘breast’", "s u s u"),
        ("putke/a-", "p u t k e"),
        ("?*(s)kep-", "s k e p"),
        ("*h₂ekʷ-", "h₂ e kʷ"),
        ("*seh₁-", "s e h₁"),
        ("*h₁erH-", "h₁ e r H"),
        ("*t₂aka", "t₂ a k a"),
        ("*ma₁ta₂", "m a ¹ t a ²"),
        ("*mata lima", "m a t a + l i m a"),
        ("*", ""),
    ],
)
def test_a_proto_form_is_read_as_a_linguist_means_it(written, segments):
    assert proto_segments(written, Notation.IPA) == segments


def test_a_root_is_a_form_that_ends_in_a_hyphen():
    forms = ["*sed-", "*sed- or *sod", "*sed", "*-sed", "s e d -"]
    assert list(map(is_root, forms)) == [True, True, False, False, False]
