"""An outline, and what its conquests ask of each stack.

The conquests that descend from one stack are its *tree*. What a tree costs is taken to be normally distributed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erfc, log, sqrt

from risk_desktop.engine.exact.fewest import rough_cost
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.stages import Placement

# These were fitted to the exact chances of some thousands of outlines in random positions.
_DEAD_END = 1.4  # attackers wasted on a territory that leads nowhere, as they must move in
_FORK = 1.0  # and by a split
_LAST_WAR = 0.4  # and for each of up to 3 defenders of a stack's last target, as it runs short of dice
_ONE_DIE = 0.3  # the share of wars in which the last defender throws alone
_APART = 0.8  # from 0 if the branches of a fork could share their luck, to 1 if each needed its own margin
_OUT_OF_REACH = 20.0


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
    """About minus the logarithm of the chance that a normal amount is above 0. It falls on where that is near 1."""
    z = spare / max(deviation, 0.3)
    return -log(erfc(-z / sqrt(2)) / 2) + 1e-3 * erfc(z / 50) if z > -20 else z * z / 2 + 4


class Costs:
    """The mean and the variance of the attackers that each of a region's wars costs."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.of: dict[tuple[int, int], tuple[float, float]] = {}
        for (source, target), kind in region.borders.items():
            rules, defenders = region.rules[kind], region.defenders[target]
            (mean, variance), (last_mean, last_variance) = rough_cost(rules, defenders), rough_cost(rules, 1)
            mean += _ONE_DIE * (last_mean - mean / defenders)
            self.of[source, target] = mean, variance + _ONE_DIE * (last_variance - variance / defenders)


class Needs:
    """For each territory, the `mean` and `deviation` of the attackers that it needs for all that lies beyond it."""

    def __init__(
        self, costs: Costs, outline: Outline, order: list[int], help_given: Mapping[tuple[int, int], float]
    ) -> None:
        """`help_given`: by (helper, target), the attackers that the helper is to spend."""
        region, most = costs.region, costs.region.most_move_in
        mean, deviation = self.mean, self.deviation = [0.0] * region.size, [0.0] * region.size
        self.forks: dict[int, tuple[float, float]] = {}  # by target: what its parent needs for the rest
        self.distant_risk = 0.0  # where only a few may move in: that of the wars which those few must fight
        relief = [0.0] * region.size
        for (helper, target), amount in help_given.items():
            mean[helper] += amount
            deviation[helper] = sqrt(deviation[helper] ** 2 + amount)
            relief[target] += amount
        for target in reversed(order):
            source = outline.parent[target]
            cost, variance = costs.of[source, target]
            cost -= relief[target]
            if most and source >= region.stacks:
                mean[source] += 1 + mean[target]
                self.distant_risk += risk(most - mean[source] + mean[target] / 2 - cost, sqrt(variance))
                self.distant_risk += _OUT_OF_REACH * (mean[source] >= most)
                continue
            if mean[target] and mean[source]:
                self.forks[target] = mean[source], deviation[source]
                cost += _FORK
            elif not mean[target]:
                cost += (0 if most else _DEAD_END) if mean[source] else _LAST_WAR * min(region.defenders[target], 3)
            mean[source] += 1 + cost + (most - 1 if most and mean[target] else mean[target])
            stay, go = deviation[source], deviation[target]
            deviation[source] = sqrt(variance + stay**2 + go**2 + 2 * _APART * stay * go)
