from dataclasses import replace

import pytest

from risk_desktop.engine.rules.editions import editions, find_edition
from tests.catalogues import speaking


def turn(name):
    return find_edition(name).turn


@pytest.mark.parametrize(
    ("name", "income", "sets"),
    [
        ("classic", [3, 3, 4], [4, 6, 8, 10, 12, 15, 20, 25]),
        ("global-domination", [3, 3, 4], [4, 6, 8, 10, 12, 15, 20, 25]),
        ("risiko", [0, 1, 4], [10] * 8),
        ("risiko-tournament", [0, 1, 4], [10] * 8),
        ("teg", [3, 3, 6], [4, 7, 10, 15, 20, 25, 30, 35]),
        ("war-brazil", [3, 3, 6], [4, 6, 8, 10, 12, 15, 20, 25]),
    ],
)
def test_each_edition_pays_its_own_income_and_its_own_sets(name, income, sets):
    assert [turn(name).territory_income(held) for held in (2, 5, 13)] == income
    assert [turn(name).set_value(traded, traded) for traded in range(8)] == sets


def test_in_teg_each_player_has_their_own_count_of_sets_and_later_cards_take_two_conquests():
    assert [turn(name).set_value(5, 1) for name in ("teg", "war-brazil")] == [7, 15]
    assert [turn("teg").conquests_for_a_card(traded) for traded in (2, 3)] == [1, 2]


def test_each_edition_starts_with_its_own_armies():
    assert [turn("risiko").armies_at_start(players, 42 // players) for players in (3, 4, 5, 6)] == [35, 30, 25, 20]
    assert [turn("teg").armies_at_start(players, 50 // players) for players in (2, 3, 5)] == [37, 24, 18]
    assert (turn("war-brazil").armies_at_start(6, 7), turn("war-brazil").starts_with_income) == (7, True)
    bonuses = [[turn("global-domination").first_turn_bonus(n, seat) for seat in range(n)] for n in (2, 3, 4, 6)]
    assert bonuses == [[0, 0], [0, 0, 1], [0, 0, 0, 1], [0, 0, 0, 1, 2, 3]]


def test_in_a_tournament_only_the_required_move_in_may_leave_one_army_on_a_border():
    rules = find_edition("risiko-tournament").rules
    assert [list(rules.may_move_in(attackers, 3)) for attackers in (3, 4, 6)] == [[3], [3], [3, 4, 5]]
    assert list(rules.may_move_in(6, 3, exposed=False)) == [3, 4, 5, 6]


def test_each_edition_is_played_on_its_own_board():
    assert {edition.name: edition.board for edition in editions() if edition.board != "classic"} == {
        "risiko": "risiko",
        "risiko-tournament": "risiko",
        "teg": "teg",
        "war-brazil": "war-brazil",
        "2210": "",
        "lotr": "",
    }


def test_an_edition_is_shown_in_the_players_language_and_house_rules_as_they_were_typed(monkeypatch):
    speaking(monkeypatch, {("edition classic", "Classic"): "Klassisch", ("modifier wall", "Wall"): "Mauer"})
    classic, wall = find_edition("klassisch"), find_edition("global-domination").modifier("wall")
    assert (classic.title, classic.shown_title, wall.shown_title) == ("Classic", "Klassisch", "Mauer")
    assert [replace(each, name="ours").shown_title for each in (classic, wall)] == ["Classic", "Wall"]
