"""A player for fitting the adviser's weights, which needs many games."""

from risk_desktop.board import cards, referee, turns
from risk_desktop.board.actions import Attack, MoveIn, Play, Trade
from risk_desktop.board.board import Board
from risk_desktop.engine.adviser.judge import Weights
from risk_desktop.engine.adviser.plans import Leg, Plan, outcome_of
from risk_desktop.engine.adviser.search import Choice, Search
from risk_desktop.engine.work import finish
from risk_desktop.search.next_action import first_attack, next_action
from risk_desktop.search.view import view_of

_STILL_GOING_WELL = 0.9  # of a plan's first chance


class QuickPlayer:
    """Several times quicker than `advise`, under the classic rules.

    It trades a set as soon as it may, and keeps to a plan, with no new search, for as long as that goes well.
    """

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._choice: Choice | None = None  # with the legs that are not yet won
        self._has_begun: Leg | None = None

    def __call__(self, board: Board) -> Play:
        if not referee.breaches(board, trade := Trade(cards.armies_for_a_set(board))):
            return trade
        if board.fortified:
            return turns.end_turn(board)
        if board.winner and board.moving_in:
            return MoveIn(board.moving_in.most)
        view = view_of(board)
        search, choice = Search(view.setting, self._weights, view.position), self._choice
        if choice and choice.plan.legs and not board.to_place and not (leg := choice.plan.legs[0]).helps:
            if board.moving_in:
                if len(view.position.pools) == 1:
                    self._choice = choice._replace(plan=Plan(legs=choice.plan.legs[1:]))
                    source, _target, least, most = board.moving_in
                    return MoveIn(min(max(round(leg.moving_in((board.holdings[source].armies or 1) - 1)), least), most))
            elif self._has_begun != leg:
                plan, least_chance = Plan(legs=choice.plan.legs), _STILL_GOING_WELL * choice.outcome.chance
                if outcome := outcome_of(view.setting, view.position, plan, least_chance):
                    self._has_begun = leg
                    return first_attack(search, view.position, choice._replace(plan=plan, outcome=outcome))
        self._choice = choice = finish(search.choices(view.position))[0]
        action = next_action(board, search, view.position, choice)
        self._has_begun = choice.plan.legs[0] if isinstance(action, Attack) else None
        if isinstance(action, MoveIn) and len(view.position.pools) > 1:
            self._choice = None
        return action
