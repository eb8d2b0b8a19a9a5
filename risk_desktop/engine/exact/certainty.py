"""Keeping 0 and 1 for what is truly impossible or certain.

A float cannot tell a hopeless war from an impossible one. Playing the war out with the best dice
that the attacker could throw, or the worst, can.
"""

import math
from collections.abc import Callable

from risk_desktop.engine.exact.roll import next_roll
from risk_desktop.engine.rules.rules import Rules

_LEAST = math.nextafter(0.0, 1.0)
_MOST = math.nextafter(1.0, 0.0)


def extreme_survivors(rules: Rules, attackers: int, defenders: int, retreat_at: int, *, lucky: bool) -> int:
    """The attackers who conquer if every roll goes as well, or as badly, as it can; 0 if they fail."""
    while defenders and attackers > retreat_at and (chances := next_roll(rules, attackers, defenders)):
        possible = [lost for lost, chance in enumerate(chances) if chance]
        lost = possible[0 if lucky else -1]
        won = len(chances) - 1 - lost
        spare = ((attackers - max(rules.attack.dice, retreat_at + 1), lost), (defenders - rules.defence.dice, won))
        rolls = 1 + max(0, min(armies // loss for armies, loss in spare if loss))  # all with the same dice
        attackers, defenders = attackers - rolls * lost, defenders - rolls * won
    return 0 if defenders else attackers


def honest_chance(won: float, lost: float, wins_when: Callable[[bool], object]) -> float:
    """The chance of `won` against `lost`. `wins_when(lucky)` says whether that extreme succeeds."""
    if won <= 0:
        return _LEAST if wins_when(True) else 0.0
    if lost <= 0:
        return 1.0 if wins_when(False) else _MOST
    return min(won / (won + lost), _MOST)
