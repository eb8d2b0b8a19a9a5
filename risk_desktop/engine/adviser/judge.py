"""Who is winning, from the features of a board and the weights that self-play gave them.

A player's assets are weighed and added up to a worth in armies, and their chance grows as a power of that worth. But a
game often turns on an elimination. So the judge also works out how likely each player is to put each other one out in
the coming round, and takes the mean of the chances over those futures and the one in which everybody survives.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from risk_desktop.engine.adviser.features import ASSETS, HUNTING, SPOILS, WILL, Features, features, turn_order
from risk_desktop.engine.adviser.geography import Figures, geography
from risk_desktop.engine.adviser.position import Position, Setting
from risk_desktop.engine.arrays import Floats
from risk_desktop.resource_folder import RESOURCES

WEIGHTS_FILE = RESOURCES / "adviser.json"
SHAPE = ("power", "power among few", "in danger", "on the hunt")
NAMES = (*ASSETS, *HUNTING, *WILL, *SPOILS, *SHAPE)
_GROUP_ENDS = [*accumulate(map(len, (ASSETS, HUNTING, WILL, SPOILS)))]

# For each kind of cards, `[name, 2]`: the weights with three players or more, and with two.
Weights: TypeAlias = Mapping[str, Figures]

_MOST_FIGURES = 2_000_000  # in one array
_TINY = 1e-12


class Verdict(NamedTuple):
    chances: Figures  # [player, board]
    eliminations: Figures  # [hunter, prey, board]: the chance that this is the first of the coming round


@cache
def fitted_weights() -> Weights:
    found = json.loads(WEIGHTS_FILE.read_bytes())
    return {cards: np.array([each[name] for name in NAMES], np.float32) for cards, each in found.items()}


def _logistic(logit: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(logit / 2)


def verdict(found: Features, weights: Figures) -> Verdict:
    living = found.alive.sum(axis=0)
    assets, hunting, will, spoils, shape = np.split(np.where(living > 2, weights[:, :1], weights[:, 1:]), _GROUP_ENDS)
    power, among_few, in_danger, on_the_hunt = shape
    power = power + among_few / living

    def weighed(each: Figures, figures: Figures) -> Any:
        return np.einsum("fb,f...b->...b", each, figures)

    lead, trades = weighed(hunting, found.hunting), found.trades[:, None]
    with_a_set = lead + hunting[0] * found.set_in_hunt
    able = ((1 - trades) * _logistic(lead) + trades * _logistic(with_a_set)) * found.possible

    worth = np.maximum(weighed(assets, found.assets), 1)
    most = (worth * found.alive).max(axis=0)
    outlook = np.exp(in_danger * able.max(axis=0) + on_the_hunt * able.max(axis=1)) * found.alive
    odds = ((worth / most) ** power + _TINY) * outlook
    total = odds.sum(axis=0)
    worth_after = np.clip(worth[:, None] + weighed(spoils, found.spoils), 1, 20 * most)
    odds_after = (worth_after / most) ** power * outlook[:, None] + _TINY
    total_after = np.maximum(total - odds[:, None] - odds, 0) + odds_after
    after = odds_after / total_after

    tries = able * _logistic(weighed(will, found.will)) * 0.999
    nobody = (1 - tries).prod(axis=1)
    so_far = nobody.cumprod(axis=0)
    eliminations = tries * ((1 - nobody) * so_far / (nobody * tries.sum(axis=1) + _TINY))[:, None]
    shared = np.einsum("ihp,hpb->ib", _bystanders(len(odds)), eliminations / total_after)
    chances = odds * (so_far[-1] / total + shared) + (eliminations * after).sum(axis=1)
    return Verdict(chances / chances.sum(axis=0), eliminations)


@cache
def _bystanders(players: int) -> Figures:
    """[player, hunter, prey]: 1 where the player is neither of the two."""
    other = 1 - np.eye(players, dtype=np.float32)
    return other[:, :, None] * other[:, None, :]


def chances(setting: Setting, positions: Sequence[Position], weights: Weights, placing: int | None = None) -> Floats:
    """`[player, position]`: the chance to win, once my turn has ended; or before I attack, with so many to place."""
    players, mine = len(positions[0].cards), weights[setting.rules.cards]
    at_once = 1 + _MOST_FIGURES // (players * geography(setting.map).attackers.size)
    found = np.empty((players, len(positions)))
    for start in range(0, len(positions), at_once):
        some = slice(start, start + at_once)
        found[turn_order(players, placing), some] = verdict(features(setting, positions[some], placing), mine).chances
    return found
