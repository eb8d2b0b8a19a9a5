"""A quick, rough measure of an outline, from the mean and the variance of what each conquest costs.

Each stack pays for the conquests that descend from it, its *tree*, and what it has left is taken to be normally
distributed. A stack that stands beside another's target can pay for that war too. An outline fails if one
stack runs out for all the help that it can get, or if stacks that help each other run out together.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import erfc, hypot, log, prod, sqrt

from risk_desktop.engine.board.region import Region, members
from risk_desktop.engine.board.states.stages import Placement
from risk_desktop.engine.exact.fewest import rough_cost

_IDLE_AT_A_DEAD_END = 1.2  # attackers who must move in, or dice that go unthrown so that they need not
_OUT_OF_REACH = 20.0
MOST_STATES = 5_000_000


@dataclass(frozen=True)
class Outline:
    order: tuple[int, ...]  # enemy territories, each after its parent. Those that lead to nothing wanted are skipped
    parent: tuple[int, ...]  # for each territory, where it is taken from
    placement: Placement


@dataclass(frozen=True)
class Conquest:
    target: int
    sources: tuple[int, ...]  # the parent, and then its helpers
    leave: float = 0.0  # at a fork, the attackers that the parent keeps for its other targets
    leeway: float = 0.0  # their standard deviation


def risk(spare: float, deviation: float) -> float:
    """Minus the logarithm of the chance that a normal amount is above 0."""
    z = spare / max(deviation, 0.3)
    return -log(erfc(-z / sqrt(2)) / 2) + 1e-3 * erfc(z / 50) if z > -20 else z * z / 2 + 4


class Costs:
    """The attackers that each of a region's wars costs."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.of = {
            (source, target): rough_cost(region.rules[kind], region.defenders[target])
            for (source, target), kind in region.borders.items()
        }


class Estimate:
    """`risk` is about minus the logarithm of the outline's chance."""

    def __init__(self, costs: Costs, outline: Outline) -> None:
        region, parent = costs.region, outline.parent
        self._region, self._costs, self._parent = region, costs, parent
        needed = region.wanted
        for target in reversed(outline.order):
            needed |= (needed >> target & 1) << parent[target]
        self.order = [target for target in outline.order if needed >> target & 1]
        self._tree = list(range(region.size))
        for target in self.order:
            self._tree[target] = self._tree[parent[target]]
        self._supply = [count + more for count, more in zip(region.attackers, outline.placement, strict=True)]
        self._forks: dict[int, tuple[float, float]] = {}
        self._helpers: defaultdict[int, list[int]] = defaultdict(list)
        beyond = self._add_up_needs()
        self._spare = [supply - need for supply, need in zip(self._supply, self._need, strict=False)]
        crowding = self._find_helpers()
        self.risk = round(self._pooled_risk() * (1 + crowding) + crowding + beyond, 9)

    def _add_up_needs(self) -> float:
        """What the conquests beyond each territory take. Gives the risk of those that few armies can get to."""
        size, parent, most = self._region.size, self._parent, self._region.most_move_in
        need, deviation, beyond = [0.0] * size, [0.0] * size, 0.0
        self._need, self._deviation, self._last_step = need, deviation, [-1] * size
        for step in reversed(range(len(self.order))):
            target = self.order[step]
            source = parent[target]
            mean, variance = self._costs.of[source, target]
            goes_on, stays = self._last_step[target] >= 0, self._last_step[source] >= 0
            self._last_step[source] = max(self._last_step[source], step)
            if most and source >= self._region.stacks:
                need[source] += 1 + need[target]
                beyond += risk(most - need[source] + need[target] / 2 - mean, sqrt(variance))
                beyond += _OUT_OF_REACH * (need[source] >= most)
                continue
            if goes_on and stays:
                self._forks[target] = need[source], deviation[source]
            if not goes_on:
                mean += (0 if most else _IDLE_AT_A_DEAD_END) if stays else 0.3 * min(self._region.defenders[target], 3)
            need[source] += 1 + mean + (most - 1 if most and goes_on else need[target])
            deviation[source] = sqrt(variance + (deviation[source] + deviation[target]) ** 2)
        return beyond

    def _states(self, spans: Sequence[tuple[int, int]]) -> float:
        """About how many states there are if each stack is in use from one step to another."""
        states = 0.0
        for step, target in enumerate(self.order):
            begun, beginning = 1, 1
            for supply, (first, last) in zip(self._supply, spans, strict=True):
                if first < step <= last:
                    begun *= supply + 1
                elif first == step:
                    beginning = max(beginning, supply)
            states += self._region.defenders[target] * begun * beginning
        return states

    def _find_helpers(self) -> float:
        """Stacks help wherever they stand beside a target, as far as the states allow. Gives a penalty for too many."""
        region, tree = self._region, self._tree
        spans = [(len(self.order), -1)] * region.stacks
        for step, target in enumerate(self.order):
            spans[tree[target]] = min(spans[tree[target]][0], step), step
        large = prod(supply + 1 for supply in self._supply) * sum(region.defenders) > MOST_STATES
        standing, offers = sum(1 << stack for stack, supply in enumerate(self._supply) if supply), []
        for step, target in enumerate(self.order):
            source = self._parent[target]
            offers += [
                (step, helper)
                for helper in members(standing & region.sources_of[target])
                if tree[helper] != tree[target]
            ]
            standing |= (not region.most_move_in) << target
            standing &= ~((self._last_step[source] == step) << source)
        for step, helper in reversed(offers):  # the later the help, the more is known of who needs it
            wider = [*spans]
            wider[tree[helper]] = min(spans[tree[helper]][0], step), max(spans[tree[helper]][1], step)
            if not large or wider == spans or self._states(wider) <= MOST_STATES:
                spans = wider
                self._helpers[self.order[step]].append(helper)
        return max(0.0, log(max(self._states(spans), 1) / MOST_STATES)) if large else 0.0

    def _pooled_risk(self) -> float:
        stacks, tree, spare, deviation = self._region.stacks, self._tree, self._spare, self._deviation
        can_pay: defaultdict[tuple[int, int], float] = defaultdict(float)  # by (helping stack, helped stack)
        unpooled = [0.0] * stacks  # the variance of the wars that come after a stack's last shared one
        team = [1 << stack for stack in range(stacks)]
        for target in self.order:
            own = tree[target]
            mean, variance = self._costs.of[self._parent[target], target]
            unpooled[own] += variance
            for other in {tree[helper] for helper in self._helpers.get(target, ())}:
                can_pay[other, own] += mean + sqrt(variance) / 2 + (self._last_step[target] < 0)
                unpooled[own] = unpooled[other] = 0.0
                joined = team[own] | team[other]
                team = [joined if each & joined else each for each in team]

        def together(group: Iterable[int]) -> float:
            inside = list(group)
            helped = sum(
                min(amount, max(spare[other] + deviation[other], self._supply[other] / 4))
                for (other, own), amount in can_pay.items()
                if own in inside and other not in inside
            )
            late = sum(sqrt(unpooled[each]) for each in inside) ** 2 - sum(unpooled[each] for each in inside)
            return risk(
                helped + sum(spare[each] for each in inside),
                sqrt(max(late, 0) + hypot(*(deviation[each] for each in inside)) ** 2),
            )

        total = 0.0
        for each in set(team):
            risks = [sum(together([stack]) for stack in members(each) if self._need[stack])]
            if each.bit_count() > 1:
                groups = {each} | {1 << other | 1 << own for other, own in can_pay if each >> own & 1}
                risks += [together(members(group)) for group in sorted(groups)]
            total += sum(one**3 for one in risks) ** (1 / 3)  # a little more than the largest
        return total

    def conquests(self) -> tuple[Conquest, ...]:
        """At a fork, both branches get the same number of standard deviations to spare."""
        conquests = []
        for target in self.order:
            need, deviation = self._forks.get(target, (0.0, 0.0))
            tree = self._tree[target]
            margin = max(self._spare[tree] / max(self._deviation[tree], 1), -1)
            sources = (self._parent[target], *self._helpers.get(target, ()))
            conquests.append(Conquest(target, sources, need + margin * deviation, deviation))
        return tuple(conquests)
