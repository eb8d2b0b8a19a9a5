import shutil
from dataclasses import replace

from risk_desktop.engine.planner.position import Role
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.table import Action
from risk_desktop.gui.tab import TabName
from risk_desktop.report.table_rows import log_sheet
from risk_desktop.store.position import FILE_NAME, stored_turn
from tests.gui.board_player import BoardPlayer
from tests.gui.player import KEY

SOUTH_AMERICA = {"Venezuela", "Brazil", "Peru", "Argentina"}


def to_the_table(board):
    board.table.game.dice = GameDice(5)
    board.mark_south_america(north_africa=16)
    board.click(board.tab.panel.fight_button)
    assert board.window.bar.tabs.value is TabName.TABLE
    return board.window.tab


def test_clicks_take_south_america_from_the_first_mark_to_the_last_battle(board):
    row, battles = to_the_table(board).battle_row, 1
    board.click(row.blitz)
    while not board.turn.won:
        board.click(row.next_territory)
        board.click(row.blitz)
        battles += 1
    assert set(board.marked(Role.MINE)) == SOUTH_AMERICA | {"North Africa", "Central America"}
    assert board.actions == 17 + 2 * battles <= 31
    log = " ".join(str(cell) for line in log_sheet(board.table.game) for cell in line)
    assert all(name in log for name in SOUTH_AMERICA)
    board.open(TabName.BOARD)
    assert board.headline == "Taken"


def test_the_table_says_where_to_place_the_odds_of_the_turn_what_is_next_and_when_it_is_won(board):
    board.table.game.dice = GameDice(5)
    board.type("siam 9 indonesia 1 new guinea 1 +6")
    board.wait()
    board.click(board.tab.panel.fight_button)
    assert board.table.advice == f"Place 6 on Siam. The turn: {board.tab.answer.headline.text()}."
    board.press(KEY.Key_B)
    assert board.table.advice.endswith("to take New Guinea. Attack New Guinea from Indonesia next.")
    board.press(KEY.Key_N)
    assert board.table.advice.endswith("to take New Guinea.")
    board.press(KEY.Key_B)
    assert board.table.advice == "You have taken what you wanted."


def test_keys_pressed_faster_than_the_search_still_follow_the_plan(board, qtbot):
    to_the_table(board)
    for _ in range(7):
        board.press(KEY.Key_B, wait=False)
        qtbot.waitUntil(lambda: bool(board.table.battle.moves))
        if board.turn.won:
            break
        board.press(KEY.Key_N, wait=False)
    assert board.turn.won


def test_undo_on_the_table_undoes_the_map(board):
    to_the_table(board)
    turn, chance = board.turn, board.plan.chance
    for key in (KEY.Key_B, KEY.Key_N, KEY.Key_B):
        board.press(key)
    assert board.turn.marks != turn.marks
    while Action.UNDO in board.table.legal:
        board.press(KEY.Key_U)
    board.open(TabName.BOARD)
    assert replace(board.turn, fights=()) == replace(turn, fights=())
    assert (board.plan.chance, board.tab.panel.reinforcements.value()) == (chance, 8)


def test_the_player_may_fight_another_battle_than_the_plans(board):
    board.tap("Ukraine", 9)
    board.tap("Ural", 2)
    board.tap("Scandinavia", 3, Role.IN_THE_WAY)
    board.click(board.tab.panel.other_button)
    menu = board.tab.panel.other_fights
    assert [each.text() for each in menu.actions()] == ["Attack Ural from Ukraine", "Attack Scandinavia from Ukraine"]
    board.click(menu, menu.actionGeometry(menu.actions()[1]).center())
    assert (board.table.battle.territories, board.table.battle.start) == (("Ukraine", "Scandinavia"), (8, 3))


def test_after_a_restart_on_the_table_next_goes_on_with_the_plan(board, start):
    to_the_table(board)
    board.press(KEY.Key_B)
    turn, move = board.turn, board.plan.next
    board.window.close()
    again = BoardPlayer(start().window)
    assert again.window.bar.tabs.value is TabName.TABLE
    again.press(KEY.Key_N)
    assert again.table.battle.territories == (turn.map.territories[move.source], turn.map.territories[move.target])
    assert again.turn.marks == turn.marks


def test_marks_are_on_the_disk_without_closing_and_a_roll_that_a_kill_kept_from_them_comes_from_the_log(
    board, open_board, data, tmp_path
):
    to_the_table(board)
    assert stored_turn(data) == board.turn
    shutil.copy(data / FILE_NAME, tmp_path)
    board.press(KEY.Key_B)
    turn = board.turn
    board.window.close()
    shutil.copy(tmp_path / FILE_NAME, data)
    assert open_board().turn == turn
