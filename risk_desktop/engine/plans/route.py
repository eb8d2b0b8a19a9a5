"""Wars in a row with one stack: the odds of a route, and the attackers that it takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact import stack
from risk_desktop.engine.exact.certainty import extreme_survivors, honest_chance
from risk_desktop.engine.exact.endings import Spread
from risk_desktop.engine.exact.war import fewest, rough_attackers, rough_cost
from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.engine.rules.rules import USUAL, Rules
from risk_desktop.engine.work import Work, finish, part, share

_BLITZ_CURVE_POINTS = 40


@dataclass(frozen=True)
class Territory:
    """One step of a route. `leave` armies stay on it once it is taken."""

    defenders: int
    rules: Rules = USUAL
    leave: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "defenders", self.rules.army_limit("Defenders", plan=True).check(self.defenders))
        object.__setattr__(self, "leave", limits.LEAVE.check(self.leave))


def stack_limit(territories: Sequence[Territory]) -> Limit:
    if not territories:
        raise InputError("The route is empty: give the defenders of at least one territory, such as 3 1 4.")
    limits.TERRITORIES.check(len(territories))
    return min((step.rules.army_limit("Attackers", plan=True) for step in territories), key=lambda limit: limit.most)


@dataclass(frozen=True)
class Route:
    attackers: int
    territories: tuple[Territory, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "attackers", stack_limit(self.territories).check(self.attackers))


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


def _is_blitzed(territories: Sequence[Territory]) -> bool:
    return any(territory.rules.balanced_blitz for territory in territories)


def _extreme_takes(attackers: int, territories: Sequence[Territory], lucky: bool) -> bool:
    for territory in territories:
        left = extreme_survivors(territory.rules, attackers, territory.defenders, 0, lucky=lucky)
        if not left:
            return False
        attackers = left - territory.leave
    return True


def solve_route(route: Route) -> Work[RouteOdds]:
    sizes = np.arange(route.attackers + 1)
    marching = (sizes == route.attackers).astype(np.float64)
    moments, failed = [marching], 0.0
    taken: list[float] = []
    arriving: list[int | None] = []
    for index, territory in enumerate(route.territories):
        there = marching.sum()
        arriving.append(round(float(sizes @ (marching / there))) if there else None)
        war = stack.survivors(territory.rules, marching, territory.defenders)
        after, lost = yield from share(war, index, len(route.territories))
        won, failed, so_far = float(after.sum()), failed + lost, route.territories[: index + 1]
        if _is_blitzed(so_far):
            chance = won / (won + failed)
        else:
            chance = honest_chance(won, failed, partial(_extreme_takes, route.attackers, so_far))
        taken.append(min([chance, *taken[-1:]]))
        marching = np.zeros_like(after)
        moving = after[territory.leave + 1 :]
        marching[1 : 1 + len(moving)] = moving
        moments.append(np.concatenate([[failed], after[1:]]))
        failed += float(after[: territory.leave + 1].sum())
    return RouteOdds(route, taken, Spread.of(np.array(moments)), arriving)


def route_odds(attackers: int, territories: Iterable[Territory | int]) -> RouteOdds:
    """The exact odds of a route. A plain number stands for `Territory(number)`."""
    steps = tuple(step if isinstance(step, Territory) else Territory(step) for step in territories)
    return finish(solve_route(Route(attackers, steps)))


@dataclass(frozen=True, eq=False)
class Needed:
    chance: float
    attackers: int | None  # None where even the most that a plan allows fall short
    odds: RouteOdds  # with those attackers, or with that most


def _route_chance(territories: tuple[Territory, ...], attackers: int) -> Work[float]:
    return (yield from solve_route(Route(attackers, territories))).conquest


def chance_curve(territories: tuple[Territory, ...], most: int) -> Work[tuple[Ints, Floats]]:
    """Sizes of stack up to `most`, and the chance of each to take the whole route."""
    if _is_blitzed(territories):  # every size needs wars of its own, so long curves are thinned
        sizes = np.unique(np.linspace(1, most, _BLITZ_CURVE_POINTS).round().astype(np.int64))
        chances = []
        for index, size in enumerate(sizes):
            chances.append((yield from share(_route_chance(territories, size), index, len(sizes))))
        return sizes, np.array(chances)
    onward = np.ones((most + 1, 1))
    for index, territory in enumerate(reversed(territories)):
        prizes = onward if not index else np.pad(onward, ((territory.leave, 0), (0, 0)))[: most + 1]
        war = stack.worth(territory.rules, prizes, [territory.defenders])
        onward = (yield from share(war, index, len(territories)))[0]
        if not onward.any():
            break
    return np.arange(1, most + 1), onward[1:, 0].clip(0, 1)


def attackers_needed(territories: tuple[Territory, ...], chance: float) -> Work[Needed]:
    """The fewest attackers who take the whole route with this chance or better."""
    most = stack_limit(territories).most
    if not 0 < chance <= 1:
        raise InputError(f"The chance cannot be {chance * 100:g}%: use more than 0% and less than 100%, such as 80%.")
    if chance == 1 and not _is_blitzed(territories) and not _extreme_takes(most, territories, lucky=False):
        raise InputError("No number of attackers makes it 100%, as dice can always fail: ask for less, such as 99%.")
    costs = [rough_cost(territory.rules, territory.defenders) for territory in territories]
    mean = sum(cost for cost, _ in costs) + sum(territory.leave for territory in territories[:-1])
    guess = rough_attackers(mean, sum(variance for _, variance in costs), chance)
    if guess < most and not _is_blitzed(territories):  # one backward pass turns the guess into the answer
        sizes, chances = yield from part(chance_curve(territories, min(most, max(guess, 1) * 5 // 4 + 10)), 0, 0.3)
        guess = int(sizes[min(int(np.searchsorted(chances, chance)), len(sizes) - 1)])
    attackers = yield from part(fewest(partial(_route_chance, territories), chance, guess, most), 0.3, 0.8)
    return Needed(chance, attackers, (yield from part(solve_route(Route(attackers or most, territories)), 0.8, 1)))
