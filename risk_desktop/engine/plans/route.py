"""Wars in a row with one stack: the chance of each size of stack is carried forwards through each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.exact.certainty import extreme_ending
from risk_desktop.engine.exact.endings import Spread
from risk_desktop.engine.exact.stop_points import StopPoints
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.rules.rules import USUAL, Rules
from risk_desktop.engine.rules.stop_rules import StopRule
from risk_desktop.engine.work import Work, finish, share


@dataclass(frozen=True)
class Territory:
    """One step of a route. `leave` armies stay on it once it is taken."""

    defenders: int
    rules: Rules = USUAL
    leave: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "defenders", self.rules.army_limit("Defenders", plan=True).check(self.defenders))
        object.__setattr__(self, "leave", limits.LEAVE.check(self.leave))

    def marching_on(self, survivors: Ints) -> Ints:
        """The attackers of the next war, after a conquest with so many survivors. All who may move in do."""
        return np.asarray(np.maximum(np.minimum(survivors, self.rules.most_move_in) - self.leave, 0))


def stack_limit(territories: Sequence[Territory]) -> Limit:
    if not territories:
        raise InputError("The route is empty: give the defenders of at least one territory, such as 3 1 4.")
    limits.TERRITORIES.check(len(territories))
    return min((step.rules.army_limit("Attackers", plan=True) for step in territories), key=lambda limit: limit.most)


@dataclass(frozen=True)
class Route:
    attackers: int
    territories: tuple[Territory, ...]
    retreat_at: int = 0  # it holds in every war

    def __post_init__(self) -> None:
        object.__setattr__(self, "attackers", stack_limit(self.territories).check(self.attackers))
        if self.stop.retreat_at:
            for territory in self.territories:
                territory.rules.require_rolls("retreat")

    @property
    def stop(self) -> StopRule:
        return stop_rules.retreat_at(self.retreat_at)


@dataclass(frozen=True, eq=False)
class RouteOdds:
    route: Route
    taken: list[float]  # the chance to have taken each territory
    stack: Spread  # the attackers at the start and on taking each territory; 0 where it was not taken
    arriving: list[int | None]  # the usual stack that attacks each territory, if any gets there

    @property
    def conquest(self) -> float:
        return self.taken[-1]

    @property
    def survivors(self) -> float | None:
        """The mean attackers on the last territory when the whole route is taken."""
        return float(self.stack.mean[-1]) / self.conquest if self.conquest > 1e-25 else None


def extreme_dice_take(route: Route, count: int, lucky: bool) -> bool:
    """Whether the best dice, or the worst, take so many of the territories."""
    attackers = route.attackers
    for territory in route.territories[:count]:
        stops = StopPoints(territory.rules, route.stop)
        left, holders = extreme_ending(stops, attackers, territory.defenders, lucky=lucky)
        if holders:
            return False
        attackers = int(territory.marching_on(np.array(left)))
    return True


def solve_route(route: Route) -> Work[RouteOdds]:
    sizes, stop = np.arange(route.attackers + 1), route.stop
    marching = (sizes == route.attackers).astype(np.float64)
    moments, failed = [marching], 0.0
    taken: list[float] = []
    arriving: list[int | None] = []
    judge = model_for(route.territories[0].rules)
    for index, territory in enumerate(route.territories):
        there, model = marching.sum(), model_for(territory.rules)
        arriving.append(round(float(sizes @ (marching / there))) if there else None)
        endings = yield from share(model.forwards(marching, territory.defenders, stop), index, len(route.territories))
        won = endings.won
        survivors = np.bincount(endings.attackers[won], endings.weights[won], len(sizes))
        failed += float(endings.weights[~won].sum())
        judge = model if model.per_stack else judge  # once a war is reshaped, extreme dice prove nothing
        chance = judge.chance_of(float(survivors.sum()), failed, partial(extreme_dice_take, route, index + 1))
        taken.append(min([chance, *taken[-1:]]))
        moments.append(np.concatenate([[failed], survivors[1:]]))
        marching = np.bincount(territory.marching_on(sizes), survivors, len(sizes)).astype(np.float64)
        failed, marching[0] = failed + float(marching[0]), 0
    return RouteOdds(route, taken, Spread.of(np.array(moments)), arriving)


def route_odds(attackers: int, territories: Iterable[Territory | int]) -> RouteOdds:
    """The exact odds of a route. A plain number stands for `Territory(number)`."""
    steps = tuple(step if isinstance(step, Territory) else Territory(step) for step in territories)
    return finish(solve_route(Route(attackers, steps)))
