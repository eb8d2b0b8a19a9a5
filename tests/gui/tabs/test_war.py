import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QGuiApplication

from risk_desktop.engine import war_odds
from risk_desktop.engine.work import Progress
from risk_desktop.gui.tab import TabName
from risk_desktop.gui.tabs.war import simulating
from tests.gui.player import CTRL, KEY, drawn, running_threads


@pytest.fixture
def war(player):
    return player.window.tab


def start_a_long_run(player, qtbot):
    war = player.window.tab
    player.type("900v1000")
    player.fill(war.simulating.times, 20_000_000)
    player.click(war.simulating.button, wait=False)
    qtbot.waitUntil(lambda: war.outcome.simulation is not None)


def test_it_opens_with_an_answer_and_both_charts_full(player, war):
    assert player.headline == "60.52% to conquer"
    assert player.details == "On average you lose 11.4, they 13.1.\nYou need 20 armies for 80%."
    (won, won_chances), (held, held_chances) = drawn(war.outcome.endings_chart)
    assert won + held == [*range(-16, -1), *range(1, 16)]
    assert won_chances + held_chances == pytest.approx([chance for _, _, chance in war_odds(15, 15).outcomes][::-1])
    (_, attackers), (_, defenders) = drawn(war.outcome.attrition_chart)
    assert (attackers[:2], defenders[:2]) == (
        pytest.approx([16, 15.079], abs=1e-3),
        pytest.approx([15, 13.921], abs=1e-3),
    )


@pytest.mark.parametrize("key", [KEY.Key_Tab, KEY.Key_Return])
@pytest.mark.parametrize("rules", ["classic", "global-domination"])
def test_12_tab_7_is_11_v_7_from_the_first_launch(player, war, rules, key):
    player.choose(rules)
    player.type("12")
    player.press(key)
    player.type("7")
    player.wait()
    assert (war.odds.war.attackers, war.odds.war.defenders, player.headline) == (11, 7, "85.20% to conquer")
    assert player.details.endswith("12 armies are enough for 80%.")


@pytest.mark.parametrize("tapped", ["box", "switch", "button"])
def test_a_number_typed_after_a_tap_replaces_the_last_one(player, war, tapped):
    player.type("12")
    widgets = {"box": war.attacker.box.lineEdit(), "switch": war.switch, "button": war.fight_button}
    player.click(widgets[tapped])
    player.type("9")
    assert war.attacker.box.text() == "9"


def test_two_bare_numbers_are_refused_with_the_way_to_write_them(player):
    player.type("10 5")
    assert player.headline == "Press Tab between them, or write 10v5."


def test_the_large_buttons_change_the_armies_on_the_territory(player, war):
    player.type("10v10")
    player.click(war.attacker.stepper.minus)
    assert (war.attacker.box.text(), player.headline) == ("10", "47.99% to conquer")
    assert min(war.attacker.stepper.minus.size().toTuple()) >= 44


@pytest.mark.parametrize("key", [KEY.Key_Tab, KEY.Key_Return, KEY.Key_Up])
@pytest.mark.parametrize("text", ["15v15", "12v9", "99999999"])
def test_a_count_is_large_again_once_long_typing_has_ended(player, war, text, key):
    line = war.attacker.box.lineEdit()
    usual = line.font().pointSizeF()
    player.fill(war.attacker.box, text)
    assert line.font().pointSizeF() < usual
    player.press(key)
    assert line.font().pointSizeF() == usual


@pytest.mark.parametrize("text", ["10v5", "10 v 5", "10 vs 5", "10 VS. 5", " 10V5 "])
@pytest.mark.parametrize("box", range(2))
def test_both_sides_can_be_typed_or_pasted_into_any_box(player, war, text, box):
    player.fill(war.boxes[box], text)
    assert (player.headline, player.note.endswith("that is 11 armies.")) == ("91.63% to conquer", True)
    player.fill(war.defender.box, 9)
    assert war.attacker.box.text() == "11"
    QGuiApplication.clipboard().setText(text)
    war.boxes[box].setFocus()
    player.press(KEY.Key_A, CTRL)
    player.press(KEY.Key_V, CTRL)
    player.press(KEY.Key_Tab)
    assert [each.text() for each in war.boxes[:2]] == ["11", "5"]


def test_a_bad_second_side_is_blamed_and_half_a_war_is_not(player):
    player.type("10 v")
    player.wait()
    assert "to conquer" in player.headline
    player.type(" 0")
    assert player.details == "Defenders cannot be 0."


def test_chips_sit_beside_their_side_and_change_this_war_alone(player, war):
    player.choose("global-domination", "capital", "zombie-attacker")
    assert (war.defender.chips.names, war.attacker.chips.names) == (("capital",), ("zombie-attacker",))
    assert (war.odds.war.rules.attack.dice, war.odds.war.rules.defence.dice) == (2, 3)
    assert "Capital: One more defence die." in player.note
    player.open(TabName.ROLL)
    assert player.headline == "37.17% to win the roll"


def test_a_chip_that_can_repeat_counts_up_and_round(player, war):
    player.choose("2210")
    counts = []
    for _ in range(6):
        player.click(player.chip("attacking-commander"))
        counts.append(len(war.odds.war.rules.attack.special_dice))
    assert counts == [1, 2, 3, 4, 5, 0]


def test_choosing_a_bar_reads_it_cumulatively(player, war):
    chart = war.outcome.endings_chart
    player.type("11v7")
    player.wait()
    player.tap(chart, -6, 0.02)
    assert chart.title.text() == "6 or more armies left: 63.68%"
    assert sum(drawn(chart)[0][1]) == pytest.approx(0.6368, abs=1e-4)
    player.tap(chart, -6, 0.02)
    assert chart.title.text() == "How it ends"
    player.tab_to("How it ends")
    for _ in range(2):
        player.press(KEY.Key_Right)
    down_to = sum(chance for _, left, chance in war_odds(11, 7).outcomes if left <= 2)
    assert chart.title.text() == f"Defenders down to 2 or fewer: {down_to:.2%}"


def test_one_button_fights_40_v_40_roll_by_roll(player, war):
    player.type("40v40")
    player.click(war.fight_button)
    view = war.outcome
    *_, (rolls, attackers), (_, defenders), _, _ = drawn(view.attrition_chart)
    assert (attackers[0], defenders[0], min(attackers[-1] - 1, defenders[-1])) == (41, 40, 0)
    left = [f"{attackers[roll]:g} : {defenders[roll]:g}" for roll in range(1, len(rolls))]
    assert [row[3] for row in view.rolls_list.sheet] == left
    assert view.attrition_chart.title.text().split()[3] == f"{defenders[-1] or attackers[-1]:g}"
    assert player.note == f"This war took {len(left)} rolls."
    assert f"seed {view.trace.seed}" in war.simulating.last_seed.text()


def test_a_fought_war_leaves_both_charts_in_view_on_a_small_screen(player, war):
    player.window.resize(800, 600)
    player.click(war.simulating.button)
    player.click(war.fight_button)
    view = war.outcome
    assert all(card.isVisible() for card in (*view.charts, view.rolls_list, view.wars_list))
    assert min(chart.width() for chart in view.charts) > 240


def test_a_lists_file_has_the_armies_on_screen_after_the_columns_that_count_attackers(player, war, picks, tmp_path):
    player.click(war.fight_button)
    path = picks(tmp_path / "rolls.csv")
    war.outcome.rolls_list.menu.actions()[1].trigger()
    player.wait()
    headings, first = (line.split(",") for line in path.read_text("utf-8-sig").splitlines()[:2])
    assert headings == ["Roll", "Attack", "Defence", "Left", "Attacker's armies", "Defender's armies"]
    armies, defenders = first[4:]
    assert (first[3], war.outcome.rolls_list.sheet.row(0)[3]) == (
        f"{int(armies) - 1} v {defenders}",
        f"{armies} : {defenders}",
    )


def test_one_button_gives_ten_wars_all_in_view_and_a_row_replays_its_war(player, war):
    player.window.resize(800, 600)
    player.fill(war.simulating.times, 10)
    player.click(war.simulating.button)
    wars = war.outcome.wars_list
    assert (wars.sheet.length, wars.view.verticalScrollBar().maximum()) == (10, 0)
    player.click_row(wars, 3)
    *_, (_, attackers), (_, defenders) = drawn(war.outcome.attrition_chart)
    assert (4, f"{attackers[0]:g} : {defenders[0]:g}") == wars.sheet.row(3)


def test_after_simulate_fighting_one_war_shows_the_listed_wars_in_turn(player, war):
    player.fill(war.simulating.times, 2)
    player.press(KEY.Key_Return)
    for number in (1, 2, 1):
        player.click(war.fight_button)
        assert f"\nWar {number} took " in player.note
        assert (number, *war.outcome.trace.armies[-1]) == war.outcome.wars_list.sheet.in_file.row(number - 1)[:3]


def test_a_simulation_lands_on_both_exact_charts_and_its_seed_repeats_it(player, war):
    player.set_seed(0)
    player.click(war.simulating.button)
    won, held, thrown_won, thrown_held = first = drawn(war.outcome.endings_chart)
    assert thrown_won[1] + thrown_held[1] == pytest.approx(won[1] + held[1], abs=0.004)
    for chart in war.outcome.charts:
        assert [mark.role for mark in chart.figure.marks[-2:]] == ["attacker", "defender"]
    (_, attackers), _, (_, dots), _ = drawn(war.outcome.attrition_chart)
    assert dots[:8] == pytest.approx(attackers[:8], abs=0.05)
    assert player.note.endswith("in 100,000 wars.")
    assert war.simulating.last_seed.text() == "These dice came from seed 0."
    player.click(war.simulating.button)
    assert drawn(war.outcome.endings_chart) == first


def test_a_result_for_earlier_inputs_goes(player, war):
    player.click(war.simulating.button)
    player.click(war.fight_button)
    player.click(war.defender.stepper.plus)
    view = war.outcome
    assert (player.note, len(drawn(view.attrition_chart)), len(drawn(view.endings_chart))) == ("", 2, 2)
    assert not view.wars_list.isVisible()
    assert not view.rolls_list.isVisible()


@pytest.mark.parametrize("way", ["button", "Esc"])
def test_a_cancelled_run_keeps_what_it_has_and_says_so(player, war, qtbot, way):
    place = war.simulating.geometry()
    start_a_long_run(player, qtbot)
    qtbot.waitUntil(war.cancel_button.isVisible)
    qtbot.waitUntil(lambda: war.odds is not None)
    assert war.simulating.geometry() == place
    player.click(war.cancel_button) if way == "button" else player.press(KEY.Key_Escape)
    qtbot.waitUntil(lambda: not running_threads(player.window))
    assert "Cancelled before 20,000,000" in player.note
    assert 0 < war.outcome.simulation.times < 20_000_000
    assert len(drawn(war.outcome.endings_chart)) == 4
    assert not war.cancel_button.isVisible()


def test_new_inputs_supersede_their_own_tabs_job_and_no_other(player, war, qtbot):
    start_a_long_run(player, qtbot)
    player.press(KEY.Key_2, CTRL, wait=False)
    player.type("2")
    assert war.dice.busy
    player.press(KEY.Key_1, CTRL, wait=False)
    player.fill(war.defender.box, 5)
    assert (war.outcome.simulation, player.note, player.headline) == (None, "", ">99.99% to conquer")


def test_closing_mid_run_leaves_no_thread(player, qtbot):
    start_a_long_run(player, qtbot)
    assert running_threads(player.window)
    player.window.close()
    assert not running_threads(player.window)


def test_closing_on_a_refused_number_starts_no_new_work(player, war):
    player.fill(war.defender.box, "x")
    player.window.close()
    assert not running_threads(player.window)
    assert war.defender.box.text() == "15"


def test_an_error_in_a_job_is_a_message_and_the_app_lives_on(player, war, monkeypatch):
    def broken(*_):
        yield Progress(0)
        raise ZeroDivisionError("no dice")

    monkeypatch.setattr(simulating, "simulate_wars", broken)
    player.click(war.simulating.button)
    assert "ZeroDivisionError: no dice" in player.message
    player.click(war.fight_button)
    assert war.outcome.trace


@pytest.mark.parametrize("text", ["0", "-3", "many", "1.5", "5000000"])
def test_bad_input_gets_the_fix_in_the_command_lines_words_and_the_last_good_value_returns(player, war, odds, text):
    told = odds(f"war 15 {text}")[2].strip()
    player.fill(war.defender.box, text)
    assert player.headline == "Use a whole number from 1 to 1,000,000."
    assert (told.startswith(player.details[:-1]), war.outcome.endings_chart.figure) == (True, None)
    player.press(KEY.Key_Return)
    assert (player.message, war.defender.box.text(), player.headline) == (told, "15", "60.52% to conquer")
    assert war.outcome.simulation is None


def test_an_emptied_box_keeps_its_last_good_value(player, war):
    player.fill(war.defender.box, "")
    player.click(war.simulating.button)
    assert (war.defender.box.text(), war.outcome.simulation.war.defenders) == ("15", 15)


def test_armies_past_another_editions_limit_are_explained_and_kept(player, war):
    player.fill(war.defender.box, 5000)
    player.choose("look-first")
    assert "from 1 to 2,000 under look-first" in player.headline
    player.choose("classic")
    assert (war.defender.box.value(), player.headline) == (5000, "<0.01% to conquer")


def test_look_first_shows_the_defenders_best_answers(player):
    player.choose("look-first")
    assert "one die against 6\u20116, 6\u20115" in player.note


def test_balanced_blitz_simulates_and_offers_no_rolls(player, war):
    player.choose("global-domination", "balanced-blitz")
    player.click(war.simulating.button)
    assert len(drawn(war.outcome.endings_chart)) == 4
    player.click(war.fight_button)
    assert "Balanced Blitz settles a whole war" in player.message
    assert not war.outcome.attrition_chart.isVisible()


def test_a_million_armies_are_binned_and_the_number_of_wars_stays_quick(player, war):
    player.type("853,000 v 1,000,000")
    player.wait()
    chart = war.outcome.endings_chart
    bars = [chance for _, chances in drawn(chart) for chance in chances]
    assert (player.headline, war.simulating.times.value() <= 500) == ("38.71% to conquer", True)
    assert len(bars) < 110
    assert sum(bars) == pytest.approx(1, abs=1e-4)
    player.tap(chart, -500, 0.001)
    assert float(chart.title.text().split()[-1].rstrip("%")) == pytest.approx(100 * sum(drawn(chart)[0][1]), abs=0.01)


@pytest.mark.parametrize(
    ("locale", "typed", "shown", "headline"),
    [
        ("de_DE", "1.172", "1.000", "49,25\u00a0%"),
        ("fr_FR", "1 172", "1\u202f000", "49,25\u202f%"),
        ("de_CH", "1'172", "1{}000", "49.25\u00a0%"),
        ("sv_SE", "1 172", "1\u00a0000", "49,25%"),
    ],
)
def test_numbers_follow_the_locale(start, system, locale, typed, shown, headline):
    system(locale)
    player = start()
    war = player.window.tab
    shown = shown.format(QLocale(locale).groupSeparator())
    player.fill(war.attacker.box, 1001, wait=False)
    player.fill(war.defender.box, typed)
    assert (war.attacker.box.text(), player.headline.split(" ")[0]) == (shown[:-1] + "1", headline)
    player.fill(war.defender.box, f"1{QLocale(locale).decimalPoint()}5")
    assert f"{shown}{shown[1:]}" in player.headline
