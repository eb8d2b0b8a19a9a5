import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from risk_desktop.engine.planner.position import Goal, Role
from risk_desktop.game.marks.turn import Stance
from risk_desktop.store.position import FILE_NAME
from tests.gui.player import CTRL, KEY, drawn

ALT = Qt.KeyboardModifier.AltModifier


def test_all_of_south_america_from_two_stacks_with_8_to_place_takes_under_25_actions(board):
    board.mark_south_america()
    assert board.actions == 16
    assert board.marked(Role.MINE) == {"North Africa": 6, "Central America": 4}
    assert board.marked(Role.WANTED) == {"Venezuela": 2, "Brazil": 4, "Peru": 2, "Argentina": 3}
    plan, advice = board.plan, board.tab.view.advice
    assert board.headline.startswith(f"{plan.chance:.2%}")
    assert sum(advice.placement.values()) == 8
    assert board.details.startswith("Place 8 on North Africa.")
    assert advice.attacks[0] == (plan.next.source, plan.next.target)
    assert {target for _, target in advice.attacks} == set(board.turn.territories(Role.WANTED))
    numbered = [line for line in board.tab.panel.plan_list.lines if line[0].isdigit()]
    for line, (source, target) in zip(numbered, advice.attacks, strict=True):
        assert board.turn.map.territories[source] in line
        assert board.turn.map.territories[target] in line


def test_the_answer_follows_the_marks_and_says_that_it_is_proven(board):
    assert board.headline == "Tap your stack"
    board.tap("Ukraine", 9)
    assert board.headline == "Tap what you want"
    board.tap("Ural", 10)
    assert board.headline.startswith("37.99%")
    board.tap("Afghanistan", 6, Role.MINE)
    assert board.headline.startswith("73.59%")
    assert board.tab.panel.plan_list.title.text() == "Proven best"
    assert board.plan.next.fought_out < board.plan.chance
    assert f"to its end would make it {board.plan.next.fought_out:.2%}." in " ".join(board.tab.panel.plan_list.lines)


def test_the_keyboard_alone_marks_a_turn(board):
    board.type("ukr 9afgh6")
    board.press(KEY.Key_M, ALT)
    board.type("south")
    board.press(KEY.Key_Escape)
    board.type("URAL")
    board.press(KEY.Key_Return)
    board.type("10sib")
    board.press(KEY.Key_Tab)
    board.type("2")
    board.press(KEY.Key_I, ALT)
    assert [board.marked(role) for role in Role] == [{"Ukraine": 9, "Afghanistan": 6}, {"Ural": 10}, {"Siberia": 2}]
    board.press(KEY.Key_R, ALT)
    assert board.headline.startswith("73.59%")


@pytest.mark.parametrize("typed", ["Ukraine 9, Ural 10", "ukraine=9 ural=10", "ukr9ural10", "UKRAINE: 9,ural: 10"])
def test_names_and_numbers_may_be_typed_in_one_breath(board, typed):
    board.type(typed)
    assert (board.marked(Role.MINE), board.marked(Role.WANTED), board.message) == ({"Ukraine": 9}, {"Ural": 10}, "")


def test_enter_goes_through_a_continents_defenders_and_the_reinforcements_to_the_first_battle(board):
    board.type("siam 9aus")
    for number in ("", "2", "3", "1", "1", "6", ""):
        board.type(number)
        board.press(KEY.Key_Return)
    assert list(board.marked(Role.WANTED).values()) == [2, 3, 1, 1]
    assert (board.table.battle.territories, board.table.battle.start) == (("Siam", "Indonesia"), (14, 2))


def test_typing_replaces_the_whole_number_of_the_mark_that_is_stepped_to(board):
    board.type("alaska 10 kam 3")
    board.press(KEY.Key_PageUp)
    board.type("7")
    assert board.marked(Role.MINE) == {"Alaska": 7}


def test_a_tap_on_the_sea_keeps_the_next_digits_from_the_last_mark(board):
    board.tap("Peru", 4)
    board.click(board.tab.view.viewport(), board.place_of("Peru") - QPoint(110, 0))
    board.type("3")
    assert board.marked(Role.MINE) == {"Peru": 4}


def test_a_wrong_name_gets_the_nearest_and_marks_nothing(board):
    board.type("brasil")
    board.press(KEY.Key_Return)
    assert "Did you mean Brazil" in board.message
    assert not board.turn.marks


def test_a_number_past_the_limit_shows_its_fix_and_leaves_the_mark(board):
    board.tap("Ukraine", 9)
    board.tap("Ural", 10)
    board.tap("Ukraine", 5000)
    assert "from 1 to 1,000" in board.headline
    assert not board.tab.panel.fight_button.isEnabled()
    board.tap("Ural")
    assert board.marked(Role.MINE) == {"Ukraine": 9}
    assert board.headline.startswith("37.99%")
    assert board.tab.marking.selected == board.index("Ural")


def test_a_territory_out_of_reach_is_named(board):
    board.tap("Ukraine", 9)
    board.tap("Ural")
    board.tap("Peru")
    assert "Peru" in board.headline + board.details
    assert not board.tab.view.advice.attacks


def test_one_action_clears_and_undo_brings_it_all_back(board):
    board.mark_south_america()
    turn, headline = board.turn, board.headline
    board.click(board.tab.bar.clear_button)
    assert (board.turn.marks, board.tab.panel.reinforcements.value(), board.tab.view.overlay.tokens) == ((), 0, {})
    assert board.tab.view.in_view(board.index("Japan"))
    assert board.tab.bar.finder.hasFocus()
    board.press(KEY.Key_Z, CTRL)
    assert (board.turn, board.headline, board.tab.panel.reinforcements.value()) == (turn, headline, 8)


def test_any_one_is_likelier_than_all(board):
    board.tap("Ukraine", 6)
    board.tap("Ural", 3)
    board.tap("Scandinavia", 2)
    of_all = board.plan.chance
    board.switch(board.tab.panel.goal, Goal.ANY)
    assert board.plan.chance > of_all + 0.3


def test_a_modifier_belongs_to_its_territory(board):
    board.choose("global-domination")
    board.tap("Ukraine", 9)
    board.tap("Ural", 4)
    plain, place = board.headline, board.place_of("Ural")
    board.click(board.chip("capital"))
    assert board.headline != plain
    board.tap("Siberia", role=Role.IN_THE_WAY)
    assert not board.chip("capital").isChecked()
    board.tap("Ukraine")
    assert not board.chip("capital")
    assert board.place_of("Ural") == place
    board.choose("classic")
    assert board.headline == plain


@pytest.mark.parametrize(("rules", "armies"), [("classic", 4 + 2 + 8), ("teg", 7 + 2 + 8)])
def test_the_calculator_counts_territories_continents_and_a_set(board, rules, armies):
    board.choose(rules)
    board.click(board.tab.panel.count_button)
    calculator = board.tab.panel.calculator
    board.fill(calculator.held, 14)
    board.click(next(chip for each, chip in calculator.continents.items() if each.name == "Australia"))
    board.fill(calculator.traded, 3)
    board.press(KEY.Key_Return)
    assert not calculator.isVisible()
    assert board.turn.reinforcements == board.tab.panel.reinforcements.value() == armies


def test_the_calculator_knows_a_continent_that_is_marked_as_mine(board):
    for name in ("Venezuela", "Brazil", "Peru", "Argentina"):
        board.tap(name, role=Role.MINE)
    board.click(board.tab.panel.count_button)
    assert board.tab.panel.calculator.income.continents == 2


def test_the_calculator_takes_a_typed_value_for_the_set(board):
    board.click(board.tab.panel.count_button)
    calculator = board.tab.panel.calculator
    board.fill(calculator.cards, 7)
    board.click(calculator.use_button)
    assert board.turn.reinforcements == 12 // 3 + 7


@pytest.mark.parametrize("rules", ["risiko", "teg", "war-brazil"])
def test_editions_with_a_board_of_their_own_say_so(board, rules):
    assert not board.note
    board.choose(rules)
    assert "board" in board.note


def test_simulate_charts_the_plan_until_the_marks_change(board):
    board.mark_south_america()
    tab = board.tab
    tab.simulating.seed_text.setText("7")
    board.click(tab.simulating.button)
    run = tab.simulation
    assert run.chance == pytest.approx(board.plan.chance, abs=0.01)
    assert drawn(tab.area.how_far) == [([0, 1, 2, 3, 4], run.fell)]
    assert ([0, 1, 2, 3, 4], run.armies.mean.tolist()) in drawn(tab.area.armies_left)
    assert all(tab.view.in_view(mark.territory) for mark in board.turn.marks)
    board.tap("Peru", 3)
    assert (tab.simulation, tab.area.how_far.isVisible(), board.note) == (None, False, "")


def test_hold_shows_where_to_place_and_the_weakest_border(board):
    board.switch(board.tab.panel.stance, Stance.HOLD)
    board.tap("South America")
    board.tap("Brazil", 8)
    board.tap("Central America", 9)
    board.tap("North Africa", 3)
    board.reinforce(5)
    advice, before = board.tab.view.advice, board.headline
    assert advice.placement == {board.index("Venezuela"): 5}
    assert advice.attacks == [(board.index("Central America"), board.index("Venezuela"))]
    assert not board.tab.panel.fight_button.isEnabled()
    board.fill(board.tab.panel.enemy_reinforcements, 4)
    assert float(board.headline.split("%")[0]) < float(before.split("%")[0])


def test_a_search_that_ends_without_a_proof_says_so(board):
    board.choose("look-first")
    board.mark_south_america()
    assert board.tab.panel.plan_list.title.text() == "Best found, not proven"


def test_cancel_keeps_the_best_plan_so_far(board, qtbot):
    board.tap("Ukraine", 40, wait=False)
    board.tap("Alaska", 25, Role.MINE, wait=False)
    board.tap("Asia", wait=False)
    qtbot.waitUntil(lambda: board.plan is not None, timeout=30_000)
    board.press(KEY.Key_Escape, wait=False)
    assert not board.tab.exact.busy
    assert "%" in board.headline
    assert "searching" not in board.tab.panel.plan_list.title.text()
    assert board.tab.panel.fight_button.isEnabled()


def test_the_map_is_saved_with_its_plan_at_twice_its_size(board, picks, tmp_path):
    board.mark_south_america()
    path, view = picks(tmp_path / "turn.png"), board.tab.view
    board.from_the_map_menu("Save map")
    image, on_screen = QImage(str(path)), view.viewport().grab().toImage()
    assert image.height() >= 2 * view.height()
    assert image.width() > 2 * view.width()
    for box in view.overlay.tokens.values():
        spot = (box.topLeft() + box.topRight() + 4 * box.center()).toPoint() / 6 - QPoint(0, round(box.height() / 6))
        assert image.pixelColor(2 * spot) == on_screen.pixelColor(spot)


def test_tab_goes_in_the_order_of_reading_and_a_screen_reader_gets_the_marks(board):
    board.choose("legacy")
    board.mark_south_america()
    board.tab.bar.finder.setFocus()
    for name in (
        *("Mark", "Armies", "Remove the mark", "Bunker", "Ammo shortage", "Fortification", "Undo", "Clear", "Map"),
        *("Zoom in", "Zoom out", "Frame the marks, or the whole map", "Attack or hold"),
        *("Take all that is wanted, or any one", "Reinforcements", "Count", "Copy or save: Plan", "Plan", "Fight it"),
        *("Fight another battle", "Choose the map", "The number of turns", "Simulate"),
    ):
        board.press(KEY.Key_Tab, wait=False)
        assert QApplication.focusWidget().accessibleName() == name
    assert "North Africa: mine, 6." in board.tab.view.accessibleDescription()


@pytest.mark.parametrize(("stored", "said"), [('{"format": 1, "map"', "mark it again"), ('{"format": 2}', "newer")])
def test_a_position_that_cannot_be_used_is_reported_and_a_newer_one_left_alone(open_board, data, stored, said):
    data.mkdir()
    (path := data / FILE_NAME).write_text(stored)
    board = open_board()
    assert said in board.message
    board.tap("Peru", 4)
    assert (path.read_text() == stored) == (said == "newer")


def test_marking_goes_on_where_the_position_cannot_be_saved(board, data):
    (data / FILE_NAME).mkdir()
    board.tap("Ukraine", 9)
    board.tap("Ural", 10)
    assert board.headline.startswith("37.99%")
    assert "Cannot write" in board.message


def test_the_board_adds_nothing_to_the_start(data):
    script = (
        "import sys, pathlib; from risk_desktop.gui import app, window; app.application();"
        f"window.Window(pathlib.Path({str(data)!r})).close();"
        "print([name for name in sys.modules if 'board' in name and name.startswith('risk_desktop')])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
