"""How few actions a job takes, and the rest of the scoreboard."""

import csv

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from risk_desktop.board.players import UNNAMED, players_named
from risk_desktop.gui.motion import Motion
from risk_desktop.gui.theme import TOUCH
from tests.game.playing import moves_of
from tests.gui.player import KEY, NONE, drawn


def test_a_battle_against_another_player_takes_four_taps_and_the_two_numbers(four):
    four.keys("b")
    four.taps = 0
    four.tap(four.name_chip("Green"))
    for card, armies in zip(four.board.sides, (12, 7), strict=True):
        four.tap(card.box.lineEdit())
        four.tap_number(armies)
    four.tap(four.buttons.blitz)
    assert (four.taps, four.history[1][:2], four.game.battle.ended) == (4, (("Red", "Green"), (11, 7)), True)


def test_by_keys_a_battle_is_12_tab_7_b_and_the_next_territory_n_the_number_b(four):
    four.keys("92\t7b")
    moved_in = four.counts[1]
    four.keys("n3b12\t7b")
    assert [battle[1] for battle in four.history] == [(91, 7), (moved_in - 1, 3), (11, 7)]
    assert all(battle.ended for battle in four.game.fought)


def test_a_roll_of_real_dice_takes_one_tap_a_die(at):
    at.keys("d")
    at.tap_faces(6, 4, 1, 5, 4)
    at.tap_faces(1, 6, 6, 5, 5)
    assert (at.taps, at.counts) == (10, (10, 4))


def test_by_touch_a_face_can_be_erased_and_a_defender_may_throw_one_die(at):
    at.keys("d")
    at.tap_faces(6, 2)
    at.tap(at.board.tray.face_keys.erase)
    at.tap_faces(4, 1, 5)
    at.tap(at.buttons.roll)
    assert moves_of(at.game)[0].record == bytes([0, 6, 4, 1, 1, 5, 0, 0])


def test_up_and_down_choose_how_many_move_in_and_those_attack_on(at):
    at.keys("d9\t1\n66 1\n")
    assert at.instruction == "Conquered! Leave 1 here, and move 8 in"
    at.tap(at.board.fewest)
    assert at.counts == (7, 2)
    at.press(KEY.Key_End)
    at.keys("_")
    assert at.counts == (2, 7)
    at.keys("^^" + "_" * 9)
    assert (at.counts, at.board.sides[1].stepper.minus.isEnabled()) == ((7, 2), False)
    at.tap(at.board.sides[1].stepper.plus, at.buttons.next_territory)
    at.tap_number(2)
    assert at.counts == (3, 2)


def test_a_tap_on_those_who_move_in_takes_their_number(at):
    at.keys("d64\t1\n666 1\n")
    at.tap(at.board.sides[1].box.lineEdit())
    at.tap_number(15)
    assert (at.instruction, len(at.game.state.battles)) == ("Conquered! Leave 49 here, and move 15 in", 1)
    at.keys("n4")
    assert at.counts == (15, 4)


def test_a_number_and_n_after_a_conquest_move_that_many_in_and_go_on(at):
    at.keys("d12\t1\n666 1\n5")
    assert "N moves 5" in at.prompt
    at.keys("n4")
    assert (at.counts, at.game.fought[0].on_the_board) == ((5, 4), (7, 5))


@pytest.mark.parametrize("keys", ["9\t5 641 54\n", "9\t5\t641 54\n", "9\t5\n641 54\n", "9\t5641 54\n", "9\t564154\n"])
def test_typed_faces_are_never_taken_for_armies(at, keys):
    at.keys(f"d{keys}")
    assert (at.history, at.counts) == ([(UNNAMED, (8, 5), (7, 4))], (8, 4))


def test_faces_that_are_typed_before_any_count_leave_the_counts_alone(at):
    at.keys("d641 54\n")
    assert at.history == [(UNNAMED, (10, 7), (9, 6))]


def test_a_large_count_can_be_typed_with_real_dice(at):
    at.keys("d123\t115\n")
    assert (at.counts, at.history) == ((123, 115), [])


def test_digits_after_a_conquest_that_cannot_have_moved_in_are_told(at):
    at.keys("9\t1\td\n666 1\n15n")
    assert "new battle" in at.prompt
    at.keys("4")
    assert at.counts == (4, 1)
    at.keys("u5")
    at.press(KEY.Key_Escape)
    assert at.instruction == "Conquered! Leave 1 here, and move 8 in"


def test_more_faces_than_dice_are_refused_as_they_are_typed(at):
    at.keys("d\n654332")
    assert "may throw 2 dice, not 3" in at.prompt
    at.keys("\n")
    assert at.counts == (11, 5)


def test_enter_closes_the_keypad_without_a_roll(at):
    at.tap(at.board.sides[1].box.lineEdit())
    at.keys("3\n")
    assert (at.counts, moves_of(at.game), at.board.tray.keypad.isVisible()) == ((11, 3), [], False)


def test_undo_steps_back_one_turn_at_a_time(four):
    four.keys("30\t30 tttu")
    assert four.titles[0] == "Green attacks"
    four.keys("uu")
    assert (four.titles[0], "Undone: Blue's turn began" in four.prompt, four.game.state.rolls) == (
        "Red attacks",
        True,
        1,
    )


def test_another_defender_mid_battle_is_a_new_battle_and_w_moves_the_rolls(four):
    four.keys("30\t30 ")
    four.tap(four.name_chip("Green"))
    assert "stay with Blue" in four.prompt
    four.keys("w")
    four.keys("\t_\n")
    assert set(four.luck) == {"Red", "Green"}


def test_the_end_of_a_battle_tells_all_of_its_losses(at):
    at.keys("d12\t3\n611 55\n666 11\n")
    assert at.prompt == "Attacker lost 1. Defender lost 3. Move in 3 to 10."


def test_tab_goes_from_name_to_name(at):
    at.keys("p")
    at.keys("Ann\tBob\t\n")
    assert [player.name for player in at.game.board.players] == ["Ann", "Bob"]


def test_the_players_and_the_armies_can_be_set_in_any_order(four):
    four.keys("b\t7>t>12\t")
    four.keys("b")
    assert four.history[1][:2] == (("Blue", "Yellow"), (11, 7))


def test_a_key_finishes_the_motion_and_still_counts_and_a_move_is_saved_before_it_shows(at, monkeypatch):
    monkeypatch.setattr(Motion, "enabled", True)
    at.keys("50\t50")
    at.type(" ")
    assert (at.counts, at.board.tray.dice.motion.running, bool(at.game.unsaved)) == ((50, 50), True, False)
    at.type(" ")
    assert (sum(at.counts), at.game.state.rolls) == (98, 2)
    at.wait()
    monkeypatch.setattr(Motion, "enabled", False)
    at.type(" ")
    assert sum(at.counts) == 94


def test_a_key_that_is_held_down_rolls_once(at):
    at.keys(" ")
    QApplication.sendEvent(at.tab, QKeyEvent(QEvent.Type.KeyPress, KEY.Key_Space, NONE, " ", autorep=True))
    assert at.game.state.rolls == 1


def test_keys_wait_for_a_long_blitz_and_escape_cancels_one(at):
    at.keys("90000\t3000bn5b")
    assert [battle[1][1] for battle in at.history] == [3_000, 5]
    at.keys("1000000\t1000000")
    at.type("b")
    at.press(KEY.Key_Escape)
    assert (len(at.history), at.counts) == (2, (1_000_000, 1_000_000))
    at.keys("99999999")
    assert ("to 1,000,001" in at.prompt, at.counts[0]) == (True, 999_999)


def test_a_look_first_defender_chooses_after_seeing_the_attack(at, sit):
    at.choose("look-first")
    at.keys(" ")
    attack = at.board.tray.dice.throw.attack
    assert (at.board.tray.dice.throw.defence, "best (Space)" in at.prompt) == ((), True)
    later = sit()
    later.keys("u9d1")
    assert (later.board.tray.dice.throw.attack, len(later.board.tray.dice.throw.defence)) == (attack, 1)


def test_balanced_blitz_offers_blitz_alone_and_stays_with_the_attacker(at):
    at.choose("global-domination", "balanced-blitz")
    assert (at.buttons.roll.isEnabled(), at.buttons.blitz.isEnabled()) == (False, True)
    at.keys("30\t3bn")
    assert (at.chip("balanced-blitz").isChecked(), at.luck) == (True, {})


def test_luck_is_told_for_the_battle_and_ranked_in_the_log(at):
    at.seat("<i>North", "South")
    at.keys("d30\t30\n111 66\n")
    assert at.note == ""
    at.keys("111 66\nl")
    log = at.tab.log_view
    assert at.note == "<i>North: 2.2 armies worse than average; 1 in 12 is this unlucky."
    assert [name for name, _, _ in log.bars.rows] == ["South", "<i>North"]
    at.wait()
    assert drawn(log.chart)[2][1][-1] == pytest.approx(2 * 7161 / 7776 - 4)


def test_a_wrong_player_is_corrected_in_the_log(four):
    four.keys("12\t7 t9\t9 l_w")
    four.keys("_\n")
    four.wait()
    four.keys("w")
    assert "both sides" in four.dialog.messages.message
    four.keys("_\n")
    assert [battle[0] for battle in four.history] == [("Green", "Blue"), ("Blue", "Red")]


def test_asking_who_fought_waits_for_the_keys_before_it(four):
    four.keys("12\t7 t900000\t300000bw")
    assert [side.currentText() for side in four.dialog.sides] == ["Blue", "Red"]


def test_no_key_that_was_waiting_acts_behind_a_dialog(four):
    four.keys("900000\t300000bwu")
    four.tap(four.dialog.accept_button)
    assert (four.dialog, four.game.battle.ended) == (None, True)


def test_a_dialog_about_one_game_never_changes_the_next(four):
    four.keys("12\t7 w")
    closed = []
    four.dialog.rejected.connect(lambda: closed.append(True))
    four.tab.games.begin_next()  # as when an earlier game has finished loading
    assert (closed, moves_of(four.game)) == ([True], [])


def test_players_are_added_by_colour_respelled_and_taken_out(at):
    at.keys("p")
    at.tap(*(at.dialog.colour_chips[place] for place in (3, 0, 0, 2)), at.dialog.accept_button)
    at.keys("bp")
    assert [(player.name, player.colour) for player in at.game.board.players] == [
        (name, name.lower()) for name in ("Yellow", "Red", "Green")
    ]
    for seat, name in zip(at.dialog.seats, ("North", "", "north"), strict=False):
        at.fill(seat.name, name)
    at.tap(at.dialog.accept_button)
    assert "twice" in at.dialog.messages.message
    at.fill(at.dialog.seats[2].name, "Green")
    at.tap(at.dialog.accept_button)
    at.keys("5")
    assert (at.history[0][0], at.titles) == (("North", "Red"), ("North attacks", "Green defends"))


def test_a_game_ends_in_a_card_that_saves_and_the_next_has_the_same_players(four, picks, tmp_path):
    four.keys("d3\t1\n11 6\n1 6\ne")
    card = four.dialog.card
    assert card.luck.text().startswith("Unluckiest: Red, 1.0 armies worse")
    assert card.upset.text() == "The biggest upset had a chance of 24.58%. Blue held off Red with 1 against 3."
    path = picks(tmp_path / "card.png")
    four.tap(four.dialog.save_button)
    assert QImage(str(path)).size() == card.size() * 2
    four.tap(four.dialog.new_game_button)
    assert (four.history, len(four.game.board.players), four.titles[0]) == ([], 4, "Red attacks")


def test_old_games_can_be_exported_reopened_under_their_edition_and_deleted(at, picks, tmp_path):
    at.seat("=1+1", "Blue")
    at.choose("risiko")
    at.keys("d\n641 542\nde")
    at.tap(at.dialog.new_game_button)
    at.choose("classic")
    path = picks(tmp_path / "game.csv")
    at.keys("g")
    at.tap(at.dialog.export_button)
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert rows[1][:9] == ["1", "'=1+1", "Blue", "6 4 1", "5 4 2", "8", "6", "real dice", "RisiKo!"]
    at.keys("g")
    at.keys("\n")
    assert (at.counts, at.window.edition.name) == ((9, 6), "risiko")
    at.keys("g")
    for answer, left in (("Cancel", 1), ("Delete", 0)):
        at.answer_next_question(answer)
        at.tap(at.dialog.delete_button)
        assert (len(at.tab.session.log.games()), len(at.history)) == (left, left)
    at.dialog.reject()


@pytest.mark.parametrize("rules", ["classic", "global-domination", "2210", "look-first"])
def test_it_all_fits_a_small_screen_with_six_long_names_and_suits_a_finger(at, rules):
    at.window.resize(800, 600)
    at.tab.table.seat(players_named(f"Player with the long name {number}" for number in range(6)))
    at.choose(rules)
    for keys in ("b", "9\t9d\n6", "l"):
        at.keys(keys)
        (area,) = (area for area in at.window.findChildren(QScrollArea) if area.widget() is at.tab)
        assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0)
        buttons = [button for button in at.tab.findChildren(QAbstractButton) if button.isVisible()]
        assert all(button.accessibleName() for button in buttons)
        assert keys == "l" or all(min(button.width(), button.height()) >= TOUCH for button in buttons)
