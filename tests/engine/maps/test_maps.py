import pytest

from risk_desktop.engine import InputError
from risk_desktop.engine.maps.map import Map, classic_map
from risk_desktop.engine.maps.names import find_territory, matching


def test_the_classic_map_has_42_territories_and_83_borders_that_go_both_ways():
    board = classic_map()
    assert len(set(board.territories)) == 42
    assert len(set(board.borders)) == 2 * 83
    assert {(end, start) for start, end in board.borders} == set(board.borders)
    assert [(each.name, len(each.territories), each.bonus) for each in board.continents] == [
        ("North America", 9, 5),
        ("South America", 4, 2),
        ("Europe", 7, 5),
        ("Africa", 6, 3),
        ("Asia", 12, 7),
        ("Australia", 4, 2),
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("QUÉBEC", "Quebec"),
        (" middle_east ", "Middle East"),
        ("north-west", "Northwest Territory"),
        ("kam", "Kamchatka"),
        ("western  a", "Western Australia"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, name):
    assert classic_map().territories[find_territory(classic_map(), typed)] == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Ukrane", "mean Ukraine"), ("ind", "India or Indonesia"), ("britain", "Great Britain"), ("", "check the name")],
)
def test_a_wrong_or_unclear_name_gets_the_nearest_names(typed, advice):
    with pytest.raises(InputError, match=advice):
        find_territory(classic_map(), typed)


def test_a_whole_name_wins_over_longer_names_that_begin_with_it():
    board = Map("numbers", ("10", "1", "1-0", "Tromsø"), (), ((),) * 4)
    assert [find_territory(board, typed) for typed in ("10", "1", "1-0", "tromso")] == [0, 1, 2, 3]
    assert matching(board, "1") == [1, 0, 2]


def test_typing_offers_beginnings_before_later_words():
    board = classic_map()
    offered = [board.territories[i] for i in matching(board, "af")]
    assert offered == ["Afghanistan", "North Africa", "East Africa", "South Africa"]
