"""The adviser's figures, against plain counting and against the exact engine."""

from itertools import combinations

import pytest

from risk_desktop.engine import Territory, route_odds
from risk_desktop.engine.adviser import judge
from risk_desktop.engine.adviser.cards import set_chance, set_chances
from risk_desktop.engine.adviser.exact import exact_chance
from risk_desktop.engine.adviser.plans import Attack, outcome_of, plan_for
from risk_desktop.engine.adviser.position import Position, Setting
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.work import finish
from risk_desktop.search.view import view_of
from tests.game.playing import dealt

DECK = [card % 3 for card in range(12)] + ["wild", "wild"]


def holds_a_set(hand):
    return any("wild" in three or len(set(three)) != 2 for three in combinations(hand, 3))


@pytest.mark.parametrize("cards", range(7))
def test_the_chance_of_a_set_is_that_of_counting_every_hand(cards):
    hands = [holds_a_set(hand) for hand in combinations(DECK, cards)]
    assert set_chance(cards, 12) == pytest.approx(sum(hands) / len(hands))


def test_a_hand_with_no_set_has_a_chance_only_with_a_further_card():
    assert set_chances(setless=4) == (0, 0, 0, 0, 0, 1)
    assert set_chances(setless=3)[3] == 0 < set_chances(setless=3)[4] < set_chance(4)


def planned(stack, defenders, attacks):
    game_map, edition = classic_map(), editions()[0]
    place = game_map.territories.index
    owners, armies = [1] * 42, [1.0] * 42
    owners[place("Venezuela")], armies[place("Venezuela")] = 0, stack
    for name, count in defenders.items():
        armies[place(name)] = count
    setting, position = Setting(game_map, edition, edition.turn), Position(owners, armies, (0, 0), (0, 0), 1)
    plan = plan_for(setting, position, [Attack(place(source), place(target)) for source, target in attacks])
    return finish(exact_chance(position, plan)), outcome_of(setting, position, plan, 0).chance


@pytest.mark.parametrize("stack", [8, 12, 20])
def test_a_chain_of_battles_has_the_chance_of_that_route_and_its_estimate_is_near(stack):
    chain = [("Venezuela", "Peru"), ("Peru", "Argentina"), ("Argentina", "Brazil")]
    exact, estimate = planned(stack, {"Peru": 3, "Argentina": 1, "Brazil": 4}, chain)
    assert exact == pytest.approx(route_odds(stack - 1, [Territory(3), Territory(1), Territory(4)]).conquest)
    assert estimate == pytest.approx(exact, abs=0.05)


def test_boards_are_judged_together_as_they_are_alone():
    views = [view_of(dealt("classic", 4, seed)) for seed in (1, 2)]
    setting, positions, weights = views[0].setting, [view.position for view in views], judge.fitted_weights()
    together = judge.chances(setting, positions, weights)
    for column, position in enumerate(positions):
        assert together[:, column] == pytest.approx(judge.chances(setting, [position], weights)[:, 0], abs=1e-5)
