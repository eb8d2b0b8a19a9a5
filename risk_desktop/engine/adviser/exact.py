"""The exact chance of a plan: its battles in their order, with its own rule for how many move in.

It works backwards from the last battle. For each territory it keeps the chance that all later battles from there
succeed, for every number of attackers that may stand on it. The two sides of a fork share no armies, so their chances
multiply. A helper is counted as leaving the defenders at which it stops, though its last roll may leave fewer.
"""

import numpy as np

from risk_desktop.engine.adviser.plans import Leg, Plan, placed
from risk_desktop.engine.adviser.position import Position
from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.rules.stop_rules import retreat_at
from risk_desktop.engine.work import Work, share

_MOST_ARMIES = 1_000  # on one side of a plan
_MOST_ARMIES_SLOWLY = 120  # under rules whose wars take far longer to solve


def exact_chance(position: Position, plan: Plan) -> Work[float | None]:
    """Every battle is fought to the end. None where the armies are too many to afford it."""
    armies = [round(each) for each in placed(position, plan).armies]
    most: dict[int, int] = {}  # attackers that can come to stand on each territory
    for leg in plan.legs:
        most[leg.target] = most.setdefault(leg.source, armies[leg.source] - 1)
    models = [model_for(leg.battles.rules) for leg in plan.legs]
    limit = _MOST_ARMIES_SLOWLY if any(each.whole_grid or each.per_stack for each in models) else _MOST_ARMIES
    if max(*most.values(), sum(armies[target] for target in plan.take)) > limit:
        return None
    later: dict[int, Floats] = {}
    for index, leg in reversed(list(enumerate(plan.legs))):
        if not leg.helps:
            certain = np.ones(most[leg.source] + 1)
            prizes = _prizes(leg, later.pop(leg.target, certain), later.get(leg.source, certain))
            helpers = [each for each in plan.legs[:index] if each.target == leg.target]
            work = _battle(leg, helpers, armies, prizes)
            later[leg.source] = yield from share(work, len(plan.legs) - 1 - index, len(plan.legs))
    chance = min(float(np.prod([curve[-1] for curve in later.values()])), 1.0)
    return models[0].chance_of(chance, 1 - chance, lambda lucky: lucky)


def _prizes(leg: Leg, ahead: Floats, behind: Floats) -> Floats:
    """The chance of all that follows the battle, for each number of its survivors."""
    survivors = np.arange(1, len(ahead))
    moving = np.array([round(leg.moving_in(each)) for each in survivors.tolist()], np.intp)
    return np.append(0.0, ahead[moving - 1] * behind[survivors - moving])


def _battle(leg: Leg, helpers: list[Leg], armies: list[int], prizes: Floats) -> Work[Floats]:
    defenders = np.zeros(armies[leg.target] + 1)  # the chance of each number
    defenders[-1] = 1
    for helper in helpers:
        attackers = armies[helper.source] - 1
        keeps, leaves = helper.helping(attackers)
        before, defenders = defenders, np.zeros(len(defenders))
        for count in before.nonzero()[0].tolist():
            ends = yield from model_for(helper.battles.rules).endings(attackers, count, retreat_at(keeps))
            np.add.at(defenders, np.maximum(ends.defenders, min(leaves, count)), before[count] * ends.weights)
    possible = defenders.nonzero()[0]
    model = model_for(leg.battles.rules)
    chances = yield from model.backwards(prizes[:, None], possible.tolist())
    return np.asarray(defenders[possible] @ chances[:, :, 0])
