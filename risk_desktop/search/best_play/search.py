"""The search for the best policy. It is the same whatever the aim.

1. If a table of every legal move can be afforded, that is the answer, and it is proven.
2. Otherwise annealing finds good outlines, and their scripts are compared by thrown turns.
3. Tables are made from the best scripts (`widening`). Where the enemy's turn follows, they face raids, and the best
   of them then faces the enemy's best play if that can be afforded.
4. For a plain plan, the best table is valued again with tolls.

Work is counted and never timed, so a position gives the same plan on every machine.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.work import Run
from risk_desktop.search.best_play.aims import Aim, Take
from risk_desktop.search.best_play.chances import Chance, chance_of
from risk_desktop.search.best_play.counting import SECOND, Allowance, Counted, reported
from risk_desktop.search.best_play.enemy import Held, raided
from risk_desktop.search.best_play.outlines.annealing import Annealing
from risk_desktop.search.best_play.outlines.raids import raiding
from risk_desktop.search.best_play.outlines.script import Candidate, Script
from risk_desktop.search.best_play.placements import near_to
from risk_desktop.search.best_play.plan import Plan, fought_out, later_in, plan_from
from risk_desktop.search.best_play.policy import Boards, Policy
from risk_desktop.search.best_play.position import MOST_ARMIES, Position
from risk_desktop.search.best_play.region import Region
from risk_desktop.search.best_play.widening import Placed, Widening
from risk_desktop.search.tables.table import valued
from risk_desktop.search.tables.tolls import Tolls

_Search: TypeAlias = Generator[int | Plan, None, Plan]  # counted work, with the plans that are found on the way

# The work that is allowed: for a proof before any plan is shown, and after; for tables; for what would make it even.
_AT_ONCE, _PROOF, _TABLES, _EVENING = SECOND // 6, 4 * SECOND, 1.2 * SECOND, 3 * SECOND
_RACERS = 4
_RACED_TURNS, _SHOWN_TURNS, _FINAL_TURNS = 5_000, 20_000, 1_000_000
_ONE_POINT = 0.01
_SETBACK = 0.1  # a plain plan whose chance has fallen by less is played on without a new search
_PLAIN_TOLLS = (0.01, 0.003, 0.0005)  # for breaking a battle off. The first that costs under one point is taken


def _chance(policy: Policy, placement: Ints, times: int) -> Counted[Chance]:
    return (yield from chance_of(policy, [Boards.one(policy.region.start, placement + policy.region.armies)], times))


def _plan(policy: Policy, placement: Ints, chance: Chance) -> Counted[Plan]:
    start = Boards.one(policy.region.start, placement + policy.region.armies)
    return (yield from plan_from(policy, start, chance, policy.region.position, placement))


def _winner(candidates: Sequence[Candidate]) -> Counted[Plan]:
    chances = []
    for script, placement in candidates:
        chances.append((yield from _chance(script, placement, _RACED_TURNS)))
    return (yield from _plan(*candidates[chances.index(max(chances))], max(chances)))


def _plan_of(best: Placed, plain: bool) -> Counted[Plan]:
    table, found, chance = best.table, best, None
    for toll in _PLAIN_TOLLS if plain and table.region.able else ():
        plainer = Placed.best_of((yield from valued(table.aim, table.scope, table.stages, Tolls(breaking_off=toll))))
        if (without_tolls := (yield from _chance(*plainer[:2], 0))).of_aim >= best.worth - _ONE_POINT:
            found, chance = plainer, without_tolls if table.aim.exact else None
            break
    plan = yield from _plan(*found[:2], chance or (yield from _chance(*found[:2], _SHOWN_TURNS)))
    return replace(plan, one_more=found.one_more and max(min(found.one_more * plan.chance, 1 - 1e-16), plan.chance))


def _proven(aim: Aim, allowed: float, plain: bool) -> Counted[Plan | None]:
    yield from (tables := Widening(aim, allowed, plain)).offer(aim.region.everything, None, 1)
    if not tables.best:
        return None
    plan = yield from _plan_of(tables.best, plain)
    best = plan.chance if plan.policy is tables.best.table else max(tables.best.worth, plan.chance)
    return replace(plan, best=best) if aim.exact and aim.region.all_is_tried else plan


def _search(position: Position, plain: bool = False, *, hurried: bool = False) -> _Search:
    region = Region(position)
    yield from region.count_dice()
    exact = Held(region, _PROOF) if position.holding else Take(region)
    if proven := (yield from _proven(exact, _AT_ONCE, plain)):
        return proven
    aim = (yield from raided(region)) if isinstance(exact, Held) else exact
    annealing = Annealing(aim, _PLAIN_TOLLS[0] * plain)
    if not region.able:
        guarded = aim.counted(region.mine)
        candidates = [Candidate(Script(aim, []), near_to(region, [guarded >> e & 1 for e in range(region.size)]))]
    else:
        raids = (yield from raiding(region))[:_RACERS] if region.any_will_do and not aim.minds_the_board else []
        candidates = [*raids[:1], *(yield from annealing.at_first())]
    plan = yield from _winner(candidates)
    yield plan
    allowed = _PROOF / 4 if plain else _PROOF  # a plain plan's table is valued a second time
    if not hurried and (proven := (yield from _proven(exact, allowed, plain))):
        return proven
    if region.able:
        first = max(candidates, key=lambda each: each.script is plan.policy)
        candidates = [first, *raids[1:], *(yield from annealing.in_the_end(0.3 if hurried else 1))]
        yield (plan := (yield from _winner(candidates[: max(len(raids), 1) + _RACERS])))
        candidates.sort(key=lambda each: each.script is not plan.policy)
    allowed = _TABLES * (0.1 if hurried else 2 if len(plan.course) > 12 or not region.able else 1)
    yield from (tables := Widening(aim, allowed, plain)).widen(candidates)
    if tables.best and aim is not exact:
        exactly = Widening(exact, allowed / 2, plain)
        if (yield from exactly.offer(tables.attacks, tables.best.placement[None], 1)):
            yield from (tables := exactly).replace_armies(2)
    if not tables.best or not tables.best.worth:
        return plan
    tabled = yield from _plan_of(tables.best, plain)
    # A script's chance counts for less by what the dice may have added, and by what raids may have missed.
    luck = 2 * ((plan.chance * (1 - plan.chance) + 1 / _RACED_TURNS) / _RACED_TURNS) ** 0.5
    margin = luck + _ONE_POINT * (plain + 5 * (tables.best.table.aim is not aim))
    return tabled if tabled.chance >= plan.chance - margin else plan


def _quietly(search: _Search) -> Counted[Plan]:
    """Without the plans on the way."""
    try:
        while True:
            yield work if isinstance(work := next(search), int) else 0
    except StopIteration as end:
        plan: Plan = end.value
        return plan


def _to_even(position: Position) -> Counted[int | None]:
    """The fewest further reinforcements for which hurried searches find an even chance.

    It is 0 if none will do, and None if the work that is allowed ran out before any did.
    """
    few, enough, room, is_sure, allowance = 0, 0, MOST_ARMIES - position.total, True, Allowance(_EVENING)
    guess = 10 + sum(mark.armies for mark in position.wanted)
    while few < room and not (enough and enough - few <= (1 if is_sure else 1 + enough // 10)):
        more = (few + enough) // 2 if enough else min(max(2 * few, guess), room)
        richer = replace(position, reinforcements=position.reinforcements + more)
        if not (plan := (yield from allowance.spend(_quietly(_search(richer, hurried=True))))):
            return enough or None
        few, enough, is_sure = *((few, more) if plan.chance >= 0.5 else (more, enough)), plan.proven
    return enough


def _settled(position: Position, in_hand: Plan | None, plain: bool) -> _Search:
    if in_hand and (start := later_in(in_hand, position)):
        chance = yield from chance_of(in_hand.policy, [start], _SHOWN_TURNS)
        plan = yield from plan_from(in_hand.policy, start, chance, position, np.zeros(0, np.intp))
        if not (plain and in_hand.settled and plan.advised and plan.chance > in_hand.chance - _SETBACK):
            yield plan
            fresh = yield from _quietly(_search(position, plain))
            plan = fresh if fresh.chance > plan.chance + _ONE_POINT * plain else replace(plan, best=fresh.best)
    else:
        plan = yield from _search(position, plain)
    yield (plan := replace(plan, fought_out=(yield from fought_out(plan)), settled=True))
    if position.wanted and not plan.advised:
        yield (plan := replace(plan, to_even=(yield from _to_even(position))))
    if plan.thrown and not (in_hand and plan.policy is in_hand.policy):
        chance = yield from chance_of(plan.policy, [plan.start], _FINAL_TURNS, seed=1)
        plan = plan.with_chance(chance)
    return plan


def best_attack(position: Position, in_hand: Plan | None = None, *, plain: bool = False) -> Run[Plan]:
    """Yields plans as they are found. The first that is `settled` is final, but more may be learnt of it.

    If the position came from the plan `in_hand`, the rest of that is kept unless another is clearly better.
    """
    Region(position).check()
    return reported(_settled(position, in_hand, plain), 2 * SECOND)


def best_hold(position: Position) -> Run[Plan]:
    """Where to place and what to move, with no attack. The position has a `holding`, and nothing is wanted."""
    return best_attack(replace(position, may_attack=False))
