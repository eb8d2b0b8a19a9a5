"""Outlines for taking any one territory: attempts at one after another, each given up when it no longer pays."""

from collections.abc import Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

from risk_desktop.engine.planner.outlines.outline import Conquest, Costs, risk
from risk_desktop.engine.planner.outlines.scopes import Freedom
from risk_desktop.engine.planner.region import Region, mask_of, members
from risk_desktop.engine.planner.states.stages import WON, Placement, Stage


class Attempts(NamedTuple):
    conquests: tuple[Conquest, ...]
    placements: list[Placement]


class _Attempt(NamedTuple):
    risk: float
    conquests: list[Conquest]
    stacks: list[int]


def _attempt(costs: Costs, goal: int, stacks: int, through: int, reinforcements: int) -> _Attempt | None:
    """Every stack that can get to the goal with armies to spare marches there by its cheapest way."""
    region, most = costs.region, costs.region.most_move_in
    toll, steps, onward, settled = {goal: 0.0}, {goal: 0}, {}, []
    while waiting := [territory for territory in toll if territory not in settled]:
        target = min(waiting, key=toll.__getitem__)
        settled.append(target)
        if most and steps[target] >= most:
            continue
        for source in members(region.sources_of[target] & (stacks | through)):
            cost = toll[target] + (0 if target == goal else 1 + costs.of[source, target][0])
            if cost < toll.get(source, cost + 1):
                toll[source], steps[source], onward[source] = cost, steps[target] + 1, target
    arriving = {stack: region.attackers[stack] - toll[stack] for stack in members(stacks & mask_of(toll))}
    if not arriving:
        return None
    arriving[max(arriving, key=arriving.__getitem__)] += reinforcements
    if most:
        arriving = {
            stack: min(armies, most - steps[stack] + 1) if steps[stack] > 1 else armies
            for stack, armies in arriving.items()
        }
    marching = [stack for stack, armies in arriving.items() if armies > 0] or [max(arriving, key=arriving.__getitem__)]
    sources: dict[int, list[int]] = {}
    for source in [*marching, *reversed(settled)]:
        if (
            source != goal
            and (source in marching or source in sources)
            and source not in sources.get(onward[source], ())
        ):
            sources.setdefault(onward[source], []).append(source)
    conquests = [Conquest(target, tuple(sources[target])) for target in reversed(settled) if target in sources]
    variance = sum(costs.of[each.sources[0], each.target][1] for each in conquests)
    spare = sum(arriving[stack] for stack in marching) - costs.of[sources[goal][0], goal][0]
    return _Attempt(risk(spare, sqrt(variance)), conquests, marching)


def outlined_attempts(costs: Costs) -> list[Attempts]:
    """One outline for each wanted territory as the first to be tried, the likeliest first.

    Stacks that have no part in one attempt make the next. Whoever is left at the end tries what stands beside them.
    """
    region, reinforcements = costs.region, costs.region.position.reinforcements

    def ranked(goals: int, stacks: int, through: int, extra: int) -> list[_Attempt]:
        attempts = (_attempt(costs, goal, stacks, through, extra) for goal in members(goals))
        return sorted(filter(None, attempts), key=lambda attempt: round(attempt.risk, 9))

    outlines = []
    for first in ranked(region.wanted, region.able, region.enemies & ~region.wanted, reinforcements):
        conquests: list[Conquest] = []
        stacks, standing, following = (
            mask_of(s for s in members(region.able) if region.attackers[s]),
            region.enemies,
            [first],
        )
        while following:
            conquests += following[0].conquests
            stacks &= ~mask_of(following[0].stacks)
            standing &= ~mask_of(conquest.target for conquest in conquests)
            following = ranked(region.wanted & standing, stacks, standing & ~region.wanted, 0)
        conquests += [
            Conquest(last.conquests[0].target, ()) for last in ranked(region.wanted & standing, region.able, 0, 0)
        ]
        placements = [
            tuple(reinforcements * (stack == each) for stack in range(region.stacks)) for each in first.stacks
        ]
        outlines.append(Attempts(tuple(conquests), list(dict.fromkeys(placements))))
    return outlines


def first_attempt(region: Region, conquests: Sequence[Conquest], freedom: Freedom) -> list[Stage]:
    @cache
    def stage(step: int, taken: int) -> Stage | None:
        if step == len(conquests):
            return None
        target, mine = conquests[step].target, region.mine | taken
        sources = mask_of(conquests[step].sources[: 1 if freedom is Freedom.ALONE else None]) & mine
        if freedom >= Freedom.ALL_SIDES:
            sources = region.sources_of[target] & mine
        instead = stage(step + 1, taken)
        after = sources and (WON if region.wanted >> target & 1 else stage(step + 1, taken | 1 << target))
        if not after:
            return instead
        beyond = [after, instead or WON]
        live = sources | (beyond[0].live | beyond[1].live) & ~(1 << target)
        targets = 1 << target | beyond[0].targets | beyond[1].targets
        return Stage(
            taken,
            [(source, target) for source in members(sources)],
            lambda _: beyond[:1],
            live,
            targets,
            [],
            1,
            in_turn=sources.bit_count() * (freedom <= Freedom.HELPERS),
            instead=instead,
        )

    return list(filter(None, [stage(0, 0)]))
