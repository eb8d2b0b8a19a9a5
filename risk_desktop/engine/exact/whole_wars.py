"""Every Balanced Blitz war up to a size, at once.

The true endings of a war are those of the wars that its first roll leads to, weighted by that roll. So wars
are taken by their total of armies, each total as one array, and then reshaped. The cost grows with attackers
times defenders times their sum.
"""

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints, groups
from risk_desktop.engine.counting import Counted, passes
from risk_desktop.engine.exact.balanced_blitz import reshaped_weights
from risk_desktop.engine.exact.roll import roll_odds
from risk_desktop.engine.rules.rules import MOST_DICE, Rules

_NEGLIGIBLE = 1e-100  # dropped before it reaches the slow numbers near the smallest float
_PLENTY = MOST_DICE + 2  # fewer armies than this may change the dice


def _endings(rules: Rules, attackers: int, defenders: int) -> tuple[Ints, Ints]:
    """The armies with which a war can end, from the defender's best to the attacker's best."""
    stuck = range(min(attackers + 1, _PLENTY))
    ends = [(few, left) for few in stuck for left in range(1, defenders + 1) if not rules.dice_for(few, left)]
    ends += [(left, 0) for left in range(1, attackers + 1)]
    ordered = np.array(sorted(ends, key=lambda end: (end[0] - end[1], end[0])), np.int16)
    return ordered[:, 0], ordered[:, 1]


def _middle(weights: Floats) -> tuple[Ints, Floats]:
    """Reshaping keeps only a war's middle endings. Gives those of each war, padded with chances of 0."""
    possible = weights > 0
    first, last = possible.argmax(axis=1), weights.shape[1] - 1 - possible[:, ::-1].argmax(axis=1)
    wanted = first[:, None] + np.arange((last - first).max() + 1)
    kept = np.minimum(wanted, last[:, None])
    return kept.astype(np.int16), np.take_along_axis(weights, kept, axis=1) * (kept == wanted)


def whole_wars(rules: Rules, attackers: int, defenders: int) -> Counted[tuple[Ints, Ints, Floats]]:
    """The attackers lost, the defenders lost and the chance, each `[attackers, defenders, outcome]`."""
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
        reach = slice(*np.searchsorted(lead, [-defence[0], attack[-1] + 1]).tolist())
        for throw, alike in groups(np.minimum(attack, _PLENTY - 1) * _PLENTY + np.minimum(defence, _PLENTY - 1)):
            rows, dice = np.arange(len(attack))[alike], rules.dice_for(*divmod(throw, _PLENTY))
            for lost, won, chance in roll_odds(*dice, rules=rules).outcomes if dice else ():
                start = attack[rows[0]] - lost - max(0, total - lost - won - defenders)
                before = recent[total - lost - won][start : start + len(rows), reach]
                here[rows[0] : rows[-1] + 1, reach] += chance * before
        here[here < _NEGLIGIBLE] = 0
        recent.pop(total - rules.defence.dice, None)
        if fighting.any():
            ending, chances = _middle(reshaped_weights(here[fighting, reach], end_defenders[reach] == 0))
            pieces.append((attack[fighting], defence[fighting], ending + reach.start, chances))
        yield passes(40, here[:, reach].size) + passes(100)
    shape = attackers + 1, defenders + 1, max((piece[-1].shape[1] for piece in pieces), default=1)
    table = np.zeros(shape, np.int16), np.zeros(shape, np.int16), np.zeros(shape)
    while pieces:
        attack, defence, ending, chances = pieces.pop()
        columns = attack[:, None] - end_attackers[ending], defence[:, None] - end_defenders[ending], chances
        for array, column in zip(table, columns, strict=True):
            array[attack, defence, : chances.shape[1]] = column * (chances > 0)
        yield passes(15, chances.size)
    return table
