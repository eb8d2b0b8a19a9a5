"""A map as arrays, so that many boards can be searched and judged at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Ints, Singles
from risk_desktop.engine.maps.map import Continent


class Geography(NamedTuple):
    sources: Ints  # [i, territory]: the territories that may attack it, filled up with the territory itself
    targets: Ints  # [i, territory]: those that it may attack, likewise
    borders: Singles  # [source, target]: 1 where the first may attack the second
    members: Singles  # [continent, territory]: 1 where the territory is in the continent
    sizes: Singles  # [continent, 1]. It is -1 for a continent with no territories, which nobody can hold
    bonuses: Singles  # [continent]
    appeal: Singles  # [continent]: the bonus for each territory by which the continent can be entered

    @property
    def size(self) -> int:
        return len(self.borders)

    def best_source(self, figures: Any) -> Any:
        """For each territory, the greatest figure among those that may attack it. Territories are the last but one."""
        return figures.take(self.sources, axis=-2).max(axis=-3)

    def best_target(self, figures: Any) -> Any:
        return figures.take(self.targets, axis=-2).max(axis=-3)

    def facing(self, others: Any) -> Any:
        """`[territory, board]`: whether it may attack any of these."""
        return self.borders @ others.astype(np.float32) > 0


def _padded(rows: Singles) -> Ints:
    lists = [row.nonzero()[0].tolist() for row in rows]
    most = max(1, *map(len, lists))
    return np.array([each + [own] * (most - len(each)) for own, each in enumerate(lists)]).T.copy()


@lru_cache(maxsize=8)
def geography(neighbours: Sequence[Sequence[int]], continents: Sequence[Continent] = ()) -> Geography:
    borders = np.zeros((len(neighbours), len(neighbours)), np.float32)
    for source, targets in enumerate(neighbours):
        borders[source, list(targets)] = 1
    members = np.zeros((len(continents), len(neighbours)), np.float32)
    for row, continent in zip(members, continents, strict=True):
        row[list(continent.territories)] = 1
    sizes = np.array([len(continent.territories) or -1 for continent in continents], np.float32)[:, None]
    bonuses = np.array([continent.bonus for continent in continents], np.float32)
    entrances = (members * ((1 - members) @ borders > 0)).sum(axis=1)
    appeal = (np.maximum(bonuses, 0) / np.maximum(entrances, 1)).astype(np.float32)
    return Geography(_padded(borders.T), _padded(borders), borders, members, sizes, bonuses, appeal)
