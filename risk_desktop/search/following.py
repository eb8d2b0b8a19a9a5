"""Going on with a goal that the player chose from the adviser's list. It is planned afresh from every board."""

from collections.abc import Iterable
from dataclasses import dataclass

from risk_desktop.board import referee
from risk_desktop.board.actions import MoveIn
from risk_desktop.board.board import Board
from risk_desktop.engine.adviser.goals import Aim, Goals, Kind
from risk_desktop.engine.adviser.plans import Plan
from risk_desktop.engine.work import Work, finish, share
from risk_desktop.search.advice import (
    LONG_SHOT,
    Suggestion,
    check_turn,
    choices_on,
    is_worth_following,
    search_on,
    suggestion_of,
)
from risk_desktop.search.goal import Goal
from risk_desktop.search.view import View


@dataclass(frozen=True)
class Following:
    """Once the goal is reached or dropped, `course` is how the turn ends, or what a trade's armies are for."""

    course: Suggestion
    is_going: bool = True
    is_reached: bool = False
    better: Suggestion | None = None  # than ending the turn there


def follow(board: Board, goal: Goal) -> Work[Following]:
    check_turn(board)
    view, search = search_on(board)
    goals = Goals(view.setting, view.position)
    choices = yield from share(choices_on(board, view, search), 0, 2)
    stay = next(choice for choice in choices if not choice.plan.legs)
    if goal.advised == Kind.STAY:
        return Following((yield from suggestion_of(board, view, search, stay)))
    is_reached, plans = _remaining(board, view, goals, goal)
    is_over = is_reached or referee.attacks_ended(board)
    onward = [] if is_over else (yield from share(search.compared(view.position, goals, plans), 1, 2))
    if choice := next((each for each in onward if is_worth_following(each, stay)), None):
        persisting = 1.0 if choice.aim == choices[0].aim else LONG_SHOT
        return Following((yield from suggestion_of(board, view, search, choice, persisting)))
    best = yield from suggestion_of(board, view, search, choices[0])
    if board.to_place or choices[0] is stay or len(view.position.pools) > 1:
        return Following(best, False, is_reached)
    return Following((yield from suggestion_of(board, view, search, stay)), False, is_reached, best)


def armies_to_move_in(board: Board, goal: Goal) -> int:
    """Into the conquest that is waiting for them."""
    assert board.moving_in
    _source, target, least, most = board.moving_in
    if least == most or board.winner or not board.is_mine(target):
        return most
    action = finish(follow(board, goal)).course.action
    assert isinstance(action, MoveIn)
    return action.armies


def _remaining(board: Board, view: View, goals: Goals, goal: Goal) -> tuple[bool, Iterable[tuple[Aim, Plan]]]:
    """Whether the goal is reached, and else the plans for the rest of it."""
    left = [territory for territory in sorted(goal.territories) if not board.is_mine(territory)]
    continents = [frozenset(continent.territories) for continent in board.map.continents]
    if goal.advised == Kind.WIN or (goal.advised == Kind.ELIMINATE and goal.player in view.players[1:]):
        is_last = goal.advised == Kind.WIN or len(view.players) == 2
        aim = Aim(Kind.WIN) if is_last else Aim(Kind.ELIMINATE, view.players.index(goal.player))
    elif goal.advised in (Kind.CONTINENT, Kind.BREAK) and goal.territories in continents:
        aim = Aim(Kind(goal.advised), continents.index(goal.territories))
    elif not left or (goal.advised == Kind.CARD and not view.position.conquests_to_card):
        return True, ()
    else:
        aim = Aim(Kind.CARD if goal.advised == Kind.CARD else Kind.EXPAND)
        return False, [(aim, plan) for plan in goals.plans_taking(left)]
    return not goals.is_open(aim), [(aim, plan) for plan in goals.plans_for(aim)]
