"""A plan: what to do in every state that the dice may bring, and what a player wants to know of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import nextafter

from risk_desktop.engine.board.moves import Move, move_from
from risk_desktop.engine.board.position import Position
from risk_desktop.engine.board.region import Region
from risk_desktop.engine.board.states.counting import Counted
from risk_desktop.engine.board.states.flow import Conquest, Flow, State, flow_from
from risk_desktop.engine.board.states.lookup import attackers_in
from risk_desktop.engine.board.states.solve import Solution
from risk_desktop.engine.exact.roll import mean_losses
from risk_desktop.engine.rules.rules import Rules

_ROUNDING = 1e-12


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


def _steps(region: Region, position: Position, start: State, course: Sequence[Conquest]) -> Iterator[Step]:
    """Attackers that the plan leaves idle go along with the rest, when it has no more use for their territory."""
    idle = attackers_in(region, position) - start.layer.forces.attackers[:, start.force]
    for source, target, survivors, moved, after in course:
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


def plan_from(
    solution: Solution, start: State | None, position: Position, placement: dict[int, int]
) -> Counted[tuple[Plan, Flow | None]]:
    if start is None:
        return Plan(position, placement, 0.0, False, None, (), None, solution, None), None
    region, placed = solution.region, position.placed(placement)
    flow = yield from flow_from(start)
    move, course = move_from(region, start, placed), tuple(_steps(region, placed, start, flow.course))
    return Plan(position, placement, honest(region, flow.chance), False, move, course, None, solution, start), flow
