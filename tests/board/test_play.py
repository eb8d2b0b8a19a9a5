from dataclasses import astuple, replace
from random import Random

import pytest

from risk_desktop.board import cards, turns
from risk_desktop.board.play import Foul, play
from risk_desktop.board.players import Colour, Player, Symbol
from risk_desktop.board.referee import Rule
from risk_desktop.engine.rules.editions import editions
from tests.board.whole_games import Computer, checked_game
from tests.game.playing import dealt


@pytest.mark.parametrize("edition", editions(), ids=lambda edition: edition.name)
def test_the_referee_agrees_with_the_rulebook_and_the_advice_keeps_to_it(edition):
    counts = checked_game(edition.name, 1, rounds=12) + checked_game(edition.name, 4, advisers=0, rounds=12)
    assert all(counts[each] for each in ("advised", "refused", "trades"))


@pytest.mark.parametrize(
    ("rules", "seed", "happens"),
    [("classic", 3, "eliminations"), ("risiko-tournament", 2, "cut hands"), ("war-brazil", 15, "cut hands")],
)
def test_so_they_do_where_players_are_eliminated(rules, seed, happens):
    assert checked_game(rules, seed)[happens]


def test_two_advisers_end_their_game():
    assert checked_game("global-domination", 0, advisers=2)["won"]


def test_an_action_that_breaks_a_rule_ends_the_game():
    board = dealt("classic", 3)
    with pytest.raises(Foul) as foul:
        next(play(board, {board.turn: turns.end_turn}, Random(1), 1))
    assert [breach.rule for breach in foul.value.args[0]] == [Rule.NOT_PLACED]


def test_a_player_sees_no_hand_but_their_own_and_a_seed_gives_the_same_game():
    def looking(board):
        assert [len(each.hand) for each in board.players] == [
            each.cards * (each.id == board.turn) for each in board.players
        ]
        return Computer()(board)

    board = dealt("classic", 3)
    board = replace(board, players=tuple(replace(each, cards=2) for each in board.players))
    once, again = (list(play(board, dict.fromkeys(board.owners, looking), Random(1), 1)) for _ in range(2))
    assert (once, once[-1].after.round) == (again, 2)


def test_a_deck_has_a_card_for_each_territory_and_two_wild_ones():
    deck = cards.Deck(42, Random(1))
    [(_player, drawn)] = map(astuple, deck.deal([Player("Red", Colour.RED, cards=44)]))
    assert [drawn.count(symbol) for symbol in Symbol] == [14, 14, 14, 2]
