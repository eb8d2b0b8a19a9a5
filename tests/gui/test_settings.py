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


@pytest.mark.parametrize("version", [1, 2, 3])
def test_settings_of_every_format_open_whole(start, data, version):
    data.mkdir()
    shutil.copyfile(SAMPLES / f"settings-{version}.json", data / "settings.json")
    player = start()
    war, rules = player.window.tab, load_rules("2210", ["attacking-commander"] * 2)
    assert (war.odds.war, war.simulating.times.value()) == (War(21, 13, rules, stop_rules.retreat_at(2)), 5000)
    roll = player.open(TabName.ROLL)
    assert (roll.dice_counts, roll.rules, roll.simulating.times.value()) == ((4, 3), rules, 777)
    player.open(TabName.WAR)
    player.window.close()
    written = json.loads((data / "settings.json").read_bytes())
    assert written == json.loads((SAMPLES / "settings-3.json").read_bytes())


DAMAGED_INPUTS = {
    "war": {
        "attackers": 0,
        "defenders": 10**11,
        "times": True,
        "stop": {"kind": "below", "chance": 7.0},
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
        json.dumps({"inputs": {name: [[]] for name in TabName}}),
        json.dumps({"inputs": DAMAGED_INPUTS}),
    ],
    ids=range(7),
)
def test_damaged_settings_leave_every_tab_as_on_the_first_launch(start, data, text):
    first = start()
    expected = first_words(first)
    first.window.close()
    (data / "settings.json").write_text(text)
    assert first_words(start()) == expected


def test_a_newer_versions_settings_are_left_alone(start, data):
    data.mkdir()
    (data / "settings.json").write_text(newer := '{"format": 4, "rules": "risiko"}')
    start().window.close()
    assert (data / "settings.json").read_text() == newer
