"""A plan: a policy from one board, with all that a player wants to know of it."""

from dataclasses import dataclass, replace

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.search.best_play.chances import Chance, chance_of, possible
from risk_desktop.search.best_play.counting import Counted
from risk_desktop.search.best_play.course import Battle, Move, Step, course_of
from risk_desktop.search.best_play.enemy import EnemyTurn
from risk_desktop.search.best_play.fortifying import best_fortifying
from risk_desktop.search.best_play.policy import Boards, Policy
from risk_desktop.search.best_play.position import Fortifying, Position, Route
from risk_desktop.search.best_play.region import Armies, Lands, mask_of, members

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

    def with_chance(self, chance: Chance) -> "Plan":
        """Rounding, or too few thrown turns, must not make a plan that rests on dice look sure or impossible."""
        region, (of_aim, of_taking, thrown) = self.policy.region, chance
        if self.course or (thrown and self.position.wanted) or (self.weakest and (of_aim or thrown)):
            of_aim, of_taking = possible(region, of_aim), possible(region, of_taking)
        return replace(self, chance=of_aim, take_chance=of_taking, thrown=thrown)

    def follows(self, earlier: "Plan") -> bool:
        """Whether its battles are those that the earlier plan listed, but perhaps for the first."""
        listed = [step.border for step in earlier.course]
        return [step.border for step in self.course] in (listed, listed[1:])


def _weakest(aim: EnemyTurn, lands: Lands, armies: Armies) -> Counted[Route]:
    """On one board: the way of the enemy's attack that is likeliest to take something."""
    route, likeliest = list[int](), 0.0
    for policy, _, placed in (yield from aim.attacks(lands, armies)):
        start = Boards.one(policy.region.start, [armies[each][0] + placed[each, 0] for each in range(aim.region.size)])
        if (worth := policy.worth(start.lands, start.armies)[0]) > likeliest:
            route, likeliest = [], worth
            for step in reversed((yield from course_of(policy, start))[0]):
                if step.move_in and route[:1] in ([], [step.move.target]):
                    route[:1] = step.border
    return tuple(route)


def plan_from(policy: Policy, start: Boards, chance: Chance, position: Position, placement: Ints) -> Counted[Plan]:
    aim, on_map = policy.aim, policy.region.on_map
    placed = {on_map[each]: armies for each, armies in enumerate(placement.tolist()) if armies}
    course, end = yield from course_of(policy, start)
    if end is None:
        return Plan(position, placed, 0.0, 0.0, 0, (), None, (), policy, start).with_chance(
            Chance(0.0, 0.0, chance.thrown)
        )
    move, _ = yield from best_fortifying(aim, end.lands, end.armies)
    source, target, moved = (int(each[0]) for each in move)
    fortify = Fortifying(on_map[source], on_map[target], moved) if moved else None
    weakest = (yield from _weakest(aim, end.lands, move.made(end.armies))) if isinstance(aim, EnemyTurn) else ()
    return Plan(position, placed, 0.0, 0.0, 0, tuple(course), fortify, weakest, policy, start).with_chance(chance)


def fought_out(plan: Plan) -> Counted[float | None]:
    """For a next battle that is not plain."""
    if plan.next is None or plan.next.is_plain:
        return None
    endings = Battle(plan.policy, plan.start.lands, plan.start.armies).fought_out()
    return min((yield from chance_of(plan.policy, endings, plan.thrown)).of_aim, plan.chance)


def _terms(position: Position) -> tuple[object, ...]:
    """All that stays the same through a turn."""
    marked, theirs = (
        {mark.territory for mark in position.marks},
        position.holding and position.holding.enemy_reinforcements,
    )
    return marked, position.map, position.edition, position.modifiers, position.fortify, theirs


def later_in(plan: Plan, position: Position) -> Boards | None:
    """The position as a board of the plan's, if it is the same question later in the turn and the plan covers it."""
    region, marks = plan.policy.region, {mark.territory: mark for mark in position.marks}
    if position.reinforcements or _terms(position) != _terms(region.position):
        return None
    now, mine = [marks[each] for each in region.on_map], region.among(mark.territory for mark in position.mine)
    still_wanted = 0 if region.any_will_do and region.wanted & mine else region.wanted & ~mine
    carried = {each: position.modifiers_of(now[each], "attacker") for each in members(mine)}
    if (
        region.mine & ~mine
        or region.among(mark.territory for mark in position.wanted) != still_wanted
        or (still_wanted and region.position.goal is not position.goal)
        or region.kept(mine) != region.among(position.holding.kept if position.holding else ()) & mine
        or region.guards != [position.modifiers_of(mark, "defender") for mark in now]
        or not set(carried.values()) <= set(region.troops)
    ):
        return None
    lands = Lands(mine, tuple(mask_of(each for each in carried if carried[each] == troop) for troop in region.troops))
    start = Boards.one(lands, [mark.armies for mark in now])
    return start if plan.policy.covers(lands, start.armies) else None


def best_move_in(plan: Plan, position: Position, source: int, target: int, attackers_left: int, allowed: range) -> int:
    """The position is the one before the battle. Outside the plan, the armies go where they have an enemy to attack."""
    region, before = plan.policy.region, later_in(plan, position)
    stack, fallen = region.index.get(source, -1), region.index.get(target, -1)
    if before and plan.policy.attacks(before.lands, stack, fallen):
        armies, throws = before.armies.only(slice(None)), region.throws_between(before.lands, stack, fallen)
        armies[stack], armies[fallen] = np.array([[attackers_left + 1], [0]], np.int16)
        dice = allowed[0] if region.rules.move_in == "dice-or-more" else min(allowed[-1], throws.rules.attack.dice)
        moved = plan.policy.move_in(before.lands, stack, fallen, armies, np.array([dice]))
        return int(moved[0].clip(allowed[0], allowed[-1]))
    enemies = {mark.territory for mark in position.enemies} - {target}
    stay, go = (not enemies.isdisjoint(position.map.neighbours[territory]) for territory in (source, target))
    return allowed[0 if stay and not go else -1]
