"""A plan: a policy from one board, with all that a player wants to know of it."""

from dataclasses import dataclass

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.planner.aims import Aim
from risk_desktop.engine.planner.chances import TURNS_A_BATCH, Chance, chance_of, possible
from risk_desktop.engine.planner.counting import Counted
from risk_desktop.engine.planner.course import Battle, Move, Step, course_of
from risk_desktop.engine.planner.enemy import EnemyTurn
from risk_desktop.engine.planner.fortifying import best_fortifying
from risk_desktop.engine.planner.policy import Boards, Policy
from risk_desktop.engine.planner.position import Fortifying, Position, Route
from risk_desktop.engine.planner.region import Lands, Region, mask_of, members

LEAST_ADVISED = 0.05


@dataclass(frozen=True, eq=False)
class Plan:
    position: Position
    placement: dict[int, int]  # the reinforcements of each territory that gets some
    chance: float  # of this very plan; 0 or 1 only where it cannot, or must, succeed
    take_chance: float  # to take what is wanted, whether or not it is then held
    thrown: int  # the turns that the chance was counted from, or 0 if it is exact
    course: tuple[Step, ...]  # every battle, with middling luck among the turns that succeed
    fortify: Fortifying | None  # at the end of that course
    weakest: Route  # the enemy's likeliest way to break through after that: from their stack to what I must keep
    policy: Policy
    start: Boards
    settled: bool = False  # the search has ended. Until then, a poor chance says nothing of the position
    best: float | None = None  # the chance of the best legal play, if all of it was tried
    fought_out: float | None = None  # the chance if the next battle were fought to its end with all the dice
    one_more: float | None = None  # the chance of the best plan found for one more reinforcement
    to_even: int | None = None  # if it is not advised, the further armies that give 50%; 0 if no number does

    @property
    def next(self) -> Move | None:
        return self.course[0].move if self.course else None

    @property
    def exact(self) -> bool:
        return not self.thrown

    @property
    def proven(self) -> bool:
        return self.best is not None and self.chance >= self.best - 1e-10

    @property
    def advised(self) -> bool:
        return self.chance >= LEAST_ADVISED

    def follows(self, earlier: "Plan") -> bool:
        """Whether its battles are those that the earlier plan listed, but perhaps for the first."""
        listed = [step.border for step in earlier.course]
        return [step.border for step in self.course] in (listed, listed[1:])


def on_the_map(region: Region, placement: Ints) -> dict[int, int]:
    return {region.on_map[each]: armies for each, armies in enumerate(placement.tolist()) if armies}


def last_words(aim: Aim, end: Boards) -> Counted[tuple[Fortifying | None, Route]]:
    """The fortifying move on one board, and the weakest border after it."""
    region, likeliest = aim.region, 0.0
    weakest: Route = ()
    move, _ = yield from best_fortifying(aim, end.lands, end.armies)
    source, target, moved = (int(each[0]) for each in move)
    armies = move.made(end.armies)
    for policy, _, placed in (yield from aim.attacks(end.lands, armies)) if isinstance(aim, EnemyTurn) else ():
        start = Boards.one(policy.region.start, [armies[each][0] + placed[each, 0] for each in range(region.size)])
        if (worth := policy.worth(start.lands, start.armies)[0]) > likeliest:
            course, _ = yield from course_of(policy, start)
            weakest, likeliest = tuple(course[-1].border if course else ()), worth
            for step in reversed(course):
                if step.move_in and step.move.target in weakest[:1]:
                    weakest = (step.move.source, *weakest)
    return Fortifying(region.on_map[source], region.on_map[target], moved) if moved else None, weakest


def plan_from(
    policy: Policy, start: Boards, chance: Chance, position: Position, placement: dict[int, int]
) -> Counted[Plan]:
    course, end = yield from course_of(policy, start)
    if end is None:
        return Plan(position, placement, 0.0, 0.0, chance.thrown, (), None, (), policy, start)
    fortify, weakest = yield from last_words(policy.aim, end)
    of_aim, of_taking = (possible(policy.region, each) if course or weakest else each for each in chance[:2])
    return Plan(position, placement, of_aim, of_taking, chance.thrown, tuple(course), fortify, weakest, policy, start)


def fought_out(plan: Plan) -> Counted[float | None]:
    """For a next battle that is not plain."""
    if plan.next is None or plan.next.is_plain:
        return None
    endings = Battle(plan.policy, plan.start.lands, plan.start.armies).fought_out()
    return min((yield from chance_of(plan.policy, endings, TURNS_A_BATCH)).of_aim, plan.chance)


def later_in(plan: Plan, position: Position) -> Boards | None:
    """The position as a board of the plan's, if it is the same question later in the turn and the plan covers it."""
    region, first = plan.policy.region, plan.policy.region.position
    if position.reinforcements or {mark.territory for mark in position.marks} != set(region.on_map):
        return None
    mine, now = region.among(mark.territory for mark in position.mine), Region(position)
    still_wanted = 0 if region.any_will_do and region.wanted & mine else region.wanted & ~mine
    carried = {each: position.modifiers_of(region.on_map[each], "attacker") for each in members(mine)}
    guards = (
        [each.modifiers_of(mark.territory, "defender") for mark in position.enemies] for each in (first, position)
    )
    settings = (
        (each.map, each.edition, each.modifiers, each.fortify, each.enemy_reinforcements) for each in (first, position)
    )
    if (
        next(settings) != next(settings)
        or next(guards) != next(guards)
        or region.mine & ~mine
        or region.among(mark.territory for mark in position.wanted) != still_wanted
        or (still_wanted and first.goal is not position.goal)
        or region.kept(mine) != region.among(now.on_map[each] for each in members(now.kept(now.mine)))
        or not set(carried.values()) <= set(region.troops)
    ):
        return None
    lands = Lands(mine, tuple(mask_of(each for each in carried if carried[each] == troop) for troop in region.troops))
    start = Boards.one(lands, [position.armies(each) for each in region.on_map])
    return start if plan.policy.covers(lands, start.armies) else None


def best_move_in(plan: Plan, position: Position, source: int, target: int, attackers_left: int, allowed: range) -> int:
    """The position is the one before the battle. Outside the plan, the armies go where they have an enemy to attack."""
    if (before := later_in(plan, position)) and plan.policy.attacks(
        before.lands, *(border := [plan.policy.region.index[each] for each in (source, target)])
    ):
        armies, rules = before.armies.only(np.zeros(1, np.intp)), position.rules_between(source, target)
        armies[border[0]], armies[border[1]] = np.array([[attackers_left + 1], [0]], np.int16)
        dice = allowed[0] if rules.move_in == "dice-or-more" else min(allowed[-1], rules.attack.dice)
        moved = plan.policy.move_in(before.lands, border[0], border[1], armies, np.array([dice]))
        return int(moved[0].clip(allowed[0], allowed[-1]))
    enemies = {mark.territory for mark in position.enemies} - {target}
    stay, go = (not enemies.isdisjoint(position.map.neighbours[territory]) for territory in (source, target))
    return allowed[0 if stay and not go else -1]
