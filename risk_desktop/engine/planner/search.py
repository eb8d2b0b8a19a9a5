"""The search for the best policy. It is the same whatever the aim.

1. If a table of every legal move can be afforded, that is the answer, and it is proven.
2. Otherwise annealing finds good outlines, and their scripts are compared by thrown turns.
3. Ever larger tables are made from the best scripts, for as long as they can be afforded.
4. For a plain plan, the best table is valued again with tolls.

Work is counted and never timed, so a position gives the same plan on every machine.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.planner.aims import Aim, Take
from risk_desktop.engine.planner.chances import Chance, chance_of
from risk_desktop.engine.planner.counting import SECOND, TIE, Counted, reported, within
from risk_desktop.engine.planner.enemy import Held, raided
from risk_desktop.engine.planner.outlines.annealing import Annealing
from risk_desktop.engine.planner.outlines.raids import raiding
from risk_desktop.engine.planner.outlines.script import Candidate
from risk_desktop.engine.planner.placements import every_placement, nearby, placed, with_one_more
from risk_desktop.engine.planner.plan import Plan, fought_out, later_in, on_the_map, plan_from
from risk_desktop.engine.planner.policy import Boards, Policy
from risk_desktop.engine.planner.position import MOST_ARMIES, Position
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.tables.network import Network, every_attack, joined, prospects_of
from risk_desktop.engine.planner.tables.stage import Scope
from risk_desktop.engine.planner.tables.table import Table, solve, valued
from risk_desktop.engine.planner.tables.tolls import Tolls
from risk_desktop.engine.work import Run

AimIn: TypeAlias = Callable[[Region], Aim]

_AT_ONCE, _PROOF, _TABLES, _EVENING = SECOND // 8, 3 * SECOND, SECOND, 6 * SECOND  # the work allowed for each
_WORK_A_STAGE = 1_000_000  # the least that laying out and valuing one takes
_FIRST_TURNS, _RACED_TURNS, _FINAL_TURNS = 4_000, 16_000, 1_000_000
_RACERS = 4
_ONE_POINT = 0.01
_SETBACK = 0.1  # a plain plan whose chance has fallen by less is played on without a new search
_PLAIN_TOLLS = (0.01, 0.003, 0.0005)  # for breaking a battle off. The first that costs under one point is taken


class _Found(NamedTuple):
    policy: Policy
    placement: Ints
    chance: Chance
    one_more: float | None = None

    @property
    def start(self) -> Boards:
        return Boards.one(self.policy.region.start, self.placement + self.policy.region.armies)

    @property
    def merit(self) -> float:
        """A chance from thrown turns counts for one standard error less."""
        chance, _, thrown = self.chance
        return chance - ((chance * (1 - chance) + 1 / thrown) / thrown) ** 0.5 if thrown else chance

    def plan(self) -> Counted[Plan]:
        region = self.policy.region
        plan = yield from plan_from(
            self.policy, self.start, self.chance, region.position, on_the_map(region, self.placement)
        )
        return replace(plan, one_more=self.one_more)


def _tried(policy: Policy, placement: Ints, times: int, seed: int = 0) -> Counted[_Found]:
    found = _Found(policy, placement, Chance(0, 0, 0))
    return found._replace(chance=(yield from chance_of(policy, [found.start], times, seed)))


def _from_table(table: Table) -> Counted[_Found]:
    """With the best of its placements. Among equals, the one that gives most to the strongest stacks."""
    region, forces = table.region, table.scope.forces
    placements = np.array([forces[each] - region.armies[each] for each in range(region.size)]).T
    worth, is_real = table.worth(region.start, forces), placements.sum(axis=1) == region.reinforcements
    equals = placements[is_real & (worth >= worth[is_real].max() * TIE)]
    found = yield from _tried(table, equals[np.lexsort(equals.T)[-1]], _RACED_TURNS)
    if is_real.all() or not worth[is_real].max():
        return found
    return found._replace(one_more=min(float(worth.max() / worth[is_real].max()) * found.chance.of_aim, 1 - 1e-16))


class _Search:
    def __init__(self, region: Region, exact: Aim, plain: bool) -> None:
        self.region, self.exact, self.plain = region, exact, plain

    def table(self, aim: Aim, network: Network, placements: Ints | None, allowed: float) -> Counted[_Found]:
        """Without placements it tries them all, and may turn from one target to another at any time."""
        region, prospects, is_whole = self.region, (yield from prospects_of(aim, network)), placements is None
        live = prospects[region.mine].live & region.mine if region.mine in prospects else 0
        placements = every_placement(region, live) if placements is None else placements
        forces = placed(region, with_one_more(placements, live) if aim.exact else placements)
        scope = Scope(prospects, forces, region.untouched(1), not is_whole and not region.any_will_do, self.plain)
        return (yield from _from_table((yield from solve(aim, scope, Tolls(), allowed))))

    def proof(self, allowed: int) -> Counted[_Found]:
        network = yield from every_attack(self.exact, self.region.attackers + 1, allowed // _WORK_A_STAGE)
        return (yield from self.table(self.exact, network, None, allowed))

    def tables(self, best: _Found, candidates: Sequence[Candidate], allowed: float) -> Counted[_Found]:
        """The best script with ever more freedom, and then together with ever more of the others."""
        aim, region, freedom, count, widest = best.policy.aim, self.region, 0, 1, None
        placements = np.array([candidates[0].placement])
        while count <= len(candidates):
            network = joined(each.script.network(freedom) for each in candidates[:count])
            found = yield from within(allowed, self.table(aim, network, placements, allowed))
            if found:
                best, widest = max(best, found, key=lambda each: each.merit), (network, placements)
            if found and count == 1 and freedom < 3:
                freedom += 1
            elif found or (count == 1 and freedom):
                freedom, count = freedom - (not found), 3 * count
                places = region.able | aim.counted(region.mine | region.wanted) & region.mine
                others = [each.placement for each in candidates[:count]]
                placements = np.unique([*nearby(region, best.placement, places, [1]), *others], axis=0)
            else:
                break
        if widest and aim is not self.exact:
            return (yield from within(allowed, self.table(self.exact, *widest, allowed))) or best
        return best

    def plainer(self, found: _Found) -> Counted[_Found]:
        if not self.plain or not isinstance(table := found.policy, Table):
            return found
        for toll in _PLAIN_TOLLS:
            plain = yield from _from_table(
                (yield from valued(table.aim, table.scope, table.stages, Tolls(breaking_off=toll)))
            )
            if plain.chance.of_aim >= found.chance.of_aim - _ONE_POINT:
                return plain
        return found

    def proven(self, allowed: int) -> Counted[Plan | None]:
        if not (found := (yield from within(allowed * 1.5, self.proof(allowed)))):
            return None
        plan = yield from (yield from self.plainer(found)).plan()
        return replace(plan, best=found.chance.of_aim) if self.region.all_is_tried and self.exact.exact else plan

    def plans(self, quick: bool) -> Generator[int | Plan, None, Plan]:
        region = self.region
        if plan := (yield from self.proven(_AT_ONCE)):
            return plan
        aim = (yield from raided(region)) if isinstance(self.exact, Held) else self.exact
        annealing = Annealing(aim, _PLAIN_TOLLS[0] * self.plain)
        raids = (yield from raiding(aim)) if region.any_will_do and not aim.minds_the_board else []
        best = yield from _race([*(yield from annealing.at_first())[:1], *raids[:1]], _FIRST_TURNS)
        plan = yield from best.plan()
        if quick:
            return plan
        yield plan
        if plan := (yield from self.proven(_PROOF // (1 + self.plain))):
            return plan
        candidates = [*raids[:_RACERS], *(yield from annealing.in_the_end())]
        best = yield from _race(candidates[: _RACERS + len(raids[:_RACERS])], _RACED_TURNS)
        yield (yield from best.plan())
        candidates.sort(key=lambda each: each.script is not best.policy)
        best = yield from self.plainer((yield from self.tables(best, candidates, _TABLES)))
        if best.chance.thrown:
            best = yield from _tried(best.policy, best.placement, _FINAL_TURNS, seed=1)
        return (yield from best.plan())


def _race(candidates: Sequence[Candidate], times: int) -> Counted[_Found]:
    found = []
    for script, placement in candidates:
        found.append((yield from _tried(script, np.array(placement), times)))
    return max(found, key=lambda each: each.merit)


def _searched(position: Position, plain: bool, quick: bool, aim_in: AimIn | None) -> Generator[int | Plan, None, Plan]:
    region = Region(position)
    yield from region.count_dice()
    aim = aim_in(region) if aim_in else Held(region, _PROOF) if position.holding else Take(region)
    return (yield from _Search(region, aim, plain).plans(quick))


def _to_even(position: Position) -> Counted[int]:
    """The fewest further reinforcements for which a quick search finds an even chance, or 0 if none will do."""
    few, enough, room = 0, 0, MOST_ARMIES - position.total
    while few < room and enough != few + 1:
        more = (few + enough) // 2 if enough else min(max(2 * few, 8), room)
        richer = replace(position, reinforcements=position.reinforcements + more)
        plan = yield from _quietly(_searched(richer, False, True, None))
        few, enough = (few, more) if plan.chance >= 0.5 else (more, enough)
    return enough


def _settled(
    position: Position, in_hand: Plan | None, plain: bool, quick: bool, aim: AimIn | None
) -> Generator[int | Plan, None, Plan]:
    plan = None
    if in_hand and (start := later_in(in_hand, position)):
        chance = yield from chance_of(in_hand.policy, [start], _RACED_TURNS)
        plan = yield from plan_from(in_hand.policy, start, chance, position, {})
    if not (plan and in_hand):
        plan = yield from _searched(position, plain, quick, aim)
    elif not (plain and in_hand.settled and plan.advised and plan.chance > in_hand.chance - _SETBACK):
        yield plan
        fresh = yield from _quietly(_searched(position, plain, quick, aim))
        plan = fresh if fresh.chance > plan.chance + _ONE_POINT * plain else replace(plan, best=fresh.best)
    plan = replace(plan, fought_out=(yield from fought_out(plan)), settled=True)
    if position.wanted and not plan.advised and not quick and not aim:
        yield replace(plan, settled=False)
        plan = replace(plan, to_even=(yield from within(_EVENING, _to_even(position))))
    return plan


def _quietly(search: Generator[int | Plan, None, Plan]) -> Counted[Plan]:
    """Without the plans on the way."""
    try:
        while True:
            yield work if isinstance(work := next(search), int) else 0
    except StopIteration as end:
        plan: Plan = end.value
        return plan


def best_attack(
    position: Position,
    in_hand: Plan | None = None,
    *,
    plain: bool = False,
    quick: bool = False,
    aim: AimIn | None = None,
) -> Run[Plan]:
    """Yields plans as they are found, and last the settled one.

    If the position came from the plan `in_hand`, the rest of that is kept unless another is clearly better.
    A `quick` search stops at its first plan. An `aim` takes the place of taking, or of taking and holding.
    """
    if not aim:
        Region(position).check()
    return reported(_settled(position, in_hand, plain, quick, aim), 2 * SECOND)
