from collections import Counter

import pytest

from risk_desktop.board import turns
from risk_desktop.board.effects import apply
from risk_desktop.engine import InputError
from tests.game.playing import dealt


@pytest.mark.parametrize(("players", "armies"), [(3, 35), (4, 30), (5, 25), (6, 20)])
def test_a_deal_shares_the_territories_evenly_and_sets_the_first_armies(players, armies):
    board = dealt("classic", players)
    held = Counter(holding.owner for holding in board.holdings)
    assert (board.is_whole, len(held), max(held.values()) - min(held.values()) <= 1) == (True, players, True)
    assert {board.armies_of(player) for player in held} == {armies}
    assert (board.name_of(board.turn), board.to_place >= 3) == ("Red", True)


def test_two_players_get_a_neutral_third_who_never_plays():
    board = dealt("classic", 2)
    assert [board.armies_of(player.id) for player in board.players] == [40, 40, 40]
    assert turns.next_player(apply(board, turns.end_turn(board))) == board.turn
    assert turns.income_of(board, board.players[2].id).total == 0


def test_each_edition_deals_in_its_own_way():
    teg, war, tournament = dealt("teg", 5), dealt("war-brazil", 3), dealt("risiko-tournament", 4)
    assert (teg.armies_of(teg.turn), teg.to_place, war.armies_of(war.turn)) == (10 + 8, 0, 14 + 7)
    for continent in tournament.map.continents:
        most = max(Counter(tournament.holdings[each].owner for each in continent.territories).values())
        assert 2 * most <= len(continent.territories)


def test_one_player_cannot_be_dealt_a_game():
    with pytest.raises(InputError, match="two players"):
        dealt("classic", 1)
