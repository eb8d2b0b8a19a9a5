"""Luck: armies lost against what the same rolls cost on average, and how rare that is.

The losses of independent rolls add up, so their exact distribution is a product of powers of the
rolls' polynomials. The rarity is its tail from the actual losses outwards, those included.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from risk_desktop.engine.exact.fixed_dice import Chances, total_losses
from risk_desktop.engine.work import Progress, Work
from risk_desktop.table.move import Move

_EVEN = 1e-9


@lru_cache(maxsize=1024)
def _mean(chances: Chances) -> float:
    return sum(lost * chance for lost, chance in enumerate(chances))


@dataclass(frozen=True)
class Record:
    """What a player's rolls were, and what they cost."""

    rolls: tuple[tuple[Chances, int], ...]
    lost: int

    @property
    def count(self) -> int:
        return sum(count for _, count in self.rolls)

    @property
    def armies(self) -> float:
        """Above zero for good luck."""
        saved = sum(_mean(chances) * count for chances, count in self.rolls) - self.lost
        return saved if abs(saved) > _EVEN else 0.0


@dataclass(frozen=True)
class Luck:
    record: Record
    rarity: float  # the chance of luck this bad or worse; for good luck, this good or better


def luck_of(record: Record) -> Work[Luck]:
    least, spread = 0, np.ones(1)
    for index, (chances, count) in enumerate(record.rolls):
        yield Progress(index / len(record.rolls))
        shift, more = total_losses(chances, count)
        least, spread = least + shift, np.convolve(spread, more)
    losses = least + np.arange(len(spread))
    tail = losses <= record.lost if record.armies > 0 else losses >= record.lost
    return Luck(record, min(1.0, float(spread[tail].sum())))


class Account:
    """A running record, with the luck after each move for a chart."""

    def __init__(self) -> None:
        self.spans: list[tuple[int, int]] = []  # everyone's rolls before each move, and after it
        self.running: list[float] = []
        self._rolls: Counter[Chances] = Counter()
        self._lost = 0

    def _book(self, move: Move, side: int, sign: int) -> float:
        lost = move.before[side] - move.after[side]
        self._lost += sign * lost
        expected = 0.0
        for cost in move.costs:
            chances = cost.defender if side else cost.attacker
            self._rolls[chances] += sign * cost.rolls
            expected += _mean(chances) * cost.rolls
        return expected - lost

    def add(self, move: Move, side: int, moment: int) -> None:
        if move.costs:
            self.running.append(self._book(move, side, 1) + (self.running[-1] if self.running else 0.0))
            self.spans.append((moment - move.rolls, moment))

    def take_back(self, move: Move, side: int) -> None:
        if move.costs:
            self._book(move, side, -1)
            del self.running[-1], self.spans[-1]

    @property
    def record(self) -> Record:
        return Record(tuple(sorted((+self._rolls).items())), self._lost)
