import csv

import pytest

from risk_desktop.engine import war_odds
from risk_desktop.gui.tabs.table.games_dialog import GamesDialog
from risk_desktop.report.numbers import percent
from tests.gui.player import CTRL, KEY, drawn


@pytest.fixture
def table(player):
    player.fill(player.window.war.attackers.fighting, 30)
    player.fill(player.window.war.defenders, 25)
    player.click(player.window.war.table_button)
    return player.window.table


def enter(player, dice):
    player.fill(player.window.table.real_dice.line, dice)
    player.press(KEY.Key_Return)


def test_space_throws_one_roll_and_the_odds_follow(player, table):
    player.press(KEY.Key_Space)
    throw = table.board.dice.throw
    left = 30 - throw.attacker_loses, 25 - throw.losers.count("defender")
    assert (len(throw.attack), len(throw.defence)) == (3, 2)
    assert player.headline == f"{left[0]} v {left[1]}: {percent(war_odds(*left).conquest)} to conquer"
    assert [armies for _, armies in drawn(table.board.battle_chart)[:2]] == [[30, left[0]], [25, left[1]]]


def test_undo_brings_the_same_dice_back_and_leaves_them_in_the_log(player, table):
    player.fill(table.attack_dice, 2)
    player.press(KEY.Key_Space)
    thrown = table.board.dice.throw
    player.press(KEY.Key_Z, CTRL)
    assert (player.headline[:8], table.attack_dice.isEnabled()) == ("30 v 25:", False)
    player.press(KEY.Key_Space)
    assert (table.board.dice.throw, len(thrown.attack)) == (thrown, 2)
    assert [row[-1] for row in table.board.log_list.sheet] == ["", "undone"]


def test_blitz_stops_at_the_retreat_limit_and_retreat_ends_the_battle(player, table):
    player.fill(table.defenders, 300)
    player.fill(table.retreat_at, 20)
    player.click(table.board.controls.buttons["blitz"])
    assert table.game.battle.armies[0] in (19, 20)
    assert "Down to the retreat limit. Remove 1" in player.details
    player.press(KEY.Key_R)
    assert player.headline.startswith("Retreated at")


def test_real_dice_typed_or_tapped_keep_the_count_and_one_key_carries_on(player, table):
    player.fill(table.defenders, 3)
    enter(player, "641 54")
    assert player.headline.startswith("29 v 2:")
    for wrong, told in (("64 54", "throws 3 dice, not 2"), ("671 54", "cannot have thrown 7")):
        enter(player, wrong)
        assert (told in player.message, len(table.game.moves)) == (True, 1)
    for face in (6, 6, 2, 1, 5):
        player.click(table.real_dice.faces[face - 1])
    assert (player.headline, player.details) == ("Conquered with 29 left", "Remove 1 attacker. Move in at least 3.")
    player.press(KEY.Key_N)
    player.type("4")
    player.press(KEY.Key_Space)
    assert (table.game.battle.start, len(table.game.battle.moves)) == ((28, 4), 1)


def test_a_look_first_defender_chooses_after_seeing_the_attack(player, table):
    player.choose("look-first")
    table.take_focus()
    player.press(KEY.Key_Space)
    attack = table.board.dice.throw.attack
    assert (table.board.dice.throw.defence, "is best" in player.details) == ((), True)
    player.press(KEY.Key_1)
    assert (table.board.dice.throw.attack, len(table.board.dice.throw.defence)) == (attack, 1)


def test_balanced_blitz_offers_blitz_alone(player, table):
    player.choose("global-domination", "balanced-blitz")
    buttons = table.board.controls.buttons
    assert [action for action, button in buttons.items() if button.isVisible() and button.isEnabled()] == ["blitz"]
    player.click(buttons["blitz"])
    assert (0 in table.game.battle.armies, player.footnote) == (True, "")
    assert table.board.luck_chart.hint.text() == "Balanced Blitz has no luck figure."


def test_a_finished_battle_resumes_with_the_faces_of_its_rules(player, table, start):
    player.press(KEY.Key_B)
    later = start()
    resumed = later.open(later.window.table)
    assert [face.text() for face in resumed.real_dice.faces if face.isVisible()] == list("123456")


def test_luck_is_told_for_the_battle_and_each_player(player, table):
    player.fill(table.attacker_name, "<i>North")
    player.fill(table.defender_name, "South")
    for _ in range(2):
        enter(player, "111 66")
    assert player.footnote == "<i>North: 2.2 armies worse than average; 1 in 12 is this unlucky."
    assert [row[0] for row in table.board.luck_list.sheet] == ["<i>North", "South"]
    assert drawn(table.board.luck_chart)[1][1][-1] == pytest.approx(2 * 7161 / 7776 - 4)


def test_reopening_the_app_resumes_the_battle(player, table, start):
    for _ in range(3):
        player.press(KEY.Key_Space)
    later = start()  # without the first having closed, as after a crash
    later.open(later.window.table)
    assert (later.headline, later.window.table.board.dice.throw) == (player.headline, table.board.dice.throw)


def test_old_games_can_be_exported_reopened_and_deleted(player, table, picks, tmp_path):
    def games():
        player.click(table.games_button)
        return next(dialog for dialog in table.findChildren(GamesDialog) if dialog.isVisible())

    player.fill(table.attacker_name, "=1+1")
    enter(player, "641 54")
    player.click(table.new_game_button)
    assert not table.game.moves
    picks(tmp_path / "game.csv")
    player.click(games().export_button)
    rows = list(csv.reader((tmp_path / "game.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1] == ["1", "'=1+1", "Defender", "6 4 1", "5 4", "29", "24", "real dice", "Classic"]
    player.click(games().open_button)
    assert player.headline.startswith("29 v 24")
    dialog = games()
    for answer, left in (("Cancel", 1), ("Delete", 0)):
        player.answer_next_question(answer)
        player.click(dialog.delete_button)
        assert len(table.log.games()) == left


def test_a_game_that_cannot_be_saved_goes_on_and_says_so(start, data):
    data.write_text("a file where the folder should be")
    player = start()
    table = player.open(player.window.table)
    for _ in range(2):
        player.press(KEY.Key_Space)
    assert (len(table.game.moves), table.unsaved.text()) == (2, "This game is not being saved.")
    assert "not being saved" in player.message


def test_a_damaged_log_is_a_message(start, data):
    data.mkdir()
    (data / "games.sqlite").write_text("nonsense" * 99)
    player = start()
    player.open(player.window.table)
    assert "was damaged" in player.message
