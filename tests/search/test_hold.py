from dataclasses import replace

import pytest
from hypothesis import given

from risk_desktop.engine import war_odds
from risk_desktop.engine.work import finish
from tests.board_twins import Twin, refereed_chance
from tests.positions import Holding, Role, best_hold, positions_to_hold, settled, small_positions, typed, with_more


def turned_round(attack, reinforcements=0):
    """The wanted territories are mine to hold, and those in the way are mine and may fall."""
    marks = [replace(mark, role=Role.IN_THE_WAY if mark.role is Role.MINE else Role.MINE) for mark in attack.marks]
    holding = Holding(frozenset(mark.territory for mark in attack.wanted), attack.reinforcements)
    return replace(attack, marks=tuple(marks), reinforcements=reinforcements, any_one=False, holding=holding)


@given(small_positions())
def test_the_chance_to_hold_is_one_less_the_chance_of_the_enemys_attack(attack):
    theirs = settled(replace(attack, any_one=True)).chance
    assert finish(best_hold(turned_round(attack))).chance == pytest.approx(1 - theirs, abs=1e-9)


@given(positions_to_hold())
def test_no_placement_and_move_hold_better_against_the_best_attack(attack):
    position = turned_round(attack, attack.holding.enemy_reinforcements)
    found, best = finish(best_hold(position)), Twin(position).best_chance(attacking=False)
    assert found.proven
    assert sum(found.placement.values()) == position.reinforcements
    assert found.chance == pytest.approx(best, abs=1e-9)
    assert refereed_chance(found) == pytest.approx(best, abs=1e-9)


def test_a_continent_with_separate_borders_is_proven_and_its_weakest_border_named():
    position = typed(
        "hold --mine Alaska=3 Greenland=2 centralam=4 Ontario=1 --enemy Kamchatka=30 Iceland=9 Venezuela=12 "
        "--reinforce 40"
    )
    found = finish(best_hold(position))
    armies = {position.name(mark.territory): mark.armies for mark in with_more(position, found.placement).mine}
    wars = (29, armies["Alaska"]), (8, armies["Greenland"]), (11, armies["Central America"])
    falls = [war_odds(*war).conquest for war in wars]
    assert (found.proven, armies["Ontario"]) == (True, 1)
    assert found.chance == pytest.approx((1 - falls[0]) * (1 - falls[1]) * (1 - falls[2]), abs=1e-9)
    assert max(falls) == falls[0]
    assert [position.name(territory) for territory in found.weakest] == ["Kamchatka", "Alaska"]


def test_without_a_proof_a_good_placement_is_still_found():
    position = typed(
        "hold --mine northaf=3 Egypt=3 eastaf=2 --enemy Brazil=7 southerneu=5 Middle=4 --reinforce 8 "
        "--enemy-reinforce 1"
    )
    best = finish(best_hold(position))
    found = settled(position, proofs=False)
    assert (best.proven, found.proven) == (True, False)
    assert finish(best_hold(with_more(position, found.placement))).chance == pytest.approx(best.chance, abs=0.03)
