"""A map as arrays, so that many boards can be judged at once. Axes are t for territories and c for continents."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.maps.map import Map

Figures: TypeAlias = NDArray[np.float32]


class Geography(NamedTuple):
    attackers: Ints  # [i, t]: the territories that may attack t, filled up with t itself
    borders: Figures  # [t, t]: 1 where the first may attack the second
    exits: Figures  # [t, 1]: how many territories it may attack
    members: Figures  # [c, t]: 1 where the territory is in the continent
    sizes: Figures  # [c, 1]
    bonuses: Figures  # [c]
    appeal: Figures  # [c]: the bonus for each territory by which the continent can be entered


@lru_cache(maxsize=4)
def geography(game_map: Map) -> Geography:
    count = len(game_map.territories)
    borders = np.zeros((count, count), np.float32)
    for source, target in game_map.borders:
        borders[source, target] = 1
    sources = [column.nonzero()[0].tolist() for column in borders.T]
    most = max(1, *map(len, sources))
    attackers = np.array([each + [target] * (most - len(each)) for target, each in enumerate(sources)]).T
    continents = [continent for continent in game_map.continents if continent.territories]
    members = np.zeros((len(continents), count), np.float32)
    for row, continent in zip(members, continents, strict=True):
        row[list(continent.territories)] = 1
    bonuses = np.array([continent.bonus for continent in continents], np.float32)
    entrances = (members * ((1 - members) @ borders > 0)).sum(axis=1)
    appeal = (np.maximum(bonuses, 0) / np.maximum(entrances, 1)).astype(np.float32)
    exits, sizes = borders.sum(axis=1, keepdims=True), members.sum(axis=1, keepdims=True)
    return Geography(attackers.copy(), borders, exits, members, sizes, bonuses, appeal)
