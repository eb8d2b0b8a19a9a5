"""Quick estimates of one battle, for screening thousands of them. No figure from here is shown as exact.

Small battles are read from a table that the exact engine fills once for each set of dice. A larger battle, or one
whose attackers are uncertain because they come from earlier battles, is a normal approximation: the chance rises
around the number of attackers that makes it even, and the losses are those of a stack that never runs short of dice.
"""

from dataclasses import replace
from functools import lru_cache
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.work import finish

_ATTACKERS, _DEFENDERS = 160, 24  # the table's size
_NINE_IN_TEN = 1.2816  # standard deviations
_SURE = 4.5  # standard deviations
_RARE = 1e-9


class Fight(NamedTuple):
    chance: float
    attackers: float  # left on average, if they win
    variance: float  # of those
    defenders: float  # left on average, if they hold


class _Defenders(NamedTuple):
    """What it takes to beat one number of defenders."""

    loss: float
    loss_variance: float
    even: float  # the attackers that have half a chance
    even_variance: float  # of the normal curve that the chance follows around there


class Battles:
    """Get one from `battles_for`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        sizes, defenders = np.arange(_ATTACKERS + 1.0), range(1, _DEFENDERS + 1)
        dice = model_for(replace(rules, balanced_blitz=False))
        sums = finish(dice.backwards(sizes[:, None] ** np.arange(3), defenders))
        won = np.maximum(sums[:, :, 0], _RARE)
        left = np.maximum(sums[:, :, 1] / won, 1)
        variance = np.maximum(sums[:, :, 2] / won - left**2, 0)
        chances = finish(model_for(rules).chances(_ATTACKERS, defenders))
        self._small: list[list[list[float]]] = np.stack([chances, left, variance], axis=2).tolist()
        self._rows = [_Defenders(0.0, 0.0, 0.0, 0.0)]
        for row, curve in enumerate(np.maximum.accumulate(chances, axis=1)):
            even, likely = (_attackers_for(chance, curve.tolist()) for chance in (0.5, 0.9))
            loss = max(_ATTACKERS - float(left[row, -1]), 0.0)
            spread = max((likely - even) / _NINE_IN_TEN, 0.1)
            self._rows.append(_Defenders(loss, float(variance[row, -1]), even, spread**2))
        half, last = self._rows[_DEFENDERS // 2], self._rows[-1]
        self._slope = _Defenders(*(max(b - a, 0) / (_DEFENDERS // 2) for a, b in zip(half, last, strict=True)))
        self.toll = max(self._slope.loss, self._slope.even, 0.01)  # the attackers that each further defender costs
        self._row = lru_cache(maxsize=1024)(self._row_for)
        self.may_move_in = lru_cache(maxsize=1024)(self._may_move_in)

    def _may_move_in(self, survivors: int, exposed: bool) -> tuple[int, int]:
        """The fewest and the most. Where all may, the most is one more, as a mean number may have been rounded down."""
        allowed = self.rules.may_move_in(survivors, min(survivors, self.rules.attack.dice), exposed=exposed)
        return allowed[0], allowed[-1] + (allowed[-1] == survivors)

    def _row_for(self, defenders: float) -> _Defenders:
        nearest = min(round(defenders), _DEFENDERS)
        row, more = self._rows[nearest], defenders - nearest
        return _Defenders(*(a + more * b for a, b in zip(row, self._slope, strict=True))) if more else row

    def cost(self, defenders: float) -> float:
        """The attackers that are lost on average, and the one that must stay on the conquest."""
        return self._row(defenders).loss + 1

    def fight(self, attackers: float, variance: float, defenders: float) -> Fight:
        """A battle to the end, by attackers whose number has this mean and variance."""
        loss, loss_variance, even, even_variance = self._row(defenders)
        spread = sqrt(variance + even_variance)
        lead = (attackers - even) / spread
        if lead > _SURE:
            return Fight(1.0, max(attackers - loss, 1.0), variance + loss_variance, 1.0)
        if lead < -_SURE or attackers < 1:
            return Fight(0.0, 1.0, 0.0, defenders)
        chance, density = erfc(-lead / sqrt(2)) / 2, exp(-lead * lead / 2) / sqrt(2 * pi)
        holding = min(spread * (density / (1 - chance) - lead) / self.toll + 0.5, defenders)
        if not variance and attackers < _ATTACKERS and defenders <= _DEFENDERS:
            whole, part = int(attackers), attackers % 1
            (chance, left, variance), above = self._small[round(defenders) - 1][whole : whole + 2]
            chance, left = chance + part * (above[0] - chance), left + part * (above[1] - left)
            return Fight(chance, left, variance, max(holding, 1.0))
        luck, variance = density / chance, variance + loss_variance  # the mean of the winners, in deviations
        left = max(attackers - loss + luck * sqrt(variance), 1.0)
        return Fight(chance, left, variance * (1 - luck * (luck + lead)), max(holding, 1.0))


def _attackers_for(chance: float, curve: list[float]) -> float:
    """Where a rising curve reaches the chance. If it never does, a number beyond it that grows with the chance."""
    for attackers, reached in enumerate(curve):
        if reached >= chance:
            return attackers - (reached - chance) / (reached - curve[attackers - 1])
    return len(curve) * (1 + chance - curve[-1])


@lru_cache(maxsize=32)
def battles_for(rules: Rules) -> Battles:
    return Battles(rules)
