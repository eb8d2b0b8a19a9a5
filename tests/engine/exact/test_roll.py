from dataclasses import replace
from math import prod

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from risk_desktop.engine import InputError, load_rules, roll_odds
from risk_desktop.engine.rules.judge import Die, judge_throw
from risk_desktop.engine.rules.rules import USUAL, Side
from tests import twins
from tests.strategies import house_rules

PUBLISHED = {
    (3, 2): [2890, 2611, 2275],
    (2, 2): [295, 420, 581],
    (3, 1): [855, 441],
    (2, 1): [125, 91],
    (1, 2): [55, 161],
    (1, 1): [15, 21],
    (3, 3): [6420, 10017, 12348, 17871],
    (2, 3): [979, 1981, 4816],
    (1, 3): [225, 1071],
}


@pytest.mark.parametrize("dice", PUBLISHED)
def test_the_counts_are_the_published_ones(dice):
    assert [count for _, _, count in roll_odds(*dice).counts] == PUBLISHED[dice]


@given(house_rules(), st.integers(1, 5), st.integers(1, 4))
def test_the_counts_match_a_face_by_face_count(rules, attack, defence):
    assume(max(prod(twins.sizes(rules.attack, attack)), prod(twins.sizes(rules.defence, defence))) < 12_000)
    odds = roll_odds(attack, defence, rules=rules)
    assert {(lost, won): count for lost, won, count in odds.counts} == twins.roll_counts(rules, attack, defence)
    assert odds.attacker + odds.tie + odds.defender == pytest.approx(1, abs=1e-15)


def test_the_largest_roll_counts_every_throw_and_mirrors_when_ties_change_sides():
    rules = replace(USUAL, attack=Side(3, 12), defence=Side(2, 12))
    odds, mirrored = roll_odds(10, 10, rules=rules), roll_odds(10, 10, rules=replace(rules, ties="attacker"))
    assert odds.total == 12**20
    assert odds.counts == tuple((won, lost, count) for lost, won, count in reversed(mirrored.counts))


def test_dice_past_the_usual_ones_are_plain_unless_a_modifier_covers_every_die():
    assert roll_odds(5, 1, rules=load_rules("2210", ["attacking-commander"] * 5)).total == 8**3 * 6**2 * 6
    assert roll_odds(1, 4, rules=load_rules("2210", ["space-station"])).total == 6 * 8**4


def test_three_sixes_against_two_ones_kill_both_defenders():
    assert judge_throw(USUAL, (6, 6, 6), (1, 1)).losers == ("defender", "defender")


def test_one_die_cannot_kill_two():
    assert judge_throw(USUAL, (6,), (1, 1)).losers == ("defender",)


def test_a_modified_die_keeps_its_face_and_pairs_by_what_it_counts_as():
    throw = judge_throw(load_rules("legacy", ["ammo-shortage"]), (5, 5), (5, 5))
    assert throw.defence == (Die(5, 5), Die(5, 4))
    assert throw.losers == ("attacker", "defender")


@pytest.mark.parametrize("dice", [0, 11, -1, 1.5, "3", True, None])
def test_bad_dice_counts_are_refused(dice):
    with pytest.raises(InputError, match=r"Attack dice cannot be .*from 1 to 10"):
        roll_odds(dice, 2)
