from dataclasses import replace

import pytest

from risk_desktop.board import cards, turns
from risk_desktop.board.actions import Fortify, Place, SetCards, Trade
from risk_desktop.board.board import Board, Holding, Tied
from risk_desktop.board.players import players_named
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.editions import find_edition
from risk_desktop.report import board_words, remarks
from risk_desktop.report.table_rows import Story
from risk_desktop.session.table import Option
from tests.game.playing import AtTheBoard, blitz, real, roll, sides


def test_a_battle_is_logged_against_the_owner_and_changes_the_board():
    at = AtTheBoard("red brazil 9, blue egypt 1, green peru 2", "brazil > peru")
    real(at.table, "661 65")
    assert (at["brazil"], at["peru"], sides(at.table)) == (("Red", 8), ("Green", 1), ("Red", "Green"))
    real(at.table, "666 1")
    assert (at["brazil"], at["peru"]) == (("Red", 1), ("Red", 7))


def test_a_blitz_its_conquest_and_the_move_in_are_one_undo_that_brings_the_same_dice():
    at = AtTheBoard("red brazil 30, blue peru 4", "brazil > peru")
    before, first = at.board, blitz(at.table)
    at.table.move_in(5)
    assert at["peru"] == ("Red", 5)
    at.table.undo()
    assert (at.board, blitz(at.table).record) == (before, first.record)


def test_those_who_move_in_can_be_changed_until_the_next_action():
    at = AtTheBoard("red brazil 9, blue peru 1, argentina 1", "brazil > peru")
    real(at.table, "666 1")
    at.tap("argentina", "egypt", "peru", "peru", "brazil", "peru")
    at.table.move_in(4)
    assert (at["brazil"], at["peru"]) == (("Red", 5), ("Red", 4))
    at.type("egypt 2")
    assert Option.MOVE_IN not in at.table.options


def test_a_count_that_is_corrected_in_mid_battle_is_what_the_next_roll_starts_from():
    at = AtTheBoard("red brazil 9, blue peru 5", "brazil > peru")
    real(at.table, "666 11")
    at.type("peru 7, brazil > peru")
    real(at.table, "666 11")
    assert (at["peru"], [battle.armies for battle in at.table.game.fought]) == (("Blue", 5), [(8, 3), (8, 5)])
    for _ in range(2):
        at.table.undo()
    assert (at["peru"], at.table.battle.armies) == (("Blue", 3), (8, 3))


def test_a_battle_that_is_set_up_by_hand_leaves_the_board_alone():
    at = AtTheBoard("red brazil 9, blue peru 5")
    before = at.board
    at.table.begin((9, 4), at.table.battle.terms)
    blitz(at.table)
    assert at.board == before


def test_the_next_turn_skips_who_is_out_counts_the_income_and_gives_a_card_for_a_conquest():
    at = AtTheBoard.with_all_owned("red brazil 9", "green australia", "brazil > peru")
    real(at.table, "666 1")
    at.table.next_turn()
    assert (at.turn, at.board.to_place, at.player("Red").cards) == ("Blue", 12 + 5 + 5 + 3 + 7, 1)
    at.correct("blue australia")
    at.table.next_turn()
    assert (at.turn, at.board.to_place, at.player("Blue").cards) == ("Red", 3, 0)


def test_the_income_shows_its_sum():
    at = AtTheBoard("red africa, red australia")
    income = board_words.income(at.board, board_words.income_now(at.board, at.id("Red")))
    assert income == "Income: 3 for 10 territories + 3 for Africa + 2 for Australia = 8."


@pytest.mark.parametrize(
    ("rules", "held", "armies"), [("classic", 5, 3), ("classic", 14, 4), ("risiko", 5, 1), ("teg", 5, 3), ("teg", 9, 4)]
)
def test_each_edition_pays_its_own_income(rules, held, armies):
    board = Board.empty(classic_map(), find_edition(rules), players_named(["Red"]))
    for territory in range(0, 3 * held, 3):
        board = board.with_holding(territory, Holding(board.turn, 1))
    assert turns.income_of(board, board.turn).total == armies


def test_a_bonus_that_belongs_in_its_continent_gets_a_remark_elsewhere():
    at = AtTheBoard("blue, red australia, red brazil 1", rules="teg")
    at.table.next_turn()
    assert (at.board.to_place, at.board.tied) == (5, (Tied(5, 2),))
    assert at.type("brazil +4") == "2 of these belong in Australia."
    at.table.undo()
    assert (at.type("indonesia +2, brazil +3"), at.board.to_place, at.board.tied) == ("", 0, ())


@pytest.mark.parametrize(("rules", "values"), [("classic", [4, 6, 8, 10]), ("teg", [4, 4, 7, 7]), ("risiko", [10] * 4)])
def test_sets_are_worth_what_the_edition_says(rules, values):
    at, seen = AtTheBoard("red, blue", rules=rules), []
    for _ in values:
        seen.append(cards.set_value(at.board))
        at.table.record(SetCards(at.board.turn, 4), Trade(seen[-1]))
        assert (at.board.to_place, at.board.player(at.board.turn).cards) == (seen[-1], 1)
        at.table.next_turn()
    assert seen == values


def test_an_elimination_hands_the_cards_over_and_the_last_one_wins():
    at = AtTheBoard.with_all_owned("blue brazil 9, green peru 1, red argentina 1")
    at.table.record(SetCards(at.id("Green"), 4), SetCards(at.id("Red"), 1))
    at.table.next_turn()
    for line, hand, winner in (("brazil > peru", 4, ""), ("peru > argentina", 5, "Blue")):
        at.type(line)
        real(at.table, "666 1")
        assert (at.player("Blue").cards, at.player("Green").cards, at.board.name_of(at.board.winner)) == (
            hand,
            0,
            winner,
        )


def test_nobody_is_out_while_an_owner_is_unknown():
    at = AtTheBoard("red brazil 9, blue peru 1", "brazil > peru")
    real(at.table, "666 1")
    assert (at.board.winner, turns.next_player(at.board)) == (0, at.id("Blue"))


def test_a_move_that_breaks_a_rule_gets_a_remark_and_is_made():
    at = AtTheBoard("red brazil 9, peru 1, argentina 1, egypt 1")
    brazil, peru, egypt = map(at.place, ("brazil", "peru", "egypt"))
    assert remarks.on(at.board, Fortify(brazil, peru, 3)) == ""
    assert "only to a neighbour" in remarks.on(at.board, Fortify(brazil, egypt, 3))
    at.table.record(Fortify(brazil, egypt, 3))
    assert (at["brazil"], at["egypt"]) == (("Red", 6), ("Red", 4))
    assert "one fortifying move" in remarks.on(at.board, Fortify(brazil, peru, 3))


@pytest.mark.parametrize(("others", "most"), [("blue", 7), ("red", 8)])
def test_the_tournament_rule_leaves_2_only_beside_an_enemy(others, most):
    at = AtTheBoard("red argentina 9, blue peru 1", f"{others} brazil 1", "argentina > peru", rules="risiko-tournament")
    real(at.table, "666 1")
    assert at["peru"] == ("Red", most)


def test_a_leader_goes_along_and_a_stronghold_stays():
    at = AtTheBoard("red brazil=9:attacking-leader, blue peru=1:stronghold", "brazil > peru", rules="lotr")
    assert at.table.battle.terms.modifiers == ("attacking-leader", "stronghold")
    real(at.table, "666 1")
    modifiers = [set(at.board.holdings[at.place(name)].modifiers) for name in ("brazil", "peru")]
    assert modifiers == [set(), {"attacking-leader", "stronghold"}]


def test_renaming_a_player_renames_the_owner_and_undo_takes_it_back():
    at = AtTheBoard("red brazil 9, blue peru 5", "brazil > peru")
    roll(at.table)
    red, blue = at.board.players
    at.table.seat([replace(red, name="Ann"), blue], {"Red": "Ann"})
    assert (at["brazil"][0], at.turn, at.table.game.fought[0].names(at.board)) == ("Ann", "Ann", ("Ann", "Blue"))
    at.table.undo()
    assert (at["brazil"][0], at.table.game.fought[0].names(at.board)) == ("Red", ("Red", "Blue"))


def test_the_log_is_divided_into_turns():
    at = AtTheBoard("red brazil 9, blue peru 5", "brazil > peru")
    real(at.table, "666 11")
    at.table.next_turn()
    at.table.record(Place(((at.place("peru"), 3),)))
    at.type("peru > brazil")
    real(at.table, "111 66")
    assert [row[:2] for row in Story(at.table.game).sheet][:4] == [
        (2, "Blue in Peru v Red in Brazil"),
        (2, "Placed 3 on Peru."),
        (2, "Blue's turn began, with 3 to place."),
        (1, "Red in Brazil v Blue in Peru"),
    ]
    assert [Story(at.table.game).battle_of(row) for row in range(5)] == [1, 0, 0, 0, 0]
