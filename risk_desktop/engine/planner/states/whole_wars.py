"""Every Balanced Blitz war up to a size, at once.

The true endings of a war are those of the wars that its first roll leads to, weighted by that roll. So wars
are taken by their total of armies, each total as one array, and then reshaped. The cost grows with attackers
times defenders times their sum.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.balanced_blitz import reshaped_weights
from risk_desktop.engine.exact.roll import roll_odds
from risk_desktop.engine.planner.states.counting import Counted
from risk_desktop.engine.rules.rules import Rules

_CELLS_A_UNIT = 4
_NEGLIGIBLE = 1e-100  # dropped before it reaches the slow numbers near the smallest float


class Piece(NamedTuple):
    """The outcomes of some moves. The last three are `[outcome, move]`, or broadcast to that."""

    strength: Ints
    defenders: Ints
    lost: Ints
    won: Ints
    chance: Floats


def _endings(rules: Rules, attackers: int, defenders: int) -> tuple[Ints, Ints]:
    """The armies with which a war can end, from the defender's best to the attacker's best."""
    stuck = range(min(attackers + 1, rules.defence.dice))
    ends = [(few, left) for few in stuck for left in range(1, defenders + 1) if not rules.dice_for(few, left)]
    ends += [(left, 0) for left in range(1, attackers + 1)]
    ordered = np.array(sorted(ends, key=lambda end: (end[0] - end[1], end[0])))
    return ordered[:, 0], ordered[:, 1]


def _piece(attack: Ints, defence: Ints, weights: Floats, ends: tuple[Ints, Ints]) -> Piece:
    """Reshaping keeps only a war's middle endings, so only those are stored."""
    possible = weights > 0
    first, last = possible.argmax(axis=1), weights.shape[1] - 1 - possible[:, ::-1].argmax(axis=1)
    kept = np.minimum(first + np.arange((last - first).max() + 1)[:, None], last)
    chance = weights[np.arange(len(attack)), kept]
    chance[1:][kept[1:] == kept[:-1]] = 0
    lost, won = (
        np.where(chance > 0, armies - left[kept], 0).astype(np.int16)
        for armies, left in zip((attack, defence), ends, strict=True)
    )
    return Piece(attack, defence, lost, won, chance)


def whole_wars(rules: Rules, attackers: int, defenders: int) -> Counted[list[Piece]]:
    plain = replace(rules, balanced_blitz=False)
    end_attackers, end_defenders = _endings(rules, attackers, defenders)
    lead = end_attackers - end_defenders
    recent: dict[int, Floats] = {}  # by the total of armies: [attackers - fewest, ending]
    pieces = []
    for total in range(1, attackers + defenders + 1):
        attack = np.arange(max(0, total - defenders), min(attackers, total) + 1)
        defence = total - attack
        here = recent[total] = np.zeros((len(attack), len(lead)))
        ended = (end_attackers + end_defenders == total).nonzero()[0]
        here[end_attackers[ended] - attack[0], ended] = 1
        fighting = ~here.any(axis=1)
        throws = np.minimum(attack, rules.attack.dice) * 8 + np.minimum(defence, rules.defence.dice)
        reach = slice(*np.searchsorted(lead, [-defence[0], attack[-1] + 1]).tolist())
        for throw in np.unique(throws[fighting]).tolist():
            alike, dice = (throws == throw).nonzero()[0], rules.dice_for(*divmod(throw, 8))
            for lost, won, chance in roll_odds(*dice, rules=plain).outcomes if dice else ():
                start = attack[alike[0]] - lost - max(0, total - lost - won - defenders)
                here[alike[0] : alike[-1] + 1, reach] += (
                    chance * recent[total - lost - won][start : start + len(alike), reach]
                )
        here[here < _NEGLIGIBLE] = 0
        recent.pop(total - rules.defence.dice, None)
        if fighting.any():
            weights = reshaped_weights(here[fighting, reach], end_defenders[reach] == 0)
            pieces.append(
                _piece(attack[fighting], defence[fighting], weights, (end_attackers[reach], end_defenders[reach]))
            )
        yield here.size // _CELLS_A_UNIT
    return pieces
