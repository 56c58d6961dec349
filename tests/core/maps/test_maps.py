import numpy as np
import pytest
from matplotlib.path import Path

from cogsuite import (
    CogError,
    CognateSets,
    Word,
    Wordlist,
    groups_by,
    language_map,
    meaning_map,
    parse_tree,
    tree_groups,
    with_places,
)
from cogsuite.maps.land import within, world
from cogsuite.maps.places import unbroken_longitudes

WORDS = Wordlist.of(
    [
        Word("Māori", "dog", "kurī", cognate_set="1"),
        Word("Tongan", "dog", "kulī", cognate_set="1"),
        Word("Tongan", "dog", "toki", cognate_set="2", loan=True),
        Word("Rapanui", "eye", "mata", cognate_set="3"),
    ]
)
TABLE = "Name;Lat;Long;Branch\nmaori;-38;176;East\nTongan;−21;-175;Tongic\nFijian;-18;178\n"


def test_a_users_table_places_the_languages_that_it_names(caplog):
    words = with_places(WORDS, TABLE)
    points = language_map(words, groups_by(words, "branch")).points
    assert [p[:4] for p in points] == [("Māori", -38, 176, "East"), ("Tongan", -21, -175, "Tongic")]
    assert "leaves out 1 language without coordinates: Rapanui" in caplog.text


def test_a_meaning_has_a_point_for_each_word():
    points = meaning_map(CognateSets.expert(with_places(WORDS, TABLE)), "DOG").points
    assert [p[3:] for p in points] == [
        ("1", "kurī", False),
        ("1", "kulī", False),
        ("2", "toki", True),
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Tongan,-175,-21", "line 2: no place has the latitude -175.*swapped"),
        ("Tongan,175°W,21°S", 'line 2: "175°W" is not a latitude'),
        ("Tongan,-21,", "both a latitude and a longitude"),
        ("Tongan,-21,2,-175,2", "more cells than headings"),
        ("Tongan,1,2\nTongan,3,4", "line 3: Tongan has an earlier row"),
        ("Fijian,-18,178", "names no language"),
    ],
)
def test_a_faulty_table_is_refused(rows, cause):
    with pytest.raises(CogError, match=cause):
        with_places(WORDS, f"language,latitude,longitude\n{rows}")


def test_missing_coordinates_and_families_are_named():
    with pytest.raises(CogError, match="no coordinates for Māori, Tongan, Rapanui"):
        language_map(WORDS)
    with pytest.raises(CogError, match=r"no language of .* has a family"):
        groups_by(WORDS, "Family")


@pytest.mark.parametrize(
    ("given", "drawn"),
    [([176, -175, -109], [176, 185, 251]), ([-20, 350, 90], [-20, -10, 90]), ([5], [5])],
)
def test_a_family_is_not_cut_at_the_date_line(given, drawn):
    assert unbroken_longitudes(np.array(given)).tolist() == drawn


@pytest.mark.parametrize(
    ("place", "is_land"),
    [
        ((2.35, 48.85), True),
        ((184, 67), True),
        ((204.5, 19.6), True),
        ((180, 0), False),
        ((51, 42), False),
    ],
    ids=["Paris", "Chukotka", "Hawaii", "Pacific", "Caspian"],
)
def test_the_land_is_where_an_atlas_has_it(place, is_land):
    coasts = within(world().coasts, np.subtract(place, 9), np.add(place, 9), 0.01)
    assert sum(Path(coast).contains_point(place) for coast in coasts) % 2 == is_land


def test_a_tree_is_cut_at_its_deepest_forks():
    tree = parse_tree("(((A:1,B:1):1,C:2):3,(D:4,E:4):1);")
    assert set(tree_groups(tree, 3).values()) == {"A, B, C", "D", "E"}
