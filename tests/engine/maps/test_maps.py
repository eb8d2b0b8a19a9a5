import pytest

from risk_desktop.engine import InputError
from risk_desktop.engine.maps.map import Map, built_in_map, classic_map
from risk_desktop.engine.maps.names import find_continent, find_territory, matching, matching_continents
from tests.catalogues import speaking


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
    [("Ukrane", "mean Ukraine"), ("ind", "India or Indonesia"), ("britain", "Great Britain"), ("", "Check the name")],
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


@pytest.mark.parametrize(
    ("name", "sizes", "bonuses", "borders"),
    [
        ("risiko", [9, 4, 7, 6, 12, 4], [5, 2, 5, 3, 7, 2], 82),
        ("teg", [10, 6, 9, 6, 15, 4], [5, 3, 5, 3, 7, 2], 89),
        ("war-brazil", [9, 4, 7, 6, 12, 4], [5, 2, 5, 3, 7, 2], 79),
    ],
)
def test_each_editions_board_has_its_own_territories_and_borders(name, sizes, bonuses, borders):
    board = built_in_map(name)
    assert [(len(each.territories), each.bonus) for each in board.continents] == list(zip(sizes, bonuses, strict=True))
    assert len({frozenset(border) for border in board.borders}) == len(board.borders) / 2 == borders
    assert [find_territory(board, each) for each in board.territories] == list(range(sum(sizes)))


def test_risiko_answers_to_the_classic_names_and_differs_in_three_borders():
    classic, risiko = classic_map(), built_in_map("risiko")
    place = [find_territory(risiko, name) for name in classic.territories]
    differing = {(place[start], place[end]) for start, end in classic.borders} ^ set(risiko.borders)
    assert {tuple(sorted(map(risiko.title_of, border))) for border in differing} == {
        ("Cina", "Medio Oriente"),
        ("Afghanistan", "India"),
        ("Africa Orientale", "Medio Oriente"),
    }
    assert [find_continent(risiko, each.name) for each in classic.continents] == list(range(6))


def test_a_continent_is_found_as_a_territory_is():
    board = classic_map()
    assert (find_continent(board, "SOUTH_am"), matching_continents(board, "am")) == (1, [0, 1])
    with pytest.raises(InputError, match=r"more than one continent\. Use Africa, Asia or Australia"):
        find_continent(board, "a")


def test_names_are_shown_in_the_players_language_and_found_in_english_too(monkeypatch):
    speaking(monkeypatch, {("territory", "Egypt"): "Ägypten", ("continent", "Asia"): "Asien"})
    for board, title in ((classic_map(), "Ägypten"), (built_in_map("risiko"), "Egitto")):
        assert {board.title_of(find_territory(board, typed)) for typed in ("agyp", "egypt", title)} == {title}
        assert find_continent(board, "asien") == find_continent(board, "asia") == 4
    assert classic_map().continent_title(4) == "Asien"
    assert Map("classic", ("Egypt",), (), ((),)).title_of(0) == "Egypt"  # a player's own file
