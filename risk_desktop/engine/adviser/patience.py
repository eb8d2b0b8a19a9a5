"""What ends a stalemate.

Careful players can pile up armies for ever, as whoever strikes first helps a third. A game without an end is won by
nobody. So once the armies on the board dwarf what a round brings, the rivals' losses count for more than the judge
says. That grows with every round, and the leader, who can best afford it, strikes first. A leader who outnumbers all
the others together also marches on their largest stack, as it may take many turns to get within reach of it.
"""

from collections.abc import Sequence

import numpy as np

from risk_desktop.engine.adviser.position import ME, Position, Setting
from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET

_PATIENT_ROUNDS = 7  # of everybody's income and cards, standing on the board
_MOST_IMPATIENCE = 4.0
_FOR_A_STEP = 2.0  # the logarithm of what my odds gain, at most, when all my armies come one border nearer


def _impatience(setting: Setting, position: Position) -> float:
    players, rules = range(len(position.cards)), setting.rules
    income = sum(rules.territory_income(position.owners.count(player)) for player in players)
    income += sum(max(each.bonus, 0) for each in setting.map.continents if position.holder(each.territories) >= ME)
    cards = sum(position.set_value(rules, player) for player in players) / CARDS_IN_A_SET
    return min(max(sum(position.armies) / max(income + cards, 1) - _PATIENT_ROUNDS, 0.0), _MOST_IMPATIENCE)


def _steps_from(setting: Setting, start: int) -> Floats:
    steps, waiting = np.zeros(len(setting.map.territories)), [start]
    for territory in waiting:
        for near in setting.map.neighbours[territory]:
            if near != start and not steps[near]:
                steps[near] = steps[territory] + 1
                waiting.append(near)
    return steps


def gains(setting: Setting, now: Position, boards: Sequence[Position]) -> Floats:
    """The factor by which my odds on each board count for more than the judge says."""
    if not setting.all_owners_known or not (impatience := _impatience(setting, now)):
        return np.ones(len(boards))
    owners, armies = np.array([now.owners, *(each.owners for each in boards)]), [each.armies for each in (now, *boards)]
    mine, theirs = (owners == ME) * armies, (owners > ME) * armies
    rivals = 1 + theirs.sum(axis=1)
    logs = -impatience * np.log(rivals) * (len(now.cards) > 2)
    if mine[0].sum() > rivals[0]:
        distance = mine @ _steps_from(setting, int(theirs[0].argmax())) / mine.sum(axis=1)
        logs -= _FOR_A_STEP * impatience / _MOST_IMPATIENCE * distance
    return np.asarray(np.exp((logs[1:] - logs[0]).clip(-50, 50)))
