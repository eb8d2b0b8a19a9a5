import pytest

from risk_desktop.gui.motion import Motion
from risk_desktop.gui.tab import TabName
from tests.gui.player import KEY, drawn

EXACT = [2890 / 7776, 2611 / 7776, 2275 / 7776]


@pytest.fixture
def roll(player):
    return player.open(TabName.ROLL)


def test_it_opens_with_one_chart_the_mean_losses_and_the_six_match_ups(player, roll):
    assert (player.headline, player.details) == ("37.17% to win the roll", "On average you lose 0.92, they 1.08.")
    assert [heights[0] for _, heights in drawn(roll.outcome_chart)] == pytest.approx(EXACT)
    names = [roll.outcome_chart.figure.describe(bar, 0).partition(":")[0] for bar in range(3)]
    assert names == ["Defender loses 2", "Each loses one", "Attacker loses 2"]
    assert not roll.settling_chart.isVisible()
    dice, wins, thrown, *_ = zip(*roll.match_ups_list.sheet, strict=True)
    assert dice == ("3 v 2", "2 v 2", "3 v 1", "2 v 1", "1 v 1", "1 v 2")
    assert wins == pytest.approx([2890 / 7776, 295 / 1296, 855 / 1296, 125 / 216, 15 / 36, 55 / 216])
    assert set(thrown) == {None}


def test_one_button_throws_a_million_rolls_and_each_match_up(player, roll):
    player.set_seed(1)
    player.click(roll.simulating.button)
    assert player.note.endswith("in 1,000,000 rolls.")
    thrown = [heights[0] for _, heights in drawn(roll.outcome_chart)[3:6]]
    assert thrown == pytest.approx(EXACT, abs=0.002)
    low, high = drawn(roll.outcome_chart)[6][1][:2]
    assert (high - low, low < thrown[0] < high) == (pytest.approx(0.0019, abs=1e-4), True)
    powers, shares = drawn(roll.settling_chart)[3]
    assert (powers[-1], shares[-1]) == (6, thrown[0])
    _, exact, shares, *_ = zip(*roll.match_ups_list.sheet, strict=True)
    assert shares == pytest.approx(exact, abs=0.002)
    assert shares != exact


def test_any_dice_counts_split_by_armies_lost(player, roll):
    player.type("10v7")
    player.fill(roll.simulating.times, 1)
    player.press(KEY.Key_Return)
    assert [row[:2] for row in roll.outcome_chart.sheet] == [(lost, 7 - lost) for lost in range(8)]
    assert roll.thrown.run.times == 1
    assert (len(roll.dice_view.throw.attack), len(roll.dice_view.throw.defence)) == (10, 7)


def test_choosing_a_match_up_sets_the_dice(player, roll):
    player.click_row(roll.match_ups_list, 4)
    assert (roll.dice_counts, player.headline) == ((1, 1), "41.67% to win the roll")


def test_the_dice_tumble_and_are_named_only_once_they_rest(player, roll):
    roll.dice_view.motion.setDuration(60_000)
    player.click(roll.throw_button)
    assert (roll.dice_view.motion.running, roll.throw_outcome.text()) == (True, "")
    for time in (10_000, 50_000):  # tumbling, and pairing up
        roll.dice_view.motion.setCurrentTime(time)
        roll.dice_view.repaint()
    roll.dice_view.finish()
    names = ["Defender loses 2", "Each loses one", "Attacker loses 2"]
    assert roll.throw_outcome.text().split() == names[roll.dice_view.throw.attacker_loses].split()


def test_with_motion_off_the_dice_and_the_bar_are_at_rest_at_once(player, roll, start):
    player.menu_item("Motion").trigger()
    player.window.close()
    later = start()
    roll = later.window.tab
    later.click(roll.attack.stepper.minus, wait=False)
    assert "loses" in roll.throw_outcome.text()
    assert not any(motion.running for motion in roll.findChildren(Motion))


def test_a_defender_who_looks_first_is_seen_to_follow_the_rule_of_thumb(player, roll):
    player.choose("look-first")
    for _ in range(30):
        player.click(roll.throw_button, wait=False)
        throw = roll.dice_view.throw
        assert len(throw.defence) == (1 if throw.attack[1].face >= 4 else 2)


def test_cancel_stops_an_endless_run(player, roll, qtbot):
    player.fill(roll.attack.box, 10)
    player.fill(roll.simulating.times, 2_000_000_000)
    player.press(KEY.Key_Return, wait=False)
    qtbot.waitUntil(lambda: roll.thrown is not None)
    player.press(KEY.Key_Escape)
    assert "Cancelled before 2,000,000,000" in player.note
    assert roll.settling_chart.figure


def test_full_dice_follow_the_rules_and_chosen_ones_stay(player, roll):
    player.choose("global-domination", "capital")
    assert (roll.dice_counts, roll.exact_odds.odds.total, player.chip("balanced-blitz")) == ((3, 3), 6**6, None)
    player.fill(roll.attack.box, 2)
    player.choose("classic")
    assert roll.dice_counts == (2, 3)


def test_a_charts_menu_closes_when_its_figures_go(player, roll):
    player.press(KEY.Key_Return)
    player.click(roll.settling_chart.menu_button)
    assert roll.settling_chart.menu.isVisible()
    roll.attack.box.stepUp()
    assert not roll.settling_chart.menu.isVisible()
