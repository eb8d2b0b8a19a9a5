from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from risk_desktop.engine import war_odds
from risk_desktop.engine.planner import hold
from risk_desktop.engine.planner.hold import best_hold
from risk_desktop.engine.planner.position import Role
from risk_desktop.engine.planner.threats import fronts_of
from risk_desktop.engine.work import finish
from tests import board_twins
from tests.positions import small_positions, typed


def turned_round(position):
    """The enemy's territories are mine to hold."""
    marks = tuple(replace(mark, role=Role.WANTED if mark.role is Role.MINE else Role.MINE) for mark in position.marks)
    return replace(position, marks=marks)


@given(small_positions(3, modifiers=("wall",), throws=("most", "matched")), st.integers(0, 2))
def test_no_placement_holds_better_against_the_best_attack(attack, enemy_reinforcements):
    position = turned_round(attack)
    assume(fronts_of(position, enemy_reinforcements))
    found = finish(best_hold(position, enemy_reinforcements))
    every = board_twins.placements([mark.territory for mark in position.mine], position.reinforcements)
    best = max(board_twins.chance_to_hold(position, placement, enemy_reinforcements) for placement in every)
    assert found.proven
    assert sum(found.placement.values()) == position.reinforcements
    assert found.chance == pytest.approx(best, abs=1e-9)
    assert board_twins.chance_to_hold(position, found.placement, enemy_reinforcements) == pytest.approx(best, abs=1e-9)


def test_a_continent_with_separate_borders_is_proven_and_its_weakest_border_named():
    position = typed(
        "--from Alaska=3 Greenland=2 centralam=4 Ontario=1 --take Kamchatka=30 Iceland=9 Venezuela=12 --reinforce 40"
    )
    found = finish(best_hold(position))
    armies = {position.name(mark.territory): mark.armies for mark in position.placed(found.placement).mine}
    wars = (29, armies["Alaska"]), (8, armies["Greenland"]), (11, armies["Central America"])
    falls = [war_odds(*war).conquest for war in wars]
    assert (found.proven, armies["Ontario"]) == (True, 1)
    assert found.chance == pytest.approx((1 - falls[0]) * (1 - falls[1]) * (1 - falls[2]), abs=1e-9)
    assert max(falls) == falls[0]
    assert [position.name(territory) for territory in found.weakest] == ["Kamchatka", "Alaska"]


def test_without_a_proof_the_placement_is_still_found(monkeypatch):
    position = typed("--from northaf=3 Egypt=3 eastaf=2 --take Brazil=7 southerneu=5 Middle=4 --reinforce 8")
    best = finish(best_hold(position, 1))
    monkeypatch.setattr(hold, "_proof", lambda *_: iter(()))
    found = finish(best_hold(position, 1))
    assert (best.proven, found.proven) == (True, False)
    assert found.chance == pytest.approx(best.chance, abs=1e-9)
