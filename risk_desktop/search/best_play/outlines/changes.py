"""Small random changes to an outline. They are seeded, so a position always gives the same ones."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

import numpy as np

from risk_desktop.search.best_play.aims import Aim
from risk_desktop.search.best_play.outlines.outline import Outline
from risk_desktop.search.best_play.placements import legal
from risk_desktop.search.best_play.region import beside, mask_of, members

T = TypeVar("T")


def _descendants(order: Sequence[int], parent: Sequence[int], target: int) -> int:
    """The target, and all that are taken by way of it."""
    found = 1 << target
    for each in order:
        if found >> parent[each] & 1:
            found |= 1 << each
    return found


def _in_order(wished: Sequence[int], parent: Sequence[int]) -> tuple[int, ...]:
    """As near to the order wished for as can be, with each territory after its parent."""
    order, waiting = list[int](), set(wished)
    for target in wished:
        place = len(order)
        while target in waiting:
            waiting.remove(target)
            order.insert(place, target)
            target = parent[target]
    return tuple(order)


class Changes:
    def __init__(self, aim: Aim) -> None:
        self._aim, self._region, self.random = aim, aim.region, Random(0).random
        self._able = aim.region.able

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]  # only `random` is the same in every Python

    def changed(self, outline: Outline) -> Outline:
        kinds = [self._rerouted] * 5 + [self._reordered] * 2 if outline.targets else []
        kinds += [self._replaced] * 2 * bool(self._region.reinforcements) + [self._with_other_ends]
        kinds += [self._regarrisoned] * 4 * self._aim.minds_the_board
        outline = self._pick(kinds)(outline)
        return self.changed(outline) if self.random() < 0.25 else outline

    def tidied(self, outline: Outline) -> Outline:
        """Each stack keeps its turns in the order, but finishes one branch before the next, and the smallest first."""
        parent, size = outline.parent, [0.0] * self._region.size
        children: dict[int, list[int]] = {}
        for target in reversed(outline.targets):
            size[target] += self._region.armies[target] + 1 + outline.garrisons[target]
            size[parent[target]] += size[target]
            children.setdefault(parent[target], []).append(target)
        tree, waiting, order = dict[int, int](), dict[int, list[int]](), []
        for target in outline.targets:
            stack = tree[target] = tree.get(parent[target], parent[target])
            if stack not in waiting:
                waiting[stack] = sorted(children[stack], key=size.__getitem__, reverse=True)
            order.append(waiting[stack].pop())
            waiting[stack] += sorted(children.get(order[-1], ()), key=size.__getitem__, reverse=True)
        return replace(outline, order=(*order, *(target for target in outline.order if target not in tree)))

    def _rerouted(self, outline: Outline) -> Outline:
        """A branch is cut off, and joined on elsewhere by any of its territories. If that makes a fork, the other
        branch there may be cut off in its turn. Joints that make no fork are the likeliest."""
        region, cut = self._region, self._pick(outline.targets)
        needed, reachable = mask_of(outline.targets), self._able | mask_of(outline.order)
        order, parent = outline.order, list(outline.parent)
        while True:
            branch = _descendants(order, parent, cut)
            parents = mask_of(parent[target] for target in outline.targets if target != cut)
            joints = [
                (self.random() * (3 if target == cut or not parents >> target & 1 else 1) * weight, source, target)
                for target in members(branch & needed)
                for source in members(region.sources_of[target] & reachable & ~branch)
                for weight in [2 if needed >> source & 1 and not parents >> source & 1 else 1.5]
                if (source, target) != (parent[cut], cut)
            ]
            if not joints:
                break
            _, joint, target = max(joints)
            path = [target]
            while path[-1] != cut:
                path.append(parent[path[-1]])
            if any(not region.targets_of[path[place]] >> each & 1 for place, each in enumerate(path[1:])):
                break
            others = [each for each in outline.targets if parent[each] == joint and each != cut]
            for territory, source in zip(path, [joint, *path], strict=False):
                parent[territory] = source
            order = _in_order(order, parent)
            if not others or self.random() < 0.3:
                break
            cut = self._pick(others)
        outline = replace(outline, order=order, parent=tuple(parent))
        return self.tidied(outline) if self.random() < 0.8 else outline

    def _reordered(self, outline: Outline) -> Outline:
        """One conquest earlier or later, alone or with all that follow from it."""
        moved = 1 << (first := self._pick(outline.targets))
        if self.random() < 0.6:
            moved = _descendants(outline.order, outline.parent, first)
        others = [target for target in outline.order if not moved >> target & 1]
        place = self._pick(range(len(outline.targets) + 1))
        wished = [*others[:place], *(target for target in outline.order if moved >> target & 1), *others[place:]]
        return replace(outline, order=_in_order(wished, outline.parent))

    def _replaced(self, outline: Outline) -> Outline:
        region, placement, taken = self._region, list(outline.placement), mask_of(outline.targets)
        takers = region.mine & (beside(region.sources_of, taken) | self._aim.counted(region.mine | taken))
        giver = self._pick([stack for stack, armies in enumerate(placement) if armies])
        armies = min(round((2 * placement[giver]) ** self.random()), placement[giver])
        placement[giver] -= armies
        placement[self._pick([*members(takers)] or [giver])] += armies
        allowed = not region.position.tied or legal(region, np.array(placement))
        return replace(outline, placement=tuple(placement)) if allowed else outline

    def _with_other_ends(self, outline: Outline) -> Outline:
        """With one conquest more or fewer than are needed: to bring a stack near, or to keep an enemy away."""
        region, taken = self._region, mask_of(outline.targets)
        extra = outline.ends & ~region.wanted
        near = beside(region.targets_of, self._able | taken) & region.enemies & ~taken
        near &= self._aim.counted(region.mine | taken) | beside(region.sources_of, taken)
        if extra and (not near or self.random() < 0.5):
            return replace(outline, ends=outline.ends ^ 1 << self._pick([*members(extra)]))
        if not near:
            return outline
        target, parent = self._pick([*members(near)]), list(outline.parent)
        parent[target] = self._pick([*members(region.sources_of[target] & (self._able | taken))])
        order = _in_order(outline.order, parent)
        return self.tidied(replace(outline, order=order, parent=tuple(parent), ends=outline.ends | 1 << target))

    def _regarrisoned(self, outline: Outline) -> Outline:
        mine, garrisons = self._region.mine | mask_of(outline.targets), list(outline.garrisons)
        if guarded := [*members(self._aim.counted(mine) & mine)]:
            territory, factor = self._pick(guarded), 2.5 ** (2 * self.random() - 1)
            garrisons[territory] = 0 if factor < 0.5 else max(round((garrisons[territory] + 1) * factor - 1, 1), 0)
        return replace(outline, garrisons=tuple(garrisons))
