import json
import shutil
from pathlib import Path

import pytest

from risk_desktop.engine import load_rules
from risk_desktop.engine.exact.war import War
from risk_desktop.engine.rules import stop_rules
from risk_desktop.gui.tab import TabName
from risk_desktop.gui.tabs.war.tab import View
from risk_desktop.gui.widgets.answer import Headline
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.gui.window import Window
from risk_desktop.store.settings import Settings

SAMPLES = Path(__file__).parent.parent / "samples"


def test_inputs_size_and_the_tab_in_use_are_remembered(start, data):
    player = start()
    war = player.window.tab
    player.choose("legacy", "bunker")
    player.fill(war.defender.box, 7)
    player.fill(war.simulating.times, 123)
    player.switch(war.switch, View.MAP)
    headline = player.headline
    player.open(TabName.ROLL)
    player.window.resize(790, 580)
    player.window.close()
    unshown = Window(data)
    assert (list(unshown.tabs), unshown.size()) == ([TabName.ROLL], player.window.size())
    unshown.close()  # with the War tab never built, whose inputs must outlive that
    unshown.deleteLater()
    later = start()
    war = later.open(TabName.WAR)
    assert (later.headline, war.simulating.times.value(), war.switch.value) == (headline, 123, View.MAP)


def test_it_reopens_on_the_tab_in_use_even_if_it_was_never_closed(start):
    start().open(TabName.ROLL)
    assert start().headline == "37.17% to win the roll"


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_settings_of_every_format_open_whole(start, data, version):
    data.mkdir()
    shutil.copyfile(SAMPLES / f"settings-{version}.json", data / "settings.json")
    player = start()
    war, rules = player.window.tab, load_rules("2210", ["attacking-commander"] * 2)
    assert (war.odds.war, war.simulating.times.value()) == (War(21, 13, rules, stop_rules.retreat_at(2)), 5000)
    roll = player.open(TabName.ROLL)
    assert (roll.dice_counts, roll.rules, roll.simulating.times.value()) == ((4, 3), rules, 777)
    player.open(TabName.WAR)
    player.click(war.route_buttons.reopen)
    assert (war.route.inputs.line.text(), war.attacker.attackers) == ("Perú 5:space-station leave 2, 2", 30)
    assert war.attacker.chips.names == ("attacking-commander",) * 2
    assert (war.simulating.times.value(), war.route.view.chance.value()) == (900, 95)
    player.click(war.back_button)
    player.window.close()
    written = json.loads((data / "settings.json").read_bytes())
    assert written == json.loads((SAMPLES / "settings-4.json").read_bytes())


def format_3(data, tab, route=None, **inputs):
    values = json.loads((SAMPLES / "settings-3.json").read_bytes())
    values["inputs"]["plan"]["route"] |= route or {}
    values["inputs"] |= inputs
    data.mkdir()
    (data / "settings.json").write_text(json.dumps(values | {"tab": tab}))


def test_who_was_on_the_plan_tab_finds_the_route_in_view_and_the_war_behind_it(start, data):
    format_3(data, "plan")
    player = start()
    war = player.window.tab
    assert (war.route.inputs.names, war.route.view.odds.route.attackers) == (["Perú", ""], 30)
    player.click(war.back_button)
    assert (war.odds.war.attackers, war.odds.war.defenders, war.odds.war.retreat_at) == (21, 13, 2)


@pytest.mark.parametrize("defenders", [[3, 1, 4, 2], [7]], ids=["the example", "a copy of a war"])
def test_a_route_that_the_player_never_made_is_not_kept(start, data, defenders):
    format_3(data, "war", {"attackers": 15, "territories": [{"defenders": each} for each in defenders]})
    assert not start().window.tab.route_buttons.reopen.isVisible()


def test_a_defenders_modifier_of_format_1_holds_for_every_territory(start, data):
    route = {"attackers": 9, "territories": [{"defenders": 2}, {"defenders": 3}]}
    data.mkdir()
    old = {"format": 1, "rules": "global-domination", "modifiers": ["wall"], "inputs": {"route": route}}
    (data / "settings.json").write_text(json.dumps(old))
    player = start()
    player.click(player.window.tab.route_buttons.reopen)
    assert player.window.tab.route.inputs.line.text() == "2:wall 3:wall"


@pytest.mark.parametrize(("tab", "large"), [("board", {}), ("table", {"large": True})])
def test_the_board_and_the_table_become_the_game(data, tab, large):
    format_3(data, tab, board={"advice": False})
    values = Settings(data).values
    assert (values["tab"], values["inputs"]["game"]) == ("game", {"advice": False} | large)


DAMAGED_INPUTS = {
    "war": {
        "single": {"attackers": 0, "defenders": 10**11, "times": True, "stop": {"kind": "below", "chance": 7.0}},
        "route": {"territories": [3, None]},
        "shows_route": True,
        "map_size": 1,
    },
    "roll": {"attack_dice": 11, "defence_dice": "2", "modifiers": {"capital": 1}, "times": -1},
}


def first_words(player):
    """What each tab says, and the numbers in its boxes."""
    seen = {}
    for name in TabName:
        tab = player.open(name)
        seen[name] = [each.text() for each in (*tab.findChildren(Headline), *tab.findChildren(CountBox))]
    return seen


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 100_000,
        "[1]",
        '{"width": 1e99, "height": -5, "text_size": "big", "theme": 3, "rules": "gone", "tab": [], "motion": 0}',
        '{"format": 1, "modifiers": [1, "x"], "inputs": {"war": [], "odds-map": 3}}',
        '{"format": 3, "tab": "plan", "inputs": {"war": 1, "plan": {"route": {"territories": 3}}, "board": []}}',
        json.dumps({"inputs": {name: [[]] for name in TabName}}),
        json.dumps({"inputs": DAMAGED_INPUTS}),
    ],
    ids=range(8),
)
def test_damaged_settings_leave_every_tab_as_on_the_first_launch(start, data, text):
    first = start()
    expected = first_words(first)
    first.window.close()
    (data / "settings.json").write_text(text)
    assert first_words(start()) == expected


def test_a_newer_versions_settings_are_left_alone(start, data):
    data.mkdir()
    (data / "settings.json").write_text(newer := '{"format": 5, "rules": "risiko"}')
    start().window.close()
    assert (data / "settings.json").read_text() == newer
