"""An outline, and how a first one is drawn. The conquests that descend from one stack are its *tree*."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush

from risk_desktop.search.best_play.aims import Aim
from risk_desktop.search.best_play.placements import near_to
from risk_desktop.search.best_play.region import Region, beside, mask_of, members, spread

_FORK = 2.0  # about the attackers who are wasted where a stack turns back from a dead end


@dataclass(frozen=True)
class Outline:
    order: tuple[int, ...]  # every enemy territory that can be reached, each after its parent
    parent: tuple[int, ...]  # for each territory, where it would be taken from
    ends: int  # those that it sets out to take. The others are skipped, unless they lie on the way
    placement: tuple[int, ...]
    garrisons: tuple[float, ...]  # the attackers that each territory should end the turn with

    def leading_to(self, ends: int) -> int:
        for target in reversed(self.order):
            ends |= (ends >> target & 1) << self.parent[target]
        return ends

    @cached_property
    def targets(self) -> tuple[int, ...]:
        """Those that it takes."""
        needed = self.leading_to(self.ends)
        return tuple(target for target in self.order if needed >> target & 1)

    @property
    def conquests(self) -> frozenset[tuple[int, int]]:
        """Each source with its target, in no order."""
        return frozenset((self.parent[target], target) for target in self.targets)

    @property
    def course(self) -> tuple[object, ...]:
        """All that matters of it."""
        return self.targets, tuple(self.parent[target] for target in self.targets), self.placement, self.garrisons


def _distances(region: Region, goals: int, standing: int) -> dict[int, float]:
    """For each standing territory, the armies that lie between its border and the nearest of the goals."""
    found, waiting = dict[int, float](), [(0.0, goal) for goal in members(goals)]
    while waiting:
        distance, target = heappop(waiting)
        if target not in found:
            found[target] = distance
            for source in members(region.sources_of[target] & standing & ~goals):
                heappush(waiting, (distance + region.armies[source] + 1, source))
    return found


def drawn(aim: Aim, random: Callable[[], float]) -> Outline:
    """One conquest at a time, the cheapest next: near to a wanted territory, with few ways on, by a stack that has
    the armies and need not turn back. Reinforcements go where the stacks fall short."""
    region, standing, order = aim.region, aim.region.enemies, list[int]()
    ends = region.wanted
    if region.any_will_do and ends:
        reachable = list(members(ends & spread(region.targets_of, region.able, standing)))
        ends = 1 << reachable[int(random() * len(reachable))]
    boldness = 4 * random() - 2  # above 1, it takes every territory that would threaten it afterwards
    threats = aim.counted(region.mine | ends) & spread(region.targets_of, region.able, standing) & standing
    ends |= mask_of(each for each in members(threats) if random() < boldness)
    parent, tree, depth = [*range(region.size)], [*range(region.size)], [0] * region.size
    left, pool = [count - 1.0 for count in region.armies], region.reinforcements * random()
    wishes, sources, used, most = [0.0] * region.size, region.able, 0, region.rules.most_move_in
    distances = _distances(region, ends, standing)
    while beside(region.targets_of, sources) & standing:
        costs = {}
        for source in members(sources & beside(region.sources_of, standing)):
            armies = left[tree[source]] + pool
            armies = min(armies, most - depth[source]) if depth[source] else armies
            for target in members(region.targets_of[source] & standing):
                way = distances.get(target, 50.0 + region.armies[target]) if ends & standing else region.armies[target]
                ways_on = (region.targets_of[target] & ends & standing).bit_count()
                short = max(way + 2 * region.armies[target] + 2 - armies, 0)
                costs[source, target] = way + ways_on + _FORK * (used >> source & 1) + short + 1.5 * random()
        source, target = min(costs, key=costs.__getitem__)
        if ends & standing:
            stack = tree[source]
            left[stack] -= region.armies[target] + 1
            given = min(max(-left[stack], 0), pool)
            left[stack], pool, wishes[stack] = left[stack] + given, pool - given, wishes[stack] + given + 0.1
        order.append(target)
        parent[target], tree[target], depth[target] = source, tree[source], depth[source] + 1
        standing, sources, used = standing & ~(1 << target), sources | 1 << target, used | 1 << source
        if ends >> target & 1 or not ends & standing:
            distances = _distances(region, ends & standing, standing)
    wishes = [wish + max(-armies, 0) for wish, armies in zip(wishes, left, strict=True)]
    garrisons = _garrisons(aim, region.mine | ends, sum(max(left[stack], 0) for stack in members(region.able)) + pool)
    wishes = [
        wish + random() * max(kept - armies, 0) for wish, kept, armies in zip(wishes, garrisons, left, strict=True)
    ]
    return Outline(tuple(order), tuple(parent), ends, tuple(near_to(region, wishes).tolist()), garrisons)


def _garrisons(aim: Aim, mine: int, spare: float) -> tuple[float, ...]:
    """The attackers to spare, in proportion to the enemies beside each territory that counts."""
    region, holding = aim.region, aim.region.position.holding
    guarded, threats = aim.counted(mine) & (region.kept(mine) or mine), [0.0] * region.size
    for territory in members(guarded):
        if near := [region.armies[each] - 1 for each in members(region.sources_of[territory] & ~mine)]:
            threats[territory] = sum(near) + (holding.enemy_reinforcements if holding else 1)
    share = min(max(spare, 1) / max(sum(threats), 1), 2)
    return tuple(round(threat * share, 1) for threat in threats)
