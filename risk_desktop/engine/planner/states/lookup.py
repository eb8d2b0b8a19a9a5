"""Finding a position, as it stands later in the turn, among the states of a solution.

A plan may count on fewer attackers than really stand on a territory, as it can leave the others idle. So a
position is worth as much as the best state that it has enough attackers for.
"""

from collections.abc import Iterator

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.planner.position import Position, Role
from risk_desktop.engine.planner.region import Region, mask_of, members
from risk_desktop.engine.planner.states.flow import State
from risk_desktop.engine.planner.states.layer import TIE, Layer
from risk_desktop.engine.planner.states.layout import Solution


def _is_later(region: Region, position: Position) -> bool:
    """Whether the position asks the region's question, after some fighting at most."""
    first, marks = region.position, [position.mark(territory) for territory in region.on_map]
    if (first.map, first.goal, len(first.marks)) != (position.map, position.goal, len(position.marks)):
        return False
    roles = {mark.territory: mark.role for mark in first.marks}
    if position.reinforcements or not all(mark and mark.role in (Role.MINE, roles[mark.territory]) for mark in marks):
        return False
    standing = {mark.territory for mark in position.enemies}
    return first.edition.rules == position.edition.rules and all(
        position.rules_between(region.on_map[source], region.on_map[target]) == region.rules[kind]
        for (source, target), kind in region.borders.items()
        if region.on_map[target] in standing
    )


def attackers_in(region: Region, position: Position) -> Ints:
    """For each of the region's territories, and for nowhere."""
    mine = {mark.territory: mark.armies - 1 for mark in position.mine}
    return np.array([*(mine.get(territory, 0) for territory in region.on_map), 0], np.int16)


def _playable(solution: Solution, position: Position, attackers: Ints) -> Iterator[tuple[Layer, Ints, int, Floats]]:
    """For each stage that fits: the forces that need no more than these attackers, the damage, and their worths."""
    region = solution.region
    if not _is_later(region, position):
        return
    mine = {mark.territory for mark in position.mine}
    taken = mask_of(enemy for enemy in members(region.enemies) if region.on_map[enemy] in mine)
    armies = np.array([position.armies(territory) for territory in region.on_map])
    for layer in solution.layers:
        for index, stage in enumerate(layer.stages):
            if stage.taken != taken or not layer.attacks.count[index]:
                continue
            ahead = (stage.targets >> np.arange(region.size) & 1) > 0
            fallen = (region.defenders - armies) * ahead
            if (fallen < 0).any() or fallen[layer.damages.stride[:, index] == 0].any():
                continue
            first, end = layer.forces.stage.searchsorted([index, index + 1])
            force = first + np.flatnonzero((layer.forces.attackers[:, first:end] <= attackers[:, None]).all(axis=0))
            damage = int(layer.damages.first[index] + fallen @ layer.damages.stride[:, index])
            yield layer, force, damage, layer.worth[layer.state(force, np.array(damage))]


def find_state(solution: Solution, position: Position) -> State | None:
    """None if the solution sees no hope in the position, or does not cover it."""
    best = None
    for layer, force, damage, worth in _playable(solution, position, attackers_in(solution.region, position)):
        if worth.any() and (best is None or worth.max() * TIE > best.worth):
            best = State(layer, int(force[worth >= worth.max() * TIE][-1]), damage)
    return best


def find_move_in(solution: Solution, position: Position, source: int, target: int, allowed: range) -> int | None:
    """The best number to move in. In the position, the least that is allowed has just moved in."""
    region = solution.region
    if not {source, target} <= set(region.on_map):
        return None
    source, target = region.on_map.index(source), region.on_map.index(target)
    most = attackers_in(region, position)
    survivors, most[target] = most[source] + allowed[0], allowed[-1] - 1
    best, moved = 0.0, None
    for layer, force, _, worth in _playable(solution, position, most):
        low = np.maximum(layer.forces.attackers[target, force] + 1, allowed[0])
        high = np.minimum(survivors - layer.forces.attackers[source, force], allowed[-1])
        worth = worth * (low <= high)
        if worth.any() and worth.max() * TIE > best:
            best, live = worth.max(), layer.stages[layer.forces.stage[force[0]]].live
            stays = live >> source & 1 and not live >> target & 1
            moved = int((low if stays else high)[worth >= best * TIE].max())
    return moved
