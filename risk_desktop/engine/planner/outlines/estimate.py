"""A quick, rough measure of an outline.

Each stack pays for its own tree, but one that stands beside another's target can pay for that war too. An outline
fails if one stack runs out for all the help that it can get, or if stacks that help each other run out together.
"""

from collections import defaultdict
from math import log, sqrt
from typing import NamedTuple

from risk_desktop.engine.planner.outlines.outline import Conquest, Costs, Needs, Outline, risk
from risk_desktop.engine.planner.region import members

# These three were fitted along with those of `outline`.
_IN_PASSING = 0.75  # what help is worth from a stack that has its own way to go on
_LATE = 4.0  # the weight of luck that comes too late to be shared
_SHARPNESS = 2.5  # of the norm that joins the ways to fail
_STATES_A_FORK = 4
_ROUNDS_OF_SHARING = 8


class _SharedWar(NamedTuple):
    stack: int  # whose tree it belongs to
    others: int  # the set of the stacks that can help
    most: float  # that they can pay


def _chains(team: int, pairs: set[int]) -> set[int]:
    """Every group within the team that these pairs hold together."""
    found = fresh = {pair for pair in pairs if pair & team}
    while fresh := {group | pair for group in fresh for pair in pairs if group & pair} - found:
        found = found | fresh
    return found


class Estimate:
    """`risk` is about minus the logarithm of the outline's chance."""

    def __init__(self, costs: Costs, outline: Outline, most_states: int) -> None:
        region, parent = costs.region, outline.parent
        self._region, self._costs, self._outline = region, costs, outline
        self._most_states, needed = most_states, region.wanted
        for target in reversed(outline.order):
            needed |= (needed >> target & 1) << parent[target]
        self._order = [target for target in outline.order if needed >> target & 1]
        self._tree, self._last_step = list(range(region.size)), [-1] * region.size
        for step, target in enumerate(self._order):
            self._tree[target], self._last_step[parent[target]] = self._tree[parent[target]], step
        self._supply = [count + more for count, more in zip(region.attackers, outline.placement, strict=True)]
        self._needs = Needs(costs, outline, self._order, {})
        self._spare = [supply - need for supply, need in zip(self._supply, self._needs.mean, strict=False)]
        self._helpers: defaultdict[int, list[int]] = defaultdict(list)
        crowding = log(max(self._find_helpers() / self._most_states, 1))
        self.risk = round(self._pooled_risk() * (1 + crowding) + crowding + self._needs.distant_risk, 9)

    def _offers(self) -> list[tuple[int, int]]:
        """Each (step, territory) where another stack stands beside the target."""
        region, tree, offers = self._region, self._tree, []
        standing = sum(1 << stack for stack, supply in enumerate(self._supply) if supply)
        for step, target in enumerate(self._order):
            source = self._outline.parent[target]
            offers += [
                (step, each) for each in members(standing & region.sources_of[target]) if tree[each] != tree[target]
            ]
            standing |= (not region.most_move_in) << target
            standing &= ~((self._last_step[source] == step) << source)
        return offers

    def _find_helpers(self) -> float:
        """Accept help as far as the states allow, and give about how many there are.

        From its first war to its last, a stack multiplies the states by its size. Those with one war each take turns.
        """
        order, tree = self._order, self._tree
        states = [float(self._region.defenders[target]) for target in order]
        spans: dict[int, range] = {}
        for step, target in enumerate(order):
            spans[tree[target]] = range(spans[tree[target]].start if tree[target] in spans else step, step + 1)
            if target in self._needs.forks:
                for later in range(step + 1, self._last_step[self._outline.parent[target]] + 1):
                    states[later] *= _STATES_A_FORK
        for stack, span in spans.items():
            for step in span:
                states[step] *= self._supply[stack] + 1
        queues: set[int] = set()  # the steps that have a helper with nothing else to do
        for step, helper in reversed(self._offers()):  # the later the help, the more is known of who needs it
            stack = tree[helper]
            span = spans.get(stack, range(step, step))
            wider = range(min(span.start, step), max(span.stop, step + 1))
            single_war = self._last_step[order[step]] < 0 and len(spans[tree[order[step]]]) == 1
            in_turn = not span and (single_war or step in queues)
            factor = 2 if in_turn else self._supply[stack] + 1
            grown = [
                count * factor if each in wider and each not in span else count for each, count in enumerate(states)
            ]
            if wider == span or in_turn or sum(grown) <= self._most_states:
                states, spans[stack] = grown, wider
                queues |= set() if span else {step}
                self._helpers[order[step]].append(helper)
        return sum(states)

    def _shared_wars(self) -> tuple[list[_SharedWar], list[float]]:
        """And for each stack, the variance of the wars that come after its last shared one."""
        wars, unshared = [], [0.0] * self._region.stacks
        for target in self._order:
            mean, variance = self._costs.of[self._outline.parent[target], target]
            unshared[self._tree[target]] += variance
            if helpers := self._helpers.get(target):
                most = mean + sqrt(variance) / 2 + (self._last_step[target] < 0)
                most *= _IN_PASSING if all(self._last_step[helper] >= 0 for helper in helpers) else 1
                others = {self._tree[helper] for helper in helpers}
                wars.append(_SharedWar(self._tree[target], sum(1 << other for other in others), most))
                for stack in (self._tree[target], *others):
                    unshared[stack] = 0.0
        return wars, unshared

    def _risk_of(self, group: int, wars: list[_SharedWar], unshared: list[float]) -> float:
        """That these stacks run out together, for all the help of the others."""
        spare, deviation = self._spare, self._needs.deviation
        wanted, offered = 0.0, defaultdict[int, float](float)
        for stack, others, most in wars:
            if group >> stack & 1 and others & ~group:
                wanted += most
                for other in members(others & ~group):
                    offered[other] += most
        given = sum(
            min(most, max(spare[other] + 2.5 * deviation[other], self._supply[other] / 4))
            for other, most in offered.items()
        )
        left, variance, late = min(wanted, given) + 0.5, 0.0, 0.0
        for stack in members(group):
            left += spare[stack]
            variance += deviation[stack] ** 2 + 2 * _LATE * late * sqrt(unshared[stack])
            late += sqrt(unshared[stack])
        return risk(left, sqrt(variance))

    def _pooled_risk(self) -> float:
        wars, unshared = self._shared_wars()
        teams = [1 << stack for stack in range(self._region.stacks)]
        pairs = {1 << stack | 1 << other for stack, others, _ in wars for other in members(others)}
        for pair in pairs:
            teams = [team for team in teams if not team & pair] + [sum(team for team in teams if team & pair)]
        total = 0.0
        for team in teams:
            risks = [
                sum(self._risk_of(1 << stack, wars, unshared) for stack in members(team) if self._needs.mean[stack])
            ]
            if team.bit_count() > 1:
                short = sum(1 << stack for stack in members(team) if self._spare[stack] < 0)
                groups = {team, *(group for group in (*pairs, short) if group & team and group.bit_count() > 1)}
                risks += [self._risk_of(group, wars, unshared) for group in groups]
                if team.bit_count() > 3 and (others := _chains(team, pairs) - groups):
                    risks.append(max(self._risk_of(group, wars, unshared) for group in others))
            total += sum(each**_SHARPNESS for each in risks) ** (1 / _SHARPNESS)  # a little more than the largest
        return total

    def _help_given(self) -> dict[tuple[int, int], float]:
        """What each helper should spend, so that all stacks have about as much to spare."""
        spare = [*self._spare]
        given = {(helper, target): 0.0 for target, helpers in self._helpers.items() for helper in helpers}
        for helper, target in [*given] * _ROUNDS_OF_SHARING:
            giver, taker = self._tree[helper], self._tree[target]
            weights = self._needs.deviation[giver] + 0.1, self._needs.deviation[taker] + 0.1
            even = (spare[giver] * weights[1] - spare[taker] * weights[0]) / sum(weights)
            unpaid = self._costs.of[self._outline.parent[target], target][0] - sum(
                given[each, target] for each in self._helpers[target]
            )
            more = max(min(even, unpaid), -given[helper, target])
            given[helper, target] += more
            spare[giver] -= more
            spare[taker] += more
        return {key: amount for key, amount in given.items() if amount >= 1}

    def conquests(self) -> list[Conquest]:
        """At a fork, both branches get the same number of standard deviations to spare."""
        needs, conquests = Needs(self._costs, self._outline, self._order, self._help_given()), []
        for target in self._order:
            stack, (need, deviation) = self._tree[target], needs.forks.get(target, (0.0, 0.0))
            margin = max((self._supply[stack] - needs.mean[stack]) / max(needs.deviation[stack], 1), -1)
            sources = (self._outline.parent[target], *self._helpers.get(target, ()))
            conquests.append(Conquest(target, sources, need + margin * deviation, deviation))
        return conquests
