"""Attacks for which any one of several territories will do, as the enemy's do on those that I must hold.

A *blow* is one stack's march to one of these *gates*, helped by the stacks beside its way. A *raid* is a blow with all
the reinforcements, and then blows by the stacks that are left. A blow is judged roughly, as one war: all the defenders
on its way against all its *punch*, which is the defenders whom some attackers beat on average before they are spent.
"""

from collections.abc import Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints, Singles
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.search.best_play.aims import Take
from risk_desktop.search.best_play.counting import Counted, counted, passes
from risk_desktop.search.best_play.outlines.script import Candidate, Conquest, Need, Script
from risk_desktop.search.best_play.placements import near_to
from risk_desktop.search.best_play.position import MOST_ARMIES, Route
from risk_desktop.search.best_play.region import Armies, Region, beside, mask_of, members
from risk_desktop.search.best_play.throws import rolls_of

_STEPS_AN_ATTACKER = 4
_WAYS_A_GATE = 3
_LAST_DEFENDER = 0.5  # of each territory on the way throws one die, and so saves about this much punch


class Odds(NamedTuple):
    punch: Singles  # for each number of attackers
    holds: Singles  # [defenders, steps of punch]: the logarithm of the chance that they do not fall
    step: float

    def log_holding(self, punch: Singles, defenders: Ints) -> Floats:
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


class Blow(NamedTuple):
    route: Route  # a stack, the territories on its way, and a gate
    helpers: tuple[int, ...]
    reinforced: bool


def _ways(region: Region, expected: Sequence[int]) -> list[Route]:
    """For each gate, the few most promising ways to it from a territory beside a stack. The shortest come first."""
    found, through = list[tuple[int, Route]](), region.enemies & ~region.wanted
    for gate in members(region.wanted):
        waiting: list[tuple[int, Route]] = [(0, (gate,))]
        seen, own = 0, []
        while waiting:
            toll, way = heappop(waiting)
            if not seen >> way[0] & 1 and len(way) <= region.rules.most_move_in:
                seen, sources = seen | 1 << way[0], region.sources_of[way[0]]
                stacks = [region.armies[each] - 1 for each in members(sources & region.mine)]
                if stacks and max(stacks) + region.reinforcements >= len(way):
                    own.append((toll - sum(stacks) if toll else -MOST_ARMIES, toll, way))
                for source in members(sources & through):
                    heappush(waiting, (toll + expected[source] + 1, (source, *way)))
        found += [each[1:] for each in sorted(own)[:_WAYS_A_GATE]]
    return [way for _toll, way in sorted(found)]


def _raid(region: Region, first: Route, ways: Sequence[Route]) -> tuple[Blow, ...]:
    blows, free, used = list[Blow](), region.mine, 0
    for way in (first, *ways):
        stack = max(members(region.sources_of[way[0]] & free), key=region.armies.__getitem__, default=None)
        if stack is not None and not (blows and (region.armies[stack] <= len(way) or used & mask_of(way[:-1]))):
            near = beside(region.sources_of, mask_of(way)) & free & ~(1 << stack)
            blows.append(Blow((stack, *way), tuple(e for e in members(near) if region.armies[e] > 1), not blows))
            free, used = free & ~near & ~(1 << stack), used | mask_of(way)
    return tuple(blows)


class Raids:
    """`expected` has the armies on each territory, as far as they are known when the ways are chosen."""

    def __init__(self, region: Region, odds: dict[Rules, Odds], expected: Sequence[int]) -> None:
        ways = _ways(region, expected)
        self.region, self._odds, self.all = region, odds, [_raid(region, way, ways) for way in ways]
        self._blows = sorted({blow for raid in self.all for blow in raid})
        self._joining = np.array([[blow in raid for blow in self._blows] for raid in self.all], np.float32)
        self.counted = mask_of(each for blow in self._blows for each in (*blow.route, *blow.helpers))
        self.calls = sum(10 + len(blow.route) + 2 * len(blow.helpers) for blow in self._blows) + len(self.all)

    def _log_holding(self, blow: Blow, armies: Armies) -> Floats:
        region, (stack, *way, gate) = self.region, blow.route
        odds = self._odds[region.rules_for(region.troop_on(region.start, stack), gate)]
        punch = odds.punch.take(armies[stack] + (region.reinforcements * blow.reinforced - 1), mode="clip")
        toll = sum(armies[each] + 1 for each in way)
        if way and region.rules.most_move_in < len(odds.punch):
            punch = np.minimum(punch, odds.punch[region.rules.most_move_in - len(way)] + toll)
        punch = sum((odds.punch.take(armies[each] - 1, mode="clip") for each in blow.helpers), punch)
        return odds.log_holding(punch + _LAST_DEFENDER * len(way), armies[gate] + toll)

    def log_holding(self, armies: Armies) -> Floats:
        """`[raid, board]`: about the logarithm of the chance that no gate falls."""
        return np.asarray(self._joining @ np.array([self._log_holding(blow, armies) for blow in self._blows]))

    def script(self, raid: Sequence[Blow]) -> Script:
        """Helpers wear the way down first, and whoever is left at the end attacks any gate beside them."""
        region, conquests = self.region, dict[tuple[int, int], Conquest]()
        for route, helpers, _ in raid:
            for source, target in pairwise(route):
                near = tuple(each for each in helpers if region.sources_of[target] >> each & 1)
                wearing = near if target != route[-1] else ()
                conquests[source, target] = Conquest(source, target, False, wearing, {target: Need(MOST_ARMIES, 1)})
                conquests |= {(each, target): Conquest(each, target) for each in near}
        for gate in members(region.wanted):
            for source in members(region.sources_of[gate] & ~region.wanted):
                conquests.setdefault((source, gate), Conquest(source, gate))
        return Script(Take(region), [*conquests.values()])


def raiding(region: Region) -> Counted[list[Candidate]]:
    """My own raids, the most promising first."""
    odds = yield from odds_in(region, region.enemies, sum(region.armies[each] + 1 for each in members(region.enemies)))
    raids, wishes = Raids(region, odds, region.armies), np.eye(region.size).tolist()
    order = raids.log_holding(region.untouched(1))[:, 0].argsort(kind="stable") if raids.all else ()
    best_first = (raids.all[place] for place in order)
    return [Candidate(raids.script(each), near_to(region, wishes[each[0].route[0]])) for each in best_first]
