import pytest

from tests.gui.player import KEY, drawn


def test_a_million_rolls_settle_on_the_exact_odds(player):
    roll = player.open(player.window.roll)
    player.fill(roll.simulating.seed_text, 1)
    player.click(roll.simulating.button)
    bars = [heights[0] for _, heights in drawn(roll.winners_chart)[:6]]
    assert bars[:3] == pytest.approx([2890 / 7776, 2611 / 7776, 2275 / 7776])
    assert bars[3:] == pytest.approx([0.372, 0.336, 0.293], abs=0.002)
    low, high = drawn(roll.winners_chart)[6][1][:2]
    assert (high - low, low < bars[3] < high) == (pytest.approx(0.0019, abs=1e-4), True)
    powers, shares = drawn(roll.settling_chart)[3]
    assert (powers[-1], shares[-1]) == (6, bars[3])


def test_any_dice_counts_split_by_armies_lost(player):
    roll = player.open(player.window.roll)
    player.fill(roll.attack, 10)
    player.fill(roll.defence, 7)
    player.fill(roll.simulating.times, 1)
    player.press(KEY.Key_Return)
    assert [row[:2] for row in roll.losses_chart.sheet] == [(lost, 7 - lost) for lost in range(8)]
    assert roll.simulation.times == 1


def test_one_button_runs_the_six_match_ups(player):
    roll = player.open(player.window.roll)
    player.click(roll.match_ups_button)
    rows = list(roll.match_ups_list.sheet)
    assert [row[0] for row in rows] == ["3 v 2", "2 v 2", "3 v 1", "2 v 1", "1 v 1", "1 v 2"]
    assert [row[2] for row in rows] == pytest.approx([row[1] for row in rows], abs=0.005)
    assert roll.match_ups_list.isVisible()


def test_cancel_stops_an_endless_run(player, qtbot):
    roll = player.open(player.window.roll)
    player.fill(roll.attack, 10)
    player.fill(roll.simulating.times, 2_000_000_000)
    player.press(KEY.Key_Return, wait=False)
    qtbot.waitUntil(lambda: roll.simulation is not None)
    player.press(KEY.Key_Escape)
    assert "Cancelled before 2,000,000,000" in player.footnote
    assert roll.settling_chart.figure


def test_full_dice_follow_the_rules_and_chosen_ones_stay(player):
    roll = player.open(player.window.roll)
    player.choose("global-domination", "capital")
    assert (roll.attack.value(), roll.defence.value(), roll.odds.total) == (3, 3, 6**6)
    player.fill(roll.attack, 2)
    player.choose("classic")
    assert (roll.attack.value(), roll.defence.value()) == (2, 3)


def test_a_charts_menu_closes_when_its_figures_go(player):
    roll = player.open(player.window.roll)
    player.press(KEY.Key_Return)
    player.click(roll.settling_chart.menu_button)
    assert roll.settling_chart.menu.isVisible()
    roll.attack.stepUp()
    assert not roll.settling_chart.menu.isVisible()
