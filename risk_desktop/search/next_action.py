"""The next thing to do for one of the adviser's plans."""

from collections import Counter

from risk_desktop.board.actions import Attack, Fortify, MoveIn, Place, Play
from risk_desktop.board.board import Board
from risk_desktop.board.turns import end_turn
from risk_desktop.engine.adviser.plans import Outcome, Plan, outcome_of, placed
from risk_desktop.engine.adviser.position import Position
from risk_desktop.engine.adviser.search import Choice, Search
from risk_desktop.engine.rules.stop_rules import retreat_at

_SAFE = 0.99  # a battle that is so likely needs no stop
_STOPS_TRIED = 6
_NO_HOPE = 0.03


def next_action(board: Board, search: Search, position: Position, choice: Choice, persisting: float = 1.0) -> Play:
    """A battle has no stop for as long as the plan's chance is `persisting` or more."""
    plan, armies = choice.plan, Counter[int]()
    if waiting := board.moving_in:
        more = sum(each.armies for each in plan.placings if (each.pool, each.territory) == (0, waiting.target))
        return MoveIn(waiting.least + more)
    for each in plan.placings:
        armies[each.territory] += each.armies
    if armies:
        return Place(tuple(armies.most_common()))
    if plan.legs:
        return first_attack(search, position, choice, persisting)
    return Fortify(*plan.move) if plan.move else end_turn(board)


def first_attack(search: Search, position: Position, choice: Choice, persisting: float = 1.0) -> Attack:
    """The plan's first battle, once its armies are placed."""
    start, leg = placed(position, choice.plan), choice.plan.legs[0]
    attackers, defenders = round(start.armies[leg.source]) - 1, round(start.armies[leg.target])
    if leg.helps:
        keeps, leaves = leg.helping(attackers)
        return Attack(leg.source, leg.target, stop=retreat_at(keeps), until_defenders=leaves)
    if leg.battles.rules.balanced_blitz or leg.battles.fight(attackers, 0, defenders).chance > _SAFE:
        return Attack(leg.source, leg.target)
    return Attack(leg.source, leg.target, stop=retreat_at(_giving_up_at(search, start, choice, persisting)))


def _giving_up_at(search: Search, start: Position, choice: Choice, persisting: float) -> int:
    """The attackers at which staying put becomes the better choice, in a battle that has been going badly."""
    leg, plan, stop = choice.plan.legs[0], Plan(legs=choice.plan.legs), 0
    attackers, defenders = round(start.armies[leg.source]) - 1, round(start.armies[leg.target])
    tried = sorted({round((attackers - 1) ** (step / _STOPS_TRIED)) for step in range(_STOPS_TRIED + 1)})
    pairs = []
    for left in tried if attackers > 1 else ():
        armies = list(start.armies)
        armies[leg.source] = left + 1
        armies[leg.target] = max(defenders - round((attackers - left) / leg.battles.toll / 2), 1)
        state = start._replace(armies=armies)
        pairs += [outcome_of(search.setting, state, plan, _NO_HOPE) or Outcome(0.0, state), Outcome(1.0, state)]
    values = [value for value, _ in search.values(pairs)]
    for left, going_on, value, staying in zip(tried, pairs[::2], values[::2], values[1::2], strict=False):
        if value + going_on.chance * choice.from_what_follows >= staying or going_on.chance >= persisting:
            break
        stop = left
    return stop
