"""Ways through enemy territory: which stack attacks what, and in which order.

Covering a set of territories with the fewest forks is as hard as the travelling salesman, so this is a greedy rule,
tried from several stacks. A stack goes on to the neighbour that has the fewest targets beyond it, and takes a dead end
on the way without moving into it. When it is stuck or spent, the cheapest path from any stack leads to the next target.
"""

from collections.abc import Collection, Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise

from risk_desktop.engine.adviser.plans import Attack, margin
from risk_desktop.engine.adviser.position import ME, Position, Setting

_FORK = 2.0  # the armies that are wasted by a further branch or stack
_STARTS = 3  # the stacks from which the rule is tried
_HELPER = 5  # the fewest armies that make a stack worth a part in another's battle


class Routes:
    def __init__(self, setting: Setting, position: Position) -> None:
        self._setting, self._position = setting, position
        owners, armies, closed = position.owners, position.armies, setting.closed
        self.costs = {
            territory: battles.cost(armies[territory])
            for territory, battles in enumerate(setting.defences)
            if owners[territory] != ME and territory not in closed
        }
        costs = self.costs
        self.targets = [[near for near in nears if near in costs] for nears in setting.map.neighbours]
        self.pool = sum(pool.armies for pool in position.pools)
        front = [territory for territory in position.mine() if self.targets[territory]]
        self._own = {stack: armies[stack] - 1 for stack in front}
        most = {stack: self._own[stack] + sum(n for n, among in position.pools if stack in among) for stack in front}
        self.stacks = {stack: most[stack] for stack in sorted(front, key=lambda each: -most[each]) if most[stack] >= 1}
        self._all = self.pool + sum(self._own.values())
        self._moves_freely = setting.edition.rules.move_in == "dice-or-more"

    def covering(self, wanted: frozenset[int], *, is_vital: bool = False) -> Iterator[list[Attack]]:
        """Some ways to take all of these. For a vital goal more are tried, and longer shots too."""
        if not wanted or any(territory not in self.costs for territory in wanted):
            return
        cost = sum(self.costs[territory] for territory in wanted)
        beside = [stack for stack in self.stacks if not wanted.isdisjoint(self.targets[stack])]
        far = max((self._own[stack] for stack in self.stacks if stack not in beside), default=0.0)
        in_reach = sum(sorted([far, *(self._own[stack] for stack in beside)], reverse=True)[: len(wanted) + 1])
        overdraft = 1.5 * margin(cost) if is_vital else 0.0
        if cost - overdraft > self.pool + in_reach:
            return
        found: list[dict[int, int]] = []
        has_larger = not beside or far > self._own[beside[0]]
        starts = [*beside[:1], *[None] * has_larger, *beside[1:]]
        for tried, first in enumerate(starts):
            if tried >= _STARTS - 1 + is_vital + bool(found):
                break
            if (parents := self._cover(set(wanted), first, self.pool + overdraft + 1)) and parents not in found:
                found.append(parents)
                attacks = self._in_order(parents)
                yield attacks
                if helped := self.helped(attacks):
                    yield helped

    def _cover(self, wanted: set[int], head: int | None, overdraft: float) -> dict[int, int] | None:
        """For each territory that is taken, the one from which it is attacked.

        None if the stacks fall short by more than `overdraft` armies in all.
        """
        costs, targets = self.costs, self.targets
        parents: dict[int, int] = {}
        roots = {stack: stack for stack in self.stacks}
        spare = {stack: self._own[stack] for stack in self.stacks}

        def beyond(territory: int) -> tuple[int, bool, float]:
            onward = [near for near in targets[territory] if near not in parents]
            inside = sum(near in wanted for near in onward)
            return inside, inside < len(onward), costs[territory]

        while wanted:
            nearby = [near for near in targets[head] if near in wanted] if head is not None else []
            if head is None or not nearby or (parents and spare[roots[head]] < min(map(costs.__getitem__, nearby))):
                path = self._cheapest_path(wanted, parents, roots, spare, head)
                if not path:
                    return None
                head = path[0]
                for step in path[1:-1]:
                    parents[step], roots[step] = head, roots[head]
                    overdraft -= max(costs[step] - max(spare[roots[head]], 0), 0)
                    spare[roots[head]] -= costs[step]
                    head = step
                nearby = [near for near in targets[head] if near in wanted]
            target = min(nearby, key=beyond) if len(nearby) > 1 else nearby[0]
            wanted.remove(target)
            parents[target], roots[target] = head, roots[head]
            overdraft -= max(costs[target] - max(spare[roots[head]], 0), 0)
            spare[roots[head]] -= costs[target]
            if overdraft < -self._help_for(target, roots[head]):
                return None
            if not self._moves_freely:
                head = None
            elif len(nearby) == 1 or beyond(target)[0]:
                head = target
        return parents

    def _help_for(self, target: int, root: int) -> float:
        return sum(self._own[stack] for stack in self.stacks if stack != root and target in self.targets[stack])

    def _cheapest_path(
        self,
        wanted: set[int],
        parents: dict[int, int],
        roots: dict[int, int],
        spare: dict[int, float],
        head: int | None,
    ) -> list[int]:
        """From a territory that is mine by now to a wanted one. A stack's spare armies count as a head start."""
        costs, targets = self.costs, self.targets
        needed = sum(costs[territory] for territory in wanted)
        forks = set(parents.values())
        queue = []
        for start, root in roots.items():
            if not targets[start]:
                continue
            is_fork = start != head and (start in forks or start == root)
            usable = max(spare[root], 0.0) if self._moves_freely or start == root else -2 * _FORK
            funded = self.stacks[root] - self._own[root]
            lead = min(usable + funded, 2 * needed + 4 * _FORK) + usable / 1000
            queue.append((_FORK * is_fork - lead, start, start))
        heapify(queue)
        came_from: dict[int, int] = {}
        while queue:
            cost, territory, last = heappop(queue)
            if territory in came_from:
                continue
            came_from[territory] = last
            if territory in wanted:
                path = [territory]
                while came_from[path[-1]] != path[-1]:
                    path.append(came_from[path[-1]])
                return path[::-1]
            for near in targets[territory]:
                if near not in came_from and near not in parents:
                    heappush(queue, (cost + (0.0 if near in wanted else costs[near]), near, territory))
        return []

    def _in_order(self, parents: dict[int, int]) -> list[Attack]:
        """The stack that is likeliest to fail goes first, and at a fork the smaller branch does."""
        needs = {territory: self.costs[territory] for territory in parents}
        branches: dict[int, list[int]] = {}
        for target, source in reversed(parents.items()):
            needs[source] = needs.get(source, 0.0) + needs[target]
            branches.setdefault(source, []).append(target)
        roots = [source for source in branches if source not in parents]
        waiting = sorted(roots, key=lambda root: (needs[root] - self._own[root]) / margin(needs[root]))
        attacks = []
        while waiting:
            territory = waiting.pop()
            if territory in parents:
                attacks.append(Attack(parents[territory], territory))
            waiting += sorted(branches.get(territory, ()), key=lambda branch: -needs[branch])
        return attacks

    def helped(self, attacks: list[Attack]) -> list[Attack]:
        """The same with idle stacks wearing down the large targets beside them. Empty if there are none."""
        busy = {attack.source for attack in attacks}
        idle = [stack for stack in self.stacks if stack not in busy and self._own[stack] + 1 >= _HELPER]
        helped = []
        for attack in attacks if idle else ():
            target, left = attack.target, self._position.armies[attack.target]
            battles = self._setting.defences[target]
            for stack in [stack for stack in idle if target in self.targets[stack]]:
                if left > battles.rules.defence.dice + 1 and not battles.rules.balanced_blitz:
                    helped.append(Attack(stack, target, helps=True))
                    idle.remove(stack)
                    left -= self._own[stack] / battles.toll
            helped.append(attack)
        return helped if len(helped) > len(attacks) else []

    def reaching(self, wanted: Collection[int]) -> Iterator[list[Attack]]:
        """The cheapest way to any one of these from each of the largest stacks, where it is not a single battle."""
        for stack in list(self.stacks)[:_STARTS]:
            path = self._cheapest_path(set(wanted), {}, {stack: stack}, self._own, None)
            if len(path) > 2 and sum(self.costs[step] for step in path[1:]) < 1.2 * self.stacks[stack]:
                yield [Attack(*pair) for pair in pairwise(path)]

    def rambling(self, stack: int) -> list[Attack]:
        """As far as this stack gets by always attacking its weakest neighbour."""
        attacks: list[Attack] = []
        taken, left, head = set[int](), self.stacks[stack], stack
        while nearby := [near for near in self.targets[head] if near not in taken]:
            ends = {near: taken.issuperset(self.targets[near]) for near in nearby}
            target = min(nearby, key=lambda near: self.costs[near] + _FORK * ends[near])
            left -= self.costs[target]
            if left < 0:
                break
            taken.add(target)
            attacks.append(Attack(head, target))
            if self._moves_freely and not (ends[target] and len(nearby) > 1):
                head = target
        return attacks
