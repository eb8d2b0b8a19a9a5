import csv

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from risk_desktop.engine import war_odds
from risk_desktop.gui import crashes
from risk_desktop.gui.tabs import war as war_tab
from risk_desktop.gui.widgets.inputs import follow_locale
from tests.gui.player import CTRL, KEY, drawn, running_threads


def start_a_long_run(player, qtbot):
    war = player.window.war
    for box, value in ((war.attackers.fighting, 900), (war.defenders, 1000), (war.simulating.times, 20_000_000)):
        player.fill(box, value)
    player.click(war.simulating.button, wait=False)
    qtbot.waitUntil(lambda: war.simulation is not None, timeout=20_000)
    return war


def test_it_opens_on_the_war_tab_with_an_answer_showing(player):
    assert player.headline == "60.52% to conquer"
    assert player.details == "A win leaves 6 attackers on average. 19 attackers make it 80%."
    (held, held_chances), (won, won_chances) = drawn(player.window.war.endings_chart)
    assert held + won == [*range(-15, 0), *range(1, 16)]
    assert held_chances + won_chances == pytest.approx([chance for _, _, chance in war_odds(15, 15).outcomes])
    assert player.window.war.attrition_chart.hint.isVisible()


def test_the_attacker_boxes_are_linked_and_the_answer_follows_with_no_button(player):
    war = player.window.war
    player.fill(war.defenders, 10)
    player.fill(war.attackers.on_territory, 11)
    assert (war.attackers.fighting.text(), player.headline) == ("10", "56.76% to conquer")
    war.attackers.fighting.setFocus()
    player.press(KEY.Key_Down)
    assert (war.attackers.on_territory.text(), player.headline) == ("10", "47.99% to conquer")


def test_the_rules_change_the_answer_and_offer_only_their_own_modifiers(player):
    player.choose("matched")
    assert (player.headline, player.window.rules_bar.offers) == ("60.91% to conquer", [])
    player.choose("lotr", "stronghold")
    assert [offer.modifier.name for offer in player.window.rules_bar.offers][-1] == "stronghold"
    player.click(player.window.war.fight_button)
    assert all("(" in row[2] for row in player.window.war.rolls_list.sheet)


def test_fighting_one_war_lists_every_roll_and_draws_both_armies(player):
    war = player.window.war
    player.fill(war.attackers.fighting, 40)
    player.fill(war.defenders, 40)
    player.click(war.fight_button)
    (rolls, attackers), (_, defenders), *_ = drawn(war.attrition_chart)
    assert (attackers[0], defenders[0], min(attackers[-1], defenders[-1])) == (40, 40, 0)
    assert [row[3] for row in war.rolls_list.sheet] == [
        f"{attackers[i]:g} v {defenders[i]:g}" for i in range(1, len(rolls))
    ]
    assert f"seed {war.trace.seed}" in player.footnote


def test_ten_wars_give_ten_rows_and_a_row_replays_its_war(player):
    war = player.window.war
    player.fill(war.simulating.times, 10)
    player.press(KEY.Key_Return)
    assert war.wars_list.view.model().rowCount() == 10
    player.click_row(war.wars_list, 3)
    *_, (_, attackers), (_, defenders) = drawn(war.attrition_chart)
    assert (4, *attackers, *defenders) == war.wars_list.sheet.row(3)


def test_a_simulation_lands_beside_the_exact_odds_and_its_seed_repeats_it(player):
    war = player.window.war
    player.fill(war.simulating.seed_text, 0)
    player.click(war.simulating.button)
    held, won, sampled = first = drawn(war.endings_chart)
    assert sampled[1] == pytest.approx(held[1] + won[1], abs=0.004)
    assert player.footnote.endswith("in 100,000 wars (seed 0).")
    player.click(war.simulating.button)
    assert drawn(war.endings_chart) == first


def test_a_result_for_earlier_inputs_goes(player):
    war = player.window.war
    player.click(war.simulating.button)
    player.click(war.fight_button)
    player.fill(war.retreat_at, 3)
    assert (player.footnote, war.attrition_chart.figure, len(drawn(war.endings_chart))) == ("", None, 2)
    assert not war.wars_list.isVisible()
    assert not war.rolls_list.isVisible()


@pytest.mark.parametrize("way", ["button", "Esc"])
def test_a_cancelled_run_keeps_what_it_has_and_says_so(player, qtbot, way):
    war = start_a_long_run(player, qtbot)
    assert war.progress.isVisible()
    player.click(war.cancel_button) if way == "button" else player.press(KEY.Key_Escape)
    qtbot.waitUntil(lambda: not running_threads(player.window))
    assert "Cancelled before 20,000,000" in player.footnote
    assert 0 < war.simulation.times < 20_000_000
    assert len(drawn(war.endings_chart)) == 3
    assert not war.progress.isVisible()


def test_new_inputs_supersede_their_own_tabs_job_and_no_other(player, qtbot):
    war, roll = start_a_long_run(player, qtbot), player.window.roll
    player.press(KEY.Key_2, CTRL, wait=False)
    player.fill(roll.attack, 2, wait=False)
    assert war.dice.busy
    player.press(KEY.Key_1, CTRL, wait=False)
    player.fill(war.defenders, 5)
    qtbot.waitUntil(lambda: not running_threads(player.window))
    player.wait()
    assert (war.simulation, player.footnote, player.headline) == (None, "", ">99.99% to conquer")


def test_closing_mid_run_leaves_no_thread(player, qtbot):
    start_a_long_run(player, qtbot)
    assert running_threads(player.window)
    player.window.close()
    assert not running_threads(player.window)


def test_an_error_in_a_job_is_a_message_and_the_app_lives_on(player, monkeypatch, data):
    def broken(*_):
        yield 0.0
        raise ZeroDivisionError("no dice")

    monkeypatch.setattr(crashes, "_folders", [data])
    monkeypatch.setattr(war_tab, "simulate_wars", broken)
    player.click(player.window.war.simulating.button)
    assert "ZeroDivisionError: no dice" in player.message
    assert "in broken" in (data / "errors.log").read_text()
    player.click(player.window.war.fight_button)
    assert player.window.war.trace


@pytest.mark.parametrize("text", ["0", "-3", "many", "1.5", "5000000"])
def test_bad_input_gets_the_command_lines_words_and_the_last_good_value_returns(player, odds, text):
    war, told = player.window.war, odds(f"war 15 {text}")[2].strip()
    player.fill(war.defenders, text)
    assert (player.details, war.endings_chart.figure) == (told, None)
    player.press(KEY.Key_Return)
    assert (player.message, war.defenders.text(), player.headline) == (told, "15", "60.52% to conquer")
    assert war.simulation is None


def test_an_emptied_box_keeps_its_last_good_value(player):
    war = player.window.war
    player.fill(war.defenders, "")
    player.click(war.simulating.button)
    assert (war.defenders.text(), war.simulation.war.defenders) == ("15", 15)


def test_armies_past_another_editions_limit_are_explained_and_kept(player):
    player.fill(player.window.war.defenders, 5000)
    player.choose("look-first")
    assert "5,000: use a whole number from 1 to 2,000 under look-first" in player.details
    player.choose("classic")
    assert (player.window.war.defenders.value(), player.headline) == (5000, "<0.01% to conquer")


def test_look_first_shows_the_defenders_best_answers(player):
    player.choose("look-first")
    assert "one die if the top attack dice are 6\u20116, 6\u20115" in player.window.war.advice.text()


def test_balanced_blitz_simulates_and_explains_that_it_has_no_rolls(player):
    war = player.window.war
    player.choose("global-domination", "balanced-blitz")
    player.click(war.simulating.button)
    assert len(drawn(war.endings_chart)) == 3
    player.click(war.fight_button)
    assert "Balanced Blitz settles a whole war" in player.message


def test_a_million_armies_are_binned_and_the_number_of_wars_stays_quick(player):
    war = player.window.war
    player.fill(war.attackers.fighting, "853,000", wait=False)
    player.fill(war.defenders, "1,000,000")
    bars = [chance for _, chances in drawn(war.endings_chart) for chance in chances]
    assert (player.headline, war.simulating.times.value()) == ("38.71% to conquer", 500)
    assert len(bars) < 110
    assert sum(bars) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("locale", "typed", "shown", "headline"),
    [
        ("de_DE", "1.172", "1.000", "49,25% to conquer"),
        ("fr_FR", "1 172", "1\u202f000", "49,25% to conquer"),
        ("de_CH", "1'172", "1{}000", "49.25% to conquer"),
    ],
)
def test_numbers_follow_the_locale(player, locale, typed, shown, headline):
    follow_locale(QLocale(locale))
    war, shown = player.window.war, shown.format(QLocale(locale).groupSeparator())
    player.fill(war.attackers.on_territory, 1001)
    player.fill(war.defenders, typed)
    assert (war.attackers.fighting.text(), player.headline) == (shown, headline)
    player.fill(war.defenders, f"1{QLocale(locale).decimalPoint()}5")
    assert f"from 1 to {shown}{shown[1:]}." in player.details


def test_the_pointer_gets_the_value_under_it(player):
    chart = player.window.war.endings_chart
    QTest.mouseMove(chart.plot.viewport(), player.place_in(chart, 15, 0.02))
    assert "The attacker wins with 15 left: 0.06%" in QToolTip.text()


def test_a_chart_can_be_copied_and_saved_and_so_can_the_result(player, picks, tmp_path):
    chart = player.window.war.endings_chart
    chart.menu_button.setFocus()
    player.press(KEY.Key_C, CTRL)
    assert QGuiApplication.clipboard().text().splitlines()[-1] == "15\t0\t0.06%"
    picks(tmp_path / "chart.png")
    chart.menu.actions()[-1].trigger()
    assert QImage(str(tmp_path / "chart.png")).width() == chart.width() * 2
    picks(tmp_path / "war.csv")
    player.press(KEY.Key_S, CTRL)
    rows = list(csv.reader((tmp_path / "war.csv").read_text("utf-8-sig").splitlines()))
    assert sum(float(row[2]) for row in rows[1:]) == pytest.approx(1)


def test_an_unwritable_file_is_a_message(player, picks, tmp_path):
    picks(tmp_path / "missing" / "x")
    for save in (player.window.war.endings_chart.save_png, player.window.save_result):
        player.window.messages.hush()
        save()
        player.wait()
        assert player.message.startswith("Cannot write")
