"""One war of a plan, for every size of attacking stack at once.

`survivors` carries the chances of each stack size forwards through the war. `worth` carries a prize
for each size of surviving stack backwards, which answers for all starting sizes in one pass. With
fixed dice both take one defender at a time, with a few array operations over the stack sizes, so
time grows with attackers times defenders. Runs of bad luck rarer than 1e-30 are left out.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.fixed_dice import drain, roll_once, settle
from risk_desktop.engine.exact.look_first import best_defence
from risk_desktop.engine.exact.roll import next_roll
from risk_desktop.engine.exact.war import War, solve_war
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.work import Progress, Work, part, share

_KEPT_WARS = 20_000


@lru_cache(maxsize=2)
def _blitzes(rules: Rules) -> dict[tuple[int, int], Endings]:
    """Plans ask for the same reshaped wars again and again."""
    return {}


def blitz_endings(rules: Rules, attackers: int, defenders: int) -> Work[Endings]:
    kept = _blitzes(rules)
    endings = kept.get((attackers, defenders))
    if endings is None:
        endings = (yield from solve_war(War(attackers, defenders, rules))).endings
        if len(kept) >= _KEPT_WARS:
            kept.clear()
        kept[attackers, defenders] = endings
    return endings


def _fixed_survivors(rules: Rules, stack: Floats, defenders: int) -> Work[tuple[Floats, float]]:
    full = rules.attack.dice
    columns: defaultdict[int, Floats] = defaultdict(lambda: np.zeros(max(len(stack), full)))
    columns[defenders][: len(stack)] = stack
    failed = 0.0
    for left in range(defenders, 0, -1):
        drain(columns, left, full, next_roll(rules, full, left)[::-1])
        for few in range(full - 1, 0, -1):
            roll_once(columns, left, few, next_roll(rules, few, left)[::-1])
        failed += float(columns.pop(left).sum())
        yield Progress(1 - left / defenders)
    return columns[0][: len(stack)], failed


def survivors(rules: Rules, stack: Floats, defenders: int) -> Work[tuple[Floats, float]]:
    """The chance of conquering with each number of attackers left, and the chance of failing."""
    sizes: list[int] = stack.nonzero()[0].tolist()
    after, failed = np.zeros(len(stack)), 0.0

    def add(endings: Endings, weight: float) -> float:
        won = endings.won
        after[endings.attackers[won]] += weight * endings.weights[won]
        return weight * float(endings.weights[~won].sum())

    if not sizes:
        return after, failed
    stack = stack[: sizes[-1] + 1]
    if rules.balanced_blitz:
        for index, size in enumerate(sizes):
            failed += add((yield from share(blitz_endings(rules, size, defenders), index, len(sizes))), stack[size])
            yield Progress((index + 1) / len(sizes))
    elif rules.look_first:
        table = yield from share(best_defence(rules, sizes[-1], defenders), 0, 2)
        failed = add((yield from share(table.endings(stack, defenders), 1, 2)), 1.0)
    else:
        after[: len(stack)], failed = yield from _fixed_survivors(rules, stack, defenders)
    return after, float(failed)


def _fixed_worth(rules: Rules, prizes: Floats, wanted: Sequence[int]) -> Work[Floats]:
    full, sizes, last = rules.attack.dice, len(prizes), max(wanted)
    columns = {0: prizes}
    found: dict[int, Floats | None] = dict.fromkeys(wanted)
    for left in range(1, last + 1):
        column = columns[left] = np.zeros_like(prizes)
        for few in range(1, min(full, sizes)):
            chances = next_roll(rules, few, left)
            for lost, chance in enumerate(chances):
                column[few] += chance * columns[left - (len(chances) - 1 - lost)][few - lost]
        if sizes > full and (chances := next_roll(rules, full, left)):
            pairs = len(chances) - 1
            many = np.zeros_like(column[full:])
            for lost, chance in enumerate(chances):  # the last term reads only the few attackers done above
                many += chance * columns[left - pairs + lost][full - lost : sizes - lost]
            settle(many[::-1], chances[-1], pairs)
            column[full:] = many
        if left in found:
            found[left] = column
        columns.pop(left - rules.defence.dice, None)
        yield Progress(left / last)
    return np.array([found[defenders] for defenders in wanted])


def worth(rules: Rules, prizes: Floats, wanted: Sequence[int]) -> Work[Floats]:
    """`[i, attackers, k]`: the mean prize against `wanted[i]` defenders.

    Conquering with n attackers left wins `prizes[n, k]`, and failing wins nothing.
    """
    most = len(prizes) - 1
    if rules.balanced_blitz:
        table = np.zeros((len(wanted), *prizes.shape))
        for row, defenders in enumerate(wanted):
            for size in range(1, most + 1):
                done = (row + size / most) / len(wanted)
                endings = yield from part(blitz_endings(rules, size, defenders), done, done)
                table[row, size] = endings.weights[endings.won] @ prizes[endings.attackers[endings.won]]
        return table
    if rules.look_first:
        defence = yield from share(best_defence(rules, most, max(wanted)), 0, 2)
        return (yield from share(defence.worth(prizes, max(wanted)), 1, 2))[list(wanted)]
    return (yield from _fixed_worth(rules, prizes, wanted))
