"""A plan: what to do in every state that the dice may bring, and what a player wants to know of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import nextafter

from risk_desktop.engine.exact.roll import mean_losses
from risk_desktop.engine.planner.moves import Move, move_for
from risk_desktop.engine.planner.position import Position
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.counting import Counted
from risk_desktop.engine.planner.states.flow import Landing, State, chance_from, course_from
from risk_desktop.engine.planner.states.layout import Solution
from risk_desktop.engine.planner.states.lookup import attackers_in
from risk_desktop.engine.planner.states.stretch import stretch_from
from risk_desktop.engine.rules.rules import Rules

_ROUNDING = 1e-12
_SELDOM = 0.005


@dataclass(frozen=True)
class Step:
    """One conquest of a course."""

    source: int
    target: int
    move_in: int
    left: int  # the armies that stay on the source


@dataclass(frozen=True, eq=False)
class Plan:
    position: Position
    placement: dict[int, int]  # the reinforcements of each territory that gets some
    chance: float  # exact for this plan; 0 or 1 only where it cannot, or must, succeed
    proven: bool  # no legal play does better
    next: Move | None  # None where there is no hope
    course: tuple[Step, ...]  # the likeliest way in which it succeeds, with middling luck
    one_more: float | None  # the chance of the best plan found for one more reinforcement
    solution: Solution
    start: State | None
    usual: frozenset[tuple[int, int]] = frozenset()  # the (taken, target) of its course, and of all but rare conquests

    @property
    def usually_taken(self) -> set[int]:
        return {taken | 1 << target for taken, target in self.usual}


def _steps(region: Region, position: Position, start: State, course: Sequence[Landing]) -> Iterator[Step]:
    """Attackers that the plan leaves idle go along with the rest, when it has no more use for their territory."""
    idle = attackers_in(region, position) - start.layer.forces.attackers[:, start.force]
    for _, source, target, survivors, moved, after in course:
        counted = after.layer.forces.attackers[:, after.force] if after else idle * 0
        if moved == survivors and region.most_move_in is None:
            moved += int(idle[source])
        survivors += int(idle[source])
        idle[source], idle[target] = survivors - moved - counted[source], moved - 1 - counted[target]
        yield Step(region.on_map[source], region.on_map[target], moved, 1 + survivors - moved)


def honest(region: Region, chance: float) -> float:
    """A chance of which there is some. Rounding makes it neither 0 nor, while a roll can be lost, 1."""
    if chance > 1 - _ROUNDING and all(map(_can_be_certain, region.rules)):
        return 1.0
    return min(max(chance, nextafter(0, 1)), nextafter(1, 0))


def _can_be_certain(rules: Rules) -> bool:
    return rules.balanced_blitz or not any(
        mean_losses(rules, attackers, rules.defence.dice)[0] for attackers in range(1, rules.attack.dice + 1)
    )


def plan_from(solution: Solution, start: State | None, position: Position, placement: dict[int, int]) -> Counted[Plan]:
    """The course begins by really playing the next move to its stop, so that the two tell one story."""
    if start is None:
        return Plan(position, placement, 0.0, False, None, (), None, solution, None)
    region, placed = solution.region, position.placed(placement)
    chance, shares = yield from chance_from(start)
    stretch = stretch_from(start)
    course = yield from course_from(stretch.start.layer, stretch.stopped, stretch.conquests)
    usual = {key for key, share in shares.items() if share > _SELDOM} | {(each.taken, each.target) for each in course}
    move, steps = move_for(region, stretch, placed), tuple(_steps(region, placed, stretch.start, course))
    return Plan(
        position, placement, honest(region, chance), False, move, steps, None, solution, start, frozenset(usual)
    )
