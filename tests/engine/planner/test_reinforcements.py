import pytest

from risk_desktop.engine.maps.map import Continent, classic_map
from risk_desktop.engine.planner.reinforcements import income, set_value
from risk_desktop.engine.rules.editions import editions


def test_sets_are_worth_4_6_8_10_12_15_and_then_5_more_each():
    assert [set_value(number) for number in range(1, 10)] == [4, 6, 8, 10, 12, 15, 20, 25, 30]


@pytest.mark.parametrize(
    ("rules", "held", "armies"),
    [("classic", 1, 3), ("classic", 11, 3), ("classic", 14, 4), ("teg", 5, 3), ("teg", 15, 7), ("war-brazil", 14, 7)],
)
def test_territories_bring_a_third_or_in_teg_and_war_a_half_and_at_least_3(rules, held, armies):
    edition = next(edition for edition in editions() if edition.name == rules)
    assert income(held, edition.turn.territories_an_army, []).total == armies


def test_continents_and_cards_add_up_and_a_penalty_cannot_take_armies_away():
    assert income(42, 3, classic_map().continents, 10).total == 14 + 24 + 10
    assert income(3, 3, [Continent("Swamp", -5, (0,))]).total == 0
