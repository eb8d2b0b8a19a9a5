"""Who is winning: each player's features are weighed and added up, and a softmax turns the sums into chances."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from risk_desktop.engine.adviser.features import features
from risk_desktop.engine.adviser.position import ME, Position, Setting
from risk_desktop.engine.arrays import Floats
from risk_desktop.resource_folder import RESOURCES

WEIGHTS_FILE = RESOURCES / "adviser.json"

# For each kind of cards and each feature: its weight with three players or more, and with two.
Weights: TypeAlias = Mapping[str, Mapping[str, Sequence[float]]]

_UNFINISHED = 0.99  # a game that is as good as won counts for less than one that is over


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def chances(setting: Setting, positions: Sequence[Position], weights: Weights, placing: int | None = None) -> Floats:
    """`[player, position]`: the chance to win, once my turn has ended; or before I attack, with so many to place."""
    found, alive = features(setting, positions, placing)
    mine = weights[setting.rules.cards]
    several, two = np.tensordot(np.array(list(mine.values())).T, np.array([found[name] for name in mine]), 1)
    scores = np.where(alive, np.where(alive.sum(axis=0) > 2, several, two), -np.inf)
    odds: Floats = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


def values(setting: Setting, positions: Sequence[Position], weights: Weights) -> list[float]:
    """What it is worth to me to end my turn in each position."""
    found = chances(setting, positions, weights)
    worth: list[float] = np.where(found[1:].any(axis=0), _UNFINISHED * found[ME], 1.0).tolist()
    return worth
