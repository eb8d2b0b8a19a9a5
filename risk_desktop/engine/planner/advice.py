"""What a plan in hand says later in the turn, at once and without a new search."""

from risk_desktop.engine.planner.moves import Move, move_for
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import Position
from risk_desktop.engine.planner.states.lookup import find_move_in, find_state
from risk_desktop.engine.planner.states.stretch import stretch_from


def next_move(plan: Plan, position: Position) -> Move | None:
    """None if the player has left the plan, or if it sees no hope."""
    state = find_state(plan.solution, position)
    return state and move_for(plan.solution.region, stretch_from(state), position)


def best_move_in(plan: Plan, position: Position, source: int, target: int, attackers_left: int, allowed: range) -> int:
    """The position is the one before the battle. Outside the plan, the armies go where they have an enemy to attack."""
    after = position.after(source, target, attackers_left, 0, allowed[0])
    if after.won:
        return allowed[-1]
    enemies = {mark.territory for mark in after.enemies}
    stay, go = (not enemies.isdisjoint(position.map.neighbours[territory]) for territory in (source, target))
    return find_move_in(plan.solution, after, source, target, allowed) or allowed[0 if stay and not go else -1]
