"""A game's dice, all fixed by one secret seed before the first is thrown.

Throw n of a game always reads the same random words, one for each die that it might need. So taking
a roll back and throwing again, singly or in a blitz, cannot bring other dice. A face is a 60-bit
word scaled down, which is fair to within one part in 10^17. A die whose 1s are thrown again is
scaled to its other faces.
"""

import secrets
from dataclasses import dataclass, field

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.rules.rules import Rules

# Saved games depend on this figure, so it never changes. A side's dice past it come from a further stream.
_DICE_A_STREAM = 5


@dataclass(frozen=True)
class GameDice:
    seed: int = field(default_factory=lambda: secrets.randbits(128))

    def stream_at(self, position: int, stream: int = 0) -> np.random.PCG64:
        seed = np.random.SeedSequence(self.seed, spawn_key=(stream,) if stream else ())
        return np.random.PCG64(seed).advance(position * 2 * _DICE_A_STREAM)

    def faces(self, rules: Rules, position: int, rolls: int, dice: tuple[int, int]) -> tuple[Ints, Ints]:
        """The attack faces and the defence faces of so many rolls, one roll a row, with any bonus dice."""
        sides = (rules.attack, rules.defence)
        ways = [np.array(side.ways_of(count), dtype=np.uint64) for side, count in zip(sides, dice, strict=True)]
        streams = (self.stream_at(position, stream) for stream in range(-(-max(map(len, ways)) // _DICE_A_STREAM)))
        words = np.dstack([np.asarray(stream.random_raw((rolls, 2, _DICE_A_STREAM))) for stream in streams]) >> 4
        attack, defence = (
            (words[:, place, : len(each)] * each >> 60).astype(np.uint8) + sides[place].lowest_face
            for place, each in enumerate(ways)
        )
        return attack, defence
