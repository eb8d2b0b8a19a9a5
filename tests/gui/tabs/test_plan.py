import re

import pytest

from risk_desktop.engine import route_odds, war_odds
from risk_desktop.report.numbers import percent
from tests.gui.player import CTRL, KEY, drawn


def test_a_turn_is_planned_by_keyboard_alone(player):
    plan, war = player.window.plan, player.window.war
    player.press(KEY.Key_3, CTRL)
    player.type("14")
    player.tab_to("Defenders along the route")
    player.type("3 2 6")
    player.wait()
    assert player.headline == "69.15% to take all 3"
    assert [row.taken.text() for row in plan.route.list.rows[:3]] == ["99.78%", "98.22%", "69.15%"]

    player.tab_to("Add a territory")
    player.press(KEY.Key_Return)
    player.type("5")
    player.tab_to("Move up: territory 4")
    player.press(KEY.Key_Space)
    assert plan.route.line.text() == "3 2 5 6"
    player.tab_to("Remove: territory 3")
    player.press(KEY.Key_Space)
    player.tab_to("Name of territory 2")
    player.type("Siam")
    player.press(KEY.Key_Return)
    assert plan.route.simulation.taken == pytest.approx(plan.route.odds.taken, abs=0.01)
    assert plan.route.chart.sheet.row(1)[:2] == ("Siam", 2)

    player.tab_to("Question")
    player.press(KEY.Key_Right)
    assert player.headline == "16 attackers for 80%"
    assert player.details.startswith("That is 2 more than you have.")
    player.press(KEY.Key_Right)
    player.tab_to("Retreat limits")
    player.press(KEY.Key_Down)
    player.press(KEY.Key_Down)
    chosen = plan.retreat.rows[plan.retreat.list.row]
    player.press(KEY.Key_Return)
    assert (player.window.page, war.retreat_at.value(), war.odds.conquest) == (war, 2, chosen.conquest)


def test_the_route_chart_is_the_stacks_attrition(player):
    page = player.open(player.window.plan.route)
    player.fill(page.list.rows[0].leave, 3)
    assert drawn(page.chart)[0][1] == pytest.approx(route_odds(15, page.route.territories).stack.mean.tolist())
    assert page.route.territories[0].leave == 3


def test_names_stay_with_their_territories_as_the_line_is_edited(player):
    page = player.open(player.window.plan.route)
    player.fill(page.list.rows[2].name, "<b>Peru</b>")
    for text, names in (("3 4 2", ["", "<b>Peru</b>", ""]), ("3 1 7 2 9", ["", "", "<b>Peru</b>", "", ""])):
        player.fill(page.line, text)
        assert [stop.name for stop in page.list.stops] == names


def test_a_territory_has_its_own_modifiers_and_opens_in_the_war_tab(player):
    player.choose("global-domination")
    page = player.open(player.window.plan.route)
    player.click(page.list.rows[0].modifiers_button)
    menu = page.list.menu
    player.click(menu, menu.actionGeometry(menu.actions()[0]).center())
    assert page.line.text() == "3:capital 1 4 2"
    first = page.list.rows[0].taken.text()
    player.click(page.list.rows[0].open)
    assert (player.window.page.key, player.headline) == ("war", f"{first} to conquer")
    assert player.window.rules_bar.choice.modifiers == ("capital",)


@pytest.mark.parametrize(
    ("text", "told"),
    [("", "The route is empty"), ("3 x", 'cannot be "x"'), ("3:capital", "not a modifier"), ("1 " * 16, "runs out")],
)
def test_an_odd_route_gets_a_clear_answer(player, text, told):
    player.fill(player.open(player.window.plan.route).line, text)
    assert told in player.details


def test_the_needed_curve_shows_what_each_army_buys(player):
    page = player.open(player.window.plan.needed)
    attackers, chances = drawn(page.curve_chart)[1]
    assert chances == pytest.approx([route_odds(int(size), [3, 1, 4, 2]).conquest for size in attackers])
    assert drawn(page.gains_chart)[0][1][1] == pytest.approx(100 * (chances[1] - chances[0]))
    player.fill(page.chance, 100)
    assert "dice can always fail" in player.details


def test_a_click_on_a_chart_picks_a_retreat_limit(player):
    page = player.open(player.window.plan.retreat)
    player.click(page.chance_chart.plot.viewport(), player.place_in(page.chance_chart, 4, 0.3))
    assert player.headline == f"{percent(war_odds(15, 15, retreat_at=4).conquest)} if you retreat at 4"


def test_a_garrison_says_whether_it_is_proven_and_a_slow_one_can_be_cancelled(player):
    page = player.open(player.window.plan.garrison)
    assert (drawn(page.split_chart)[0][1], player.details[-21:]) == ([2, 2, 6], "No split does better.")
    player.fill(page.territories, 11)
    assert "at least 11 armies" in player.details
    player.fill(page.attackers.fighting, 5000, wait=False)
    player.fill(page.armies, 6000, wait=False)
    player.press(KEY.Key_Escape)
    assert (player.headline, page.split_chart.figure) == ("Cancelled", None)


def test_the_odds_map_loads_a_war_and_saves_as_one_page(player, picks, tmp_path):
    page = player.open(player.window.plan.odds_map)
    assert drawn(page.chart)[0][1][:6:2] == [1.5, 2.5, 3.5]  # 2 v 1, 3 v 2 and 4 v 3 are the first past 50%
    picks(tmp_path / "map.pdf")
    player.click(page.pdf_button)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "map.pdf").read_bytes())) == 1
    player.click(page.chart.plot.viewport(), player.place_in(page.chart, 7, 22))
    assert (player.window.war.odds.war.attackers, player.window.war.odds.war.defenders) == (22, 7)
