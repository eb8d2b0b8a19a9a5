"""How hard the enemy can hit one front, for many placements of my reinforcements at once.

A *front* is some of my territories with the enemy stacks that border them, and no others. The enemy needs only
one conquest, so the fronts are fought apart and the chances to keep them multiply. A *threat* is minus the
logarithm of such a chance, so threats add up. Each is `[placement, share]`, for some shares of the enemy's
reinforcements. A placement has a number for every one of my territories.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.fewest import rough_cost
from risk_desktop.engine.planner.position import Goal, Mark, Position, Role
from risk_desktop.engine.planner.region import Region, members
from risk_desktop.engine.planner.states.counting import Counted, TooLarge
from risk_desktop.engine.planner.states.layer import FULL_WORTH
from risk_desktop.engine.planner.states.layout import Allowance, lay_out
from risk_desktop.engine.planner.states.outcomes import outcomes_in
from risk_desktop.engine.planner.states.stages import Scope, every_attack, every_placement
from risk_desktop.engine.planner.states.values import value
from risk_desktop.engine.rules.rules import SideChange

Threat = Callable[[Ints], Floats]

_CELLS_A_STEP = 1 << 20


def _as_a_target(position: Position, mark: Mark) -> Mark:
    """Without the modifiers that it has for its own attacks."""
    modifiers = tuple(name for name in mark.modifiers if position.edition.modifier(name).attack == SideChange())
    return replace(mark, role=Role.WANTED, modifiers=modifiers)


def fronts_of(position: Position, enemy_reinforcements: int) -> list[Position]:
    """Each front as the enemy sees it, before any reinforcements."""
    fronts: list[list[Mark]] = []
    for enemy in position.enemies:
        targets = [
            _as_a_target(position, mark)
            for mark in position.mine
            if mark.territory in position.map.neighbours[enemy.territory]
        ]
        if targets and enemy.armies + enemy_reinforcements > 1:
            joined = [mark for front in fronts if set(front) & set(targets) for mark in front]
            fronts = [front for front in fronts if not set(front) & set(targets)]
            fronts.append(list(dict.fromkeys([*joined, replace(enemy, role=Role.MINE), *targets])))
    return [replace(position, marks=tuple(front), reinforcements=0, goal=Goal.ANY) for front in fronts]


def rough_threat(front: Position, mine: Sequence[int], shares: Sequence[int]) -> Threat:
    """All who border a territory attack it, with normally distributed losses. The worst threat counts for most."""
    region = Region(front)
    targets = list(members(region.enemies))
    columns = [mine.index(region.on_map[target]) for target in targets]
    sources = [list(members(region.sources_of[target] & region.mine)) for target in targets]
    attackers = np.array([sum(max(region.attackers[source] - 0.5, 0) for source in each) for each in sources])
    rules = [region.rules[region.borders[each[0], target]] for each, target in zip(sources, targets, strict=True)]
    mean, variance = np.array([rough_cost(each, 10) for each in rules]).T / 10

    def threat(placements: Ints) -> Floats:
        defenders = (placements[:, columns] + np.array(region.defenders)[targets])[:, None]
        lead = (attackers + np.array(shares)[:, None] - mean * defenders) / np.sqrt(variance * defenders + 0.1)
        each = np.logaddexp(0, 1.7 * lead.clip(-100)) + lead.clip(0) ** 2 / 3  # near to the normal tail's logarithm
        return np.asarray((each**3).sum(axis=2) ** (1 / 3))

    return threat


def exact_threat(
    front: Position, mine: Sequence[int], shares: Sequence[int], most: Ints, reinforcements: int, allowed: int
) -> Counted[Threat | None]:
    """Against the enemy's best play, for placements of up to `most` on each territory; None if that is too much work.

    The enemy's attack is solved once, with the most defenders everywhere. A placement is then one of its damages.
    """
    region = Region(replace(front, reinforcements=shares[-1]), dict(zip(mine, most.tolist(), strict=True)))
    targets = list(members(region.enemies))
    columns = [mine.index(region.on_map[target]) for target in targets]
    try:
        by_share = [every_placement(share, range(region.stacks), region.stacks) for share in shares]
    except TooLarge:
        return None
    placements = [placement for each in by_share for placement in each]
    scope = Scope([every_attack(region)], placements, least_fallen=int(most[columns].sum()) - reinforcements)
    solution = yield from lay_out(region, (yield from outcomes_in(region)), scope, Allowance(allowed // 4, allowed))
    if solution is None:
        return None
    yield from value(solution)
    layer = solution.layers[0]
    valued = (layer.damages.total >= scope.least_fallen).nonzero()[0]
    threats = np.zeros((len(layer.damages.total), len(shares)))
    firsts = np.cumsum([0, *map(len, by_share[:-1])])
    for some in np.array_split(valued, 1 + len(valued) * len(placements) // _CELLS_A_STEP):
        falls = np.maximum.reduceat(solution.opening_worths(some), firsts).T / FULL_WORTH
        threats[some] = -np.log1p(-falls.clip(max=1 - 1e-15))
        yield len(some) * len(placements) // 4
    strides = layer.damages.stride[targets, 0]
    return lambda placements: np.asarray(threats[(most - placements).clip(0)[:, columns] @ strides])
