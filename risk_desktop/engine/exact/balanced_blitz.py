"""Balanced Blitz: SMG Studio's published reshaping of a war's exact endings."""

import numpy as np

from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.exact.endings import Endings

_CUTOFF = 0.05
_CHANCE_POWER = 1.3
_TAIL = 0.1
_OUTCOME_POWER = 1.8


def _sharpened(chance: Floats) -> Floats:
    chance = np.where(chance <= _CUTOFF, 0.0, np.where(chance >= 1 - _CUTOFF, 1.0, chance))
    return np.asarray(chance**_CHANCE_POWER / (chance**_CHANCE_POWER + (1 - chance) ** _CHANCE_POWER))


def blitz_chance(chance: Floats) -> Floats:
    """The reshaped chance of conquest, which depends on the true chance alone."""
    return np.clip((_sharpened(chance) - _TAIL) / (1 - 2 * _TAIL), 0, 1)


def _rescaled(endings: Endings, weights: Floats, conquest: float) -> Floats:
    scaled = np.zeros_like(weights)
    for among, total in ((endings.won, conquest), (~endings.won, 1 - conquest)):
        if mass := weights[among].sum():
            scaled[among] = weights[among] / mass * total
    return scaled


def reshaped(endings: Endings) -> Endings:
    chance = np.array(endings.weights[endings.won].sum())
    weights = _rescaled(endings, endings.weights, float(_sharpened(chance)))
    middle = np.diff(weights.cumsum().clip(_TAIL, 1 - _TAIL), prepend=_TAIL)
    final = _rescaled(endings, middle**_OUTCOME_POWER, float(blitz_chance(chance)))
    return Endings.of(endings.attackers, endings.defenders, final)
