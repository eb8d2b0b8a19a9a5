"""The three kinds of evening, each within its count of actions."""

import json
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from risk_desktop.gui.game.end_card import EndDialog
from risk_desktop.gui.tabs.game.simulation import SimulationDialog
from risk_desktop.session import session
from tests.game.playing import moves_of
from tests.gui.player import CTRL, KEY, drawn

FOUR = ["Red", "Blue", "Green", "Yellow"]


def test_a_quick_question_needs_no_players_and_adds_no_battle(board):
    board.ask_about_south_america()
    assert board.actions <= 20
    assert (board.headline[:2] in ("74", "75"), board.button.startswith("Place 8")) == (True, True)
    assert ([player.name for player in board.board.players], board.table.game.fought) == (["Red"], [])
    assert board.tab.board_view.map.pointing.arrows


def test_an_answer_names_the_counts_that_it_does_not_know_and_asks_for_them(board):
    board.line("red north africa 12, brazil 1", "blue brazil", "south america")
    assert "Unknown, and taken as 1 army: Venezuela, Peru, Argentina." in board.page.list.text()
    assert board.button == "Count Venezuela"
    for armies in (2, 3, 4):
        board.do_it()
        board.type(str(armies))
    board.do_it()
    assert ("Unknown" in board.page.list.text(), board.button, board["argentina"]) == (False, "Blitz Brazil", (None, 4))


def test_a_battle_is_three_actions_and_each_unknown_two_more(board):
    board.line("red brazil 20, blue peru 1, green egypt 1")
    board.press(KEY.Key_Escape)
    board.actions = 0
    board.tap("Brazil", "Peru")
    board.do_it()
    assert (board.actions, board["peru"][0]) == (3, "Red")
    board.tap("Argentina")
    board.give_to("Green")
    board.tap_number(1)
    board.do_it()
    board.do_it()
    assert board.actions <= 3 + 2 + 2 * 2
    assert [battle.names(board.board) for battle in board.table.game.fought] == [("Red", "Blue"), ("Red", "Green")]


def test_deal_sets_a_game_up_at_once_and_undo_takes_it_back(board):
    board.switch(board.page.players, 5)
    board.deal()
    assert (board.actions <= 5, board.board.is_whole, len(board.tab.players.chips)) == (True, True, 5)
    assert "Income: 3 for 9 territories." in board.page.about.text()
    board.undo()
    assert (board.board.is_blank, board.button) == (True, "Deal")


def test_a_turn_with_placing_three_battles_and_a_move_is_at_most_15_actions(dealt):
    dealt.correct("red north africa 30, blue brazil 1, peru 1, argentina 1")
    dealt.actions = 0
    dealt.tap("North Africa")
    assert dealt.button == "Place 3 on North Africa"
    dealt.do_it()
    for name in ("Brazil", "Peru", "Argentina"):
        dealt.tap(name)
        dealt.do_it()
    dealt.tap("Brazil")
    dealt.tap_number(6)
    dealt.do_it()
    dealt.click(dealt.tab.next_turn_button)
    assert dealt.actions <= 15
    assert (dealt["brazil"], dealt.turn, dealt.player("Red").cards) == (("Red", 6), "Blue", 1)
    assert not any(player.in_doubt for player in dealt.board.players)


def test_the_filled_button_follows_a_plan_to_its_end(board):
    board.line("red north africa 40, blue brazil 2, peru 1, venezuela 1, argentina 1", "south america")
    listed, played = list(board.tab.board_view.map.pointing.arrows), []
    while board.button.startswith("Blitz"):
        board.do_it()
        played.append(board.table.battle.places(board.board))
    assert (played, "Taken" in board.page.plan_line.text()) == (listed, True)


def test_a_continent_that_is_mine_says_where_to_place_to_hold_it(board):
    board.line(
        "red venezuela 2, brazil 3, peru 1, argentina 1", "blue north africa 9, central america 2", "south america"
    )
    board.type("5")
    board.press(KEY.Key_Return)
    assert ("to hold" in board.headline, board.button.startswith("Place 5"), board.board.to_place) == (True, True, 5)
    assert board.tab.board_view.map.pointing.threat
    board.press(KEY.Key_Return)
    assert board["brazil"][1] > 3


def test_simulate_plays_the_plan_with_thrown_dice(board):
    board.ask_about_south_america()
    board.click(board.page.simulate_button)
    dialog = board.tab.findChild(SimulationDialog)
    assert dialog.run.chance == pytest.approx(board.tab.board_view.guide.guidance.chance, abs=0.02)
    assert drawn(dialog.how_far)
    dialog.reject()


def test_real_dice_are_typed_or_tapped_beside_the_map(board):
    board.line("red brazil 9, blue peru 5", "brazil > peru")
    board.switch(board.page.view.dice, True)
    board.line("666 11")
    for face in (1, 1, 1, 6, 6):
        board.click(board.page.view.tray.face_keys.keys[face - 1])
    assert (board["brazil"], board["peru"], board.button) == (("Red", 7), ("Blue", 3), "Enter dice")


def test_the_large_battle_is_the_same_and_shares_its_undo(board):
    board.line("red brazil 30, blue peru 5", "brazil > peru")
    board.press(KEY.Key_Space)
    rolled = board.board
    board.press(KEY.Key_E, CTRL)
    table = board.tab.large_battle
    assert [card.box.value() for card in table.scoreboard.sides] == [board["brazil"][1], board["peru"][1]]
    board.type("b4n")
    board.wait()
    assert (board.tab.is_large, board["peru"], board.tab.board_view.pointer.selected) == (
        False,
        ("Red", 4),
        board.index("Peru"),
    )
    board.undo()
    assert (board.board, board.button) == (rolled, "Blitz")


def test_a_number_after_a_conquest_is_those_who_move_in_and_after_a_defeat_gets_a_sentence(board):
    board.line("red brazil 30, blue peru 1, argentina 90", "brazil > peru", "")
    board.line("12")
    assert board["peru"] == ("Red", 12)
    board.line("peru > argentina", "")
    beaten = board.board
    board.line("7")
    assert (board.board, board.table.battle.on_board) == (beaten, True)
    assert board.message.startswith("This battle is over.")


def test_a_double_tap_does_one_thing(dealt):
    for button in (dealt.tab.next_turn_button, dealt.tab.board_view.panel.main):
        changes = len(dealt.table.game.steps)
        QTest.mouseDClick(
            dealt.window.windowHandle(),
            Qt.MouseButton.LeftButton,
            pos=button.mapTo(dealt.window, button.rect().center()),
        )
        dealt.wait()
        assert (len(dealt.table.game.steps), moves_of(dealt.table.game)) == (changes + 1, [])
        dealt.correct("blue north africa 30, red brazil 1")
        dealt.line("south america")


def test_a_count_that_is_typed_is_one_undo(board):
    board.line("red brazil 9")
    board.type("123")
    assert board["brazil"] == ("Red", 123)
    board.undo()
    assert (board["brazil"], board.page.armies.text()) == (("Red", 9), "9")


@pytest.mark.parametrize(("typed", "cause"), [("3.", "3."), ("99999999", "99,999,999"), ("0", "at least 1 army")])
def test_a_count_that_cannot_be_understood_stays_in_its_box_and_changes_nothing(board, typed, cause):
    board.line("blue peru 2", "red brazil 9")
    before = board.board
    board.click(board.page.armies.lineEdit())
    board.type(typed)
    if typed != "0":
        board.next_turn()
    assert (board.board, board.page.armies.text(), cause in board.message) == (before, typed, True)


def test_a_line_with_a_fault_is_given_back(board):
    board.line("red brazil 9, atlantis 2")
    assert ("Atlantis" in board.message.title(), board.tab.board_view.line.text(), board.board.is_blank) == (
        True,
        "red brazil 9, atlantis 2",
        True,
    )


def test_a_trade_is_one_action_at_the_next_value_or_a_typed_one(dealt):
    dealt.from_the_menu("The app deals the cards")
    dealt.fill(dealt.page.row.cards, 7)
    dealt.actions = 0
    dealt.do_it()
    assert (dealt.actions, dealt.board.to_place, dealt.button) == (
        1,
        3 + 4,
        "Trade a set for 6",
    )
    dealt.fill(dealt.page.worth, 8)
    dealt.click(dealt.tab.board_view.panel.second)
    assert (dealt.board.to_place, dealt.player("Red").cards, dealt.board.sets_traded) == (7 + 8 + 2, 1, 2)


def test_the_chart_has_a_line_for_each_player_and_a_point_for_each_turn(dealt):
    for _ in range(2):
        dealt.next_turn()
    chart = dealt.page.chart
    for measure, figure in (("armies", 30), ("income", 3)):
        chart.measure.setCurrentIndex(chart.measure.findData(measure))
        QTest.qWait(100)
        dealt.wait()
        assert drawn(chart) == [([0, 1, 2], [figure] * 3)] * 4


def test_the_last_conquest_brings_the_closing_card(board):
    board.line("red, blue", "red north america, red south america, red europe, red africa, red asia, red australia")
    board.line("red brazil 50, blue peru 1", "brazil > peru", "")
    board.wait()
    dialog = board.tab.findChild(EndDialog)
    assert dialog.card.title.text() == "Red has won."
    board.click(dialog.new_game_button)
    assert (board.board.is_blank, len(board.board.players), board.button) == (True, 2, "Copy the board")


def test_a_winner_can_be_named(dealt):
    dealt.from_the_menu("End game")
    dialog = dealt.tab.findChild(EndDialog)
    dealt.click(dialog.winners.chips[2])
    assert (dialog.card.title.text(), dealt.board.winner) == ("Green has won.", dealt.player("Green").id)
    dialog.accept()


def test_a_kill_loses_neither_the_board_nor_the_question(board, open_board):
    board.ask_about_south_america()
    again = open_board()
    assert (again.board, again.headline) == (board.board, board.headline)


def test_a_board_that_could_not_be_saved_is_saved_once_it_can_be(board, open_board, data, monkeypatch, qtbot):
    monkeypatch.setattr(session, "_RETRY_SECONDS", 0.02)
    board.line("red brazil 9")
    with closing(sqlite3.connect(data / "games.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        board.line("peru 4")
        assert "not being saved" in board.message
    qtbot.waitUntil(lambda: not board.message)
    assert open_board()["peru"] == (None, 4)


def test_a_board_is_saved_and_opened_as_a_file(dealt, picks, tmp_path):
    picks(tmp_path / "board.json")
    dealt.from_the_menu("Save the board")
    saved = dealt.board
    dealt.next_turn()
    dealt.from_the_menu("Open a board")
    assert dealt.board == saved


def test_a_bad_board_file_gets_one_line_and_leaves_the_game_alone(dealt, picks, tmp_path):
    before = dealt.board
    picks(tmp_path / "board.json").write_text(json.dumps({"format": 1, "territories": {"Peru": ["Red", -3]}}))
    dealt.from_the_menu("Open a board")
    assert (dealt.message.startswith("Cannot use board.json. Peru cannot be -3."), dealt.board) == (True, before)


def test_an_empty_board_is_the_editions_own_and_one_without_its_own_asks(board):
    board.choose("teg")
    assert (board.board.map.name, board.tab.board_view.map.is_drawn) == ("teg", True)
    board.choose("lotr")
    assert (board.board.map.name, board.button) == ("classic", "Open a map file\u2026")
    board.click(board.tab.board_view.panel.second)
    assert board.button == "Copy the board"


@pytest.mark.parametrize("size", [(1280, 720), (800, 600)])
def test_no_page_scrolls_or_has_more_than_eight_controls(dealt, size):
    dealt.window.resize(*size)
    for line in (
        "red brazil 9, venezuela 3, blue peru 2",
        "brazil > peru",
        "brazil > venezuela",
        "africa",
        "blue",
        "red",
    ):
        dealt.line(line)
        page, holder = dealt.page, dealt.page.parent().parent()
        assert holder.verticalScrollBar().maximum() == holder.horizontalScrollBar().maximum() == 0, line
        buttons = [each for each in dealt.tab.board_view.panel.findChildren(QAbstractButton) if each.isVisible()]
        own = [each for each in buttons if type(each.parent()).__name__ not in ("Keypad", "Stepper", "PlayerBar")]
        assert len(own) + sum(box.isVisible() for box in page.boxes) <= 8, line
    assert QApplication.activeModalWidget() is None
