"""Attacks for which any one of several territories will do, as the enemy's do on those that I must hold.

In a *raid* the stacks that can reach one of these *gates* all go for it, one of them with all the reinforcements,
and the others go for the gate that is nearest to them. A raid is judged roughly, by *punch*: the defenders whom some
attackers beat on average before they are spent. Each territory on the way takes some of it. A gate falls as often as
it would to a single stack with all the punch that arrives.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints, Singles
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.planner.aims import Aim, Take
from risk_desktop.engine.planner.counting import Counted, counted, passes
from risk_desktop.engine.planner.outlines.script import Candidate, Conquest, Script
from risk_desktop.engine.planner.placements import near_to
from risk_desktop.engine.planner.position import MOST_ARMIES, Route
from risk_desktop.engine.planner.region import Armies, Region, mask_of, members
from risk_desktop.engine.planner.throws import rolls_of
from risk_desktop.engine.rules.rules import Rules

_STEPS_AN_ATTACKER = 4


class Odds(NamedTuple):
    punch: Singles  # for each number of attackers
    holds: Singles  # [defenders, steps of punch]: the logarithm of the chance that they do not fall
    step: float

    def log_holding(self, punch: Floats, defenders: Ints) -> Floats:
        steps = np.minimum(punch / self.step, self.holds.shape[1] - 1.001)
        cell = np.minimum(defenders, len(self.holds) - 1).astype(np.intp) * self.holds.shape[1] + steps.astype(np.intp)
        lower = self.holds.take(cell)
        return np.asarray(lower + (self.holds.take(cell + 1) - lower) * (steps - np.floor(steps)))


def odds_under(rules: Rules, attackers: int, defenders: int) -> Counted[Odds]:
    """By the true dice, which unlike Balanced Blitz never make two placements look the same."""
    throws, punch = rolls_of(rules), np.zeros(attackers + 2)
    for count in range(1, len(punch)):
        lost, won, chance = throws.outcomes(int(throws.most_dice(np.array(count))), MOST_ARMIES)
        onward = chance @ (won + punch[np.maximum(count - lost, 0)] * (lost > 0))
        punch[count] = np.clip(onward / max(float(chance @ (lost > 0)), 1e-3), punch[count - 1] + 1e-3, count * 100)
    falls = np.ones((defenders + 1, len(punch)))
    work = model_for(replace(rules, balanced_blitz=False)).chances(len(punch) - 1, range(1, defenders + 1))
    falls[1:] = yield from counted(work, passes(100, falls.size // 50))
    steps = np.linspace(0, punch[-1], _STEPS_AN_ATTACKER * len(punch))
    holds = np.array([np.interp(steps, punch, row) for row in np.log1p(-falls.clip(0, 1 - 1e-12))], np.float32)
    yield passes(10 * len(punch) + 4 * defenders) + 10 * holds.size
    return Odds(punch.astype(np.float32), holds, float(steps[1]))


def odds_in(region: Region, targets: int, defenders: int) -> Counted[dict[Rules, Odds]]:
    attackers, odds = sum(region.armies[stack] for stack in members(region.mine)) + region.reinforcements, {}
    for rules in region.largest_wars(targets, region.armies):
        odds[rules] = yield from odds_under(rules, attackers, defenders)
    return odds


class Raid(NamedTuple):
    routes: tuple[Route, ...]  # those to its own gate come first
    reinforced: Route


def _routes_to(region: Region, gate: int) -> dict[int, tuple[int, Route]]:
    """For each stack that might get there: the armies on its cheapest way, and that way."""
    ways: dict[int, tuple[int, Route]] = {gate: (0, (gate,))}
    settled, most = set[int](), region.rules.most_move_in
    through = region.enemies & ~region.wanted
    while waiting := [each for each in ways if each not in settled and (each == gate or through >> each & 1)]:
        settled.add(target := min(waiting, key=ways.__getitem__))
        toll, route = ways[target]
        toll += (region.armies[target] + 1) * (target != gate)
        for source in members(region.sources_of[target] & (region.mine | through) * (len(route) <= most)):
            ways[source] = min(ways.get(source, (toll + 1, ())), (toll, (source, *route)))
    return {
        stack: way
        for stack, way in ways.items()
        if region.mine >> stack & 1 and region.armies[stack] + region.reinforcements >= len(way[1])
    }


def _raids(region: Region) -> list[Raid]:
    ways = {gate: _routes_to(region, gate) for gate in members(region.wanted)}
    tolls = {route: toll for each in ways.values() for toll, route in each.values()}
    strongest_first = sorted(tolls, key=lambda route: tolls[route] - region.armies[route[0]])
    nearest = {route[0]: route for route in sorted(tolls, key=lambda route: (-tolls[route], -region.armies[route[-1]]))}
    raids = []
    for gate in ways:
        own = [route for route in strongest_first if route[-1] == gate]
        near = [route for route in own if tolls[route] == tolls[nearest[route[0]]]]
        for focus in (own, near):
            for reinforced in focus[: 1 + bool(region.reinforcements)] + [each for each in focus if len(each) == 2][:1]:
                routes, used = [], 0
                for route in [reinforced, *focus, *(each for each in strongest_first if nearest[each[0]] == each)]:
                    if not used & mask_of(route[:-1]) and (
                        route == reinforced or region.armies[route[0]] >= len(route)
                    ):
                        routes.append(route)
                        used |= mask_of(route[:-1])
                raids.append(Raid(tuple(routes), reinforced))
    return list(dict.fromkeys(raids))


class Raids:
    def __init__(self, region: Region, odds: dict[Rules, Odds]) -> None:
        self.region, self.all = region, _raids(region)
        # A march is a route, and whether its stack is reinforced. A blow is all the marches of one raid on one gate.
        marches = [[(route, route == raid.reinforced) for route in raid.routes] for raid in self.all]
        blows = [
            [frozenset(each for each in own if each[0][-1] == gate) for gate in {route[-1] for route, _ in own}]
            for own in marches
        ]
        self._marches = sorted({march for own in marches for march in own})
        self._blows = sorted({blow for own in blows for blow in own}, key=sorted)
        self._pooling = np.array([[march in blow for march in self._marches] for blow in self._blows], np.float32)
        self._joining = np.array([[blow in own for blow in self._blows] for own in blows], np.float32)
        self._odds = {
            route: odds[region.rules_for(region.troop_on(region.start, route[0]), route[-1])]
            for route, _ in self._marches
        }
        self.counted = mask_of(territory for route in self._odds for territory in route)
        self.calls = sum(3 + 6 * (len(route) - 2) for route, _ in self._marches) + 12 * len(self._blows) + len(self.all)
        self._alike: dict[int, list[int]] = {}  # the blows that are judged by the same odds
        for place, blow in enumerate(self._blows):
            self._alike.setdefault(id(self._odds[min(blow)[0]]), []).append(place)

    def _punch(self, route: Route, reinforced: bool, armies: Armies) -> Floats:
        table, most = self._odds[route].punch, self.region.rules.most_move_in
        punch = table.take(armies[route[0]] + (self.region.reinforcements * reinforced - 1), mode="clip")
        for territory in route[1:-1]:
            left = punch - (armies[territory] + 1)  # this curve is near to the mean of what is left, or 0 if nothing is
            punch = np.minimum((left + np.sqrt(left * left + punch)) / 2, table[min(most, len(table)) - 1])
        return np.asarray(punch)

    def log_holding(self, armies: Armies) -> Floats:
        """`[raid, board]`: about the logarithm of the chance that no gate falls."""
        punch = self._pooling @ np.array([self._punch(*march, armies) for march in self._marches])
        for places in self._alike.values():
            routes = [min(self._blows[place])[0] for place in places]
            defenders = np.array([armies[route[-1]] for route in routes])
            punch[places] = self._odds[routes[0]].log_holding(punch[places], defenders)
        return np.asarray(self._joining @ punch)

    def script(self, raid: Raid) -> Script:
        """Whoever is left at the end attacks any gate beside them."""
        region, gates = self.region, members(self.region.wanted)
        borders = [border for route in raid.routes for border in pairwise(route)]
        borders += [(source, gate) for gate in gates for source in members(region.sources_of[gate] & ~region.wanted)]
        return Script(Take(region), [Conquest(*border) for border in dict.fromkeys(borders)])


def raiding(aim: Aim) -> Counted[list[Candidate]]:
    """My own raids, the most promising first."""
    region = aim.region
    raids = Raids(region, (yield from odds_in(region, region.enemies, max(region.armies))))
    order = raids.log_holding(region.untouched(1))[:, 0].argsort(kind="stable") if raids.all else ()
    wishes = np.eye(region.size).tolist()
    best_first = (raids.all[place] for place in order)
    return [Candidate(raids.script(each), tuple(near_to(region, wishes[each.reinforced[0]]))) for each in best_first]
