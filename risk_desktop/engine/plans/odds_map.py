"""The chance of conquest for every pair of armies up to a size, from one backward table."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.certainty import extreme_ending
from risk_desktop.engine.exact.stop_points import StopPoints
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.work import Progress, Work


@dataclass(frozen=True, eq=False)
class OddsMap:
    chances: Floats  # [attackers - 1, defenders - 1]

    @property
    def size(self) -> int:
        return len(self.chances)

    def attackers_for(self, chance: float) -> Ints:
        """For 1, 2, 3... defenders, the fewest attackers who reach the chance; `size + 1` if none on the map do."""
        reached = self.chances >= chance
        return np.where(reached.any(axis=0), reached.argmax(axis=0) + 1, self.size + 1)


def odds_map(rules: Rules, size: int) -> Work[OddsMap]:
    size = limits.MAP_SIZE.check(size)
    model, stops = model_for(rules), StopPoints(rules)
    chances = (yield from model.chances(size, range(1, size + 1)))[:, 1:].T

    def wins_when(attackers: int, defenders: int, lucky: bool) -> bool:
        return not extreme_ending(stops, attackers, defenders, lucky=lucky)[1]

    for row, column in np.argwhere((chances <= 0) | (chances >= 1 - 1e-14)).tolist():
        won = round(chances[row, column])
        chances[row, column] = model.chance_of(won, 1 - won, partial(wins_when, row + 1, column + 1))
        yield Progress(1.0)
    return OddsMap(chances)
