"""Every ending of a war in which both sides throw as many dice as they may.

While both sides have armies for full dice, every roll removes the same number of armies, so the
attacker's losses after n rolls are the n-th power of the roll's polynomial. Armies never grow, so
a war that is still in that region has never left it, and the power needs no correction at the
edges. Only its few coefficients next to each edge are wanted: one jump, by repeated squaring, goes
to the first roll that can reach the edge, and from there they are read off 128 rolls at a time.
Beyond the edges, one side has fewer dice; each such line of states is a geometric series.

Time grows in proportion to the armies. Nothing is subtracted, so small chances keep their digits.
Wars of up to `WHOLE` armies in all drop only what a float cannot hold. Larger ones drop terms below
1e-30: at most 2e6 a step, each counted at most 2e6 times, which stays under `DROPPED`.
"""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.roll import next_roll
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.work import Progress, Work, share

WHOLE = 4_000
DROPPED = 1e-16
NEGLIGIBLE = 1e-30
_UNDERFLOW = 1e-300
_BLOCK = 128

Chances: TypeAlias = tuple[float, ...]  # that one side loses 0, 1, 2... of a roll's pairs
Lines: TypeAlias = Mapping[int, Floats]  # by one side's armies: the chances over the other side's
_Band: TypeAlias = tuple[int, Floats]  # a polynomial: its lowest power, and the coefficients from there


@lru_cache(maxsize=32)
def small_powers(chances: Chances) -> Floats:
    """Row n holds the chances of each total loss in n rolls."""
    pairs = len(chances) - 1
    table = np.zeros((_BLOCK + 1, _BLOCK * pairs + 1))
    roll = row = np.array(chances)
    table[0, 0] = 1
    for rolls in range(1, _BLOCK + 1):
        table[rolls, : len(row)] = row
        row = np.convolve(row, roll)
    return table


def _trimmed(lowest: int, terms: Floats, floor: float) -> _Band:
    kept = (terms > floor).nonzero()[0]
    return (lowest + int(kept[0]), terms[kept[0] : kept[-1] + 1]) if kept.size else (lowest, terms[:0])


def total_losses(chances: Chances, rolls: int, floor: float = NEGLIGIBLE) -> _Band:
    """The least total loss worth counting in so many rolls, and the chances from there up."""
    if rolls <= _BLOCK:
        lowest, terms = _trimmed(0, small_powers(chances)[rolls], floor)
    else:
        lowest, half = total_losses(chances, rolls // 2, floor)
        terms = np.convolve(half, half)
        lowest, terms = _trimmed(2 * lowest, np.convolve(terms, chances) if rolls % 2 else terms, floor)
    return lowest, terms / terms.sum()  # or a rounding error in the sum would double with every squaring


def _first_roll_in_reach(chances: Chances, loss: int, floor: float) -> int:
    """Before this roll, a total of `loss` or more is rarer than `floor`, by Hoeffding's bound."""
    pairs = len(chances) - 1
    if loss < _BLOCK:
        return 0
    mean = sum(lost * chance for lost, chance in enumerate(chances))
    reach = pairs * math.sqrt(-math.log(floor) / 2)
    root = 2 * loss / (reach + math.sqrt(reach * reach + 4 * mean * loss))
    return max(int(root * root), loss // pairs - 1)


def _rim(chances: Chances, spare: int, last_roll: int, floor: float) -> Work[tuple[int, Floats]]:
    """The first roll of interest, and from there `[i, roll]`: the chance of a total loss of `spare - i`."""
    pairs = len(chances) - 1
    first = _first_roll_in_reach(chances, spare - pairs, floor)
    blocks = [np.zeros((pairs, 0))]
    if first <= last_roll:
        lowest, band = total_losses(chances, first, floor)
        table = small_powers(chances)
        width = min(table.shape[1], spare + 1)
        for roll in range(first, last_roll + 1, _BLOCK):
            if roll > first:
                yield Progress((roll - first) / (last_roll + 1 - first))
                shift, step = total_losses(chances, _BLOCK, floor)
                lowest, band = _trimmed(lowest + shift, np.convolve(band, step), floor)
            band = band[: max(0, spare + 1 - lowest)]  # what has crossed the edge never returns
            if not band.size:
                break
            backwards = np.zeros(width + pairs)
            gap = spare + 1 - lowest - len(band)
            near = band[::-1][: max(0, len(backwards) - gap)]
            backwards[gap : gap + len(near)] = near
            windows = np.array([backwards[i : i + width] for i in range(pairs)])
            blocks.append(windows @ table[: min(_BLOCK, last_roll + 1 - roll), :width].T)
    return first, np.concatenate(blocks, axis=1)


def _cross_edge(
    lines: Lines, chances: Chances, own: tuple[int, int], other: tuple[int, int], floor: float
) -> Work[None]:
    """Put on `lines` the wars whose `own` side falls short of full dice while the other still had them.

    Each side is given as its armies, and the fewest with which it fights on with full dice.
    """
    (armies, edge), (others, other_edge) = own, other
    pairs = len(chances) - 1
    spare = armies - edge
    first, rim = yield from _rim(chances, spare, (spare + others - other_edge) // pairs, floor)
    for above in range(min(pairs, spare + 1)):
        # After `roll` rolls the other side has `start - pairs * roll` armies.
        start = others + spare - above
        soonest = max(first, -((above - spare) // pairs))
        latest = min(first + rim.shape[1] - 1, (start - other_edge) // pairs)
        if soonest > latest:
            continue
        visits = rim[above, soonest - first : latest - first + 1][::-1]
        for lost in range(above + 1, pairs + 1):
            fewest = start - pairs * latest - (pairs - lost)
            lines[edge + above - lost][fewest : fewest + pairs * len(visits) : pairs] += chances[lost] * visits


def settle(line: Floats, chance: float, step: int, floor: float = NEGLIGIBLE) -> None:
    """Solve `line[i] += chance * line[i + step]` from the top down, in place, by doubling the step."""
    while step < len(line) and chance > floor:
        line[:-step] += chance * line[step:]
        chance, step = chance * chance, 2 * step


def drain(lines: Lines, armies: int, edge: int, chances: Chances, floor: float = NEGLIGIBLE) -> None:
    """Fight out the wars on `lines[armies]` for as long as the other side has `edge` armies or more."""
    line = lines[armies]
    held = (line[edge:] > 0).nonzero()[0]
    if not chances or not held.size:
        return
    pairs, unhurt = len(chances) - 1, chances[0]
    rolls = len(line) if unhurt >= 1 else math.ceil(math.log(floor) / math.log(max(unhurt, floor)))
    low, high = edge + max(0, int(held[0]) - pairs * rolls), edge + int(held[-1]) + 1
    visits = line[low:high].copy()
    line[low:high] = 0
    settle(visits, unhurt, pairs, floor)
    if low == edge:
        line[edge - pairs : min(edge, high - pairs)] += unhurt * visits[:pairs]
    for lost in range(1, pairs + 1):
        lines[armies - lost][low - pairs + lost : high - pairs + lost] += chances[lost] * visits


def roll_once(lines: Lines, armies: int, others: int, chances: Chances) -> None:
    """Move the wars at `lines[armies][others]` on by one roll."""
    if chances and (chance := float(lines[armies][others])):
        lines[armies][others] = 0
        for lost, likelihood in enumerate(chances):
            lines[armies - lost][others - (len(chances) - 1 - lost)] += chance * likelihood


def _endings_on(lines: Lines) -> Iterator[tuple[Ints, Ints, Floats]]:
    for armies, line in lines.items():
        others = (line > 0).nonzero()[0]
        yield np.full(len(others), armies), others, line[others]


def endings(rules: Rules, attackers: int, defenders: int, retreat_at: int) -> Work[Endings]:
    """For a war that has at least one roll."""
    floor = _UNDERFLOW if attackers + defenders <= WHOLE else NEGLIGIBLE
    attack_edge, defence_edge = max(rules.attack.dice, retreat_at + 1), rules.defence.dice
    few_attackers = range(attack_edge - 1, attack_edge - 1 - rules.attack.dice, -1)
    few_defenders = range(defence_edge - 1, -1, -1)
    rows = {armies: np.zeros(max(defenders + 1, defence_edge)) for armies in few_attackers}
    columns = {armies: np.zeros(max(attackers + 1, attack_edge)) for armies in few_defenders}

    if attackers < attack_edge:
        rows[attackers][defenders] = 1
    elif defenders < defence_edge:
        columns[defenders][attackers] = 1
    else:
        full = next_roll(rules, attackers, defenders)
        attack, defence = (attackers, attack_edge), (defenders, defence_edge)
        yield from share(_cross_edge(columns, full[::-1], defence, attack, floor), 0, 2)
        for column in columns.values():
            column[:attack_edge] = 0  # a roll that crosses both edges is counted with the attacker's
        yield from share(_cross_edge(rows, full, attack, defence, floor), 1, 2)

    for few in few_defenders:
        drain(columns, few, attack_edge, next_roll(rules, attack_edge, few)[::-1], floor)
        for armies in few_attackers:
            rows[armies][few] += columns[few][armies]
            columns[few][armies] = 0
        yield Progress(1.0)
    for few in few_attackers:
        if few > retreat_at:
            drain(rows, few, defence_edge, next_roll(rules, few, defence_edge), floor)
            for armies in few_defenders:
                roll_once(rows, few, armies, next_roll(rules, few, armies))
            yield Progress(1.0)
    found = [*_endings_on(rows), *((left, few, chances) for few, left, chances in _endings_on(columns))]
    return Endings.of(*map(np.concatenate, zip(*found, strict=True)))
