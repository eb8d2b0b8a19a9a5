"""A game's dice, all fixed by one secret seed before the first is thrown.

Roll n of a game always reads the same random words, one for each die that it might need. So taking
a roll back and throwing again, singly or in a blitz, cannot bring other dice. A face is a 60-bit
word scaled down, which is fair to within one part in 10^17.
"""

import secrets
from dataclasses import dataclass, field

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.rules.rules import MOST_DICE, Rules


@dataclass(frozen=True)
class GameDice:
    seed: int = field(default_factory=lambda: secrets.randbits(128))

    def stream_at(self, position: int) -> np.random.PCG64:
        return np.random.PCG64(self.seed).advance(position * 2 * MOST_DICE)

    def faces(self, rules: Rules, position: int, rolls: int, dice: tuple[int, int]) -> tuple[Ints, Ints]:
        """The attack faces and the defence faces of so many rolls, one roll a row."""
        words = np.asarray(self.stream_at(position).random_raw((rolls, 2, MOST_DICE))) >> 4
        attack, defence = (
            (words[:, place, :thrown] * np.array(side.faces_of(thrown), dtype=np.uint64) >> 60).astype(np.uint8) + 1
            for place, (side, thrown) in enumerate(zip((rules.attack, rules.defence), dice, strict=True))
        )
        return attack, defence
