"""A search among outlines by small random changes. It is seeded, so a position always gives the same ones."""

from collections.abc import Sequence
from dataclasses import replace
from math import log
from random import Random
from typing import TypeVar

from risk_desktop.engine.planner.outlines.estimate import Estimate
from risk_desktop.engine.planner.outlines.outline import Costs, Outline
from risk_desktop.engine.planner.region import mask_of, members
from risk_desktop.engine.planner.states.counting import Counted
from risk_desktop.engine.planner.states.stages import Placement

T = TypeVar("T")

_HOT, _COLD = 0.25, 0.01  # the share by which a change may raise the risk and still stand a fair chance
_MOST_STATES = 4_000_000
_WORK_A_CONQUEST = 35


class Annealing:
    """Outlines that would take more than about `most_states` to solve are avoided."""

    def __init__(self, costs: Costs) -> None:
        self._costs, self._region, self._random = costs, costs.region, Random(0).random
        self.most_states = _MOST_STATES

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]  # only `random` is the same in every Python

    def _drawn(self) -> Outline:
        """Each stack in turn goes for the neighbour with the fewest ways on, until it has had its share."""
        region = self._region
        stacks = [stack for stack in members(region.able) if region.targets_of[stack]]
        placement = [0] * region.stacks
        placement[self._pick(stacks)] = region.position.reinforcements
        left = [count + more for count, more in zip(region.attackers, placement, strict=True)]
        stretch = sum(region.defenders) / max(sum(left), 1)
        order, parent, standing = [], [0] * region.size, region.enemies
        for stack in sorted(stacks, key=lambda _: self._random()):
            source, share = stack, left[stack] * stretch
            while share > 0 and region.targets_of[source] & standing:
                ways = {
                    target: (region.targets_of[target] & standing).bit_count() + 2 * self._random()
                    for target in members(region.targets_of[source] & standing)
                }
                target = min(ways, key=ways.__getitem__)
                order.append(target)
                parent[target], source = source, target
                standing, share = standing & ~(1 << target), share - region.defenders[target]
        while open_ends := [source for source in (*stacks, *order) if region.targets_of[source] & standing]:
            order.append(self._pick(list(members(region.targets_of[open_ends[-1]] & standing))))
            parent[order[-1]], standing = open_ends[-1], standing & ~(1 << order[-1])
        return Outline(tuple(order), tuple(parent), tuple(placement))

    def _reordered(self, outline: Outline) -> Outline:
        """One conquest earlier or later, alone or with all that follow from it."""
        moved = [self._pick(outline.order)]
        if self._random() < 0.4:
            moved = list(members(_descendants(outline, moved[0])))
        others = [target for target in outline.order if target not in moved]
        place = self._pick(range(len(others) + 1))
        return _in_order([*others[:place], *moved, *others[place:]], outline.parent, outline)

    def _rerouted(self, outline: Outline) -> Outline:
        """One territory taken from elsewhere. Some of those that led to it may then be taken from it, in reverse."""
        region, parent = self._region, list(outline.parent)
        target = self._pick(outline.order)
        path = [target]
        while self._random() < 0.6 and region.targets_of[path[-1]] >> parent[path[-1]] & 1:
            path.append(parent[path[-1]])
        reachable = region.able | mask_of(outline.order)
        sources = list(members(region.sources_of[target] & reachable & ~_descendants(outline, path[-1])))
        if not sources:
            return outline
        for territory, source in zip(path, [self._pick(sources), *path], strict=False):
            parent[territory] = source
        return _in_order(outline.order, parent, outline)

    def _replaced(self, outline: Outline) -> Outline:
        placement = list(outline.placement)
        giver = self._pick([stack for stack, armies in enumerate(placement) if armies])
        armies = max(1, round(placement[giver] ** self._random()))
        placement[giver] -= armies
        placement[self._pick([stack for stack in range(len(placement)) if self._region.targets_of[stack]])] += armies
        return replace(outline, placement=tuple(placement))

    def changed(self, outline: Outline) -> Outline:
        while True:
            luck = self._random()
            if luck < 0.2 and any(outline.placement):
                outline = self._replaced(outline)
            else:
                outline = self._rerouted(outline) if luck < 0.7 else self._reordered(outline)
            if self._random() < 0.6:
                return outline

    def estimate(self, outline: Outline) -> Counted[Estimate]:
        yield _WORK_A_CONQUEST * (len(outline.order) + 4) * (self._region.stacks + 2) // 2
        return Estimate(self._costs, outline, self.most_states)

    def walk(self, changes: int, start: Outline | None = None) -> Counted[tuple[float, Outline]]:
        """The least risk on one walk, and its outline."""
        outline = start or self._drawn()
        risks = {outline: (yield from self.estimate(outline)).risk}
        for done in range(changes):
            trial = self.changed(outline)
            if trial not in risks:
                risks[trial] = (yield from self.estimate(trial)).risk
            heat = _HOT * (_COLD / _HOT) ** (done / changes)
            if risks[trial] <= risks[outline] * (1 - heat * log(1 - self._random())):
                outline = trial
        best = min(risks, key=risks.__getitem__)
        return risks[best], best


def following(outline: Outline, conquests: Sequence[tuple[int, int]], placement: Placement) -> Outline:
    """The outline changed to begin with these (source, target)."""
    parent, targets = list(outline.parent), [target for _, target in conquests]
    for source, target in conquests:
        parent[target] = source
    rest = [target for target in outline.order if target not in targets]
    return Outline((*targets, *rest), tuple(parent), placement)


def _descendants(outline: Outline, target: int) -> int:
    """The target, and all that are taken by way of it."""
    found = 1 << target
    for each in outline.order:
        found |= (found >> outline.parent[each] & 1) << each
    return found


def _in_order(wished: Sequence[int], parent: Sequence[int], outline: Outline) -> Outline:
    """As near to the order wished for as can be, with each territory after its parent."""
    order, waiting = [], list(wished)
    while waiting:
        order.append(next(target for target in waiting if parent[target] not in waiting))
        waiting.remove(order[-1])
    return Outline(tuple(order), tuple(parent), outline.placement)
