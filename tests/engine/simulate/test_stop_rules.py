from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine import Territory, load_rules
from risk_desktop.engine.exact import roll
from risk_desktop.engine.exact.attrition import exact_attrition
from risk_desktop.engine.exact.war import War, solve_war
from risk_desktop.engine.plans.route import Route, solve_route
from risk_desktop.engine.rules.rules import USUAL, Side
from risk_desktop.engine.rules.stop_rules import keep
from risk_desktop.engine.simulate import routes, wars
from risk_desktop.engine.work import finish
from tests import twins
from tests.strategies import agrees, house_rules, stop_rule, stops

EACH_KIND = [("retreat", 4), ("keep", 4), ("outnumbered", None), ("below", 0.4)]


def dice_agree(war, times):
    counts = {(a, d): count for a, d, count in finish(wars.simulate_wars(war, times, seed=1)).endings.rows()}
    return agrees(counts, {(a, d): chance for a, d, chance in finish(solve_war(war)).outcomes})


@given(house_rules(most_dice=3, rare_dice=True), stops, st.integers(1, 14), st.integers(1, 12))
def test_thrown_dice_agree_with_every_stop_rule(rules, stop, attackers, defenders):
    assert dice_agree(War(attackers, defenders, rules, stop_rule(stop)), 3_000)


@pytest.mark.parametrize("stop", EACH_KIND)
@pytest.mark.parametrize(("armies", "times"), [((14, 12), 200_000), ((305, 300), 5_000)])
def test_many_short_wars_and_long_ones_obey_the_stop_rule(stop, armies, times):
    assert dice_agree(War(*armies, stop=stop_rule(stop)), times)


def test_attackers_can_be_held_back_from_a_balanced_blitz():
    assert dice_agree(War(14, 9, load_rules("global-domination", ["balanced-blitz"]), keep(4)), 20_000)


@pytest.mark.parametrize("stop", EACH_KIND)
def test_a_replayed_war_rolls_exactly_as_long_as_its_stop_rule_allows(stop):
    war = War(14, 12, stop=stop_rule(stop))
    run = finish(wars.simulate_wars(war, 20_000, seed=2))
    for index in range(12):
        trace = finish(wars.trace_war(war, 2, index))
        *before, last = trace.armies.tolist()
        thrown = [(len(throw.attack), len(throw.defence)) for throw in map(trace.throw, range(trace.rolls))]
        assert thrown == [twins.dice(USUAL, *armies, stop) for armies in before]
        assert (twins.dice(USUAL, *last, stop), last) == (None, run.listed[index].tolist())
    assert run.attrition.attackers.mean[:8] == pytest.approx(finish(exact_attrition(war)).attackers.mean[:8], abs=0.1)


@pytest.mark.parametrize(("rules", "retreat_at"), [("classic", 4), ("look-first", 2), ("teg", 0), ("war-brazil", 1)])
def test_thrown_routes_obey_the_retreat_limit_and_the_rule_for_moving_in(rules, retreat_at):
    route = Route(12, tuple(Territory(defenders, load_rules(rules)) for defenders in (3, 1, 2)), retreat_at)
    thrown = finish(routes.simulate_route(route, 40_000, seed=3))
    assert thrown.taken == pytest.approx(finish(solve_route(route)).taken, abs=0.011)


def test_suggesting_a_number_of_trials_counts_no_dice(monkeypatch):
    monkeypatch.setattr(roll, "_count", None)
    slow = replace(USUAL, attack=Side(5, 12, 3, 1, (11, 10, 9, 8)), defence=Side(5, 12, 2, 0, (11, 10, 9, 7)))
    assert wars.quick_times(War(50, 50, slow)) > 1_000
    assert routes.quick_times(Route(50, (Territory(50, slow),))) > 1_000
