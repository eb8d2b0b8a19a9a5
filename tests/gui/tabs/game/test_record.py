"""Undo and Redo over everything, and a game that keeps its own rules."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from risk_desktop.gui.tab import TabName
from tests.gui.player import KEY, drawn


def in_the_bar(board):
    return board.window.bar.edition_button.text()


def blues_income(board):
    """Of 11 territories: 3 under classic rules, and 5 under WAR's."""
    board.next_turn()
    income = board.board.to_place
    board.undo()
    return income


def test_undo_and_redo_step_over_a_conquest_a_goal_and_a_change_of_rules(dealt, open_board):
    def state(board):
        return board.board, board.table.game.goal, in_the_bar(board)

    states = [state(dealt)]
    dealt.line("red brazil 30, blue peru 1", "brazil > peru")
    states.append(state(dealt))
    dealt.line("", "7")
    states.append(state(dealt))
    dealt.tap("Africa")
    states.append(state(dealt))
    dealt.choose("risiko", answer="This game")
    states.append(state(dealt))
    assert (dealt["peru"], len(set(states)), dealt.tab.redo_button.isEnabled()) == (("Red", 7), 5, False)
    for earlier in states[-2::-1]:
        dealt.undo()
        assert state(dealt) == earlier
    again = open_board()
    for number, later in enumerate(states[1:]):
        again.redo() if number % 2 else again.click(again.tab.redo_button)
        assert state(again) == later
    assert again.message.startswith("Redone")


def test_a_new_name_leaves_the_chart_whole(dealt):
    def chart():
        QTest.qWait(100)
        dealt.wait()
        return drawn(dealt.page.chart)

    for _ in range(2):
        dealt.next_turn()
    before, (red, *others) = chart(), dealt.board.players
    dealt.table.seat([replace(red, name="Ann"), *others], {"Red": "Ann"})
    assert (chart(), len(before)) == (before, 4)


@pytest.mark.parametrize(
    ("answer", "rules", "is_blank"),
    [("Cancel", "Classic", False), ("This game", "WAR (Brazil)", False), ("New game", "WAR (Brazil)", True)],
)
def test_beside_a_game_the_bar_asks_which_game_an_edition_is_for(dealt, answer, rules, is_blank):
    dealt.choose("war-brazil", answer=answer)
    assert (in_the_bar(dealt), dealt.board.edition.title, dealt.board.is_blank) == (rules, rules, is_blank)


def test_an_earlier_game_reopens_under_its_own_rules(dealt):
    dealt.choose("war-brazil", answer="New game")
    dealt.from_the_menu("Earlier games")
    dealt.press(KEY.Key_Return)
    dealt.window.activateWindow()
    dealt.wait()
    assert (in_the_bar(dealt), blues_income(dealt)) == ("Classic", 3)


def test_a_choice_on_another_tab_never_touches_a_game_that_has_begun(dealt):
    dealt.open(TabName.WAR)
    dealt.choose("war-brazil")
    for tab, rules in ((TabName.GAME, "Classic"), (TabName.WAR, "WAR (Brazil)"), (TabName.GAME, "Classic")):
        dealt.open(tab)
        assert in_the_bar(dealt) == rules
    assert blues_income(dealt) == 3


@pytest.mark.parametrize("upset", ["an idle window", "no settings", "rules deleted", "a typo in the rules"])
def test_a_game_keeps_its_rules(open_board, data, upset):
    (house := data / "rules" / "ours.toml").parent.mkdir(parents=True)
    house.write_text('format = 1\nname = "Ours"\nleast_income = 20\n[defence]\ndice = 3\n')
    idle, board = open_board(), open_board()
    board.choose("ours")
    board.line("red brazil 30, blue peru 20", "brazil > peru")
    board.press(KEY.Key_Space)
    board.window.close()
    match upset:
        case "an idle window":
            idle.window.close()
        case "no settings":
            (data / "settings.json").unlink()
        case "rules deleted":
            house.unlink()
        case _:
            house.write_text("format = 1\nleast_incme = 20\n")
    for _ in range(2):
        later = open_board()
        assert (in_the_bar(later), later.board, blues_income(later)) == ("Ours", board.board, 20)
        assert later.table.game.state.last_battle.terms.rules.defence.dice == 3
        later.window.close()


def test_other_rules_count_an_income_again_unless_some_of_it_is_placed(dealt):
    dealt.choose("war-brazil", answer="This game")
    assert (dealt.board.to_place, dealt.message) == (5, "The rules of this game were changed.")
    dealt.line(f"{dealt.board.map.territories[dealt.board.territories_of(dealt.board.turn)[0]]} +1")
    dealt.choose("classic", answer="This game")
    assert dealt.board.to_place == 4


def test_the_list_of_games_leaves_out_a_player_who_left_without_a_battle(board):
    board.do_it()
    board.from_the_menu("New game")
    board.switch(board.page.players, 2)
    board.do_it()
    assert board.tab.session.log.games()[0].players == ["Red", "Blue", "Neutral"]
