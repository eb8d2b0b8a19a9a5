import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from risk_desktop.engine import Territory, load_rules, route_odds
from risk_desktop.gui.tab import TabName
from risk_desktop.report.numbers import percent
from tests.gui.player import CTRL, KEY, drawn

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def plan(player):
    return player.open(TabName.PLAN)


def tap(player, plan, row):
    """Open a territory of the chain, and give its pop-up."""
    player.click(plan.chain.viewport(), plan.chain.visualRect(plan.chain.model().index(row, 0)).center())
    assert plan.route.editor.isVisible()
    return plan.route.editor


def chances(plan):
    return [percent(link.taken) for link in plan.chain.links]


def test_the_page_opens_with_the_answer_the_armies_needed_and_both_charts(player, plan):
    assert player.headline == "79.44% to take all 4"
    assert (plan.needed.needed.text(), plan.needed.spare.text()) == ("You need 17 armies", "1 more than you have")
    assert drawn(plan.stack_chart)[0][1] == pytest.approx([16, *route_odds(15, [3, 1, 4, 2]).stack.mean[1:]])
    armies, curve = drawn(plan.curve_chart)[1]
    assert curve == pytest.approx([route_odds(int(each) - 1, [3, 1, 4, 2]).conquest for each in armies])


@pytest.mark.parametrize("rules", ["classic", "global-domination"])
def test_12_tab_7_is_11_v_7(player, plan, rules):
    player.choose(rules)
    plan.take_focus()
    player.type("12")
    player.press(KEY.Key_Tab)
    player.type("7")
    player.wait()
    assert player.headline == f"{percent(route_odds(11, [7]).conquest)} to take it"
    player.fill(plan.route.stack.box, "10v5")
    assert player.headline == f"{percent(route_odds(10, [5]).conquest)} to take it"


def test_a_turn_is_planned_by_keyboard_alone(player):
    player.press(KEY.Key_3, CTRL)
    plan = player.window.tab
    player.type("15")
    player.press(KEY.Key_Tab)
    player.type("Brazil 3, Peru 2, 6")
    player.wait()
    assert (player.headline, chances(plan)) == ("69.15% to take all 3", ["99.78%", "98.22%", "69.15%"])
    player.tab_to("Territories of the route")
    player.press(KEY.Key_End)
    player.press(KEY.Key_Return)
    player.type("5")
    player.press(KEY.Key_Return)
    assert (plan.route.line.text(), plan.route.editor.isVisible()) == ("Brazil 3, Peru 2, 6, 5", False)
    plan.chain.setFocus()
    player.press(KEY.Key_Left)
    player.press(KEY.Key_Delete)
    assert plan.route.line.text() == "Brazil 3, Peru 2, 5"
    player.tab_to("The percentage to reach")
    player.press(KEY.Key_Return)
    assert plan.simulation.taken == pytest.approx(plan.odds.taken, abs=0.01)
    assert plan.sheet().row(1)[:2] == ("Peru", 2)


def test_a_route_is_changed_by_pointer_alone(player, plan):
    editor = tap(player, plan, 1)
    player.click(editor.defenders.parent().plus)
    player.click(editor.later)
    assert plan.route.line.text() == "3 4 2 2"
    player.click(editor.remove)
    player.click(tap(player, plan, 3).done)
    assert (plan.route.line.text(), player.headline) == (
        "3 4 2 1",
        f"{percent(route_odds(15, [3, 4, 2, 1]).conquest)} to take all 4",
    )


def test_armies_to_leave_are_in_view_and_do_not_outlive_their_route(player, plan):
    editor = tap(player, plan, 0)
    player.fill(editor.leave, 4)
    player.click(editor.done)
    assert (plan.chain.links[0].extras, plan.needed.needed.text()) == ("4 stay", "You need 20 armies")
    plan.route.line.setFocus()
    player.press(KEY.Key_End)
    player.type(" 1")
    assert (plan.chain.links[0].extras, plan.route.line.text()) == ("4 stay", "3 leave 4, 1, 4, 2 1")
    player.fill(plan.route.line, "3 1 4 2")
    assert (plan.chain.links[0].extras, plan.needed.needed.text()) == ("", "You need 17 armies")
    assert not tap(player, plan, 3).leave.isEnabled()


def test_the_pop_up_of_a_territory_that_has_gone_changes_nothing(player, plan):
    editor = tap(player, plan, 3)
    player.click(editor.remove)
    editor.defenders.setValue(9)  # as when half-typed text is settled late
    assert plan.route.line.text() == "3 1 4"


def test_a_name_stays_plain_text_and_with_its_territory(player, plan):
    editor = tap(player, plan, 2)
    player.fill(editor.name, "<b>Area 51</b>")
    player.click(editor.done)
    plan.route.line.setFocus()
    player.press(KEY.Key_Home)
    player.type("9 ")
    assert [link.title for link in plan.chain.links][2:] == ["Territory 3", "<b>Area 51</b>", "Territory 5"]


def test_a_territorys_modifiers_are_its_own(player, plan):
    player.choose("global-domination")
    player.fill(plan.route.line, "3 1 4 2:capital")
    capital = Territory(2, load_rules("global-domination", ["capital"]))
    headline = f"{percent(route_odds(15, [3, 1, 4, capital]).conquest)} to take all 4"
    assert player.headline == headline
    player.click(tap(player, plan, 3).war)
    war = player.window.tab
    assert (war.odds.war.defenders, war.odds.war.rules) == (2, capital.rules)
    player.fill(war.defender.box, 9)
    player.open(TabName.PLAN)
    assert (player.headline, plan.route.line.text()) == (headline, "3 1 4 2:capital")


def test_another_edition_sets_modifiers_aside_and_still_answers(player, plan):
    player.choose("global-domination")
    player.fill(plan.route.line, "3 1 4 2:capital")
    player.choose("classic")
    assert (player.headline, len(plan.chain.links)) == ("79.44% to take all 4", 4)
    player.choose("global-domination")
    assert plan.chain.links[3].extras == "Capital"


def test_where_two_must_stay_the_plan_obeys_that_until_a_territory_has_its_own_number(player, plan, odds):
    player.choose("risiko-tournament")
    player.fill(plan.route.line, "2 2 2")
    by_rule = player.headline
    assert odds("route 15 2 2 2 --rules risiko-tournament")[1].startswith(by_rule)
    assert "2 armies stay behind" in player.note
    editor = tap(player, plan, 0)
    assert editor.leave.text() == "2"
    player.fill(editor.leave, 1)
    assert plan.route.line.text() == "2 leave 1, 2, 2"
    assert player.headline > by_rule


@pytest.mark.parametrize("key", [KEY.Key_Delete, KEY.Key_Backspace])
def test_either_delete_key_removes_a_territory(player, plan, key):
    player.tab_to("Territories of the route")
    player.press(key)
    assert plan.route.line.text() == "1 4 2"


def test_a_retreat_limit_holds_in_every_war(player, plan):
    player.fill(plan.route.stack.box, 7)
    player.fill(plan.route.line, "3,2,3")
    player.tab_to("When to stop")
    player.press(KEY.Key_Down)
    player.fill(plan.route.stop.box, 3)
    assert (chances(plan), plan.needed.needed.text()) == (["76.03%", "37.90%", "7.36%"], "You need 15 armies")


def test_the_numbers_come_along_from_the_war_tab(player):
    player.type("12")
    player.press(KEY.Key_Tab)
    player.type("7")
    plan = player.open(TabName.PLAN)
    assert (plan.route.stack.attackers, plan.route.line.text()) == (11, "7")


def test_a_war_replaces_nothing_in_the_players_own_route_until_asked(player, plan):
    player.fill(plan.route.line, "Brazil 3, Peru 2")
    war = player.open(TabName.WAR)
    player.fill(war.attacker.box, 9)
    player.fill(war.defender.box, 6)
    player.open(TabName.PLAN)
    assert (plan.route.stack.attackers, plan.route.line.text()) == (15, "Brazil 3, Peru 2")
    assert plan.offer.text() == "Begin with 9 against 6"
    player.click(plan.offer)
    assert (plan.route.stack.attackers, plan.route.line.text()) == (8, "Brazil 6, Peru 2")


@pytest.mark.parametrize(
    ("text", "told"),
    [("", "The route is empty"), ("3 x", '"x" is not'), ("3:capital", "not a modifier"), ("1x16", "runs out")],
)
def test_an_odd_route_gets_a_clear_answer(player, plan, text, told):
    player.fill(plan.route.line, text)
    assert told in player.details + player.headline


def test_an_ambiguous_comma_is_explained(player, plan):
    player.fill(plan.route.line, "1,100")
    assert "For two, write 1 100." in player.note


def test_a_chance_that_no_stack_reaches_leaves_the_answer_standing(player, plan):
    player.fill(plan.needed.chance, 100)
    assert (player.headline, plan.curve_chart.figure) == ("79.44% to take all 4", None)
    assert "such as 99%" in plan.needed.needed.text()


def test_the_defenders_side_gives_the_garrison_and_a_slow_one_can_be_cancelled(player, plan):
    player.click(plan.viewpoint, plan.viewpoint.tabRect(1).center())
    assert (player.headline, player.details[-21:]) == ("2 in front, 2 next, 6 at the back", "No split does better.")
    assert [link.defenders for link in plan.chain.links] == [2, 2, 6]
    player.click(plan.simulate_bar.button)
    assert plan.simulation.conquest == pytest.approx(0.5988, abs=0.01)
    player.fill(plan.garrison.territories, 11)
    assert "at least 11 armies" in player.headline
    player.fill(plan.garrison.enemy.box, 5000, wait=False)
    player.fill(plan.garrison.armies, 6000, wait=False)
    player.press(KEY.Key_Escape)
    assert (player.headline, plan.stack_chart.figure, plan.chain.links) == ("Cancelled", None, [])


def test_the_released_settings_carry_over_and_are_kept(start, data):
    data.mkdir()
    shutil.copy(SAMPLES / "settings-1.json", data / "settings.json")
    for _ in range(2):
        player = start()
        plan = player.open(TabName.PLAN)
        assert (plan.route.stack.attackers, plan.route.stack.chips.names) == (30, ("attacking-commander",) * 2)
        assert (plan.route.line.text(), plan.route.steps[0].leave) == ("Perú 5:space-station leave 2, 2", 2)
        assert (plan.simulate_bar.times.value(), plan.needed.chance.value()) == (900, 95)
        assert [plan.garrison.state()[key] for key in ("attackers", "armies", "territories")] == [7, 6, 2]
        assert plan.garrison.state()["modifiers"] == ("attacking-commander",) * 2
        player.window.close()
        QApplication.processEvents()
