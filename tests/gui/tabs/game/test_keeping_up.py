"""What is typed stands, nothing is dropped unsaid, and all of it can be done by keyboard and heard."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from risk_desktop.board.actions import SetCards
from risk_desktop.board.players import Colour, Player, Seat, Symbol, players_named
from risk_desktop.gui.game.end_card import EndDialog
from risk_desktop.session import marking
from tests.gui import finger
from tests.gui.player import CTRL, KEY, NONE


@pytest.fixture
def game(dealt):
    """Red is here and in turn. The others are across the table."""
    dealt.correct("red brazil 9, venezuela 2, alaska 3, blue peru 4, argentina 6, kamchatka 5")
    for player in dealt.board.players[1:]:
        marking.choose_seat(dealt.table, player.id, Seat.ACROSS)
    return dealt


def test_digits_on_an_empty_map_begin_the_large_battle_which_is_kept(start):
    player = start()
    player.press(KEY.Key_3, CTRL, wait=False)
    player.type("12")
    player.press(KEY.Key_Tab, wait=False)
    player.type("7b")
    player.wait()
    assert ([battle.start for battle in player.window.tab.table.game.fought], start().window.tab.is_large) == (
        [(11, 7)],
        True,
    )


def test_letters_are_a_line_on_the_map_and_keys_in_the_large_battle_and_both_reach_the_log(board):
    board.click(board.page.dice_button)
    board.type("b")
    board.press(KEY.Key_E, CTRL)
    board.type("b")
    assert (len(board.table.game.fought), board.tab.board_view.line.text()) == (1, "b")
    board.press(KEY.Key_L, CTRL)
    assert board.tab.log_view.log.sheet.length
    board.press(KEY.Key_Escape)
    assert board.tab.board_view.isVisible()


def test_the_seat_that_is_chosen_at_the_start_is_here_and_can_be_changed(board):
    board.click(board.page.you.chips[2])
    board.do_it()
    assert [player.seat for player in board.board.players] == ["across", "across", "here", "across"]
    board.tap("Peru")
    board.press(KEY.Key_Escape)
    board.choose_seat("Plays here")
    assert board.player("Red").seat is Seat.HERE


@pytest.mark.parametrize("seat", [Seat.HERE, Seat.ACROSS])
def test_a_count_after_a_change_of_owner_stands_and_the_conquest_can_be_called_a_correction(game, seat):
    marking.choose_seat(game.table, game.player("Blue").id, seat)
    game.next_turn()
    game.tap("Alaska")
    game.give_to("Blue")
    game.type("5")
    assert (game.message, game.tab.board_view.panel.second.text()) == (
        "Blue took Alaska, which earns a card.",
        "That was a correction",
    )
    game.press(KEY.Key_Escape)
    assert (game["alaska"], game.board.conquests) == (("Blue", 5), 1)
    game.undo()
    game.line("blue alaska")
    game.press(KEY.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert (game["alaska"], game.board.conquests) == (("Blue", 3), 0)


def test_the_tick_after_a_defenders_count_takes_nothing_and_a_double_tap_on_took_it_stays_a_conquest(game):
    game.next_turn()
    game.tap("Brazil")
    game.tap_number(7)
    game.click(game.tab.board_view.panel.keypad.done)
    assert game["brazil"] == ("Red", 7)
    game.tap("Venezuela")
    finger.double_tap(game.tab.board_view.panel.main)
    assert (game["venezuela"], game.board.conquests) == (("Blue", 1), 1)


@pytest.mark.parametrize("real", [False, True])
def test_digits_after_a_tap_on_the_enemy_are_its_armies_and_0_is_a_conquest(game, real):
    game.table.use_real_dice(real)
    game.tap("Brazil", "Peru")
    game.type("7")
    assert (game["brazil"], game["peru"]) == (("Red", 9), ("Blue", 7))
    game.tap("Argentina")
    game.type("0")
    assert (game["argentina"], game.table.game.fought, game.board.conquests) == (("Red", 8), [], 1)


@pytest.mark.parametrize("keys", [[KEY.Key_Escape], [KEY.Key_Return, KEY.Key_Escape]])
def test_those_who_move_in_stand_as_typed_and_the_attackers_losses_can_follow(game, keys):
    game.table.use_real_dice(True)
    game.line("brazil > peru")
    game.click(game.tab.board_view.panel.second)
    assert game.message.startswith("3 armies were not placed.")
    game.type("4")
    game.press(keys[0])
    game.click(game.page.view.sides[0].box.lineEdit())
    game.type("2")
    game.press(keys[-1])
    assert (game["brazil"], game["peru"]) == (("Red", 2), ("Red", 4))


def test_enter_after_a_defenders_count_takes_nothing_and_one_that_has_grown_is_queried_and_kept(game):
    game.next_turn()
    game.tap("Venezuela")
    game.line("9")
    assert (game["venezuela"], game.note) == (("Red", 9), "A defender's armies do not grow. Did Blue take it?")
    game.tap("Japan", "Venezuela")
    game.do_it()
    assert game["venezuela"] == ("Blue", 9)


def test_a_number_after_a_miss_in_copying_changes_no_territory(board):
    board.do_it()
    board.tap("Japan")
    board.tab.board_view.map.sea_tapped.emit()
    board.type("5")
    assert (board["japan"], board.message) == (("Red", 1), "Tap a territory, then type its armies.")


@pytest.mark.parametrize("named", [(), ("Red", "Blue")])
def test_a_board_that_is_copied_after_some_dice_has_its_income_and_no_nameless_luck(board, named):
    board.table.seat(players_named(named))
    board.type("9v4b")
    board.press(KEY.Key_E, CTRL)
    board.switch(board.page.players, 2)
    board.do_it()
    board.line("japan, blue peru, neutral china", "")
    assert (board.board.to_place, len(board.table.game.fought)) == (3, int(bool(named)))


def test_real_dice_after_a_tap_are_no_count_however_few(game):
    game.table.use_real_dice(True)
    game.correct("red brazil 3")
    game.tap("Brazil", "Peru")
    game.line("66 11")
    assert (game["brazil"], game["peru"]) == (("Red", 3), ("Blue", 2))


def test_took_it_after_the_targets_count_leaves_both_counts_as_typed(game):
    for name, armies in (("Brazil", 4), ("Peru", 3)):
        game.tap(name)
        game.type(str(armies))
    game.click(game.tab.board_view.panel.second)
    assert (game["brazil"], game["peru"], game.board.conquests) == (("Red", 4), ("Red", 3), 1)


@pytest.mark.parametrize(("typed", "left"), [("6", 5), ("40", 9), ("1", 9)])
@pytest.mark.parametrize("leave", [lambda game: game.next_turn(), lambda game: game.tap("Japan")])
def test_next_turn_and_another_tap_settle_a_number_that_is_typed_for_a_move(game, leave, typed, left):
    game.line("alaska +3")
    game.tap("Brazil", "Venezuela")
    game.type(typed)
    leave(game)
    assert (game["brazil"][1], game["venezuela"][1]) == (left, int(typed))


def test_more_to_move_than_there_are_stays_in_its_box_and_keeps_the_turn(game):
    game.line("alaska +3", "brazil > venezuela")
    before = game.board
    game.type("40")
    game.next_turn()
    assert (game.board, game.page.armies.text(), "1 to 8" in game.message) == (before, "40", True)


def test_escape_drops_a_move_with_its_number(game):
    game.line("alaska +3")
    game.tap("Brazil", "Venezuela")
    game.type("6")
    game.press(KEY.Key_Escape)
    assert (game["brazil"][1], game["venezuela"][1]) == (9, 2)


def test_a_number_with_nowhere_to_go_and_dice_that_were_left_are_told(game):
    game.type("4")
    assert game.message == "Tap a territory, then type its armies."
    game.table.use_real_dice(True)
    game.line("brazil > peru")
    game.type("641 5")
    game.tap("Japan")
    assert game.message == "The dice 641 5 were not entered."


def test_a_line_with_a_fault_keeps_the_turn(game):
    game.type("brazil 12, atlantis 2")
    game.next_turn()
    assert (game.turn, game["brazil"][1], game.tab.board_view.line.text()) == ("Red", 9, "brazil 12, atlantis 2")


def test_the_panel_offers_the_trade_that_explains_the_armies(game):
    game.table.record(SetCards(game.player("Blue").id, 3))
    game.next_turn()
    game.line(f"peru {4 + game.board.to_place + 6}")
    assert (game.button, game.note.startswith("Blue has 6 armies more")) == ("Trade a set for 4 + 2", True)
    game.do_it()
    assert (game.player("Blue").cards, game.board.sets_traded, game.board.to_place) == (0, 1, 0)


def test_a_result_that_wins_the_game_says_so_and_can_still_be_a_correction(game):
    game.line("red north america, red south america, red europe, red africa, red asia, red australia")
    assert (game.message.endswith("Red has won."), game.tab.findChild(EndDialog)) == (True, None)
    game.click(game.tab.board_view.panel.second)
    assert game.board.conquests == 0


def test_a_chip_has_the_cards_and_the_one_mark_of_doubt(game):
    game.table.record(SetCards(game.player("Red").id, 2))
    game.next_turn()
    said = [chip.accessibleDescription() for chip in game.tab.players.chips]
    assert ("Red has 2 cards." in said[0], ["in doubt" in each for each in said]) == (True, [True, False, False, False])
    assert "?" not in game.tab.board_view.map.accessibleDescription()


def test_a_plans_attack_can_take_real_dice(game):
    game.line("brazil +3", "south america")
    assert game.button.startswith("Blitz")
    game.switch(game.page.dice, True)
    game.do_it()
    assert (game.button, game.table.game.fought) == ("Enter dice", [])


def test_symbols_are_named_by_one_tap_each(game):
    game.table.record(SetCards(game.player("Red").id, 3))
    for symbol in (Symbol.INFANTRY, Symbol.INFANTRY, Symbol.CAVALRY):
        game.click(game.page.symbols[symbol])
    assert (game.player("Red").hand, game.button) == (("infantry", "infantry", "cavalry"), "")
    game.click(game.page.symbols[Symbol.ARTILLERY])
    assert game.button == "Trade a set for 4"


def test_while_others_play_advice_is_for_your_next_turn_and_plays_nothing(game, heard):
    game.next_turn()
    board = game.board
    game.type("?")
    game.wait()
    assert (game.page.title.text(), "threatens" in game.page.threats.text()) == ("Red's next turn", True)
    assert heard[-1].startswith("Red's next turn\n")
    assert game.page.buttons[0].accessibleName() in heard[-1]
    game.click(game.page.buttons[0])
    assert (game.note, game.button) == ("This is for Red's next turn.", "Back to Blue's turn")
    game.do_it()
    assert game.board == board


def test_a_line_a_plan_a_battle_and_a_new_turn_are_announced(game, heard):
    game.line("brazil 12")
    assert heard[-1] == "Brazil is Red's, with 12."
    game.line("south america")
    assert heard[-1].startswith(game.headline)
    game.line("brazil > peru")
    assert heard[-1].endswith("% to conquer")
    game.next_turn()
    assert heard[-1].startswith("It is Blue's turn")


def test_an_accent_that_begins_a_line_is_kept(game):
    """A dead key and its letter reach a widget as one composed text, and only if the widget asks for that."""
    game.table.seat([*game.board.players, Player("\u00c1lvaro", Colour.PINK)])
    assert QApplication.focusWidget().testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    (composed := QInputMethodEvent()).setCommitString("\u00c1")
    QApplication.sendEvent(QApplication.focusWidget(), composed)
    game.line("lvaro japan 3")
    assert game["japan"] == ("\u00c1lvaro", 3)


@pytest.mark.parametrize("letters", ["\u0438\u0433", "\u03b2\u03b8", "\u0392\u0398"])
def test_the_battles_letter_keys_work_under_a_russian_or_greek_layout(at, letters):
    """They are on the keys of B and U."""
    fought = []
    for letter in letters:
        QApplication.sendEvent(at.tab, QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), NONE, letter))
        at.wait()
        fought.append(len(at.game.fought))
    assert fought == [1, 0]
