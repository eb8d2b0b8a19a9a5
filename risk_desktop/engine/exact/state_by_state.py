"""Wars solved over the whole grid of attackers and defenders.

This is the general method, for when a roll's chances or the stop rule depend on both armies. Every
roll lowers the sum of the armies, so the states with one sum, a diagonal of the grid, do not depend
on each other, and numpy takes them whole. Time and memory grow with attackers times defenders.
Nothing is left out, and nothing is subtracted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.roll import next_roll
from risk_desktop.engine.exact.stop_points import StopPoints
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.work import Progress, Work


class RollChances(Protocol):
    """What the next roll costs, wherever a war stands."""

    @property
    def splits(self) -> Sequence[tuple[int, int]]:
        """Each way in which a roll can go: what the attacker loses, and what the defender loses."""

    def moves(self, attackers: Ints, defenders: Ints) -> Floats:
        """`[split, state]`: the chance of each of `splits` at each of these armies."""


@dataclass(frozen=True, eq=False)
class RollTable:
    """`RollChances` that are looked up. Armies past the table's edge roll as those on it do."""

    splits: Sequence[tuple[int, int]]
    chances: Floats  # [split, attackers, defenders]

    @staticmethod
    def of_fixed_dice(rules: Rules) -> "RollTable":
        """For sides that throw all that they may."""
        found = {
            (lost, len(chances) - 1 - lost, attack, defence): chance
            for attack in range(1, rules.attack.full_strength + 1)
            for defence in range(1, rules.defence.full_strength + 1)
            for chances in [next_roll(rules, attack, defence)]
            for lost, chance in enumerate(chances)
        }
        splits = sorted({(lost, won) for lost, won, _, _ in found})
        table = np.zeros((len(splits), rules.attack.full_strength + 1, rules.defence.full_strength + 1))
        for (lost, won, attack, defence), chance in found.items():
            table[splits.index((lost, won)), attack, defence] = chance
        return RollTable(splits, table)

    @staticmethod
    def of(rolls: RollChances, attackers: int, defenders: int) -> Work["RollTable"]:
        """For chances that are slow to work out, and asked for again and again."""
        table, holders = np.zeros((len(rolls.splits), attackers + 1, defenders + 1)), np.arange(1, defenders + 1)
        for size in range(1, attackers + 1):
            table[:, size, 1:] = rolls.moves(np.full(defenders, size), holders)
            yield Progress(size / attackers)
        return RollTable(rolls.splits, table)

    def moves(self, attackers: Ints, defenders: Ints) -> Floats:
        splits, rows, columns = self.chances.shape
        cells = np.minimum(attackers, rows - 1) * columns + np.minimum(defenders, columns - 1)
        return np.asarray(self.chances.reshape(splits, -1).take(cells, axis=1))


def diagonals(stops: StopPoints, attackers: int, defenders: int, *, rising: bool) -> Iterator[tuple[Ints, Ints, float]]:
    """The states that still have a roll, grouped by their sum of armies, each group with the share of work done."""
    going = stops.going(np.arange(attackers + 1)[:, None], np.arange(defenders + 1)[None, :])
    mirrored = going[:, ::-1]  # numpy's diagonals run the other way
    totals = range(2, attackers + defenders + 1)
    for index, total in enumerate(totals if rising else reversed(totals)):
        attack = mirrored.diagonal(defenders - total).nonzero()[0] + max(0, total - defenders)
        if attack.size:
            yield attack, total - attack, index / len(totals)


def forwards(rolls: RollChances, stops: StopPoints, stack: Floats, defenders: int) -> Work[Endings]:
    """How the war ends when `stack[n]` is the chance that n attackers begin it."""
    pad = max(map(max, rolls.splits))  # a loss that cannot happen has no chance, but must land in the grid
    grid = np.zeros((pad + len(stack), pad + defenders + 1))
    grid[pad:, -1] = stack
    chances, width = grid.ravel(), grid.shape[1]
    steps = np.array([lost * width + won for lost, won in rolls.splits])[:, None]
    for attack, defence, done in diagonals(stops, len(stack) - 1, defenders, rising=False):
        cells = attack * width + defence + pad * (width + 1)
        reached = chances[cells].nonzero()[0]
        if reached.size:
            cells = cells[reached]
            flows = rolls.moves(attack[reached], defence[reached]) * chances[cells]
            chances[cells] = 0
            np.add.at(chances, (cells - steps).ravel(), flows.ravel())
        yield Progress(done)
    rows, columns = (grid > 0).nonzero()
    return Endings.of(rows - pad, columns - pad, grid[rows, columns])


def backwards(rolls: RollChances, stops: StopPoints, prizes: Floats, defenders: int) -> Work[Floats]:
    """`[defenders, attackers, k]`: the mean prize, where conquering with n attackers wins `prizes[n, k]`."""
    pad = max(map(max, rolls.splits))
    grid = np.zeros((pad + defenders + 1, pad + len(prizes), prizes.shape[1]))
    grid[pad, pad:] = prizes
    worth, width = grid.reshape(-1, prizes.shape[1]), grid.shape[1]
    steps = np.array([won * width + lost for lost, won in rolls.splits])[:, None]
    for attack, defence, done in diagonals(stops, len(prizes) - 1, defenders, rising=True):
        cells = defence * width + attack + pad * (width + 1)
        worth[cells] = np.einsum("ms,msk->sk", rolls.moves(attack, defence), worth.take(cells - steps, axis=0))
        yield Progress(done)
    return grid[pad:, pad:]
