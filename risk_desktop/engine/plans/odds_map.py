"""The chance of conquest for every pair of armies up to a size, from one backward table."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact import stack
from risk_desktop.engine.exact.balanced_blitz import blitz_chance
from risk_desktop.engine.exact.certainty import extreme_survivors, honest_chance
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
    true_dice = replace(rules, balanced_blitz=False)
    chances = (yield from stack.worth(true_dice, np.ones((size + 1, 1)), range(1, size + 1)))[:, 1:, 0].T
    if rules.balanced_blitz:
        return OddsMap(blitz_chance(chances))

    def wins_when(attackers: int, defenders: int, lucky: bool) -> int:
        return extreme_survivors(rules, attackers, defenders, 0, lucky=lucky)

    for row, column in np.argwhere((chances <= 0) | (chances >= 1 - 1e-14)).tolist():
        won = round(chances[row, column])
        chances[row, column] = honest_chance(won, 1 - won, partial(wins_when, row + 1, column + 1))
        yield Progress(1.0)
    return OddsMap(chances)
