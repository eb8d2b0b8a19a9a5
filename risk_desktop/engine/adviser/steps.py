"""The next thing to do for a plan."""

from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

from risk_desktop.engine.adviser.plans import Move, Outcome, Plan, outcome_of, placed
from risk_desktop.engine.adviser.position import Position
from risk_desktop.engine.adviser.search import Choice, Search

_SAFE = 0.99  # a battle that is so likely needs no stop
_STOPS_TRIED = 6
_NO_HOPE = 0.03


@dataclass(frozen=True)
class Place:
    armies: tuple[tuple[int, int], ...]  # (territory, armies), the most first


@dataclass(frozen=True)
class MoveIn:
    source: int
    target: int
    armies: int


@dataclass(frozen=True)
class Fight:
    """Roll until the source is down to so many armies, or the target to so many defenders. Then ask again."""

    source: int
    target: int
    dice: int
    until_armies: int = 1
    until_defenders: int = 0


@dataclass(frozen=True)
class EndTurn:
    move: Move | None = None  # the fortifying move


Step: TypeAlias = Place | MoveIn | Fight | EndTurn


def next_step(search: Search, position: Position, choice: Choice, persisting: float = 1.0) -> Step:
    """A battle has no stop for as long as the plan's chance is `persisting` or more."""
    plan, armies = choice.plan, Counter[int]()
    if search.setting.moving_in:
        source, target, least = search.setting.moving_in
        more = sum(each.armies for each in plan.placings if (each.pool, each.territory) == (0, target))
        return MoveIn(source, target, least + more)
    for each in plan.placings:
        armies[each.territory] += each.armies
    if armies:
        return Place(tuple(armies.most_common()))
    return first_fight(search, position, choice, persisting) if plan.legs else EndTurn(plan.move)


def first_fight(search: Search, position: Position, choice: Choice, persisting: float = 1.0) -> Fight:
    """The plan's first battle, once its armies are placed."""
    start, leg = placed(position, choice.plan), choice.plan.legs[0]
    attackers, defenders = round(start.armies[leg.source]) - 1, round(start.armies[leg.target])
    dice = leg.battles.rules.dice_for(attackers, defenders)
    assert dice
    if leg.helps:
        keeps, leaves = leg.helping(attackers)
        return Fight(leg.source, leg.target, dice[0], keeps + 1, leaves)
    if leg.battles.rules.balanced_blitz or leg.battles.fight(attackers, 0, defenders).chance > _SAFE:
        return Fight(leg.source, leg.target, dice[0])
    return Fight(leg.source, leg.target, dice[0], 1 + _giving_up_at(search, start, choice, persisting))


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
