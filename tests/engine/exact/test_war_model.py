from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine import load_rules
from risk_desktop.engine.exact.attrition import exact_attrition
from risk_desktop.engine.exact.war import War, attackers_for, conquest_chance, solve_war
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.rules.rules import USUAL
from risk_desktop.engine.rules.stop_rules import StopKind, StopRule, keep
from risk_desktop.engine.work import finish
from tests import twins
from tests.strategies import house_rules, stop_rule, stops

BLITZ = load_rules("global-domination", ["balanced-blitz"])
armies = st.integers(1, 16)


@st.composite
def rules_and_stop(draw):
    rules, stop = draw(house_rules(most_dice=3, rare_dice=True)), draw(stops)
    return replace(rules, balanced_blitz=stop[0] == "keep" and draw(st.booleans())), stop


def assert_endings(found, wanted):
    found = {(a, d): chance for a, d, chance in found.rows()}
    keys = list(found | wanted)
    assert [found.get(key, 0) for key in keys] == pytest.approx([wanted.get(key, 0) for key in keys], abs=1e-9)


@given(rules_and_stop(), armies, armies, st.integers(1, 8))
def test_every_stop_rule_ends_a_war_as_the_plain_twin_does(terms, attackers, defenders, few):
    rules, stop = terms
    war, plain = War(attackers, defenders, rules, stop_rule(stop)), twins.war(rules, attackers, defenders, stop)
    odds = finish(solve_war(war))
    assert_endings(odds.endings, plain)
    assert odds.at_least(few) == pytest.approx(sum(p for (a, d), p in plain.items() if a >= few and not d), abs=1e-9)
    assert odds.down_to(few) == pytest.approx(sum(p for (_, d), p in plain.items() if d <= few), abs=1e-9)
    assert odds.attacker_loses == pytest.approx(attackers - odds.attackers_left, abs=1e-9)
    assert odds.defender_loses == pytest.approx(defenders - odds.defenders_left, abs=1e-9)
    assert finish(conquest_chance(war)) == pytest.approx(odds.conquest, abs=1e-12)


@given(rules_and_stop(), st.lists(st.sampled_from([0, 1, 3]), min_size=1, max_size=10), st.integers(1, 8))
def test_a_spread_of_stacks_goes_forwards_and_a_prize_backwards_as_in_the_plain_twin(terms, weights, defenders):
    rules, stop = terms
    model, stack = model_for(rules), np.array([0, *weights, 1]) / (sum(weights) + 1)
    wars = {size: twins.war(rules, size, defenders, stop) for size in range(1, len(stack))}
    mixed = defaultdict(float)
    for size, endings in wars.items():
        for ending, chance in endings.items():
            mixed[ending] += stack[size] * chance
    assert_endings(finish(model.forwards(stack, defenders, stop_rule(stop))), mixed)

    prizes = np.arange(len(stack))[:, None] ** np.array([0.0, 2.0])
    worth = finish(model.backwards(prizes, [defenders], stop_rule(stop)))[0]
    plain = np.array([sum(p * prizes[a] * (not d) for (a, d), p in endings.items()) for endings in wars.values()])
    assert worth[1:] == pytest.approx(plain, abs=1e-7)
    assert finish(model.chances(len(wars), [defenders], stop_rule(stop)))[0, 1:] == pytest.approx(plain[:, 0], abs=1e-9)


@given(house_rules(most_dice=3, rare_dice=True), stops, armies, armies)
def test_exact_attrition_is_the_plain_twin_roll_by_roll(rules, stop, attackers, defenders):
    course = finish(exact_attrition(War(attackers, defenders, rules, stop_rule(stop))))
    states = {(attackers, defenders): 1.0}
    for roll in course.rolls:
        for side, spread in enumerate((course.attackers, course.defenders)):
            assert spread.mean[roll] == pytest.approx(sum(state[side] * p for state, p in states.items()), abs=1e-9)
            for bound, share in ((spread.low[roll], 0.1), (spread.high[roll], 0.9)):
                assert sum(p for state, p in states.items() if state[side] < bound) < share + 1e-9
                assert sum(p for state, p in states.items() if state[side] <= bound) > share - 1e-9
        going = sum(p for state, p in states.items() if twins.dice(rules, *state, stop))
        states = twins.step(rules, states, stop)
    assert going < 1e-3


def test_the_attrition_of_a_thousand_a_side_ends_where_the_war_does():
    war = War(1_000, 1_100)
    course, odds = finish(exact_attrition(war)), finish(solve_war(war))
    assert course.attackers.mean[-1] == pytest.approx(odds.attackers_left, abs=0.01)
    assert course.defenders.mean[-1] == pytest.approx(odds.defenders_left, abs=0.01)


def test_attrition_is_not_offered_where_there_are_no_rolls_or_too_many():
    assert [finish(exact_attrition(war)) for war in (War(5, 5, BLITZ), War(20_000, 5))] == [None, None]


@pytest.mark.parametrize("rules", [USUAL, load_rules("look-first")])
@pytest.mark.parametrize("stop", [keep(3), StopRule(StopKind.OUTNUMBERED), StopRule(StopKind.BELOW, chance=0.6)])
def test_the_attackers_for_80_percent_follow_the_stop_rule(rules, stop):
    found = finish(attackers_for(War(1, 9, rules, stop)))
    chances = [finish(solve_war(War(a, 9, rules, stop))).conquest for a in range(1, found + 1)]
    assert max(chances[:-1]) < 0.8 <= chances[-1]


def test_only_what_is_certain_or_impossible_reads_so_under_any_stop_rule():
    assert finish(solve_war(War(5, 6, stop=StopRule(StopKind.OUTNUMBERED)))).conquest == 0
    assert finish(solve_war(War(1_500, 1, stop=StopRule(StopKind.OUTNUMBERED)))).conquest < 1
    odds = finish(solve_war(War(9_000, 3_000)))
    assert (odds.at_least(9_001), odds.down_to(3_000)) == (0, 1)
    assert 0 < odds.at_least(9_000) < odds.down_to(2_999) < 1
